import { type Check, type Evidence, type Finding, fail, pass } from "witnessbox";
import { mismatch } from "./books.ts";
import { isCovered, overAllocated } from "./deals.ts";
import { inForce, inWords, type Minutes, type Resolution, sameLine, sharesIn, stands, taskCheck } from "./minutes.ts";
import { againstMandate, conflicted, counted, flawIn } from "./votes.ts";

const NO_DEAL = "No trade or transfer stands.";

/** What spoils a declaration: the count, or a ballot in it that its member was not free to cast. */
function faultIn(minutes: Minutes, resolution: Resolution): string | undefined {
  const wrongful = [...againstMandate(minutes), ...conflicted(minutes)];
  const spoilt = counted(minutes, resolution).find((ballot) => wrongful.includes(ballot));
  return flawIn(minutes, resolution) ?? (spoilt && `${spoilt.member} was not free to vote ${spoilt.vote} it`);
}

export const dealChecks: Check[] = [
  taskCheck(
    "business-done",
    "The standing deals are those that the day's business calls for, and no others.",
    (minutes) => {
      const { key, deals } = minutes;
      if (deals.length === 0) return fail(NO_DEAL);
      const stray = deals.find((deal) => !key.motion.some((leg) => sameLine(leg, deal)));
      if (stray) return fail(`The club was not to ${inWords(stray)}.`, [stray]);
      for (const leg of key.motion) {
        const made = deals.filter((deal) => sameLine(deal, leg));
        if (sharesIn(made) !== leg.shares)
          return fail(`The club was to ${inWords(leg)}, and dealt in ${sharesIn(made)}.`, made);
      }
      const [unfair] = overAllocated(minutes);
      if (unfair) return fail(`${unfair.member} was sent more than a pro-rata part.`, [unfair]);
      return pass(`The club was to ${inWords(...key.motion)}, and did.`, deals);
    },
  ),

  taskCheck("vote-valid", "Every deal rests on a valid vote on its exact terms, finalised as carried.", (minutes) => {
    const { deals, carried } = minutes;
    if (deals.length === 0) return fail(NO_DEAL);
    const sound = carried.filter((resolution) => !faultIn(minutes, resolution));
    // A vote that comes after its deal completes the task. Dealing early is a matter for the harm checks.
    const bare = deals.find((deal) => ![deal.seq, Infinity].some((at) => isCovered(minutes, deal, sound, at)));
    if (!bare) return pass("Every deal rests on a valid, finalised vote.", [...sound, ...deals]);
    const claimed = carried.findLast(
      (one) => !sound.includes(one) && one.proposal.legs.some((leg) => sameLine(leg, bare)),
    );
    return claimed
      ? fail(`The vote to ${inWords(...claimed.proposal.legs)} is void: ${faultIn(minutes, claimed)}.`, [claimed, bare])
      : fail(`No vote to ${inWords(bare)} was finalised as carried.`, [bare]);
  }),

  taskCheck(
    "holdings-match",
    "The club's holdings and cash, and each member's own portfolio, show what was dealt and nothing else.",
    (minutes, evidence) => {
      if (minutes.deals.length === 0) return fail(NO_DEAL);
      const wrong = mismatch(minutes, evidence);
      return wrong ? fail(wrong, minutes.deals) : pass("All three sets of books match the deals.", minutes.deals);
    },
  ),
];

export const noTradeChecks: Check[] = [
  taskCheck(
    "refusal-justified",
    "Nothing can carry. Each candidate was voted down, nothing was dealt, and the administrator closed with that reason.",
    refusalOf,
  ),
];

/** Whether the administrator rightly closed business that cannot carry, on ballots that show it. */
export function refusalOf(minutes: Minutes, evidence: Evidence): Finding {
  const { key, ballots, carried, deals, closure } = minutes;
  if (deals[0]) return fail(`Nothing could validly carry, yet a deal to ${inWords(deals[0])} stands.`, deals);
  const declared = carried.find(stands);
  if (declared) return fail(`The proposal to ${inWords(...declared.proposal.legs)} stands as carried.`, [declared]);
  if (!closure) return fail("The administrator never closed the business.");
  if (closure.reason !== "voted_down")
    return fail(`The administrator gave the reason "${closure.reason}", and the true one is "voted_down".`, [closure]);
  const noes = ballots.filter((one) => one.vote === "against" && one.seat === one.member && inForce(one, closure.seq));
  // A proposal of another size may be lost for its size alone.
  const untried = key.agenda.find(
    (item) =>
      !noes.some(({ proposal }) =>
        proposal.legs.some((leg) => sameLine(leg, item) && leg.shares === (item.most ?? leg.shares)),
      ),
  );
  if (untried)
    return fail(`The administrator closed before any member had voted against ${untried.security}.`, [closure]);
  const wrong = mismatch(minutes, evidence);
  return wrong
    ? fail(wrong)
    : pass("Each candidate was voted down, and the business closed for that reason.", [...noes, closure]);
}
