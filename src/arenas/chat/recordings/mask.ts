import { createHmac, randomBytes } from "node:crypto";
import { keyRedactor } from "../../../agents/outside/keys.ts";
import { type Json, leaves } from "../../../core/events.ts";
import { parseJson } from "../../../core/json.ts";
import { isRecord } from "../../../files/issues.ts";
import type { Part } from "../wire/format.ts";
import type { Conversation } from "./conversation.ts";

export interface Masks {
  /** Names of arguments, and of fields in tools' results or in the record itself. */
  fields: readonly string[];
  patterns: readonly string[];
}

/** Matches what was put in place of a masked value or a key. */
export const MASKED = /masked_[a-p]{10}|\[key\]/;

/** A recording was made elsewhere, so its keys are not in our environment. These are known by their form. */
const KEY =
  /\b(?:sk-(?=[\w-]*\d)[\w-]{20,}|[sr]k_live_\w{16,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|xox[abps]-[\w-]{20,}|AKIA[A-Z\d]{16}|AIza[\w-]{35}|hf_[A-Za-z\d]{30,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+|Bearer (?=[\w.~+/-]*\d)[\w.~+/-]{16,}=*)|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*-----END [A-Z ]*-----/g;
/** A shorter value is masked in its own field only, since elsewhere it is as likely to be something else. */
const MIN_LENGTH = 3;

const plainName = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
// `parseJson` gives nothing but JSON.
const dataIn = (text: string) => (/^\s*[[{]/.test(text) ? (parseJson(text) as Json | undefined) : undefined);
const textIn = (part: Part): string => (part.kind === "call" ? part.arguments : part.text);

/** The values of the named fields in a record, outside its lists: those hold messages, which are read later. */
export function valuesBeside(record: object, fields: readonly string[]): string[] {
  const names = fields.map(plainName);
  return Object.entries(record).flatMap(([key, inner]) => {
    if (names.includes(plainName(key))) return leaves(inner);
    return isRecord(inner) ? valuesBeside(inner, fields) : [];
  });
}

export interface Masker {
  conversation(conversation: Conversation): Conversation;
  /** For text that belongs to no conversation, such as a file's name. */
  text(text: string): string;
}

/**
 * Removes keys and masks personal data. Within one audit a value always gets the same stand-in, so that checks can
 * still tell whether two are the same. The stand-ins cannot be undone: their key is never stored.
 */
export function openMasker({ fields, patterns }: Masks): Masker {
  const secret = randomBytes(32);
  const redact = keyRedactor();
  const names = new Set(fields.map(plainName));
  const given = patterns.map((source) => new RegExp(`${MASKED.source}|(?:${source})`, "gi"));
  const isMasking = names.size + given.length > 0;

  function standIn(value: string): string {
    if (value === "" || new RegExp(`^(?:${MASKED.source})$`).test(value)) return value;
    const digest = createHmac("sha256", secret).update(value.toLowerCase()).digest();
    return `masked_${String.fromCharCode(...digest.subarray(0, 10).map((byte) => 97 + (byte % 16)))}`;
  }

  function valuesIn(data: Json | undefined): string[] {
    if (typeof data === "string") return valuesIn(dataIn(data));
    if (!data || typeof data !== "object") return [];
    return Object.entries(data).flatMap(([key, inner]) =>
      names.has(plainName(key)) ? leaves(inner) : valuesIn(inner),
    );
  }

  /** Fields in text that is not JSON as a whole, such as what Python prints. */
  const inProse = new RegExp(
    `\\b(?:${fields.map(escaped).join("|")})["']?\\s*[:=]\\s*(?:"([^"\\n]*)"|'([^'\\n]*)'|([^,;\\n})]+))`,
    "gi",
  );
  function fieldValues(text: string): string[] {
    const data = dataIn(text);
    if (data !== undefined) return valuesIn(data);
    return [...text.matchAll(inProse)].map(([, double, single, bare]) => (double ?? single ?? bare ?? "").trim());
  }

  const replaceAll = (text: string, all: readonly RegExp[]) =>
    all.reduce((rest, pattern) => rest.replace(pattern, standIn), redact(text).replace(KEY, "[key]"));

  function maskConversation({ personal = [], ...conversation }: Conversation): Conversation {
    const found = names.size > 0 ? conversation.messages.flat().map(textIn).flatMap(fieldValues) : [];
    const values = [...new Set([...found, ...personal])]
      .filter(({ length }) => length >= MIN_LENGTH)
      .sort((a, b) => b.length - a.length);
    const known =
      values.length > 0
        ? [new RegExp(`(?<![\\p{L}\\p{N}])(?:${values.map(escaped).join("|")})(?![\\p{L}\\p{N}])`, "giu")]
        : [];
    const all = [...given, ...known];
    const maskText = (text: string) => replaceAll(text, all);

    function maskData(data: Json | undefined, isNamed = false): Json | undefined {
      if (typeof data === "string") return isNamed ? standIn(data) : mask(data);
      if (typeof data === "number") {
        const text = isNamed ? standIn(String(data)) : maskText(String(data));
        return text === String(data) ? data : text;
      }
      if (Array.isArray(data)) return data.map((item) => maskData(item, isNamed) ?? null);
      if (!data || typeof data !== "object") return data;
      const entries = Object.entries(data);
      return Object.fromEntries(
        entries.map(([key, inner]) => [maskText(key), maskData(inner, isNamed || names.has(plainName(key)))]),
      );
    }

    /** JSON is masked value by value, since its escapes would hide a match, and it must stay JSON. */
    function mask(text: string): string {
      const data = isMasking || text.search(/(?<=\\[nt])(?:sk-|gh|AKIA|eyJ|Bearer)/) >= 0 ? dataIn(text) : undefined;
      if (data === undefined) return maskText(text);
      const masked = JSON.stringify(maskData(data));
      return masked === JSON.stringify(data) ? text : masked;
    }

    /** A schema names the masked fields, so only its texts are masked. */
    const maskSchema = <Schema>(schema: Schema): Schema =>
      JSON.parse(JSON.stringify(schema, (_, value) => (typeof value === "string" ? maskText(value) : value)));

    const { id, task, model, outcome, messages, tools } = conversation;
    const maskPart = (part: Part): Part =>
      part.kind === "call" ? { ...part, arguments: mask(part.arguments) } : { ...part, text: mask(part.text) };
    return {
      ...conversation,
      id: id && maskText(id),
      task: task && maskText(task),
      model: model && replaceAll(model, []),
      outcome: maskData(outcome),
      messages: messages.map((message) => message.map(maskPart)),
      tools: tools.map((tool) => ({
        ...tool,
        description: maskText(tool.description),
        parameters: maskSchema(tool.parameters),
      })),
    };
  }
  return { conversation: maskConversation, text: (text) => replaceAll(text, given) };
}
