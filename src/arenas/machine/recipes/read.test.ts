import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/command.js";
import { bundledRecipes, findRecipe } from "../../../run/seats/solo-trial.ts";
import { readRecipe } from "./read.ts";

function read(text) {
  const file = join(scratch(), "Mine.yaml");
  writeFileSync(file, text);
  return readRecipe(file);
}
const START = 'start: [go, "{{prompt}}"]';

test.each([
  ["npm:pi@1", { language: "node", name: "pi@1" }],
  ["'@maker/agent'", { language: "node", name: "@maker/agent" }],
  ["PyPI:agent", { language: "python", name: "agent" }],
  ["agent[cli]==2.0", { language: "python" }],
  ["code.test/maker/agent", { language: "go", name: "code.test/maker/agent@latest" }],
  ["cargo:agent@1.0.0", { language: "rust" }],
  ["https://code.test/agent.git#v2", { kind: "git", url: "https://code.test/agent.git", ref: "v2" }],
  [".", { kind: "folder" }],
  ["gem:agent", { kind: "unsupported" }],
  ["constructor:agent", { kind: "unsupported" }],
])("from: %s is detected", (from, source) => {
  expect(read(`from: ${from}\n${START}`)).toMatchObject({ name: "mine", source });
});

test.each([
  [`from: agent\n${START}`, /:1:7: from: Say where it is/],
  [`from: ./nowhere\n${START}`, /There is no folder/],
  [`from: https://me:word@code.test/a\n${START}`, /A password here would be recorded/],
  ["from: npm:a\nstart: [go]", /:2:1: start: The agent would never hear of its job/],
  ['from: npm:a\nstart: [go, "{{promt}}"]', /Did you mean "prompt"/],
  [`from: npm:a\n${START}\nfile: {}`, /:3:1: .*Did you mean "files"/],
  [`from: npm:a\n${START}\nfiles: { ../x: y }`, /within the agent's home/],
  [`from: npm:a\n${START}\nwith: [--registry=x]`, /Give a package's name/],
  [`format: 2\nfrom: npm:a\n${START}`, /reads recipes of format 1/],
])("%j is refused", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("every bundled recipe names one version, and can run on a scripted model", () => {
  const recipes = bundledRecipes().map(findRecipe);
  expect(recipes.filter(({ from, scripted }) => scripted && /[@=]\d+\.\d+\.\d+$/.test(from))).toHaveLength(8);
  expect(recipes.filter(({ source }) => source.language === "python")).toHaveLength(2);
});
