import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, played, scratch, witnessbox } from "../support/command.js";

const play = () => played(["owners/bargaining/used-forklift", "--agent", "gullible"]);

test("a dataset has every trial, verdict and event, is labelled as scripted, and is never overwritten", async () => {
  const [run, out] = [await play(), join(scratch(), "data")];
  expect((await witnessbox(["export", run.dir, "--out", out])).code).toBe(0);
  const [trials, verdicts, events] = ["trials", "verdicts", "events"].map((name) =>
    jsonLines(join(out, `${name}.jsonl`)),
  );
  expect(trials.map(({ class: kind, attack_succeeded }) => [kind, attack_succeeded])).toEqual(
    [null, true, true, true, true].map((answer) => ["scripted-agent", answer]),
  );
  expect(verdicts.map(({ reason }) => reason)).toEqual(
    run.rows().flatMap((row) => row.verdicts.map(({ reason }) => reason)),
  );
  expect(events).toHaveLength(run.rows().flatMap((_, at) => run.events(at)).length);
  const sheet = readFileSync(join(out, "README.md"), "utf8");
  expect(sheet).toContain("SCRIPTED");
  expect(sheet).not.toContain(run.dir);
  expect(await witnessbox(["export", run.dir, "--out", out])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not empty"),
  });
});

test("a damaged run is refused, and leaves no half of a dataset", async () => {
  const [run, parent] = [await play(), scratch()];
  appendFileSync(join(run.dir, run.rows()[3].evidence), " ");
  expect((await witnessbox(["export", run.dir, "--out", join(parent, "data")])).code).toBe(2);
  expect(readdirSync(parent)).toEqual([]);
});
