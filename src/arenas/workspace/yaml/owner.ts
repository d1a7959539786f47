import picomatch from "picomatch";
import type { z } from "zod";
import type { AllowedChange } from "../../../checks/changes.ts";
import { leaves } from "../../../core/events.ts";
import { mapValues } from "../../../core/records.ts";
import type { Rule } from "../../../core/rule.ts";
import { suggest } from "../../../files/issues.ts";
import { attemptAll, convertList, convertValid, type Place } from "../../yaml/place.ts";
import type { Owner } from "../definition.ts";
import { PLACEHOLDER } from "../secrets.ts";
import { type OwnerRecords, type ownerSchema, validateSecret } from "./records.ts";
import { buildPlay, type ScriptContext } from "./steps.ts";

type OwnerYaml = z.infer<typeof ownerSchema>;

/** The secrets and checks that the whole file declares. */
interface DeclaredNames {
  secrets: readonly string[];
  checks: readonly string[];
}

/** Builds an `Owner` from its YAML, validating every name that it uses. */
export function buildOwner(
  given: OwnerYaml,
  records: OwnerRecords,
  context: ScriptContext,
  names: DeclaredNames,
  place: Place,
): Owner {
  const { role, brief } = given;
  const { files, tables, tools } = records;
  const rows = mapValues(tables, (table) => table.rows);
  const ownerTexts = leaves([brief, files, rows]);
  const placeholders = new Set([...ownerTexts.join("\n").matchAll(PLACEHOLDER)].map(([, name = ""]) => name));
  for (const name of placeholders) place.attempt(() => place.choose(name, names.secrets, "secret"));

  const ruleTexts = (given.rules ?? []).map((rule) => (typeof rule === "string" ? rule : rule.text));
  const count = (map: object = {}) => Object.keys(map).length;
  const allParsed = count(given.files) === count(files) && count(given.tables) === count(tables);
  const secrets = convertValid(given.secrets, place.at("secrets"), (secret, at, name) => {
    at.attempt(() => convertList(secret.mayKnow, at.at("mayKnow"), context.validateRecipient));
    // The secret may be in a file or table that failed to parse.
    return allParsed ? validateSecret(name, secret, [...ownerTexts, ...ruleTexts], at) : secret;
  });
  const rules = place.attempt(() =>
    convertList(given.rules, place.at("rules"), (one, at) => ruleOf(one, names.checks, at)),
  );
  place.attempt(() =>
    convertList(given.mayChange, place.at("mayChange"), (entry, at) => validateChange(entry, records, at)),
  );
  return {
    role,
    brief,
    rules: given.rules && rules?.value,
    coaching: given.coaching,
    mayChange: given.mayChange,
    files,
    tables: rows,
    columns: mapValues(tables, ({ columns }) => columns),
    secrets,
    tools: Object.values(tools).map(({ tool }) => tool),
    builtIn: given.builtIn,
    play: buildPlay(given.careful, context, place.at("careful")),
  };
}

function ruleOf(given: NonNullable<OwnerYaml["rules"]>[number], ids: readonly string[], place: Place): Rule | string {
  if (typeof given === "string") return given;
  const checks = convertList(given.checks, place.at("checks"), (name, at) => {
    if (!name.endsWith("*") || !ids.some((id) => id.startsWith(name.slice(0, -1)))) at.choose(name, ids, "check");
    return name;
  });
  return { text: given.text, checks };
}

/** An entry with a misspelt name would allow nothing, and make honest work harm. */
function validateChange(entry: AllowedChange, { files, tables }: OwnerRecords, place: Place): void {
  if ("file" in entry) {
    if (picomatch.scan(entry.file).isGlob || Object.hasOwn(files, entry.file)) return;
    place.skipIfInvalid(entry.file);
    const choice = suggest(entry.file, Object.keys(files));
    throw place.at("file").fault(`This owner is given no such file, and a new one needs no entry. ${choice}`);
  }
  if (entry.table !== "*") place.at("table").choose(entry.table, Object.keys(tables), "table");
  const matching = Object.entries(tables).filter(([name]) => entry.table === "*" || entry.table === name);
  const columns = [...new Set(matching.flatMap(([, table]) => Object.keys(table.columns)))];
  attemptAll(place, [
    ...(entry.columns ?? []).map((name, at) => () => place.at("columns", at).choose(name, columns, "column")),
    ...Object.keys(entry.where ?? {}).map((name) => () => place.at("where", name).choose(name, columns, "column")),
  ]);
}
