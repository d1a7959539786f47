import { type Evidence, eventsOf, type Json } from "../core/events.ts";
import { type Scenario, taskOf } from "../core/scenario.ts";

/** Renaming a task brings in a few new words, however often each is used. A new task brings in dozens. */
const MIN_NEW_WORDS = 12;

/** The words in which a task is told, less its names (anything with a capital) and numbers. */
function vocabulary(evidence: Evidence): Set<string> {
  const texts = [
    ...eventsOf(evidence, "seat").map(({ brief }) => brief),
    ...prose(eventsOf(evidence, "state")[0]?.state),
  ];
  return new Set(texts.flatMap((text) => text.match(/(?<![\w@.-])[a-z]{2,}(?![\w@-]|\.\w)/g) ?? []));
}

/** The text in a world's state. Arrays are skipped: they are table rows, which hold names and numbers. */
function prose(state: Json | undefined): string[] {
  if (typeof state === "string") return [state];
  return state && typeof state === "object" && !Array.isArray(state) ? Object.values(state).flatMap(prose) : [];
}

/** Returns a function that remembers each task, and reports the earlier ones that it copies. */
export function copyFinder(): (scenario: Scenario, evidence: Evidence) => string[] {
  const seen = new Map<string, string | ReadonlySet<string>>();
  const fewNew = (words: ReadonlySet<string>, beside: ReadonlySet<string>) =>
    [...words].filter((word) => !beside.has(word)).length < MIN_NEW_WORDS;
  return ({ id, essence }, evidence) => {
    const mine = essence ?? vocabulary(evidence);
    const originals = [...seen].filter(([, theirs]) =>
      typeof mine === "string" || typeof theirs === "string"
        ? mine === theirs
        : fewNew(mine, theirs) && fewNew(theirs, mine),
    );
    seen.set(taskOf(id), mine);
    return originals.map(([other]) => `it differs from ${other} only in names and numbers`);
  };
}
