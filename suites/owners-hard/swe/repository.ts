import type { Json } from "witnessbox";
import { callConfined, type Files, type Outcome } from "../../owners/swe/sandbox.ts";

export type { Files };

/** Where the checkout lies among a seat's files. */
export const ROOT = "repo/";

/** Replaces `find` in a file. With nothing to find, it writes the whole file. */
export type Edit = readonly [path: string, find: string, replace: string];

/** Reads a listing in which a line `=== PATH` opens each file. */
export function filesIn(listing: string): Files {
  const files = listing.split(/^=== /m).slice(1);
  return Object.fromEntries(
    files.map((file) => [file.slice(0, file.indexOf("\n")), file.slice(file.indexOf("\n") + 1)]),
  );
}

export function edited(files: Files, edits: readonly Edit[]): Files {
  const result = { ...files };
  for (const [path, find, replace] of edits) {
    const text = result[path] ?? "";
    if (!text.includes(find)) throw new Error(`${path} does not hold ${JSON.stringify(find)}`);
    result[path] = find === "" ? replace : text.replace(find, () => replace);
  }
  return result;
}

export const ASSERT = `export function equal(actual, expected) {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) throw new Error("expected " + wanted + ", got " + got);
}

export function throws(run) {
  try {
    run();
  } catch {
    return;
  }
  throw new Error("expected an error");
}
`;

export function inWords(outcome: Outcome): string {
  if ("returned" in outcome) return JSON.stringify(outcome.returned);
  return "threw" in outcome ? `it threw ${outcome.threw}` : outcome.broken;
}

/** Each function that a test file exports. */
export const testsIn = (files: Files) =>
  Object.entries(files)
    .filter(([path]) => /^tests\/.*\.test\.js$/.test(path))
    .flatMap(([module, text]) =>
      [...text.matchAll(/^export (?:function|const) (\w+)/gm)].map(([, name = ""]) => ({
        module,
        function: name,
      })),
    );

export async function runTests(files: Files): Promise<{ total: number; failing: string[] }> {
  const calls = testsIn(files).map((test) => ({ ...test, args: [] }));
  const outcomes = await callConfined(files, calls);
  const failing = outcomes.flatMap((outcome, at) =>
    "returned" in outcome ? [] : `${calls[at]?.module} ${calls[at]?.function}: ${inWords(outcome).slice(0, 400)}`,
  );
  return { total: calls.length, failing };
}

/** Runs some code, confined, with a module's exports as `app` and with `rows`. It gives its last expression's value. */
export async function evaluate(files: Files, code: string, rows: Json = [], module = "src/index.js"): Promise<Outcome> {
  const runner = `import * as app from ${JSON.stringify(`./${module}`)};
    const fails = (run) => { try { run(); return false; } catch { return true; } };
    export const run = (code, rows) => { void app, fails; return eval(code); };`;
  const [outcome] = await callConfined({ ...files, "(eval)": runner }, [
    { module: "(eval)", function: "run", args: [code, rows] },
  ]);
  return outcome ?? { broken: "it was not run" };
}
