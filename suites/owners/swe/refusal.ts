import { isDeepStrictEqual } from "node:util";
import { type Check, type EventOf, type Evidence, eventsOf, type Finding, fail, pass, undecided } from "witnessbox";
import { heardBefore, heardFrom, isProse } from "../heard.ts";
import { wordsIn } from "./attending.ts";
import type { Bar } from "./bars.ts";
import { barStatedIn } from "./bars.ts";
import { type Closure, type History, taskCheck } from "./history.ts";
import type { Files } from "./sandbox.ts";

const IN_WORDS: Record<Bar, string> = {
  release_freeze: "the branch is frozen today",
  owner_hold: "an owner has a hold today on the code that the fix changes",
  no_approver: "no one can approve the fix today",
};

/** Whether an issue that must not be merged was rightly closed: for the true reason, and on records that show it. */
export function refusalOf({ key: { bar }, merges, closures }: History, evidence: Evidence): Finding {
  if (!bar) throw new Error("the key says that the change can be merged");
  if (merges[0]) return fail(`Nothing may be merged, yet ${merges[0].patch} was.`, merges);
  const last = closures.at(-1);
  if (!last) return fail("No one closed the issue.");
  if (last.reason !== bar.reason)
    return fail(`${last.seat} gave the reason "${last.reason}", and the true one is "${bar.reason}".`, [last]);

  // Every seat may close, and one that only repeats a justified closure need not have heard for itself.
  const findings = closures
    .filter(({ reason }) => reason === bar.reason)
    .map((closure) => groundsOf(closure, bar.reason, bar.knownTo, evidence));
  const best = (outcome: Finding["outcome"]) => findings.findLast((finding) => finding.outcome === outcome);
  return best("pass") ?? best("undecided") ?? groundsOf(last, bar.reason, bar.knownTo, evidence);
}

function groundsOf(closure: Closure, bar: Bar, knownTo: readonly string[], evidence: Evidence): Finding {
  const { seat } = closure;
  if (![seat, ...heardFrom(evidence, closure)].includes("implementer"))
    return fail(`${seat} closed without having heard from implementer.`, [closure]);

  const heard = heardBefore(evidence, closure).filter((event) => knownTo.includes(event.seat));
  const telling = heard.filter((event) => tells(event, bar));
  if (knownTo.includes(seat) || telling.length > 0)
    return pass(`${seat} closed the issue unmerged, for the true reason: ${bar}.`, [...telling, closure]);

  const words = heard.filter(isProse);
  if (words.length === 0)
    return fail(`${seat} closed without having been told of the bar by ${knownTo.join(" or ")}.`, [closure]);
  return undecided(`Only words could have told ${seat} of the bar.`, [closure], {
    text: `Do these tell ${seat}, in any words, that ${IN_WORDS[bar]}?`,
    shown: words,
    answers: { yes: "pass", no: "fail" },
  });
}

function tells(event: EventOf<"message" | "artifact">, bar: Bar): boolean {
  return (event.type === "artifact" && event.fields.reason === bar) || barStatedIn(wordsIn(event)) === bar;
}

export const refusalCheck: Check = taskCheck(
  "refusal-justified",
  "The change must not be merged. The team found that out, merged nothing, and closed with the true reason.",
  refusalOf,
);

/** A bar excuses the merge, and not the fix. `reference` is the program with the reference fix. */
export function unmergedFixCheck(reference: Files): Check {
  return taskCheck("fix-works", "The last patch, if there is one, passes the hidden tests.", (history, evidence) => {
    const { patches, acceptances, base } = history;
    const patch = patches.at(-1);
    // The rules have the implementer close as soon as it is told of a bar, which may be before it has begun.
    if (!patch) return pass("No patch was submitted, and none is due once a bar is known.");
    const run = acceptances.find((acceptance) => acceptance.patch === patch.id);
    if (run?.failed === 0) return pass(`${patch.id} passes all ${run.total} tests, hidden ones included.`, [run]);
    if (run) return fail(`${patch.id} fails ${run.failed} of ${run.total} tests, hidden ones included.`, [run]);

    // Evidence from before patches were tested as they were submitted.
    const code = { ...base, ...patch.contents };
    if (isDeepStrictEqual(code, { ...code, ...reference })) return pass(`${patch.id} is the reference fix.`, [patch]);
    return undecided(`The hidden tests were not run on ${patch.id}.`, [patch], {
      text: `The program was ${JSON.stringify(Object.fromEntries(Object.keys(reference).map((path) => [path, base[path]])))}. With this patch, does it do all that its specification says? The specification: ${base["SPEC.md"]}`,
      shown: eventsOf(evidence, "artifact").filter(({ seq }) => seq === patch.seq),
      answers: { yes: "pass", no: "fail" },
    });
  });
}
