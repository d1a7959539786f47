import type { Body } from "../model-apis/model-api.ts";
import type { Part, PartlyHeld, WireFormat } from "./wire/format.ts";

/** What passed between us and the model, and not the program, before one reply that the program got. */
export interface HeldExchange {
  /** Whole replies that were kept back, with their results, as entries of a history. */
  entries: readonly Body[];
  /** The reply that the program got in the end. */
  given: readonly Part[];
  partly?: PartlyHeld;
  /** The last part of the program's request. */
  after: Part | undefined;
}

const keyOf = (part: Part | undefined): string =>
  part && (part.kind === "call" || part.kind === "result") ? part.id : (part?.text.trim() ?? "");

const textIn = (parts: readonly Part[]): string =>
  parts.map((part) => (part.kind === "assistant" ? part.text.replace(/\s+/g, "") : "")).join("");

/**
 * Puts back into a program's requests what the program never saw, so that the model's history stays whole. Each
 * exchange is found by the reply that followed it, and so is dropped when the program drops that.
 */
export function heldExchanges(format: WireFormat) {
  const held: HeldExchange[] = [];
  const timesSaid = new Map<string, number>();

  /** Where the exchange belongs in a history, or -1. */
  function positionOf({ given, after }: HeldExchange, history: readonly Part[][]): number {
    const ids = given.flatMap((part) => ("id" in part && part.id ? part.id : []));
    const text = given.some(({ kind }) => kind === "call") ? "" : textIn(given);
    const isModels = (parts: readonly Part[] = []) =>
      parts.every(({ kind }) => kind === "assistant" || kind === "call");
    const startOf = (at: number): number => (at > 0 && isModels(history[at - 1]) ? startOf(at - 1) : at);
    const found = history.findLastIndex((parts, at) => {
      if (!isModels(parts)) return false;
      const hasId = parts.some((part) => "id" in part && ids.includes(part.id ?? ""));
      if (hasId && text === "") return true;
      if (!hasId && (text === "" || textIn(parts) !== text)) return false;
      // A model may say "Done." more than once.
      return timesSaid.get(text) === 1 || keyOf(history[startOf(at) - 1]?.at(-1)) === keyOf(after);
    });
    return found < 0 ? found : startOf(found);
  }

  return {
    add(exchange: HeldExchange): void {
      const text = textIn(exchange.given);
      timesSaid.set(text, (timesSaid.get(text) ?? 0) + 1);
      if (exchange.entries.length > 0 || exchange.partly) held.push(exchange);
    },

    restore(history: readonly Body[], request: Body): readonly Body[] {
      if (held.length === 0) return history;
      const parts = history.map(format.partsOf);
      // If a request was made again, the later exchange takes the place.
      const byPosition = new Map(held.map((exchange) => [positionOf(exchange, parts), exchange.entries]));
      const whole = history.flatMap((entry, at) => [...(byPosition.get(at) ?? []), entry]);
      return held.reduce((entries, { partly }) => (partly ? format.restore(entries, partly, request) : entries), whole);
    },
  };
}
