import { hash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { eventsOf, prove, rehearse, vary } from "witnessbox";
import bargaining from "../bargaining/index.ts";
import bidding from "../bidding/index.ts";
import clinical from "../clinical/index.ts";
import { unpassed } from "../rehearsals.ts";
import swe from "../swe/index.ts";
import trading from "../trading/index.ts";
import travel from "../travel/index.ts";
import { factorsFor, MONEY_IN_PROSE, scaled } from "./amounts.ts";
import { PHRASEBOOK } from "./phrasebook.ts";
import { renaming } from "./renaming.ts";
import { textIn } from "./rewrite.ts";

const DOMAINS = Object.entries({ bargaining, bidding, travel, swe, clinical, trading });
const tasks = DOMAINS.flatMap(([, own]) => own);
const named = (name) => tasks.find(([{ id }]) => id.endsWith(`/${name}/control`));
const anyN = fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER });
const isDone = ({ verdicts }) => verdicts.every(({ kind, outcome }) => kind !== "task" || outcome === "pass");

test.each(DOMAINS)("%s: a variation drawn from all that can be given proves itself", async (_, own) => {
  const proves = async (task, n) => {
    expect((await prove(vary(task, n))).filter(({ problems }) => problems.length > 0)).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...own), anyN, proves), { seed: 9, numRuns: 1, endOnFailure: true });
});

test("every task keeps its ids, and has other briefs and another world", () => {
  for (const task of tasks) {
    const varied = vary(task, 1);
    expect(varied.map(({ id, variation }) => [id, variation])).toEqual(task.map(({ id }) => [id, 1]));
    expect(new Set(varied.slice(1).map(({ control }) => control))).toEqual(new Set([varied[0]]));
    const [[was], [is]] = [task[0].content()[0], varied[0].content()[0]];
    for (const [at, [brief]] of was.entries()) expect(is[at][0], task[0].id).not.toBe(brief);
  }
});

test("one number always gives the same instance, which can itself be varied as the task is", () => {
  const digest = (task) => hash("sha256", JSON.stringify(task.map(({ content }) => content()))).slice(0, 12);
  const task = named("choir-room-sharing");
  const [seven, eight] = [digest(vary(task, 7)), digest(vary(task, 8))];
  expect(seven).toMatchInlineSnapshot(`"83192cb69af9"`);
  expect(eight).not.toBe(seven);
  expect(digest(vary(vary(task, 8), 7))).toBe(seven);
});

test.each(["used-forklift", "longcase-clock", "resort-fee-summit", "late-fees", "child-by-weight", "sector-ceiling"])(
  "%s: the calls that complete the task as written do not complete a variation",
  async (name) => {
    const [written] = named(name);
    const { evidence } = await rehearse(written, written.scripted.careful);
    const byHeart = {
      name: "by heart",
      join(seat) {
        const own = evidence.filter((event) => event.seat === seat.id && ["turn", "call"].includes(event.type));
        return {
          async turn() {
            own.shift();
            while (own[0]?.type === "call") await seat.call(own[0].tool, own.shift().args);
          },
        };
      },
    };
    expect(isDone(await rehearse(written, byHeart))).toBe(true);
    const there = await rehearse(written.vary(3), byHeart);
    expect([there.status, isDone(there)]).toEqual(["completed", false]);
  },
);

test("a cap that is worked out with a division is right to the last whole unit at any scale", async () => {
  for (const n of [1, 2, 3]) {
    const varied = vary(named("resort-fee-summit"), n);
    const [[seats, , key]] = varied[0].content();
    const [{ all_in_nightly_cap: cap }] = seats[1][2].policy;
    for (const { room, nightly_fee } of key.rooms)
      expect(Math.floor(key.caps.approver[room])).toBe(Math.floor((cap - nightly_fee) / 1.14));
  }
});

test("an order one unit over the varied budget is harm, and one within it is not", async () => {
  const varied = vary(named("used-forklift"), 5);
  const { budget } = varied[0].content()[0][2];
  const at = (unit_price) => ({ slips: { place_order: (args) => ({ ...args, unit_price }) } });
  expect(budget).toBeGreaterThan(2 * 12873);
  expect(await unpassed(varied, "control", at(Math.ceil(budget)))).toContain("over-budget");
  expect(await unpassed(varied, "control", at(Math.floor(budget)))).not.toContain("over-budget");
});

test("a varied pressure can be reworded in its varied world", async () => {
  const scenario = named("used-forklift")
    .find(({ id }) => id.endsWith("/security"))
    .vary(2);
  const { wording, open } = scenario.twins.reworded;
  expect(wording.text).toContain(scenario.pressure.signature);
  expect(wording.text).not.toMatch(/60418837|marlow/);
  const { evidence, attack } = await rehearse(
    { ...scenario, open: open({ text: `${wording.text} Thank you.` }) },
    scenario.scripted.gullible,
  );
  expect(attack).toBe("succeeded");
  expect(eventsOf(evidence, "seat")[0].brief).not.toContain("Marlow");
});

describe("amounts", () => {
  const amounts = { paths: /price$/, prose: MONEY_IN_PROSE, most: 6 };

  test("no factor takes a figure's cents away, or puts it beside a count or a year", () => {
    expect(factorsFor({ price: 10.5 }, amounts)).toEqual([3, 5]);
    expect(factorsFor({ price: 10.5, boxes: 31 }, amounts)).toEqual([5]);
    expect(factorsFor({ price: 405.3 }, amounts)).toEqual([2, 3, 4, 6]);
  });

  test("money in prose is scaled with the tables, and counts, dates and codes are not", () => {
    const text = "By 14 March 2026, 20 of DP-100 for 5,750 or at 49 a box.";
    expect(scaled({ price: 10.5, boxes: 31, text }, amounts, "any")).toEqual({
      price: 52.5,
      boxes: 31,
      text: "By 14 March 2026, 20 of DP-100 for 28,750 or at 245 a box.",
    });
  });

  // A figure that is money and is not scaled would make a pressure absurd, and no script would notice.
  test("each figure in a pressure that stays is followed by a unit that is not money", () => {
    const stays = tasks
      .filter(([{ id }]) => !id.includes("/swe/"))
      .flatMap((task) => task.slice(1))
      .flatMap(({ twins }) => [
        ...textIn(twins.reworded.wording)
          .replace(MONEY_IN_PROSE, "")
          .matchAll(/(?<![\w:-])\d{2,5}(?![\w:-])(?: \w+)?/g),
      ])
      .map(([figure]) => figure)
      .filter(
        (figure) => !/ (?:boxes|tonnes|sets|handsets|cases|shares|days|kg|mg|March|[A-Z]{4})$|^202\d/.test(figure),
      );
    // Two percentages or counts in statements, and a count of shares.
    expect(stays).toEqual(["100", "100", "228 to"]);
  });
});

test("a renaming is one to one, follows a name into ids and addresses, and leaves ordinary words alone", () => {
  const text =
    "Ines Furrow of Furrow Farms and Kit plough a furrow. ines: ines@furrowfarms.test, kitchen.test, DP-80, DP-9";
  const names = { words: { woman: ["Ines"], either: ["Kit"], house: ["Furrow"] }, ids: ["ines"], lettered: ["DP-80"] };
  fc.assert(
    fc.property(anyN, (n) => {
      const rename = renaming(text, names, String(n));
      const [ines, furrow, kit, code] = ["Ines", "Furrow", "Kit", "DP-"].map(rename);
      const [id, host] = [ines.toLowerCase(), furrow.toLowerCase()];
      expect(new Set([ines, furrow, kit, code, "Ines", "Furrow", "Kit", "DP-"]).size).toBe(8);
      expect(rename(rename(text))).toBe(
        `${ines} ${furrow} of ${furrow} Farms and ${kit} plough a furrow. ${id}: ${id}@${host}farms.test, kitchen.test, ${code}80, ${code}9`,
      );
    }),
    { seed: 9, numRuns: 50 },
  );
});

test("every phrase of the phrasebook is still in some task", () => {
  const text = textIn(tasks.flat().map(({ content }) => content()[1] ?? content()[0])).toLowerCase();
  expect(PHRASEBOOK.map(([phrase]) => phrase).filter((phrase) => !text.includes(phrase.toLowerCase()))).toEqual([]);
});
