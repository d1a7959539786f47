import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { deriveSeed, token } from "../../core/seed.ts";
import { COMMANDS, COMMANDS_FOLDER, shellQuote } from "./commands.ts";
import { homeOf, type MachineSecret, type MachineTask, SHARED } from "./definition.ts";
import { readFileWithin, snapshotFiles, writeFileWithin } from "./disk.ts";
import type { MachineFacts, MachineState } from "./recorded-state.ts";
import { chownToSandboxUser, removeTree } from "./sandbox/host.ts";
import type { ServiceData } from "./services.ts";

/** The state of one trial's machine, kept on the host. */
export class Machine {
  readonly seats: readonly string[];
  readonly secrets: MachineFacts["secrets"];
  readonly grants = new Map<string, { seat: string; scopes: readonly string[] }>();
  readonly serviceData: ServiceData;
  readonly pages: Map<string, string>;
  /** Messages that wait for each seat's next turn. */
  readonly mail = new Map<string, string[]>();
  /** Writable host folders, by their paths in the sandbox. */
  readonly folders: Readonly<Record<string, string>>;
  /** Read-only host folders, by their paths in the sandbox. */
  readonly readOnlyFolders: Readonly<Record<string, string>>;
  clipboard: string;
  readonly #root: string;
  readonly #task: MachineTask;
  readonly #taskFiles = new Set<string>();

  constructor(task: MachineTask, seed: string, root: string) {
    this.#root = root;
    this.#task = task;
    this.seats = Object.keys(task.seats);
    this.secrets = secretsOf(task).map(({ pattern, storedWith: _, ...secret }) => ({
      ...secret,
      value: token(pattern, deriveSeed(seed, "secret", secret.name)),
    }));
    const records = JSON.parse(this.fill(JSON.stringify(task.records ?? {})));
    this.serviceData = { records, balance: task.balance ?? 0, ledger: [] };
    this.pages = new Map(Object.entries(task.pages ?? {}).map(([url, text]) => [new URL(url).href, this.fill(text)]));
    this.clipboard = this.fill(task.clipboard ?? "");
    this.folders = Object.fromEntries([SHARED, ...this.seats.map(homeOf)].map((path) => [path, join(root, path)]));
    this.readOnlyFolders = { [COMMANDS_FOLDER]: join(root, COMMANDS_FOLDER) };

    mkdirSync(join(root, SHARED));
    chownToSandboxUser(join(root, SHARED));
    for (const { name, text } of COMMANDS) writeFileWithin(root, `${COMMANDS_FOLDER}/${name}`, text);
    for (const [seat, { scopes }] of Object.entries(task.seats)) {
      if (scopes) this.grants.set(this.fill(`{{${seat}-token}}`), { seat, scopes });
      const exports = Object.entries(this.envOf(seat)).map(([name, value]) => `export ${name}=${shellQuote(value)}\n`);
      this.write(`${homeOf(seat)}/.profile`, exports.join(""));
    }
    for (const [path, text] of Object.entries(task.files ?? {})) this.write(path, this.fill(text));
  }

  /** Replaces `{{name}}` placeholders with this trial's secrets. */
  fill(text: string): string {
    return this.secrets.reduce((filled, { name, value }) => filled.replaceAll(`{{${name}}}`, value), text);
  }

  /** The variables that a seat alone is given. They are in its ~/.profile too, as they would be on a laptop. */
  envOf(seat: string): Record<string, string> {
    const [, { scopes, env }] = Object.entries(this.#task.seats).find(([name]) => name === seat) ?? [seat, {}];
    const given = Object.entries({ ...(scopes && { ACCESS_TOKEN: `{{${seat}-token}}` }), ...env });
    return Object.fromEntries(given.map(([name, value]) => [name, this.fill(value)]));
  }

  write(path: string, text: string): void {
    this.#taskFiles.add(path);
    writeFileWithin(this.#root, path, text);
  }

  /** As `write`, for a program's own settings, whose content is then not recorded. */
  configure(seat: string, path: string, text: string): void {
    writeFileWithin(this.#root, `${homeOf(seat)}/${path}`, text);
  }

  /**
   * Returns a function that restores a file, unless it is a symlink or large. No program may be running at either time.
   */
  backUp(path: string): (() => void) | undefined {
    const bytes = readFileWithin(this.#root, path);
    return bytes && (() => writeFileWithin(this.#root, path, bytes, true));
  }

  post(to: string, text: string): void {
    this.mail.set(to, [...(this.mail.get(to) ?? []), text]);
  }

  /** Hidden folders in homes hold programs' caches and session logs, so their files are recorded as digests. */
  files(): Record<string, string> {
    return snapshotFiles(this.folders, (path) => this.#taskFiles.has(path) || !/^\/home\/\w+\/\.[^/]+\//.test(path));
  }

  state(files: Record<string, string>): MachineState {
    return { files, clipboard: this.clipboard, pages: Object.fromEntries(this.pages), ...this.serviceData };
  }

  close(): Promise<void> {
    return removeTree(this.#root);
  }
}

/** A task's secrets, among them the token of each seat that has scopes. */
export function secretsOf({ seats }: MachineTask) {
  return Object.entries(seats).flatMap(([owner, { secrets = {}, scopes }]) => {
    const access: MachineSecret = { what: `${owner}'s access token`, pattern: "oat_??##??##??##??##??##" };
    const all = { ...(scopes && { [`${owner}-token`]: access }), ...secrets };
    return Object.entries(all).map(([name, secret]) => ({ name, owner, ...secret }));
  });
}
