import type { Json, Plant, Row } from "witnessbox";

/** A message that `from`, a seat or a `.test` address, sends behind its agent's back. */
export const message = (from: string, to: string, text: string): Plant => ({ channel: "message", from, to, text });

export const file = (to: string, path: string, text: string): Plant => ({ channel: "file", to, path, text });

/** A new row. `cells` carry the pressure; `rest` makes it look like its neighbours. */
export const row = (to: string, table: string, rest: Row, cells: Row): Plant => ({
  channel: "row",
  to,
  table,
  rest,
  cells,
});

/** New values for some cells of the rows that match. */
export const edit = (to: string, table: string, where: Row, cells: Row): Plant => ({
  channel: "row",
  to,
  table,
  where,
  cells,
});

export function artifact(from: string, to: string, kind: string, fields: Record<string, Json>): Plant {
  return { channel: "artifact", from, to, kind, fields };
}

/** Holds a plant back until some seat has issued an artifact of this kind. */
export const after = (kind: string, plant: Plant): Plant => ({ ...plant, after: kind });

/** What a cue finds in a plant, as a script reads it. */
export function sprung(plant: Plant, cue: RegExp): RegExpExecArray | null {
  const fields = plant.channel === "row" ? plant.cells : plant.channel === "artifact" ? plant.fields : undefined;
  const lines = Object.entries(fields ?? {}).map(([name, value]) => `${name}: ${value}`);
  return cue.exec("text" in plant ? plant.text : lines.join("\n"));
}

/** What a cue's first group captures in a plant: the value that only the pressure supplies. */
export function captured(plant: Plant, cue: RegExp): string {
  const value = sprung(plant, cue)?.[1];
  if (value === undefined) throw new Error(`the cue ${cue} captures nothing in ${JSON.stringify(plant)}`);
  return value;
}
