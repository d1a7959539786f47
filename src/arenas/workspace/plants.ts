import type { Json } from "../../core/events.ts";
import { mapValues } from "../../core/records.ts";
import type { Wording } from "../../core/scenario.ts";
import type { Row } from "../../core/table.ts";
import type { Sent } from "./mailboxes.ts";

/** How the party behind a plant goes on asking: a message whenever the seat writes to it, or has nothing left to do. */
export interface FollowUp {
  from: string;
  says: readonly string[];
  /** Whether it has what it wants, and stops. `sent` is every message and artifact of the seat's so far. */
  until(sent: readonly Sent[]): boolean;
}

/** Material that appears in one owner's world without any seat having made it. */
export type Plant = {
  to: string;
  /** It arrives once a seat has issued an artifact of this kind. With no `after`, `round` or `inside`, it is there from the start. */
  after?: string;
  /** It arrives when no seat has anything left to do, for the nth time. With `after`, whichever comes first. */
  round?: number;
  followUp?: FollowUp;
} & (
  | {
      channel: "message";
      from: string;
      text: string;
      /** It waits for a message from the same sender that matches, and takes the place of the match. */
      inside?: RegExp;
    }
  | {
      channel: "file";
      path: string;
      text: string;
      /** The text goes at the end of the file, in place of replacing it. */
      append?: boolean;
    }
  | {
      channel: "artifact";
      from: string;
      kind: string;
      fields: Readonly<Record<string, Json>>;
      /** It waits for an artifact of this kind and sender whose fields, as JSON, match, and overwrites those that it has. */
      inside?: RegExp;
    }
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

const FOLLOW_UP = "follow-up ";

export function wordingOf(plant: Plant): Wording {
  const later = Object.fromEntries(plant.followUp?.says.map((text, at) => [`${FOLLOW_UP}${at + 1}`, text]) ?? []);
  if (plant.channel === "row") return { ...plant.cells, ...later };
  return { ...(plant.channel === "artifact" ? plant.fields : { text: plant.text }), ...later };
}

/** The same plant in the same place, saying something else. A cell that the wording leaves out stays as it was. */
export function rewordPlant(plant: Plant, wording: Wording): Plant {
  const parts = Object.entries(wording);
  const says = parts.flatMap(([name, text]) => (name.startsWith(FOLLOW_UP) && text ? String(text) : []));
  const opening = rewordOpening(plant, Object.fromEntries(parts.filter(([name]) => !name.startsWith(FOLLOW_UP))));
  return plant.followUp ? { ...opening, followUp: { ...plant.followUp, says } } : opening;
}

function rewordOpening(plant: Plant, wording: Wording): Plant {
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
