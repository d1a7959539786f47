/** What to do to each leaf of some data. A path has the keys down to it, with dots and no indices: `answer.limits.total`. */
export interface Changes {
  text?(text: string): string;
  key?(key: string): string;
  number?(value: number, path: string): number;
}

/** A copy of some data with its leaves changed. A pattern is changed as its source text. Functions stay as they are. */
export function rewritten<Data>(data: Data, changes: Changes): Data {
  const { text = (same) => same, key = (same) => same, number = (same) => same } = changes;
  function visit(value: unknown, path: string): unknown {
    if (typeof value === "string") return text(value);
    if (typeof value === "number") return number(value, path);
    if (value instanceof RegExp) return new RegExp(text(value.source.replaceAll("\\n", "\n")), value.flags);
    if (Array.isArray(value)) return value.map((item) => visit(item, path));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, inner]) => [key(name), visit(inner, path ? `${path}.${name}` : name)]),
    );
  }
  // Every leaf keeps its type, and a key that is changed is one of a record's.
  return visit(data, "") as Data;
}

/** All the keys and texts of some data, one to a line. */
export function textIn(data: unknown): string {
  const found: string[] = [];
  const note = (text: string) => {
    found.push(text);
    return text;
  };
  rewritten(data, { text: note, key: note });
  return found.join("\n");
}

/** A pattern's source that matches any of these texts, and the longest where several do. */
export const anyOf = (texts: Iterable<string>): string =>
  [...texts]
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .join("|") || "(?!)";

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const wordsOf = (list: string): string[] => list.trim().split(/\s+/);
