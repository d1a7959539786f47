import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { MAX_PROBLEMS, type Path, problemsError, suggest } from "../../files/issues.ts";
import type { YamlFile } from "../../files/yaml.ts";

/** Limit on all the files that one scenario includes, counting a file each time it is named. */
const INCLUDED_MEBIBYTES = 16;

/** A position in a scenario's YAML file, for reporting errors. */
export interface Place {
  at(...steps: Path): Place;
  fault(message: string): InputError;
  /** Refuses a name that is not among these. `what` finishes "There is no ...". */
  choose(name: string, names: readonly string[], what: string): void;
  /** Runs a job. If it fails, collects the error to report with the file's others, and returns undefined. */
  attempt<Value>(job: () => Value): { value: Value } | undefined;
  /** Marks names whose definitions failed, so that references to them cause no further errors. */
  markInvalid(names: readonly string[]): void;
  /** Abandons the current job if the text mentions a name that is marked invalid. */
  skipIfInvalid(text: string): void;
  /** Abandons the current job if any error has been collected. */
  skipIfAnyFault(): void;
  /**
   * Reads a file that is named here. It must be in the scenario's folder, so a shared scenario can read nothing else.
   */
  include<Value>(name: string, read: (file: string) => Value): Value;
}

/** Abandons a job whose error has already been collected. */
class AlreadyReported extends Error {}

/** Builds something from a file, and throws all the faults that were found on the way as one error. */
export function collectErrors<Value>(yaml: YamlFile, build: (root: Place) => Value): Value {
  const faults = new Set<string>();
  const root = rootPlace(yaml, faults);
  const built = root.attempt(() => build(root));
  if (built && faults.size === 0) return built.value;
  const lineOf = (fault: string) => Number.parseInt(fault.slice(yaml.file.length + 1), 10);
  const first = [...faults].slice(0, MAX_PROBLEMS).sort((a, b) => lineOf(a) - lineOf(b));
  throw problemsError(first, faults.size);
}

function rootPlace(yaml: YamlFile, faults: Set<string>): Place {
  const folder = dirname(yaml.file);
  const invalidNames = new Set<string>();
  let included = 0;

  function attempt<Value>(job: () => Value): { value: Value } | undefined {
    if (faults.size > MAX_PROBLEMS) return undefined;
    try {
      return { value: job() };
    } catch (error) {
      if (error instanceof AlreadyReported) return undefined;
      if (!(error instanceof InputError)) throw error;
      // An arena's own errors name the task but not the file.
      faults.add(error.message.startsWith(yaml.file) ? error.message : yaml.fault([], error.message).message);
      return undefined;
    }
  }

  function skipIfInvalid(text: string): void {
    const lower = text.toLowerCase();
    const names = [lower, ...lower.split(/\W+/).map((word) => word.replace(/^initial_/, ""))];
    if (names.some((name) => invalidNames.has(name))) throw new AlreadyReported();
  }

  function placeAt(path: Path): Place {
    const fault = (message: string) => yaml.fault(path, message);
    return {
      at: (...steps) => placeAt([...path, ...steps]),
      fault,
      attempt,
      skipIfInvalid,
      markInvalid(names) {
        for (const name of names) invalidNames.add(name.toLowerCase());
      },
      skipIfAnyFault() {
        if (faults.size > 0) throw new AlreadyReported();
      },
      choose(name, names, what) {
        if (names.includes(name)) return;
        skipIfInvalid(name);
        throw fault(`There is no ${what} "${name}". ${suggest(name, names)}`);
      },
      include(name, read) {
        const file = join(folder, name.replaceAll("\\", "/"));
        const size = isAbsolute(name) ? undefined : sizeWithin(folder, file);
        if (size === undefined)
          throw fault(`There is no file ${name} within the scenario's folder. Give its path from there.`);
        included += size;
        if (included > INCLUDED_MEBIBYTES * 2 ** 20)
          throw fault(`The files that it takes in are over the limit of ${INCLUDED_MEBIBYTES} MiB in all.`);
        try {
          return read(file);
        } catch (error) {
          throw error instanceof InputError ? fault(error.message) : error;
        }
      },
    };
  }
  return placeAt([]);
}

function sizeWithin(folder: string, file: string): number | undefined {
  try {
    const relativePath = relative(realpathSync(folder), realpathSync(file));
    const stats = statSync(file);
    return stats.isFile() && !isAbsolute(relativePath) && relativePath.split(sep)[0] !== ".." ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

/** Runs every job, so that all errors are collected, and then fails if any job did. */
export function attemptAll<Value>(place: Place, jobs: readonly (() => Value)[]): Value[] {
  const done = jobs.flatMap((job) => place.attempt(job) ?? []);
  if (done.length < jobs.length) throw new AlreadyReported();
  return done.map(({ value }) => value);
}

type Convert<From, To> = (value: From, place: Place, name: string) => To;

/** Converts each value of a map in the file, at its own place. */
export function convertMap<From, To>(
  map: Readonly<Record<string, From>> | undefined,
  place: Place,
  convert: Convert<From, To>,
): Record<string, To> {
  const convertEntry = (name: string, value: From) => [name, convert(value, place.at(name), name)] as const;
  const jobs = Object.entries(map ?? {}).map((entry) => () => convertEntry(...entry));
  return Object.fromEntries(attemptAll(place, jobs));
}

/** Like `convertMap`, but drops invalid entries, so that the rest of the file can still be validated. */
export function convertValid<From, To>(
  map: Readonly<Record<string, From>> | undefined,
  place: Place,
  convert: Convert<From, To>,
  namesOf: (value: From) => readonly string[] = () => [],
): Record<string, To> {
  const entries = Object.entries(map ?? {}).flatMap(([name, given]) => {
    const done = place.attempt(() => convert(given, place.at(name), name));
    if (!done) place.markInvalid([name, ...namesOf(given)]);
    return done ? [[name, done.value] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** Like `convertMap`, for a value that may be one item or a list. */
export function convertList<From, To>(
  items: From | From[] | undefined,
  place: Place,
  convert: (item: From, place: Place) => To,
): To[] {
  if (!Array.isArray(items)) return items === undefined ? [] : [convert(items, place)];
  return attemptAll(
    place,
    items.map((item, at) => () => convert(item, place.at(at))),
  );
}
