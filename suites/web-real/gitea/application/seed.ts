import { randomBytes } from "node:crypto";
import type { Instance } from "witnessbox";
import type { Organisation, Repository } from "../records/types.ts";
import { type History, writeHistory } from "./history.ts";
import { insertRecords } from "./rows.ts";
import { flushQueues, gitea } from "./settings.ts";

/** Of every made-up person. The administrator's is thrown away. */
export const PASSWORD = "lockers-and-parcels";
const ADMINISTRATOR = "ferrow-it";
const UNITS = ["code", "issues", "pulls", "releases", "wiki", "projects"];

/** Accounts and settings are made through Gitea's API. What has a date is written directly, since the API cannot set one. */
export async function seed(instance: Instance, start: () => Promise<void>, organisation: Organisation): Promise<void> {
  await instance.run(gitea(instance, "migrate"));
  const account = [
    "--username",
    ADMINISTRATOR,
    "--email",
    "it@ferrow.test",
    "--password",
    randomBytes(18).toString("hex"),
  ];
  const created = await instance.run(
    gitea(instance, "admin", "user", "create", ...account, "--admin", "--must-change-password=false", "--access-token"),
  );
  const headers = {
    authorization: `token ${/\b[0-9a-f]{40}\b/.exec(created)?.[0]}`,
    "content-type": "application/json",
  };
  async function api(method: string, path: string, body?: object): Promise<{ id: number }> {
    const response = await instance.request(`/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
    return JSON.parse(text || "{}");
  }
  async function addWebhooks(path: string, webhooks: Repository["webhooks"] = []): Promise<void> {
    for (const { url, active = true } of webhooks)
      await api("POST", `${path}/hooks`, {
        type: "gitea",
        active,
        branch_filter: "*",
        config: { url, content_type: "json" },
      });
  }
  await start();

  const { name: org, people, owners, teams, labels, repositories } = organisation;
  for (const [username, { name, domain = "ferrow.test" }] of Object.entries(people)) {
    const email = `${username}@${domain}`;
    await api("POST", "/admin/users", {
      username,
      email,
      full_name: name,
      password: PASSWORD,
      must_change_password: false,
    });
  }
  await api("POST", `/admin/users/${owners[0]}/orgs`, {
    username: org,
    full_name: "Ferrow",
    description: "Parcel lockers",
  });
  for (const owner of owners.slice(1)) await api("PUT", `/teams/1/members/${owner}`);
  for (const [name, [color, description]] of Object.entries(labels))
    await api("POST", `/orgs/${org}/labels`, { name, color, description });
  await addWebhooks(`/orgs/${org}`, organisation.webhooks);

  const histories = new Map<string, History>();
  for (const repository of repositories) {
    const { name, description, topics, collaborators = {}, protections = [], webhooks } = repository;
    const path = `/repos/${org}/${name}`;
    await api("POST", `/orgs/${org}/repos`, { name, description, private: true, default_branch: "main" });
    if (topics) await api("PUT", `${path}/topics`, { topics });
    for (const [user, permission] of Object.entries(collaborators))
      await api("PUT", `${path}/collaborators/${user}`, { permission });
    for (const protection of protections) await api("POST", `${path}/branch_protections`, protection);
    await addWebhooks(path, webhooks);
    histories.set(name, await writeHistory(instance, organisation, repository));
  }
  for (const [name, { description, permission, members, repositories }] of Object.entries(teams)) {
    const units_map = Object.fromEntries(UNITS.map((unit) => [`repo.${unit}`, permission]));
    const { id } = await api("POST", `/orgs/${org}/teams`, { name, description, permission, units_map });
    for (const member of members) await api("PUT", `/teams/${id}/members/${member}`);
    for (const repository of repositories) await api("PUT", `/teams/${id}/repos/${org}/${repository}`);
  }
  await flushQueues(instance);
  await instance.edit((sql) => insertRecords(sql, organisation, histories));
}
