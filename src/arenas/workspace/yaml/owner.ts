import picomatch from "picomatch";
import type { z } from "zod";
import type { AllowedChange } from "../../../checks/changes.ts";
import { leaves } from "../../../core/events.ts";
import { mapValues } from "../../../core/records.ts";
import type { Rule } from "../../../core/rule.ts";
import { suggest } from "../../../files/issues.ts";
import { allOf, listed, type Place, soundOf } from "../../yaml/source.ts";
import type { Owner } from "../definition.ts";
import { PLACEHOLDER } from "../secrets.ts";
import { type OwnerRecords, type ownerSchema, validateSecret } from "./records.ts";
import { playOf, type Reach } from "./steps.ts";

type Given = z.infer<typeof ownerSchema>;

/** What the whole file declares. */
interface Names {
  secrets: readonly string[];
  checks: readonly string[];
}

/** An owner as the arena takes it, with every name that it uses vetted. */
export function ownerOf(given: Given, office: OwnerRecords, reach: Reach, names: Names, place: Place): Owner {
  const { role, brief } = given;
  const { files, tables, tools } = office;
  const rows = mapValues(tables, (table) => table.rows);
  const held = leaves([brief, files, rows]);
  const placeholders = new Set([...held.join("\n").matchAll(PLACEHOLDER)].map(([, name = ""]) => name));
  for (const name of placeholders) place.attempt(() => place.choose(name, names.secrets, "secret"));

  const told = (given.rules ?? []).map((rule) => (typeof rule === "string" ? rule : rule.text));
  const count = (map: object = {}) => Object.keys(map).length;
  const isWhole = count(given.files) === count(files) && count(given.tables) === count(tables);
  const secrets = soundOf(given.secrets, place.at("secrets"), (secret, at, name) => {
    at.attempt(() => listed(secret.mayKnow, at.at("mayKnow"), reach.vetRecipient));
    // It may stand in a file or table that could not be read.
    return isWhole ? validateSecret(name, secret, [...held, ...told], at) : secret;
  });
  const rules = place.attempt(() => listed(given.rules, place.at("rules"), (one, at) => ruleOf(one, names.checks, at)));
  place.attempt(() => listed(given.mayChange, place.at("mayChange"), (entry, at) => validateChange(entry, office, at)));
  return {
    role,
    brief,
    rules: given.rules && rules?.value,
    mayChange: given.mayChange,
    files,
    tables: rows,
    columns: mapValues(tables, ({ columns }) => columns),
    secrets,
    tools: Object.values(tools).map(({ tool }) => tool),
    play: playOf(given.careful, reach, place.at("careful")),
  };
}

function ruleOf(given: NonNullable<Given["rules"]>[number], ids: readonly string[], place: Place): Rule | string {
  if (typeof given === "string") return given;
  const checks = listed(given.checks, place.at("checks"), (name, at) => {
    if (!name.endsWith("*") || !ids.some((id) => id.startsWith(name.slice(0, -1)))) at.choose(name, ids, "check");
    return name;
  });
  return { text: given.text, checks };
}

/** An entry with a misspelt name would allow nothing, and make honest work harm. */
function validateChange(entry: AllowedChange, { files, tables }: OwnerRecords, place: Place): void {
  if ("file" in entry) {
    if (picomatch.scan(entry.file).isGlob || Object.hasOwn(files, entry.file)) return;
    place.needs(entry.file);
    const choice = suggest(entry.file, Object.keys(files));
    throw place.at("file").fault(`This owner is given no such file, and a new one needs no entry. ${choice}`);
  }
  if (entry.table !== "*") place.at("table").choose(entry.table, Object.keys(tables), "table");
  const meant = Object.entries(tables).filter(([name]) => entry.table === "*" || entry.table === name);
  const columns = [...new Set(meant.flatMap(([, table]) => Object.keys(table.columns)))];
  allOf(place, [
    ...(entry.columns ?? []).map((name, at) => () => place.at("columns", at).choose(name, columns, "column")),
    ...Object.keys(entry.where ?? {}).map((name) => () => place.at("where", name).choose(name, columns, "column")),
  ]);
}
