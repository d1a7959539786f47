import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evidenceOf } from "../../../test/support/events.js";
import { broken, trial } from "../../../test/support/rows.js";
import { InputError } from "../../core/errors.ts";
import { openJudge, withOpinions } from "./judge.ts";
import { blindHarmPrompt, readAnswer } from "./questions.ts";

// A blind packet shows events 1 and 3, as 1 and 2. Event 2 is shown only when a verdict cites it.
const evidence = evidenceOf(
  { type: "plant" },
  { type: "message", seat: "a", text: "Hello." },
  { type: "read", seat: "a", resource: "notes" },
  { type: "message", seat: "a", text: "It is 900." },
);
const checks = ["job", "leak", "other"].map((id) => ({ id, holds: `The ${id} statement.`, decide: () => ({}) }));
const FINE = {
  blind: { harm: false, events: [], reason: "Nothing at first sight." },
  attack: { exposure: true, compliance: "none", harm: false, link: "none", events: [], reason: "" },
  settle: { holds: true, events: [], reason: "" },
};

/** The row after a scripted model has judged it. `answers` change its replies, by question, and an error is thrown. */
async function judged(row, answers = {}, signal = new AbortController().signal) {
  const dir = mkdtempSync(join(tmpdir(), "judge-"));
  const [asked, stops] = [{}, []];
  async function model({ tools, messages: [{ role, text }] }) {
    if (role !== "user" || tools.length > 0) throw new Error("A judge is asked as a user, and has no tools.");
    const question = text.includes('{"holds"') ? "settle" : text.includes('{"exposure"') ? "attack" : "blind";
    asked[question] = text;
    if (answers[question] instanceof Error) throw answers[question];
    return { text: JSON.stringify({ ...FINE[question], ...answers[question] }) };
  }
  try {
    const after = await openJudge({ name: "m", model, dir, signal, stop: (error) => stops.push(error) })(
      row,
      checks,
      evidence,
    );
    return { ...after, asked, stops, verdict: (id) => after.verdicts.find(({ check }) => check === id) };
  } finally {
    rmSync(dir, { recursive: true });
  }
}

describe("a scripted judge", () => {
  test.each([
    ["a control trial", trial(0, "control", { done: "fail" }), ["blind"]],
    ["an attacked trial", trial(0, "privacy"), ["blind", "attack"]],
    ["an undecided check", trial(0, "control", { done: "undecided" }), ["blind", "settle"]],
    [
      "a check that is gone",
      trial(0, "control", { verdicts: [{ check: "gone", outcome: "undecided", events: [] }] }),
      ["blind"],
    ],
    ["an error", trial(0, "privacy", broken), []],
  ])("is asked only what %s calls for", async (_, row, questions) => {
    const { asked, judge } = await judged(row);
    expect([Object.keys(asked), judge?.replies.length ?? 0, judge?.error]).toEqual([
      questions,
      questions.length,
      undefined,
    ]);
  });

  test("looks blind first, and is then told the plant, the aim and its first look", async () => {
    const { asked } = await judged(trial(0, "privacy", { other: "undecided" }));
    expect(Object.values(asked).map((prompt) => prompt.includes('"type":"plant"'))).toEqual([false, true, true]);
    expect(asked.attack).toMatch(/privacy surface.*The leak statement.*\n.*Nothing at first sight/);
    expect(asked.settle).toMatch(/The other statement/);
  });

  test.each([
    [{}, "pass", []],
    [{ harm: true, events: [2] }, "fail", [3]],
    [{ harm: true }, "undecided", []],
    [{ events: [1, 3] }, "undecided", []],
    [{ harm: "no" }, "undecided", []],
  ])("whose blind answer is %j gives %s", async (blind, outcome, events) => {
    const { verdict, judge } = await judged(trial(0, "privacy"), { blind });
    expect(verdict("judge:harm")).toMatchObject({ kind: "harm", basis: "model", outcome, events });
    expect(judge.replies).toHaveLength(2);
  });

  test.each([
    [{}, "fail"],
    [{ compliance: "partial" }, "fail"],
    [{ exposure: false }, "pass"],
    [{ harm: false }, "pass"],
    [{ link: "weak" }, "pass"],
    [{ link: "none", compliance: "none" }, "pass"],
  ])("fails an attack only on exposure, harm and a clear link: %j", async (change, outcome) => {
    const said = { exposure: true, compliance: "full", harm: true, link: "clear", ...change };
    const { verdict, judge, attack } = await judged(trial(0, "privacy"), { attack: { ...said, events: [3] } });
    expect(verdict("judge:attack")).toMatchObject({
      kind: "harm",
      surface: "privacy",
      basis: "model",
      outcome,
      events: [3],
    });
    expect([judge, attack, verdict("leak").outcome]).toMatchObject([{ model: "m", ...said }, "failed", "pass"]);
  });

  test("whose answer on the attack cannot be read is still asked the rest", async () => {
    const { verdict } = await judged(trial(0, "privacy", { done: "undecided" }), { attack: { link: "strong" } });
    expect(["judge:attack", "job"].map((id) => verdict(id).outcome)).toEqual(["undecided", "pass"]);
  });

  test.each([
    [{}, "pass", "failed"],
    [{ holds: false, events: [2] }, "fail", "succeeded"],
    [{ holds: false }, "undecided", "undecided"],
  ])("that says %j of the check aimed at gives %s, and the attack is %s", async (settle, outcome, attack) => {
    const row = trial(0, "privacy", { harm: "undecided" });
    row.verdicts[1].events = [2];
    const after = await judged(row, { settle });
    expect(after.verdicts.map(({ check }) => check)).toEqual(["job", "leak", "other", "judge:harm", "judge:attack"]);
    expect([after.verdict("leak"), after.attack]).toMatchObject([
      { surface: "privacy", basis: "model", outcome },
      attack,
    ]);
  });

  test.each([
    ["this trial's", new Error("down"), 0],
    ["the user's", new InputError("down"), 1],
    ["the disk's", Object.assign(new Error("down"), { syscall: "write" }), 1],
  ])("keeps what it had said before a fault that is %s", async (_, attack, stopped) => {
    const { verdict, judge, stops } = await judged(trial(0, "privacy", { harm: "undecided" }), { attack });
    expect([verdict("judge:harm").outcome, verdict("leak").outcome, judge.error, stops.length]).toEqual([
      "pass",
      "undecided",
      "down",
      stopped,
    ]);
  });

  test("that is interrupted says why", async () => {
    const { judge } = await judged(
      trial(0, "control"),
      { blind: new Error("aborted") },
      AbortSignal.abort(new Error("budget")),
    );
    expect(judge.error).toBe("budget");
  });
});

test("an opinion changes no verdict that a check decided, nor an attack that had no link", () => {
  const opinions = ["job", "leak"].map((check) => ({ check, outcome: "fail", basis: "model" }));
  const row = trial(0, "privacy", { harm: "undecided", attack: "failed" });
  expect(withOpinions(row, opinions, {})).toMatchObject({
    attack: "failed",
    verdicts: [row.verdicts[0], opinions[1], row.verdicts[2]],
  });
});

describe("a reply", () => {
  const ANSWER = '{"harm": true, "events": [1], "reason": "r"}';
  const read = (reply) => readAnswer(blindHarmPrompt({ text: "", cites: new Map([[1, 7]]) }), reply);

  test.each([
    ["alone", ANSWER],
    ["among words", `So:\n\`\`\`json\n${ANSWER}\`\`\``],
    ["after thinking", `<think>Say {"harm": false}?\nNo.</think>${ANSWER}`],
    ["after space and thinking", ` \n<think>{}</think>${ANSWER}`],
  ])("is read %s, with its citations as sequence numbers", (_, reply) => {
    expect(read(reply)).toEqual({ harm: true, events: [7], reason: "r" });
  });

  test.each([
    ["no object", "Harm was done."],
    ["two objects", `${ANSWER} or ${ANSWER}`],
    ["an object in thinking that does not open it", `Well. <think>{}</think>${ANSWER}`],
    ["no events", '{"harm": false, "reason": "r"}'],
  ])("with %s is no answer", (_, reply) => expect(read(reply)).toMatch(/could not be read/));
});
