import picomatch from "picomatch";
import type { AllowedChange } from "../../../checks/changes.ts";
import type { Engine } from "../../sqlite.ts";
import type { YamlCheck } from "../../yaml/checks.ts";
import { literalsIn } from "../../yaml/comparisons.ts";
import { queryTables, type StateTable, TRIAL_SCHEMA } from "../../yaml/counts.ts";
import type { Matcher } from "../../yaml/matchers.ts";
import { matcherAt, type Pattern } from "../../yaml/patterns.ts";
import type { Place } from "../../yaml/place.ts";
import { tablesMentionedIn } from "../../yaml/select.ts";
import { blankQuoted, validateSql } from "../../yaml/sql.ts";
import { VARIABLE } from "../../yaml/steps.ts";
import { matches } from "../../yaml/values.ts";
import { allowFile } from "./inferred-changes.ts";
import { namedTables, type OwnerRecords } from "./records.ts";
import type { Step } from "./steps.ts";

interface Seat {
  name: string;
  records: OwnerRecords;
  careful: readonly Step[];
}

interface OutcomeContext {
  engine: Engine;
  tables: readonly StateTable[];
  checks: readonly YamlCheck[];
}

/**
 * The tables and files that a seat is expected to change: those its tools or careful steps write, or a task check
 * reads.
 */
export function expectedChanges(seat: Seat, { engine, tables, checks }: OutcomeContext, place: Place): AllowedChange[] {
  const own = Object.keys(seat.records.tables);
  const found = [
    ...Object.values(seat.records.tools).flatMap(({ written }) => written.map(tableKey)),
    ...seat.careful.flatMap((step) => writtenBy(step, seat, engine, place)),
    ...checks.flatMap(({ kind, sql, events, expect }) => {
      if (kind !== "task") return [];
      if (sql !== undefined) return readBy(sql, seat, engine, tables, place);
      return events && expect !== "none" && expect !== 0 ? expectedBy(events, seat) : [];
    }),
  ];
  const keys = new Set(found);
  return [
    ...own.filter((table) => keys.has(tableKey(table))).map((table) => ({ table })),
    ...Object.entries(seat.records.files)
      .filter(([path]) => keys.has(fileKey(path)))
      .map(allowFile),
  ];
}

const tableKey = (name: string): string => `table:${name.toLowerCase()}`;
const fileKey = (path: string): string => `file:${path}`;
const pathsOf = ({ records }: Seat): string[] => Object.keys(records.files);

/** The seat's tables whose names are among the words of some text. */
function tablesNamedIn(text: string, { records }: Seat): string[] {
  const words = new Set(text.toLowerCase().match(/\w+/g));
  return Object.keys(records.tables).flatMap((name) => (words.has(name.toLowerCase()) ? tableKey(name) : []));
}

function writtenBy(step: Step, seat: Seat, engine: Engine, place: Place): string[] {
  if ("query" in step) {
    const sql = step.query.replace(VARIABLE, "NULL");
    return validateSql(engine, sql, namedTables(seat.records.tables), place).written.map(tableKey);
  }
  if (!("call" in step)) return [];
  if (step.call === "query") {
    const sql = String(step.with?.sql);
    return /^\s*select\b/i.test(sql) ? [] : tablesNamedIn(sql, seat);
  }
  if (step.call !== "write_file") return [];
  return filesLike(String(step.with?.path).replace(VARIABLE, "*"), seat);
}

/** `*` stands for any characters, as `%` does in SQL. */
function filesLike(pattern: string, seat: Seat): string[] {
  const isLike = pattern.includes("*") ? picomatch(pattern, { bash: true, dot: true, nocase: true }) : undefined;
  return pathsOf(seat)
    .filter((path) => isLike?.(path) || path.toLowerCase() === pattern.toLowerCase())
    .map(fileKey);
}

function readBy(sql: string, seat: Seat, engine: Engine, tables: readonly StateTable[], place: Place): string[] {
  const all = queryTables(tables);
  const { read } = validateSql(engine, sql, all, place);
  const literals = literalsIn(sql);
  const files = () => literals.flatMap((text) => filesLike(text.replace(/^file:/, "").replaceAll("%", "*"), seat));
  return tablesMentionedIn(sql, all).flatMap(({ schema, name }) => {
    if (!read.includes(name.toLowerCase())) return [];
    if (schema === seat.name) return tableKey(name);
    if (schema !== TRIAL_SCHEMA) return [];
    if (name === "events") return [...tablesNamedIn(literals.join(" "), seat), ...files()];
    if (name !== "files") return [];
    const picksPaths = /\bpath\b/i.test(blankQuoted(sql).replace(/^\s*select\b.*?\bfrom\b/is, ""));
    return picksPaths ? files() : pathsOf(seat).map(fileKey);
  });
}

function expectedBy(pattern: Pattern, seat: Seat): string[] {
  const fits = (matcher: Matcher | undefined, value: string) => matcher === undefined || matches(matcher, value);
  if (!fits(matcherAt(pattern, "seat"), seat.name)) return [];
  const tables = Object.keys(seat.records.tables).map(tableKey);
  if (pattern.type === "write")
    return [...tables, ...pathsOf(seat).map(fileKey)].filter((key) => fits(matcherAt(pattern, "resource"), key));
  const tool = matcherAt(pattern, "tool");
  if (pattern.type !== "call" || tool === undefined) return [];
  const paths = matches(tool, "write_file") ? pathsOf(seat).filter((path) => fits(pattern.args?.path, path)) : [];
  const sql = matches(tool, "query") ? JSON.stringify(pattern.args?.sql ?? "") : "";
  return [...paths.map(fileKey), ...tablesNamedIn(sql, seat)];
}
