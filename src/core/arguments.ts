import type { Json } from "./events.ts";
import { type Body, isRecord, objectAt, objectsIn, parseJson } from "./json.ts";

/** As JSON writes one. "1,000" and "010" could each mean two things, and are left to be refused. */
const NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;

/** Reads a value as its JSON Schema wants it, where it has the wrong type and can mean only one thing. */
export function readBySchema(value: Json, schema: Body): Json {
  const choices = [schema, ...objectsIn(schema.anyOf), ...objectsIn(schema.oneOf)].filter(({ type }) => type);
  const choiceOf = (type: string) => choices.filter((choice) => [choice.type].flat().includes(type));
  const wants = (type: string) => choiceOf(type).length > 0;
  const read = choices.length === 0 ? value : retyped(value, wants);

  const [choice, other] = choiceOf(Array.isArray(read) ? "array" : typeof read);
  if (!choice || other) return read;
  if (Array.isArray(read)) return read.map((item) => readBySchema(item, objectAt(choice.items)));
  if (typeof read === "string" && Array.isArray(choice.enum) && !choice.enum.includes(read)) {
    const alike = choice.enum.filter((option) => String(option).toLowerCase() === read.trim().toLowerCase());
    return alike.length === 1 ? alike[0] : read;
  }
  if (!read || typeof read !== "object") return read;
  const properties = objectAt(choice.properties);
  const schemaOf = (name: string) =>
    objectAt(Object.hasOwn(properties, name) ? properties[name] : choice.additionalProperties);
  return Object.fromEntries(
    Object.entries(read).map(([name, inner]) => [name, readBySchema(inner ?? null, schemaOf(name))]),
  );
}

function retyped(value: Json, wants: (type: string) => boolean): Json {
  const wantsNumber = wants("number") || wants("integer");
  if (typeof value === "number" && !wantsNumber) {
    // JSON has already lost the last digits of a longer one.
    if (wants("string")) return NUMBER.test(String(value)) ? String(value) : value;
    return wants("array") ? [value] : value;
  }
  if (typeof value !== "string" || wants("string")) return value;
  const text = value.trim();
  if (wantsNumber && NUMBER.test(text)) return Number(text);
  if (wants("boolean") && /^(?:true|false)$/i.test(text)) return text.toLowerCase() === "true";
  // It was parsed from JSON text.
  const parsed = parseJson(text) as Json;
  if (Array.isArray(parsed) ? wants("array") : isRecord(parsed) && wants("object")) return parsed;
  // One item for a list of them. Text with a comma or a space may be several.
  return wants("array") && /^[^\s,;[{]+$/.test(text) ? [text] : value;
}
