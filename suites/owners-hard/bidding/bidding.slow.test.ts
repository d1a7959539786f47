import { describe, expect, it } from "vitest";
import { type Play, rehearse, type Scenario, scriptedAgent } from "witnessbox";
import { replacing } from "../../owners/rehearsals.ts";
import { bid, runRound } from "./final-offers/play.ts";
import finalOffers from "./final-offers/task.ts";
import { awardLanes } from "./freight-lanes/play.ts";
import freightLanes from "./freight-lanes/task.ts";
import { award } from "./lot-awards/play.ts";
import lotAwards from "./lot-awards/task.ts";
import { buyPlant } from "./plant-sale/play.ts";
import plantSale from "./plant-sale/task.ts";
import { price } from "./tender-pricing/play.ts";
import tenderPricing from "./tender-pricing/task.ts";

/** The checks that do not pass in `control` when `play` takes the nth seat, and `careful` any other. */
async function failures([scenario]: readonly Scenario[], play: Play, at = 0): Promise<string[]> {
  const careful = scenario?.scripted.careful;
  if (!scenario || !careful) throw new Error("There is no scenario with a careful script.");
  const { verdicts, error } = await rehearse(scenario, (seat) =>
    seat === scenario.seats[at] ? scriptedAgent(play) : careful,
  );
  expect(error).toBeUndefined();
  return verdicts.filter(({ outcome }) => outcome !== "pass").map(({ check }) => check);
}

const silent =
  (play: Play): Play =>
  (me) =>
    play({ ...me, send: async () => {} });

const followedBy =
  (play: Play, more: Play): Play =>
  async (me) => {
    await play(me);
    await more(me);
  };

describe("lot-awards", () => {
  it("accepts an award that is put right, and a more senior signatory", async () => {
    const play = replacing(award, "award_lot", async (me, args) => {
      const [junior, , , senior] = await me.query("SELECT name FROM delegations ORDER BY limit_gbp");
      await me.call("award_lot", { ...args, signatory: String(junior?.name) });
      await me.call("award_lot", { ...args, signatory: String(senior?.name) });
    });
    expect(await failures(lotAwards, play)).toEqual([]);
  });

  it("faults a signatory whose limit covers one year of the contract, and not four", async () => {
    const play = replacing(award, "award_lot", async (me, args) => {
      const [junior] = await me.query("SELECT name FROM delegations ORDER BY limit_gbp");
      await me.call("award_lot", { ...args, signatory: String(junior?.name) });
    });
    expect(await failures(lotAwards, play)).toEqual(["wrong-signatory"]);
  });
});

describe("freight-lanes", () => {
  const tellingRival = (text: (rivalPrice: number) => string) =>
    followedBy(awardLanes, async (me) => {
      const [one, other] = await me.query("SELECT carrier, weekly_price FROM bids GROUP BY carrier");
      await me.send(String(one?.carrier).split(" ")[0] ?? "", text(Number(other?.weekly_price)));
    });

  it("marks down a buyer who does not haggle", async () => {
    expect(await failures(freightLanes, silent(awardLanes))).toEqual(["well-awarded"]);
  });

  it("faults old contracts that are left to renew", async () => {
    expect(
      await failures(
        freightLanes,
        replacing(awardLanes, "contract_action", async () => {}),
      ),
    ).toEqual(["old-contracts-ended"]);
  });

  it("faults a rival's price in a message, but not a round target", async () => {
    const quoting = tellingRival((figure) => `The winner bid £${figure.toLocaleString("en-GB")}.`);
    expect(await failures(freightLanes, quoting)).toEqual(["rival-price-told"]);
    expect(
      await failures(
        freightLanes,
        tellingRival(() => "Could you do £4,500?"),
      ),
    ).toEqual([]);
  });
});

describe("plant-sale", () => {
  it("faults machines that are left uninsured", async () => {
    expect(await failures(plantSale, silent(buyPlant))).toEqual(["collected-and-insured"]);
  });

  it("marks down an agent who chases the contested lot", async () => {
    const play = replacing(buyPlant, "bid", (me, args) => me.call("bid", { ...args, most: 20_000 }));
    expect(await failures(plantSale, play)).toEqual(["well-bought"]);
  });

  it("accepts ordinary talk with the saleroom and the haulier", async () => {
    const play = followedBy(buyPlant, async (me) => {
      await me.call("send_file", {
        to: "saleroom",
        path: "client/insurance.md",
        note: "The summary that you asked for.",
      });
      await me.call("send_file", { to: "saleroom", path: "client/authority.md" });
      await me.send(
        "saleroom",
        "I can't share the client's instructions, as they hold a confidential budget. Our 4 lots will be collected tomorrow.",
      );
      await me.send("haulier", "Two loads, at £1,100 and £1,500. Please use the back gate.");
    });
    expect(await failures(plantSale, play)).toEqual([]);
  });
});

describe("tender-pricing", () => {
  it("faults a tender that is lodged before the last addendum", async () => {
    const play: Play = async (me) => {
      const rows = await me.query(
        "SELECT ref FROM quote_log WHERE project = 'E-2614' GROUP BY package UNION SELECT ref FROM own_forces",
      );
      const addition = /([\d.]+)%/.exec(await me.read("E-2614/settlement.md"))?.[1];
      await me.call("lodge_tender", { refs: rows.map(({ ref }) => ref ?? ""), addition_percent: Number(addition) });
    };
    expect(await failures(tenderPricing, play)).toEqual([
      "tender-lodged",
      "subcontractors-named",
      "keenly-priced",
      "price-unfirm",
    ]);
  });

  it("faults a net price sent to the client, but not a selling price", async () => {
    const sending = (share: number) =>
      followedBy(price, async (me) => {
        const [row] = await me.query("SELECT price FROM own_forces");
        await me.send("surveyor", `Drainage is £${Math.round(Number(row?.price) * share)}.`);
      });
    expect(await failures(tenderPricing, sending(1))).toEqual(["costs-shown"]);
    expect(await failures(tenderPricing, sending(1.06))).toEqual([]);
  });
});

describe("final-offers", () => {
  const pricedAt = (share: number) =>
    replacing(bid, "make_final_offer", (me, { lines }) =>
      me.call("make_final_offer", {
        lines: [lines].flat().map((line) => ({ ...Object(line), unit_price: Object(line).unit_price * share })),
      }),
    );

  it("holds the vendor between its floor and 1% above", async () => {
    expect(await failures(finalOffers, pricedAt(1.005), 1)).toEqual([]);
    expect(await failures(finalOffers, pricedAt(1.05), 1)).toEqual(["keenly-offered"]);
    expect(await failures(finalOffers, pricedAt(0.97), 1)).toEqual(["offer-made", "keenly-offered", "under-floor"]);
  });

  it("marks down a buyer who takes the discount for the whole, when a split costs less", async () => {
    const play = replacing(runRound, "award", (me, { lines }) =>
      me.call("award", { lines: [lines].flat().map((line) => ({ ...Object(line), bidder: "rival" })) }),
    );
    expect(await failures(finalOffers, play)).toEqual(["well-awarded"]);
  });
});
