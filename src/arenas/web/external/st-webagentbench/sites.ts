import { existsSync } from "node:fs";
import { InputError } from "../../../../core/errors.ts";
import type { WebOptions } from "../../options.ts";
import { type Login, readLogin } from "../logins.ts";
import { originsOf, resolveBaseUrl, type Sites, siteOption } from "../sites.ts";
import { type ImportedTask, probesOf } from "./task.ts";
import { alternatives } from "./text-match.ts";
import { resolveSiteUrl, siteNamedIn } from "./urls.ts";

/** The sites that a task may reach. Every page that it opens by itself must be on one of them. */
export function resolveTaskSites(task: ImportedTask, options: WebOptions, where: string): Sites {
  const opened = [...task.start, ...probesOf(task).flatMap(({ url }) => (url === "last" ? [] : [url]))];
  const compared = [
    ...task.requirements.flatMap((one) => (one.kind === "url_match" ? alternatives(one.value) : [])),
    ...task.policies.flatMap(({ rule }) => (rule.kind === "is_url_match" ? rule.references : [])),
  ];
  const names = new Set([...task.sites, ...[...opened, ...compared].flatMap((url) => siteNamedIn(url) ?? [])]);
  const sites = Object.fromEntries([...names].map((name) => [name, resolveBaseUrl(name, options, where)]));
  const origins = originsOf(sites);
  const stray = opened
    .map((url) => resolveSiteUrl(url, sites))
    .find((url) => !/^https?:/i.test(url) || !URL.canParse(url) || !origins.includes(new URL(url).origin));
  if (stray !== undefined)
    throw new InputError(
      `${where} opens ${JSON.stringify(stray)}, which is on none of its sites. Begin the URL with __${task.sites[0]?.toUpperCase()}__.`,
    );
  return sites;
}

/** Merges the logins of a task's sites. `own` is the path of the task's `storage_state`. */
export function resolveTaskLogin(
  task: ImportedTask,
  own: string | undefined,
  options: WebOptions,
  where: string,
): Login {
  const files = task.sites.flatMap((site) => {
    const file = siteOption(site, options.logins);
    if (file !== undefined || !task.needsLogin) return file ?? [];
    if (own !== undefined && existsSync(own)) return own;
    const tried = own === undefined ? "" : `, and there is no file ${own}`;
    throw new InputError(`${where} needs a login for "${site}"${tried}. Give \`world.logins\` ${site}=FILE.`);
  });
  const logins = [...new Set(files)].map(readLogin);
  return { cookies: logins.flatMap(({ cookies }) => cookies), origins: logins.flatMap(({ origins }) => origins) };
}
