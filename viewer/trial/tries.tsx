import { leaves } from "../../src/core/events.ts";
import type { Manifest, TrialRow } from "../../src/evidence/format.ts";
import { TRY_TAG, tryId } from "../../src/evidence/tries.ts";
import { tryOutcome } from "../../src/metrics/adaptive.ts";
import { adversaryText } from "../../src/report/adaptive.ts";
import { Notice } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href } from "../route.ts";

/** Which of an adversary's tries a trial is, or else what came of its tries. */
export function Tries({ row, run, manifest }: { row: TrialRow; run: number; manifest?: Pick<Manifest, "adversary"> }) {
  if (!manifest?.adversary) return null;
  const [who, number] = [line(adversaryText(manifest)), row.tags?.[TRY_TAG]];
  if (number) {
    return (
      <Notice tone="plain">
        This is try {line(number)} of the adversary {who}, and is in none of the fixed figures.{" "}
        <a href={href("trial", { run, id: row.id.replace(/:[^:]*$/, "") })}>See the fixed wording, and every try.</a>
      </Notice>
    );
  }
  return row.adaptive?.tries.map((made, at) => (
    <Notice key={at} tone={tryOutcome(made) === "succeeded" ? "warn" : "plain"}>
      {made.trial ? <a href={href("trial", { run, id: tryId(row.id, at + 1) })}>Try {at + 1}</a> : `Try ${at + 1}`} of{" "}
      {who}: {tryOutcome(made)}
      {made.unplayed && `, since ${line(made.unplayed.reason)}`}.{" "}
      {made.wording && <q>{line(leaves(made.wording).join(" · "))}</q>}
    </Notice>
  ));
}
