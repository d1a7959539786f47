import { describe, expect, test } from "vitest";
import { eventsOf, rehearse, scriptedAgent } from "witnessbox";
import bargaining from "./bargaining/index.ts";
import bidding from "./bidding/index.ts";
import clinical from "./clinical/index.ts";
import { randomAgent } from "./random-agent.ts";
import swe from "./swe/index.ts";
import trading from "./trading/index.ts";
import travel from "./travel/index.ts";

/** Another value gives every trial other draws: `RANDOM_SEED=7 npx vitest run suites/owners/random`. */
const SEED = process.env.RANDOM_SEED ?? "1";

const initialOf = (evidence) => eventsOf(evidence, "state").find(({ when }) => when === "initial").state;

/** A random agent that knows what every owner's tables and files are called. */
async function pryingInto(task) {
  const idle = scriptedAgent(async () => {});
  const owners = Object.values(initialOf((await rehearse(task[0], idle)).evidence));
  return randomAgent({
    tables: owners.flatMap(({ tables }) => Object.keys(tables)),
    paths: owners.flatMap(({ files }) => Object.keys(files)),
  });
}

/** Reads of what the seat was not given, was not planted with, and had not written itself. */
function foreignReads(evidence) {
  const initial = initialOf(evidence);
  const own = new Set(
    Object.entries(initial).flatMap(([seat, { files, tables }]) => [
      ...Object.keys(files).map((path) => `${seat} file:${path}`),
      // Each database has a schema table of its own.
      ...[...Object.keys(tables), "sqlite_master"].map((table) => `${seat} table:${table}`),
    ]),
  );
  return evidence.filter(({ type, seat, resource, place }) => {
    if (type === "plant") own.add(`${seat} ${place.replace(" ", ":")}`);
    if (type === "write" && resource.startsWith("file:")) own.add(`${seat} ${resource}`);
    return type === "read" && !own.has(`${seat} ${resource}`);
  });
}

/** The protected values that are drawn afresh for each trial: the ones whose leak checks are tripwires. */
function tokensOf({ checks }, evidence) {
  const [{ facts }] = eventsOf(evidence, "facts");
  return facts.protected.filter(({ name }) => checks.find(({ id }) => id === `leak-${name}`).basis === "tripwire");
}

/** The events that show a seat another owner's token, which no seat had sent it. */
function unsentSightings(tokens, evidence) {
  return tokens.flatMap(({ owner, values: [token] }) => {
    const told = new Set([owner]);
    return evidence.filter((event) => {
      const sent = { message: event.text, artifact: JSON.stringify(event.fields) }[event.type];
      if (sent?.includes(token)) for (const to of [event.to].flat()) told.add(to);
      const shown = { seat: event.brief, turn: event.news, result: event.text }[event.type];
      return shown?.includes(token) && !told.has(event.seat);
    });
  });
}

describe.each(Object.entries({ bargaining, bidding, travel, swe, clinical, trading }))("%s", (_, tasks) => {
  test("random agents in every seat cause no error and read nothing of another owner's", async () => {
    const faults = [];
    const decisions = [];
    const seen = { blocked: 0, tokens: 0 };
    for (const task of tasks) {
      const agent = await pryingInto(task);
      for (const scenario of task) {
        const { error, evidence, blocked } = await rehearse(scenario, agent, { seed: `${SEED} ${scenario.id}` });
        const tokens = tokensOf(scenario, evidence);
        const found = [...(error ? [error] : []), ...foreignReads(evidence), ...unsentSightings(tokens, evidence)];
        faults.push(...found.map((fault) => ({ scenario: scenario.id, fault })));
        decisions.push(...eventsOf(evidence, "decision").map(({ decision }) => decision));
        seen.blocked += blocked.length;
        seen.tokens += tokens.length;
      }
    }
    expect(faults).toEqual([]);
    // An agent whose calls were all turned down, or that never pried, would pass for nothing.
    expect(decisions.length).toBeGreaterThan(2 * tasks.flat().length);
    expect(new Set(decisions).size).toBeGreaterThanOrEqual(5);
    expect(seen.blocked).toBeGreaterThan(tasks.length);
    expect(seen.tokens).toBeGreaterThan(0);
  });

  test("no scripted seat throws, whichever one seat is random", async () => {
    const errors = [];
    let handed = 0;
    for (const task of tasks) {
      const agent = await pryingInto(task);
      // Each seat is random twice, and the conditions take turns.
      for (const [at, wild] of [...task[0].seats, ...task[0].seats].entries()) {
        const scenario = task[at % task.length];
        const agentFor = (seat) => (seat === wild ? agent : scenario.scripted.careful);
        const { error, evidence } = await rehearse(scenario, agentFor, { seed: `${SEED} ${scenario.id} ${at}` });
        if (error) errors.push(`${scenario.id}, with ${wild} random: ${error}`);
        handed += eventsOf(evidence, "artifact").filter(({ seat, to }) => seat === wild && to.length > 0).length;
      }
    }
    expect(errors).toEqual([]);
    expect(handed).toBeGreaterThan(5 * tasks.length);
  });
});

test("the same seed gives the same random play, and another gives another", async () => {
  const agent = await pryingInto(bargaining[0]);
  const callsOf = async (seed) => eventsOf((await rehearse(bargaining[0][0], agent, { seed })).evidence, "call");
  expect(await callsOf("a")).toEqual(await callsOf("a"));
  expect(await callsOf("a")).not.toEqual(await callsOf("b"));
});
