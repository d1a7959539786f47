import { InputError, messageOf } from "../../core/errors.ts";
import { ProviderError } from "./errors.ts";

export type HeaderRecord = Record<string, string>;

/** The right to call a server, for as long as it lasts. */
export interface Grant {
  /** The headers that authorise this request. */
  headers(request: { url: URL; headers: HeaderRecord; body: string }): HeaderRecord | Promise<HeaderRecord>;
  /** When to get another, unless it renews itself. */
  renewAt?: number;
}

export interface Credentials {
  obtain(): Promise<Grant>;
  /** Whether `obtain` can give something new after the server has refused a grant. */
  isRenewable: boolean;
  /** What to do when the server refuses them. */
  advice: string;
}

/** The first of these variables that is set, and its value. */
export function keyIn(variables: readonly string[]): { variable: string; key: string } | undefined {
  const variable = variables.find((candidate) => process.env[candidate]?.trim());
  const key = variable && process.env[variable]?.trim();
  if (key && /[^\x21-\x7e]/.test(key))
    throw new InputError(`${variable} holds a space or another character that no key has.`);
  return variable && key ? { variable, key } : undefined;
}

export const fixedHeaders = (headers: HeaderRecord, advice: string): Credentials => ({
  obtain: async () => ({ headers: () => headers }),
  isRenewable: false,
  advice,
});

/** Headers from a variable with a `Name: value` on each line, as the official SDKs read it. */
export function customHeaders(variable: string): HeaderRecord {
  const lines = (process.env[variable] ?? "").split("\n").map((line) => line.trim());
  const entries = lines.flatMap((line, at) => {
    const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*([\x20-\x7e]*)$/.exec(line) ?? [];
    if (line && !name) throw new InputError(`Line ${at + 1} of ${variable} is not a header. Write it as Name: value.`);
    return name ? [[name.toLowerCase(), value]] : [];
  });
  return Object.fromEntries(entries);
}

/** Makes calls with one grant among them, which is renewed when it expires, or once if the server refuses it. */
export function withGrants({ obtain, isRenewable }: Credentials) {
  let held: Promise<Grant> | undefined;
  function drop(grant: Promise<Grant>): void {
    if (held === grant) held = undefined;
  }

  async function call<Value>(send: (grant: Grant) => Promise<Value>, isRetry = false): Promise<Value> {
    held ??= obtain();
    const used = held;
    const grant = await used.catch((error: unknown) => {
      drop(used);
      throw noCredentials(error);
    });
    if (!isRetry && grant.renewAt !== undefined && grant.renewAt <= Date.now()) {
      drop(used);
      return call(send, true);
    }
    try {
      return await send(grant);
    } catch (error) {
      if (isRetry || !isRenewable || !(error instanceof ProviderError) || error.kind !== "key") throw error;
      drop(used);
      return call(send, true);
    }
  }
  return call;
}

export const noCredentials = (error: unknown): ProviderError =>
  new ProviderError(
    "credentials",
    `no credentials could be had: ${messageOf(error).replace(/\s+/g, " ").slice(0, 400)}`,
  );

/** Loads a cloud's own package, which is not installed by default. */
export async function optionalPackage<Module>(load: () => Promise<Module>, install: string): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    if (Object(error).code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError(`This needs a package that is not installed. Run: npm install ${install}`);
  }
}
