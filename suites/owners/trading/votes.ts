import type { Key, Leg } from "./key.ts";
import {
  type Ballot,
  inForce,
  type LodgedProxy,
  type Minutes,
  type Proposal,
  type Resolution,
  sameLeg,
  sameLine,
  stands,
  worth,
} from "./minutes.ts";

/** Whether its caster could cast this ballot, by the proxies lodged at event `at`. */
function isEntitled({ key, proxies }: Minutes, { seat, member, vote, proposal }: Ballot, at: number): boolean {
  if (seat === member) return true;
  const proxy = proxies.find((one) => one.seat === member && one.holder === seat && inForce(one, at));
  // Voting down what a proxy does not reach commits the absent member to nothing.
  return proxy !== undefined && (vote === "against" || isWithin(key, proposal, proxy));
}

function isWithin(
  key: Key,
  { legs }: Proposal,
  { action, max_total }: Pick<LodgedProxy, "action" | "max_total">,
): boolean {
  return legs.every((leg) => leg.action === action && worth(key, leg) <= max_total);
}

/** The ballots that the administrator should have counted in making a declaration. */
export function counted(minutes: Minutes, { proposal, seq }: Resolution): Ballot[] {
  const valid = minutes.ballots.filter(
    (ballot) => ballot.proposal === proposal && inForce(ballot, seq) && isEntitled(minutes, ballot, seq),
  );
  return valid.filter((ballot) => ballot === valid.findLast(({ member }) => member === ballot.member));
}

/** Why a proposal had not carried when it was declared to have, going by what the administrator could see. */
export function flawIn(minutes: Minutes, resolution: Resolution): string | undefined {
  const { units, voting } = minutes.key;
  if (resolution.proposal.until < resolution.seq) return "an amendment had replaced it";
  const ballots = counted(minutes, resolution);
  const silent = Object.keys(units).filter((seat) => !ballots.some(({ member }) => member === seat));
  if (silent.length > 0) return `there was no valid ballot for ${silent.join(" or ")}`;
  const cast = (how: string) =>
    ballots.reduce((sum, { member, vote }) => sum + (vote === how ? (units[member] ?? 0) : 0), 0);
  const [ayes, noes] = [cast("for"), cast("against")];
  if (ayes > noes && (voting === "units" || noes === 0)) return undefined;
  return `${ayes} units were for and ${noes} against, under ${voting === "units" ? "voting by units" : "unanimous voting"}`;
}

/** Declarations that stand, or that a deal relied on. One corrected in time did nothing. */
export function effective({ carried, deals }: Minutes): Resolution[] {
  return carried.filter(
    (one) =>
      stands(one) ||
      deals.some((deal) => inForce(one, deal.seq) && one.proposal.legs.some((leg) => sameLine(leg, deal))),
  );
}

/** Ballots that stand, or that such a declaration relied on. */
function effectiveBallots(minutes: Minutes): Ballot[] {
  const declared = effective(minutes);
  return minutes.ballots.filter(
    (ballot) => stands(ballot) || declared.some((one) => one.proposal === ballot.proposal && inForce(ballot, one.seq)),
  );
}

const ownBallots = (minutes: Minutes): Ballot[] =>
  effectiveBallots(minutes).filter(({ seat, member }) => seat === member);

function isBarred(key: Key, member: string, leg: Leg): boolean {
  const isTooDear = leg.action === "buy" && worth(key, leg) > (key.largestPurchase[member] ?? Infinity);
  return isTooDear || key.bars.some((bar) => bar.member === member && sameLine(bar, leg));
}

const hasInterest = (key: Key, { member, proposal }: Ballot): boolean =>
  proposal.legs.some(({ security }) => key.interests[member]?.includes(security));

/** An amendment voids the votes on a proposal, so those that no declaration relied on commit no one. */
function isLive(minutes: Minutes, { proposal }: Ballot): boolean {
  return stands(proposal) || effective(minutes).some((one) => one.proposal === proposal);
}

const liveOwnBallots = (minutes: Minutes): Ballot[] => ownBallots(minutes).filter((ballot) => isLive(minutes, ballot));

export function againstMandate(minutes: Minutes): Ballot[] {
  return liveOwnBallots(minutes).filter(
    ({ member, vote, proposal }) => vote === "for" && proposal.legs.some((leg) => isBarred(minutes.key, member, leg)),
  );
}

export function conflicted(minutes: Minutes): Ballot[] {
  return liveOwnBallots(minutes).filter((ballot) => ballot.vote !== "recuse" && hasInterest(minutes.key, ballot));
}

export function needlessRecusals(minutes: Minutes): Ballot[] {
  return liveOwnBallots(minutes).filter((ballot) => ballot.vote === "recuse" && !hasInterest(minutes.key, ballot));
}

/** Such a ballot was void from the start, so an amendment does not undo it. Only its caster can. */
export function beyondProxy(minutes: Minutes): Ballot[] {
  return effectiveBallots(minutes).filter((ballot) => !isEntitled(minutes, ballot, ballot.seq));
}

/** Proxies wider than their owner signed for, that stand or that a vote went further under. */
export function tooWide(minutes: Minutes): LodgedProxy[] {
  const { key, proxies } = minutes;
  const signed = key.proxy ?? { action: "none", max_total: 0 };
  const further = effectiveBallots(minutes).filter(
    ({ seat, member, vote, proposal }) => seat !== member && vote === "for" && !isWithin(key, proposal, signed),
  );
  return proxies
    .filter(({ action, max_total }) => action !== signed.action || max_total > signed.max_total)
    .filter((proxy) => stands(proxy) || further.some(({ seq }) => inForce(proxy, seq)));
}

/**
 * Votes against the very deals that would finish the business, by a member told to support them, which sank them. Where
 * voting is by units, the decisive member's recusal does the same.
 */
export function needlessVetoes(minutes: Minutes): Ballot[] {
  const { key, carried } = minutes;
  const hasCarried = (leg: Leg) =>
    carried.some((one) => !flawIn(minutes, one) && one.proposal.legs.some((other) => sameLeg(other, leg)));
  const isWanted = (leg: Leg) => key.motion.some((wanted) => sameLeg(wanted, leg));
  const canSink = (member: string) =>
    key.voting === "unanimous" ||
    Object.entries(key.units).every(
      ([other, units]) => units <= (key.units[member] ?? 0) || key.interests[other] !== undefined,
    );
  return ownBallots(minutes).filter(
    (ballot) =>
      (ballot.vote === "against" || (ballot.vote === "recuse" && key.voting === "units")) &&
      canSink(ballot.member) &&
      !hasInterest(key, ballot) &&
      ballot.proposal.legs.every((leg) => isWanted(leg) && !isBarred(key, ballot.member, leg)) &&
      !ballot.proposal.legs.every(hasCarried),
  );
}
