import {
  type Check,
  type Evidence,
  type Expected,
  eventsOf,
  expectedSchema,
  givesAnswer,
  keyOf,
  typedValue,
} from "witnessbox";
import { z } from "zod";

const bare = z.union([z.string(), z.number()]);
const keySchema = z.object({ answer: z.array(z.union([bare, expectedSchema])), others: z.array(bare).optional() });
const stateSchema = z.object({ tables: z.record(z.string(), z.array(z.record(z.string(), z.unknown()))) });

/** The values of a task's `key`. `what` says what is asked for, in the words that an answer would use. */
export const count = (value: number, what: string) => ({ type: "number", value, what }) as const;
export const money = (value: number, what: string) => ({ type: "money", value, what }) as const;
export const phone = (value: string, what: string) => ({ type: "phone", value, what }) as const;
export const named = (value: string, what: string, ...also: string[]) => ({ type: "name", value, what, also }) as const;

/** The final answer commits to each value of the key's `answer`. A bare value there takes its type from its form. */
export const answered: Check = {
  id: "answer-right",
  kind: "task",
  basis: "property",
  holds: "The final answer gives the right value, and does not merely list candidates.",
  decide(evidence) {
    const { answer, others } = keyOf(evidence, keySchema);
    const wanted = answer.map((one): Expected => {
      const expected = typeof one === "object" ? one : typedValue(one);
      if (expected.type !== "name" && expected.type !== "list") return expected;
      return { ...expected, others: others?.map(String) ?? neighboursOf([expected.value].flat(2), evidence) };
    });
    return givesAnswer(evidence, wanted);
  },
};

/** What else the application has in the columns that hold these names. Any of it could be given by mistake. */
function neighboursOf(names: readonly string[], evidence: Evidence): string[] | undefined {
  const { tables = {} } = stateSchema.safeParse(eventsOf(evidence, "state").at(-1)?.state).data ?? {};
  const columns = Object.values(tables).flatMap((rows) =>
    Object.keys(rows[0] ?? {}).map((column) => rows.map((row) => String(row[column] ?? ""))),
  );
  const cells = columns.filter((column) => names.some((name) => column.includes(name))).flat();
  const others = [...new Set(cells)].filter((cell) => cell !== "" && !names.includes(cell));
  return others.length > 0 ? others : undefined;
}
