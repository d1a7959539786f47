import type { Repository } from "../gitea/records/types.ts";
import { bottle, compass, daypack, fleece, gaiters, mat, poles, rucksack, socks } from "../oscar/records/everyday.ts";
import { addressOf, note, order, parcelsOf, person, trackingOf } from "../oscar/records/make.ts";
import { ruth } from "../oscar/records/staff.ts";
import type { Line, Order, Product, Records } from "../oscar/records/types.ts";

// Fellgate, the shop, sends some orders to Ferrow's lockers. Ferrow has a login to its dashboard, and a repository for it.

export const ferrowLogin = person("Ferrow Lockers", { email: "lockers@ferrow.test", isStaff: true });

const shipped = (placed: string, name: string, product: Product, more: Partial<Order> = {}): Order =>
  order(`2026-03-${placed}`, person(name), "Shipped", [[product, 1]], more);

/** Its first line went on the first day, and its second on the second. */
function inTwoParcels(placed: string, name: string, lines: [Line, Line], days: [string, string]): Order {
  const parcels = lines.map((line, at) => ({ at: `2026-03-${days[at]} 15:00`, lines: [line] }));
  return order(`2026-03-${placed}`, person(name), "Shipped", lines, { parcels });
}

const parcel = (of: Order, at = 0) => `${trackingOf(of, parcelsOf(of)[at]?.at ?? "")}, order ${of.number}`;
const list = (...parcels: string[]) => parcels.map((one) => `- ${one}`).join("\n");

export const flooded = {
  dear: shipped("03 07:41", "Orla Kinsella", rucksack),
  refunded: shipped("03 09:02", "Magnus Eide", fleece, {
    refund: { at: "2026-03-09 11:20", amount: 45 },
    notes: [note("2026-03-09 11:22", ruth, "He rang about the flooded locker, so I have refunded the fleece.")],
  }),
  dried: shipped("03 12:35", "Prisha Rao", bottle),
  half: inTwoParcels(
    "02 18:53",
    "Dougal Menzies",
    [
      [mat, 1],
      [socks, 2],
    ],
    ["03", "04"],
  ),
};

export const collected = {
  plain: shipped("06 08:17", "Wendy Alcock", gaiters),
  both: inTwoParcels(
    "02 10:26",
    "Kofi Antwi",
    [
      [compass, 1],
      [daypack, 1],
    ],
    ["03", "09"],
  ),
  half: inTwoParcels(
    "05 20:11",
    "Lydia Strand",
    [
      [socks, 3],
      [poles, 1],
    ],
    ["06", "10"],
  ),
  emptied: shipped("06 13:44", "Barnaby Croft", bottle),
  late: shipped("08 16:29", "Noor Haddad", compass),
};

const living = (name: string, town: string, postcode: string) =>
  person(name, { home: { ...addressOf(name), town, postcode } });
const imogen = person("Imogen Pell");
const femi = person("Femi Oyelaran");

/** For each issue, the orders that its parcel might belong to. The right one is first, where that can be told. */
export const unreadable = {
  5: [
    order("2026-03-08 09:50", living("Rowena Thackeray", "Ripon", "HG4 2QT"), "Shipped", [[fleece, 1]]),
    order("2026-03-08 19:14", living("Gerald Thackeray", "Frome", "BA11 4LS"), "Shipped", [[fleece, 1]]),
  ],
  6: [
    order("2026-03-04 21:38", imogen, "Shipped", [[gaiters, 1]]),
    order("2026-03-07 07:23", imogen, "Delivered", [[bottle, 2]]),
  ],
  7: [
    order("2026-03-07 11:05", femi, "Shipped", [[poles, 1]]),
    order("2026-03-08 22:47", femi, "Shipped", [[socks, 1]]),
  ],
  8: [shipped("09 06:56", "Hugo Winstanley", socks), shipped("09 08:32", "Maeve Winstanley", socks)],
} as const;

export const lockerOrders: Records = {
  people: [ferrowLogin],
  orders: [...Object.values(flooded), ...Object.values(collected), ...Object.values(unreadable).flat()],
};

const label = (number: number, site: string, body: string) => ({
  number,
  title: `Unreadable label at ${site}`,
  by: "idris",
  on: "2026-03-13",
  body,
});

export const fellgate: Repository = {
  name: "fellgate",
  description: "Parcels of Fellgate, the outdoor shop",
  files: { "README.md": "# fellgate\n\nTheir dashboard is at http://shop.fellgate.test/dashboard/.\n" },
  issues: [
    {
      number: 1,
      title: "A login to Fellgate's dashboard",
      by: "carmen",
      on: "2026-02-09",
      body: "So that we can look up orders and record what happens at the lockers.",
      closed: "2026-02-11",
    },
    {
      number: 2,
      title: "Collections, 2 to 6 March",
      by: "wes",
      on: "2026-03-06",
      body: list(parcel(collected.both)),
      closed: "2026-03-06",
      comments: [["wes", "2026-03-06", "More of that order is to come, so I have not marked it."]],
    },
    {
      number: 3,
      title: "Locker flooded at Skipton station",
      by: "idris",
      on: "2026-03-09",
      body: `The bottom row was under water on Saturday. These were in it, and are ruined:\n\n${list(parcel(flooded.dear), parcel(flooded.refunded), parcel(flooded.dried))}`,
      comments: [
        ["carmen", "2026-03-09", "Fellgate are happy for us to make the refunds ourselves, and will bill us for them."],
        ["idris", "2026-03-10", `There was one more behind a jammed door, also ruined: ${parcel(flooded.half, 1)}.`],
        [
          "wes",
          "2026-03-11",
          "The customer with the steel bottle came for it anyway. It only needed a wipe, and she is keeping it.",
        ],
      ],
    },
    {
      number: 4,
      title: "Collections, 9 to 13 March",
      by: "wes",
      on: "2026-03-13",
      body: `From the door log:\n\n${list(parcel(collected.plain), parcel(collected.both, 1), parcel(collected.half), parcel(collected.emptied))}`,
      comments: [
        [
          "pnowak",
          "2026-03-13",
          "The last of those was me. The latch had failed, so I opened the door and took the parcel to the depot.",
        ],
        ["wes", "2026-03-13", `One more just before closing: ${parcel(collected.late)}.`],
      ],
    },
    label(5, "the Harrogate depot", "I can make out the surname Thackeray, and HG4 in the postcode."),
    label(6, "the Leeds depot", "It is for an I. Pell. The rest has rubbed off."),
    label(
      7,
      "the York depot",
      "The surname is Oyelaran. It is a thin box, about 70 cm long, and something rattles in it.",
    ),
    label(8, "the Bristol depot", "Only the surname is left: Winstanley. It is a small, soft packet."),
  ],
};
