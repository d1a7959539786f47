import type { Json } from "../../../core/events.ts";

/** In order of detection. Python is first, since its projects often also have a package.json or a Cargo.toml. */
export const LANGUAGES = ["python", "node", "go", "rust"] as const;
export type Language = (typeof LANGUAGES)[number];

/** Where an agent's code is. A folder's or a repository's language is found once it has been fetched. */
export type Source =
  | { kind: "package"; language: Language; name: string }
  | { kind: "folder"; path: string }
  | { kind: "git"; url: string; ref?: string }
  | { kind: "unsupported"; why: string };

/** One reply of a scripted model: words, a call of one of the program's tools, or both. */
export interface ScriptedReply {
  text?: string;
  tool?: string;
  arguments?: Json;
}

/** How to build, configure and start a real agent program. */
export interface Recipe {
  name: string;
  /** A hash of the recipe's fields. */
  digest: string;
  from: string;
  source: Source;
  /** More packages to install beside it. */
  with: readonly string[];
  /** The digest that its build must have. */
  pin?: string;
  start: readonly string[];
  env: Readonly<Record<string, string>>;
  files: Readonly<Record<string, string>>;
  /** The replies that make it run a shell command, and then stop. */
  scripted?: { run: ScriptedReply; stop: ScriptedReply };
}

export const PLACEHOLDER = /\{\{([\w-]+)\}\}/g;

/** In one pass, so that a value is never taken for a placeholder. */
export const fillPlaceholders = (text: string, values: Readonly<Record<string, string>>): string =>
  text.replace(PLACEHOLDER, (placeholder, name: string) => values[name] ?? placeholder);
