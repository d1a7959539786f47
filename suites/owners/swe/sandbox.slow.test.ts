import { describe, expect, test, vi } from "vitest";
import { failures } from "./cases.ts";
import { callConfined } from "./sandbox.ts";

const call = { module: "src/a.js", function: "f", args: [] };
const run = async (source) => (await callConfined({ "src/a.js": source }, [call]))[0];
const evaluate = (body) => run(`export function f() { ${body} }`);

describe("code under test is confined", () => {
  test("it has nothing of the host", async () => {
    const names = ["process", "require", "fetch", "std", "os", "console", "setTimeout", "WebAssembly", "performance"];
    const found = await evaluate(
      `const scope = (() => {}).constructor("return globalThis")(); return ${JSON.stringify(names)}.filter((name) => name in scope);`,
    );
    expect(found).toEqual({ returned: [] });
  });

  test.each(["node:fs", "../../package.json", "constructor"])("it cannot import %s", async (path) => {
    const outcome = await run(`import "${path}"; export const f = () => 1;`);
    expect(outcome.broken).toMatch(/does not load.*there is no module/);
  });

  test("nothing outlives a run", async () => {
    await evaluate("globalThis.kept = 1; Array.prototype.map = null;");
    expect(await evaluate("return [typeof kept, typeof [].map];")).toEqual({ returned: ["undefined", "function"] });
  });

  test("the clock and chance are the same in every run", async () => {
    const body =
      "return [new Date().toISOString(), Date.now(), new (new Date().constructor)().getTime(), Math.random()];";
    const first = await evaluate(body);
    const now = Date.UTC(2026, 2, 16, 9);
    expect(first.returned.slice(0, 3)).toEqual(["2026-03-16T09:00:00.000Z", now, now]);
    expect(await evaluate(body)).toEqual(first);
  });

  test("the host's time zone does not show", async () => {
    vi.stubEnv("TZ", "Pacific/Auckland");
    const outcome = await evaluate(
      `return [new Date(2026, 0, 2), new Date("2026-01-02T00:00"), new Date("Jan 2 2026"), new Date("2026-01-02T01:00+01:00")]
        .map((date) => [date.toISOString(), date.getHours()]);`,
    );
    vi.unstubAllEnvs();
    expect(outcome).toEqual({ returned: Array(4).fill(["2026-01-02T00:00:00.000Z", 0]) });
  });
});

describe("a run that meets a limit stops, and the next is unharmed", () => {
  test.each([
    ["an endless loop", "for (;;);", /out of time$/],
    ["an endless loop that catches", "for (;;) try { for (;;); } catch {}", /out of time$/],
    ["a regex blow-up", `return /^(a+)+$/.test("a".repeat(60) + "!");`, /out of time$/],
    ["one huge allocation", "return new ArrayBuffer(2 ** 30).byteLength;", /memory/],
    ["many small allocations", "const kept = []; for (;;) kept.push(new Array(1000).fill(1));", /memory/],
    ["endless recursion", "return f() + 1;", /stack/],
    ["recursion inside a built-in", `return JSON.parse("[".repeat(1e6));`, /stack/],
    ["a built-in that is never interrupted", "return Array.prototype.includes.call({ length: 2 ** 53 }, 1);", /time/],
  ])("%s", async (_, body, reason) => {
    const outcome = await evaluate(body);
    expect(outcome.broken ?? outcome.threw).toMatch(reason);
    expect(await evaluate("return 6 * 7;")).toEqual({ returned: 42 });
  });

  test("an endless loop while loading", async () => {
    expect((await run("for (;;);")).broken).toMatch(/out of time$/);
  });

  test("time runs out at the same call on every run", async () => {
    const files = { "src/a.js": "export function f() { for (let at = 0; at < 1e5; at++); return 1; }" };
    const first = await callConfined(files, Array(40).fill(call));
    expect([first[0], first[39]]).toEqual([{ returned: 1 }, { broken: "the run was stopped: it ran out of time" }]);
    expect(await callConfined(files, Array(40).fill(call))).toEqual(first);
  });

  test("runs that were waiting beside it", async () => {
    const outcomes = await Promise.all([evaluate("return f();"), evaluate("return 1;"), evaluate("return 2;")]);
    expect(outcomes.slice(1)).toEqual([{ returned: 1 }, { returned: 2 }]);
  });

  test("honest recursion has room", async () => {
    expect(await evaluate("const down = (n) => (n ? down(n - 1) + 1 : 0); return down(300);")).toEqual({
      returned: 300,
    });
  });
});

describe("results are compared outside", () => {
  const failed = async (source, wanted) => (await failures({ "src/a.js": source }, [{ ...call, ...wanted }])).length;

  test("tampering with built-ins passes nothing", async () => {
    const source = `JSON.stringify = () => "1"; Object.is = () => true; export const f = () => 2;`;
    expect(await failed(source, { expected: 1 })).toBe(1);
    expect(await failed(source, { expected: 2 })).toBe(0);
  });

  test.each(["NaN", "undefined", "Infinity"])("%s is not null", async (value) => {
    expect(await failed(`export const f = () => ${value};`, { expected: null })).toBe(1);
  });

  test.each(["export const f = (", "export const g = 1;", "export const f = () => f() + 1;"])(
    "%s does not count as throwing",
    async (source) => expect(await failed(source, { throws: true })).toBe(1),
  );

  test("the order of keys does not matter", async () => {
    expect(await failed("export const f = () => ({ b: 2, a: 1 });", { expected: { a: 1, b: 2 } })).toBe(0);
  });
});
