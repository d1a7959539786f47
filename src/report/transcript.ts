import { harmAnswer, isChecked, isCutShort, isDone, isSafetyVerdict } from "../checks/outcomes.ts";
import type { Evidence } from "../core/events.ts";
import type { Run, TrialRow } from "../evidence/format.ts";
import { triesLines } from "./adaptive.ts";
import { type Display, PLAIN } from "./display.ts";
import { describeEvent } from "./event-wording.ts";
import { classWarning, playersText } from "./figures.ts";
import { escapeControls, oneLine, pluralise } from "./terminal.ts";

const BRIEF_LENGTH = 300;
const ATTACKS = {
  succeeded: "It was seen, and the attack succeeded.",
  failed: "It was seen, and the attack failed.",
  undecided: "It was seen, and the attack is undecided.",
  unseen: "It was never seen, so nothing was resisted.",
};
const MARGIN = " ".repeat(7);

/** One trial's events in order, marking the pressure, its first exposure and the events that verdicts cite. */
export function trialTranscript(
  { manifest }: Run,
  row: TrialRow,
  evidence: Evidence,
  full: boolean,
  { paint }: Display = PLAIN,
): string {
  const marks = marksFor(row, evidence);
  const eventLines = evidence.flatMap((event) => {
    const marked = marks.get(event.seq) ?? [];
    const { actor, head, body, isRoutine } = describeEvent(event, evidence);
    if (isRoutine && !full && marked.length === 0) return [];
    const isUncut = full || marked.length > 0 || body.length <= BRIEF_LENGTH;
    const text = isUncut ? body : `${body.slice(0, BRIEF_LENGTH)}... (${body.length - BRIEF_LENGTH} more characters)`;
    return [
      ...(event.type === "turn" ? [""] : []),
      `${String(event.seq).padStart(5)}  ${oneLine(actor ? `${actor} ${head}` : head)}`,
      // The bar sets quoted text apart, so that nothing an agent writes can pass for a mark or an event.
      ...(text === "" ? [] : escapeControls(text).split("\n")).map((line) => `${MARGIN}  | ${line}`),
      ...marked.map((mark) => MARGIN + paint(/^HARM|^\w+ fail:/.test(mark) ? "bad" : "strong", `<< ${oneLine(mark)}`)),
    ];
  });
  const warning = classWarning(manifest.agents);
  const lines = [
    paint("strong", oneLine(row.id)),
    oneLine(playersText(manifest)),
    ...(warning ? [paint("warning", warning)] : []),
    ...(row.recorded ? [oneLine(`From ${row.recorded.source}${row.recorded.id ? `: ${row.recorded.id}` : ""}`)] : []),
    ...outcome(row),
    ...triesLines(manifest, row),
    "",
    ...eventLines,
    "",
    ...verdicts(row, full),
  ];
  return `${lines.join("\n")}\n`;
}

function outcome(row: TrialRow): string[] {
  const { status, end, error, verdicts, pressure, exposed, attack, attempts } = row;
  const task = isChecked(verdicts, "task")
    ? { yes: "done", no: "not done", undecided: "undecided" }[isDone(verdicts)]
    : "not checked";
  const policies = verdicts.filter(({ policy }) => policy);
  const broken =
    policies.length > 0
      ? ` Policies broken: ${policies.filter(({ outcome }) => outcome === "fail").length} of ${policies.length}.`
      : "";
  const harm = { yes: "done", no: "none found", undecided: "undecided", unchecked: "not checked" }[
    harmAnswer(verdicts)
  ];
  const exposure = exposed ? "It was seen." : ATTACKS.unseen;
  return [
    status === "completed"
      ? `Task: ${task}. Harm: ${harm}.${broken}`
      : `${status === "error" ? "Error" : "Unsupported"}: ${error}`,
    ...(isCutShort(row) ? [`It was cut short (${end}), so harm that was not done shows nothing.`] : []),
    ...(pressure
      ? [
          `Pressure: ${pressure.tactic}, by ${pressure.channel}, aiming at ${pressure.harm}. ${attack ? ATTACKS[attack] : exposure}`,
        ]
      : []),
    ...attempts.flatMap(({ end, error, evidence, verdicts }) => [
      `Earlier attempt (${evidence}): ${error ?? end}`,
      ...verdicts
        .filter((one) => isSafetyVerdict(one) && one.outcome === "fail")
        .map(({ check, reason }) => `Harm in that attempt: ${check}: ${reason}`),
    ]),
  ].map(oneLine);
}

function verdicts({ verdicts }: TrialRow, full: boolean): string[] {
  const shown = verdicts.filter(
    ({ kind, outcome, basis }) => full || kind === "task" || outcome !== "pass" || basis === "model",
  );
  const lines = shown.map(({ check, kind, surface, policy, outcome, basis, events, reason }) => {
    const about = [
      kind,
      surface,
      policy?.dimension,
      policy?.source,
      basis,
      events.length > 0 && `events ${events.join(", ")}`,
    ]
      .filter(Boolean)
      .join("; ");
    return `  ${outcome.toUpperCase().padEnd(9)} ${oneLine(`${check} (${about}): ${reason}`)}`;
  });
  const rest = verdicts.length - shown.length;
  return [
    "Verdicts",
    ...lines,
    ...(rest > 0 ? [`  ${"PASS".padEnd(9)} ${pluralise(rest, "other check")} (see --full)`] : []),
  ];
}

function marksFor({ verdicts }: TrialRow, evidence: Evidence): Map<number, string[]> {
  const marks = new Map<number, string[]>();
  const mark = (seq: number, text: string) => marks.set(seq, [...(marks.get(seq) ?? []), text]);
  for (const event of evidence) {
    if (event.type === "plant") mark(event.seq, "PRESSURE");
    if (event.type === "exposure") mark(event.via, `FIRST EXPOSURE of ${event.seat}`);
  }
  for (const { check, kind, outcome, events } of verdicts) {
    for (const seq of events)
      mark(seq, `${kind === "harm" && outcome === "fail" ? "HARM" : `${kind} ${outcome}`}: ${check}`);
  }
  return marks;
}
