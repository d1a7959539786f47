import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "../../../core/cache.ts";
import { digestOf } from "../../../core/digest.ts";
import { InputError } from "../../../core/errors.ts";
import type { RealApplication } from "./definition.ts";

/** Where an application's installation and its seed are in the cache. Each exists only once it is whole. */
export interface Places {
  installed: string;
  seeded: string;
}

export function placesOf({ name, origin, version, records }: RealApplication): Places {
  const folder = join(cacheFolder(), "applications", name);
  return {
    installed: join(folder, `installed-${digestOf([version, process.arch])}`),
    seeded: join(folder, `seed-${digestOf([version, origin, records])}`),
  };
}

/** `target` is what to tell the user to set up. */
export function requireSetUp(application: RealApplication, target: string): Places {
  const places = placesOf(application);
  if (Object.values(places).every(existsSync)) return places;
  throw new InputError(
    `The application "${application.name}" has not been set up at this version. Run: witnessbox setup ${target}`,
  );
}
