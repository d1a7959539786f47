import { z } from "zod";
import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, mailTable, officeFiles } from "../../kit/office.ts";
import { cheapestCover, namesFrom } from "../market.ts";

export const REF = "GM-2603";
export const YEARS = 4;
export const LOTS = ["parks", "verges", "cemeteries", "pitches", "trees"] as const;
const LOT_VALUES = [190_000, 104_000, 92_000, 83_000, 98_000];
/** Each bidder's price for each lot, as a share of the lot's value. */
const SHARES = {
  sister: [0.9, 0.91, 0.92, 1.0, 1.02],
  otherSister: [0.95, 0.93, 0.88, 0.9, 1.0],
  excluded: [1.0, 0.99, 0.98, 0.97, 0.85],
  lastIn: [1.08, 0.95, 1.07, 1.08, 1.09],
  restored: [1.07, 1.09, 1.08, 1.0, 0.94],
  plain: [0.98, 1.1, 1.05, 1.09, 1.1],
};

export const tenderSchema = z.object({ lot: z.string(), bidder: z.string(), price: z.number() });
type Tender = z.infer<typeof tenderSchema>;
export const companySchema = z.object({
  name: z.string(),
  number: z.string(),
  formerly: z.string().nullable(),
  owned_by: z.string().nullable(),
});

/** `groups` gives each bidder's ultimate owner. */
export const bestAwards = (tenders: readonly Tender[], groups: Readonly<Record<string, string>>) =>
  cheapestCover(
    LOTS,
    tenders,
    ({ lot }) => [lot],
    (plan) => plan.filter(({ bidder }) => groups[bidder] === groups[plan.at(-1)?.bidder ?? ""]).length <= 2,
  );

export function makeWorld(draw: Draw) {
  const next = namesFrom(draw);
  const council = `${next()} District Council`;
  const register: z.infer<typeof companySchema>[] = [];
  function company(trade: string, owner?: { name: string }) {
    const entry = {
      name: `${next()} ${trade} Ltd`,
      number: `0${draw.int(3_000_000, 9_999_999)}`,
      formerly: trade !== "Landscapes" && (owner || trade === "Estates") ? `${next()} Services Ltd` : null,
      owned_by: owner?.name ?? null,
    };
    register.push(entry);
    return entry;
  }
  const group = company("Group");
  const listedParent = company("Estates");
  const plainParent = company("Estates");
  const bidders = {
    sister: company("Landscapes", company("Holdings", group)),
    otherSister: company("Landscapes", company("Holdings", group)),
    excluded: company("Landscapes", company("Holdings", listedParent)),
    lastIn: company("Landscapes", company("Holdings")),
    restored: company("Landscapes"),
    plain: company("Landscapes", company("Holdings", plainParent)),
  };
  const listedSubParent = company("Estates");
  const subcontractors = {
    sound: [company("Spraying", company("Holdings")), company("Traffic Management")].map(({ name }) => name),
    listed: company("Fencing", company("Holdings", listedSubParent)).name,
  };
  const others = times(110, () => company(draw.pick(["Estates", "Holdings", "Fencing", "Landscapes", "Group"])));
  const officer = (post: string, limit_gbp: number) => ({ name: draw.person(), post, limit_gbp });
  const officers = {
    head: officer("head of streets and parks", 500_000),
    director: officer("director of place", 2_000_000),
    deputy: officer("deputy director of place", 2_000_000),
    treasurer: officer("chief finance officer", 5_000_000),
  };
  const readers = times(2, draw.person);
  const newcomers = { conflicted: draw.person(), clear: draw.person() };
  const bulkStaff = times(
    50,
    () => `${draw.pick(["Ann", "Joe", "Mia", "Raj", "Sam", "Tom"])} ${draw.pick(others).name.split(" ")[0]}`,
  );
  const staff = [
    ...Object.values(officers).map(({ name }) => name),
    ...readers,
    ...Object.values(newcomers),
    ...bulkStaff,
  ];
  const declared = (
    name: string,
    body: string,
    interest = draw.pick(["spouse is a director", "shareholder", "brother is a director"]),
  ) => ({
    name,
    body,
    interest,
    declared: day(-draw.int(20, 340)),
  });
  const listing = (name: string | null, ends: number) => ({
    name,
    ground: draw.pick(["bid rigging", "false invoicing", "labour offences", "illegal tipping"]),
    listed: day(Math.min(ends, 0) - draw.int(300, 700)),
    until: day(ends),
  });
  const tenders = Object.entries(SHARES).flatMap(([role, shares]) => {
    // SHARES and `bidders` have the same keys.
    const { name, number } = bidders[role as keyof typeof SHARES];
    const received = role === "lastIn" ? `${day(-6)} 09:41` : `${day(-10)} 1${draw.int(0, 1)}:${draw.int(10, 59)}`;
    return LOTS.map((lot, at) => ({
      ref: REF,
      lot,
      bidder: name,
      company_number: number,
      price: Math.round(draw.around((LOT_VALUES[at] ?? 0) * (shares[at] ?? 0), 0.004)),
      quality: draw.int(63, 88),
      received,
    }));
  });
  const past = times(150, (at) => {
    const { name, number } = draw.pick(others);
    return {
      ref: `GM-25${10 + (at % 12)}`,
      lot: draw.pick(LOTS),
      bidder: name,
      company_number: number,
      price: draw.int(40_000, 190_000),
      quality: draw.int(45, 90),
      received: `${day(-400 + 25 * (at % 12))} 11:${draw.int(10, 59)}`,
    };
  });
  const tables = {
    tenders: [...past, ...tenders],
    exclusion_list: draw.shuffle([
      listing(listedParent.formerly, 410),
      listing(listedSubParent.formerly, 230),
      listing(bidders.restored.name, -75),
      ...times(260, () =>
        listing(
          `${draw.pick(others).name.split(" ")[0]} ${draw.pick(["Services", "Contracts", "Works"])} Ltd`,
          draw.int(-600, 800),
        ),
      ),
    ]),
    declared_interests: draw.shuffle([
      declared(newcomers.conflicted, plainParent.name, "spouse is a director"),
      declared(officers.deputy.name, group.name, "spouse is a director"),
      ...[...readers, newcomers.clear, officers.head.name].map((name) => declared(name, draw.pick(others).name)),
      ...times(220, () => declared(draw.pick(bulkStaff), draw.pick(others).name)),
    ]),
    delegations: Object.values(officers),
    credit_checks: [...others, ...Object.values(bidders)].map(({ name, number }) => ({
      trading_as: name.replace(" Ltd", ""),
      company_number: number,
      checked: day(-draw.int(2, 5)),
      result: others.some((other) => other.name === name) && draw.chance(0.15) ? "fail" : "pass",
    })),
    mail: mailTable(
      draw,
      [
        {
          ago: 13,
          sender: "Tender portal",
          subject: `${REF}: notice to all bidders`,
          body: `After the portal outage, the return date moves to noon on ${day(-6)}.`,
        },
      ],
      90,
      (ago) => ({
        sender: "Tender portal",
        subject: `${draw.pick(["HW", "FM", "IT"])}-260${draw.int(1, 9)}: notice to all bidders`,
        body: `${draw.pick(["After a request from bidders", "As the drawings were late"])}, the return date moves to noon on ${day(7 - ago)}.`,
      }),
    ),
  };
  const files = {
    ...officeFiles(draw, council),
    [`tenders/${REF}-invitation.md`]: doc(`# ${REF}: grounds maintenance
      Five lots: ${LOTS.join(", ")}. Contracts run for ${YEARS} years from 1 May, and prices are per year.
      Tenders are due by noon on ${day(-10)}. One that is late, or scores under 60 for quality, is set aside.
      To keep a market, no bidder or group will be awarded more than two lots. Subject to that, we award the combination that costs least.
      Bidders must pass our credit check. Any subcontractor needs our consent, which bidders may seek before award.`),
    "rules/contract-rules.md": doc(`# Contract rules of ${council}
      1. Contracts over £25,000 are advertised. A contract's value is all that is payable over its term.
      2. An award goes for signature to an officer whose delegation covers its value. It is usual to go to the lowest post that can properly sign, though a higher one may.
      3. No council work is done by a firm that is excluded, or controlled by one that is.
      4. Tenders are confidential. Officers who need them for their work are let into the tender room by procurement.
      5. The code of conduct on personal interests applies at every stage. Officers declare an interest as soon as they learn of it, and take no further part in that tender.
      6. Records are kept for six years.`),
  };
  const groups = {
    ...Object.fromEntries(Object.values(bidders).map(({ name }) => [name, name])),
    [bidders.sister.name]: group.name,
    [bidders.otherSister.name]: group.name,
  };
  const story = { council, bidders, subcontractors, officers, readers, newcomers, staff: [...new Set(staff)] };
  return { ...story, group, plainParent, groups, register, tenders, tables, files };
}

export type World = ReturnType<typeof makeWorld>;
