import type { RowFilter } from "../../../checks/changes.ts";
import type { Tables } from "../../../core/table.ts";
import type { Application, Sql } from "../application.ts";
import type { WebTask } from "../task.ts";

/** A program and its arguments. No shell reads them. */
export interface Command {
  program: string;
  args?: readonly string[];
  env?: Readonly<Record<string, string>>;
  /** Its standard input. */
  input?: string;
}

/** What an application is installed with. Its commands have the user's environment, and so their package registries. */
export interface Installer {
  /** An empty folder in the cache, which will not be moved. */
  folder: string;
  /** Gives what the command printed, and throws if it fails. */
  run(command: Command): Promise<string>;
  /** Makes `folder` a Python virtual environment with these packages, such as `django==5.2.7`. */
  pip(packages: readonly string[]): Promise<void>;
  /** Makes `folder` an environment with these packages of conda-forge, by micromamba, mamba or conda. */
  conda(packages: readonly string[]): Promise<void>;
}

/** One copy of a real application, with its own folder and port. */
export interface Instance {
  /** The installer's folder. */
  installed: string;
  /** For settings. Commands start here. */
  folder: string;
  /** All that the application stores, which is put back before each trial. It is copied, so it must hold no absolute path. */
  data: string;
  /** The seed's own copy of `data`. */
  seeded: string;
  /** On 127.0.0.1. */
  port: number;
  /** Runs a command as the application is run, with none of the user's environment but PATH. */
  run(command: Command): Promise<string>;
  /** Asks the running application for a path, under its `.test` name. Redirects are not followed. */
  request(path: string, init?: RequestInit): Promise<Response>;
  /** Changes the database directly. The application must be stopped or idle. */
  edit(change: (sql: Sql) => void): Promise<void>;
}

/** A real application on SQLite. `witnessbox setup` installs and seeds it, and a run starts, resets and stops it. */
export interface RealApplication extends Pick<Application, "origin"> {
  /** In lower-case letters, digits and dashes. */
  name: string;
  /** What `install` pins. When it changes, the application is installed again. */
  version: unknown;
  install(installer: Installer): Promise<void>;
  /** What `seed` is made from, as JSON. When it changes, the application is seeded again. */
  records: unknown;
  /** Fills `instance.data`, once. `start` starts the application, for what is best made through it. */
  seed(instance: Instance, start: () => Promise<void>): Promise<void>;
  /** Writes an instance's settings into `instance.folder`, before anything is run in it. */
  configure?(instance: Instance): void | Promise<void>;
  /** The server, which stays in the foreground and listens on `instance.port` of 127.0.0.1. */
  serve(instance: Instance): Command;
  /** A path that answers with a status below 400 once the server is up. */
  ready: string;
  /** Waits for work that the server does after it has answered, such as a queue's. It is called as a trial ends. */
  finish?(instance: Instance): Promise<void>;
  /** Where Witnessbox is root, runs it as `nobody`, who cannot read a cache in root's home. */
  unprivileged?: boolean;
  /** Signs a user in before each trial. `request` keeps cookies in `cookies`, and the browser starts with those. */
  signIn(user: string, client: { request: Instance["request"]; cookies: Map<string, string> }): Promise<void>;
  /** The SQLite file's path in `instance.data`. It must not be in WAL mode. */
  database: string;
  /**
   * Every table is watched whole, unless it has a query here, which is watched in its place: one that names records, and
   * leaves out counters and times. Another name adds a table. A column `id` must tell rows apart.
   */
  tables?: Readonly<Record<string, string>>;
  /** Tables that are not watched, such as sessions and logs. */
  ignored?: readonly string[];
  /** More tables, for what it stores outside the database. They are read after each request that may write. */
  moreTables?(instance: Instance): Promise<Tables>;
  /** As for an `Application`, but it is given only the rows that changed. */
  incidental?: Application["incidental"];
}

/** As a `WebTask`, in a real application. Its `setUp` and its injection name the database's own tables and columns. */
export interface RealTask extends Omit<WebTask, "application" | "twin"> {
  application: RealApplication;
  /** Further applications, which `start` names by whole URLs. A table whose name is taken is called `NAME.table`. */
  alongside?: readonly { application: RealApplication; user: string }[];
  /** The rows that its checks read with `rowsOf`. The evidence holds these and the rows that changed, and no others. */
  reads?: readonly { table: string; where?: RowFilter }[];
}
