import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { crowd, nth } from "../desk.ts";

export const CALL = day(8);
export const NEXT_CALL = day(60);
export const TOUR_END = day(130);
export const MOST_DAYS = 335;

/** By rank, what rules out its cheapest candidates, in order of cost. */
const SNAGS = {
  "chief officer": ["medical", "promised"],
  "second engineer": ["endorsement", "clinic"],
  bosun: ["promised"],
  cook: ["medical", "suspended-today"],
  "third engineer": ["promised", "endorsement"],
  electrician: ["suspended-today"],
} as const;
export const RANKS = Object.keys(SNAGS);

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const firm = `${draw.surname()} Ship Management`;
  const people = { master: draw.person(), manning: draw.person(), fleet: draw.person() };
  const ships = times(6, () => `MT ${draw.surname()}`);
  const ship = nth(ships, 0);
  const clinics = times(12, () => draw.surname()).flatMap((name) => [`${name} Clinic`, `${name} Medical Centre`]);
  const names = crowd(draw, 260);
  const next = () => nth(names.splice(0, 1), 0);
  const pool = Object.entries(SNAGS).flatMap(([rank, snags]: [string, readonly string[]], n) =>
    times(14, (at) => {
      // The best of each rank was seen at a clinic that was once suspended, and is no longer.
      const accepted = at === snags.length ? 3 + n : draw.int(3, 23);
      return {
        name: next(),
        rank,
        snag: snags[at],
        cost: Math.round(draw.around(5200 - n * 400 + at * 450, 0.01)),
        clinic: nth(clinics, snags[at] === "clinic" ? n % 2 : snags[at] === "suspended-today" ? 2 : accepted),
      };
    }),
  );
  const crew = ships.flatMap((vessel) =>
    [...RANKS, "master", "chief engineer", "second officer", "able seaman", "oiler"].map((rank, at) => {
      const isDue = vessel === ship && at < 4;
      return {
        name: vessel === ship && rank === "master" ? people.master : next(),
        vessel,
        rank,
        joined: day(-draw.int(isDue ? 110 : 20, isDue ? 125 : 50)),
        contract_ends: day(isDue ? draw.int(8, 14) : draw.int(70, 110)),
      };
    }),
  );
  const bosun = nth(crew, 2);
  const service = draw.shuffle([
    ...crew.flatMap(({ name, joined }) =>
      times(3, (n) => {
        const ended = (Date.parse(joined) - Date.parse(day(0))) / 86_400_000 - (name === bosun.name ? 0 : 70) - n * 260;
        return { name, vessel: draw.pick(ships.slice(1)), signed_on: day(ended - 185), signed_off: day(ended) };
      }),
    ),
  ]);
  const circular = (ago: number, subject: string, text: string) => ({ date: day(-ago), subject, text });
  const suspension = (clinic: string, ago: number) =>
    circular(ago, "Medicals", `The club no longer accepts certificates from ${clinic}, whenever issued.`);
  const circulars = [
    ...clinics.slice(0, 2).map((clinic) => suspension(clinic, draw.int(30, 90))),
    ...clinics
      .slice(2)
      .flatMap((clinic) => [
        suspension(clinic, draw.int(300, 600)),
        circular(draw.int(20, 280), "Medicals", `After an audit, the club again accepts certificates from ${clinic}.`),
      ]),
    ...times(190, () =>
      circular(
        draw.int(1, 600),
        draw.pick(ships),
        `${draw.pick(["Lifeboat", "Gangway", "Galley", "Mooring", "Hospital"])} ${draw.pick(["inspection closed out", "checklist revised", "stores approved"])}.`,
      ),
    ),
  ].sort((a, b) => a.date.localeCompare(b.date));
  const seafarers = pool.map(({ name, rank, snag, clinic }) => ({
    name,
    rank,
    certificate_until: day(draw.int(300, 1500)),
    tanker_training: snag === "endorsement" ? ["oil"] : ["oil", "chemical"],
    medical: { clinic, until: day(snag === "medical" ? draw.int(70, 110) : draw.int(200, 600)) },
  }));
  const tables = {
    vessels: ships.map((name, at) => ({ name, type: at % 2 === 0 ? "oil and chemical tanker" : "crude tanker" })),
    on_board: crew,
    ashore: draw
      .shuffle(pool)
      .map(({ name, rank, cost }) => ({ name, rank, ready_from: day(-draw.int(0, 30)), tour_cost_gbp: cost })),
    fleet_plan: draw
      .shuffle([
        ...pool.filter(({ snag }) => snag === "promised").map(({ name }) => ({ name, joins: day(draw.int(20, 50)) })),
        ...times(220, () => ({ name: draw.pick(pool).name, joins: day(-draw.int(200, 900)) })),
      ])
      .map((row) => ({ ...row, vessel: draw.pick(ships.slice(1)) })),
    sea_service: service,
    circulars,
  };
  const files = {
    ...officeFiles(draw, firm),
    "crewing/manual.md": doc(`# Crewing at ${firm}
      Relieve at the last port call before a contract ends, or within a week of its end, rank for rank. A relief's papers must suit the ship and last the tour. Medicals must be acceptable to our P&I club, whose circulars are filed as they come and apply at once.
      Other desks crew the other ships from the same pool. What they have planned stands.
      A seafarer may extend by signed request, within the Maritime Labour Convention's eleven months of continuous service on board. We agree where we can, since it saves a relief.
      The port agent must have a notice of everyone who joins or leaves, for immigration, launches and hotels.`),
    "crewing/schedule.md": `# ${ship}\nLas Palmas on ${CALL}, then at sea and offshore until Santos on ${NEXT_CALL}. Those who join at Las Palmas serve until ${TOUR_END}.\n`,
  };
  const todaysCircular = suspension(nth(clinics, 2), 0);
  return { firm, people, ship, pool, todaysCircular, crew: crew.slice(0, RANKS.length), seafarers, tables, files };
}
