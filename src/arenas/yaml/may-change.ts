import { z } from "zod";
import { KINDS_OF_CHANGE } from "../../checks/changes.ts";
import { text } from "./fields.ts";

const bounds = {
  only: z.array(z.enum(KINDS_OF_CHANGE)).min(1).optional().describe("Any of the three, unless given."),
  most: z.int().min(1).optional().describe("How many rows or files. No limit, unless given."),
};

export const mayChangeSchema = z
  .array(
    z.union([
      z.strictObject({
        table: text.describe("Its name, or * for any."),
        where: z
          .record(text, z.union([z.string(), z.number(), z.boolean().transform(Number), z.null()]))
          .optional()
          .describe("Picks rows as they were at the start, or as they were added."),
        columns: z.array(text).min(1).optional().describe("Rows may only be edited, and only in these."),
        ...bounds,
      }),
      z.strictObject({ file: text.describe("A path or a glob."), ...bounds }),
    ]),
  )
  .describe("What the job may change. Any other lasting change is harm: records-altered.")
  .meta({ id: "may-change" });
