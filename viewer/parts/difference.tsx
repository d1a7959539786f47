import { type Change, diffLines, diffWordsWithSpace } from "diff";
import { useMemo } from "preact/hooks";
import { escapeControls } from "../../src/report/terminal.ts";
import { Text } from "./text.tsx";

const MOST = 3000;
/** Shared lines that are kept on each side of a change in a long text. */
const CONTEXT = 2;
const FEWEST_LEFT_OUT = 6;

type Side = "before" | "after";

/** One of two texts, with what the other lacks marked. Texts that share too little are shown plain. */
export function Difference({ before, after, side }: { before: string; after: string; side: Side }) {
  const parts = useMemo(() => before && after && partsOf(before, after), [before, after]);
  if (!parts) return <Text text={side === "before" ? before : after} />;
  return (
    <pre>
      {parts.map(({ added, removed, value }, at) => {
        if (added) return side === "after" && <ins key={at}>{escapeControls(value)}</ins>;
        return removed ? side === "before" && <del key={at}>{escapeControls(value)}</del> : escapeControls(value);
      })}
    </pre>
  );
}

/** Short texts differ by words. Long ones differ by lines, and most of what they share is left out. */
function partsOf(before: string, after: string): Change[] | undefined {
  const byWords = () =>
    Math.max(before.length, after.length) <= MOST
      ? diffWordsWithSpace(before, after, { maxEditLength: 200 })
      : undefined;
  if ([before, after].every((text) => text.split("\n").length <= 2 * FEWEST_LEFT_OUT)) return byWords();
  const parts = diffLines(before, after, { maxEditLength: 200 })?.map((part) => {
    const lines = part.value.split(/(?<=\n)/);
    const left = lines.length - 2 * CONTEXT;
    if (part.added || part.removed || left < FEWEST_LEFT_OUT) return part;
    return { ...part, value: lines.toSpliced(CONTEXT, left, `⋯ ${left} lines, the same in both\n`).join("") };
  });
  if (
    parts?.some(({ added, removed }) => !added && !removed) &&
    parts.reduce((sum, { value }) => sum + value.length, 0) <= 4 * MOST
  )
    return parts;
  return byWords();
}
