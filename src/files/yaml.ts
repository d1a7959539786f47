import { Composer, CST, isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, Parser } from "yaml";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { readText } from "../core/text.ts";
import { isRecord, MAX_PROBLEMS, type Path, type Problem, problemsError, validate } from "./issues.ts";

/** `values` and `characters` count every expansion of an alias, which guards against "billion laughs" files. */
const YAML_LIMITS = { mebibytes: 1, depth: 32, values: 100_000, characters: 4_000_000 };
const TOO_DEEP = `The nesting is deeper than the limit of ${YAML_LIMITS.depth} levels.`;
const TOO_MANY_VALUES = `The file is over the limit of ${YAML_LIMITS.values} values`;
const MANY_DOCUMENTS = "There are many documents or directives. A file holds one document.";

/** These build nothing. */
const FREE_TOKENS = ["space", "newline", "comment", "doc-mode"];
const DOCUMENT_TOKENS = ["doc-start", "doc-end", "directive-line"];
const MAX_DOCUMENT_TOKENS = 1000;

const HINTS: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put text that holds ": " in quotes.',
  BAD_DQ_ESCAPE: "Use single quotes around text with backslashes.",
};

/** The parser recovers from these errors. After any other, its further reports are spurious. */
const LOCAL_ERRORS = ["BAD_DQ_ESCAPE", "BAD_SCALAR_START", "BLOCK_AS_IMPLICIT_KEY", "TAG_RESOLVE_FAILED"];

/** A YAML or JSON file that is well formed. */
export interface YamlFile {
  file: string;
  data: unknown;
  /** The data as the schema gives it. Build the schema from `z.strictObject`, so that no misspelt key is ignored. */
  parse<Value>(schema: z.ZodType<Value>): Value;
  /** An error for what no schema can see, which names the file, line and column of the value at `path`. */
  fault(path: Path, message: string): InputError;
}

type ErrorAt = (offset: number, message: string) => InputError;

/** Reads a YAML or JSON file, to be parsed against a schema. Each error names the file, line and column. */
export function openYaml(file: string): YamlFile {
  const text = readText(file, YAML_LIMITS.mebibytes);
  const lines = new LineCounter();
  const position = (offset: number) => {
    const { line, col } = lines.linePos(offset);
    return `${file}:${line}:${col}`;
  };
  const faultAt: ErrorAt = (offset, message) => new InputError(`${position(offset)}: ${message}`);
  const root = compose(text, lines, faultAt);
  const data = toData(root, faultAt);
  const format = ({ path, message, isKey }: Problem) =>
    `${position(offsetOf(root, path, isKey))}: ${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ""}${message}`;
  return {
    file,
    data,
    fault: (path, message) => new InputError(format({ path, message })),
    parse(schema) {
      const result = validate(data, schema);
      if ("value" in result) return result.value;
      const first = result.problems.slice(0, MAX_PROBLEMS);
      const inOrder = first.sort((a, b) => offsetOf(root, a.path) - offsetOf(root, b.path));
      throw problemsError(inOrder.map(format), result.problems.length);
    },
  };
}

/** Fed by hand, so that what is over a limit is refused before it has been built. */
function tokenise(text: string, lines: LineCounter, fault: ErrorAt): CST.Token[] {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  const counts = new Map<string, number>();
  let total = 0;
  let isText = false;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      // Whatever follows would only be reported as more of the same.
      if (token.type === "error") return tokens;
    }
    // The stack also holds the document and the current value.
    if (parser.stack.length > YAML_LIMITS.depth + 2) throw fault(parser.offset, TOO_DEEP);
    // The lexer gives a marker before each plain or block scalar, and that is what is counted.
    const type: string | null = isText ? null : CST.tokenType(lexeme);
    isText = type === "scalar";
    if (type === null || FREE_TOKENS.includes(type)) continue;
    const count = (counts.get(type) ?? 0) + 1;
    counts.set(type, count);
    if (DOCUMENT_TOKENS.includes(type) && count > MAX_DOCUMENT_TOKENS) throw fault(parser.offset, MANY_DOCUMENTS);
    // A value has at most one of each indicator, and a scalar for itself and one for its key.
    const most = YAML_LIMITS.values * (type.endsWith("scalar") ? 2 : 1);
    if (count > most || ++total > 4 * YAML_LIMITS.values) throw fault(parser.offset, `${TOO_MANY_VALUES}.`);
  }
  return [...tokens, ...parser.end()];
}

/** The library makes an Error of each fault, and a megabyte can hold half a million, whose stacks would fill the heap. */
function withoutStacks<Result>(work: () => Result): Result {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function compose(text: string, lines: LineCounter, fault: ErrorAt): unknown {
  const tokens = tokenise(text, lines, fault);
  // The library's own search for repeated keys takes quadratic time.
  const composer = new Composer({ uniqueKeys: false, schema: "core", resolveKnownTags: false });
  const documents = withoutStacks(() => [...composer.compose(tokens, true, text.length)]);
  // One mistake often causes several errors on its line, and only the first is informative.
  const byLine = new Map<number, readonly [number, string]>();
  const errors = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
  for (const { pos, code, message } of errors) {
    const { line, col } = lines.linePos(pos[0]);
    if (byLine.has(line)) continue;
    const passage = text.slice(pos[0] - col + 1, pos[1] + 2);
    byLine.set(line, [pos[0], `${message}. ${hintFor(code, passage)}`.trim()]);
    if (!LOCAL_ERRORS.includes(code) || passage.startsWith("```")) break;
  }
  throwIfAny([...byLine.values()], fault);
  const [first, second] = documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
  if (second) throw fault(second.range[0], "A second document starts here. Give each its own file.");
  if (!first?.contents) throw fault(0, "The file is empty.");
  return first.contents;
}

function hintFor(code: string, passage: string): string {
  if (passage.startsWith("```")) return "Remove the Markdown fence.";
  if (/^ *\t/.test(passage)) return "Indent with spaces.";
  if (/(?:^|[:-])\u00A0/m.test(passage)) return "There is a no-break space here. Make it a plain space.";
  return HINTS[code] ?? "";
}

function toData(root: unknown, fault: ErrorAt): unknown {
  const problems = new Map<number, string>();
  const anchors = new Map<string, unknown>();
  const targets = new Map<unknown, unknown>();
  let count = 0;
  let characters = 0;

  function countValue(at: number): void {
    if (++count > YAML_LIMITS.values) throw fault(at, `${TOO_MANY_VALUES}, counting what aliases repeat.`);
  }

  function convert(node: unknown, depth: number, isRepeat: boolean): unknown {
    const at = startOf(node) ?? 0;
    countValue(at);
    if (isScalar(node)) characters += node.source?.length ?? 0;
    if (isMap(node)) for (const { key } of node.items) characters += nameOf(key)?.length ?? 0;
    if (characters > YAML_LIMITS.characters)
      throw fault(
        at,
        `The file is over the limit of ${YAML_LIMITS.characters} characters, counting what aliases repeat.`,
      );
    if (depth > YAML_LIMITS.depth) throw fault(at, TOO_DEEP);
    if (isAlias(node)) {
      const target = targets.get(node) ?? anchors.get(node.source);
      if (!target) {
        problems.set(at, `No &${node.source} comes before this alias. Put text that starts with * in quotes.`);
        return null;
      }
      targets.set(node, target);
      return convert(target, depth, true);
    }
    if (isNode(node) && node.anchor && !isRepeat) anchors.set(node.anchor, node);
    if (isSeq(node)) return node.items.map((item) => convert(item, depth + 1, isRepeat));
    if (isScalar(node)) {
      const { value, source = "", comment, type } = node;
      if (type === "PLAIN" && typeof value !== "number" && /^\d/.test(comment ?? ""))
        problems.set(at, 'YAML drops everything from " #" on. Put the text in quotes, or a space after the #.');
      // A postcode, a phone number or a card number would lose digits.
      const isLossy = /^(?:0\d|\+\d+$)/.test(source) || (/^\d+$/.test(source) && !Number.isSafeInteger(value));
      return typeof value === "number" && isLossy ? source : value;
    }
    if (!isMap(node)) return null;

    const own = new Map<string, unknown>();
    const merged: unknown[] = [];
    for (const { key, value } of node.items) {
      const keyAt = startOf(key) ?? at;
      const name = nameOf(key);
      if (name === undefined || name === "__proto__") {
        problems.set(keyAt, "This cannot be a key. Put text that starts with { or [ in quotes.");
        countValue(keyAt);
        continue;
      }
      if (own.has(name)) problems.set(keyAt, `The key "${name}" is given twice. Remove one.`);
      if (value === null) problems.set(keyAt, `"${name}" has no value. Inside { }, put text with a comma in quotes.`);
      const converted = convert(value, depth + 1, isRepeat);
      if (name !== "<<") own.set(name, converted);
      else if ([converted].flat().every(isRecord)) merged.push(converted);
      else problems.set(keyAt, "<< merges a map, or a list of maps.");
    }
    // Of the maps that are merged, the earlier wins.
    const inherited = merged
      .flat()
      .reverse()
      .flatMap((map) => Object.entries(Object(map)));
    return Object.fromEntries([...inherited, ...own]);
  }
  const data = convert(root, 0, false);
  throwIfAny([...problems], fault);
  return data;
}

function throwIfAny(problems: readonly (readonly [offset: number, message: string])[], fault: ErrorAt): void {
  const lines = problems.slice(0, MAX_PROBLEMS).map(([offset, message]) => fault(offset, message).message);
  if (lines.length > 0) throw problemsError(lines, problems.length);
}

function nameOf(key: unknown): string | undefined {
  return isScalar(key) ? (key.source ?? String(key.value)) : undefined;
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

/** Where the value at a path starts, or else the nearest thing above it that the file has. */
function offsetOf(root: unknown, path: Path, isKey = false): number {
  let node = root;
  let offset = startOf(root) ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => nameOf(key) === String(step)) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    if (!node) return offset;
    offset = startOf(pair?.key ?? node) ?? offset;
  }
  return isKey || !isScalar(node) ? offset : (startOf(node) ?? offset);
}
