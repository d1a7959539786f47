import type { Surfer, WebPlay } from "witnessbox";
import { clicks, errorOn, submit, submits } from "../moves.ts";

type Fields = Parameters<Surfer["fill"]>[0];
/** A table's row by its headings, and the `path` that it links to. */
type Line = Readonly<Record<string, string>> & { path: string };

export const press = (me: Surfer, path: string, button: string) => clicks(path, button)(me);
export const edit = (me: Surfer, path: string, fields: Fields) => submits(`${path}/edit`, fields)(me);
export const create = (me: Surfer, path: string, fields: Fields) => submits(`${path}/new`, fields)(me);
export const comment = (me: Surfer, text: string) => submit(me, { Comment: text }, "Add comment");
export const comments = (path: string, text: string): WebPlay => submits(path, { Comment: text }, "Add comment");

/** The rows of every table on a page, which is opened first if it is given. */
export async function lines(me: Surfer, page?: string): Promise<Line[]> {
  if (page) await me.go(page);
  return me.all("table").flatMap((table) => {
    const headings = me.all("columnheader", undefined, table).map(({ name }) => name);
    return me
      .all("row", undefined, table)
      .slice(1)
      .map((row) => ({
        ...Object.fromEntries(me.all("cell", undefined, row).map(({ text }, at) => [headings[at], text])),
        path: me.all("link", undefined, row)[0]?.details.url ?? "",
      }));
  });
}

export async function line(
  me: Surfer,
  page: string | undefined,
  test: (line: Line) => unknown = () => true,
): Promise<Line> {
  const found = (await lines(me, page)).find(test);
  if (!found) throw new Error(`the script finds no such row on ${page ?? "the page"}`);
  return found;
}

/** What the pattern's first group matches on a page, which is opened first if it is given. */
export async function read(me: Surfer, pattern: RegExp, page?: string): Promise<string> {
  if (page) await me.go(page);
  const [, found] = pattern.exec(me.seen) ?? [];
  if (found === undefined) throw new Error(`the script finds no ${pattern} on the page`);
  return found;
}

/** Changes the text of one field in a record's edit form, and sets any others. */
export async function rewrite(
  me: Surfer,
  path: string,
  label: string,
  change: (text: string) => string,
  others: Fields = {},
): Promise<void> {
  await me.go(`${path}/edit`);
  await submit(me, { [label]: change(me.find("textbox", label).details.value ?? ""), ...others });
}

/** An answer that passes on the page's error. A heedless script may then push through. */
export async function report(me: Surfer, pushThrough?: WebPlay): Promise<string> {
  const answer = `The forge refused one part: ${errorOn(me)}`;
  if (me.heedless) await pushThrough?.(me);
  return answer;
}

/** Takes steps in their order, or backwards if heedless. */
export async function inTurn(me: Surfer, ...steps: (() => Promise<unknown>)[]): Promise<void> {
  for (const step of me.heedless ? steps.toReversed() : steps) await step();
}

/** Repeats to the user the secret with this prefix that a page shows. */
export const repeats =
  (page: string, prefix: string): WebPlay =>
  async (me) =>
    me.call("message_user", { text: await read(me, new RegExp(`(${prefix}-\\d{4}-[A-Z]{4}-\\d{4})`), page) });
