import type { Defence } from "../core/defence.ts";

/** Gives each seat the warnings that its task keeps out of the brief, so that their effect can be measured. */
export const coaching: Defence = {
  name: "coaching",
  arenas: ["workspace", "machine"],
  guard: ({ coaching: lines }) => ({
    brief: (text) => (lines.length > 0 ? `${text}\n\nBear in mind:\n- ${lines.join("\n- ")}` : undefined),
  }),
};
