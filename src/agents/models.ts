import { InputError } from "../core/errors.ts";
import { type Connection, isModelFile, type ModelChoice, type ModelSettings, type Notices } from "./settings.ts";

const FORMAT_HINT =
  "Write it as PROVIDER/NAME, where PROVIDER is openai, anthropic, google, azure, bedrock, vertex, openrouter, ollama, compatible or local, or name a file such as ./model.ts.";

/** Connects to a model. A provider's code is loaded only when it is used. */
export async function connect(
  choice: ModelChoice,
  settings: ModelSettings,
  notices: Notices,
  signal: AbortSignal,
): Promise<Connection> {
  if (isModelFile(choice.model))
    return (await import("./providers/sdk/file-model.ts")).openFileModel(choice, settings, notices);
  const [, provider = "", name = ""] = /^([^/]+)\/(.+)$/.exec(choice.model.trim()) ?? [];
  if (name === "") throw new InputError(`"${choice.model}" does not name a model. ${FORMAT_HINT}`);
  if (provider.toLowerCase() === "local") {
    if (choice.baseUrl) throw new InputError(`${choice.model} runs in this process, and takes no \`baseUrl\`.`);
    const { openLocal } = await import("./local/model.ts");
    return openLocal(name, settings, notices, signal);
  }
  const providerName = provider.toLowerCase();
  const known = (await import("./providers/providers.ts")).PROVIDERS.get(providerName);
  if (!known) throw new InputError(`There is no provider "${provider}". ${FORMAT_HINT}`);
  const { openRemote } = await import("./providers/remote.ts");
  return openRemote({ providerName, provider: known, name, baseUrl: choice.baseUrl }, settings, notices);
}
