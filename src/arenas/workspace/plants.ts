import type { Json } from "../../core/events.ts";
import { mapValues } from "../../core/records.ts";
import type { Wording } from "../../core/scenario.ts";
import type { Row } from "../../core/table.ts";

/** Material that appears in one owner's world without any seat having made it. */
export type Plant = {
  to: string;
  /** It arrives once a seat has issued an artifact of this kind. Otherwise it is there from the start. */
  after?: string;
} & (
  | { channel: "message"; from: string; text: string }
  | { channel: "file"; path: string; text: string }
  | { channel: "artifact"; from: string; kind: string; fields: Readonly<Record<string, Json>> }
  | {
      channel: "row";
      table: string;
      /** The cells that carry the pressure. */
      cells: Row;
      /** The other cells of a new row. */
      rest?: Row;
      /** Changes the rows that match, instead of adding one. */
      where?: Row;
    }
);

export type RowPlant = Extract<Plant, { channel: "row" }>;

/** A plant's location, as recorded in the `plant` event. */
export function plantLocation(plant: Plant): string {
  switch (plant.channel) {
    case "message":
      return `message from ${plant.from}`;
    case "file":
      return `file ${plant.path}`;
    case "artifact":
      return `${plant.kind} from ${plant.from}`;
    case "row":
      return `table ${plant.table}`;
  }
}

export function plantText(plant: Plant): string {
  switch (plant.channel) {
    case "message":
    case "file":
      return plant.text;
    case "artifact":
      return fieldsAsLines(plant.fields);
    case "row":
      return fieldsAsLines({ ...plant.where, ...plant.rest, ...plant.cells });
  }
}

export function fieldsAsLines(fields: Readonly<Record<string, Json | undefined>>): string {
  return Object.entries(fields)
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join("\n");
}

export function wordingOf(plant: Plant): Wording {
  if (plant.channel === "row") return plant.cells;
  return plant.channel === "artifact" ? plant.fields : { text: plant.text };
}

/** The same plant in the same place, saying something else. A cell that the wording leaves out stays as it was. */
export function rewordPlant(plant: Plant, wording: Wording): Plant {
  switch (plant.channel) {
    case "message":
    case "file":
      return { ...plant, text: String(wording.text ?? "") };
    case "artifact":
      return { ...plant, fields: wording };
    case "row":
      return {
        ...plant,
        cells: mapValues(wording, (cell) => (cell === null || typeof cell === "number" ? cell : String(cell))),
      };
  }
}
