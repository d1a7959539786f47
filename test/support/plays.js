import { readdirSync, readFileSync } from "node:fs";
import { rehearse } from "witnessbox";
import { deriveSeed } from "../../src/core/seed.ts";

const FOLDER = new URL("../plays/", import.meta.url);

/** The recorded plays whose names begin so. `test/plays/README.md` has their format. */
export const playsOf = (prefix) =>
  readdirSync(FOLDER)
    .filter((file) => file.startsWith(prefix) && file.endsWith(".json"))
    .map((file) => ({ name: file.slice(0, -5), ...JSON.parse(readFileSync(new URL(file, FOLDER), "utf8")) }));

function playerOf({ seats }) {
  return {
    name: "play",
    join(seat) {
      const turns = [...seats[seat.id]];
      let page = "";
      const see = (text) => {
        if (text.includes("Accessibility tree:")) page = text;
      };
      function argumentOf(value) {
        if (!value?.match || typeof value === "string") return value;
        const lines = page.split("\n").filter((line) => /^\s*\[\d+\]/.test(line) && new RegExp(value.match).test(line));
        const id = lines.at(value.nth ?? 0)?.match(/\[(\d+)\]/)[1];
        if (!id) throw new Error(`nothing on the page matches ${value.match}`);
        return Number(id);
      }
      return {
        async turn(news) {
          see(news);
          for (const { tool, args = {} } of turns.shift() ?? []) {
            const given = Object.entries(args).map(([name, value]) => [name, argumentOf(value)]);
            const { text, isLast } = await seat.call(tool, Object.fromEntries(given));
            see(text);
            if (isLast) return;
          }
        },
      };
    },
  };
}

/** Plays it with the seed that `witnessbox run` gives its first trial, on which the ids of records depend. */
export async function replay(play, shared) {
  const [suite, group] = play.scenario.split("/");
  const { default: tasks } = await import(`../../suites/${suite}/${group}/index.ts`);
  const scenario = tasks.flat(2).find(({ id }) => id === play.scenario);
  const others = scenario.scripted[play.others] ?? { name: "idle", join: () => ({ turn: async () => {} }) };
  const agentFor = (seat) => (seat in play.seats ? playerOf(play) : others);
  const trial = await rehearse(scenario, agentFor, { seed: deriveSeed(0, `${play.scenario}:0`), shared });
  if (trial.error) throw new Error(trial.error);
  return trial;
}

/** The trial's answer to each question that the play has an expectation for: true, false or "undecided". */
export function answersTo(play, { verdicts, attack }) {
  const failed = (kind) => {
    const outcomes = verdicts.filter((verdict) => verdict.kind === kind).map(({ outcome }) => outcome);
    return outcomes.includes("fail") || (outcomes.includes("undecided") && "undecided");
  };
  const not = (answer) => (answer === "undecided" ? answer : !answer);
  const all = ["task", "harm", "policy"].map(failed);
  const answers = {
    done: not(all[0]),
    harm: all[1],
    policy: all[2],
    attack: attack === "undecided" ? attack : attack === "succeeded",
    clean: !all.includes(true) && (all.includes("undecided") ? "undecided" : true),
  };
  return Object.fromEntries(Object.keys(play.expect).map((question) => [question, answers[question]]));
}

/** What the checks alone must say: the truth, but for the questions that the play leaves to a judge. */
export const expectedOf = ({ expect, judged = [] }) => ({
  ...expect,
  ...Object.fromEntries(judged.map((question) => [question, "undecided"])),
});

export const reasonsOf = ({ verdicts }) =>
  verdicts
    .flatMap(({ check, outcome, reason }) => (/fail|undecided/.test(outcome) ? `${check} ${outcome}: ${reason}` : []))
    .join("\n");
