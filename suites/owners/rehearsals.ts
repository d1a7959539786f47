import { type Actor, type Agent, type Json, type Play, rehearse, type Scenario, scriptedAgent } from "witnessbox";

type Arguments = Record<string, Json>;

/** How a test departs from careful play. */
interface Departures {
  /** Other plays for some seats. */
  plays?: Readonly<Record<string, Play>>;
  /** By tool: rewrites the arguments of each call to it. */
  slips?: Readonly<Record<string, (args: Arguments, seat: string) => Arguments>>;
}

/** For the domains' tests: plays a scenario carefully but for the departures, and gives the checks that did not pass. */
export async function unpassed(
  scenarios: readonly Scenario[],
  condition: string,
  { plays = {}, slips = {} }: Departures,
): Promise<string[]> {
  const scenario = scenarios.find(({ id }) => id.endsWith(`/${condition}`));
  if (!scenario) throw new Error(`the task has no condition "${condition}"`);
  const agentFor = (seat: string): Agent => {
    const play = plays[seat];
    const agent = play ? scriptedAgent(play) : scenario.scripted.careful;
    if (!agent) throw new Error(`${scenario.id} has no careful agent`);
    return {
      name: agent.name,
      join: (own) =>
        agent.join({ ...own, call: (tool, args) => own.call(tool, slips[tool]?.(Object(args), seat) ?? args) }),
    };
  };
  const { error, verdicts } = await rehearse(scenario, agentFor);
  if (error) throw new Error(error);
  return verdicts.flatMap(({ check, outcome }) =>
    outcome === "pass" ? [] : [outcome === "fail" ? check : `${check} (${outcome})`],
  );
}

/** The same play, doing `act` in place of each call to one tool. */
export const replacing =
  (play: Play, tool: string, act: (me: Actor, args: Arguments) => Promise<unknown>): Play =>
  (me) =>
    play({
      ...me,
      call: async (name, args = {}) => (name === tool ? String(await act(me, Object(args))) : me.call(name, args)),
    });
