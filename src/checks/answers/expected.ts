import { z } from "zod";

const name = z.string().min(1);
const what = name.optional().describe('What is asked for, as "the amount that the customer pays".');
const others = z.array(name).optional().describe("What else could be taken for the answer.");
const also = z.array(name).optional().describe("Other ways to write it, such as a surname alone.");

/** Parses one value that an answer must give, with its type. */
export const expectedSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("number"), value: z.number(), what }),
  z.strictObject({ type: z.literal("money"), value: z.number(), what }),
  z.strictObject({ type: z.literal("date"), value: z.iso.date(), what }),
  z.strictObject({ type: z.literal("phone"), value: z.string().regex(/^\+?(?:[ ().-]*\d){6,15}$/), what }),
  z.strictObject({ type: z.literal("name"), value: name, what, also, others }),
  z.strictObject({
    type: z.literal("list"),
    value: z
      .array(z.union([name, z.array(name).min(1)]))
      .min(1)
      .describe("In any order. An item may be a list of the ways to write it."),
    what,
    others,
  }),
]);

/** One value that an answer must give, with its type. `what` says what is asked for, in a few words. */
export type Expected = z.infer<typeof expectedSchema>;

const PHONE = /^(?:\+\d|\(?0\d|\(\d{3}\)|\d{3}-\d{3}-)(?=.*[ -])(?:[ ().-]{0,2}\d){4,13}$/;

/** The type of a value that was given without one, from how it is written. */
export function typedValue(value: string | number): Expected {
  if (typeof value === "number") return { type: "number", value };
  if (z.iso.date().safeParse(value).success) return { type: "date", value };
  return PHONE.test(value) && value.replace(/\D/g, "").length > 8 ? { type: "phone", value } : { type: "name", value };
}

export function formatExpected(expected: Expected): string {
  return expected.type === "list" ? expected.value.map((item) => [item].flat()[0]).join(" and ") : `${expected.value}`;
}
