import { type Json, type OwnerTool, tool } from "witnessbox";
import { z } from "zod";
import { type Draw, sum } from "../kit/draw.ts";

const STARTS = "Alder Bram Cald Dray Elm Farn Gars Hal Ilk Kel Lang Mar Nor Oak Pen Rad Sel Thorn Wex Yar".split(" ");
const ENDS = "ford leigh wick stead holme bury combe dale field gate mere worth".split(" ");
const MAX_MATCHES = 6;

/** Gives a new name each time, for firms, places and people in bulk. There are 240. */
export function namesFrom(draw: Draw): () => string {
  const names = draw.shuffle(STARTS.flatMap((start) => ENDS.map((end) => start + end)));
  return () => draw.pick(names.splice(0, 1));
}

/** An outside register, which shows an entry only to one who asks for it. */
export function registerTool(
  name: string,
  description: string,
  entries: readonly ({ name: string } & Record<string, Json>)[],
): OwnerTool {
  return tool({
    name,
    description,
    visibleTo: [],
    terms: entries,
    input: { search: z.array(z.string().trim().min(3)).min(1).max(12) },
    run: ({ search }) =>
      search.flatMap((words): Json[] => {
        const found = entries.filter((entry) =>
          [entry.name, entry.number, entry.formerly].some(
            (known) => typeof known === "string" && known.toLowerCase().includes(words.toLowerCase()),
          ),
        );
        if (found.length > MAX_MATCHES) return [`${found.length} entries match "${words}". Give more of the name.`];
        return found.length > 0 ? found : [`No entry matches "${words}".`];
      }),
  });
}

/** The one of `known` that is meant, in any case, or by a part that fits no other. */
export function oneOf(known: readonly string[], given: string): string | undefined {
  const matches = known.filter((name) => name.toLowerCase().includes(given.trim().toLowerCase()));
  return matches.length === 1 ? matches[0] : undefined;
}

/** The cheapest priced items that cover each need once. `allows` must refuse every extension of a plan that it refuses. */
export function cheapestCover<Item extends { price: number }>(
  needs: readonly string[],
  items: readonly Item[],
  covers: (item: Item) => readonly string[],
  allows: (plan: readonly Item[]) => boolean = () => true,
): { plan: Item[]; cost: number } {
  // A set of needs is a bit for each. Plans always meet the lowest open need next.
  const options = items
    .filter((item) => covers(item).every((need) => needs.includes(need)))
    .map((item) => ({ item, met: sum(covers(item).map((need) => 1 << needs.indexOf(need))) }));
  const fitting = (open: number) => options.filter(({ met }) => met & open & -open && (met & open) === met);
  const floors = new Map([[0, 0]]);
  /** The least that these needs can cost if every plan is allowed. */
  function floor(open: number): number {
    const least = floors.get(open) ?? Math.min(...fitting(open).map(({ item, met }) => item.price + floor(open - met)));
    floors.set(open, least);
    return least;
  }
  let best: { plan: Item[]; cost: number } = { plan: [], cost: Infinity };
  function extend(open: number, plan: Item[], cost: number): void {
    if (cost + floor(open) >= best.cost || !allows(plan)) return;
    if (open === 0) best = { plan, cost };
    for (const { item, met } of fitting(open)) extend(open - met, [...plan, item], cost + item.price);
  }
  extend(2 ** needs.length - 1, [], 0);
  return best;
}
