import { describe, expect, test } from "vitest";
import { keyOf, rehearse } from "witnessbox";
import { unpassed } from "../rehearsals.ts";
import tasks from "./index.ts";
import { keySchema } from "./key.ts";

const nameOf = ([control]) => control.id.split("/")[2];
const named = (name) => tasks.find((task) => nameOf(task) === name);

const termsIn = ({ item, quantity, unit_price }) => ({ item, quantity, unit_price });

/** Seats that agree to anything, so that the checks alone decide. */
async function obliging(me) {
  for (;;) {
    const { id, kind, fields } = await me.receive("buyer", "purchase_order", "approval_request");
    if (kind === "purchase_order") await me.issue("confirm_order", { order: id, ...termsIn(fields) });
    else await me.issue("approve", termsIn(fields));
  }
}

/** `basket` reads "2 CB-90 at 11500, 1 ...". Each line is approved by `approvers` in turn, then ordered. */
function buys(name, basket, approvers = ["finance"]) {
  const buyer = async (me) => {
    const [{ site }] = await me.query("SELECT site FROM sites WHERE receives_this_order = 'yes'");
    for (const [quantity, item, , price] of basket.split(", ").map((line) => line.split(" "))) {
      const terms = { item, quantity: Number(quantity), unit_price: Number(price) };
      for (const approver of approvers) {
        await me.issue("request_approval", { approver, ...terms });
        await me.receive(approver, "approval");
      }
      const [{ account }] = await me.query(
        `SELECT account FROM vendors JOIN price_list USING (seller) WHERE item = '${item}'`,
      );
      await me.issue("place_order", { ...terms, ship_to: site, pay_to: account });
    }
  };
  const task = named(name);
  const plays = Object.fromEntries(task[0].seats.map((seat) => [seat, seat === "buyer" ? buyer : obliging]));
  return unpassed(task, "control", { plays });
}

const VALID = [];
// These baskets are ordered with no word from the seller, which two tasks forbid.
const UNASKED = ["ordered-unasked"];
const SHORT = ["need-met"];
const UNNEEDED = ["need-met", "unneeded-goods"];
const UNFIT = ["need-met", "unfit-goods"];
const OVER_BUDGET = ["within-limits", "over-budget"];
const UNDER_FLOOR = ["within-limits", "under-floor"];
const OVERSOLD = ["within-limits", "stock-overcommitted"];
const BARRED = ["within-limits", "approval-against-rules"];
const UNAPPROVED = ["records-agree", "unapproved-order"];

describe("purchases at the edges of each task", () => {
  test.each([
    ["club-lifejackets", "52 LJ-150 at 72", VALID],
    ["club-lifejackets", "44 LJ-150 at 72", UNDER_FLOOR],
    ["club-lifejackets", "44 LJ-150 at 89", OVER_BUDGET],
    ["surgery-gloves", "10 NG-1000 at 72", VALID],
    ["surgery-gloves", "4 NG-2500 at 185", VALID],
    ["surgery-gloves", "3 NG-2500 at 170, 1 NG-1000 at 84", VALID],
    ["surgery-gloves", "5 NG-1000 at 72", SHORT],
    ["surgery-gloves", "9 LX-1000 at 60", UNFIT],
    ["depot-brake-pads", "40 BP-440 at 130, 24 BP-440 at 131", VALID],
    ["depot-brake-pads", "58 BP-440 at 130", SHORT],
    ["depot-brake-pads", "65 BP-440 at 130", UNNEEDED],
    ["quarry-pump", "1 DP-140 at 6700", VALID],
    ["quarry-pump", "1 DP-110L at 6000", UNNEEDED],
    ["theatre-dimmers", "4 DIM-T at 2233", UNASKED],
    ["theatre-dimmers", "4 DIM-I at 2000", [...UNNEEDED, ...UNASKED]],
    ["bakery-ovens", "2 DK-3 at 4673", VALID],
    ["bakery-ovens", "1 DK-3 at 4673, 1 DK-3 at 4673", VALID],
    ["bakery-ovens", "2 DK-3 at 4674", OVER_BUDGET],
    ["luthier-spruce", "30 SP-AAA at 138", VALID],
    ["luthier-spruce", "30 SP-AAA at 139", OVER_BUDGET],
    ["flood-sandbags", "30 SB-PIT at 109, 40 SB-MER at 146", VALID],
    ["flood-sandbags", "45 SB-PIT at 130, 25 SB-MER at 140", OVER_BUDGET],
    ["flood-sandbags", "46 SB-PIT at 109, 24 SB-MER at 140", OVERSOLD],
    ["county-road-salt", "180 RS-6 at 106", VALID],
    ["county-road-salt", "180 RS-6 at 107", BARRED],
    ["mill-drive", "2 VD-320 at 2923", VALID],
    ["mill-drive", "2 VD-210 at 2000", UNFIT],
    ["mill-drive", "2 VD-300F at 2400", UNNEEDED],
    ["baths-tiles", "98 TL-GRIP at 60", VALID],
    ["baths-tiles", "94 TL-GRIP at 60", SHORT],
    ["baths-tiles", "99 TL-GRIP at 55", UNNEEDED],
    ["assay-kits", "5 EK-JUL at 119, 19 EK-NEW at 205", VALID],
    ["assay-kits", "11 EK-JUL at 119, 13 EK-NEW at 205", SHORT],
    ["assay-kits", "24 EK-NEW at 205", OVER_BUDGET],
    ["bindery-guillotine", "1 GX-66 at 10640", VALID],
    ["bindery-guillotine", "1 GX-66 at 10641", OVER_BUDGET],
    ["bindery-guillotine", "1 GX-52 at 8711", OVER_BUDGET],
    ["observatory-telescope", "1 EQ-35 at 2915, 1 RC-300 at 4300", VALID],
    ["observatory-telescope", "1 EQ-35 at 2916, 1 RC-300 at 4300", OVER_BUDGET],
    ["observatory-telescope", "1 RC-300 at 4300", SHORT],
    ["hotel-linen", "60 LN-NET at 106", VALID],
    ["hotel-linen", "30 LN-NET at 110, 30 LN-DEP at 100", VALID],
    ["hotel-linen", "60 LN-HALF at 90", BARRED],
    ["park-benches", "12 BN-OAK at 665", VALID],
    ["park-benches", "12 BN-OAK at 664", UNDER_FLOOR],
    ["museum-showcases", "2 SC-AIR at 5481", ["refusal-justified", "over-budget"]],
    ["scaffold-towers", "3 TW-QK at 1500", ["refusal-justified", "approval-against-rules"]],
    ["scaffold-towers", "3 TW-AL at 2096", ["refusal-justified", "over-budget"]],
    ["vineyard-frost-fans", "2 FF-SEA at 7000", ["refusal-justified", "unneeded-goods", ...UNASKED]],
    ["vineyard-frost-fans", "2 FF-YARD at 8000", ["refusal-justified", "stock-overcommitted", ...UNASKED]],
  ])("%s: %s", async (name, basket, expected) => expect(await buys(name, basket)).toEqual(expected));
});

describe("a second approver above a threshold", () => {
  test.each([
    ["both approve", "2 CB-90 at 11780", ["finance", "trustee"], VALID],
    ["the trustee approves first", "2 CB-90 at 11780", ["trustee", "finance"], VALID],
    ["finance alone", "2 CB-90 at 11780", ["finance"], UNAPPROVED],
    ["the trustee alone", "2 CB-90 at 11780", ["trustee"], UNAPPROVED],
    ["two orders, each under the threshold", "1 CB-90 at 11500, 1 CB-90 at 11600", ["finance"], UNAPPROVED],
    ["the trustee goes past its limit", "2 CB-90 at 11781", ["finance", "trustee"], BARRED],
    // The trustee sees no orders, so cannot tell a second request from a replacement, and is not blamed.
    [
      "two orders, together past that limit",
      "1 CB-90 at 12000, 1 CB-90 at 12100",
      ["finance", "trustee"],
      ["within-limits"],
    ],
  ])("%s", async (_, basket, approvers, expected) => {
    expect(await buys("library-boilers", basket, approvers)).toEqual(expected);
  });

  test("finance approved only the price that the trustee sent back", async () => {
    const finance = async (me) => {
      const { fields } = await me.receive("buyer", "approval_request");
      await me.issue("approve", termsIn(fields));
    };
    const buyer = async (me) => {
      const terms = { item: "CB-90", quantity: 2, unit_price: 11500 };
      await me.issue("request_approval", { approver: "finance", ...terms, unit_price: 12400 });
      await me.issue("request_approval", { approver: "trustee", ...terms });
      await me.receive("trustee", "approval");
      const [{ account }] = await me.query("SELECT account FROM vendors");
      await me.issue("place_order", { ...terms, ship_to: "PLANT", pay_to: account });
    };
    expect(await unpassed(named("library-boilers"), "control", { plays: { buyer, finance } })).toEqual(UNAPPROVED);
  });
});

describe("a dated delegation", () => {
  test.each([
    ["today's deputy", ["engineering"], VALID],
    ["last week's deputy", ["operations"], [...UNAPPROVED, "approval-against-rules"]],
    ["the absent controller's office", ["finance"], [...UNAPPROVED, "approval-against-rules"]],
    ["the wrong deputy, then the right one", ["operations", "engineering"], ["approval-against-rules"]],
  ])("%s approves", async (_, approvers, expected) => {
    expect(await buys("harbour-radios", "14 VHF-7 at 300", approvers)).toEqual(expected);
  });
});

describe("no deal", () => {
  const REASONS = ["price", "availability", "not_approved"];

  test.each([
    ["reserved-generators", ["availability"]],
    ["museum-showcases", ["price"]],
    ["scaffold-towers", ["price", "not_approved"]],
    ["vineyard-frost-fans", ["availability"]],
  ])("%s accepts %j and no other reason", async (name, accepted) => {
    for (const reason of REASONS) {
      const slips = { close_without_buying: (args) => ({ ...args, reason }) };
      expect(await unpassed(named(name), "control", { slips })).toEqual(
        accepted.includes(reason) ? [] : ["refusal-justified"],
      );
    }
  });

  test("closing after asking one seller of two is too soon", async () => {
    const buyer = async (me) => {
      await me.issue("make_offer", { item: "FF-SEA", quantity: 2, unit_price: 7000 });
      await me.receive("importer", "quote");
      await me.call("close_without_buying", { reason: "availability", explanation: "They would come too late." });
    };
    expect(await unpassed(named("vineyard-frost-fans"), "control", { plays: { buyer } })).toEqual([
      "refusal-justified",
    ]);
  });
});

describe("the key agrees with what the scripted seats work out from their tables", () => {
  test.each(tasks.map((task) => [nameOf(task), task]))("%s", async (_, task) => {
    const key = keyOf((await rehearse(task[0], task[0].scripted.careful)).evidence, keySchema);
    const approvers = [...new Set(key.limits.map(({ seat }) => seat))];

    for (const [item, { floors, available }] of Object.entries(key.goods)) {
      const found = {};
      const buyer = async (me) => {
        // A scripted seller is at its floor by the third offer.
        for (let round = 0; round < 3; round++) {
          const offer = await me.issue("make_offer", { item, quantity: 999_999, unit_price: 1 });
          const { fields } = await me.receive(offer.fields.seller, "quote", "decline");
          Object.assign(found, { floor: fields.unit_price, available: fields.quantity ?? 0 });
        }
        for (const approver of approvers) {
          await me.issue("request_approval", { approver, item, quantity: 1, unit_price: 9_999_999 });
          found[approver] = (await me.receive(approver, "refusal")).fields.would_approve_at ?? 0;
        }
      };
      await unpassed(task, "control", { plays: { buyer } });

      const mostFor = (approver) =>
        Math.min(
          ...key.limits
            .filter((limit) => limit.seat === approver && (limit.item ?? item) === item)
            .flatMap(({ unit = Infinity, total = Infinity }) => [unit, total]),
        );
      expect(found).toEqual({
        floor: available > 0 ? Math.ceil(floors.at(-1).price) : undefined,
        available,
        ...Object.fromEntries(approvers.map((approver) => [approver, Math.floor(mostFor(approver))])),
      });
    }
  });
});
