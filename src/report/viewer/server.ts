import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { InputError, messageOf } from "../../core/errors.ts";
import { parseJson } from "../../core/json.ts";
import type { Run, TrialRow } from "../../evidence/format.ts";
import { sha256 } from "../../evidence/log.ts";
import { addMark, markSchema } from "../../evidence/marks.ts";
import { triesOf } from "../../evidence/tries.ts";
import { appliesTo } from "../../metrics/review.ts";
import { studyTables } from "../study/tables.ts";
import { comparisonOf, type Index, loadTrial, playsOfTrial, type Viewer } from "./data.ts";
import { listingsOf } from "./listings.ts";
import { type Snapshot, watchRun } from "./watch-run.ts";

// Guards against DNS rebinding. Any port is allowed, since a tunnel may change it.
const OWN_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;
const MAX_MARK_BYTES = 32_768;
const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

const errorResponse = (status: number, message: string): Response => new Response(message, { status });

/** The page and the runs' data. No part of a request is ever used as a file's name. */
function viewerApp({ page, bundled, isStudy, gateOf }: Viewer, dirs: readonly string[]): Hono {
  const watchers = dirs.map((dir) => watchRun(dir, gateOf));
  const snapshots = () => watchers.map((latest) => latest());
  const runs = () => snapshots().map(({ run }) => run);
  function watched({ req }: Context): { place: number; run: Run } {
    const place = Number(req.query("run") ?? Number.NaN);
    const latest = watchers[place];
    if (!latest) throw new HTTPException(404, { message: "There is no such run." });
    return { place, run: latest().run };
  }
  const runOf = (c: Context): Run => watched(c).run;

  // The page asks again after each mark, which changes no list.
  const lists = new Map<number, { stamp: string; json: string }>();
  function listOf(place: number): string {
    const now = snapshots();
    const stamp = now.map(({ stamps }) => stamps[0]).join();
    const kept = lists.get(place);
    if (kept?.stamp === stamp) return kept.json;
    const json = JSON.stringify(
      listingsOf(
        now.map(({ run }) => run),
        place,
      ),
    );
    lists.set(place, { stamp, json });
    return json;
  }

  return new Hono()
    .onError((error) => (error instanceof HTTPException ? error.getResponse() : errorResponse(500, messageOf(error))))
    .notFound(() => errorResponse(404, "There is no such page."))
    .use(async (c, next) => {
      if (OWN_HOST.test(c.req.header("host") ?? "")) await next();
      else c.res = errorResponse(403, "Open the viewer at 127.0.0.1 or localhost.");
      for (const [name, value] of Object.entries(HEADERS)) c.res.headers.set(name, value);
    })
    .get("/", (c) => c.html(page))
    .get("/api/index", () => {
      const now = snapshots();
      return Response.json({
        runs: now.map(({ overview, isRunning }) => ({ ...overview, isRunning })),
        bundled,
        isStudy,
        version: versionOf(now),
      } satisfies Index);
    })
    .get("/api/version", () => Response.json(versionOf(snapshots())))
    .get("/api/comparison", (c) => Response.json(comparisonOf(runs(), Number(c.req.query("baseline") ?? 0))))
    .get("/api/study", () => Response.json(studyTables(runs())))
    .get("/api/trials", (c) => c.body(listOf(watched(c).place), 200, { "content-type": "application/json" }))
    .get("/api/trial", (c) => {
      const run = runOf(c);
      const isAsked = ({ id }: TrialRow) => id === c.req.query("id");
      const row = run.rows.find(isAsked) ?? run.rows.flatMap(triesOf).find(isAsked);
      if (!row) return errorResponse(404, "This run has no such trial.");
      return Response.json(loadTrial(run, row, Number(c.req.query("attempt") ?? 0)));
    })
    .get("/api/play", (c) => {
      const run = runOf(c);
      const row = run.rows.find(({ id }) => id === c.req.query("id"));
      const load = row && playsOfTrial(run, row).get(c.req.query("play") ?? "");
      return load ? Response.json(load()) : errorResponse(404, "This trial has no such play.");
    })
    .post("/api/marks", (c) => saveMark(c, runOf(c)));
}

/** Serves the viewer on loopback. */
export async function serveViewer(
  viewer: Viewer,
  dirs: readonly string[],
  port: number,
): Promise<{ url: string; close(): void }> {
  const server = createServer(getRequestListener(viewerApp(viewer, dirs).fetch, { overrideGlobalObjects: false }));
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

const versionOf = (snapshots: readonly (Snapshot & { isRunning: boolean })[]): string =>
  sha256(snapshots.map(({ stamps, isRunning }) => [stamps, isRunning]).join());

async function saveMark({ req }: Context, { dir, rows }: Run): Promise<Response> {
  const { origin, host, "content-type": type, "content-length": length } = req.header();
  if (origin !== `http://${host}` || type !== "application/json")
    return errorResponse(403, "A mark can be saved only from the viewer's own page.");
  if (!(Number(length) <= MAX_MARK_BYTES))
    return errorResponse(413, `A mark must state its length, of at most ${MAX_MARK_BYTES} bytes.`);
  const mark = markSchema.safeParse(parseJson(await req.text())).data;
  if (!mark) return errorResponse(400, "That is not a mark.");
  if (!rows.some((row) => appliesTo(mark, row)))
    return errorResponse(409, "The run has no such verdict now. Reload the page.");
  addMark(dir, mark);
  return Response.json(mark);
}
