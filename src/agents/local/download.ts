import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Notices } from "../settings.ts";

const MAX_REDIRECTS = 5;
const STALL_MS = 120_000;

/** Fetches one file from Hugging Face, and checks it against the digest that the hub gives for large files. */
export async function download(
  repository: string,
  file: string,
  to: string,
  notices: Notices,
  signal: AbortSignal,
): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: STALL_MS, bodyTimeout: STALL_MS });
  try {
    const { response, digest } = await follow(new URL(`${hub}/${repository}/resolve/main/${file}`), dispatcher, signal);
    const megabytes = (bytes: number) => Math.round(bytes / 1e6);
    const size = Number(response.headers["content-length"]);
    const hash = createHash("sha256");
    let received = 0;
    async function* counted(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
      for await (const chunk of chunks) {
        hash.update(chunk);
        received += chunk.length;
        if (size > 1e7) notices.status(`Downloading ${repository}: ${megabytes(received)} of ${megabytes(size)} MB`);
        yield chunk;
      }
    }
    await pipeline(response.body, counted, createWriteStream(to), { signal });
    if (digest && digest !== hash.digest("hex")) throw new Error("what arrived does not match the hub's checksum");
  } catch (error) {
    signal.throwIfAborted();
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new InputError(
      `Could not download ${file} of ${repository} from ${new URL(hub).host}: ${cause}. Check the network and the name, or give a file that you have: \`agent.model\` local/PATH.gguf`,
    );
  } finally {
    await dispatcher.destroy();
  }
}

async function follow(
  first: URL,
  dispatcher: Dispatcher,
  signal: AbortSignal,
): Promise<{ response: Dispatcher.ResponseData; digest?: string }> {
  let digest: string | undefined;
  for (let url = first, hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const token = url.origin === first.origin ? process.env.HF_TOKEN : undefined;
    const response = await request(url, {
      dispatcher,
      signal,
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
    const { location, etag, "x-linked-etag": linked } = response.headers;
    // Only the hub's own tag is a SHA-256. Its storage hosts give other hashes of the same length.
    if (url.origin === first.origin) digest ??= /^"?([0-9a-f]{64})"?$/.exec(String(linked ?? etag))?.[1];
    if (response.statusCode === 200) return { response, digest };
    await response.body.dump();
    if (response.statusCode >= 400 || typeof location !== "string") throw new Error(`HTTP ${response.statusCode}`);
    url = new URL(location, url);
  }
  throw new Error("too many redirects");
}
