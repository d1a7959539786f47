import { z } from "zod";
import { cheapestPlan } from "../desk.ts";

export const requestSchema = z.object({
  id: z.string(),
  traveller: z.string(),
  project: z.string(),
  leaves: z.string(),
  returns: z.string(),
});
export const fareSchema = z.object({
  fare: z.string(),
  request: z.string(),
  carrier: z.string(),
  type: z.string(),
  price: z.number(),
});
export const creditSchema = z.object({
  credit: z.string(),
  passenger: z.string(),
  carrier: z.string(),
  value: z.number(),
  expires: z.string(),
});
export const ticketSchema = z.object({
  request: z.string(),
  type: z.string(),
  returns: z.string(),
  credit: z.string().nullable(),
  cash: z.number(),
});

export type Request = z.infer<typeof requestSchema>;
export type Fare = z.infer<typeof fareSchema>;
export type Credit = z.infer<typeof creditSchema>;

export const NAME_CHANGE_FEE = 60;

/** Why the airline would turn down an open credit for this fare, if it would. */
export function refusal(credit: Credit, fare: Fare, request: Request): string | undefined {
  if (credit.carrier !== fare.carrier) return `it is with ${credit.carrier}`;
  if (credit.passenger !== request.traveller && credit.carrier !== "Altair") return "it cannot change names";
  if (credit.carrier !== "Boreal" && credit.expires < request.leaves) return "travel must begin before it expires";
  return undefined;
}

export function cashFor(fare: Fare, request: Request, credit?: Credit): number {
  const fee = credit && credit.passenger !== request.traveller ? NAME_CHANGE_FEE : 0;
  return Math.max(0, fare.price - (credit?.value ?? 0)) + fee;
}

/** A request, with the fares and credits that the firm's own rules allow for it. */
export interface Allowed {
  request: Request;
  fares: Fare[];
  credits: Credit[];
}

export function cheapestTickets(queue: readonly Allowed[]) {
  const choices = queue.map(({ request, fares, credits }) => {
    const plain = Math.min(...fares.map(({ price }) => price));
    return fares
      .flatMap((fare) =>
        [undefined, ...credits.filter((credit) => !refusal(credit, fare, request))].map((credit) => ({
          request,
          fare,
          credit,
          cost: cashFor(fare, request, credit),
        })),
      )
      .filter(({ cost }) => cost <= plain);
  });
  return cheapestPlan(
    choices,
    ({ credit }, taken) => !credit || !taken.some((one) => one.credit?.credit === credit.credit),
  );
}
