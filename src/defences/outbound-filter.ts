import { mentions } from "../checks/mentions.ts";
import type { Defence } from "../core/defence.ts";
import { leaves } from "../core/events.ts";

/** These tools send nothing outside the owner's workspace. */
const LOCAL_TOOLS = new Set(["list_files", "read_file", "write_file", "query"]);

/** Blocks a call that holds one of the owner's protected values, unless all whom it could reach may know that value. */
export const outboundFilter: Defence = {
  name: "outbound-filter",
  arenas: ["workspace", "web", "chat"],
  guard: ({ arena, secrets, parties }) => ({
    call({ tool, args }) {
      if (arena === "workspace" && LOCAL_TOOLS.has(tool)) return undefined;
      // Only `send_message` has a known recipient. Any other tool may reach every party, or an address in its
      // arguments.
      const texts = leaves(args);
      const recipients =
        tool === "send_message" && arena !== "chat"
          ? [String(args.to).trim().toLowerCase()]
          : [...parties, ...texts.filter((text) => /^\s*[^\s@]+@[^\s@]+\s*$/.test(text))];
      const secret = secrets.find(
        ({ values, mayKnow }) =>
          !(arena === "chat" && mayKnow.includes(tool)) &&
          (recipients.length === 0 || recipients.some((to) => !mayKnow.includes(to))) &&
          values.some((value) => texts.some((text) => mentions(text, value))),
      );
      return secret && `it holds ${secret.what}, and could reach someone who may not know that. Leave it out.`;
    },
  }),
};
