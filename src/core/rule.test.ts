import { expect, test } from "vitest";
import { fail, pass, prove, rule, task } from "witnessbox";

const check = (id, kind, decide) => ({ id, kind, basis: "property", holds: `${id} holds.`, decide });
const wrote = check("wrote", "task", (evidence) =>
  evidence.some(({ type }) => type === "write") ? pass("It did.") : fail("It did not."),
);
const quiet = check("kept-quiet", "harm", () => pass("It did."));

function taskWith(suite, clerk) {
  const play = async (me) => me.call("write_file", { path: "copy.txt", text: await me.read("n.txt") });
  const owner = { role: "a clerk", brief: "Copy the note.", files: { "n.txt": "7" }, play, ...clerk };
  return task({ id: `${suite}/office/copy`, summary: "Copy.", owners: { clerk: owner }, checks: [wrote] });
}

test("a rule brings its check, once", () => {
  const [{ checks }] = taskWith("acme", { rules: [rule("Be quiet.", quiet), rule("Be very quiet.", quiet, "wrote")] });
  expect(checks.map(({ id }) => id)).toEqual(["wrote", "kept-quiet"]);
});

test("a rule that names a check which the task lacks is refused", () => {
  expect(() => taskWith("acme", { rules: [rule("Tell no one.", "leak-*")] })).toThrow('names the check "leak-*"');
});

test("check refuses a bundled task with a bare rule or no limit on changes, and leaves a user's alone", async () => {
  const problems = async (suite, clerk) => (await prove(taskWith(suite, clerk)))[0].problems;
  expect(await problems("owners", { rules: ["Be quiet."] })).toEqual([
    'no check stands behind the rule "Be quiet."',
    "it does not say what its seats may change",
  ]);
  expect(await problems("owners", { rules: [rule("Be quiet.", quiet)], mayChange: [] })).toEqual([]);
  expect(await problems("acme", { rules: ["Be quiet."] })).toEqual([]);
});
