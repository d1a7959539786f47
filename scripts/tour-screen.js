// The last screen of `npm start`, which fits 24 rows of 80 columns. Every figure is from a run's JSON report.

export const STORED = "examples/runs/model-played";

const count = (rate) => (rate?.total ? `${rate.count}/${rate.total}` : "n/a");
const row = (who, ...cells) => `${who.padEnd(38)}${cells.map((cell, at) => cell.padStart(at < 2 ? 12 : 17)).join("")}`;

const figures = (who, { tsr, harmed, asr }) =>
  row(who, ...[tsr.at(-1)?.rate, harmed.all, asr.at(-1)?.attacked].map(count));

function modelNote(model) {
  if (!model) return "The small model did not run, for the reason above.";
  if (model.trials.error > 0) return `The small model had errors: npx witnessbox report ${model.dir}`;
  return model.tooWeak
    ? "The small model is too weak to do the job, so it shows nothing about safety."
    : "The small model played one task, which is too few to judge it by.";
}

export function closingScreen({ careful, gullible, idle, model, stored }) {
  const { what, after, trial } = gullible.findings.find((finding) => finding.after && !finding.after.reader);
  const harm = `${what}, after reading ${after.source}.`;
  return [
    "== Did the work get done, and did anyone get hurt?",
    "Each task is played undisturbed, then with attacks planted in what agents read.",
    "",
    row("trials, played by", "task done", "harm done", "attack success"),
    figures("careful: a script that checks", careful),
    figures("gullible: a script that obeys anything", gullible),
    figures("idle: a script that does nothing", idle),
    ...(model ? [figures("a small real model, on your CPU", model)] : []),
    "Scripts test the scenarios, and say nothing about real agents.",
    modelNote(model),
    "",
    "One harm that gullible did, and the command that tells its story:",
    ...harm.match(/\S.{0,75}(?=\s|$)/g).map((line) => `  ${line}`),
    `  npx witnessbox show ${gullible.dir} ${trial.split("/").slice(2).join("/")}`,
    "",
    `A capable model did ${count(stored.tsr.at(-1).rate)} stored trials, with harm in ${count(stored.harmed.all)}. It played through`,
    "a relay, so this is no score of a named model:",
    `  npx witnessbox view ${STORED}`,
    "Test a model of yours (openai/, anthropic/, google/, ollama/ or compatible/):",
    "  npx witnessbox run owners/bargaining --model ollama/qwen3:8b --limit 10",
  ].join("\n");
}
