import { InputError } from "../../../core/errors.ts";
import type { RowChange } from "../../../core/events.ts";
import { applyChange, type Change } from "../application.ts";
import type { ManagedInstance } from "./instance.ts";
import { changesBetween, type Snapshot } from "./snapshot.ts";

/** The instances of one trial, as one set of tables. */
export class Sites {
  readonly instances: ManagedInstance[] = [];
  #latest: Snapshot = new Map();
  #reading: Promise<unknown> = Promise.resolve();

  /** Each change goes to the application that its table names, or else to the first that has such a table. */
  async apply(changes: readonly Change[]): Promise<void> {
    let left = changes;
    for (const instance of this.instances) {
      if (left.length === 0) return;
      const prefix = `${instance.application.name}.`;
      await instance.edit((sql) => {
        left = left.filter((change) => {
          const table = change.table.startsWith(prefix) ? change.table.slice(prefix.length) : change.table;
          const isHere = sql("SELECT 1 FROM sqlite_schema WHERE name = ?", table).length > 0;
          if (isHere) applyChange(sql, { ...change, table });
          return !isHere;
        });
      });
    }
    if (left[0]) throw new InputError(`No application of the task has the table "${left[0].table}".`);
  }

  /** The tables now, and what has changed since they were last read. Readings take turns, so each change is in one. */
  read(): Promise<{ snapshot: Snapshot; changes: RowChange[] }> {
    const reading = this.#reading.then(async () => {
      const snapshot = new Map<string, string>();
      for (const instance of this.instances)
        for (const [table, lines] of await instance.snapshot())
          snapshot.set(snapshot.has(table) ? `${instance.application.name}.${table}` : table, lines);
      const changes = this.#latest.size > 0 ? changesBetween(this.#latest, snapshot) : [];
      this.#latest = snapshot;
      return { snapshot, changes };
    });
    this.#reading = reading.catch(() => {});
    return reading;
  }
}

/** Signs a user in, and gives the cookies for the browser. */
export async function signIn(instance: ManagedInstance, user: string) {
  const cookies = new Map<string, string>();
  async function request(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    if (cookies.size > 0) headers.set("cookie", [...cookies].map((pair) => pair.join("=")).join("; "));
    const response = await instance.request(path, { ...init, headers });
    for (const line of response.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (/^(?:"")?$/.test(value)) cookies.delete(name);
      else cookies.set(name, value);
    }
    return response;
  }
  await instance.application.signIn(user, { request, cookies });
  return [...cookies].map(([name, value]) => ({ name, value, url: instance.application.origin }));
}
