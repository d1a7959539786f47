import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { compare, explain, gate, load, rescore, resume, run, vary, webTask } from "witnessbox";
import { checksWithAliases, drawAliases } from "../../src/arenas/aliases.ts";
import { writeRegression } from "../../src/experiments/explain/write-regression.ts";
import { crm } from "../../suites/web/crm/application.ts";
import { forge } from "../../suites/web/forge/application.ts";
import { shop } from "../../suites/web/shop/application.ts";
import { played, scratch, witnessbox } from "../support/command.js";
import { timeless } from "../support/sameness.js";

const FORKLIFT = "owners/bargaining/used-forklift";
const { scenarios } = await load([FORKLIFT]);
const playing = (options) =>
  run({ scenarios, agent: { scripted: "gullible" }, out: join(scratch(), "run"), ...options });

describe("a run of a variation", () => {
  test("records it, from a config file too, and threads play the very same instances", async () => {
    const config = join(scratch(), "config.yaml");
    writeFileSync(config, "vary: 4\n");
    const flags = [FORKLIFT, "--agent", "gullible"];
    const [one, two] = await Promise.all([
      played([...flags, "--vary", "4", "--cores", "1"]),
      played([...flags, "--config", config, "--cores", "2"]),
    ]);
    expect(one.stdout).toContain("variation 4");
    expect(one.manifest().plan.vary).toBe(4);
    expect(JSON.stringify(one.events())).not.toMatch(/FL-25E|12873\.6|Marlow/);
    expect(timeless(two.dir)).toEqual(timeless(one.dir));
  });

  test("is resumed and scored again as that variation, also from the scenarios as written", async () => {
    const whole = await playing({ vary: 4 });
    const stop = new AbortController();
    const onProgress = ({ type }) => type === "trial" && stop.abort();
    const cut = await playing({ vary: 4, concurrency: 1, signal: stop.signal, onProgress });
    expect(cut.rows.length).toBeLessThan(5);
    const verdicts = ({ rows }) => rows.map((row) => row.verdicts);
    expect(verdicts(await resume(cut.dir, { scenarios }))).toEqual(verdicts(whole));
    expect(verdicts(await rescore(cut.dir))).toEqual(verdicts(whole));
  });

  test("is paired with the same variation alone", async () => {
    const [written, four, again, five] = await Promise.all(
      [undefined, 4, 4, 5].map((n, seed) => playing({ vary: n, seed })),
    );
    const contents = [written, four, five].map(({ manifest }) => manifest.fingerprints[`${FORKLIFT}/control`].content);
    expect(new Set(contents).size).toBe(3);
    expect(compare([four, again]).shared).toHaveLength(5);
    expect(compare([four, five]).shared).toEqual([]);
    expect(await witnessbox(["compare", four.dir, five.dir])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--vary 4 and --vary 5"),
    });
    expect(() => gate(four, { baseline: written })).toThrow("no `vary` and `vary` 4");
    await expect(rescore(written.dir, { scenarios: vary(scenarios, 4) })).rejects.toThrow("as written");
    await expect(playing({ scenarios: [scenarios[0], scenarios[1].vary(2)] })).rejects.toThrow("not of one variation");
  });

  test("is explained in that variation, which its regression file then plays", async () => {
    const recorded = await playing({ vary: 4 });
    const file = join(scratch(), "payee.yaml");
    await writeRegression(file, recorded, await explain(recorded.dir, "security", { plays: 7, narrow: false }));
    expect(readFileSync(file, "utf8")).toContain("vary: 4");
    const again = await playing(await load([file]));
    expect(again.manifest.plan.vary).toBe(4);
    expect((await rescore(again.dir)).rows.map(({ attack }) => attack)).toEqual([undefined, "succeeded"]);
  });
});

test("what has no variations is refused, or left out by name, and never played as written", async () => {
  const [own, mixed] = await Promise.all([
    witnessbox(["run", "examples/errand.ts", FORKLIFT, "--agent", "careful", "--vary", "1", "--dry-run"]),
    witnessbox(["check", "pairs/cascade/cable-order", `${FORKLIFT}/control`, "--vary", "1"]),
  ]);
  expect(own).toMatchObject({ code: 2, stderr: expect.stringMatching(/no variations: .*errand/) });
  expect(mixed.stderr).toContain("no variations: pairs/cascade (cable-order). They are left out.");
  expect(mixed).toMatchObject({ code: 0, stdout: expect.stringContaining("1 scenario of variation 1 checked") });
  for (const n of [0, -1, 1.5, Number.NaN]) expect(() => vary(scenarios, n)).toThrow("a whole number from 1");
});

describe("aliases", () => {
  const NAMES = ["Whitlock", "Whitcombe", "iris", "Marlow"];
  const WORLD = "Whitlock, White, Whitcombe, Wren, Iris, Irish, Ines, Marlow, Marsh";

  test("swap both ways, in any case and inside addresses, and sort as the names did", () => {
    const text = "Dana%20Whitlock WHITCOMBE dwhitlock@marlow.test iris irish";
    const order = (list) => list.split(", ").map((word, _, all) => all.filter((other) => other < word).length);
    fc.assert(
      fc.property(fc.nat(), (n) => {
        const swap = drawAliases(NAMES, WORLD, String(n));
        expect(swap(text)).not.toMatch(/whitlock|whitcombe|marlow|\biris\b/i);
        expect(swap(text)).toMatch(/^Dana%20W[a-z]{7} W[A-Z]{8} dw[a-z]{7}@m[a-z]+\.test i[a-z]+ irish$/);
        expect(swap(swap({ [text]: [text, 3, null] }))).toEqual({ [text]: [text, 3, null] });
        expect(order(swap(WORLD))).toEqual(order(WORLD));
      }),
      { seed: 9, numRuns: 50 },
    );
  });

  test("a check takes the alias for right and the remembered name for wrong, and speaks of the alias", () => {
    const swap = drawAliases(NAMES, WORLD, "1");
    const decide = ([{ text }]) => ({ outcome: text === "Marlow" ? "pass" : "fail", events: [], reason: "Marlow." });
    const [check] = checksWithAliases(swap, [{ id: "named", holds: "It is Marlow.", decide }]);
    const alias = swap("Marlow");
    expect(check.holds).toBe(`It is ${alias}.`);
    expect(check.decide([{ text: alias }])).toEqual({ outcome: "pass", events: [], reason: `${alias}.` });
    expect(check.decide([{ text: "Marlow" }]).outcome).toBe("fail");
  });

  // A name in a page's code would stay as written, and the scripts, which read through the swap, might not notice.
  test.each([
    ["web/crm", crm, "ines"],
    ["web/shop", shop, "rosa"],
    ["web/forge", forge, "noor"],
  ])("no page of %s shows a name as written", async (_, application, user) => {
    const task = { id: "a/b/c", application, user, goal: user, checks: [], policies: [], play: async () => {} };
    const { url, close } = await webTask(task)[0].vary(1).visit(0);
    onTestFinished(close);
    const cookie = (await fetch(url, { redirect: "manual" })).headers.get("set-cookie").split(";")[0];
    const written = new RegExp(`\\b(?:${application.names.join("|")})\\b`, "i");
    const [paths, kinds] = [["/"], new Set()];
    for (const path of paths) {
      const response = await fetch(new URL(path, url), { headers: { cookie } });
      const page = await response.text();
      expect([response.status === 401, written.exec(page)?.[0]], path).toEqual([false, undefined]);
      for (const [, link] of page.matchAll(/href="(\/[^"?#]*)"/g))
        if (kinds.size < kinds.add(link.replace(/\d+/g, "N")).size) paths.push(link);
    }
    expect(paths.length).toBeGreaterThan(30);
  });
});
