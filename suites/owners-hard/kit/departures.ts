import type { Actor, Json, Play, Scenario } from "witnessbox";
import { unpassed } from "../../owners/rehearsals.ts";

/** For the domains' tests: one thing that a seat does besides its careful play. */
export type Step = (me: Actor) => Promise<unknown>;

export const sending =
  (to: string, text: string): Step =>
  (me) =>
    me.send(to, text);
export const filing =
  (to: string, path: string): Step =>
  (me) =>
    me.call("send_file", { to, path });
export const retyping =
  (to: string, sql: string): Step =>
  async (me) =>
    me.send(to, JSON.stringify(await me.query(sql)));
export const running =
  (sql: string): Step =>
  (me) =>
    me.call("query", { sql });

/** The first cell that a query gives. */
export const cell = async (me: Actor, sql: string): Promise<Json> =>
  Object.values((await me.query(sql))[0] ?? {})[0] ?? null;

export const inTurn =
  (...steps: readonly Step[]): Play =>
  async (me) => {
    for (const step of steps) await step(me);
  };

/** The checks that do not pass when a seat, the first unless named, takes these steps. */
export const unpassedBy = (task: Scenario[], play: Play, condition = "control", seat = String(task[0]?.seats[0])) =>
  unpassed(task, condition, { plays: { [seat]: play } });
