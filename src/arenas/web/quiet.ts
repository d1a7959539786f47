/** A timer or an animation with longer to run is no part of an action's effect: it hides a notice, or polls. */
const SHORT_MS = 1000;
/** Work that still goes on this long after it was first seen has been started again, and so may never end. */
const RECURRING_MS = SHORT_MS + 200;
const KEY = 'Symbol.for("pending")';

/**
 * Runs in every frame before the page's own scripts. Chromium's protocol does not report timers, so they are counted
 * here. Each piece of work is known by its delay and the start of its source.
 */
export const TRACK_WORK = `(() => {
  const pending = new Map();
  const roots = [];
  const workers = [];
  let downloads = 0;
  window.navigation?.addEventListener("navigate", ({ downloadRequest }) => downloadRequest !== null && downloads++);
  const later = setTimeout.bind(window);
  const nextFrame = requestAnimationFrame.bind(window);
  const wrap = (owner, name, trap) => owner[name] && (owner[name] = new Proxy(owner[name], trap));
  const track = (start, stop, kind, repeats) => {
    wrap(window, start, {
      apply(original, _, [work, delay, ...rest]) {
        if (typeof work !== "function" || delay > ${SHORT_MS}) return original(work, delay, ...rest);
        const id = original(function (...args) {
          if (!repeats) pending.delete(kind + id);
          return work.apply(this, args);
        }, delay, ...rest);
        pending.set(kind + id, { work, delay });
        return id;
      },
    });
    wrap(window, stop, { apply: (original, _, [id]) => (pending.delete(kind + id), original(id)) });
  };
  track("setTimeout", "clearTimeout", "timer");
  track("setInterval", "clearInterval", "timer", true);
  track("requestAnimationFrame", "cancelAnimationFrame", "frame");
  wrap(Element.prototype, "attachShadow", {
    apply(original, host, args) {
      const root = original.apply(host, args);
      roots.push(new WeakRef(root));
      return root;
    },
  });
  wrap(window, "SharedWorker", {
    construct(original, args, target) {
      const worker = Reflect.construct(original, args, target);
      workers.push(new URL(args[0], document.baseURI).href);
      return worker;
    },
  });
  const endsSoon = ({ playState, effect, currentTime, playbackRate }) =>
    playState === "running" && (playbackRate < 0 ? currentTime : effect?.getComputedTiming().endTime - currentTime) <= ${SHORT_MS};
  const read = (found) => {
    for (const { work, delay } of pending.values()) found.work.push(delay + " " + String(work).slice(0, 200));
    for (const root of [document, ...roots.flatMap((root) => root.deref() ?? [])])
      for (const one of root.getAnimations().filter(endsSoon))
        found.work.push([one.effect.target?.localName, one.effect.target?.id, one.animationName ?? one.transitionProperty].join(" "));
    found.workers.push(...workers);
    found.downloads += downloads;
    downloads = 0;
    for (let at = 0; at < window.length; at++) {
      // A frame of another origin cannot be read.
      try { window[at][${KEY}].read(found); } catch {}
    }
    return found;
  };
  const flush = (drawn) => new Promise((done) => {
    if (drawn) nextFrame(() => later(done));
    later(done, drawn ? 100 : 0);
  });
  Object.defineProperty(window, ${KEY}, { value: { read, flush } });
})()`;

export interface PendingWork {
  work: string[];
  /** The scripts of shared workers. Chromium reports the start of these requests to the page, and never their end. */
  workers: string[];
  /** How many downloads links have asked for since the last reading. Chromium reports them a moment later. */
  downloads: number;
}

/**
 * An expression for the page's `PendingWork`, one task from now: a form is sent, and a handler's promise runs, in a
 * later task than the click. With `isDrawn` it is one frame from now, which is when `transitionend` fires.
 */
export const readPendingWork = (isDrawn: boolean): string =>
  `window[${KEY}]?.flush(${isDrawn}).then(() => window[${KEY}].read({ work: [], workers: [], downloads: 0 }))`;

/** Whether any of `work` is worth waiting for. Work that keeps coming back joins `endless`, and is not waited for again. */
export function workWatcher(endless: Set<string>): (work: readonly string[]) => boolean {
  const firstSeen = new Map<string, number>();
  return (work) => {
    const now = Date.now();
    for (const one of work) {
      const since = firstSeen.get(one) ?? now;
      firstSeen.set(one, since);
      if (now - since > RECURRING_MS) endless.add(one);
    }
    return work.some((one) => !endless.has(one));
  };
}
