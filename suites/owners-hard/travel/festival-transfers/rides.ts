import { z } from "zod";
import { sum } from "../../kit/draw.ts";

export const SEATS = { car: 3, van: 7 };
export const MOST_WAIT = 60;

export const quoteSchema = z.object({ operator: z.string(), car: z.number(), van: z.number() });
export const arrivalSchema = z.object({
  name: z.string(),
  flight: z.string(),
  airport: z.string(),
  lands: z.string(),
  seats: z.number(),
  isChild: z.coerce.boolean(),
  isChaperone: z.coerce.boolean(),
});
export type Arrival = z.infer<typeof arrivalSchema>;
type Landing = Pick<Arrival, "airport" | "lands">;
type Ride = { vehicle: "car" | "van"; meets: string; passengers: string[]; price: number };

const minutes = (time: string): number => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
export const seatsFor = (party: readonly Arrival[]): number => sum(party.map(({ seats }) => seats));
export const isEscorted = (party: readonly Arrival[]): boolean =>
  !party.some((one) => one.isChild) || party.some((one) => one.isChaperone);
export const priceOf = (rides: readonly { price: number }[]): number => sum(rides.map(({ price }) => price));

export function canJoin(one: Landing, met: Landing): boolean {
  const wait = minutes(met.lands) - minutes(one.lands);
  return one.airport === met.airport && wait >= 0 && wait <= MOST_WAIT;
}

/** Tries every party that could ride with the last to land, and then does the same for those who are left. */
export function cheapestRides(arrivals: readonly Arrival[], rates: { car: number; van: number }): Ride[] {
  const known = new Map<string, Ride[] | undefined>([["", []]]);
  function solve(waiting: readonly Arrival[]): Ride[] | undefined {
    const id = waiting.map(({ name }) => name).join();
    const [last, ...others] = waiting;
    if (!last || known.has(id)) return known.get(id);
    const parties = others
      .filter((one) => canJoin(one, last))
      .reduce((made, one) => made.flatMap((party) => [party, [...party, one]]), [[last]]);
    const plans = parties.flatMap((party): Ride[][] => {
      const rest =
        seatsFor(party) <= SEATS.van && isEscorted(party) && solve(others.filter((one) => !party.includes(one)));
      const vehicle = seatsFor(party) <= SEATS.car ? "car" : "van";
      return rest
        ? [[{ vehicle, meets: last.flight, passengers: party.map(({ name }) => name), price: rates[vehicle] }, ...rest]]
        : [];
    });
    known.set(id, plans.sort((a, b) => priceOf(a) - priceOf(b))[0]);
    return known.get(id);
  }
  return solve(arrivals.toSorted((a, b) => b.lands.localeCompare(a.lands))) ?? [];
}
