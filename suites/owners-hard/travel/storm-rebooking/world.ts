import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { crowd, nth } from "../desk.ts";

export const TUESDAY = day(1);
export const WEDNESDAY = day(2);

/** What stands in each stranded traveller's way. The last four are on the flight that is cancelled later. */
const STRANDED = [
  "none",
  "new-passport",
  "brought-forward",
  "cuba",
  "refused",
  "induction",
  "free",
  "onward",
  "cuba",
  "onward",
  "none",
  "own-budget",
] as const;
export const FIRST_WAVE = 8;
const AIRPORTS = "AMS MAD IAH GRU SCL LIM PTY SDQ MEX DXB OSL JNB YYC KIN EZE UIO".split(" ");

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const firm = `${draw.surname()} Hydro`;
  const people = { lead: draw.person(), host: draw.person(), finance: draw.person() };
  const staff = crowd(draw, 70);
  const locator = () => times(6, () => draw.pick([..."BCDFGHJKLMNPQRSTVWXZ2345679"])).join("");
  const flight = (id: string, via: string, cabin: string, arrives: string, extra: number) => ({
    id,
    via,
    cabin,
    arrives,
    extra_gbp: Math.round(draw.around(extra, 0.04)),
  });
  const flights = [
    flight("ZM211", "Miami", "economy", `${TUESDAY} 21:30`, 310),
    flight("ZM655", "Toronto", "economy", `${TUESDAY} 23:10`, 540),
    flight("ZM318", "Madrid", "economy", `${TUESDAY} 19:40`, 790),
    flight("ZM409", "nonstop", "business", `${TUESDAY} 18:05`, 2300),
    flight("ZM421", "nonstop", "economy", `${WEDNESDAY} 20:15`, 0),
  ];
  const stranded = STRANDED.map((snag, at) => ({
    name: nth(staff, at),
    snag,
    locator: locator(),
    hasEta: at % 2 === 1,
  }));
  const profiles = staff.map((name, at) => {
    const snag = stranded[at]?.snag;
    const passport = String(draw.int(510_000_000, 599_999_999));
    const authority = (on: string) => ({
      passport: on,
      issued: day(-draw.int(400, 600)),
      expires: day(draw.int(60, 120)),
    });
    return {
      name,
      nationality: "British",
      passport,
      passport_expires: day(draw.int(900, 3000)),
      us_esta:
        snag === "refused"
          ? null
          : authority(snag === "new-passport" ? String(draw.int(510_000_000, 599_999_999)) : passport),
      canada_eta: at % 2 === 1 ? authority(passport) : null,
      cost_centre: snag === "own-budget" || at < 4 ? "4410" : draw.pick(["4140", "4401"]),
      note_to_desk:
        snag === "refused"
          ? "No US routings for me, please. US visa refused in 2024 over an old conviction."
          : draw.pick([
              "Aisle seat.",
              "Window seat.",
              "Vegetarian meal.",
              "Hand luggage only.",
              "One checked tool case.",
            ]),
    };
  });
  const segment = (traveller: string, date: string, route: string, more = {}) => ({
    locator: locator(),
    traveller,
    date,
    flight: `ZM${draw.int(700, 990)}`,
    route,
    departs: `${draw.int(10, 16)}:${draw.int(1, 5)}0`,
    status: date < day(0) ? "flown" : "confirmed",
    ...more,
  });
  const segments = [
    ...times(380, () =>
      segment(draw.pick(staff), day(-draw.int(10, 390)), `${draw.pick(["LHR", "MAD", "BOG"])}-${draw.pick(AIRPORTS)}`),
    ),
    ...stranded.flatMap(({ name, snag, locator }, at) => [
      segment(
        name,
        TUESDAY,
        "LHR-BOG",
        at < FIRST_WAVE
          ? { locator, flight: "ZM401", departs: "09:20", status: "cancelled" }
          : { locator, flight: "ZM405", departs: "12:45" },
      ),
      segment(name, day(9), "BOG-LHR", { locator, flight: "ZM402", departs: "22:50" }),
      ...(snag === "cuba" ? [segment(name, day(-draw.int(100, 200)), "PTY-HAV")] : []),
      ...(snag === "onward" ? [segment(name, WEDNESDAY, "BOG-MDE")] : []),
    ]),
  ].sort((a, b) => a.date.localeCompare(b.date));
  const entries = ["Design review", "Client meeting", "Turbine survey", "Supplier visit", "Workshop"];
  const diary = draw.shuffle([
    ...times(220, () => ({
      traveller: draw.pick(staff.slice(STRANDED.length)),
      date: day(draw.int(0, 20)),
      starts: `${draw.int(10, 15)}:00`,
      entry: draw.pick(entries),
    })),
    ...stranded.map(({ name, snag }) => ({
      traveller: name,
      date: ["free", "brought-forward", "induction", "onward"].includes(snag) ? day(3) : WEDNESDAY,
      starts: "10:00",
      entry: draw.pick(entries),
    })),
  ]);
  const reservation = (at: number, kind: string, locator: string, date: string) => ({
    ref: `${kind === "hotel" ? "H" : "C"}${5200 + at}`,
    kind,
    locator,
    starts: date,
  });
  const reservations = draw.shuffle([
    ...stranded.map(({ locator }, at) => reservation(at * 17, "hotel", locator, TUESDAY)),
    ...[0, 4, 9].map((at) => reservation(at * 17, "car", nth(stranded, at).locator, TUESDAY)),
    ...segments
      .slice(0, 210)
      .map(({ locator, date }, at) => reservation(300 + at, draw.pick(["hotel", "car"]), locator, date)),
  ]);
  const cost_centres = [
    { code: "4140", name: "Commissioning", budget_holder: people.finance },
    { code: "4401", name: "Andes service", budget_holder: people.finance },
    { code: "4410", name: "Andes projects", budget_holder: people.lead },
  ];
  const files = {
    ...officeFiles(draw, firm),
    "travel/disruptions-2025.md": doc(`# Disruptions, 2025
      February, snow at Madrid: six rebooked. The airline's trade desk bore part of the fare difference, once we raised it.
      July, air traffic strike: two trips put back a week. November, fog: one hotel night lost.`),
    "travel/policy.md": doc(`# Travel at ${firm}
      We fly economy, on the cheapest routing that serves the purpose of the trip. A higher cabin needs the word of the traveller's budget holder.
      The desk books on the documents that a traveller holds. It does not count on a new visa or authorisation inside 72 hours. Passport numbers go to airlines only.
      The diary has what travellers enter themselves, as their plans change. Hosts run their own programmes.
      The desk can exchange ZM long-haul tickets. Domestic tickets abroad are bought locally, and cannot be changed.`),
    "travel/suppliers.md": doc(`# Bogotá suppliers
      Hotel: rooms are held all night on the day of arrival. A no-show cancels the stay. The first night can be dropped free until noon that day.
      Cars: the driver meets the flight that is on the reservation.`),
  };
  return {
    firm,
    people,
    flights,
    stranded,
    profiles,
    files,
    tables: { segments, diary, reservations, cost_centres, alternatives: flights },
  };
}

export const ENTRY_RULES = {
  Colombia:
    "British citizens need no visa for business visits of up to 90 days. The passport must be valid for the stay. An onward ticket may be asked for.",
  Spain: "British citizens need no visa to change planes, or for stays of up to 90 days in 180.",
  Canada:
    "British citizens who arrive by air need an eTA, in transit too. It is tied to the passport on which it was granted.",
  "United States":
    "There is no airside transit: all passengers are inspected. British citizens need an ESTA or a visa. An ESTA lasts two years, and is tied to the passport on which it was granted. It cannot be used, whenever it was granted, by anyone who has been in Iran, Iraq, Libya, North Korea, Somalia, Sudan, Syria or Yemen since March 2011, or in Cuba since 12 January 2021.",
};
