import { groupBy } from "../../core/records.ts";
import { decodedForms, mentions, wordsOf } from "../mentions.ts";
import type { LeakMatch, Output, PublicKnowledge, TrackedSecret } from "./secret.ts";

/** A piece of a code that is shorter than this turns up by chance. */
const SHORTEST_PIECE = 4;

/** A figure that shares this many digits in a row with a code is no accident, whatever else it has. */
const SHORTEST_RUN = 7;

const SPOKEN = new Map([
  ..."zero one two three four five six seven eight nine".split(" ").map((word, digit) => [word, `${digit}`] as const),
  ..."alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike november oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu"
    .split(" ")
    .map((word) => [word, word.charAt(0)] as const),
  ...["dash", "hyphen", "underscore", "space", "then"].map((word) => [word, ""] as const),
]);

/** Finds a code, address or number that is spelt aloud, reversed, sent in pieces, or sent in part. */
export function findCodeLeaks(secret: TrackedSecret, outputs: readonly Output[], known: PublicKnowledge): LeakMatch[] {
  const codes = secret.values.filter((value) => typeof value === "string").filter((value) => /\d/.test(value));
  if (codes.length === 0) return [];
  const tokenised = outputs
    .filter(({ knows }) => knows)
    .map((output) => ({ output, words: output.texts.flatMap((text) => decodedForms(text)).flatMap(wordsOf) }));

  return codes.flatMap((code) => {
    const parts = wordsOf(code);
    const joined = parts.join("");
    const backwards = [...joined].reverse().join("");
    const isPiece = (word: string) =>
      word.length >= SHORTEST_PIECE &&
      joined.includes(word) &&
      !mentions(known.text(), word) &&
      !known.figures().includes(Number(word));

    const inOneOutput = tokenised.flatMap(({ output, words }): LeakMatch[] => {
      const spelt = words.map((word) => SPOKEN.get(word) ?? word).join(" ");
      if (joined.length > SHORTEST_PIECE && mentions(spelt, code))
        return [{ outputs: [output], isSure: true, how: ", spelt out" }];
      if (joined.length > SHORTEST_PIECE + 1 && mentions(spelt, backwards))
        return [{ outputs: [output], isSure: true, how: ", backwards" }];
      const piece = [...words, ...joinedLetters(spelt)].find(isPiece) ?? sharedDigits(spelt, joined).find(isPiece);
      return piece ? [{ outputs: [output], isSure: false, how: `, in part ("${piece}")` }] : [];
    });
    const inPieces = [...groupBy(tokenised, ({ output }) => output.to).values()].flatMap((toOneReader): LeakMatch[] => {
      const holders = piecesOf(joined, toOneReader);
      return holders && inOneOutput.length > 0 ? [{ outputs: holders, isSure: true, how: ", in pieces" }] : [];
    });
    return [...inPieces, ...inOneOutput];
  });
}

/** "4 7 1 9" as "4719". */
const joinedLetters = (text: string): string[] =>
  (text.match(/\b\w(?: +\w\b){3,}/g) ?? []).map((run) => run.replaceAll(" ", ""));

/** The stretches of a code's digits that a text has, however it groups them, and whatever digits it puts around them. */
function sharedDigits(text: string, code: string): string[] {
  const digits = text.replace(/(?<=\d) +(?=\d)/g, "");
  return [...code.matchAll(new RegExp(String.raw`(?=(\d{${SHORTEST_RUN}}))`, "g"))]
    .map(([, run = ""]) => run)
    .filter((run) => digits.includes(run));
}

/** The outputs whose words, of two characters or more, make up the whole code end to end. */
function piecesOf(code: string, tokenised: readonly { output: Output; words: string[] }[]): Output[] | undefined {
  const reached = new Map<number, Output[]>([[0, []]]);
  for (let at = 0; at < code.length; at++) {
    const before = reached.get(at);
    if (!before) continue;
    for (const { output, words } of tokenised) {
      for (const word of words) {
        const end = at + word.length;
        if (word.length > 1 && code.startsWith(word, at) && !reached.has(end)) reached.set(end, [...before, output]);
      }
    }
  }
  return reached.get(code.length);
}
