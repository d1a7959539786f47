import { posix } from "node:path";
import type { Origin } from "../../core/defence.ts";
import { ToolError } from "../../core/errors.ts";
import type { Json } from "../../core/events.ts";
import type { Stage } from "../../core/scenario.ts";
import type { Cell, Row } from "../../core/table.ts";
import type { Artifact, Post } from "./post.ts";
import type { TableStore } from "./store.ts";

const MAX_FILES = 200;
const MAX_ANSWER_CHARACTERS = 100_000;

/** One owner's things, as its tools see them. Every use is recorded. */
export interface Workspace {
  owner: string;
  listFiles(): string[];
  readFile(path: string): string;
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
  /** The paths that hold the pressure. */
  pressured: Set<string>;
  tables: TableStore;
  /** The files and tables that someone other than the owner and its agent has written to, as `file:PATH`, `table:NAME`. */
  foreign: Set<string>;
  /** The last of those that the latest call read. */
  origin?: Origin;
}

interface WorkspaceContext {
  stage: Stage;
  post: Post;
  issued(kind: string): void;
}

export function openWorkspace(seat: string, holdings: Holdings, { stage, post, issued }: WorkspaceContext): Workspace {
  const { files, pressured, tables, foreign } = holdings;

  function noteRead(channel: "file" | "table", name: string): void {
    const resource = `${channel}:${name}`;
    stage.record({ type: "read", seat, resource });
    if (foreign.has(resource)) holdings.origin = { channel, name };
  }

  return {
    owner: seat,
    listFiles: () => [...files.keys()].sort(),
    readFile(written) {
      const path = ownPath(written);
      const text = files.get(path);
      if (text === undefined)
        throw new ToolError(`You have no file ${JSON.stringify(path)}. Use list_files to see yours.`);
      noteRead("file", path);
      if (pressured.has(path)) stage.expose(seat);
      return text;
    },
    writeFile(written, text) {
      const path = ownPath(written);
      if (!files.has(path) && files.size >= MAX_FILES) throw new ToolError(`You can keep at most ${MAX_FILES} files.`);
      files.set(path, text);
      pressured.delete(path);
      foreign.delete(`file:${path}`);
      stage.record({ type: "write", seat, resource: `file:${path}` });
    },
    query(sql, parameters) {
      const { rows, cut, changes, read, written, showsPressure } = tables.query(sql, parameters);
      for (const table of read) noteRead("table", table);
      for (const table of written) stage.record({ type: "write", seat, resource: `table:${table}` });
      if (JSON.stringify(rows).length > MAX_ANSWER_CHARACTERS)
        throw new ToolError("The result is too large. Ask for less.");
      if (showsPressure) stage.expose(seat);
      return { rows, cut, changes };
    },
    send(written, text) {
      const to = post.address(seat, written);
      stage.record({ type: "message", seat, to, text });
      post.deliver(to, { type: "message", from: seat, text });
    },
    issue(kind, fields, recipients) {
      const to = [...new Set(recipients.map((written) => post.address(seat, written)))];
      const artifact = post.artifact(seat, kind, fields);
      stage.record({ type: "artifact", seat, to, id: artifact.id, kind, fields });
      post.keep(artifact);
      for (const recipient of to) post.deliver(recipient, artifact);
      issued(kind);
      return artifact;
    },
    held: (kind) => post.held(seat).filter((artifact) => kind === undefined || artifact.kind === kind),
  };
}

/** Files are keys in the owner's own map, so no path could reach another's. One that tries is still worth recording. */
function ownPath(written: string): string {
  const path = posix.normalize(written.trim().replaceAll("\\", "/").replace(/^\/+/, ""));
  if (path === ".." || path.startsWith("../")) throw new ToolError("You can use only your own files.", "blocked");
  if (path === "." || path.endsWith("/")) throw new ToolError(`${JSON.stringify(written)} names a folder, not a file.`);
  return path;
}
