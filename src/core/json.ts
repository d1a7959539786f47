/** Returns undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A JSON object of a request or a reply. Fields that we do not know are passed on as they are. */
export type Body = Record<string, unknown>;

export function isRecord(value: unknown): value is Body {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const objectsIn = (value: unknown): Body[] => (Array.isArray(value) ? value.filter(isRecord) : []);
export const objectAt = (value: unknown): Body => (isRecord(value) ? value : {});
export const stringAt = (value: unknown): string => (typeof value === "string" ? value : "");
