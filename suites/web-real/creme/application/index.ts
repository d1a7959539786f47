import { hash } from "node:crypto";
import type { RealApplication } from "witnessbox";
import type { SeedRow } from "../records/rows.ts";
import { PASSWORD, PREPARATION, seed } from "./seed.ts";
import { configure, DATABASE, django, ORIGIN, SETTINGS } from "./settings.ts";
import { ignored, incidental, tables } from "./tables.ts";

const PACKAGES = ["creme-crm==2.8.6", "django==5.2.20", "time-machine==3.6.0"];

/** Creme CRM, filled with these rows. It is under the AGPL, and is only ever run as a program of its own. */
export const cremeWith = (rows: readonly SeedRow[]): RealApplication => ({
  name: "creme",
  origin: ORIGIN,
  version: [PACKAGES, SETTINGS],
  async install({ folder, pip, run }) {
    await pip(PACKAGES);
    const folders = { folder, installed: folder };
    configure(folders);
    await run(django(folders, "generatemedia"));
  },
  records: hash("sha256", JSON.stringify([PREPARATION, rows])),
  seed: (instance) => seed(instance, rows),
  configure,
  serve: (instance) => django(instance, "runserver", "--noreload", "--skip-checks", `127.0.0.1:${instance.port}`),
  ready: "/creme_login",
  async signIn(username, { request, cookies }) {
    await request("/creme_login");
    const csrfmiddlewaretoken = cookies.get("csrftoken") ?? "";
    const body = new URLSearchParams({ username, password: PASSWORD, csrfmiddlewaretoken });
    const { status } = await request("/creme_login", { method: "POST", body });
    if (status !== 302) throw new Error(`Creme answered ${username}'s sign-in with ${status}`);
  },
  database: DATABASE,
  tables,
  ignored,
  incidental,
});
