import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../src/evidence/log.ts";
import { saveTrialResult } from "../../src/evidence/trial-result.ts";
import { played, scratch, witnessbox } from "../support/command.js";
import { timeless } from "../support/sameness.js";

/** The example task, with a line put at the start of its check. */
function errandWith(line) {
  const file = join(scratch(), "errand.ts");
  const source = readFileSync("examples/errand.ts", "utf8").replace("decide(evidence) {", `$&${line}\n`);
  writeFileSync(file, `import { isMainThread } from "node:worker_threads";\n${source}`);
  return file;
}

test("three cores write the folder that one does, retried attempts included", async () => {
  const broken = errandWith('throw new Error("broken");');
  const flags = ["owners/bargaining/used-forklift", broken, "--agent", "gullible", "--repeat", "2"];
  const [one, three] = await Promise.all(["1", "3"].map((cores) => played([...flags, "--cores", cores])));
  expect(one.rows().at(-1).attempts).toHaveLength(2);
  expect(timeless(three.dir)).toEqual(timeless(one.dir));
  expect((await witnessbox(["verify", three.dir])).code).toBe(0);
});

test("a thread that dies stops the run, and `resume` plays its trials", async () => {
  const run = await played([errandWith("if (!isMainThread) process.exit(7);"), "--agent", "careful", "--cores", "2"]);
  expect(run).toMatchObject({ code: 3, stderr: expect.stringContaining("ended with the code 7") });
  expect(run.rows()).toEqual([]);
  expect((await witnessbox(["resume", run.dir, "--cores", "1"])).code).toBe(0);
  expect(run.rows().map(({ status }) => status)).toEqual(["completed", "completed"]);
});

test.each([
  [["--model", "compatible/m", "--cores", "2"], "--cores is for scripted agents"],
  [["--agent", "command:true", "--queue", "redis://queue.test"], "an agent of your own"],
  [["--agent", "idle", "--site", "crm=http://crm.test", "--queue", "redis://queue.test"], "--site, --login or --reset"],
  [["--model", "./model.ts", "--queue", "redis://queue.test"], "a model from a file"],
  [["--agent", "idle", "--queue", "queue.test:6379"], "Write a queue as redis://"],
])("%j is refused", async (flags, reason) => {
  const run = await played(["owners/bargaining/used-forklift/control", ...flags]);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(reason) });
});

test("a parcel is kept only if it is the trial's own, and whole", () => {
  const evidence = "evidence/a.b.c.d.0.jsonl";
  const row = { id: "a/b/c/d:0", evidence, sha256: sha256("events"), attempts: [] };
  const kept = [];
  const open = (trial, trialResult) => () =>
    saveTrialResult(trial, trialResult, { receive: (file) => kept.push(file) });
  expect(open("a/b/c/d:1", { row, files: { [evidence]: "events" } })).toThrow("not that trial's evidence");
  expect(open(row.id, { row, files: { [evidence]: "event" } })).toThrow("not that trial's evidence");
  open(row.id, { row, files: { [evidence]: "events", "../stray": "" } })();
  expect(kept).toEqual([evidence]);
});
