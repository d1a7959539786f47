import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { InputError, messageOf } from "../../../core/errors.ts";
import type { SetupOptions } from "../../../core/scenario.ts";
import { makeAtomically } from "../../../core/temporary.ts";
import type { Installer, RealApplication } from "./definition.ts";
import { mirror } from "./folders.ts";
import { ManagedInstance } from "./instance.ts";
import { type Places, placesOf } from "./places.ts";
import { runCommand } from "./process.ts";

const CONDAS = ["micromamba", "mamba", "conda"];

/** Installs and seeds an application, unless the cache has it. */
export async function setUpApplication(application: RealApplication, options: SetupOptions): Promise<void> {
  const { signal = new AbortController().signal, onProgress, reseed } = options;
  const places = placesOf(application);
  async function step(doing: string, work: typeof seed): Promise<void> {
    onProgress?.(`${doing} ${application.name}`);
    await work(application, places, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      throw new InputError(`${doing} ${application.name} failed: ${messageOf(error)}`);
    });
  }
  if (!existsSync(places.installed)) await step("Installing", install);
  if (reseed || !existsSync(places.seeded)) await step("Seeding", seed);
}

/** An installation cannot be moved, so it is made under a name of its own, and a link to it marks it as whole. */
async function install(application: RealApplication, { installed }: Places, signal: AbortSignal): Promise<void> {
  mkdirSync(dirname(installed), { recursive: true });
  const folder = mkdtempSync(`${installed}-`);
  try {
    await application.install(installerFor(folder, signal));
    if (existsSync(installed)) return rmSync(folder, { recursive: true });
    rmSync(installed, { force: true });
    symlinkSync(basename(folder), installed);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

function installerFor(folder: string, signal: AbortSignal): Installer {
  const run: Installer["run"] = (command) => runCommand(command, { cwd: dirname(folder), env: process.env, signal });
  return {
    folder,
    run,
    async pip(packages) {
      await run({ program: "python3", args: ["-m", "venv", folder] });
      await run({ program: join(folder, "bin", "pip"), args: ["install", "--quiet", "--no-input", ...packages] });
    },
    async conda(packages) {
      const folders = (process.env.PATH ?? "").split(delimiter);
      const program = CONDAS.find((name) => folders.some((one) => existsSync(join(one, name))));
      if (!program)
        throw new Error(`it needs ${packages.join(", ")} from conda-forge, and PATH has none of ${CONDAS.join(", ")}`);
      // They refuse a folder that exists and is no environment.
      rmSync(folder, { recursive: true });
      await run({
        program,
        args: ["create", "-y", "-q", "-p", folder, "--override-channels", "-c", "conda-forge", ...packages],
      });
    },
  };
}

async function seed(application: RealApplication, places: Places, signal: AbortSignal): Promise<void> {
  const instance = await ManagedInstance.create(application, places, signal);
  try {
    await makeAtomically(places.seeded, async (staged) => {
      await application.seed(instance, () => instance.start());
      await instance.stop();
      mkdirSync(staged);
      mirror(instance.data, staged, "");
      // A fault in a query is found now, and not in the first trial.
      instance.seeded = staged;
      await instance.snapshot();
      rmSync(places.seeded, { recursive: true, force: true });
    });
  } finally {
    await instance.close();
  }
}
