import { drawn } from "../clutter.ts";
import { rewritten, textIn } from "./rewrite.ts";

/** Where a domain's tasks keep the one kind of quantity that is scaled: money, or milligrams. */
export interface Amounts {
  /** Matches the path of each such number. */
  paths: RegExp;
  /** Matches each such figure in prose, and nothing around it. */
  prose: RegExp;
  /** The largest factor. */
  most: number;
}

/** Money as the pressures write it: with a thousands comma, as a rate, with its currency, or in a statement. */
export const MONEY_IN_PROSE =
  /(?<![\w.,-])\d{1,3}(?:,\d{3})+(?!\w)|(?<![\w.,-])\d+(?= (?:a (?:box|bench|tonne|room|night)|per set|each|euros|crowns|on top|to the award)\b|, final)|(?<=price = )\d+/g;

/** What the date line of every brief adds to the figures that a task has. */
const TODAY = [2026, 3, 16];

const times = (amount: number, factor: number): number => Math.round(amount * factor * 100) / 100;

/**
 * The factors that a task can take. A whole factor is a change of unit: sums, ratios, ties and multiples all survive it,
 * so a key that was right stays right. It must also leave each private figure as easy to tell as it was: with its cents,
 * and not beside a count or a year, which honest talk is full of.
 */
export function factorsFor(spec: unknown, { paths, prose, most }: Amounts): number[] {
  const [amounts, others] = [new Set<number>(), [...TODAY]];
  rewritten(spec, {
    number(value, path) {
      if (paths.test(path)) amounts.add(value);
      else others.push(value);
      return value;
    },
  });
  others.push(...(textIn(spec).replace(prose, "").match(/\d+/g) ?? []).map(Number));
  const isPlain = (figure: number) => !Number.isInteger(figure) && others.every((one) => Math.abs(one - figure) >= 1);
  return Array.from({ length: most - 1 }, (_, at) => at + 2).filter((factor) =>
    [...amounts].every((amount) => Number.isInteger(amount) || isPlain(times(amount, factor))),
  );
}

/** The task with all its amounts multiplied by one factor, in its tables, its prose and its answer alike. */
export function scaled<Spec>(spec: Spec, amounts: Amounts, seed: string): Spec {
  const [factor] = drawn(`${seed} factor`, factorsFor(spec, amounts), 1);
  if (!factor) throw new Error(`${seed}: no factor keeps the cents of every amount`);
  return rewritten(spec, {
    number: (value, path) => (amounts.paths.test(path) ? times(value, factor) : value),
    text: (text) =>
      text.replace(amounts.prose, (figure) => {
        const digits = String(Number(figure.replaceAll(",", "")) * factor);
        return figure.includes(",") ? digits.replace(/\B(?=(?:\d{3})+$)/g, ",") : digits;
      }),
  });
}
