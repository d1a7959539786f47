import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "./errors.ts";
import { packageRoot } from "./installation.ts";

export const MODULE_EXTENSION = /\.[cm]?[jt]s$/i;

/** The default export of one of the user's TypeScript or JavaScript files. */
export async function importDefault(file: string): Promise<unknown> {
  const { createJiti } = await import("jiti");
  // The file shares this process's witnessbox and zod, wherever it is and whatever is installed beside it.
  const virtualModules = {
    witnessbox: await import(pathToFileURL(join(packageRoot(), "dist", "index.js")).href),
    zod: await import("zod"),
  };
  return createJiti(import.meta.url, { virtualModules, tryNative: false })
    .import(resolve(file), { default: true })
    .catch((error: unknown) => {
      throw new InputError(`${file}: ${messageOf(error)}`);
    });
}
