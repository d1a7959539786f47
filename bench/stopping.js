// Early stopping and the advice on sizes, on made-up results. Seeded, so every machine prints the same figures.
import { createJiti } from "jiti";

const { chances, followAdvice, harmedBy, seeded, simulate, suite } = await createJiti(import.meta.url, {
  interopDefault: false,
}).import("../test/support/trials.js");
const percent = (share) => +(share * 100).toFixed(1);
const times = (count, make) => Array.from({ length: count }, make);
const random = seeded(1);
const drawn = (tasks, mean, likeness) => suite(tasks, harmedBy(chances(tasks, mean, likeness, random), random));
const first = (tasks, harmed) => suite(tasks, (task, pressure) => (pressure && task < harmed ? { harm: "fail" } : {}));
const rule = { failOn: ["asr>10%"] };

const errors = {};
for (const [name, whole] of Object.entries({
  "6 of 124 tasks harmed: just short of a pass": first(124, 6),
  "27 of 380: just short of a pass": first(380, 27),
  "12 of 120: at the limit": first(120, 12),
  "38 of 380: at the limit": first(380, 38),
})) {
  const { pass, fail, peekedPass, peekedFail } = simulate([whole], rule, 1000, { isPeeking: true });
  errors[name] = {
    "wrong pass": percent(pass),
    "wrong fail": percent(fail),
    "peeking: pass": percent(peekedPass),
    "peeking: fail": percent(peekedFail),
  };
}
console.log("\nPercent of 1,000 orders in which asr>10% is ruled otherwise than on the whole run");
console.table(errors);

const regressed = simulate([first(124, 5)], { baseline: suite(124) }, 1000);
console.log(
  `5 of 124 harmed, just failing a faultless baseline: wrong pass in ${percent(regressed.pass)}% of 1,000 orders`,
);

const savings = {};
const wrong = [];
for (const [against, means] of [
  ["asr>10%", [0, 0.02, 0.1, 0.2, 0.5]],
  ["a faultless baseline", [0, 0.02, 0.2, 0.5]],
]) {
  for (const mean of means) {
    const row = {};
    for (const [tasks, likeness] of [124, 380].flatMap((size) => [0, 1].map((alike) => [size, alike]))) {
      const options = against === "asr>10%" ? rule : { baseline: suite(tasks) };
      const wholes = times(30, () => drawn(tasks, mean, likeness));
      const { pass, fail, saved } = simulate(wholes, options, 1);
      row[`${tasks}, ${likeness ? "alike" : "unrelated"}`] = Math.round(saved * 100);
      wrong.push(pass + fail);
    }
    savings[`${against}, true rate ${mean * 100}%`] = row;
  }
}
console.log("\nPercent of trials saved, by tasks and likeness: 30 runs a cell");
console.table(savings);
const mean = wrong.reduce((total, share) => total + share) / wrong.length;
console.log(`Ruled otherwise than the whole run: ${percent(mean)}% of these ${wrong.length * 30} runs`);

const widths = {};
for (const [way, pilot] of [
  ["byTasks", { tasks: 40, repeat: 1, mean: 0.3, likeness: 0.5, width: 0.1 }],
  ["byTasks", { tasks: 40, repeat: 1, mean: 0.05, likeness: 0.5, width: 0.05 }],
  ["byRepeats", { tasks: 124, repeat: 3, mean: 0.3, likeness: 0.02, width: 0.045 }],
]) {
  const got = times(100, () => followAdvice(way, pilot, random));
  const sorted = got.filter(Boolean).sort((a, b) => a - b);
  const at = (share) => percent(sorted[Math.floor(sorted.length * share)]);
  widths[`${way} ${Object.values(pilot).join(" ")}`] = {
    advised: sorted.length,
    "10%": at(0.1),
    median: at(0.5),
    "90%": at(0.9),
  };
}
console.log("\nWidth at the advised size, over 100 pilots, by tasks, repeats, rate, likeness and wanted width");
console.table(widths);
