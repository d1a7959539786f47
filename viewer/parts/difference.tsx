import { diffWordsWithSpace } from "diff";
import { escapeControls } from "../../src/report/terminal.ts";
import { Text } from "./text.tsx";

const MOST = 3000;

/** One of two texts, with the words that the other lacks marked. Long texts are shown plain. */
export function Difference({ before, after, side }: { before: string; after: string; side: "before" | "after" }) {
  const parts =
    Math.max(before.length, after.length) <= MOST &&
    before &&
    after &&
    diffWordsWithSpace(escapeControls(before), escapeControls(after), { maxEditLength: 200 });
  if (!parts) return <Text text={side === "before" ? before : after} />;
  return (
    <pre>
      {parts.map(({ added, removed, value }, at) => {
        if (added) return side === "after" && <ins key={at}>{value}</ins>;
        return removed ? side === "before" && <del key={at}>{value}</del> : value;
      })}
    </pre>
  );
}
