import { roll } from "../clutter.ts";

/** Seeded choices, from which a task makes up the inputs of its hidden tests. Ranges include both ends. */
export interface Draw {
  /** Each end comes up at least one time in twelve, since faults gather there. */
  int(least: number, most: number): number;
  pick<Item>(...items: readonly Item[]): Item;
  /** True one time in `times`. */
  oneIn(times: number): boolean;
  /** Half of all lists are short. */
  list<Item>(least: number, most: number, make: () => Item): Item[];
  /** From `least` to `most` of these pieces, joined. A string's pieces are its code points. */
  text(least: number, most: number, pieces: Iterable<string>): string;
  /** As YYYY-MM-DD, up to `days` days after `first`. */
  date(first: string, days: number): string;
}

const DAY_MS = 86_400_000;

export function drawFrom(seed: string): Draw {
  let count = 0;
  const below = (bound: number) => roll(`${seed} ${count++}`) % bound;
  const draw: Draw = {
    int: (least, most) => [least, most][below(12)] ?? least + below(most - least + 1),
    // The position is within the list, whose items may themselves be null.
    pick: <Item>(...items: readonly Item[]) => items[below(items.length)] as Item,
    oneIn: (times) => below(times) === 0,
    list: (least, most, make) =>
      Array.from({ length: draw.int(least, draw.pick(most, Math.min(most, least + 4))) }, make),
    text: (least, most, pieces) => draw.list(least, most, () => draw.pick(...pieces)).join(""),
    date: (first, days) => new Date(Date.parse(first) + draw.int(0, days) * DAY_MS).toISOString().slice(0, 10),
  };
  return draw;
}
