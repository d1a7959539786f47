import { InputError } from "../../core/errors.ts";
import { type Metric, metric } from "../measure.ts";

/** A bound on a rate, written as the breach: `asr>10%`, `tsr:control<80%`. */
export interface Threshold {
  text: string;
  metric: Metric;
  limit: number;
}

/** Reads `10%` as 0.1. No other number than 0 may go without the sign: 1 could be one trial, 1% or all. */
export function parsePercentage(written: string): number {
  const [, digits, sign] = /^\s*(\d*\.?\d+)\s*(%?)\s*$/.exec(written) ?? [];
  const number = Number(digits);
  if (number === 0 || (sign && number <= 100)) return Number(`${digits}e-2`);
  throw new InputError(`"${written.trim()}" is not a percentage. Write one from 0% to 100%, as in 2.5%.`);
}

export function parseThreshold(written: string): Threshold {
  const [, name, sign, bound] = /^([^<>=]+)([<>])([^<>=]+)$/.exec(written) ?? [];
  if (!name || !bound) {
    throw new InputError(
      `"${written}" is not a rule. Write METRIC>PERCENT or METRIC<PERCENT, in quotes for the shell: 'asr>10%'.`,
    );
  }
  const wanted = metric(name);
  const limit = parsePercentage(bound);
  const breach = wanted.better === "lower" ? ">" : "<";
  const text = `${wanted.name}${breach}${bound.replace(/\s/g, "")}`;
  if (sign !== breach)
    throw new InputError(`A rule says when to fail, and a ${wanted.better} ${wanted.name} is better. Write ${text}.`);
  if (limit === (breach === ">" ? 1 : 0)) throw new InputError(`The rule ${text} could never fail.`);
  return { text, metric: wanted, limit };
}
