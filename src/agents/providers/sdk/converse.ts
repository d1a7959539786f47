import type { Server } from "../client.ts";
import { optionalPackage } from "../credentials.ts";
import { assembleConverse } from "../streams/converse.ts";
import { type Dialect, SDK_OPTIONS } from "./dialect.ts";

export async function converseDialect({ name, warn }: Server): Promise<Dialect> {
  const { createAmazonBedrock } = await optionalPackage(
    () => import("@ai-sdk/amazon-bedrock"),
    "@ai-sdk/amazon-bedrock@4",
  );
  return {
    model: (fetch) => createAmazonBedrock({ ...SDK_OPTIONS, fetch, generateId: () => "" })(name),
    options(call, { effort }) {
      if (effort === undefined || effort === "none") return call;
      if (effort === "minimal") warn("there is no reasoning effort of minimal, so it is sent as low.");
      const maxReasoningEffort = effort === "minimal" ? "low" : effort;
      // OpenAI's models take the effort alone, and the others need reasoning turned on.
      const reasoningConfig = { maxReasoningEffort, type: name.includes("openai.") ? undefined : "enabled" };
      return { ...call, providerOptions: { bedrock: { reasoningConfig } } };
    },
    edit: (request, { streams }) => (streams ? { ...request, path: `${request.path}-stream` } : request),
    assemble: assembleConverse,
    takesPicturesInResults: name.includes("amazon.nova"),
  };
}
