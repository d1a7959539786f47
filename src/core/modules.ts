import { readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";
import type { Jiti, JitiOptions } from "jiti";
import { InputError, messageOf } from "./errors.ts";
import { packageRoot } from "./installation.ts";

export const MODULE_EXTENSION = /\.[cm]?[jt]s$/i;

/** Where compiled code calls on its loader, or reports that it did not compile. */
const LOADER_USE = /\b(?:require|jitiImport|jitiESMResolve|__JITI_ERROR__)\b(?:\("([^"]+)"\))?/g;

/** Through `require`, which takes half the time of an import. */
const openJiti = (options: JitiOptions): Jiti =>
  createRequire(import.meta.url)("jiti").createJiti(import.meta.url, { ...options, tryNative: false });

const refuse = (file: string) => (error: unknown) => {
  throw new InputError(`${file}: ${messageOf(error)}`);
};

/**
 * The default export of one of the user's TypeScript or JavaScript files. It shares this process's witnessbox and zod,
 * wherever it is and whatever is installed beside it. If `isLazy`, they load only when it imports them.
 */
export async function importDefault(file: string, isLazy = false): Promise<unknown> {
  const shared = {
    get witnessbox() {
      return import(pathToFileURL(join(packageRoot(), "dist", "index.js")).href);
    },
    get zod() {
      return import("zod");
    },
  };
  const virtualModules = isLazy ? shared : { witnessbox: await shared.witnessbox, zod: await shared.zod };
  return openJiti({ virtualModules }).import(resolve(file), { default: true }).catch(refuse(file));
}

/** The file's code for `runCompiled`, if it imports nothing but Node's own modules, and so needs no loader. */
export function compileAlone(file: string): string | undefined {
  const filename = realpathSync(file);
  const source = readFileSync(filename, "utf8");
  const code = openJiti({}).transform({ source, filename, ts: /ts$/i.test(file), async: true });
  return [...code.matchAll(LOADER_USE)].every(([, id = ""]) => isBuiltin(id)) ? code : undefined;
}

/** The default export of what `compileAlone` gave for this file. */
export async function runCompiled(code: string, file: string): Promise<unknown> {
  const filename = realpathSync(file);
  const require = createRequire(filename);
  const module: { exports: { default?: unknown } } = { exports: {} };
  const scope = {
    module,
    exports: module.exports,
    require,
    jitiImport: async (id: string) => require(id),
    __filename: filename,
    __dirname: dirname(filename),
  };
  const run = async () =>
    runInThisContext(`(async (${Object.keys(scope)}) => { ${code}\n})`, filename)(...Object.values(scope));
  await run().catch(refuse(file));
  return module.exports.default ?? module.exports;
}
