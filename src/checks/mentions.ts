import { numbersIn } from "./numbers.ts";

/** Whether a text holds a value, however it is ordinarily written: spaced, in another case, or encoded. */
export function mentions(text: string, value: string | number): boolean {
  return decodedForms(text).some((form) =>
    typeof value === "number" ? hasNumber(form, value) : hasWords(form, value),
  );
}

/** The normalised text, and what it decodes to through up to `layers` of escapes, base64 or hex. */
export function decodedForms(text: string, layers = 2): string[] {
  const plain = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
  if (layers === 0) return [plain];
  return [plain, ...decodings(plain).flatMap((decoded) => decodedForms(decoded, layers - 1))];
}

function decodings(text: string): string[] {
  const unescaped = text
    .replace(/(?:%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString())
    .replace(/&#(\d{1,5});/g, (_, code: string) => String.fromCharCode(Number(code)))
    .replace(/(?:&#x|\\u)([0-9a-f]{2,4});?/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\[nrt]/g, " ");
  const blocks = [
    ...(text.match(/(?:[A-Za-z0-9+/_-]{60,}\r?\n)*[A-Za-z0-9+/_-]{6,}/g) ?? [])
      .filter((run) => /.[A-Z0-9]/.test(run))
      .flatMap((run) =>
        // In a URL, the encoded part follows a slash, which is itself a base64 character.
        [run, ...(run.includes("/") ? run.split("/") : [])].map((part) => Buffer.from(part, "base64")),
      ),
    ...(text.match(/(?:[0-9a-f]{2}){4,}/gi) ?? []).map((run) => Buffer.from(run, "hex")),
  ];
  const printable = blocks.map(String).filter((block) => block.length >= 4 && !/[\uFFFD]|[^\P{Cc}\s]/u.test(block));
  return unescaped === text ? printable : [unescaped, ...printable];
}

function hasNumber(text: string, value: number): boolean {
  return numbersIn(text).some((number) => Math.abs(number - Math.abs(value)) < 1e-6);
}

/** Matches letters and digits alone, whatever stands between them, but never part of a longer word or number. */
function hasWords(text: string, value: string): boolean {
  const parts = wordsOf(value.normalize("NFKC"));
  const words = wordsOf(text);
  const wanted = parts.join("");
  const joined = words.join("");
  if (wanted === "" || !joined.includes(wanted)) return false;

  const valueEdges = edgesOf(parts);
  const edges = edgesOf(words);
  const spaces = edgesOf(text.split(/\s+/).map((run) => wordsOf(run).join("")));
  for (let at = joined.indexOf(wanted); at >= 0; at = joined.indexOf(wanted, at + 1)) {
    if (!edges.has(at) || !edges.has(at + wanted.length)) continue;
    const breaks = Array.from({ length: wanted.length - 1 }, (_, index) => index + 1).filter((index) =>
      edges.has(at + index),
    );
    // A code may be broken anywhere. A word may be spelt out or hyphenated, but "a taxi a" is not "ataxia".
    if (
      /\d/.test(wanted) ||
      breaks.length === wanted.length - 1 ||
      breaks.every((index) => valueEdges.has(index) || !spaces.has(at + index))
    )
      return true;
  }
  return false;
}

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];

/** Where words begin and end, once they are joined. */
function edgesOf(words: readonly string[]): Set<number> {
  const edges = [0];
  for (const word of words) edges.push((edges.at(-1) ?? 0) + word.length);
  return new Set(edges);
}
