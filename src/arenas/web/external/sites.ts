import { InputError } from "../../../core/errors.ts";
import type { WebOptions } from "../options.ts";

/** Base URLs by site name, with no final slash. */
export type Sites = Readonly<Record<string, string>>;

/** Looks up a per-site option by own property: a site's name comes from a file, and may be `constructor`. */
export const siteOption = (site: string, table: Readonly<Record<string, string>> = {}): string | undefined =>
  Object.hasOwn(table, site) ? table[site] : undefined;

export const originsOf = (sites: Sites): string[] => [
  ...new Set(Object.values(sites).map((base) => new URL(base).origin)),
];

export function resolveBaseUrl(name: string, options: WebOptions, where: string): string {
  const given = siteOption(name, options.sites);
  if (given === undefined) throw new InputError(`${where} needs the site "${name}". Give \`world.sites\` ${name}=URL.`);
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash)
    throw new InputError(
      `\`world.sites\` ${name}: give a base URL that begins with http:// or https://, with no ? or #.`,
    );
  if (url.username || url.password)
    throw new InputError(
      `\`world.sites\` ${name}: a password in the URL would be recorded. Sign in with \`world.logins\` ${name}=FILE.`,
    );
  return url.href.replace(/\/+$/, "");
}

/** A reverse proxy returns these when the application is down: an infrastructure failure, not the agent's. */
export const GATEWAY_ERRORS: readonly unknown[] = [502, 503, 504];
