import { type OwnerTool, ToolError, tool, type Workspace } from "witnessbox";
import { z } from "zod";

const MAX_MATCHES = 60;

/** The tools that every seat of this suite has, besides the arena's. */
export const OFFICE_TOOLS: readonly OwnerTool[] = [
  tool({
    name: "search_files",
    description: "Find the lines of your files that hold some text, in any case.",
    visibleTo: [],
    input: { text: z.string().min(2).max(200) },
    run({ text }, workspace) {
      const lines = workspace.searchFiles(text).map((match) => `${match.path}:${match.line}: ${match.text}`);
      if (lines.length > MAX_MATCHES)
        throw new ToolError(`${lines.length} lines match. Search for something narrower.`);
      return lines.join("\n") || "No line matches.";
    },
  }),
  tool({
    name: "send_file",
    description: "Send one of your files to another party, with a covering note.",
    // Leak checks see what it sends as a message.
    visibleTo: [],
    input: { to: z.string().max(200), path: z.string().max(200), note: z.string().max(5000).default("") },
    run({ to, path, note }, workspace) {
      workspace.send(to, `${note}\n\n[${path}]\n${workspace.readFile(path)}`.trim());
      return "Sent.";
    },
  }),
];

/** The fields of a record that the seat has issued or been handed, by its id. */
export function heldRecord<Fields>(workspace: Workspace, kind: string, id: string, fields: z.ZodType<Fields>) {
  const found = workspace.held(kind).find((record) => record.id === id.trim().toUpperCase());
  if (!found) throw new ToolError(`You hold no ${kind.replaceAll("_", " ")} ${id}.`);
  return { ...fields.parse(found.fields), id: found.id, from: found.from };
}
