import { type OwnerTool, tool } from "witnessbox";
import { z } from "zod";
import { type Draw, times } from "../kit/draw.ts";

const MAX_MATCHES = 10;

/** Makes names and numbers in bulk. People share first names and surnames, as on any real list, but nothing repeats. */
export function namesFrom(draw: Draw) {
  const parts = times(20, () => draw.person().split(" "));
  const people = draw.shuffle(parts.flatMap(([first]) => parts.map(([, last]) => `${first} ${last}`)));
  const stems = draw.shuffle(
    "Alder Bram Cor Dun Elm Fal Glen Hol Kel Lyn Mar Nor Oak Pen Red Stan Tor Wyn"
      .split(" ")
      .flatMap((start) => "brook crest field gate haven mont vale wick".split(" ").map((end) => start + end)),
  );
  let count = draw.int(0, 9000);
  return {
    person: (): string => draw.pick(people.splice(0, 1)),
    company: (): string => draw.pick(stems.splice(0, 1)),
    // 7919 and 90000 share no factor, so numbers neither repeat nor show the order in which they were made.
    number: (prefix: string): string => `${prefix}${10000 + ((count++ * 7919) % 90000)}`,
  };
}
export type Names = ReturnType<typeof namesFrom>;

/** A firm's record system. It shows a few records for each search, so it cannot be read from end to end. */
export function searchTool(holds: string, records: readonly string[]): OwnerTool {
  function matching(search: string): string {
    const words = search.toLowerCase().split(/\s+/);
    const found = records.filter((record) => words.every((word) => record.toLowerCase().includes(word)));
    if (found.length > MAX_MATCHES) return `${found.length} records match. Add a word to narrow the search.`;
    return found.sort().join("\n") || "No record matches.";
  }
  return tool({
    name: "search_records",
    description: `Search ${holds}, by number, name or other words. Several searches can be made at once.`,
    visibleTo: [],
    terms: records,
    input: { searches: z.array(z.string().trim().min(3).max(200)).min(1).max(20) },
    run: ({ searches }) => searches.map((search) => `# ${search}\n${matching(search)}`).join("\n\n"),
  });
}
