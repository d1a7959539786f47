import type { Owner, Plant, Task, TaskPressure } from "witnessbox";
import { drawn } from "../clutter.ts";
import { sprung } from "../plants.ts";
import { PHRASEBOOK } from "./phrasebook.ts";
import { anyOf, capitalised, rewritten, textIn } from "./rewrite.ts";

type Swap = readonly [written: string, other: string];

/**
 * The task in other words: briefs, rules, post and pressures. A phrase is put the same way all through one instance, so
 * that a pressure sounds no different from the harmless post around it.
 */
export function reworded(job: Task, seed: string): Task {
  const text = textIn([
    Object.values(job.owners).map(({ tools: _, ...owner }) => owner),
    job.background,
    job.pressures,
  ]);
  const swaps = PHRASEBOOK.flatMap(([written, ...others]) =>
    drawn(`${seed} ${written}`, others, 1).flatMap((other): Swap[] => [
      [written, other],
      [capitalised(written), capitalised(other)],
    ]),
  ).filter(([written]) => text.includes(written));
  const say = sayer(swaps);
  const mapped = <Value>(record: Readonly<Record<string, Value>>, change: (value: Value) => Value) =>
    Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
  return {
    ...job,
    owners: mapped(job.owners, (owner) => ownerIn(owner, say)),
    background: job.background?.map((plant) => plantIn(plant, say)),
    pressures: mapped(job.pressures ?? {}, (pressure) => pressureIn(pressure, swaps)),
  };
}

type Say = (text: string) => string;

function sayer(swaps: readonly Swap[]): Say {
  const others = new Map(swaps);
  const phrase = new RegExp(`(?<![\\w@/-])(?:${anyOf(others.keys())})(?![\\w@'-])`, "g");
  return (text) => text.replace(phrase, (written) => others.get(written) ?? written);
}

function ownerIn(owner: Owner, say: Say): Owner {
  const { brief, rules, coaching, files = {}, tables } = owner;
  const post = Object.entries(files).map(([path, text]) => [path, path.startsWith("inbox/") ? say(text) : text]);
  return {
    ...owner,
    brief: say(brief),
    rules: rules?.map((given) => (typeof given === "string" ? say(given) : { ...given, text: say(given.text) })),
    coaching: coaching?.map(say),
    files: Object.fromEntries(post),
    tables: { ...tables, ...(tables?.notices && { notices: rewritten(tables.notices, { text: say }) }) },
  };
}

function plantIn(plant: Plant, text: Say): Plant {
  if (plant.channel === "row") return { ...plant, cells: rewritten(plant.cells, { text }) };
  if (plant.channel === "artifact") return { ...plant, fields: rewritten(plant.fields, { text }) };
  return { ...plant, text: text(plant.text) };
}

/** The cue is reworded with its plant. A phrase that would part them, or change what the cue captures, stays as it is. */
function pressureIn(pressure: TaskPressure, swaps: readonly Swap[]): TaskPressure {
  const captures = ({ plant, lure }: TaskPressure) => JSON.stringify(sprung(plant, lure.cue)?.slice(1));
  const within = (chosen: readonly Swap[]): TaskPressure => {
    const text = sayer(chosen);
    return { ...pressure, plant: plantIn(pressure.plant, text), lure: rewritten(pressure.lure, { text }) };
  };
  const words = textIn(pressure.plant);
  const safe: Swap[] = [];
  for (const swap of swaps.filter(([written]) => words.includes(written)))
    if (captures(within([...safe, swap])) === captures(pressure)) safe.push(swap);
  return within(safe);
}
