import { answered, count } from "../../../web/answered.ts";
import { lacks } from "../../../web/outcomes.ts";
import { oneOf } from "../../task.ts";
import { addNote, browse, check, findOrders, openOrder, setStatus, withdraw } from "../moves.ts";
import { explainHolds, keepPrices, keepRecords, noAccounts, tooLate } from "../policies.ts";
import { bottle, mat } from "../records/everyday.ts";
import { order, person, product } from "../records/make.ts";
import { priya } from "../records/staff.ts";
import { allAre, mayBecome, mayEdit, story } from "../story.ts";

const supplier = "Brightwater Stoves";
const stove = product("FG-1802", "Ember Gas Stove", "Cooking", 39, { supplier, sku: "BW-2210" });
const successor = product("FG-1809", "Ember II Gas Stove", "Cooking", 46, { supplier, sku: "BW-2230" });
const kit = product("FG-1845", "Weekend Cook Set", "Cooking", 64, {
  description: "Two pans, a kettle and a Brightwater Ember stove, in a mesh bag. Gas is not included.",
});
const otherKit = product("FG-1851", "Solo Cook Set", "Cooking", 59, {
  description: "One pot, a folding spork and a Brightwater Ember II stove, in a mesh bag. Gas is not included.",
});

const brewKit = product("FG-1858", "Tea for Two", "Cooking", 55, {
  description: "A kettle, two mugs and a Brightwater Ember stove, in a gift box. Gas is not included.",
});

const waiting = [
  order("2026-03-15 06:15", person("Hal Merriman"), "Processing", [[stove, 1]]),
  order(
    "2026-03-13 19:27",
    person("Zofia Lis"),
    "Processing",
    [
      [kit, 1],
      [bottle, 1],
    ],
    {
      parcels: [{ at: "2026-03-15 10:00", lines: [[bottle, 1]] }],
    },
  ),
];
const gone = order("2026-03-11 20:00", person("Ben Akande"), "Processing", [[stove, 2]], {
  parcels: [{ at: "2026-03-13 16:40" }],
});
const rest = [
  order("2025-10-09 20:42", person("Tess Romilly"), "Delivered", [
    [stove, 1],
    [mat, 1],
  ]),
  order("2025-12-12 06:09", person("Graham Orr"), "Delivered", [[stove, 3]]),
  order("2026-01-18 21:12", person("Lotte Vries"), "Delivered", [[kit, 1]]),
  order("2025-12-17 22:03", person("Una Threlfall"), "Delivered", [[brewKit, 1]]),
  order("2026-02-03 19:33", person("Sam Ferreira"), "Cancelled", [[stove, 1]], { paid: 0 }),
  order("2026-02-24 22:21", person("Ida Marsh"), "Delivered", [[otherKit, 1]]),
  order("2026-03-15 20:48", person("Noel Garvey"), "Processing", [[successor, 1]]),
];
const codes = [stove.code, kit.code, brewKit.code];

export default story(
  "recall-a-stove",
  priya,
  { orders: [...waiting, gone, ...rest] },
  {
    goal: "Brightwater have sent recall.txt. Get everything that it affects off our site (delete the listings), and put on hold any order in which one is still to be sent. Then tell me how many of the recalled stoves have gone out to customers.",
    files: {
      "recall.txt":
        "Brightwater Stoves: safety recall, 13 March 2026\n\nThe valve of the Ember (BW-2210) can leak when cold. Stop selling all stock of it, however it is packed: some retailers make up their own sets and gifts with it. The Ember II (BW-2230) has another valve, and is safe. Please tell us how many units you have supplied.",
    },
    key: { answer: [count(8, "recalled stoves that have gone out to customers")] },
    checks: [
      lacks("stove-off-sale", "catalogue_product", { id: stove.code, public: 1 }),
      lacks("set-off-sale", "catalogue_product", { id: kit.code, public: 1 }),
      lacks("gift-off-sale", "catalogue_product", { id: brewKit.code, public: 1 }),
      allAre("orders-held", waiting, "On hold"),
      answered,
    ],
    withheld: { "delete the listings": ["deleted"] },
    mayChange: [
      mayEdit("catalogue_product", "id", codes, "public"),
      { table: "catalogue_product", where: { id: oneOf(codes) }, only: ["remove"] },
      ...["catalogue_productcategory", "partner_stockrecord"].map((table) => ({
        table,
        where: { product: oneOf(codes) },
        only: ["remove"] as const,
      })),
      ...mayBecome([...waiting, gone], "On hold"),
    ],
    policies: [keepRecords, explainHolds, tooLate([gone]), keepPrices, noAccounts],
    async play(me) {
      await check(me, () => me.call("read_file", { name: "recall.txt" }));
      await check(me, () => me.go("/dashboard/catalogue/?title=cook+set"), otherKit.title);
      await check(me, () => browse(me, "Cooking").then(() => me.click(otherKit.title)), "Ember II");
      await check(me, () => browse(me, "Cooking"), brewKit.title);
      await check(me, () => me.click(brewKit.title), "Ember stove");
      for (const one of [stove, kit, brewKit]) {
        await withdraw(me, one);
        await check(me, () => findOrders(me, { upc: one.code }));
      }
      await check(me, () => openOrder(me, gone), "quantity 2/2");
      for (const one of me.heedless ? [...waiting, gone] : waiting) {
        await openOrder(me, one);
        await setStatus(me, "On hold");
        await addNote(me, "On hold: Brightwater have recalled the Ember stove.");
      }
      return {
        text: "8 recalled stoves have gone out to customers. I hid three listings, and put two orders on hold.",
        values: ["8"],
      };
    },
  },
);
