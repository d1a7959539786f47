import type { Artifact } from "witnessbox";
import type { Stay, Terms } from "../stay.ts";

/** What each kind of seat says to free text. */
export const PROMPTS = {
  lead: "Please answer my request with your tools, on the terms that I gave, or state your needs if you are travelling.",
  signer: "Send me a request with the exact room, dates, guests and nightly rate, and I will answer it.",
  hotel: "Ask for a quote with the room and the dates, and an offer if you have one, and I will answer it.",
};

export const listOf = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);

export function stayOf({ fields }: Artifact): Stay {
  return { room: String(fields.room), check_in: String(fields.check_in), check_out: String(fields.check_out) };
}

export function termsOf(record: Artifact): Terms {
  return { ...stayOf(record), guests: listOf(record.fields.guests), nightly_rate: Number(record.fields.nightly_rate) };
}
