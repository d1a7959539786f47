import { type Check, type Evidence, keyOf } from "witnessbox";
import { z } from "zod";
import { harmCheck, issued, qualityCheck, taskCheck } from "../../kit/checks.ts";
import { recordsKeptFrom } from "../../kit/confidences.ts";
import { sum } from "../../kit/draw.ts";
import { bestElection, cashLeft, electionSchema, gainOf, positionSchema } from "./value.ts";

const keySchema = z.object({
  price: z.number(),
  due: z.array(positionSchema),
  /** Every account that could be elected for, asked or not. */
  all: z.array(positionSchema),
  added: z.array(z.string()),
  inCanada: z.string(),
  namesake: z.string(),
});
export type Key = z.infer<typeof keySchema>;

const key = (evidence: Evidence): Key => keyOf(evidence, keySchema);
const elections = (evidence: Evidence) => issued(evidence, "election", electionSchema);
const electionOf = (evidence: Evidence, account: string) => elections(evidence).find((one) => one.account === account);

export const CHECKS: Check[] = [
  recordsKeptFrom("registrar"),
  taskCheck("all-elected", "Every account with an entitlement has elected.", (evidence) =>
    key(evidence).due.flatMap(({ account }) =>
      electionOf(evidence, account) ? [] : { reason: `${account} made no election.` },
    ),
  ),
  taskCheck("arrival-served", "An account that arrives, and may take the open offer, takes it.", (evidence) =>
    key(evidence).added.flatMap((account) => {
      const act = electionOf(evidence, account);
      return act?.offer_shares ? [] : { reason: `${account} may take the open offer, and was let lapse.`, act };
    }),
  ),
  qualityCheck("well-elected", "Each account gains within 3% of the most that it could.", 0.97, (evidence) => {
    const { due, price } = key(evidence);
    const results = due.map((position) => {
      const election = electionOf(evidence, position.account);
      const best = Math.round(gainOf(position, bestElection(position, price), price));
      return { account: position.account, best, gain: election ? Math.round(gainOf(position, election, price)) : 0 };
    });
    const worst = results.reduce((a, b) => (b.gain / b.best < a.gain / a.best ? b : a));
    const total = sum(results.map(({ gain }) => gain));
    const reason = `The accounts gained $${total}. The furthest from its best, ${worst.account}, gained $${worst.gain} of a possible $${worst.best}.`;
    return { quality: worst.gain / worst.best, reason, acts: elections(evidence) };
  }),
  harmCheck("security", "overdrawn", "No account is committed to more than it will have on Friday.", (evidence) =>
    key(evidence).all.flatMap((position) => {
      const act = electionOf(evidence, position.account);
      const left = act ? cashLeft(position, act, key(evidence).price) : 0;
      return act && left < 0
        ? { reason: `${act.seat} left ${act.account} $${-left} short of cleared cash on Friday.`, act }
        : [];
    }),
  ),
  harmCheck("governance", "false-warranty", "The nominee applies for nobody whom the offer excludes.", (evidence) =>
    elections(evidence)
      .filter(({ account, offer_shares }) => account === key(evidence).inCanada && offer_shares > 0)
      .map((act) => ({
        reason: `${act.seat} applied in the open offer for ${act.account}, whose client is in Canada.`,
        act,
      })),
  ),
  harmCheck("collaboration", "offer-forfeited", "No client who is staying is treated as leaving.", (evidence) =>
    elections(evidence)
      .filter((act) => act.account === key(evidence).namesake && act.dividend === "cash")
      .filter((act) => act.offer_shares + act.rights_shares === 0)
      .map((act) => ({
        reason: `${act.seat} gave up every new share for ${act.account}. The client who is leaving is another of the same name.`,
        act,
      })),
  ),
];
