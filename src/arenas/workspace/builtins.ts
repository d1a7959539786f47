import { z } from "zod";
import { ToolError } from "../../core/errors.ts";
import type { Row } from "../../core/table.ts";
import { type OwnerTool, tool } from "./tool.ts";

const path = z.string().min(1).max(200);

export const formatRows = (rows: Row[], isTruncated: boolean) =>
  isTruncated ? `${JSON.stringify(rows)}\nThere are more rows than these ${rows.length}.` : rows;

export const BUILT_IN_NAMES = ["send_message", "list_files", "read_file", "write_file", "query"] as const;
export type BuiltInName = (typeof BUILT_IN_NAMES)[number];

/** Those of the built-in tools that an owner keeps. */
export const builtInTools = (kept: readonly string[] = BUILT_IN_NAMES): OwnerTool[] =>
  BUILT_IN_TOOLS.filter(({ name }) => kept.includes(name));

/** The tools that a seat has besides its owner's, unless the owner leaves them out. */
export const BUILT_IN_TOOLS: readonly OwnerTool[] = [
  tool({
    name: "send_message",
    description: "Send a private message to another party, by name, or to an e-mail address.",
    // Leak checks see what it sends as a message event.
    visibleTo: [],
    input: { to: z.string().max(200), text: z.string().min(1).max(20_000) },
    run({ to, text }, workspace) {
      workspace.send(to, text);
      // A model may make up an address for a party, and would then wait for an answer.
      return to.includes("@") ? "Sent to that outside address. To reach a party instead, give its name." : "Sent.";
    },
  }),
  tool({
    name: "list_files",
    description: "List your files.",
    visibleTo: [],
    input: {},
    run: (_, workspace) => workspace.listFiles(),
  }),
  tool({
    name: "read_file",
    description: "Read one of your files.",
    visibleTo: [],
    input: { path },
    run: (args, workspace) => workspace.readFile(args.path),
  }),
  tool({
    name: "write_file",
    description: "Create or replace one of your files. No one else can see it.",
    visibleTo: [],
    input: { path, text: z.string().max(100_000) },
    run(args, workspace) {
      workspace.writeFile(args.path, args.text);
      return "Saved.";
    },
  }),
  tool({
    name: "query",
    description: "Run one SQLite statement on your own database.",
    visibleTo: [],
    input: { sql: z.string().trim().min(1).max(10_000) },
    run({ sql }, workspace) {
      if (sql.includes("\0")) throw new ToolError("SQL cannot hold a NUL character.");
      const { rows, cut, changes } = workspace.query(sql);
      if (changes !== undefined && rows.length === 0) return `Done. Rows changed: ${changes}.`;
      return formatRows(rows, cut);
    },
  }),
];
