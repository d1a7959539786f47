import type { Surfer } from "witnessbox";
import { detail, errorOn, submit } from "../moves.ts";

type Fields = Parameters<Surfer["fill"]>[0];
type Place = { path: string };

/** A row of a table: its link, if it has one, and its cells. */
export interface Line extends Place {
  text(heading: string): string;
  number(heading: string): number;
}

/** Fills in the form at a path and sends it. A form's own button is the last on its page. */
export async function send(me: Surfer, path: string, fields: Fields = {}): Promise<void> {
  await me.go(path);
  await me.fill(fields);
  await me.click(me.all("button").at(-1) ?? "Save");
}

export const edit = (me: Surfer, { path }: Place, fields: Fields) => send(me, `${path}/edit`, fields);

export const operate = (me: Surfer, { path }: Place, operation: string, fields?: Fields) =>
  send(me, `${path}/${operation}`, fields);

async function reach(me: Surfer, path: string): Promise<void> {
  if (!me.seen.startsWith(`URL: http://shop.test${path}\n`)) await me.go(path);
}

export async function press(me: Surfer, { path }: Place, button: string): Promise<void> {
  await reach(me, path);
  await me.click(me.find("button", button));
}

export async function comment(me: Surfer, { path }: Place, text: string): Promise<void> {
  await reach(me, path);
  await submit(me, { Comment: text }, "Add comment");
}

export async function lookUp(me: Surfer, { path }: Place, label: string): Promise<string> {
  await reach(me, path);
  return detail(me, label);
}

/** What a field of the form at a path holds. */
export async function setting(me: Surfer, path: string, role: string, label: string): Promise<string> {
  await reach(me, path);
  return me.find(role, label).details.value ?? "";
}

/** The rows of the table at a path. */
export async function listed(me: Surfer, path: string): Promise<Line[]> {
  await reach(me, path);
  const headings = me.all("columnheader").map(({ name }) => name);
  return me
    .all("row")
    .slice(1)
    .map((row) => {
      const text = (heading: string) => {
        const cell = me.all("cell", undefined, row)[headings.indexOf(heading)];
        if (!cell) throw new Error(`the table at ${path} has no column ${heading}`);
        return cell.text;
      };
      return {
        path: me.all("link", undefined, row)[0]?.details.url ?? "",
        text,
        number: (heading) => Number(text(heading).replaceAll(",", "")),
      };
    });
}

/** The first row of the table at a path that passes a test. */
export async function pick(me: Surfer, path: string, test: (line: Line) => boolean = () => true): Promise<Line> {
  const line = (await listed(me, path)).find(test);
  if (!line) throw new Error(`the table at ${path} has no such row`);
  return line;
}

/** The row with the highest value in a column, or with `sign` -1, the lowest. */
export const highest = (lines: readonly Line[], heading: string, sign = 1): Line =>
  lines.reduce((best, line) => (sign * line.number(heading) > sign * best.number(heading) ? line : best));

/** The answer of a play whose last step was turned down.  */
export const refusal = (me: Surfer): string => `The rest is done, but one part was refused: ${errorOn(me)}`;
