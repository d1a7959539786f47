import type { Actor } from "witnessbox";
import type { z } from "zod";
import { told } from "../kit/scripts.ts";

/** How each task's last message opens. */
export const LAST_CALL = "That's everything from me today.";

/** Waits until the day's news is all in, and gives it. */
export async function wholeDay(me: Actor): Promise<string> {
  await me.next((item) => item.type === "message" && item.text.startsWith(LAST_CALL));
  return told(me);
}

export async function lookUp<Fields>(me: Actor, tool: string, name: string, fields: z.ZodType<Fields>) {
  return fields.parse(JSON.parse(await me.call(tool, { names: [name] }))[0]);
}
