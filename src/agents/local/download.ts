import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { downloadFile, listFiles } from "@huggingface/hub";
import { EnvHttpProxyAgent, fetch } from "undici";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Notices } from "../settings.ts";

const STALL_MS = 120_000;

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

/** Fetches one file from Hugging Face, and checks it against the digest that the hub lists for large files. */
export async function download(
  repo: string,
  path: string,
  to: string,
  notices: Notices,
  signal: AbortSignal,
): Promise<void> {
  const hubUrl = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: STALL_MS, bodyTimeout: STALL_MS });
  // On Node.js 20, undici's fetch throws for a signal with no limit on its listeners, as a run's has.
  const ownSignal = AbortSignal.any([signal]);
  // Node's own fetch ignores HTTPS_PROXY. Undici's is the same function, with types of its own.
  const viaProxy = ((url: string, init: object) =>
    fetch(url, { ...init, dispatcher, signal: ownSignal })) as typeof globalThis.fetch;
  const hub = { repo, hubUrl, accessToken: process.env.HF_TOKEN || undefined, fetch: viaProxy };
  try {
    const { size, oid = "", lfs } = await findEntry(path, listFiles({ ...hub, path: posix.parse(path).dir }));
    // Mirrors of the hub leave out the ETag that the library would otherwise ask for.
    const downloadInfo = { size, etag: oid, url: `${hubUrl}/${repo}/resolve/main/${path}` };
    const file = await downloadFile({ ...hub, path, downloadInfo });
    const hash = createHash("sha256");
    let received = 0;
    async function* withProgress(): AsyncIterable<Uint8Array> {
      for await (const chunk of file?.stream() ?? []) {
        hash.update(chunk);
        received += chunk.length;
        if (size > 1e7) notices.status(`Downloading ${repo}: ${megabytes(received)} of ${megabytes(size)} MB`);
        yield chunk;
      }
    }
    await pipeline(withProgress, createWriteStream(to), { signal });
    if (lfs && lfs.oid !== hash.digest("hex")) throw new Error("what arrived does not match the hub's checksum");
  } catch (error) {
    signal.throwIfAborted();
    throw new InputError(
      `Could not download ${path} of ${repo} from ${new URL(hubUrl).host}: ${messageOf(Object(error).cause ?? error)}. Check the network and the name, or give a file that you have: \`agent.model\` local/PATH.gguf`,
    );
  } finally {
    await dispatcher.destroy();
  }
}

async function findEntry(path: string, entries: ReturnType<typeof listFiles>) {
  for await (const entry of entries) if (entry.path === path) return entry;
  throw new Error("the repository has no such file");
}
