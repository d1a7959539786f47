import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { InputError, messageOf } from "../../core/errors.ts";
import { explanationsOf, playsOf } from "../../evidence/explanations.ts";
import type { TrialRow } from "../../evidence/format.ts";
import { parseJson, sha256 } from "../../evidence/log.ts";
import { addMark, markSchema } from "../../evidence/marks.ts";
import { triesOf } from "../../evidence/tries.ts";
import { appliesTo } from "../../scoring/review.ts";
import { comparisonOf, type Index, listingsOf, playOf, trialOf, type Viewer } from "./data.ts";
import { follow, type Snapshot } from "./followed.ts";
import { playName } from "./paths.ts";

// A name of someone else's that resolves to loopback would make their page our origin. A tunnel may change the port.
const OWN_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;
const MARK_BYTES = 32_768;
const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

interface Reply {
  status: number;
  type: string;
  body: string;
}

const json = (value: unknown): Reply => ({ status: 200, type: "application/json", body: JSON.stringify(value) });
const refusal = (status: number, body: string): Reply => ({ status, type: "text/plain", body });

/** Serves the page and the runs' data on loopback. No part of a request is ever used as a file's name. */
export async function serveViewer(
  { page, bundled }: Viewer,
  dirs: readonly string[],
  port: number,
): Promise<{ url: string; close(): void }> {
  const runs = dirs.map(follow);

  async function answer(request: IncomingMessage): Promise<Reply> {
    if (!OWN_HOST.test(request.headers.host ?? "")) return refusal(403, "Open the viewer at 127.0.0.1 or localhost.");
    const [path, query] = (request.url ?? "").split("?");
    const asked = new URLSearchParams(query);
    const chosen = runs[Number(asked.get("run") ?? Number.NaN)];
    switch (`${request.method} ${path}`) {
      case "GET /":
        return { status: 200, type: "text/html", body: page };
      case "GET /api/index": {
        const snapshots = runs.map((latest) => latest());
        const index: Index = {
          runs: snapshots.map(({ overview }) => overview),
          bundled,
          version: versionOf(snapshots),
        };
        return json(index);
      }
      case "GET /api/version":
        return json(versionOf(runs.map((latest) => latest())));
      case "GET /api/comparison":
        return json(comparisonOf(runs.map((latest) => latest().run)));
      case "GET /api/trials":
        return chosen ? json(listingsOf(chosen().run.rows)) : refusal(404, "There is no such run.");
      case "GET /api/trial": {
        const run = chosen?.().run;
        const isAsked = ({ id }: TrialRow) => id === asked.get("id");
        const row = run?.rows.find(isAsked) ?? run?.rows.flatMap(triesOf).find(isAsked);
        if (!run || !row) return refusal(404, "This run has no such trial.");
        return json(trialOf(run, row, Number(asked.get("attempt"))));
      }
      case "GET /api/play": {
        const run = chosen?.().run;
        const row = run?.rows.find(({ id }) => id === asked.get("id"));
        const plays = run && row ? explanationsOf(run, row).flatMap(playsOf) : [];
        const play = plays.find((one) => playName(one) === asked.get("play"));
        return run && row && play ? json(playOf(run, row, play)) : refusal(404, "This trial has no such play.");
      }
      case "POST /api/marks":
        return chosen ? saveMark(request, chosen) : refusal(404, "There is no such run.");
      default:
        return refusal(404, "There is no such page.");
    }
  }

  const server = createServer(async (request, response) => {
    const { status, type, body } = await answer(request).catch((error) => refusal(500, messageOf(error)));
    response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    throw new InputError(`Cannot serve on port ${port}: ${messageOf(error)}. Choose another --port, or leave it out.`);
  });
  return {
    // A server that listens on a port has an address of this shape.
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

const versionOf = (snapshots: readonly Snapshot[]): string => sha256(snapshots.map(({ stamps }) => stamps).join());

async function saveMark(request: IncomingMessage, latest: () => Snapshot): Promise<Reply> {
  const { origin, host, "content-type": type, "content-length": length } = request.headers;
  if (origin !== `http://${host}` || type !== "application/json")
    return refusal(403, "A mark can be saved only from the viewer's own page.");
  if (!(Number(length) <= MARK_BYTES))
    return refusal(413, `A mark must state its length, of at most ${MARK_BYTES} bytes.`);
  const mark = markSchema.safeParse(parseJson(await text(request))).data;
  if (!mark) return refusal(400, "That is not a mark.");
  const { dir, rows } = latest().run;
  if (!rows.some((row) => appliesTo(mark, row)))
    return refusal(409, "The run has no such verdict now. Reload the page.");
  addMark(dir, mark);
  return json(mark);
}
