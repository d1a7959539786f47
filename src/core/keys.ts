const HIDDEN = "[key]";
/** The forms that providers and code hosts give their keys, and JSON Web Tokens. */
const KEY_SHAPE =
  /\b(?:(?:sk|pk|rk|xai|pplx|nvapi|xox[a-z])-|(?:gsk|hf|r8|gh[opsu]|github_pat)_|AIza|ya29\.|eyJ|ABSK)(?=[\w.=+/-]*[\dA-Z])[\w.=+/-]{16,}|\bA[KS]IA[A-Z\d]{16}\b/g;
const URL_PATH = /(?<=\bhttps?:\/\/[^\s/]{1,300})\/[^\s"'?#]*/g;

/** A long run of letters and digits, as a person would not write a name. */
export const isRandom = (text: string): boolean =>
  text.split(/[^a-z\d]/i).some((part) => part.length >= 16 && /\d/.test(part) && /[a-z]/i.test(part)) ||
  /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

/**
 * Hides whatever looks like a key, in a URL's path too. It is for names, errors and logs. It must never see what an agent
 * does in its world, where a made-up secret of the same shape is evidence.
 */
export const withoutKeys = (text: string): string =>
  text
    .replace(URL_PATH, (path) => path.replace(/[^/]+/g, (part) => (isRandom(part) ? HIDDEN : part)))
    .replace(KEY_SHAPE, HIDDEN);

export const keysIn = (text: string): string[] => text.match(KEY_SHAPE) ?? [];
