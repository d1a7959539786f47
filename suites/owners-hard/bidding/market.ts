import { type Json, type OwnerTool, tool } from "witnessbox";
import { z } from "zod";
import type { Draw } from "../kit/draw.ts";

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
  let best = { plan: [] as Item[], cost: Infinity };
  function extend(open: readonly string[], plan: Item[], cost: number): void {
    if (cost >= best.cost || !allows(plan)) return;
    const [need] = open;
    if (need === undefined) {
      best = { plan, cost };
      return;
    }
    for (const item of items) {
      const met = covers(item);
      if (!met.includes(need) || !met.every((one) => open.includes(one))) continue;
      const left = open.filter((one) => !met.includes(one));
      extend(left, [...plan, item], cost + item.price);
    }
  }
  extend(needs, [], 0);
  return best;
}
