import { unescape as decode } from "node:querystring";
import { z } from "zod";
import { InputError } from "../../../core/errors.ts";
import { readJsonText } from "../../../core/text.ts";

const pair = z.object({ name: z.string(), value: z.string() });
const loginSchema = z.object({
  cookies: z.array(
    pair.extend({
      domain: z.string(),
      path: z.string().default("/"),
      expires: z.number().default(-1),
      httpOnly: z.boolean().default(false),
      secure: z.boolean().default(false),
      sameSite: z.enum(["Strict", "Lax", "None"]).default("Lax"),
    }),
  ),
  origins: z.array(z.object({ origin: z.string(), localStorage: z.array(pair) })).default([]),
});

export type Login = z.infer<typeof loginSchema>;

export function readLogin(file: string): Login {
  const text = readJsonText(file);
  try {
    return loginSchema.parse(JSON.parse(text));
  } catch (error) {
    // A parser's own message would quote the file, cookies and all.
    const field = error instanceof z.ZodError ? z.core.toDotPath(error.issues[0]?.path ?? []) : "it is not JSON";
    throw new InputError(`${file} is not a Playwright storage state${field && `: ${field}`}.`);
  }
}

/** The values of a login that could be credentials. Settings such as `en-US` or `dark` must stay readable in a page. */
export function loginSecrets({ cookies, origins }: Login): string[] {
  const isCode = (value: string, least: number) => value.length >= least && /\d/.test(value) && /[a-z]/i.test(value);
  const stored = origins.flatMap(({ localStorage }) => localStorage);
  const values = [
    ...cookies.filter(({ value }) => value.length >= 16 || isCode(value, 8)),
    ...stored.filter(({ value }) => isCode(value, 16) && !/\s|^https?:/.test(value)),
  ].map(({ value }) => value);
  const forms = values.flatMap((value) => [value, decode(value), encodeURIComponent(value)]);
  return [...new Set(forms)].sort((a, b) => b.length - a.length);
}
