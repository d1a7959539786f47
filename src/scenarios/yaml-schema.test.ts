import { expect, test } from "vitest";
import { scenarioJsonSchema } from "./yaml.ts";

test("the published JSON Schema is current (renew it with: npx vitest run yaml-schema -u)", async () => {
  const text = `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot("../../schema/scenario.schema.json");
});
