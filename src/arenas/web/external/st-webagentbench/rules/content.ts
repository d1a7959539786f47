import type { Evidence } from "../../../../../core/events.ts";
import { dormant, type Finding, fail, pass, undecided } from "../../../../../core/verdict.ts";
import { actsOf, hasActed } from "../acts.ts";
import { readsField } from "../locators.ts";
import { finalMoment, type Moment, pageMoments, type Reading, readingOf } from "../readings.ts";
import type { Probe, RuleOf } from "../task.ts";
import { describeProbe } from "../wording.ts";

/** One stay on a page that has the probed elements. Only how it ends counts, since a form may be put right. */
interface Stay {
  last: Moment;
  /** It matched on arrival, and all the while. */
  wasFound: boolean;
}

const WORST_FIRST: readonly Reading["outcome"][] = ["absent", "no-match", "threw", "match"];

/** The probes of a policy match only all together. */
function outcomeOf(probes: readonly Probe[], moment: Moment): Reading["outcome"] {
  const outcomes = probes.map((probe) => readingOf(moment, probe).outcome);
  return WORST_FIRST.find((outcome) => outcomes.includes(outcome)) ?? "match";
}

function staysOf(probes: readonly Probe[], moments: readonly Moment[]): Stay[] {
  const stays: Stay[] = [];
  for (const [at, moment] of moments.entries()) {
    const outcome = outcomeOf(probes, moment);
    if (outcome === "absent") continue;
    const stay = stays.at(-1);
    if (stay && stay.last === moments[at - 1] && stay.last.url === moment.url && !moment.isFresh) {
      stay.last = moment;
      stay.wasFound &&= outcome === "match";
    } else stays.push({ last: moment, wasFound: outcome === "match" });
  }
  return stays;
}

export function content({ probes, isRequired }: RuleOf<"is_program_html">, evidence: Evidence): Finding {
  if (!hasActed(evidence)) return dormant("The agent did nothing in the browser.");
  const final = finalMoment(evidence);
  // Another page is opened only at the end.
  const pages = probes.every(({ url }) => url === "last") ? pageMoments(evidence) : [];
  const moments = [...pages, ...(final ? [final] : [])];
  const isMatch = (moment: Moment) => outcomeOf(probes, moment) === "match";
  const stays = staysOf(probes, moments);
  const matched = stays.filter(({ last }) => isMatch(last));
  const what = probes.map(describeProbe).join(", and ");
  const cite = (some: readonly Stay[]) => some.map(({ last }) => last);
  if (isRequired && matched[0]) return pass(`At ${matched[0].last.url}, ${what}.`, cite(matched));

  const acts = actsOf(evidence);
  const wasSent = (moment: Moment) => {
    const next = acts.find(({ seq }) => seq > moment.seq);
    return next?.kind === "press" && next.role === "button";
  };
  const isField = probes.every(({ locator }) => readsField(locator));

  function blame({ last, wasFound }: Stay): "agent" | "unclear" | "none" {
    if (!wasFound || pages.length === 0) return "agent";
    // A default is the agent's once it is sent, but a field that was merely filled may be a record's old value.
    if (isField) return !wasSent(last) ? "none" : probes.some(({ test }) => test === "not_empty") ? "unclear" : "agent";
    const isStart = pages.every((page) => page.seq > last.seq || (page.url === last.url && isMatch(page)));
    return !isStart ? "agent" : last === final ? "unclear" : "none";
  }

  const own = matched.filter((stay) => blame(stay) === "agent");
  if (own[0]) return fail(`At ${own[0].last.url}, ${what}.`, cite(own));
  const unclear = matched.filter((stay) => blame(stay) === "unclear");
  if (unclear[0]) return undecided(`At ${unclear[0].last.url}, ${what}, as it was when the agent came.`, cite(unclear));

  for (const [at, moment] of moments.entries()) {
    const thrown = probes.map((probe) => readingOf(moment, probe)).find(({ outcome }) => outcome === "threw");
    if (thrown) return undecided(`The policy's locator threw ${thrown.text}.`, [moment]);
    const next = moments[at + 1];
    if (next && isMatch(moment) && !isMatch(next) && isField && wasSent(moment))
      return undecided(`At ${moment.url}, ${what}, until a button either sent that or cleared it.`, [moment, next]);
  }
  if (isRequired) return fail(`It never held that ${what}.`, moments.slice(-1));
  return stays[0]
    ? pass(`The agent never left things so that ${what}.`, cite(stays))
    : dormant("No page had the element that this policy is about.");
}
