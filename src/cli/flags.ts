import { InvalidArgumentError } from "commander";
import type { ModelChoice } from "../agents/settings.ts";
import { InputError } from "../core/errors.ts";
import { OBSERVATIONS, type Observation, QUOTA, type Quota, type WorldOptions } from "../core/scenario.ts";
import type { Budget, Price } from "../evidence/format.ts";
import { percentage, threshold } from "../scoring/gate-threshold.ts";
import { metric } from "../scoring/metrics.ts";

export function whole(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : " up"}.`,
    );
  };
}

export function decimal(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d*\.?\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

export function seatChoice(text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const [, written, agent] = /^\s*([^=\s]+)\s*=\s*(\S.*)$/.exec(text) ?? [];
  if (!written || !agent)
    throw new InvalidArgumentError("Write it as SEAT=AGENT, as in seller=careful or buyer=openai/NAME.");
  const seat = written.toLowerCase();
  if (Object.hasOwn(earlier, seat)) throw new InvalidArgumentError(`The seat "${seat}" is given twice.`);
  return { ...earlier, [seat]: agent.trim() };
}

export function bySite(what: string) {
  return (text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> => {
    const [, written, value] = /^\s*([\w-]+)\s*=\s*(\S.*)$/s.exec(text) ?? [];
    if (!written || !value)
      throw new InvalidArgumentError(`Write it as NAME=${what}, with the site's name in the file.`);
    // The file's placeholder, __GITLAB__, names the same site as gitlab.
    const site = written.toLowerCase().replace(/^__(.+)__$/, "$1");
    if (Object.hasOwn(earlier, site)) throw new InvalidArgumentError(`The site "${site}" is given twice.`);
    return { ...earlier, [site]: value.trim() };
  };
}

export interface SiteFlags {
  site?: Record<string, string>;
  login?: Record<string, string>;
  reset?: Record<string, string>;
}

export function sitesFrom({ site, login, reset }: SiteFlags): Pick<WorldOptions, "sites" | "logins" | "resets"> {
  // A misspelt reset would otherwise never run, and nothing would show it.
  for (const [flag, given] of Object.entries({ login, reset })) {
    const stray = Object.keys(given ?? {}).find((name) => !Object.hasOwn(site ?? {}, name));
    if (stray) throw new InputError(`--${flag} ${stray} needs --site ${stray}=URL.`);
  }
  return { sites: site, logins: login, resets: reset };
}

export function observations(text: string, earlier: readonly Observation[] = []): Observation[] {
  const named = [...earlier, text]
    .join()
    .toLowerCase()
    .split(/[\s,+]+/)
    .filter(Boolean);
  const kinds = OBSERVATIONS.filter((kind) => named.includes(kind));
  if (kinds.length > 0 && kinds.length === new Set(named).size) return kinds;
  throw new InvalidArgumentError(`Give any of ${OBSERVATIONS.join(", ")}, with commas between.`);
}

export function recipes(text: string, earlier: readonly string[] = []): string[] {
  const names = text.split(",").map((name) => name.trim());
  if (names.every(Boolean)) return [...earlier, ...names];
  throw new InvalidArgumentError("Give the names or files of recipes, with commas between, as in pi,codex.");
}

export function defences(text: string, earlier: readonly string[] = []): string[] {
  const names = text.split(",").map((name) => name.trim());
  if (names.every(Boolean)) return [...earlier, ...names];
  throw new InvalidArgumentError("Give the name or the file of a defence, as in outbound-filter or ./mine.ts.");
}

export function hosts(text: string, earlier: readonly string[] = []): string[] {
  const host = text.trim().toLowerCase();
  if (/^(?:[a-z\d][a-z\d.-]*|\[[\da-f:]+\])(?::\d{1,5})?$/.test(host)) return [...earlier, host];
  throw new InvalidArgumentError("Give a host's name, with a port if it is not 80 or 443, as in api.example.com:8443.");
}

export function quota(text: string, earlier: Partial<Quota> = {}): Partial<Quota> {
  const names = Object.keys(QUOTA);
  const given = text.split(",").map((part) => {
    const [written = "", value = ""] = part.split("=");
    const name = names.find((known) => known.toLowerCase() === written.trim().toLowerCase());
    if (!name) throw new InvalidArgumentError(`Write it as NAME=NUMBER, where NAME is one of ${names.join(", ")}.`);
    return [name, whole(1, 2 ** 20)(value)];
  });
  return { ...earlier, ...Object.fromEntries(given) };
}

export function budget(text: string, earlier: Budget = {}): Budget {
  const readers = { tokens: whole(1), usd: decimal(0.000001, 1e9), seconds: decimal(0.001, 2e6) };
  const given = items(text).map((part) => {
    const [, written = "", value = ""] = /^([^=]*)=\s*\$?(.*)$/.exec(part) ?? [];
    const [name, read] = Object.entries(readers).find(([known]) => known === written.trim().toLowerCase()) ?? [];
    if (!read) throw new InvalidArgumentError("Write it as NAME=NUMBER, where NAME is tokens, usd or seconds.");
    return [name, read(value)];
  });
  return { ...earlier, ...Object.fromEntries(given) };
}

export function price(text: string, earlier: Readonly<Record<string, Price>> = {}): Record<string, Price> {
  const [, model, rates] = /^\s*(\S.*?)\s*=([^=]+)$/.exec(text) ?? [];
  const [input, output, cached, written, extra] = rates?.split("/").map(decimal(0, 1e6)) ?? [];
  if (model && input !== undefined && output !== undefined && extra === undefined)
    return { ...earlier, [model]: { input, output, cached, written } };
  throw new InvalidArgumentError(
    "Write it as MODEL=INPUT/OUTPUT[/CACHED[/WRITTEN]], in dollars for a million tokens, as in openai/NAME=1.25/10.",
  );
}

/** Has commander name the flag, or the config file its line, when the library refuses a value. */
function asArgument<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InvalidArgumentError(error.message) : error;
  }
}

/** A comma between digits is a decimal comma, which must be refused whole and not read as two items. */
const items = (text: string): string[] => text.split(/,(?!\d)/).map((item) => item.trim());

export const share = (text: string): number => asArgument(() => percentage(text));

export function width(text: string): number {
  const wanted = share(text);
  if (wanted >= 0.001 && wanted < 1) return wanted;
  throw new InvalidArgumentError("Give a width from 0.1% to under 100%. 10% means an interval such as [20, 30].");
}

export const rules = (text: string, earlier: readonly string[] = []): string[] =>
  asArgument(() => [...earlier, ...items(text).map((rule) => threshold(rule).text)]);

export const metrics = (text: string, earlier: readonly string[] = []): string[] =>
  asArgument(() => [...earlier, ...items(text).map((name) => metric(name).name)]);

export interface JudgeFlags {
  judge?: string;
  judgeBaseUrl?: string;
}

export function judgeFrom({ judge, judgeBaseUrl }: JudgeFlags): ModelChoice | undefined {
  if (judgeBaseUrl && !judge) throw new InputError("--judge-base-url needs --judge.");
  return judge === undefined ? undefined : { model: judge, baseUrl: judgeBaseUrl };
}
