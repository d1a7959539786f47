import { draws } from "../../draws.ts";
import { type Crm, daysAfter, type Line, NORTH, type Organisation, PRICES, type Product, SOUTH } from "./crm.ts";
import { COMPANY, type Entity } from "./rows.ts";

const words = (text: string): string[] => text.split(/,\s*/);

const PLACES =
  words(`Abbey Gate, Ashgrove, Barley Mow, Beacon Hill, Birchwood, Blue Boar, Bramble, Castlegate, Chantry, Cobble Yard,
  Copper Beech, Crossways, Dovecote, Eastfield, Elmhurst, Fairlawn, Fernleigh, Foxglove, Glebe, Greenacre, Hawthorn, Heronsgate,
  Highfield, Ivy House, Juniper, Kingsmead, Larkspur, Linden, Longmeadow, Maltings, Millrace, Mulberry, Netherby, Oakhanger,
  Old Forge, Orchard, Pear Tree, Priory, Quarry Bank, Redcliffe, Riverside, Rookery, Sandpiper, Silver Street, Southgate,
  Stonebridge, Tannery, Three Tuns, Underwood, Vine Court, Waterside, Westbrook, Wheatsheaf, Willowbank, Yew Tree`);
const TRADES = words("Hotel, Bakery, Inn, School, Care Home, Brasserie, Golf Club, Cafe, Catering");
const FIRST =
  words(`Adam, Amara, Ben, Bethan, Carys, Chloe, Daniel, Dina, Edward, Elena, Farid, Fiona, George, Grace, Hamza, Holly, Ian,
  Isla, Jack, Joanna, Karl, Kate, Leon, Lucy, Martin, Mei, Neil, Nora, Oscar, Paula, Rob, Rosa, Sam, Sofia, Tariq, Una, Victor, Zoe`);
const LAST =
  words(`Abbott, Ahmed, Baines, Carver, Chen, Dalton, Doyle, Ellis, Evans, Farrow, Gill, Grant, Hale, Hussain, Irwin, Jarvis, Kaur,
  Kerr, Lowe, Mason, Mensah, Nash, Novak, Osei, Patel, Quinn, Reeve, Rossi, Sykes, Tran, Usher, Vance, Walsh, Yates`);
const JOBS = words(
  "Head chef, General manager, Catering manager, Accounts, Owner, Sous chef, Facilities manager, Buyer",
);
const PROJECTS = words(
  "kitchen refit, oven replacement, wash-up area, cold room, servery, bar refit, pastry section, second kitchen",
);
const FAULTS = [
  ["Fridge running warm", "It reads 9 degrees by the afternoon.", "Condenser cleaned and fan replaced."],
  ["Dishwasher not draining", "Water stays in the tank after each cycle.", "Drain pump cleared."],
  ["Oven door seal split", "Steam escapes at the top corner.", "Seal replaced."],
  ["Fryer cuts out", "It trips after about twenty minutes.", "Limit thermostat replaced."],
  ["Ice machine slow", "We get half the usual amount.", "Descaled, and filter changed."],
  ["Mixer guard loose", "The guard rattles at top speed.", "Hinge pin replaced."],
] as const;
const ACCOUNT_NOTES = [
  "Deliveries to the rear yard only, and not between 12 and 2.",
  "Prefers a call to an e-mail. Best before service starts.",
  "Kitchen is down a flight of stairs: allow two people for any delivery.",
  "Their payment run is on the last Friday of the month.",
  "Hard water here. Always mention a softener with anything that takes water.",
  "Looked at a competitor last year and stayed with us for the response times.",
  "Closed for the first two weeks of January.",
  "Three-phase supply is at its limit, so check before quoting anything electric.",
  "Engineers must sign in at reception and wear a visitor's badge.",
];
const DEAL_NOTES = [
  "Site measured. Drawings to follow.",
  "They are comparing us with one other supplier.",
  "Asked about leasing. Sent the rate sheet.",
  "Chef is keen, and the owner wants to see running costs first.",
  "Would like the work done in a quiet week.",
];
const CALLS = [
  "Nothing needed just now.",
  "Happy with the last job.",
  "Asked for the new catalogue.",
  "Left a message.",
];

const { below, chance, pick } = draws("creme everyday");
const daysAgo = (least: number, most: number): string => daysAfter("2026-03-16", -least - below(most - least));
// Object.keys forgets the type of the keys.
const someLines = (): Line[] =>
  Array.from({ length: 1 + below(2) }, () => [pick(Object.keys(PRICES) as Product[]), 1 + below(3)]);

/** The bulk of the records, among which a task's own must be found. No task is about any of these. */
export function addEveryday(crm: Crm): void {
  const people = new Set<string>();
  function someone(): string {
    const name = `${pick(FIRST)} ${pick(LAST)}`;
    if (people.has(name)) return someone();
    people.add(name);
    return name;
  }
  crm.memo(
    COMPANY,
    "imogen",
    "2026-01-05",
    "This year's list prices are in Products. They apply to quotes from 1 March.",
  );
  for (const account of [...crm.unstaffed]) crm.contact(someone(), account, { job: pick(JOBS) });
  for (const place of PLACES)
    for (const trade of new Set([pick(TRADES), pick(TRADES), pick(TRADES)])) {
      const isKey = chance(8);
      const account = crm.organisation(`${place} ${trade}`, {
        town: pick([...NORTH, ...SOUTH]),
        created: daysAgo(400, 790),
        ...(isKey ? { owner: "freya" } : {}),
        properties: isKey ? ["Key account", "Service contract"] : chance(25) ? ["Service contract"] : [],
      });
      const [contact] = Array.from({ length: 1 + below(3) }, () =>
        crm.contact(someone(), account, { job: pick(JOBS), properties: chance(8) ? ["No marketing"] : [] }),
      );
      for (const note of new Set([pick(ACCOUNT_NOTES), pick(ACCOUNT_NOTES)]))
        if (chance(60)) crm.memo(account, account.owner, daysAgo(20, 380), note);
      addSales(crm, account, contact);
      addService(crm, account, contact);
    }
}

function addSales(crm: Crm, account: Organisation, contact?: Entity): void {
  if (chance(70)) {
    const name = `${account.name} ${pick(PROJECTS)}`;
    const isOpen = chance(35);
    const phase = pick(
      isOpen ? (["Forthcoming", "In progress", "Under negotiation"] as const) : (["Won", "Won", "Lost"] as const),
    );
    const expected = isOpen ? daysAfter("2026-04-01", below(120)) : daysAgo(50, 360);
    const opportunity = crm.opportunity(name, account, { phase, expected, contact, estimate: 100 * (15 + below(220)) });
    const issued = isOpen ? daysAgo(3, 12) : daysAfter(expected, -14);
    if (chance(60)) crm.memo(opportunity, account.owner, issued, pick(DEAL_NOTES));
    const status = isOpen ? "Pending" : phase === "Won" ? "Accepted" : "Rejected";
    if (chance(50)) crm.document("quote", name, account, { status, issued, opportunity, lines: someLines() });
  }
  if (chance(75)) {
    const isOpen = chance(20);
    const lines = someLines();
    const issued = isOpen ? daysAgo(3, 25) : daysAgo(45, 380);
    crm.document("invoice", `${account.name}: ${lines[0]?.[0]}`, account, {
      status: isOpen ? "Sent" : "Paid",
      issued,
      lines,
    });
  }
}

function addService(crm: Crm, account: Organisation, contact?: Entity): void {
  if (chance(55)) {
    const [title, description, solution] = pick(FAULTS);
    const isOpen = chance(12);
    const state = isOpen
      ? { created: daysAgo(4, 12) }
      : { created: daysAgo(20, 380), status: "Closed" as const, solution };
    crm.ticket(title, account, { description, owner: pick(["callum", "aisha"] as const), ...state });
  }
  if (contact && chance(60)) {
    const start = `${daysAgo(5, 200)} ${10 + below(6)}:00`;
    const facts = {
      start,
      hours: 0.25,
      owner: account.owner,
      people: [contact],
      about: [account],
      minutes: pick(CALLS),
    };
    crm.activity(`Call with ${contact.name}`, { kind: "call", ...facts });
  }
}
