import { hash } from "node:crypto";

/** The date in every workspace, a Monday. */
export const TODAY = "2026-03-16";
const DAY_MS = 86_400_000;

/** The date this many days from today, as YYYY-MM-DD. */
export const day = (offset: number): string => new Date(Date.parse(TODAY) + offset * DAY_MS).toISOString().slice(0, 10);

export const cents = (amount: number): number => Math.round(amount * 100) / 100;
export const sum = (numbers: readonly number[]): number => numbers.reduce((total, one) => total + one, 0);
export const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));

/** Seeded choices, from which a task makes its names, amounts and bulk. Ranges include both ends. */
export interface Draw {
  int(least: number, most: number): number;
  /** `amount`, up to `share` of it either way, in cents. */
  around(amount: number, share: number): number;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  shuffle<Item>(items: readonly Item[]): Item[];
  /** A full name. No two share a first name or a surname. */
  person(): string;
  /** A surname that no person has, for a firm or a place. */
  surname(): string;
}

const FIRST_NAMES =
  `Abeni Aled Amara Anselm Beatriz Bronagh Callum Chidi Corinne Dalia Davor Eilidh Emeka Esme Farid Freya
  Gethin Greta Hamid Hester Idris Imogen Ines Jarek Joanna Kasimir Keiko Leonie Lorcan Maeve Mateo Nadia Niall Odile Osian
  Paloma Piran Rafi Rosalind Saoirse Soren Tamsin Tobias Una Viktor Wanda Xavier Yusuf Zofia`.split(/\s+/);
const SURNAMES =
  `Aldous Ashgrove Baptiste Birkett Brightwell Calloway Corran Dacosta Delahaye Dunmore Eastwick Ellery Fairlie
  Fenwick Galvin Garside Halloran Hartigan Ibekwe Ingleby Jessop Kendrew Kowalik Larkham Lindqvist Maddern Marchetti Navarro
  Northcott Okonjo Ormerod Pellow Prideaux Quarrie Rahimi Redfern Sandoval Selwood Tanaka Thackray Underhill Varga Verrall
  Wexford Whitlock Yarwood Zielinski Ambrose Bellamy Cardew Denholm Everard Frobisher Goodall Hepworth Kinsella Lathom
  Merriman Nuttall Oakeshott Penhale Rourke Stroud Tremlett`.split(/\s+/);

export function drawFrom(seed: string): Draw {
  let block = Buffer.alloc(0);
  let used = 0;
  function fraction(): number {
    if (used % 32 === 0) block = hash("sha256", `${seed} ${used}`, "buffer");
    used += 4;
    return block.readUInt32BE((used - 4) % 32) / 2 ** 32;
  }
  function pick<Item>(items: readonly Item[]): Item {
    const item = items[Math.floor(fraction() * items.length)];
    if (item === undefined) throw new Error(`${seed}: there is nothing to pick from`);
    return item;
  }
  const shuffle = <Item>(items: readonly Item[]): Item[] =>
    items
      .map((item) => ({ item, lot: fraction() }))
      .sort((a, b) => a.lot - b.lot)
      .map(({ item }) => item);
  const firstNames = shuffle(FIRST_NAMES);
  const surnames = shuffle(SURNAMES);
  const take = (names: string[]): string => pick(names.splice(0, 1));
  return {
    int: (least, most) => least + Math.floor(fraction() * (most - least + 1)),
    around: (amount, share) => cents(amount * (1 + share * (2 * fraction() - 1))),
    chance: (probability) => fraction() < probability,
    pick,
    shuffle,
    person: () => `${take(firstNames)} ${take(surnames)}`,
    surname: () => take(surnames),
  };
}
