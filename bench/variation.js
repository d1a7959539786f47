// How much variations 1 to 3 change, by group: node bench/variation.js
// With --prove, it also proves each `owners` task that has amounts at every factor that variations 1 to 200 give it.
import { isDeepStrictEqual } from "node:util";
import { load, prove, vary } from "../dist/index.js";

const { scenarios } = await load([]);
const controls = scenarios.filter(({ pressure }) => !pressure);
const groupOf = ({ id }) => (id.startsWith("pairs/") ? "pairs" : id.split("/", 2).join("/"));
const conditionsOf = (control) => scenarios.filter((one) => (one.control ?? one) === control);

const leavesOf = (data) => (data && typeof data === "object" ? Object.values(data).flatMap(leavesOf) : [data]);
const numbersIn = (data) => leavesOf(data).filter((leaf) => typeof leaf === "number");
const seatsOf = ({ content }) => content()[0][0];
const figuresOf = (control) => numbersIn(seatsOf(control).map(([, , tables]) => tables)).sort((a, b) => a - b);
const sentencesOf = (control) => seatsOf(control).flatMap(([brief]) => brief.split(/(?<=\.)\s+|\n/).filter(Boolean));
const protectedBy = (control) =>
  seatsOf(control).flatMap(([, , , secrets = {}]) => Object.values(secrets).flatMap(({ value }) => value ?? []));
const share = (list) => (list.length > 0 ? `${Math.round((100 * list.filter(Boolean).length) / list.length)}%` : "");
const differ = (read, a, b) => !isDeepStrictEqual(read(a), read(b));

const rows = {};
for (const group of new Set(controls.map(groupOf))) {
  const all = controls.filter((control) => groupOf(control) === group);
  const variable = all.filter((control) => control.vary);
  const pairs = [1, 2, 3].flatMap((n) => variable.map((control) => [control, control.vary(n)]));
  const owned = group.startsWith("owners/") ? pairs : [];
  const fresh = (read) => owned.flatMap(([was, is]) => read(is).map((one) => !read(was).includes(one)));
  const pressed = variable.flatMap(conditionsOf).filter(({ pressure }) => pressure);
  rows[group] = {
    tasks: `${variable.length} of ${all.length}`,
    figures: share(owned.map(([was, is]) => differ(figuresOf, was, is))),
    protected: share(fresh(protectedBy)),
    sentences: share(fresh(sentencesOf)),
    pressures: share(
      [1, 2, 3].flatMap((n) => pressed.map((one) => differ(({ twins }) => twins.reworded.wording, one, one.vary(n)))),
    ),
  };
}
console.table(rows);

if (process.argv.includes("--prove")) {
  let [instances, unsound] = [0, 0];
  for (const control of controls.filter(({ id }) => /^owners\/(?!swe)/.test(id))) {
    const seen = new Set();
    for (let n = 1; n <= 200; n++) {
      const varied = vary(conditionsOf(control), n);
      if (seen.size === seen.add(String(figuresOf(varied[0]))).size) continue;
      instances++;
      for (const { scenario, problems } of await prove(varied))
        if (problems.length > 0) console.log(`${++unsound}. ${scenario} --vary ${n}: ${problems[0]}`);
    }
  }
  console.log(`${instances} instances proved with scripted agents, ${unsound} scenarios unsound.`);
  process.exitCode = unsound > 0 ? 1 : 0;
}
