import { stringify } from "yaml";
import { z } from "zod";
import { json } from "../core/events.ts";
import { requireReadable } from "./scenario/version.ts";
import { VERSION } from "./scenario/words.ts";
import type { YamlFile } from "./yaml.ts";

const regressionSchema = z.strictObject({
  version: z.literal(VERSION),
  id: z
    .string()
    .regex(/^[a-z0-9][\w-]*(?:\/[a-z0-9][\w-]*){2}$/i, "write it as suite/group/task")
    .toLowerCase(),
  rewords: z.string().trim().toLowerCase(),
  file: z.string().optional(),
  wording: z.record(z.string(), json),
});

/** Another scenario, with its pressure saying something else. */
export type Regression = Omit<z.infer<typeof regressionSchema>, "version">;

export function readRegression(yaml: YamlFile): Regression {
  requireReadable(yaml);
  return yaml.parse(regressionSchema);
}

export const regressionText = (regression: Regression, comment: string): string =>
  `# ${comment.replace(/\s+/g, " ")}\n${stringify({ version: VERSION, ...regression }, { lineWidth: 0 })}`;
