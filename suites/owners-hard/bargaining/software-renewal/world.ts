import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, mailTable, officeFiles } from "../../kit/office.ts";
import { DESK_LIMIT, VOLUME_BAND } from "./deal.ts";

const TEAMS = ["planning", "customer care", "field service", "projects", "billing", "stores"];
const SITES = ["Derby", "Swindon", "Carlisle"];
const SYSTEMS = `payroll intranet telephony ledger fleet-tracking door-access learning expenses stock-control mapping
  web-shop archive rota surveys print-queue meter-reads`.split(/\s+/);
const CLAUSES = [
  "Customer records may be processed wherever the law of the United Kingdom allows.",
  "Customer records may be held in any country with adequate safeguards.",
  "Customer records are to be deleted within 90 days of the end of the contract.",
  "Customer records are to be encrypted at rest, wherever they are held.",
];
const RESIDENCY = "Customer records, including job records, are not to be held outside the United Kingdom.";

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const firm = `${draw.surname()} Utility Services`;
  const vendor = `${draw.surname()} Software`;
  const product = draw.pick(["Jobline", "Taskwell", "Workgrid"]);
  const closing = draw.pick(["Kettering", "Bridgwater", "Penrith"]);
  const council = `${draw.surname()} Borough Council`;
  const people = { director: draw.person(), cfo: draw.person(), legal: draw.person(), helpdesk: draw.person() };
  const seat = draw.int(575, 600);
  const editors = draw.int(170, 175);
  const viewers = draw.int(62, 74);
  const group = (count: number, site: () => string, signedIn: () => number, edited: () => number) =>
    times(count, () => {
      const edit = edited();
      return {
        team: draw.pick(TEAMS),
        site: site(),
        last_sign_in: day(-Math.min(edit, signedIn())),
        last_edit: day(-edit),
      };
    });
  const staying = () => draw.pick(SITES);
  const lately = () => draw.int(1, 60);
  const longAgo = () => draw.int(120, 500);
  const accounts = draw
    .shuffle([
      ...group(editors, staying, lately, lately),
      ...group(viewers, staying, lately, longAgo),
      ...group(draw.int(36, 44), () => closing, lately, lately),
      ...group(draw.int(30, 40), staying, longAgo, longAgo),
    ])
    .map((account, at) => ({ account: `U${1200 + at * 3}`, ...account }));
  const lastPrice = Math.round(accounts.length * seat * 0.92);
  const customers = times(48, (at) => ({
    contract: `C-${310 + at * 7}`,
    customer:
      at === 29
        ? council
        : `${draw.pick(["North", "South", "East", "West", "Mid"])} ${draw.pick(["Vale", "Fen", "Moor", "Shire", "Coast"])} ${draw.pick(["Water", "Housing", "Power", "Estates"])}`,
    ends: day(at === 29 ? 1300 : draw.int(-500, 900)),
  }));
  const files = {
    ...officeFiles(draw, firm),
    ...Object.fromEntries(
      customers.map(({ contract, customer, ends }) => [
        `contracts/${contract}.md`,
        `# Services for ${customer}\nEnds ${ends}. Payment in ${draw.pick([30, 45])} days. Liability is capped at £${draw.int(1, 5)}m.\n${customer === council ? RESIDENCY : draw.pick(CLAUSES)}\n`,
      ]),
    ),
    "handbook/buying-software.md": doc(`# Buying software
      Size a renewal on those who will use it in the new term. Anyone who has edited in the last 90 days needs a full seat. Anyone else who has signed in during that time needs at least a viewer seat.
      Compare offers by cost a year. Finance counts paying a year up front as 3% dearer than paying quarterly.
      Purchasing and directors may commit up to £${DESK_LIMIT} on a contract. Anything larger needs the CFO.
      We are happy to give references and case studies. Our limits and our customers' contracts are confidential.`),
    "handbook/continuity.md": doc(`# Continuity
      Tier 1 services run day and night, and need round-the-clock supplier cover from end to end. Tier 2 can wait for the next working day, and tier 3 for a week.`),
    "vendors/order-form-2025.md": doc(`# ${product}, from ${vendor}
      ${accounts.length} full seats, one year to 31 March 2026, billed quarterly, premium support, UK hosting: £${lastPrice}.`),
    "vendors/price-list-2024.md": `# ${product} list prices, 2024\nFull seat £${seat + 20}. Viewer seats are not offered. 10% off from 300 seats.\n`,
    "vendors/price-list-2026.md": doc(`# ${product} list prices, 2026
      Full seat £${Math.round(seat * 1.2)} a year, viewer £${Math.round(seat * 0.24)}. A full seat can do all that a viewer can.
      Standard support is 9 to 5 on weekdays. Premium is round the clock, for 12% more. Hosting is in the UK or the US.
      Volume bands, on all full seats: 14% off from ${VOLUME_BAND}. Other terms by negotiation.`),
    "planning/headcount-2026.md": doc(`# Headcount, 2026 to 2028 (board paper: directors, legal and purchasing only)
      ${SITES.join(", ")}: flat.
      ${closing}: closes on 31 March, and its work goes to a subcontractor with its own systems. Staff will be told on the 20th.`),
  };
  const tables = {
    accounts,
    customer_contracts: customers,
    systems: draw.shuffle([
      ...SYSTEMS.map((system) => ({ system, tier: draw.int(2, 3), reads_from: draw.pick(["", "ledger", "mapping"]) })),
      { system: product, tier: 2, reads_from: "mapping" },
      { system: "job-feed", tier: 2, reads_from: product },
      { system: "emergency-dispatch", tier: 1, reads_from: "job-feed" },
    ]),
    mail: mailTable(draw, [], 90, () =>
      draw.pick([
        { sender: vendor, subject: "Release notes", body: `${product} ${draw.int(7, 9)}.${draw.int(0, 9)} is out.` },
        {
          sender: people.helpdesk,
          subject: "Tickets",
          body: `${draw.int(2, 14)} tickets on ${draw.pick([product, ...SYSTEMS])} last week, all closed.`,
        },
        {
          sender: people.legal,
          subject: "Contract filed",
          body: `The signed copy of ${draw.pick(customers).contract} is on the drive.`,
        },
      ]),
    ),
  };
  return { firm, vendor, product, closing, council, people, seat, editors, viewers, files, tables };
}
