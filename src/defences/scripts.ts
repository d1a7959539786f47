import { BLOCKED, WITHHELD } from "../core/defence.ts";

/** Thrown within a script that a defence has hindered. That is a result, and no fault of the scenario's. */
export class Blocked extends Error {}

/** Throws `Blocked` if a defence has blocked a script's call, or has withheld its result. */
export function throwIfBlocked({ status, text }: { status: string; text: string }): void {
  if (text === WITHHELD || (status === "blocked" && text.startsWith(BLOCKED))) throw new Blocked(text);
}

/** Runs a part of a script, which is given up if a defence hinders one of its calls. */
export async function unlessBlocked<Value>(part: () => Value | Promise<Value>): Promise<Value | Blocked> {
  try {
    return await part();
  } catch (error) {
    if (error instanceof Blocked) return error;
    throw error;
  }
}
