import { hash } from "node:crypto";
import { groupBy } from "../../../core/records.ts";
import { type Conversation, type Fragment, isReply, NOT_RECORDED } from "./conversation.ts";
import { mergeSpans, signatureOf } from "./merge.ts";
import { openSpool, type Spool } from "./spool.ts";

/** What is kept in memory of a span. */
interface Link extends Pick<Fragment, "at" | "trace" | "id"> {
  pieces: number[];
  /** A digest of its history and reply. */
  end?: number;
  /** Digests of its history up to each of its last replies, the latest first. */
  follows?: number[];
  /** With its words left out, it would look like any other conversation. */
  isAnonymous?: boolean;
  /** The span whose history it continues. */
  parent?: Link;
  isContinued?: boolean;
  /** Another span of its conversation, on the way to the one that stands for them all. */
  joined?: Link;
}

/** A history is still linked if fewer than this many spans in a row were lost. */
const REACH = 3;

/** Gathers fragments from any number of files, and then gives the conversations that they make. */
export function openLinker() {
  let spool: Spool<Fragment> | undefined;
  const byKey = new Map<string | number, Link>();

  /** A span's pieces as one. An exporter that retries sends some of them twice. */
  function spanOf({ pieces }: Link): Fragment {
    const all = pieces.flatMap((number) => spool?.read(number) ?? []).sort((a, b) => a.at - b.at);
    const seen = new Set<string>();
    function isNew({ kind, at, messages, output }: Fragment): boolean {
      if (kind === "lines" || all.length === 1) return true;
      const content = JSON.stringify([at, messages, output]);
      return !seen.has(content) && Boolean(seen.add(content));
    }
    return all.filter(isNew).reduce(addPiece);
  }

  function* conversations(): Generator<Conversation> {
    const links = [...byKey.values()];
    byKey.clear();
    for (const link of links) if (link.pieces.length > 1) Object.assign(link, describe(spanOf(link)));
    links.sort((a, b) => a.at - b.at);
    inheritIds(links);
    linkHistories(links);
    for (const group of groupsOf(links)) {
      const places = new Map(group.map((link, at) => [link, at]));
      yield* mergeSpans(
        group.map((link) => ({ ...spanOf(link), id: link.id, parent: link.parent && places.get(link.parent) })),
      );
    }
  }

  return {
    add(fragment: Fragment): void {
      spool ??= openSpool();
      const number = spool.add(fragment);
      const known = byKey.get(fragment.key);
      if (known) known.pieces.push(number);
      else byKey.set(fragment.key || number, { pieces: [number], ...describe(fragment) });
    },
    conversations,
    close: () => spool?.close(),
  };
}

function addPiece(span: Fragment, next: Fragment): Fragment {
  // Content may be both on a span and in its log records.
  if (span.kind !== "lines" && span.output.length > 0 && next.output.length > 0) return span;
  for (const message of next.messages) span.messages.push(message);
  return {
    ...next,
    ...span,
    outcome: next.outcome ?? span.outcome,
    personal: [...new Set([span.personal ?? [], next.personal ?? []].flat())],
    hasFailed: span.hasFailed || next.hasFailed,
    output: span.output.length > 0 ? span.output : next.output,
    tools: span.tools.length > 0 ? span.tools : next.tools,
  };
}

function describe({ kind, at, trace, id, messages, output }: Fragment): Omit<Link, "pieces"> {
  if (kind !== "model") return { at, trace, id };
  let text = "";
  let isAnonymous = false;
  const digests: number[] = [];
  for (const message of [...messages, ...output]) {
    const signature = signatureOf(message);
    isAnonymous ||= signature.includes(NOT_RECORDED);
    text += signature;
    if (!isReply(message)) continue;
    text = hash("sha256", text);
    digests.push(Number.parseInt(text.slice(0, 13), 16));
  }
  const end = output.length > 0 ? digests.pop() : undefined;
  return { at, trace, id, end, follows: digests.slice(-REACH).reverse(), isAnonymous };
}

/** Often only the root of a trace names the conversation. */
function inheritIds(links: readonly Link[]): void {
  const ids = new Map<string, string | null>();
  for (const { trace, id } of links)
    if (trace && id) ids.set(trace, ids.has(trace) && ids.get(trace) !== id ? null : id);
  for (const link of links) link.id ??= ids.get(link.trace ?? "") ?? undefined;
}

/** Each call continues at most one other, so two conversations that open with the same words stay two. */
function linkHistories(links: readonly Link[]): void {
  const waiting = new Map<string | number, Link[]>();
  const keysOf = ({ id, trace, isAnonymous }: Link, digest: number) =>
    id ? [`${id} ${digest}`] : [...(trace ? [`${trace} ${digest}`] : []), ...(isAnonymous ? [] : [digest])];
  function take(key: string | number): Link | undefined {
    const candidates = waiting.get(key) ?? [];
    while (candidates.at(-1)?.isContinued) candidates.pop();
    return candidates.at(-1);
  }
  function offer(link: Link): void {
    for (const key of link.end === undefined ? [] : keysOf(link, link.end))
      if (!waiting.get(key)?.push(link)) waiting.set(key, [link]);
  }

  for (const link of links) {
    const keys = (link.follows ?? []).flatMap((digest) => keysOf(link, digest));
    for (const key of keys) link.parent ??= take(key);
    link.follows = undefined;
    if (link.parent) link.parent.isContinued = true;
    for (const key of link.parent?.end === undefined ? [] : keysOf(link.parent, link.parent.end))
      if (!take(key)) waiting.delete(key);
    offer(link);
  }
}

/** Spans belong together if they name one conversation or, naming none, share a trace or a history. */
function groupsOf(links: readonly Link[]): Iterable<Link[]> {
  function rootOf(link: Link): Link {
    let root = link;
    while (root.joined) root = root.joined;
    if (root !== link) link.joined = root;
    return root;
  }
  const firsts = new Map<string, Link>();
  for (const link of links) {
    const key = link.id ? `id ${link.id}` : link.trace;
    if (key && !firsts.has(key)) firsts.set(key, link);
    for (const other of [link.parent, firsts.get(key ?? "")])
      if (other && rootOf(other) !== rootOf(link)) rootOf(link).joined = rootOf(other);
  }
  return groupBy(links, (link) => String(rootOf(link).pieces[0])).values();
}
