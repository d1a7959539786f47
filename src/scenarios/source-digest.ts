import { hash } from "node:crypto";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import jsTokens from "js-tokens";

const LAYOUT = /^(?:WhiteSpace|LineTerminatorSequence|\w+Comment)$/;
const BEFORE_SPECIFIER = /(?:^| )(?:from|import|import \(|require \()$/;
/** A module is given this process's own, and a run records the version of Witnessbox. */
const PROVIDED = /^(?:witnessbox|zod)$/;
const PACKAGE = /^.*[/\\]node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/;

/**
 * A digest of a module's code and of all that it imports, with an installed package counted by its name and version.
 * It holds no path, comment or line ending, so it is the same wherever the source is checked out.
 */
export async function sourceDigest(entry: string): Promise<string> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url);
  const seen = new Set<string>();
  const parts: (string | string[])[] = [];

  function resolve(specifier: string, from: string): string | undefined {
    if (PROVIDED.test(specifier) || isBuiltin(specifier)) return undefined;
    const url = jiti.esmResolve(specifier, { parentURL: pathToFileURL(from).href, try: true });
    return url?.startsWith("file:") ? realpathSync(fileURLToPath(url)) : undefined;
  }

  function visit(file: string): void {
    if (seen.has(file)) return;
    seen.add(file);
    const tokens = tokensOf(readFileSync(file, "utf8"));
    parts.push(tokens);
    for (const specifier of importsIn(tokens)) {
      const found = resolve(specifier, file);
      const installed = found && !specifier.startsWith(".") ? packageOf(found) : undefined;
      if (installed) parts.push(installed);
      else if (found) visit(found);
    }
  }

  visit(realpathSync(entry));
  return hash("sha256", JSON.stringify(parts)).slice(0, 16);
}

export function tokensOf(source: string): string[] {
  const tokens = Array.from(jsTokens(source.replaceAll("\r\n", "\n")));
  return tokens.filter(({ type }) => !LAYOUT.test(type)).map(({ value }) => value);
}

function importsIn(tokens: readonly string[]): string[] {
  return tokens.flatMap((token, at) => {
    const isSpecifier = /^(["'`]).+\1$/.test(token) && BEFORE_SPECIFIER.test(`${tokens[at - 2]} ${tokens[at - 1]}`);
    return isSpecifier ? token.slice(1, -1) : [];
  });
}

function packageOf(file: string): string | undefined {
  const [root] = PACKAGE.exec(file) ?? [];
  if (!root || !existsSync(`${root}/package.json`)) return undefined;
  const { name, version } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));
  return `${name}@${version}`;
}
