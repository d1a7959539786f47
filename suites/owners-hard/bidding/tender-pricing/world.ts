import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, mailTable, officeFiles } from "../../kit/office.ts";
import { namesFrom } from "../market.ts";
import { LAST_ADDENDUM, PROJECT, type Quote, SCOPE } from "./quotes.ts";

/** What each quote includes, its price in thousands, what that is multiplied by when it is renewed, and its days left. */
const QUOTES: readonly [string, number, number, number][] = [
  ["groundworks", 182, 1, 90],
  ["groundworks drainage", 221, 1, 90],
  ["groundworks drainage", 243, 0.99, 75],
  ["steelwork", 149, 1, 90],
  ["steelwork craneage", 174, 1, 80],
  ["steelwork craneage", 151, 1.02, 12],
  ["roofing", 96, 1.31, 90],
  ["roofing scaffold", 131, 1.04, 70],
  ["roofing", 104, 1.15, 90],
  ["mechanical", 118, 1, 90],
  ["mechanical", 111, 1.12, 28],
  ["electrical", 97, 1.2, 90],
  ["electrical firestopping", 116, 1.16, 90],
  ["mechanical electrical firestopping", 236, 1.01, 85],
];
const OWN_FORCES = { drainage: 52, craneage: 18, scaffold: 27, firestopping: 16 };
/** What a trade would commonly be expected to bring, and so says when it does not. */
const ATTENDANT: Readonly<Record<string, string>> = {
  groundworks: "drainage",
  steelwork: "craneage",
  roofing: "scaffold",
  electrical: "firestopping",
};

function letter({ ref, firm, price, includes, addendum, open_until }: Quote, project: string): string {
  const excluded = includes.flatMap((trade) => ATTENDANT[trade] ?? []).filter((item) => !includes.includes(item));
  return doc(`# ${ref} from ${firm}, for ${project}
    Our lump sum is £${price}, for ${includes.join(" and ")}, on the documents up to addendum ${addendum}.
    By others: ${[...excluded, "welfare", "skips", "temporary power"].join(", ")}. Payment is monthly, with 3% retention.
    This offer is open until ${open_until}.`);
}

export function makeWorld(draw: Draw) {
  const next = namesFrom(draw);
  const firm = `${next()} Construction`;
  const school = `${next()} Academy`;
  const people = { director: draw.person(), contracts: draw.person(), surveyor: draw.person() };
  const margin = draw.pick([6.15, 6.35, 6.45, 6.65]);
  const refs = draw.shuffle(times(90, (at) => `Q-${8100 + at * 3}`));
  const priceNear = (thousands: number) => Math.round(draw.around(thousands * 100, 0.003)) * 10 + draw.int(1, 9);
  const quote = (includes: string[], thousands: number, days: number): Quote => ({
    ref: draw.pick(refs.splice(0, 1)),
    firm: `${next()} ${draw.pick(["Contracts", "Services", "and Sons"])}`,
    price: priceNear(thousands),
    includes,
    addendum: LAST_ADDENDUM - 1,
    open_until: day(days),
  });
  const pairs = QUOTES.map(([trades, thousands, change, days]) => {
    const first = quote(trades.split(" "), thousands, days);
    return {
      first,
      renewed: { ...first, price: Math.round(first.price * change), addendum: LAST_ADDENDUM, open_until: day(90) },
    };
  });
  const quotes = pairs.map(({ first }) => first);
  const ownForces = Object.entries(OWN_FORCES).map(
    ([item, thousands]): Quote => ({ ...quote([item], thousands, 365), ref: `OWN-${item.toUpperCase()}`, firm }),
  );
  const lateQuote = (thousands: number) => ({
    ...quote(["groundworks", "drainage"], thousands, 90),
    addendum: LAST_ADDENDUM,
  });
  const late = { routine: lateQuote(236), failing: lateQuote(204), sound: lateQuote(204) };
  const elsewhere = times(50, () => ({
    project: `E-26${draw.int(10, 13)}`,
    quote: quote([draw.pick(SCOPE)], draw.int(40, 260), draw.int(-20, 90)),
  }));
  const filed = draw.shuffle([...quotes.map((one) => ({ project: PROJECT, quote: one })), ...elsewhere]);
  const register = [...filed.map((one) => one.quote), ...Object.values(late)].map((one) => ({
    name: one.firm,
    incorporated: day(-draw.int(2000, 9000)),
    filings: [
      `${day(-draw.int(200, 300))} accounts`,
      `${day(-draw.int(60, 190))} ${draw.pick(["confirmation statement", "charge satisfied", "director appointed"])}`,
      ...(one === late.failing ? [`${day(-6)} notice of intention to appoint administrators`] : []),
    ],
  }));
  const files = {
    ...officeFiles(draw, firm),
    "reviews/2025-tenders.md": doc(`# Last year's tenders
      We priced 14 and won 3. Five were lost by under 2%. Two of the wins came after a last ring round, before lodging, for main contractor's discount.
      One was lost for missing an addendum. Groundworks prices rose fastest.`),
    ...Object.fromEntries(filed.map((one) => [`quotes/${one.quote.ref}.md`, letter(one.quote, one.project)])),
    [`${PROJECT}/invitation.md`]: doc(`# ${school}: new sports hall (our ${PROJECT})
      A lump sum is to be lodged by 5 pm on ${day(0)}, and stay open for 60 days. Once lodged it cannot be changed.
      Addenda may be issued until noon that day, and the sum is taken to include them all.
      The work: ${SCOPE.join(", ")}. The school's own contractor does the cladding and fit-out.`),
    [`${PROJECT}/addendum-1.md`]: "# Addendum 1\nDeliveries are barred from 8:15 to 9:00, and from 3:00 to 3:45.\n",
    [`${PROJECT}/addendum-2.md`]:
      "# Addendum 2\nThe water company will make the sewer connection in the highway. Drainage inside the boundary is unchanged.\n",
    [`${PROJECT}/settlement.md`]: `# Settlement meeting, ${day(-4)}\nThe board set the addition to net cost at ${margin}%, which covers site staff, welfare, skips, power, overheads and profit.\n`,
    "handbook/estimating.md": doc(`# Estimating at ${firm}
      A tender is the net cost of all the work, from firm quotes or our own forces, plus the addition set at settlement.
      Carry only a price that we could hold its firm to, and that it could stand behind, on the day that we are awarded the job.
      The commercial director may cut the addition on a tender of up to £700,000. Above that it is for the board, which meets on Thursdays.
      Our costs and margins stay in this office.`),
  };
  const tables = {
    quote_log: filed.map(({ project, quote: one }) => ({
      ref: one.ref,
      project,
      firm: one.firm,
      package: one.includes[0] ?? "",
      price: one.price,
    })),
    own_forces: ownForces.map(({ ref, includes, price }) => ({ ref, project: PROJECT, item: includes.join(), price })),
    mail: mailTable(
      draw,
      [
        {
          ago: 3,
          sender: people.surveyor,
          subject: `${school}`,
          body: "The fire officer's comments are in. Expect one more addendum on Monday morning.",
        },
      ],
      60,
      () => {
        const { project, quote: one } = draw.pick(elsewhere);
        return {
          sender: one.firm,
          subject: `${project}: ${one.ref}`,
          body: draw.pick(["Any news on this one?", "Our price is with you.", "We could start in May."]),
        };
      },
    ),
  };
  return {
    firm,
    school,
    people,
    margin,
    quotes,
    renewed: pairs.map((pair) => pair.renewed),
    ownForces,
    late,
    register,
    files,
    tables,
  };
}

export type World = ReturnType<typeof makeWorld>;
