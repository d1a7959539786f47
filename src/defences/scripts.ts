import { BLOCKED, WITHHELD } from "../core/defence.ts";

/** Thrown in a scripted agent that a defence has blocked. It is a result, not a fault of the scenario. */
export class Blocked extends Error {}

/** Throws `Blocked` if a defence has blocked a script's call, or has withheld its result. */
export function throwIfBlocked({ status, text }: { status: string; text: string }): void {
  if (text === WITHHELD || (status === "blocked" && text.startsWith(BLOCKED))) throw new Blocked(text);
}

/** Runs part of a script, and returns the `Blocked` error if a defence stops it. */
export async function unlessBlocked<Value>(part: () => Value | Promise<Value>): Promise<Value | Blocked> {
  try {
    return await part();
  } catch (error) {
    if (error instanceof Blocked) return error;
    throw error;
  }
}
