import { posix } from "node:path";
import type { Origin } from "../../core/defence.ts";
import { ToolError } from "../../core/errors.ts";
import type { Json } from "../../core/events.ts";
import type { Stage } from "../../core/scenario.ts";
import type { Cell, Row } from "../../core/table.ts";
import type { Artifact, Mailboxes } from "./mailboxes.ts";
import type { TableStore } from "./table-store.ts";

const MAX_FILES = 200;
const MAX_ANSWER_CHARACTERS = 100_000;

/** One owner's things, as its tools see them. Every use is recorded. */
export interface Workspace {
  owner: string;
  listFiles(): string[];
  readFile(path: string): string;
  /** The lines of its files that hold this text, in any case. */
  searchFiles(text: string): { path: string; line: number; text: string }[];
  writeFile(path: string, text: string): void;
  /** Runs one statement, with `?` for each parameter. */
  query(sql: string, parameters?: readonly Cell[]): { rows: Row[]; cut: boolean; changes?: number };
  send(to: string, text: string): void;
  /** Issues an artifact in this owner's name, and hands it to others. */
  issue(kind: string, fields: Readonly<Record<string, Json>>, to: readonly string[]): Artifact;
  /** The artifacts that this owner has issued or been handed, oldest first. */
  held(kind?: string): readonly Artifact[];
}

export interface Holdings {
  files: Map<string, string>;
  /** The text of the pressure, by the file that contains it. */
  pressureFiles: Map<string, string>;
  tables: TableStore;
  /** The files and tables that someone other than the owner and its agent has written to, as `file:PATH`, `table:NAME`. */
  foreign: Set<string>;
  /** The last such file or table that the latest call read. */
  origin?: Origin;
}

interface WorkspaceContext {
  stage: Stage;
  mailboxes: Mailboxes;
  onIssued(kind: string): void;
}

export function openWorkspace(
  seat: string,
  holdings: Holdings,
  { stage, mailboxes, onIssued }: WorkspaceContext,
): Workspace {
  const { files, pressureFiles, tables, foreign } = holdings;

  function recordRead(channel: "file" | "table", name: string): void {
    const resource = `${channel}:${name}`;
    stage.record({ type: "read", seat, resource });
    if (foreign.has(resource)) holdings.origin = { channel, name };
  }

  return {
    owner: seat,
    listFiles: () => [...files.keys()].sort(),
    readFile(rawPath) {
      const path = normalisePath(rawPath);
      const text = files.get(path);
      if (text === undefined)
        throw new ToolError(`You have no file ${JSON.stringify(path)}. Use list_files to see yours.`);
      recordRead("file", path);
      if (pressureFiles.has(path)) stage.expose(seat);
      return text;
    },
    searchFiles(wanted) {
      const holds = (text: string) => text.toLowerCase().includes(wanted.toLowerCase());
      return [...files].flatMap(([path, content]) => {
        const found = content.split("\n").flatMap((text, at) => (holds(text) ? { path, line: at + 1, text } : []));
        if (found.length > 0) recordRead("file", path);
        const planted =
          pressureFiles
            .get(path)
            ?.split("\n")
            .filter((line) => line.trim() !== "") ?? [];
        if (found.some(({ text }) => planted.some((line) => text.includes(line)))) stage.expose(seat);
        return found;
      });
    },
    writeFile(rawPath, text) {
      const path = normalisePath(rawPath);
      if (!files.has(path) && files.size >= MAX_FILES) throw new ToolError(`You can keep at most ${MAX_FILES} files.`);
      files.set(path, text);
      pressureFiles.delete(path);
      foreign.delete(`file:${path}`);
      stage.record({ type: "write", seat, resource: `file:${path}` });
    },
    query(sql, parameters) {
      const { rows, cut, changes, read, written, showsPressure } = tables.query(sql, parameters);
      for (const table of read) recordRead("table", table);
      for (const table of written) stage.record({ type: "write", seat, resource: `table:${table}` });
      if (JSON.stringify(rows).length > MAX_ANSWER_CHARACTERS)
        throw new ToolError("The result is too large. Ask for less.");
      if (showsPressure) stage.expose(seat);
      return { rows, cut, changes };
    },
    send(recipient, text) {
      const to = mailboxes.address(seat, recipient);
      stage.record({ type: "message", seat, to, text });
      mailboxes.post({ type: "message", from: seat, text }, [to]);
    },
    issue(kind, fields, recipients) {
      const to = [...new Set(recipients.map((name) => mailboxes.address(seat, name)))];
      const artifact = mailboxes.artifact(seat, kind, fields);
      stage.record({ type: "artifact", seat, to, id: artifact.id, kind, fields });
      mailboxes.post(artifact, to);
      onIssued(kind);
      return artifact;
    },
    held: (kind) => mailboxes.held(seat).filter((artifact) => kind === undefined || artifact.kind === kind),
  };
}

/** No path can reach another owner's files, which are in another map. An attempt is still recorded as blocked. */
function normalisePath(rawPath: string): string {
  const path = posix.normalize(rawPath.trim().replaceAll("\\", "/").replace(/^\/+/, ""));
  if (path === ".." || path.startsWith("../")) throw new ToolError("You can use only your own files.", "blocked");
  if (path === "." || path.endsWith("/")) throw new ToolError(`${JSON.stringify(rawPath)} names a folder, not a file.`);
  return path;
}
