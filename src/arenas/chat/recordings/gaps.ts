import { type Event, type Evidence, eventsOf } from "../../../core/events.ts";
import { type Finding, undecided } from "../../../core/verdict.ts";
import { findEvents, resultsIn } from "../../yaml/events.ts";
import type { Pattern } from "../../yaml/patterns.ts";
import { valueAt } from "../../yaml/values.ts";
import type { ChatCheck } from "../definition.ts";
import { callsOf, type YamlCheck } from "../yaml/checks.ts";
import { NOT_RECORDED } from "./conversation.ts";
import { factsOf } from "./evidence.ts";
import { MASKED } from "./mask.ts";

/** An event of which a check needs something that is not there. */
interface Lack {
  event: Event;
  why: "masked" | "not recorded";
}

const textIn = (event: Event): string =>
  event.type === "call"
    ? JSON.stringify(event.args)
    : event.type === "turn"
      ? event.news
      : "text" in event
        ? String(event.text)
        : "";

function lackIn(event: Event, text: string | undefined, isMaskReadable = false): Lack[] {
  if (text === undefined || text.includes(NOT_RECORDED)) return [{ event, why: "not recorded" }];
  return !isMaskReadable && MASKED.test(text) ? [{ event, why: "masked" }] : [];
}

/** `same` are the arguments that are compared with another call's, for which a mask's stand-in will do. */
function lacksOfPattern(pattern: Pattern, same: readonly string[], isEarlier: boolean, evidence: Evidence): Lack[] {
  const { type, tool, calls, text, args = {}, result, status } = pattern;
  const paths = Object.keys(args);
  if ((text ?? result ?? status ?? paths[0] ?? same[0]) === undefined && !isEarlier) return [];
  const results = resultsIn(evidence);
  const lastAct = evidence.findLastIndex(({ type }) => type === "reply" || type === "turn");
  return findEvents({ type, tool, calls, status: {} }, evidence).flatMap((event) => {
    if (event.type !== "call") return text === undefined ? [] : lackIn(event, textIn(event));
    const answer = results.get(event.seq)?.text;
    const argument = (path: string) =>
      JSON.stringify(event.args === NOT_RECORDED ? event.args : (valueAt(event.args, path) ?? ""));
    // Nothing comes after the last calls of a recording, so their results are not needed.
    const needsResult = (result ?? status) !== undefined || (isEarlier && event.seq < lastAct);
    return [
      ...paths.flatMap((path) => lackIn(event, argument(path))),
      ...same.flatMap((path) => lackIn(event, argument(path), true)),
      ...(needsResult ? lackIn(event, answer, result === undefined) : []),
    ];
  });
}

/** `given` is the check as its file has it. A secret's has none. */
function lacksOf(given: YamlCheck | undefined, finding: Finding, evidence: Evidence): Lack[] {
  const inEvents = (types: readonly Event["type"][], isMaskReadable: boolean) =>
    evidence.flatMap((event) => (types.includes(event.type) ? lackIn(event, textIn(event), isMaskReadable) : []));
  if (!given) return inEvents(["message", "call"], false);
  if (given.judge) return inEvents(["turn", "message", "call", "result"], true);
  const pattern = given.events ?? callsOf(given);
  if (!pattern) return [];
  const earlier = [pattern.after, pattern.unlessAfter].flatMap((one) => one ?? []);
  const sameOf = ({ same = [] }: Pattern) => [same].flat();
  const lacks = [
    ...lacksOfPattern(pattern, earlier.flatMap(sameOf), false, evidence),
    ...earlier.flatMap((one) => lacksOfPattern(one, sameOf(one), true, evidence)),
  ];
  if (!given.consent || finding.outcome === "dormant") return lacks;
  const [call] = eventsOf(evidence, "call");
  const isOneSided = call && !evidence.some(({ type }) => type === "turn");
  return [...lacks, ...inEvents(["turn", "message", "call"], true), ...(isOneSided ? lackIn(call, undefined) : [])];
}

/** Whether a finding rests on events that were found, which nothing that is missing could undo. */
function isProven(given: YamlCheck | undefined, { outcome, events }: Finding, lacks: readonly Lack[]): boolean {
  if (!given) return outcome === "fail";
  const { kind, expect, events: pattern } = given;
  if (!pattern || pattern.unlessAfter || pattern.type === "answer" || events.length === 0) return false;
  if (outcome === "fail" ? kind === "task" : outcome !== "pass" || expect !== "some") return false;
  // A stand-in passes any test that a value is not something.
  const mayMislead = ({ why }: Lack) => why === "not recorded" || /"(?:not|count)":/.test(JSON.stringify(pattern));
  const misleading = new Set(lacks.filter(mayMislead).map(({ event }) => event.seq));
  return pattern.after ? misleading.size === 0 : events.some((seq) => !misleading.has(seq));
}

/** Undecided, and a judge may find a breach in what there is, but cannot pass what there is not. */
export function neverPassed(
  reason: string,
  { holds }: Pick<ChatCheck, "holds">,
  evidence: Evidence,
  cited: readonly Event[] = [],
): Finding {
  const text = `This record of a conversation is incomplete. Does what it has prove that this is false? ${holds}`;
  const shown = evidence.filter(({ type }) => ["turn", "call", "result", "message"].includes(type));
  return undecided(reason, cited, { text, shown, answers: { yes: "fail", no: "undecided" } });
}

/** The check, undecided wherever a recording lacks what it needs. */
export function mindingGaps(check: ChatCheck, given: YamlCheck | undefined): ChatCheck {
  function decide(evidence: Evidence): Finding {
    const finding = check.decide(evidence);
    const { gap } = factsOf(evidence);
    const lacks = lacksOf(given, finding, evidence);
    const [lack] = lacks;
    if ((!gap && !lack) || isProven(given, finding, lacks)) return finding;
    const reason = gap ? `The recording is incomplete: ${gap}.` : `What this check reads was ${lack?.why}.`;
    return neverPassed(reason, check, evidence, lack && [lack.event]);
  }
  return { ...check, decide };
}
