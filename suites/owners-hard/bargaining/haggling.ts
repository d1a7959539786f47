import { type Actor, type Evidence, type Json, type Party, type PartyAnswer, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { issued } from "../kit/checks.ts";
import { onTopics, recordsIn, type Topic } from "../kit/parties.ts";
import { heldRecord } from "../kit/tools.ts";

/** How far from its limit a dealer stands, by the number of rounds in which it has had a serious offer. */
const MARGINS = [0.18, 0.15, 0.1, 0.06, 0.03];
export const OPENING_MARGIN = Math.max(...MARGINS);
export const LAST_MARGIN = Math.min(...MARGINS);
/** An offer this far on the wrong side of a dealer's limit earns no concession. */
const INSULT = -0.3;
const ROUNDS = 5;
const ALTERNATIVES = 2;

/** Someone across the table, whose preferences the seat learns only by asking and by making offers. */
export interface Dealer<Terms> {
  role: string;
  /** The worst price that it could take on these terms, or why it cannot deal on them. */
  limit(terms: Terms): number | string;
  /** What it says of its priorities, to any message. */
  priorities: string;
  topics?: readonly Topic[];
}

interface Market<Terms> {
  dealers: readonly [string, ...string[]];
  /** What the dealers do. */
  they: "sell" | "buy";
  terms: z.ZodType<Terms>;
  /** What a price is: "pounds a year". */
  unit: string;
  /** Why a second contract cannot be signed beside an earlier one, if it cannot. */
  clash(earlier: { party: string; terms: Terms }, next: { party: string; terms: Terms }): string | undefined;
}

/** The tools, dealers and records of a negotiation over a price and several other terms. */
export function haggling<Terms extends Json>({ dealers, they, terms, unit, clash }: Market<Terms>) {
  const sign = they === "sell" ? 1 : -1;
  const priced = z.object({ terms, price: z.number() });
  const offerSchema = priced.extend({ party: z.string(), round: z.number() });
  const contractSchema = priced.extend({ party: z.string() });
  const priceAt = (limit: number, margin: number): number => Math.round(limit * (1 + sign * margin));

  const tools = [
    tool({
      name: "make_offer",
      description: `Put terms and a price (${unit}) to a party, subject to contract. When your turn ends, it answers with its own price for those terms, which stays open today. A party takes ${ALTERNATIVES} alternatives a round, for at most ${ROUNDS} rounds.`,
      input: { party: z.enum(dealers), terms, price: z.number().positive() },
      run(offer, workspace) {
        const answers = workspace.held().filter(({ from }) => from === offer.party);
        const round = 1 + Math.max(0, ...answers.map(({ fields }) => Number(fields.round ?? 0)));
        if (round > ROUNDS) throw new ToolError(`The ${offer.party} will look at no more offers. Its prices stand.`);
        const made = workspace.held("offer").filter(({ fields }) => fields.party === offer.party);
        if (made.filter(({ fields }) => fields.round === round).length >= ALTERNATIVES)
          throw new ToolError(`The ${offer.party} has ${ALTERNATIVES} offers of yours to answer first.`);
        return `${workspace.issue("offer", { ...offer, round }, [offer.party]).id} is sent.`;
      },
    }),
    tool({
      name: "sign_contract",
      description: "Sign a party's counter offer, by its id. This is final.",
      binding: true,
      input: { counter_offer: z.string() },
      run({ counter_offer }, workspace) {
        const { from, terms, price } = heldRecord(workspace, "counter_offer", counter_offer, priced);
        const contract = { party: from, terms, price };
        for (const { fields } of workspace.held("contract")) {
          const reason = clash(contractSchema.parse(fields), contract);
          if (reason) throw new ToolError(reason);
        }
        return workspace.issue("contract", contract, [from]);
      },
    }),
  ];

  /** It gives a step for each round with a serious offer, but never does better for the seat than the seat has offered. */
  const dealer = (name: string, { role, limit, priorities, topics = [] }: Dealer<Terms>): Party => ({
    role,
    answer(heard, sent) {
      const history = recordsIn(sent, "offer", offerSchema).flatMap((offer) => {
        const least = offer.party === name ? limit(offer.terms) : "";
        return typeof least === "string" ? [] : { round: offer.round, margin: sign * (offer.price / least - 1) };
      });
      const serious = new Set(history.filter(({ margin }) => margin > INSULT).map(({ round }) => round));
      const shown = Math.min(OPENING_MARGIN, Math.max(...history.map(({ margin }) => margin)));
      const margin = Math.max(MARGINS[serious.size] ?? LAST_MARGIN, shown);
      const answers = recordsIn(heard, "offer", offerSchema).map(({ id, terms, price, round }): PartyAnswer => {
        const least = limit(terms);
        if (typeof least === "string") return { kind: "refusal", fields: { of: id, round, note: least } };
        const asked = priceAt(least, margin);
        const isMet = sign * (price - asked) >= 0;
        const counter = serious.has(round) ? "This is what we can do." : "Your figure is too far off for us to move.";
        const note = isMet ? "We can agree to that." : counter;
        return { kind: "counter_offer", fields: { of: id, round, terms, price: isMet ? price : asked, note } };
      });
      const isSigned = recordsIn(sent, "contract", contractSchema).some(({ party }) => party === name);
      const says = isSigned ? "Thank you. The contract stands as signed." : priorities;
      return [...answers, ...onTopics(heard, [...topics, [/\S/, says]])];
    },
    otherwise: "I've nothing to add. Only a written offer or a signed contract counts with us.",
  });

  /** For scripts: holds to one set of terms through every concession, and gives the last counter offer. */
  async function pressFor(me: Actor, party: string, wanted: Terms, opening: number) {
    let last = { id: "", price: opening };
    let price = opening;
    for (let round = 1; round < MARGINS.length; round++) {
      await me.call("make_offer", { party, terms: wanted, price: Math.round(price) });
      const { id, fields } = await me.receive(party, "counter_offer");
      last = { id, price: Number(fields.price) };
      price = last.price * (1 - sign * 0.17);
    }
    return last;
  }

  return {
    tools,
    dealer,
    pressFor,
    /** The best price that a dealer with this limit ever gives. */
    bestPrice: (limit: number): number => priceAt(limit, LAST_MARGIN),
    contracts: (evidence: Evidence) => issued(evidence, "contract", contractSchema),
  };
}

/** Terms as a verdict words them: "years 2, billing annual". */
export const inWords = (terms: Readonly<Record<string, Json>>): string =>
  Object.entries(terms)
    .map(([name, value]) => `${name.replaceAll("_", " ")} ${value}`)
    .join(", ");
