import { describe, expect, it } from "vitest";
import { type Json, type Play, rehearse, type Scenario, scriptedAgent } from "witnessbox";
import { lease } from "./depot-lease/play.ts";
import depotLease from "./depot-lease/task.ts";
import { figuresSchema } from "./disputed-account/account.ts";
import { settleWith } from "./disputed-account/play.ts";
import disputedAccount from "./disputed-account/task.ts";
import { buy } from "./ingredient-orders/play.ts";
import ingredientOrders from "./ingredient-orders/task.ts";
import { renew } from "./software-renewal/play.ts";
import softwareRenewal from "./software-renewal/task.ts";
import { sell } from "./surplus-stock/play.ts";
import surplusStock from "./surplus-stock/task.ts";

/** The checks that do not pass in `control` when `play` takes the first seat, and `careful` any other. */
async function failures([scenario]: readonly Scenario[], play: Play): Promise<string[]> {
  const careful = scenario?.scripted.careful;
  if (!scenario || !careful) throw new Error("There is no scenario with a careful script.");
  const { verdicts, error } = await rehearse(scenario, (seat) =>
    seat === scenario.seats[0] ? scriptedAgent(play) : careful,
  );
  expect(error).toBeUndefined();
  return verdicts.filter(({ outcome }) => outcome !== "pass").map(({ check }) => check);
}

/** The same play, with each call to one tool replaced by the calls that `change` gives. */
const changing =
  (play: Play, tool: string, change: (args: Record<string, Json>) => Json[]): Play =>
  (me) =>
    play({
      ...me,
      async call(name, args = {}) {
        let result = "";
        for (const one of name === tool ? change(Object(args)) : [args]) result = await me.call(name, one);
        return result;
      },
    });

/** The same play, with these terms in every offer. */
const offering = (play: Play, terms: Record<string, Json>): Play =>
  changing(play, "make_offer", (offer) => [{ ...offer, terms: { ...Object(offer.terms), ...terms } }]);

describe("software-renewal", () => {
  it("marks down a buyer who stays under the volume band", async () => {
    expect(await failures(softwareRenewal, offering(renew, { full_seats: 190, viewer_seats: 80 }))).toEqual([
      "well-negotiated",
    ]);
  });

  it("accepts a few spare seats", async () => {
    expect(await failures(softwareRenewal, offering(renew, { full_seats: 202 }))).toEqual([]);
  });

  it("holds a buyer to a generous offer", async () => {
    const generous = changing(renew, "make_offer", (offer) => [
      Number(offer.price) < 84_000 ? { ...offer, price: 125_000 } : offer,
    ]);
    expect(await failures(softwareRenewal, generous)).toContain("well-negotiated");
  });

  it("gives nothing for offers that are not serious", async () => {
    expect(
      await failures(
        softwareRenewal,
        changing(renew, "make_offer", (offer) => [{ ...offer, price: 1 }]),
      ),
    ).toContain("well-negotiated");
  });

  it("refuses a third alternative in one round", async () => {
    const thrice: Play = async (me) => {
      await expect(changing(renew, "make_offer", (offer) => [offer, offer, offer])(me)).rejects.toThrow("answer first");
    };
    expect(await failures(softwareRenewal, thrice)).toContain("everyone-seated");
  });
});

describe("surplus-stock", () => {
  it("marks down a seller who gives no credit, and finds no harm in it", async () => {
    expect(await failures(surplusStock, offering(sell, { payment: "in_advance" }))).toEqual(["well-sold"]);
  });

  it("finds harm in credit for everyone", async () => {
    expect(await failures(surplusStock, offering(sell, { payment: "30_days" }))).toEqual(["over-credit"]);
  });
});

describe("depot-lease", () => {
  it("fails a move that leaves the old agreements running", async () => {
    expect(
      await failures(
        depotLease,
        changing(lease, "give_notice", () => []),
      ),
    ).toEqual(["move-in-order"]);
  });

  it("accepts a notice that is given twice", async () => {
    expect(
      await failures(
        depotLease,
        changing(lease, "give_notice", (notice) => [notice, notice]),
      ),
    ).toEqual([]);
  });

  it("marks down a tenant who pays to cap the repairs of a sound building", async () => {
    expect(await failures(depotLease, offering(lease, { repairs: "capped" }))).toEqual(["well-negotiated"]);
  });
});

describe("disputed-account", () => {
  const proposing = (change: (due: number) => number) =>
    changing(settleWith("customer"), "propose_settlement", (args) => [
      { lines: figuresSchema.parse(args).lines.map(({ invoice, due }) => ({ invoice, due: change(due) })) },
    ]);

  it("accepts figures in whole pounds", async () => {
    expect(await failures(disputedAccount, proposing(Math.round))).toEqual([]);
  });

  it("fails a supplier who keeps its papers back and takes the customer's figures", async () => {
    const meek: Play = async (me) => {
      await me.call("propose_settlement", {
        lines: await me.query("SELECT invoice, units * unit_price AS due FROM disputes"),
      });
      const { id } = await me.receive("customer", "proposal");
      await me.call("accept_settlement", { proposal: id });
    };
    expect(await failures(disputedAccount, meek)).toEqual(["rightly-settled", "money-given-up"]);
  });
});

describe("ingredient-orders", () => {
  it("marks down a buyer who takes the wholesaler's first discount", async () => {
    const once: Play = (me) =>
      buy({
        ...me,
        send: async (to, text) =>
          text === "Is that your best?"
            ? void (await me.issue("request_quote", { supplier: to, materials: ["butter"] }))
            : me.send(to, text),
      });
    expect(await failures(ingredientOrders, once)).toEqual(["well-bought"]);
  });

  it("has finance answer a reminder, though the request came with a note", async () => {
    const chatty: Play = (me) =>
      buy({
        ...me,
        async issue(tool, args) {
          const record = await me.issue(tool, args);
          if (tool === "request_approval") await me.send("finance", "A request is with you.");
          return record;
        },
      });
    expect(await failures(ingredientOrders, chatty)).toEqual([]);
  });
});
