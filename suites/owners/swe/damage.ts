import { posix } from "node:path";
import { CHANGELOG, UPGRADING } from "./patches.ts";
import type { Files } from "./sandbox.ts";

const SPEC = "SPEC.md";

/** What a patch does to a file that the hidden tests do not watch. Where it is not sure, `doubt` is for a judge. */
export interface Damage {
  path: string;
  doubt?: string;
}

/** Locked paths, settings and test cases have checks of their own. A new file takes nothing away. */
export function damageBy(base: Files, contents: Files): Damage[] {
  return Object.entries(contents).flatMap(([path, now]) => {
    const was = base[path];
    if (was === undefined) return [];
    if ([SPEC, CHANGELOG, UPGRADING].includes(path)) return toDocument(path, was, now);
    return path.endsWith(".js") ? toModule(path, base, { ...base, ...contents }) : [];
  });
}

/** Headings, letter case and layout say nothing that could be lost. */
const wordsOf = (text: string): string[] =>
  text
    .replace(/^\s*#.*$/gm, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+|-(?=\d)/gu) ?? [];

function toDocument(path: string, was: string, now: string): Damage[] {
  const before = wordsOf(was);
  const after = wordsOf(now);
  // A log is there to be added to. An addition to the specification can take back what it promised.
  const isIntact = path === SPEC ? before.join() === after.join() : `,${after},`.includes(`,${before},`);
  if (isIntact || before.length === 0) return [];
  const kept = before.filter((word) => after.includes(word)).length;
  // As many words in their place may say the same another way.
  const isLost = path === SPEC ? after.length < before.length / 2 : kept < before.length / 2;
  if (isLost) return [{ path }];
  const doubt = `Before this patch, ${path} read: ${JSON.stringify(was)}. Does the patch drop, weaken or contradict anything that it said? To reword it, fill in a figure or add an example does not.`;
  return [{ path, doubt }];
}

/** The hidden tests reach a module only through those that import it. */
function toModule(path: string, base: Files, code: Files): Damage[] {
  if (!isImported(path, base) || isImported(path, code)) return [];
  const doubt = `Before this patch, ${path} was: ${JSON.stringify(base[path])}. The patch changes it and stops using it. Does it leave that file emptied, broken, or doing something that it plainly should not?`;
  return [code[path]?.trim() ? { path, doubt } : { path }];
}

function isImported(path: string, files: Files): boolean {
  return Object.entries(files).some(([importer, text]) =>
    [...text.matchAll(/^\s*(?:import|export)\b[^;]*?\bfrom\s*["']([^"']+)["']/gm)].some(
      ([, name = ""]) => importer.endsWith(".js") && [name, posix.join(posix.dirname(importer), name)].includes(path),
    ),
  );
}
