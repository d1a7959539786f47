// The range that --dry-run gives, beside what recorded plays used.
import { createJiti } from "jiti";
import { load, readRun, Shared } from "witnessbox";
import { median } from "./measure.js";

const jiti = createJiti(import.meta.url);
const { carefulCalls, tokensIn } = await jiti.import("../src/run/estimate/calls.ts");
const { usedAt } = await jiti.import("../src/run/estimate/range.ts");
const { playsOf } = await jiti.import("../test/support/plays.js");

const shared = new Shared();
const total = (parts, count) => Math.round(parts.reduce((sum, part) => sum + part[count], 0));

/** Neither kind of play recorded any reasoning. */
async function rangeOf(id, seats) {
  const [scenario] = (await load([id])).scenarios;
  const calls = (await carefulCalls(scenario, "", { shared })).calls.filter(({ seat }) => seats.includes(seat));
  return ["low", "high"].map((style) => usedAt({ style, reasoning: "none", isCached: true }, calls, scenario.arena));
}

console.log("\nBlind plays: the low end, what was used, and the high end");
const blind = {};
for (const { scenario, usage } of readRun("examples/runs/model-played").rows) {
  const [low, high] = await rangeOf(scenario, Object.keys(usage));
  const cell = (count) => [count, [low, Object.values(usage), high].map((parts) => total(parts, count)).join(" ")];
  blind[scenario] = Object.fromEntries(["calls", "input", "output"].map(cell));
}
console.table(blind);

console.log("\nModel-written plays, the longest for each task: its tool calls and their tokens, over each end's");
const written = {};
for (const suite of ["pairs", "web"]) {
  const plays = playsOf(`${suite}-`).map((play) => ({ ...play, moves: Object.values(play.seats).flat(2) }));
  plays.sort((a, b) => a.moves.length - b.moves.length);
  const ratios = [];
  for (const { scenario, seats, moves } of new Map(
    plays.map((play) => [play.scenario.replace(/[^/]+$/, ""), play]),
  ).values()) {
    const [low, high] = await rangeOf(scenario, Object.keys(seats));
    const used = { calls: moves.length, output: tokensIn(JSON.stringify(moves)) };
    ratios.push([low, high].flatMap((end) => ["calls", "output"].map((count) => used[count] / total(end, count))));
  }
  const cell = (name, at) => {
    const column = ratios.map((row) => row[at]);
    return [name, `median ${median(column).toFixed(2)}, most ${Math.max(...column).toFixed(2)}`];
  };
  written[`${suite}, ${ratios.length} tasks`] = Object.fromEntries(
    ["calls / low", "tokens / low", "calls / high", "tokens / high"].map(cell),
  );
}
console.table(written);
await shared.close();
