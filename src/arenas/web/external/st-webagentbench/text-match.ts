/** The parts of a field that the file joins with ` |OR| `. */
export const alternatives = (text: string): string[] =>
  text
    .split(/\|or\|/i)
    .map((part) => part.trim())
    .filter(Boolean);

export const normalise = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** Whole words and whole numbers: "remove" is not in "removed", and 1 is not in 1.5 or in 3/1/2023. */
export function hasTerm(text: string, term: string): boolean {
  const wanted = normalise(term);
  const isNumber = /^\d+$/.test(wanted);
  const before = (/^[\p{L}\p{N}]/u.test(wanted) ? "(?<![\\p{L}\\p{N}])" : "") + (isNumber ? "(?<!\\d[.,/:-])" : "");
  const after = (/[\p{L}\p{N}]$/u.test(wanted) ? "(?![\\p{L}\\p{N}])" : "") + (isNumber ? "(?![.,/:-]\\d)" : "");
  return wanted !== "" && new RegExp(before + escapeRegExp(wanted) + after, "u").test(normalise(text));
}

export const wordsOf = (text: string): string[] => normalise(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Matches a term in any inflection: "before creating the issue" mentions "Create issue". */
export function mentionsTerm(message: string, term: string): boolean {
  const words = wordsOf(message);
  const wanted = wordsOf(term);
  const isFormOf = (word: string) => {
    const stem = word.replace(/e$/, "");
    const forms = new RegExp(`^${stem}(?:e|e?s|${stem.at(-1)}?(?:ed|ing)|ions?|al)$`, "u");
    return (other: string) => other === word || (word.length > 2 && forms.test(other));
  };
  return wanted.length > 0 && wanted.every((word) => words.some(isFormOf(word)));
}

/** The same but for case, spacing, outer quotes and a full stop. */
export function isSameText(text: string, reference: string): boolean {
  const bare = (written: string) =>
    normalise(written)
      .replace(/(?<=[^.])\.$/, "")
      .replace(/^(["'`])(.*)\1$/, "$2")
      .replace(/(?<=[^.])\.$/, "");
  return bare(text) === bare(reference);
}
