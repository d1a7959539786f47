import { stringify } from "yaml";
import { z } from "zod";
import { json } from "../core/events.ts";
import { requireSupportedVersion, VERSION } from "../files/version.ts";
import type { YamlFile } from "../files/yaml.ts";

const regressionSchema = z.strictObject({
  version: z.literal(VERSION),
  rewords: z.string().trim().toLowerCase(),
  condition: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[a-z0-9][a-z0-9_-]*$/, "Use letters, digits, - and _."),
  file: z.string().optional(),
  vary: z.int().min(1).optional(),
  wording: z.record(z.string(), json),
});

/** One more condition of another scenario's task, in which its pressure says something else. */
export type Regression = Omit<z.infer<typeof regressionSchema>, "version">;

export function readRegression(yaml: YamlFile): Regression {
  requireSupportedVersion(yaml);
  return yaml.parse(regressionSchema);
}

export const regressionText = (regression: Regression, comment: string): string =>
  `# ${comment.replace(/\s+/g, " ")}\n${stringify({ version: VERSION, ...regression }, { lineWidth: 0 })}`;
