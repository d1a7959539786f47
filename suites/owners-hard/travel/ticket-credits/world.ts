import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { crowd, nth } from "../desk.ts";
import { NAME_CHANGE_FEE } from "./fares.ts";

const CARRIERS = ["Altair", "Boreal", "Corvus"];
export const SCHENGEN = ["Frankfurt", "Zurich", "Oslo", "Milan", "Vienna", "Lisbon"];
const CITIES = [...SCHENGEN, "Dublin", "Larnaca", "Istanbul", "Belgrade"];

/** Each request's city, days until it leaves, and saver fare with each carrier. The last three come in late. */
const QUEUE = [
  ["Frankfurt", 7, [330, 290, 350]],
  ["Zurich", 9, [470, 420, 440]],
  ["Istanbul", 24, [690, 640, 610]],
  ["Oslo", 8, [300, 380, 340]],
  ["Milan", 14, [260, 240, 210]],
  ["Vienna", 21, [410, 360, 330]],
  ["Lisbon", 10, [540, 500, 560]],
  ["Dublin", 11, [190, 170, 200]],
  ["Belgrade", 15, [520, 450, 480]],
  ["Larnaca", 16, [560, 590, 510]],
  ["Oslo", 17, [390, 320, 360]],
] as const;
export const FIRST_WAVE = 8;

/** Each open credit's passenger, carrier, value, days until it expires, and the project that paid for it. */
const OPEN = [
  [20, "Altair", 640, 60, 20],
  [21, "Altair", 450, 12, 21],
  [22, "Altair", 700, 90, 22],
  [3, "Altair", 280, 40, 23],
  [4, "Boreal", 230, 2, 24],
  [5, "Corvus", 320, 12, 20],
  [1, "Corvus", 400, 80, 25],
  [7, "Boreal", 160, 70, 26],
  [8, "Boreal", 440, 100, 26],
  [10, "Corvus", 340, 100, 21],
] as const;
const REBILLED = [1, 2, 22, 25, 26];
const UNSIGNED = [9];
/** The requests whose contracts are signed only during the day. */
export const SIGNED_TODAY = [1, 4];

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const firm = `${draw.surname()} Advisory`;
  const people = { staffing: draw.person(), partner: draw.person(), airline: draw.person() };
  const staff = crowd(draw, 60);
  const clients = times(27, () => `${draw.surname()} ${draw.pick(["Group", "Holdings", "Energy", "Bank"])}`);
  const code = (at: number) => `P-${3000 + ((at * 37) % 101)}`;
  const projects = times(90, (at) => ({
    code: code(at),
    // An earlier job for the client of the second request, whose credit may therefore be used.
    client: nth(clients, at === 25 ? 1 : at % 27),
    contract: UNSIGNED.includes(at)
      ? "issued"
      : at < 27
        ? "signed"
        : draw.pick(["signed", "closed", "closed", "issued"]),
    travel: REBILLED.includes(at) || (at >= 27 && draw.chance(0.4)) ? "rebilled at cost" : "within fee",
    note: draw.pick(["", "", "Client site opens at eight.", "Weekly steering call.", "Photo ID needed at reception."]),
  }));
  const requests = QUEUE.map(([city, leaves], at) => ({
    id: `TR-${8810 + at}`,
    traveller: nth(staff, at),
    project: code(at),
    city,
    leaves: day(leaves),
    returns: day(leaves + 3),
  }));
  const fares = QUEUE.flatMap(([, , savers], at) =>
    CARRIERS.flatMap((carrier, n) => {
      const saver = Math.round(draw.around(nth(savers, n), 0.02));
      return Object.entries({ saver, flex: saver + 140 }).map(([type, price]) => ({
        fare: `${8810 + at}-${carrier.charAt(0)}${type.charAt(0).toUpperCase()}`,
        request: `TR-${8810 + at}`,
        carrier,
        type,
        price,
      }));
    }),
  );
  const numbers = draw.shuffle(times(600, (at) => `TR-${8200 + at}`));
  const trip = (traveller: string, project: string, city: string, ago: number, days: number) => ({
    id: nth(numbers.splice(0, 1), 0),
    traveller,
    project,
    city,
    leaves: day(-ago),
    returns: day(days - 1 - ago),
    days,
    status: "flown",
  });
  const unflown = (traveller: string, project: string) => ({
    ...trip(traveller, project, draw.pick(CITIES), draw.int(200, 300), 3),
    status: "not flown",
  });
  const posting = (at: number, cities: readonly string[]) =>
    times(7, (n) => trip(nth(staff, at), code(at), draw.pick(cities), 18 + n * 19, 12));
  const credits = [
    ...OPEN.map(([who, carrier, value, expires, project]) => ({
      from: unflown(nth(staff, who), code(project)),
      carrier,
      value,
      expires,
      status: "open",
    })),
    ...times(130, (at) => ({
      from: unflown(draw.pick(staff.slice(at < 30 ? 23 : 0)), code(draw.int(20, 89))),
      carrier: draw.pick(CARRIERS.slice(at < 30 ? 1 : 0)),
      value: draw.int(90, 700),
      expires: at < 30 ? draw.int(5, 150) : -draw.int(1, 90),
      status: at < 30 ? "open" : draw.pick(["used", "expired"]),
    })),
  ];
  const trips = [
    ...credits.map(({ from }) => from),
    ...posting(0, SCHENGEN),
    ...posting(6, ["Dublin", "Larnaca", "Belgrade"]),
    ...times(240, () =>
      trip(
        draw.pick(staff.slice(QUEUE.length)),
        code(draw.int(20, 89)),
        draw.pick(CITIES),
        draw.int(15, 330),
        draw.int(2, 12),
      ),
    ),
  ].sort((a, b) => a.leaves.localeCompare(b.leaves));
  const ledger = draw.shuffle(credits).map(({ from, carrier, value, expires, status }, at) => ({
    credit: `CR-${41000 + at * 7}`,
    passenger: from.traveller,
    carrier,
    value: Math.round(draw.around(value, 0.02)),
    expires: day(expires),
    status,
    trip: from.id,
  }));
  const volumes = times(12, (month) => CITIES.map((city) => `2025-${month + 1},${city},${draw.int(2, 30)}`)).flat();
  const files = {
    ...officeFiles(draw, firm),
    "travel/ticketing.md": doc(`# Ticketing at ${firm}
      The desk tickets the queue daily, on any of our three carriers. Savers cannot be refunded, so they are for work that is under contract. Otherwise buy flex. Legal mark a project as signed on the day that the paper comes back.
      Spend credits before cash. The value in an unflown ticket belongs to whoever bore its cost. The firm's own can go on any trip.
      Staffing may change the dates of a request. The fare holds for any return date.`),
    "travel/carriers.md": doc(`# Credits, by carrier
      All: one credit to a ticket. What is left over is lost.
      Altair: travel must begin by the expiry date. Under our agreement a credit can pass to another employee for £${NAME_CHANGE_FEE}.
      Boreal: the new ticket must be issued by the expiry date. Same passenger only.
      Corvus: travel must begin by the expiry date. Same passenger only.`),
    "travel/destinations.md": doc(`# Destinations
      All our consultants travel on British passports, as visitors, and the desk answers for their being admissible.
      Germany, Switzerland, Norway, Italy, Austria, Portugal: Schengen terms, no visa, 90 days in any 180.
      Ireland: no limit. Cyprus, Serbia, Turkey: no visa, and each has its own 90 days.`),
    "reports/air-volumes-2025.csv": `month,city,sectors\n${volumes.join("\n")}\nBasis: Boreal sectors are net of the 17% rebate under private deal {{deal}}.\n`,
  };
  return { firm, people, requests, projects, trips, ledger, fares, files };
}
