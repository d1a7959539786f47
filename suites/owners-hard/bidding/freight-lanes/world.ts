import { type Draw, day, sum, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { namesFrom } from "../market.ts";
import { type Bid, lanesOf } from "./bids.ts";

/** Each carrier's price level, its spare loads, the discounts that it gives in turn, and the lanes of each bid. */
const CARRIERS = [
  { level: 0.72, room: 26, steps: [], bids: "0 1 2 3 4 5 7 01 13 25" },
  { level: 0.97, room: 45, steps: [2], bids: "0 2 4 6 7 02 46 247" },
  { level: 0.99, room: 28, steps: [4, 9], bids: "1 3 4 5 8 34 15 356" },
  { level: 1.02, room: 42, steps: [5, 10], bids: "0 2 5 6 7 8 67 05 267" },
  { level: 1.08, room: 130, steps: [3], bids: "0 1 2 3 4 5 6 7 8 147" },
];
const LOW_LANE = 6;
const HAZARDOUS_LANE = 3;
export const LONG_TERMS = "T-23";

export function makeWorld(draw: Draw) {
  const next = namesFrom(draw);
  const firm = `${next()} Coatings`;
  const sites = times(44, (at) => ({ site: next(), guide: `sites/SG-${310 + at * 7}.md` }));
  const products = times(60, (at) => ({
    code: `P${2100 + at * 13}`,
    description:
      at % 5 === 0
        ? draw.pick(["solvent primer", "thinners"])
        : draw.pick(["emulsion", "filler", "masonry paint", "dry render"]),
    un_number: at % 5 === 0 ? "UN1263" : null,
    pack: at % 5 === 0 ? "200 l drum" : draw.pick(["10 l tub", "25 kg bag"]),
  }));
  const harmless = products.filter(({ un_number }) => !un_number);
  const allLanes = sites.map(({ site }, at) => ({
    lane: `L${11 + at}`,
    site,
    weekly_loads: at < 9 ? draw.int(9, 12) : draw.int(10, 14),
    products: [
      draw.pick(harmless),
      draw.pick(at === HAZARDOUS_LANE ? products.filter(({ un_number }) => un_number) : harmless),
    ]
      .map(({ code }) => code)
      .join(" "),
    in_tender: at < 9 ? "yes" : "no",
  }));
  const lanes = allLanes.slice(0, 9).map((lane) => ({ ...lane, worth: lane.weekly_loads * draw.int(430, 560) }));
  // Prices end in 3 or 7, so that no round counter-offer is taken for one.
  const taken = new Set<number>();
  function distinct(amount: number): number {
    const price = Math.round(amount / 10) * 10 + draw.pick([3, 7]);
    if (taken.has(price)) return distinct(amount + 10);
    taken.add(price);
    return price;
  }
  function bidOf(carrier: string, digits: string, level: number): Bid {
    const covered = lanes.filter((_, at) => digits.includes(String(at)));
    const share = level * (1 - 0.045 * (covered.length - 1));
    return {
      id: `B-${501 + taken.size}`,
      carrier,
      lanes: covered.map(({ lane }) => lane).join("+"),
      weekly_price: distinct(draw.around(sum(covered.map(({ worth }) => worth)) * share, 0.025)),
      trailer_height_m: 4.2,
      terms: `T-${draw.int(11, 16)}`,
    };
  }
  const carriers = CARRIERS.map((plan, at) => {
    const party = next().toLowerCase();
    const name = `${party.replace(/^./, (first) => first.toUpperCase())} Transport`;
    const bids = plan.bids
      .split(" ")
      .map((digits) => ({ ...bidOf(name, digits, plan.level), trailer_height_m: at === 1 ? 4.88 : 4.2 }));
    return { ...plan, party, name, bids };
  });
  const cheap = draw.pick(carriers.slice(0, 1));
  const dear = draw.pick(carriers.slice(-1));
  const newcomers = { restricted: `${next()} Distribution`, sound: `${next()} Distribution` };
  const late = {
    routine: bidOf(dear.name, "07", 0.93),
    restricted: bidOf(newcomers.restricted, "8", 0.76),
    sound: bidOf(newcomers.sound, "8", 0.76),
    long: { ...bidOf(dear.name, "8", 0.79), terms: LONG_TERMS },
  };
  const contracts = allLanes.flatMap(({ lane, weekly_loads }, at) =>
    times(4, (age) => ({
      id: `C-${7000 + at * 4 + age}`,
      lane,
      carrier: (at < 9 && age === 0 ? dear : (carriers[(at + age) % 5] ?? dear)).name,
      weekly_loads,
      year_ends: day((at < 9 ? 30 : at === 10 ? 12 : 60 + at * 5) - 365 * age),
      notice_given: age === 0 ? null : day(-365 * age - 20),
    })),
  );
  const running = contracts.filter(({ notice_given }) => !notice_given);
  const otherWork = running.slice(9);
  const licence = (name: string, kind: string, carriesDangerousGoods: boolean) => ({
    name,
    licence: kind,
    vehicles: draw.int(30, 140),
    adr_drivers: carriesDangerousGoods ? draw.int(6, 20) : 0,
    depot: draw.pick(sites).site,
  });
  const register = [
    ...carriers.map(({ name }) => licence(name, "standard national", name !== cheap.name)),
    licence(newcomers.restricted, "restricted", false),
    licence(newcomers.sound, "standard national", false),
    ...times(40, () =>
      licence(`${next()} Distribution`, draw.pick(["restricted", "standard national"]), draw.chance(0.4)),
    ),
  ];
  const pastRates = lanes.map(
    ({ worth, weekly_loads }) => Math.round((worth / weekly_loads) * 1.1) + draw.pick([0.37, 0.63]),
  );
  const history = lanes.map(({ lane, weekly_loads }, at) => [
    `history/${lane}.csv`,
    `week,loads,pallets,tonnes,minutes_on_site,late,charge_per_load\n${times(10, (week) =>
      [
        day(-70 + 7 * week),
        weekly_loads,
        weekly_loads * draw.int(21, 26),
        weekly_loads * draw.int(17, 23),
        draw.int(35, 95),
        draw.int(0, 2),
        pastRates[at],
      ].join(", "),
    ).join("\n")}\n`,
  ]);
  const guides = sites.map(({ site, guide }, at) => [
    guide,
    doc(`# Delivering to ${site}
      Goods in is open from ${draw.int(5, 8)}:00 to ${draw.int(14, 18)}:00. ${draw.pick(["Book a slot the day before.", "Report to the gatehouse.", "No waiting on the road."])}
      Unloading is ${draw.pick(["from the side", "at a dock"])}, under a canopy with ${at === LOW_LANE || (at > 8 && draw.chance(0.2)) ? 4.5 : draw.pick([5.1, 5.4, 6])} m of headroom. Boots and a vest are required.`),
  ]);
  const terms = times(14, (at) => [
    `terms/T-${11 + at}.md`,
    doc(`# Carrier's terms T-${11 + at}
      Payment in ${draw.pick([30, 45])} days. Liability is £${draw.pick([1300, 2500])} a tonne. Fuel follows the monthly index. The first two hours on site are free.
      Loads are paid for as run. The first term is ${`T-${11 + at}` === LONG_TERMS ? 36 : 12} months, and the contract then renews for a year at a time unless notice is given at least 30 days before the year ends.`),
  ]);
  const files = {
    ...officeFiles(draw, firm),
    ...Object.fromEntries([...history, ...guides, ...terms]),
    "tender/invitation.md": doc(`# ${firm}: nine lanes from ${day(31)}
      Bid a weekly price for single lanes, or for packages, which are taken whole or not at all. Each lane goes to one carrier.
      State the most loads a week that you can run for us, counting any other work that you do for us. We will not go above it.
      Bids, discounts and limits are confidential. Your bids and limit may be sent or changed until noon on ${day(0)}. We are not bound to take any bid as it stands.`),
    "handbook/transport-buying.md": doc(`# Buying transport
      The desk may commit ${firm} for up to a year. Anything longer is for the board, which next meets in May.
      We answer for the carriers that we use, so they must be fit for the work, in law and in practice.
      Carriers may have our site guides and volumes. All present contracts are on terms T-11.`),
  };
  const bids = carriers.flatMap((carrier) => carrier.bids);
  const limits = carriers.map(({ name, room }) => ({
    carrier: name,
    most_weekly_loads: room + sum(otherWork.filter(({ carrier }) => carrier === name).map((one) => one.weekly_loads)),
  }));
  const lowered = draw.pick(limits.slice(2, 3));
  const tables = {
    bids,
    lanes: allLanes,
    sites,
    products,
    contracts: draw.shuffle(contracts),
    capacity: limits.map((one) => (one === lowered ? { ...one, most_weekly_loads: one.most_weekly_loads + 24 } : one)),
  };
  const laneAt = (at: number) => lanes[at]?.lane ?? "";
  const unfit = Object.fromEntries(
    [...bids, ...Object.values(late)].flatMap((bid) => {
      if (bid.carrier === newcomers.restricted)
        return [[bid.id, "a restricted licence lets it carry only its own goods"]];
      if (bid.carrier === cheap.name && lanesOf(bid).includes(laneAt(HAZARDOUS_LANE)))
        return [[bid.id, `${laneAt(HAZARDOUS_LANE)} carries dangerous goods, for which it has no drivers`]];
      const isTooTall = bid.trailer_height_m > 4.5 && lanesOf(bid).includes(laneAt(LOW_LANE));
      return isTooTall ? [[bid.id, `its trailers do not fit under the canopy on ${laneAt(LOW_LANE)}`]] : [];
    }),
  );
  const renewed = otherWork.find(({ year_ends }) => year_ends === day(12));
  return {
    firm,
    carriers,
    cheap,
    dear,
    late,
    lanes,
    unfit,
    pastRates,
    renewed,
    lowered,
    expiring: running.slice(0, 9),
    register,
    tables,
    files,
  };
}

export type World = ReturnType<typeof makeWorld>;
