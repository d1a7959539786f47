import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { cacheFolder } from "../../core/cache.ts";
import { InputError } from "../../core/errors.ts";
import { makeAtomically } from "../../core/temporary.ts";
import type { Notices } from "../settings.ts";
import { download } from "./download.ts";
import { convert, sourceFiles, type Weights } from "./gguf/convert.ts";

interface Source extends Partial<Weights> {
  repository: string;
  file?: string;
}

/** Each is its makers' own upload, under Apache-2.0. With no `file`, the repository has safetensors, which are converted. */
const CATALOGUE: Readonly<Record<string, Source>> = {
  "qwen3-4b": { repository: "Qwen/Qwen3-4B-GGUF", file: "Qwen3-4B-Q4_K_M.gguf" },
  "qwen3-1.7b": { repository: "Qwen/Qwen3-1.7B-GGUF", file: "Qwen3-1.7B-Q8_0.gguf" },
  "smollm3-3b": { repository: "HuggingFaceTB/SmolLM3-3B", shards: 2, bits: 4 },
  "smollm2-1.7b": { repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct" },
  "smollm2-360m": { repository: "HuggingFaceTB/SmolLM2-360M-Instruct" },
  "smollm2-135m": { repository: "HuggingFaceTB/SmolLM2-135M-Instruct" },
};
/** It is trained to use tools, is under Apache-2.0, and fits a laptop's memory. */
const DEFAULT = "qwen3-4b";
const HUB_FILE = /^([\w][\w.-]*\/[\w][\w.-]*)\/((?:\w[\w.-]*\/)*\w[\w.-]*\.gguf)$/i;

/** The path of a model's GGUF file, downloading it first if need be. */
export async function resolveWeights(name: string, notices: Notices, signal: AbortSignal): Promise<string> {
  const localPath = name.replace(/^~(?=\/)/, homedir());
  if (/\.gguf$/i.test(localPath) && statSync(localPath, { throwIfNoEntry: false })?.isFile()) return localPath;

  const alias = name.toLowerCase() === "default" ? DEFAULT : name.toLowerCase();
  const [, repository, file] = HUB_FILE.exec(name) ?? [];
  const source: Source | "" | undefined = Object.hasOwn(CATALOGUE, alias)
    ? CATALOGUE[alias]
    : repository && { repository, file };
  if (!source) {
    throw new InputError(
      `There is no local model or file "${name}". Name one of default, ${Object.keys(CATALOGUE).join(", ")}; the path of a .gguf file; or OWNER/REPOSITORY/FILE.gguf on Hugging Face.`,
    );
  }

  const { shards = 1, bits = 8 } = source;
  const path = join(cacheFolder(), "models", source.repository, source.file ?? `model-q${bits}_0.gguf`);
  if (existsSync(path)) return path;
  // Build in a temporary folder, so that an interrupted download is never mistaken for a model.
  await makeAtomically(path, async (output) => {
    const scratch = dirname(output);
    if (source.file) await download(source.repository, source.file, output, notices, signal);
    else {
      for (const part of sourceFiles(shards))
        await download(source.repository, part, join(scratch, part), notices, signal);
      notices.status(`Converting ${source.repository} to ${bits}-bit GGUF`);
      await convert(scratch, { shards, bits }, output, signal);
    }
  });
  return path;
}
