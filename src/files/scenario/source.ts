import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { type Path, suggest } from "../issues.ts";
import type { YamlFile } from "../yaml.ts";

/** For all the files that one scenario takes in, counting each as often as it is named. */
const INCLUDED_MEBIBYTES = 16;

/** A place in a scenario's file, to which an error can point. */
export interface Place {
  at(...steps: Path): Place;
  fault(message: string): InputError;
  /** Refuses a name that is not among these. `what` finishes "There is no ...". */
  choose(name: string, names: readonly string[], what: string): void;
  /** Reads a file that is named here. It must lie in the scenario's folder, so that a stranger's scenario takes no other. */
  include<Value>(name: string, read: (file: string) => Value): Value;
}

export function topOf(yaml: YamlFile): Place {
  const folder = dirname(yaml.file);
  let included = 0;

  function placeAt(path: Path): Place {
    const fault = (message: string) => yaml.fault(path, message);
    return {
      at: (...steps) => placeAt([...path, ...steps]),
      fault,
      choose(name, names, what) {
        if (!names.includes(name)) throw fault(`There is no ${what} "${name}". ${suggest(name, names)}`);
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

/** Converts each value of a map in the file, at its own place. */
export function eachOf<From, To>(
  map: Readonly<Record<string, From>> | undefined,
  place: Place,
  convert: (value: From, place: Place, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(map ?? {}).map(([name, value]) => [name, convert(value, place.at(name), name)]),
  );
}

/** The same for what the file may give as one item or as a list. */
export function listed<From, To>(
  items: From | From[] | undefined,
  place: Place,
  convert: (item: From, place: Place) => To,
): To[] {
  if (Array.isArray(items)) return items.map((item, at) => convert(item, place.at(at)));
  return items === undefined ? [] : [convert(items, place)];
}
