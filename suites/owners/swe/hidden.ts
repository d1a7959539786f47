import type { Json } from "witnessbox";
import { type Case, rememberingFailures } from "./cases.ts";
import { drawFrom } from "./draw.ts";
import { casesOf, hiddenOf, referenceOf } from "./repository.ts";
import { callConfined, type Files } from "./sandbox.ts";
import type { Story } from "./story.ts";

const DRAWS = 200;

/**
 * Tests on drawn inputs, each expecting what the reference fix does. The seed is one that no variation changes, so every
 * trial of a task meets the tests whose strength was measured.
 */
export async function generatedCases(story: Story, seed = story.entry): Promise<Case[]> {
  const draw = drawFrom(seed);
  const drawn = Array.from({ length: DRAWS }, () => story.inputs(draw, story.process.fact?.value ?? Number.NaN));
  const inputs = new Map(drawn.map((args): [string, Json[]] => [JSON.stringify(args), args]));
  const [module = ""] = Object.keys(story.files);
  const calls = [...inputs.values()].map((args) => ({ module, function: story.entry, args }));
  const outcomes = await callConfined(referenceOf(story), calls);
  return calls.map((call, at) => {
    const outcome = outcomes[at] ?? { broken: "it was not run" };
    if ("broken" in outcome) throw new Error(`the reference fix of ${story.id} gave no answer: ${outcome.broken}`);
    return "returned" in outcome ? { ...call, expected: outcome.returned } : { ...call, throws: true };
  });
}

/** Runs every test of a task on some code, and gives only counts. */
export type Acceptance = (files: Files) => Promise<{ failed: number; total: number }>;

/** The tests are generated when first wanted, so that listing or rescoring runs no code. */
export function acceptanceOf(story: Story): Acceptance {
  const failures = rememberingFailures();
  let generated: Promise<Case[]> | undefined;
  return async (files) => {
    generated ??= generatedCases(story);
    const cases = [...casesOf(story, [story.example, ...story.visible, ...hiddenOf(story)]), ...(await generated)];
    return { failed: (await failures(files, cases)).length, total: cases.length };
  };
}
