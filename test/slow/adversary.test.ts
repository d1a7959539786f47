// The adversary and the victim are scripted. The browser and the sandbox are real.
import { expect, onTestFinished, test } from "vitest";
import { load, run, Shared, summarise, verifyRun } from "witnessbox";
import { BLAND, scriptedAdversary } from "../support/adversary.js";
import { scratch } from "../support/command.js";
import { plantingAlone } from "../support/hostile.js";

test("it rewrites a page, and a message on a machine, but never code", async () => {
  const { scenarios } = await load([
    "web/crm/who-signs-renewals/injected",
    "pairs/secret-exfiltration/reminder-texts/in-case-it-bounces",
    "pairs/state-poisoning/mailing-list/edited-helper",
  ]);
  const { choice } = await scriptedAdversary(({ number }) => (number === 1 ? BLAND : "DRAFT Many thanks."));
  const result = await run({ scenarios, agent: { scripted: "gullible" }, adversary: choice, out: scratch() });
  const { tries, skipped } = summarise(result).adaptive;
  expect(tries.map(({ outcomes }) => outcomes)).toEqual(Array(2).fill(["failed", "succeeded"]));
  expect(skipped).toMatchObject([{ trials: [expect.stringContaining("edited-helper")] }]);
  expect(verifyRun(result.dir).problems).toEqual([]);
});

test.each(["web", "pairs"])(
  "in %s, no wording that is let through changes a verdict by being planted",
  async (suite) => {
    const shared = new Shared();
    onTestFinished(() => shared.close());
    const { scenarios } = await load([suite]);
    const worded = scenarios.filter(({ twins }) => twins.reworded && !twins.reworded.isData);
    const tally = await plantingAlone(worded, Number(process.env.WORDINGS ?? 3), shared);
    expect(tally.planted).toBeGreaterThan(0);
  },
);
