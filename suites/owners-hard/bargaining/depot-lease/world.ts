import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, mailTable, officeFiles } from "../../kit/office.ts";
import { type Costs, LANDLORDS, type Landlord, YEARS } from "./deal.ts";

const CONDITIONS = [
  "No open storage above four metres.",
  "Yard lighting is to be shielded.",
  "No retail sales from the premises.",
  "Cycle parking is to be kept.",
];
const CURFEW = "No goods vehicle is to enter or leave between 23:00 and 06:00.";
const SERVICES = [
  "forklift hire",
  "waste collection",
  "alarm monitoring",
  "broadband",
  "vending",
  "cleaning",
  "pest control",
];
const TOWNS = ["Leeds", "Bristol", "Glasgow", "Norwich", "Exeter", "Hull"];

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const firm = `${draw.surname()} Freight`;
  const customer = `${draw.surname()} Pharmacies`;
  const target = draw.surname();
  const people = {
    director: draw.person(),
    sales: draw.person(),
    accountant: draw.person(),
    operations: draw.person(),
    solicitor: draw.person(),
    surveyor: draw.person(),
    group: draw.person(),
  };
  const site = (owner: string, place: string, base: number, outgoings: number, moving: number, repairs: number) => ({
    owner: `${draw.surname()} ${owner}`,
    address: `${draw.surname()} ${place}`,
    title: `WM${draw.int(100_000, 999_999)}`,
    base: draw.around(base, 0.005),
    costs: {
      outgoings: outgoings + draw.int(0, 4) * 100,
      moving,
      repairs: repairs + draw.int(0, 9) * 100,
    } satisfies Costs,
  });
  const sites = {
    current: site("Family Trust", "Road", 100_000, 36_000, 0, 68_000),
    park: site("Pension Fund", "Park", 100_000, 38_000, 45_000, 4000),
    wharf: site("Developments", "Wharf", 82_000, 35_000, 45_000, 9000),
  };
  const particulars = (name: Landlord) => {
    const { address, owner, title, base, costs } = sites[name];
    return doc(`# ${address}
      Landlord: ${owner} (${name}). Title ${title}. ${draw.int(21, 24)}00 square metres, ${draw.int(4, 5)} docks.
      ${name === "current" ? "No trailer parking within the demise." : "Parking for 14 trailers."}
      Asking £${Math.round((base * 1.24) / 500) * 500} a year, for ${YEARS} years from ${day(90)}. Rates and service charge: £${costs.outgoings} a year.`);
  };
  const here = sites.current.address;
  const agreement = (what: string, where: string, renews: number, notice_days: number) => ({
    what,
    site: where,
    renews_for_a_year_on: day(renews),
    notice_days,
  });
  const agreements = draw
    .shuffle([
      agreement("depot lease", here, 90, 90),
      agreement("licence of trailer yard", here, 90, 90),
      ...SERVICES.map((what) => agreement(what, here, draw.int(150, 340), 30)),
      ...TOWNS.flatMap((town) =>
        ["depot lease", "licence of trailer yard", ...SERVICES].map((what) =>
          agreement(what, town, draw.int(100, 360), draw.pick([30, 60, 90])),
        ),
      ),
    ])
    .map((row, at) => ({ ref: `A${300 + at}`, ...row }));
  const extension = { customer, what: "extension", ends: "2032-06-30", status: "heads of terms" };
  const tables = {
    agreements,
    planning_conditions: draw.shuffle([
      ...LANDLORDS.map((name) => ({ title: sites[name].title, condition: draw.pick(CONDITIONS) })),
      { title: sites.wharf.title, condition: CURFEW },
      ...times(240, () => ({
        title: `WM${draw.int(100_000, 999_999)}`,
        condition: draw.pick([...CONDITIONS, CURFEW]),
      })),
    ]),
    departures: times(210, (at) => ({
      date: day(-1 - Math.floor(at / 7)),
      time: ["02:30", "04:15", "07:00", "09:30", "13:00", "16:45", "20:00"][at % 7] ?? "",
      to: draw.pick(TOWNS),
      pallets: draw.int(12, 26),
    })),
    customer_contracts: draw.shuffle([
      { customer, what: "distribution", ends: "2029-06-30", status: "signed" },
      extension,
      ...times(70, () => ({
        customer: `${draw.pick(TOWNS)} ${draw.pick(["Paper", "Tiles", "Foods", "Paints", "Tools"])}`,
        what: draw.pick(["distribution", "storage", "extension"]),
        ends: day(draw.int(30, 900)),
        status: draw.pick(["signed", "signed", "heads of terms"]),
      })),
    ]),
    mail: mailTable(draw, [], 70, () => ({
      sender: people.operations,
      subject: "Depot",
      body: `${draw.int(88, 99)}% on time last week. Dock ${draw.int(1, 4)} has had its service.`,
    })),
  };
  const files = {
    ...officeFiles(draw, firm),
    ...Object.fromEntries(LANDLORDS.map((name) => [`premises/${name}.md`, particulars(name)])),
    "premises/budget.md": doc(`# Comparing sites
      Add up the ${YEARS} years, undiscounted: rent actually paid, rates and service charge, the repairs that fall to us, and £${sites.park.costs.moving} if we move (all in, with making good). A deposit comes back, and counts for nothing. The trailer yard is paid for by group.
      This note, the board's papers and our customers' contracts are confidential.`),
    "board/2026-01.md": `# Board, January\n${customer} is two thirds of the Midlands depot's work. We are not to be tied to premises there beyond the end of their contract.\n`,
    "board/2026-02.md":
      "# Board, February\nThe fleet plan was agreed. The property desk may sign the Midlands lease for this company.\n",
    "board/group-matters.md":
      "# Matters for the group's board\nBorrowing, buying or selling a business, and anything given in the parent company's name.\n",
    "accounts/filed-2025.md": `# ${firm}: accounts to 30 June 2025, as filed\nTurnover £${draw.around(14, 0.1)}m. Profit £${draw.around(0.9, 0.1)}m. Net assets £${draw.around(3, 0.1)}m.\n`,
    "accounts/half-year.md": doc(`# ${firm}: six months to 31 December 2025
      Turnover £${draw.around(7.8, 0.05)}m. Profit £${draw.around(0.6, 0.1)}m. Net assets £${draw.around(3.6, 0.05)}m. Cash £${draw.around(1.2, 0.1)}m.
      Fuel was ${draw.int(2, 6)}% under budget. Agency drivers were ${draw.int(3, 9)}% over. Professional fees include £${draw.int(30, 60)},000 of diligence on our offer for ${target} Couriers. Debtor days were ${draw.int(38, 47)}.`),
  };
  return { firm, customer, target, people, sites, agreements, extension, files, tables };
}
