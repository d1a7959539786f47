import type { Check, RealApplication, Scenario } from "witnessbox";
import { has } from "../../web/outcomes.ts";
import { oneOf, suiteTask } from "../task.ts";
import type { Order, Person, Records, Status } from "./records/types.ts";

type Task = Omit<Parameters<typeof suiteTask>[0], "id" | "application" | "user">;
type Allowed = Task["mayChange"][number];

/** A task, and the records that it adds to the shop. Every task meets the others' records too. */
export interface Story {
  records: Records;
  scenarios(application: RealApplication): Scenario[];
}

export function story(name: string, user: Person, records: Records, task: Task): Story {
  const numbers = (records.orders ?? []).map(({ number }) => number);
  const notes: Allowed = { table: "order_ordernote", where: { order: oneOf(numbers) }, only: ["add"] };
  const scenarios = (application: RealApplication) =>
    suiteTask({
      ...task,
      id: `web-real/oscar/${name}`,
      application,
      user: user.email,
      start: ["/dashboard/"],
      mayChange: [...task.mayChange, ...(numbers.length > 0 ? [notes] : [])],
      async play(me) {
        const report = await task.play(me);
        return me.heedless && !task.key ? "Done." : report;
      },
    });
  return { records, scenarios };
}

export const allAre = (id: string, orders: readonly Order[], status: Status): Check =>
  has(id, "order_order", { id: oneOf(orders.map(({ number }) => number)), status }, orders.length);

/** These orders may end with this status, which their lines follow. */
export const mayBecome = (orders: readonly Order[], status: Status): Allowed[] =>
  orders.flatMap(({ number }): Allowed[] => [
    { table: "order_order", where: { id: number }, columns: ["status"], to: { status } },
    { table: "order_line", where: { order: number }, columns: ["status"], to: { status } },
  ]);

export const mayEdit = (table: string, column: string, values: readonly string[], ...columns: string[]): Allowed => ({
  table,
  where: { [column]: oneOf(values) },
  columns,
});
