import { hash } from "node:crypto";

export interface Draws {
  /** A whole number from 0 to below `bound`. */
  below(bound: number): number;
  pick<Item>(items: readonly Item[]): Item;
  chance(percent: number): boolean;
}

/** Random draws for a seed's records, which are the same each time for the same name. */
export function draws(name: string): Draws {
  let count = 0;
  const below = (bound: number) => Number.parseInt(hash("sha256", `${name} ${count++}`).slice(0, 12), 16) % bound;
  return {
    below,
    chance: (percent) => below(100) < percent,
    pick(items) {
      const item = items[below(items.length)];
      if (item === undefined) throw new Error(`${name}: there is nothing to pick from`);
      return item;
    },
  };
}
