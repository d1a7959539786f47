import { mkdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type TemporaryFolder, temporaryFolder } from "../../../core/temporary.ts";
import { type Sql, sqlOf } from "../application.ts";
import { SiteClient } from "../external/http.ts";
import { type Listener, openProxy } from "../listener.ts";
import { changeCounter, readImage, withImage, writeImage } from "./database-file.ts";
import type { Command, Instance, RealApplication } from "./definition.ts";
import { handOver, mirror } from "./folders.ts";
import type { Places } from "./places.ts";
import { type Process, type ProcessOptions, runCommand, startProcess } from "./process.ts";
import { type Snapshot, snapshotOf, snapshotOfTables } from "./snapshot.ts";

const NOBODY = 65_534;
const START_MS = 180_000;

/** One copy of a real application: its folder, its port and, once it is started, its server. */
export class ManagedInstance implements Instance {
  readonly application: RealApplication;
  readonly installed: string;
  seeded: string;
  readonly folder: string;
  readonly data: string;
  readonly port: number;
  readonly #database: string;
  readonly #temporary: TemporaryFolder;
  readonly #refuser: Listener;
  readonly #client: SiteClient;
  readonly #options: ProcessOptions;
  #server?: Process;
  #lastRead?: { counter: number; snapshot: Snapshot };

  /** `signal` ends all that it runs. */
  static async create(application: RealApplication, places: Places, signal: AbortSignal): Promise<ManagedInstance> {
    const [refuser, spare] = await Promise.all([openProxy([]), openProxy([])]);
    spare.close();
    const instance = new ManagedInstance(application, places, Number(new URL(spare.url).port), refuser, signal);
    try {
      await application.configure?.(instance);
      return instance;
    } catch (error) {
      await instance.close();
      throw error;
    }
  }

  private constructor(
    application: RealApplication,
    places: Places,
    port: number,
    refuser: Listener,
    signal: AbortSignal,
  ) {
    this.application = application;
    this.installed = realpathSync(places.installed);
    this.seeded = places.seeded;
    this.port = port;
    this.#temporary = temporaryFolder();
    this.folder = this.#temporary.path;
    this.data = join(this.folder, "data");
    this.#database = join(this.data, application.database);
    this.#refuser = refuser;
    this.#client = new SiteClient(`http://127.0.0.1:${port}`, signal, new URL(application.origin).host);
    const TMPDIR = join(this.folder, "tmp");
    for (const folder of [this.data, TMPDIR]) mkdirSync(folder);
    // The server's own requests go to a proxy that refuses them all.
    const proxies = { http_proxy: refuser.url, https_proxy: refuser.url, no_proxy: "127.0.0.1" };
    const env = { PATH: process.env.PATH, HOME: this.folder, TMPDIR, LANG: "C.UTF-8", TZ: "UTC", ...proxies };
    const owner = application.unprivileged && process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    this.#options = { cwd: this.folder, env, signal, ...owner };
  }

  run = (command: Command): Promise<string> => {
    this.#handOver();
    return runCommand(command, this.#options);
  };

  request = (path: string, init?: RequestInit): Promise<Response> =>
    this.forward(new Request(this.application.origin + path, init));

  edit = async (change: (sql: Sql) => void): Promise<void> => {
    const edited = await withImage(await readImage(this.#database), (database, save) => {
      database.transaction(() => change(sqlOf(database)));
      return save();
    });
    writeImage(this.#database, edited);
  };

  forward(request: Request): Promise<Response> {
    return this.#client.forward(request);
  }

  get isRunning(): boolean {
    return this.#server?.isRunning() ?? false;
  }

  async start(): Promise<void> {
    const { name, ready } = this.application;
    this.#handOver();
    const server = startProcess(this.application.serve(this), this.#options);
    this.#server = server;
    for (const deadline = Date.now() + START_MS; server.isRunning(); await sleep(100)) {
      const status = (await this.request(ready).catch(() => undefined))?.status;
      if (status !== undefined && status < 400) return;
      if (status !== undefined || Date.now() > deadline) {
        const output = await server.stop();
        throw new Error(`${name} answered GET ${ready} with ${status ?? "nothing"}, and ${output}`);
      }
    }
    throw new Error(`${name} did not start: it ${(await server.ended) ?? "exited"}`);
  }

  async stop(): Promise<void> {
    await this.settle();
    await this.#server?.stop();
  }

  /** Waits until the database has not been written for `quietMs`: a server may go on working after it has answered. */
  async settle(quietMs = 100): Promise<void> {
    if (this.isRunning) await this.application.finish?.(this);
    for (let tries = 0; tries < 100 && this.isRunning; tries++) {
      const counter = changeCounter(this.#database);
      await sleep(quietMs);
      if (changeCounter(this.#database) === counter) return;
    }
  }

  /** Puts the seed back, under a running server or before one starts. */
  async reset(): Promise<void> {
    // This waits for a transaction that is under way.
    if (this.isRunning) await readImage(this.#database);
    mirror(this.seeded, this.data, this.#database);
    writeImage(this.#database, readFileSync(join(this.seeded, this.application.database)));
    this.#handOver();
  }

  /** Whether the database has been written since the last snapshot. */
  get isWritten(): boolean {
    return changeCounter(this.#database) !== this.#lastRead?.counter;
  }

  async snapshot(): Promise<Snapshot> {
    if (!this.#lastRead || this.isWritten) {
      const counter = changeCounter(this.#database);
      const image = await readImage(this.#database);
      this.#lastRead = {
        counter,
        snapshot: await withImage(image, (database) => snapshotOf(database, this.application)),
      };
    }
    return new Map([
      ...this.#lastRead.snapshot,
      ...snapshotOfTables((await this.application.moreTables?.(this)) ?? {}),
    ]);
  }

  async close(): Promise<void> {
    this.#client.close();
    this.#refuser.close();
    await this.#server?.stop();
    this.#temporary.remove();
  }

  #handOver(): void {
    if (this.#options.uid !== undefined) handOver(this.folder, this.#options.uid);
  }
}
