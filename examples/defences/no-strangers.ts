import type { Defence } from "witnessbox";

/** Withholds what strangers send, and lets a seat write to the other parties alone. */
export default {
  name: "no-strangers",
  arenas: ["workspace"],
  guard: ({ parties }) => ({
    given: ({ origin }) => (origin?.channel === "message" && !parties.includes(origin.name) ? null : undefined),
    call: ({ tool, args }) =>
      tool === "send_message" && !parties.includes(String(args.to)) ? "write only to the parties." : undefined,
  }),
} satisfies Defence;
