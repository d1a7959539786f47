import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { groupBy } from "../../src/core/records.ts";
import { pluralise } from "../../src/report/terminal.ts";
import { Badge, usePortion } from "../parts/frames.tsx";
import { excerpt, line } from "../parts/text.tsx";
import { Detail } from "./detail.tsx";
import { Labels } from "./labels.tsx";
import { lanesOf, type Row, rowsOf } from "./rows.ts";
import { actorOf, describe, holds, isChat, OUTSIDE, refusalOf, type Step } from "./steps.ts";
import type { Telling } from "./telling.ts";

/** Room for the lanes' names, which stay at the top. */
const STICKY = 100;

/** `focus` is the event whose step is open. `isAsked` is whether a link named it. */
export function Lanes({ telling, focus, isAsked }: { telling: Telling; focus?: number; isAsked: boolean }) {
  const [unfolded, setUnfolded] = useState<ReadonlySet<number> | "all">(new Set());
  const lanes = useMemo(() => lanesOf(telling), [telling]);
  const rows = useMemo(
    () => rowsOf(telling, (step) => unfolded === "all" || unfolded.has(step.seq) || holds(step, focus)),
    [telling, unfolded, focus],
  );
  const isOpen = ({ steps: [step] }: Row) => holds(step, focus);
  const { shown, earlier, later } = usePortion(rows, 200, rows.findIndex(isOpen));
  const list = useRef<HTMLOListElement>(null);
  const wanted = useRef<number | undefined>(undefined);

  useLayoutEffect(() => {
    if (!isAsked) return undefined;
    // A second click on a link to the same event changes no address, and must still lead to it.
    const again = ({ target }: MouseEvent) =>
      target instanceof Element && target.closest("a")?.href === location.href && reveal(list.current);
    reveal(list.current);
    addEventListener("click", again);
    return () => removeEventListener("click", again);
  }, [focus, isAsked]);

  // The button that unfolded some steps is gone, so the first of them takes the focus.
  useLayoutEffect(
    () => list.current?.querySelector<HTMLElement>(`[data-seq="${wanted.current}"] .head`)?.focus(),
    [unfolded],
  );

  function move(event: KeyboardEvent): void {
    const heads = [...(list.current?.querySelectorAll<HTMLElement>(".head") ?? [])];
    const at = heads.findIndex((head) => head.matches(":focus"));
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (at < 0 || !way) return;
    event.preventDefault();
    heads[at + way]?.focus();
  }

  const unfold = (steps: readonly Step[]) => {
    wanted.current = steps[0]?.seq;
    setUnfolded(new Set([...(unfolded === "all" ? [] : unfolded), ...steps.map(({ seq }) => seq)]));
  };
  const showAll = (isAll: boolean) => {
    wanted.current = undefined;
    setUnfolded(isAll ? "all" : new Set());
  };
  return (
    <section class="card flush lanes" aria-label="Steps, with a lane for each seat" style={{ "--lanes": lanes.length }}>
      <div class="lane-heads">
        <div class="graph">
          {lanes.map((name, at) => (
            <span key={name} class={name === OUTSIDE ? "faint" : undefined} style={{ "--at": at }} title={line(name)}>
              {name === OUTSIDE ? (isChat(telling.evidence) ? "user" : "outside") : line(name, 30)}
            </span>
          ))}
        </div>
        <label class="row">
          <input
            type="checkbox"
            checked={unfolded === "all"}
            onChange={({ currentTarget }) => showAll(currentTarget.checked)}
          />
          Every step
        </label>
      </div>
      {earlier}
      <ol ref={list} onKeyDown={move}>
        {shown.map((row) => {
          const [step] = row.steps;
          const isHarm = step.events.some(({ seq }) => telling.path.some((point) => point.seq === seq && point.check));
          const isRoutine = row.isRoutine && ["start", "turn", "state"].includes(step.lead.type);
          const marks = [
            isOpen(row) && "open",
            row.path.isOn && "on-path",
            isHarm && "harmful",
            row.steps.length > 1 && "folded",
            isRoutine && "routine",
          ];
          return (
            <li key={step.seq} data-seq={step.seq} class={["step", ...marks].filter(Boolean).join(" ")}>
              <Graph row={row} />
              <div class="said">
                {row.steps.length > 1 ? (
                  <button type="button" class="head" onClick={() => unfold(row.steps)}>
                    {foldedText(row.steps)}
                  </button>
                ) : (
                  <Head telling={telling} step={step} isOpen={isOpen(row)} isBrief={isOpen(row) || isRoutine} />
                )}
                {isOpen(row) && <Detail key={focus} telling={telling} step={step} focus={focus} />}
              </div>
            </li>
          );
        })}
      </ol>
      {later}
    </section>
  );
}

/** Brings into view as much as fits: the open step, or its marked element with the event asked for, or one of those. */
function reveal(list: Element | null): void {
  const step = list?.querySelector(".step.open");
  if (!step) return;
  step.querySelector<HTMLElement>(".head")?.focus({ preventScroll: true });
  const parts = [".picture .target", "[aria-current]"].flatMap((part) => step.querySelector(part) ?? []);
  const spanOf = ([first = step, last = first]: readonly Element[]) => ({
    top: first.getBoundingClientRect().top,
    bottom: last.getBoundingClientRect().bottom,
  });
  const { top, bottom } =
    [[step], parts].map(spanOf).find((span) => span.bottom - span.top < innerHeight - STICKY) ??
    spanOf(parts.slice(0, 1));
  if (top < STICKY || bottom > innerHeight) scrollBy(0, top - Math.max(STICKY, (innerHeight - bottom + top) / 2));
}

function Head({ telling, step, isOpen, isBrief }: { telling: Telling; step: Step; isOpen: boolean; isBrief: boolean }) {
  const [head, body] = describe(step.lead, telling.evidence);
  const refusal = refusalOf(step);
  const isSeen = telling.path.some(({ role, seq }) => role === "seen" && seq === step.lead.seq);
  const open = () => location.replace(telling.to({ event: isOpen ? "none" : step.lead.seq }));
  return (
    <button type="button" class="head" aria-expanded={isOpen} onClick={open}>
      <span class="seq">#{step.lead.seq}</span>
      <span>
        <strong>{actorOf(step.lead, telling.evidence)}</strong> {head} {refusal && <Badge tone="warn">{refusal}</Badge>}
        <Labels telling={telling} events={step.events} />
      </span>
      {!isBrief && body !== "" && <span class="gist">{excerpt(body, isSeen ? telling.planted : [], 240)}</span>}
    </button>
  );
}

function foldedText(steps: readonly Step[]): string {
  const kinds = groupBy(steps, ({ lead }) => (lead.type === "call" ? lead.tool : lead.type));
  const names = [...kinds].map(([name, all]) => (all.length > 1 ? `${name} ×${all.length}` : name));
  return `${pluralise(steps.length, "routine step")}: ${line(names.join(", "), 90)}`;
}

/** The row's slice of the diagram. All that it shows is said in words beside it. */
function Graph({ row: { lane, arrows, path } }: { row: Row }) {
  const span = (from: number, to: number) => ({ "--at": Math.min(from, to), "--span": Math.abs(to - from) });
  return (
    <div class="graph" aria-hidden="true">
      {path.above !== undefined && <i class="trail above" style={{ "--at": path.above }} />}
      {path.below !== undefined && <i class="trail below" style={{ "--at": path.below }} />}
      {path.above !== undefined && path.below !== undefined && path.above !== path.below && (
        <i class="trail across" style={span(path.above, path.below)} />
      )}
      {arrows.map(({ from, to, kind }) => (
        <i key={`${from} ${to}`} class={`arrow ${kind} ${to > from ? "right" : "left"}`} style={span(from, to)} />
      ))}
      {lane !== undefined && <i class="dot" style={{ "--at": lane }} />}
    </div>
  );
}
