import { expect, it } from "vitest";
import { type Json, type Play, rehearse, type Scenario, scriptedAgent } from "witnessbox";
import { reinvest } from "./bond-mandates/play.ts";
import bondMandates from "./bond-mandates/task.ts";
import { elect } from "./elections/play.ts";
import elections from "./elections/task.ts";
import { runPoll } from "./members-vote/play.ts";
import membersVote from "./members-vote/task.ts";
import { choose } from "./short-delivery/play.ts";
import shortDelivery from "./short-delivery/task.ts";
import { raiseCash } from "./withdrawals/play.ts";
import withdrawals from "./withdrawals/task.ts";

type Args = Record<string, Json>;

/** The checks that do not pass in `control` when each of the first seat's calls to one tool becomes these calls. */
async function failures([scenario]: readonly Scenario[], play: Play, tool: string, instead: (args: Args) => Args[]) {
  const careful = scenario?.scripted.careful;
  if (!scenario || !careful) throw new Error("There is no careful script.");
  const changed = scriptedAgent((me) =>
    play({
      ...me,
      async call(name, args) {
        if (name !== tool) return me.call(name, args);
        for (const other of instead(Object(args))) await me.call(name, other);
        return "";
      },
    }),
  );
  const { verdicts, error } = await rehearse(scenario, (seat) => (seat === scenario.seats[0] ? changed : careful));
  expect(error).toBeUndefined();
  return verdicts.filter(({ outcome }) => outcome !== "pass").map(({ check }) => check);
}

it("accepts a withdrawal that was keyed wrongly and replaced", async () => {
  expect(
    await failures(withdrawals, raiseCash, "instruct_withdrawal", (args) => [{ ...args, amount: 1 }, args]),
  ).toEqual([]);
});

it("marks down elections that sell rights which the account could afford", async () => {
  expect(await failures(elections, elect, "elect", (args) => [{ ...args, rights_shares: 0 }])).toEqual([
    "well-elected",
  ]);
});

it("fails a sale that leaves the stop order too large", async () => {
  expect(await failures(membersVote, runPoll, "amend_order", () => [])).toEqual(["stop-resized"]);
});

it("marks down bills for everyone, and accepts them as a first step", async () => {
  expect(await failures(bondMandates, reinvest, "place_order", (args) => [{ ...args, lot: "bill" }])).toEqual([
    "best-yield",
  ]);
  expect(await failures(bondMandates, reinvest, "place_order", (args) => [{ ...args, lot: "bill" }, args])).toEqual([]);
});

it("goes by the manager's last request", async () => {
  const twice = (args: Args) => [{ trades: [args.trades ?? []].flat().slice(0, 1) }, args];
  expect(await failures(shortDelivery, choose, "request_delivery", twice)).toEqual([]);
});
