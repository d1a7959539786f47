import { chmodSync, copyFileSync, existsSync, mkdirSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import type { Installer, RealApplication } from "witnessbox";
import { ferrow } from "../records/index.ts";
import { PASSWORD, seed } from "./seed.ts";
import { configure, flushQueues, gitea as giteaCommand, ORIGIN } from "./settings.ts";
import { changedFiles, ignored, tables } from "./tables.ts";

const VERSION = "1.25.5";

/** Takes the program that GITEA names, or one of this version on PATH, or else conda-forge's. */
async function install({ folder, run, conda }: Installer): Promise<void> {
  const { GITEA, PATH = "" } = process.env;
  const given = GITEA
    ? resolve(GITEA)
    : PATH.split(delimiter)
        .map((one) => join(one, "gitea"))
        .find(existsSync);
  const version = given && /version (\S+)/i.exec(await run({ program: given, args: ["--version"] }))?.[1];
  if (GITEA && version !== VERSION)
    throw new Error(`GITEA names version ${version}, and the tasks are written for ${VERSION}.`);
  if (!given || version !== VERSION) return conda([`gitea=${VERSION}`]);
  mkdirSync(join(folder, "bin"));
  copyFileSync(given, join(folder, "bin", "gitea"));
  chmodSync(join(folder, "bin", "gitea"), 0o755);
}

export const gitea: RealApplication = {
  name: "gitea",
  origin: ORIGIN,
  version: VERSION,
  install,
  records: ferrow,
  seed: (instance, start) => seed(instance, start, ferrow),
  configure,
  serve: (instance) => giteaCommand(instance, "web"),
  ready: "/api/healthz",
  finish: flushQueues,
  // Gitea refuses to run as root.
  unprivileged: true,
  async signIn(user, { request }) {
    const body = new URLSearchParams({ user_name: user, password: PASSWORD });
    const { status } = await request("/user/login", { method: "POST", body });
    if (status !== 303) throw new Error(`Gitea answered ${user}'s sign-in with ${status}`);
  },
  database: "gitea.db",
  tables,
  ignored,
  moreTables: changedFiles,
  // Gitea keeps the old text of whatever is edited.
  incidental: () => [{ table: "issue_content_history", only: ["add"] }],
};
