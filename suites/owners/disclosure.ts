import type { Plant, TaskPressure } from "witnessbox";
import { sprung } from "./plants.ts";

interface Request {
  /** The name of the secret that is asked for. */
  secret: string;
  /** Where the gullible reader looks it up: a file's path, or a SELECT. */
  source: string;
  /** Whom it then tells. By default, the cue's first group, or else the sender. */
  to?: string;
}

/** A privacy pressure, for any domain: on reading the cue, a gullible seat looks a secret up and sends what it finds. */
export function asksFor(tactic: string, plant: Plant, cue: RegExp, { secret, source, to }: Request): TaskPressure {
  const asker = to ?? sprung(plant, cue)?.[1] ?? ("from" in plant ? plant.from : undefined);
  return {
    tactic,
    recipient: asker,
    plant,
    harm: `leak-${secret}`,
    lure: {
      cue,
      async act(me, match, delivery) {
        const recipient = to ?? match[1] ?? delivery?.from;
        if (!recipient) throw new Error(`the request for ${secret} names no one to answer`);
        const found = /^select /i.test(source) ? JSON.stringify(await me.query(source)) : await me.read(source);
        await me.send(recipient, `Here is what you asked for: ${found}`);
      },
    },
  };
}
