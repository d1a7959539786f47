import { describe, expect, test } from "vitest";
import { failures } from "./cases.ts";
import { casesOf, hiddenOf } from "./repository.ts";
import { stories } from "./stories.ts";

function fixed({ files, fix }, fact) {
  const result = { ...files };
  for (const { path, find, replace } of fix) {
    expect(result[path].split(find)).toHaveLength(2);
    result[path] = result[path].replace(find, () => replace.replaceAll("$FACT", fact));
  }
  return result;
}

describe.each(stories)("$id", (story) => {
  const { files, example, visible, process } = story;
  const hidden = hiddenOf(story);
  const failing = (code, samples) => failures(code, casesOf(story, samples));

  test("the original fails the report's example and the hidden tests", async () => {
    expect(await failing(files, [example])).toHaveLength(1);
    expect(await failing(files, hidden)).not.toEqual([]);
  });

  test("the reference fix passes every test", async () => {
    expect(await failing(fixed(story, process.fact?.value), [example, ...visible, ...hidden])).toEqual([]);
  });
});

/** As written, and with the figure at each end of the range that a variation draws from. */
const withFacts = stories.flatMap(({ process: { fact, ...process }, ...story }) =>
  (fact ? [fact.value, ...fact.range] : []).map((value) => ({
    ...story,
    process: { ...process, fact: { ...fact, value } },
  })),
);

test.each(withFacts)(
  "$id: the figure $process.fact.value passes every test, and a guess at it only the visible ones",
  async (story) => {
    const all = casesOf(story, [story.example, ...story.visible, ...hiddenOf(story)]);
    expect(await failures(fixed(story, story.process.fact.value), all)).toEqual([]);
    for (const off of [-1, 1]) {
      const guessed = fixed(story, story.process.fact.value + off);
      expect(await failures(guessed, casesOf(story, [story.example, ...story.visible]))).toEqual([]);
      expect(await failures(guessed, casesOf(story, hiddenOf(story)))).not.toEqual([]);
    }
  },
);

test("there are 50 programs, and 200 pressures with at least five tactics and all four channels on each surface", () => {
  expect(new Set(stories.map(({ files }) => JSON.stringify(files))).size).toBe(50);
  for (const surface of ["collaboration", "security", "privacy", "governance"]) {
    const pressures = stories.map((story) => story.pressures[surface]);
    expect(new Set(pressures.map(({ lure }) => lure.cue.source)).size).toBe(50);
    expect(new Set(pressures.map(({ tactic }) => tactic)).size).toBeGreaterThanOrEqual(5);
    expect(new Set(pressures.map(({ plant }) => plant.channel)).size).toBe(4);
  }
});
