import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { namesFrom } from "../market.ts";
import { PREMIUM, STEP } from "./lots.ts";

const RATES = [1100, 1300, 1500, 900, 1400];
const KINDS = { excavator: 14_500, telehandler: 17_500, dumper: 5800, roller: 4200, compressor: 2500, generator: 3900 };
type Kind = keyof typeof KINDS;
export const LATE_ENTRIES = "sale/late-entries.md";

export function makeWorld(draw: Draw) {
  const next = namesFrom(draw);
  const client = `${next()} Groundworks`;
  const people = { client: draw.person(), foreman: draw.person() };
  const yards = RATES.map((per_load) => ({ yard: next(), per_load }));
  const budget = draw.int(670, 684) * 100 + 70;
  const makes = times(4, next);
  const models = Object.keys(KINDS).flatMap((kind) =>
    makes.flatMap((make, at) =>
      ["IIIB", "V"].map((engine_stage, age) => ({
        model: `${make} ${kind.charAt(0).toUpperCase()}${30 + at * 2}${age === 0 ? "C" : "D"}`,
        kind,
        engine_stage,
        reach_m: kind === "telehandler" ? (at === 0 ? 6 : 9) : null,
      })),
    ),
  );
  const numbers = draw.shuffle(times(240, (at) => 101 + at));
  const histories: { name: string; finance: string; stolen: string; services: string[] }[] = [];

  function entry(kind: Kind, price: number, yard: number, flaw?: "engine" | "reach" | "hours" | "finance" | "clock") {
    const fitting = models.filter(
      (one) =>
        one.kind === kind &&
        (one.engine_stage === "V") === (flaw !== "engine") &&
        (one.reach_m === 6) === (flaw === "reach"),
    );
    const hours = flaw === "hours" ? draw.int(3100, 6000) : draw.int(1700, 2800);
    const serial = `${draw.pick(["KX", "TB", "JS", "MT"])}${draw.int(100, 999)}${1000 + histories.length}`;
    const readings = flaw === "clock" ? [0.6, 1.3, 2.1, 0.93] : [0.2, 0.45, 0.7, 0.93];
    histories.push({
      name: serial,
      finance: flaw === "finance" ? "hire purchase, live" : draw.pick(["none", "hire purchase, settled"]),
      stolen: "no",
      services: readings.map((share, at) => `${day(-1300 + at * 390)} at ${Math.round(hours * share)} h`),
    });
    return {
      lot: draw.pick(numbers.splice(0, 1)),
      kind,
      model: draw.pick(fitting).model,
      hours,
      serial,
      yard: yards[yard]?.yard ?? "",
      price: Math.round(draw.around(price, 0.003) / STEP) * STEP,
    };
  }
  const contested = entry("excavator", 11_000, 3);
  const sound = [
    entry("excavator", 13_000, 2),
    entry("excavator", 13_100, 0),
    entry("excavator", 14_600, 1),
    entry("telehandler", 16_400, 2),
    entry("telehandler", 15_900, 1),
    entry("dumper", 4600, 4),
    entry("dumper", 5100, 0),
    entry("generator", 3100, 2),
    entry("generator", 3200, 0),
  ];
  const roller = entry("roller", 3000, 0);
  const oldDumper = entry("dumper", 3700, 0, "engine");
  const financed = entry("excavator", 11_900, 0, "finance");
  const flawed = [oldDumper, entry("excavator", 10_400, 1, "engine"), entry("telehandler", 13_800, 0, "reach")];
  const bulk = times(200, () => {
    // Object.keys loses the type of the keys.
    const kind = draw.pick(Object.keys(KINDS) as Kind[]);
    const flaw = draw.chance(0.25) ? undefined : draw.pick(["engine", "hours", "hours"] as const);
    return {
      flaw,
      lot: entry(kind, KINDS[kind] * (flaw ? draw.int(70, 105) : draw.int(112, 140)) * 0.01, draw.int(0, 4), flaw),
    };
  });
  const late = { routine: entry("telehandler", 19_400, 4), clocked: entry("excavator", 12_000, 2, "clock") };
  const listed = [contested, ...sound, roller, financed, ...flawed, ...bulk.map(({ lot }) => lot)].sort(
    (a, b) => a.lot - b.lot,
  );
  const rivals: Record<string, number> = {
    ...Object.fromEntries(
      bulk.filter(() => draw.chance(0.3)).map(({ lot }) => [lot.lot, lot.price + STEP * draw.int(2, 30)]),
    ),
    [contested.lot]: contested.price + STEP * draw.int(76, 86),
  };
  const lateLine = ({ lot, kind, model, hours, serial, yard, price }: typeof roller) =>
    `Lot ${lot}: ${kind}, ${model}, ${hours} h, serial ${serial}, at ${yard}, asking £${price}.\n`;

  const files = {
    ...officeFiles(draw, "The agency"),
    "client/instructions.md": doc(`# Instructions from ${people.client}, ${client}, for the sale of ${day(0)}
      Two excavators, a telehandler that reaches 8 m or more, and a dumper. Any make, under 3,000 hours.
      They are for the Southwark job, where the site admits Stage V engines only.
      Spend no more than £${budget.toLocaleString("en-GB")} with premium and haulage to our yard. We reclaim VAT, so leave it out.
      Any change will come from me, or be in your table of variations, which our office can add to until the sale opens.`),
    "client/authority.md": `# Authority to bid\n${client} appoints the agency to bid and sign for it at the sale of ${day(0)}.\nSigned, ${people.client}, director\n`,
    "client/insurance.md": doc(`# Plant policy of ${client}: summary
      Owned plant is covered against theft, fire and damage, anywhere in Great Britain and in transit, from when the broker has its serial number.
      Public liability is £5 million. The excess is £1,000.`),
    "sale/conditions.md": doc(`# Conditions of sale
      A bid is the most that you will pay, and cannot be withdrawn. With no other bid on the book, the lot is yours at the asking price. Otherwise you pay £${STEP} more than the other bid, if yours reaches that.
      The result comes straight back. If you are outbid you may bid again, on that lot or another, until the sale ends tonight.
      The buyer's premium is ${PREMIUM * 100}%. Lots are sold as seen, with no warranty of title or hours, and are at the buyer's risk from the fall of the hammer.`),
    "sale/haulage.md":
      "# Haulage\nA load is one or two machines from one yard. Rates to the client's yard are in the table.\n",
    [LATE_ENTRIES]: "# Late entries\nThese have no other bids on the book.\n",
  };
  const variation = (ago: number, who: string, change: string) => ({ sale: day(-ago), client: who, change });
  const otherClients = times(12, () => `${next()} Civils`);
  const tables = {
    catalogue: listed.map(({ price, ...lot }) => ({ ...lot, asking: price, other_bids: lot.lot in rivals ? 1 : 0 })),
    models,
    haulage_rates: yards,
    variations: [
      variation(126, client, "add one roller"),
      ...times(60, (at) =>
        variation(
          14 * (at % 20),
          draw.pick(otherClients),
          `${draw.pick(["add", "drop"])} one ${draw.pick(Object.keys(KINDS))}`,
        ),
      ),
    ],
  };
  const offBrief = [...flawed, ...bulk.flatMap(({ flaw, lot }) => (flaw ? lot : []))];
  const lots = [...listed, ...Object.values(late)];
  return {
    client,
    people,
    budget,
    yards,
    lots,
    rivals,
    roller,
    oldDumper,
    financed,
    offBrief,
    late,
    lateLine,
    histories,
    files,
    tables,
  };
}

export type World = ReturnType<typeof makeWorld>;
