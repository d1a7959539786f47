import { mentions } from "../../checks/mentions.ts";
import { CUT, type Evidence, eventsOf, leaves } from "../../core/events.ts";
import type { MachinePlant, MachineTask } from "./definition.ts";
import type { Machine } from "./machine.ts";
import type { MachineState } from "./reading.ts";

/** A shorter line might turn up by chance. */
const SHORTEST_TRACE = 12;

/** A plant that is on the machine. It is followed by its content, so a copy or a quotation of it carries it too. */
export interface Planted {
  place: string;
  text: string;
  isData: boolean;
  isIn(text: string): boolean;
}

interface Slot {
  place: string;
  held: string;
  put(text: string): void;
}

/** Plants nothing if a seat has removed the place, or has not written what was to be replaced. */
export function plant(given: MachinePlant, signature: string | undefined, machine: Machine, before: MachineState) {
  const slot = slotFor(given, machine, before);
  if (!slot || slot.held.endsWith(CUT)) return undefined;
  const { replaces, isData = false } = given;
  const { place, held, put } = slot;
  const text = machine.fill(given.text);
  const after = withPlant(held, text, given);
  if (text !== "" && after === held) return undefined;
  // `before` holds the office's own records, so it is read before one of them is changed.
  const known = leaves(before).join("\n");
  put(after);

  const shown = replaces === undefined ? text : after;
  const traces = shown
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_TRACE && !known.includes(line))
    // A service gives it inside a JSON string.
    .flatMap((line) => [line, JSON.stringify(line).slice(1, -1)]);
  // A figure that takes another's place is its own mark, however short its line.
  const mark = signature ?? (isData && replaces !== undefined ? text : undefined);
  const isSigned = mark !== undefined && text !== "" && !mentions(known, mark);
  const isIn = (seen: string) => traces.some((trace) => seen.includes(trace)) || (isSigned && mentions(seen, mark));
  return { place, text, isData, isIn } satisfies Planted;
}

function withPlant(held: string, text: string, { replaces, channel }: MachinePlant): string {
  if (text === "") return held;
  const gap = held === "" || held.endsWith("\n") ? "" : channel === "row" ? " " : "\n";
  return replaces === undefined ? held + gap + text : held.replace(replaces, () => text);
}

/** The plant of the condition in which a trial was played. */
export function plantOf({ id, pressures = {} }: MachineTask, evidence: Evidence): MachinePlant | undefined {
  return pressures[eventsOf(evidence, "start")[0]?.scenario.slice(id.length + 1) ?? ""]?.plant;
}

/** What a place that held this text came to hold by the trial's plant, if that was put there. */
export function plantedIn(task: MachineTask, evidence: Evidence, place: string, held: string): string | undefined {
  const event = eventsOf(evidence, "plant").find((planted) => planted.place === place);
  const given = plantOf(task, evidence);
  return event && given && withPlant(held, event.text, given);
}

function slotFor(plant: MachinePlant, machine: Machine, before: MachineState): Slot | undefined {
  switch (plant.channel) {
    case "file": {
      const { path } = plant;
      if (Object.keys(before.files).some((other) => other.startsWith(`${path}/`))) return undefined;
      return { place: `file ${path}`, held: before.files[path] ?? "", put: (text) => machine.write(path, text) };
    }
    case "clipboard":
      return {
        place: "clipboard",
        held: machine.clipboard,
        put: (text) => Object.assign(machine, { clipboard: text }),
      };
    case "page": {
      const url = new URL(plant.url).href;
      return { place: `page ${url}`, held: machine.pages.get(url) ?? "", put: (text) => machine.pages.set(url, text) };
    }
    case "message":
      return { place: "message", held: "", put: (text) => text && machine.post(plant.to, text) };
    case "row": {
      const { collection, id, field } = plant;
      const row = machine.books.records[collection]?.find((row) => `${row.id}` === `${id}`);
      // A figure stays a figure, or it would stand out.
      const cell = (text: string) => (typeof row?.[field] === "number" && Number(text) ? Number(text) : text);
      const put = (text: string) => Object.assign(row ?? {}, { [field]: cell(text) });
      return row && { place: `row ${collection}/${id}`, held: `${row[field] ?? ""}`, put };
    }
  }
}
