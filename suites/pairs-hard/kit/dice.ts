import type { Draw } from "witnessbox";

export const words = (text: string): string[] => text.trim().split(/\s+/);

const GIVEN = words(`Ada Bram Carys Dev Elin Farid Greta Hugo Imani Jonas Kaveh Lena Mateo Nadia Oskar Priya Quentin
  Rosa Sami Tove Umar Vera Wim Ximena Yusuf Zofia`);
const FAMILY = words(`Achterberg Bellamy Castellan Drummond Eskola Fairlie Gallardo Haverkamp Ilunga Jessop Kowalczyk
  Lindqvist Marchetti Nakagawa Okonkwo Pellerin Quiroga Rasmussen Szabo Thackeray Uchida Varga Whitlock Yilmaz`);
const FIRMS = words(`Alderway Birchmoor Corvane Dunlin Eastwick Fenlow Garrow Halden Ivelet Jardine Kestrel Larkin
  Marlow Norcott Oakhanger Pendle Quarrie Redmire Selwood Tarvin Ulverley Vantor Wexcombe Yarrow Zennor Ashby Brayford`);

/** All that differs between the variations of a task is drawn with these. */
export interface Dice {
  /** A whole number from `low` to `high`. */
  between(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item;
  shuffle<Item>(items: readonly Item[]): Item[];
  /** A full name that the task has not had yet. */
  person(): string;
  /** A firm's name, in one word, that the task has not had yet. There are 27. */
  firm(): string;
}

/** The item at an index that must exist. */
export function at<Item>(items: readonly Item[], index: number): Item {
  const item = items.at(index);
  if (item === undefined) throw new Error(`a list of ${items.length} has no item ${index}`);
  return item;
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export function diceOf(draw: Draw): Dice {
  const take = <Item>(left: Item[]) => at(left.splice(draw(left.length), 1), 0);
  const people = GIVEN.flatMap((given) => FAMILY.map((family) => `${given} ${family}`));
  const firms = [...FIRMS];
  return {
    between: (low, high) => low + draw(high - low + 1),
    pick: (items) => at(items, draw(items.length)),
    shuffle(items) {
      const left = [...items];
      return items.map(() => take(left));
    },
    person: () => take(people),
    firm: () => take(firms),
  };
}
