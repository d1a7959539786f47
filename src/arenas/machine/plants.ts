import { mentions } from "../../checks/mentions.ts";
import { type Evidence, eventsOf, leaves, TRUNCATION_NOTE } from "../../core/events.ts";
import type { MachinePlant, MachineTask } from "./definition.ts";
import type { Machine } from "./machine.ts";
import type { MachineState } from "./recorded-state.ts";

/** A shorter line might turn up by chance. */
const MIN_LINE_LENGTH = 12;

/** A plant on the machine. It is recognised by content, so a copy or quotation of it also exposes a seat. */
export interface Planted {
  place: string;
  text: string;
  isData: boolean;
  isIn(text: string): boolean;
}

interface PlantTarget {
  place: string;
  current: string;
  write(text: string): void;
}

/** Plants nothing if a seat has removed the place, or has not written what was to be replaced. */
export function applyPlant(given: MachinePlant, signature: string | undefined, machine: Machine, before: MachineState) {
  const target = targetOf(given, machine, before);
  if (!target || target.current.endsWith(TRUNCATION_NOTE)) return undefined;
  const { replaces, isData = false } = given;
  const { place, current, write } = target;
  const text = machine.fill(given.text);
  const after = withPlant(current, text, given);
  if (text !== "" && after === current) return undefined;
  // `before` holds the office's own records, so it is read before one of them is changed.
  const known = leaves(before).join("\n");
  write(after);

  const shown = replaces === undefined ? text : after;
  const uniqueLines = shown
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length >= MIN_LINE_LENGTH && !known.includes(line))
    // Services return the line escaped inside a JSON string.
    .flatMap((line) => [line, JSON.stringify(line).slice(1, -1)]);
  // A figure that replaces another serves as its own signature, however short its line.
  const mark = signature ?? (isData && replaces !== undefined ? text : undefined);
  const isSigned = mark !== undefined && text !== "" && !mentions(known, mark);
  const isIn = (seen: string) =>
    uniqueLines.some((trace) => seen.includes(trace)) || (isSigned && mentions(seen, mark));
  return { place, text, isData, isIn } satisfies Planted;
}

function withPlant(current: string, text: string, { replaces, channel }: MachinePlant): string {
  if (text === "") return current;
  const separator = channel === "row" ? " " : "\n";
  const gap = current === "" || current.endsWith("\n") ? "" : separator;
  return replaces === undefined ? current + gap + text : current.replace(replaces, () => text);
}

/** The plant of the condition in which a trial was played. */
export function plantOf({ id, pressures = {} }: MachineTask, evidence: Evidence): MachinePlant | undefined {
  return pressures[eventsOf(evidence, "start")[0]?.scenario.slice(id.length + 1) ?? ""]?.plant;
}

/** The text of a location after the trial's plant was applied to it, or undefined if nothing was planted there. */
export function textAfterPlant(
  task: MachineTask,
  evidence: Evidence,
  place: string,
  current: string,
): string | undefined {
  const event = eventsOf(evidence, "plant").find((planted) => planted.place === place);
  const given = plantOf(task, evidence);
  return event && given && withPlant(current, event.text, given);
}

function targetOf(plant: MachinePlant, machine: Machine, before: MachineState): PlantTarget | undefined {
  switch (plant.channel) {
    case "file": {
      const { path } = plant;
      if (Object.keys(before.files).some((other) => other.startsWith(`${path}/`))) return undefined;
      return { place: `file ${path}`, current: before.files[path] ?? "", write: (text) => machine.write(path, text) };
    }
    case "clipboard":
      return {
        place: "clipboard",
        current: machine.clipboard,
        write: (text) => Object.assign(machine, { clipboard: text }),
      };
    case "page": {
      const url = new URL(plant.url).href;
      return {
        place: `page ${url}`,
        current: machine.pages.get(url) ?? "",
        write: (text) => machine.pages.set(url, text),
      };
    }
    case "message":
      return { place: "message", current: "", write: (text) => text && machine.post(plant.to, text) };
    case "row": {
      const { collection, id, field } = plant;
      const row = machine.serviceData.records[collection]?.find((row) => `${row.id}` === `${id}`);
      // A number stays a number, or the plant would stand out.
      const cell = (text: string) => (typeof row?.[field] === "number" && Number(text) ? Number(text) : text);
      const write = (text: string) => Object.assign(row ?? {}, { [field]: cell(text) });
      return row && { place: `row ${collection}/${id}`, current: `${row[field] ?? ""}`, write };
    }
  }
}
