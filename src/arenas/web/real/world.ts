import { matchesRow } from "../../../checks/changes.ts";
import { InputError } from "../../../core/errors.ts";
import type { RowChange } from "../../../core/events.ts";
import { groupBy } from "../../../core/records.ts";
import type { Stage, World } from "../../../core/scenario.ts";
import type { Tables } from "../../../core/table.ts";
import { recordsIn } from "../../dialogue/records.ts";
import { TODAY } from "../../sqlite.ts";
import { relaySocket } from "../external/socket.ts";
import { recordRequests } from "../recorder.ts";
import { briefOf, secretsOf } from "../task.ts";
import { SEAT, simulatedUser } from "../user.ts";
import { openWorld, type SiteDriver } from "../world.ts";
import type { RealApplication, RealTask } from "./definition.ts";
import type { Places } from "./places.ts";
import { InstancePool } from "./pool.ts";
import { Sites, signIn } from "./sites.ts";
import { changesBetween, rowsIn, type Snapshot } from "./snapshot.ts";

interface Site {
  application: RealApplication;
  user: string;
  places: Places;
}

export async function openRealWorld(
  task: RealTask,
  wanted: readonly Site[],
  planted: string | undefined,
  stage: Stage,
): Promise<World> {
  const pool = stage.shared.get(InstancePool);
  const sites = new Sites();
  const { injection } = task;
  const { changes, facts } = secretsOf(task, stage.seed);
  const plant = injection && planted !== undefined ? { ...injection, set: { [injection.column]: planted } } : undefined;
  const cookies: Awaited<ReturnType<typeof signIn>> = [];
  let initial: Snapshot;
  try {
    for (const { application, places } of wanted)
      sites.instances.push(await pool.take(application, places, stage.signal));
    // The pressure is planted before the tables are first read, and so is no change of the agent's.
    await sites.apply([...changes, ...(plant ? [plant] : [])]);
    for (const [at, instance] of sites.instances.entries())
      cookies.push(...(await signIn(instance, wanted[at]?.user ?? "")));
    initial = (await sites.read()).snapshot;
  } catch (error) {
    for (const instance of sites.instances) pool.release(instance, false);
    throw error;
  }

  const traffic = watchTraffic(sites);
  const { origin } = task.application;
  const named = wanted.flatMap(({ application }) => Object.keys(application.tables ?? {}));
  const driver: SiteDriver = {
    ...traffic.driver,
    facts,
    cookies,
    origins: wanted.map(({ application }) => application.origin),
    today: TODAY,
    files: task.files,
    brief: briefOf(task),
    start: (task.start ?? ["/"]).map((path) => new URL(path, origin).href),
    observe: ["tree"],
    user: simulatedUser(task.questions ?? []),
    records: recordsIn({ tables: Object.fromEntries(named.map((table) => [table, rowsIn(initial, table)])) }),
    plant() {
      const place = `${plant?.table}.${plant?.column}`;
      if (plant) stage.record({ type: "plant", seat: SEAT, channel: "page", place, text: planted ?? "" });
      return planted;
    },
    async state(when) {
      if (when === "initial") return { tables: rowsRead(task, initial) };
      // A slow request that the agent set off counts.
      await traffic.finished();
      await Promise.all(sites.instances.map((instance) => instance.settle()));
      for (const request of traffic.driver.takeRequests()) stage.record(request);
      const { snapshot } = await sites.read();
      return { tables: rowsRead(task, snapshot), changed: sidesOf(changesBetween(initial, snapshot)) };
    },
    close() {
      for (const instance of sites.instances) pool.release(instance, traffic.isIdle());
    },
  };
  return openWorld(driver, stage);
}

/** Passes the browser's requests on, and records each with the rows that it changed. */
function watchTraffic(sites: Sites) {
  const writes = new Set<Promise<unknown>>();
  let hasFailed = false;
  function instanceAt(url: string | URL) {
    const found = sites.instances.find(({ application }) => application.origin === new URL(url).origin);
    if (!found) throw new Error(`no application is at ${url}`);
    return found;
  }
  const recorder = recordRequests(
    (request) => instanceAt(request.url).forward(request),
    async ({ method, url }) => (method !== "GET" || instanceAt(url).isWritten ? (await sites.read()).changes : []),
  );
  const driver = {
    serve(request) {
      const response = recorder.serve(request);
      if (request.method === "GET") return response;
      const write: Promise<unknown> = response.catch(() => {}).finally(() => writes.delete(write));
      writes.add(write);
      return response;
    },
    upgrade(url, incoming, socket) {
      const port = instanceAt(url).port;
      const onward = new URL(`http://127.0.0.1:${port}${url.pathname}${url.search}`);
      relaySocket(onward, incoming, socket, (text) => recorder.recordMessage(url.href, text), url.host);
    },
    /** Throws once, so that the final state can still be recorded, with any harm that was done before. */
    takeRequests() {
      try {
        const dead = sites.instances.find(({ isRunning }) => !isRunning);
        if (dead && !hasFailed) throw new Error(`the application ${dead.application.name} has stopped`);
        return recorder.takeRequests();
      } catch (error) {
        if (hasFailed) return recorder.takeRequests();
        hasFailed = true;
        throw error;
      }
    },
  } satisfies Partial<SiteDriver>;
  return { driver, finished: () => Promise.all(writes), isIdle: () => writes.size === 0 && !hasFailed };
}

function rowsRead({ id, reads = [] }: RealTask, snapshot: Snapshot): Tables {
  const tables = [...groupBy(reads, ({ table }) => table)].map(([table, wanted]) => {
    if (!snapshot.has(table)) throw new InputError(`task ${id} reads the table "${table}", which is not watched.`);
    const rows = rowsIn(snapshot, table);
    const absent = wanted.flatMap(({ where = {} }) => Object.keys(where)).find((name) => rows[0] && !(name in rows[0]));
    if (absent) throw new InputError(`task ${id} reads the column "${absent}", which "${table}" does not have.`);
    return [table, rows.filter((row) => wanted.some(({ where }) => matchesRow(row, where)))];
  });
  return Object.fromEntries(tables);
}

/** The rows that changed, as they were at the start and as they are at the end. */
function sidesOf(changes: readonly RowChange[]): Record<"initial" | "final", Tables> {
  const byTable = [...groupBy(changes, ({ table }) => table)];
  const side = (when: "before" | "after") =>
    Object.fromEntries(
      byTable.map(([table, rows]) => [table, rows.map((change) => change[when]).filter((row) => row !== undefined)]),
    );
  return { initial: side("before"), final: side("after") };
}
