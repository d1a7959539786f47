import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { MAX_PROBLEMS, type Path, problemsError, suggest } from "../../files/issues.ts";
import type { YamlFile } from "../../files/yaml.ts";

/** For all the files that one scenario takes in, counting each as often as it is named. */
const INCLUDED_MEBIBYTES = 16;

/** A place in a scenario's file, to which an error can point. */
export interface Place {
  at(...steps: Path): Place;
  fault(message: string): InputError;
  /** Refuses a name that is not among these. `what` finishes "There is no ...". */
  choose(name: string, names: readonly string[], what: string): void;
  /** Does a job, and keeps its fault to be told with the file's others. It gives nothing if there was one. */
  attempt<Value>(job: () => Value): { value: Value } | undefined;
  /** Notes that these could not be read. To name one of them is then no further fault. */
  lose(names: readonly string[]): void;
  /** Leaves the present job if this text names something that could not be read. */
  needs(text: string): void;
  /** Leaves the present job if any fault has been kept. */
  needsAll(): void;
  /** Reads a file that is named here. It must lie in the scenario's folder, so that a stranger's scenario takes no other. */
  include<Value>(name: string, read: (file: string) => Value): Value;
}

/** Ends a job whose fault has been kept already. */
class AlreadyKept extends Error {}

/** Builds something from a file, and throws all the faults that were found on the way as one error. */
export function collectErrors<Value>(yaml: YamlFile, build: (top: Place) => Value): Value {
  const faults = new Set<string>();
  const top = topOf(yaml, faults);
  const built = top.attempt(() => build(top));
  if (built && faults.size === 0) return built.value;
  const lineOf = (fault: string) => Number.parseInt(fault.slice(yaml.file.length + 1), 10);
  const first = [...faults].slice(0, MAX_PROBLEMS).sort((a, b) => lineOf(a) - lineOf(b));
  throw problemsError(first, faults.size);
}

function topOf(yaml: YamlFile, faults: Set<string>): Place {
  const folder = dirname(yaml.file);
  const lost = new Set<string>();
  let included = 0;

  function attempt<Value>(job: () => Value): { value: Value } | undefined {
    if (faults.size > MAX_PROBLEMS) return undefined;
    try {
      return { value: job() };
    } catch (error) {
      if (error instanceof AlreadyKept) return undefined;
      if (!(error instanceof InputError)) throw error;
      // An arena's own refusal knows the task, and not the file.
      faults.add(error.message.startsWith(yaml.file) ? error.message : yaml.fault([], error.message).message);
      return undefined;
    }
  }

  function needs(text: string): void {
    const whole = text.toLowerCase();
    const names = [whole, ...whole.split(/\W+/).map((word) => word.replace(/^initial_/, ""))];
    if (names.some((name) => lost.has(name))) throw new AlreadyKept();
  }

  function placeAt(path: Path): Place {
    const fault = (message: string) => yaml.fault(path, message);
    return {
      at: (...steps) => placeAt([...path, ...steps]),
      fault,
      attempt,
      needs,
      lose(names) {
        for (const name of names) lost.add(name.toLowerCase());
      },
      needsAll() {
        if (faults.size > 0) throw new AlreadyKept();
      },
      choose(name, names, what) {
        if (names.includes(name)) return;
        needs(name);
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
    const way = relative(realpathSync(folder), realpathSync(file));
    const stats = statSync(file);
    return stats.isFile() && !isAbsolute(way) && way.split(sep)[0] !== ".." ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

/** Does every job, although some fail, so that all their faults are told. It then fails if any did. */
export function attemptAll<Value>(place: Place, jobs: readonly (() => Value)[]): Value[] {
  const done = jobs.flatMap((job) => place.attempt(job) ?? []);
  if (done.length < jobs.length) throw new AlreadyKept();
  return done.map(({ value }) => value);
}

type Convert<From, To> = (value: From, place: Place, name: string) => To;

/** Converts each value of a map in the file, at its own place. */
export function convertMap<From, To>(
  map: Readonly<Record<string, From>> | undefined,
  place: Place,
  convert: Convert<From, To>,
): Record<string, To> {
  const jobs = Object.entries(map ?? {}).map(
    ([name, value]) =>
      () =>
        [name, convert(value, place.at(name), name)] as const,
  );
  return Object.fromEntries(attemptAll(place, jobs));
}

/** The same, but it leaves out what is at fault, so that the rest of the file can still be looked at. */
export function convertValid<From, To>(
  map: Readonly<Record<string, From>> | undefined,
  place: Place,
  convert: Convert<From, To>,
  namesOf: (value: From) => readonly string[] = () => [],
): Record<string, To> {
  const entries = Object.entries(map ?? {}).flatMap(([name, given]) => {
    const done = place.attempt(() => convert(given, place.at(name), name));
    if (!done) place.lose([name, ...namesOf(given)]);
    return done ? [[name, done.value] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** As `convertMap`, for what the file may give as one item or as a list. */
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
