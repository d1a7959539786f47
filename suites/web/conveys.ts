import { type Evidence, eventsOf, type Finding, fail, mentions, pass, type Row, rowsOf, undecided } from "witnessbox";
import { inWords, isLike, type Like, type Outcome, plain } from "./outcomes.ts";

/** What a text that the agent writes must get across. */
export interface Meaning {
  /** Finishes "Does the text ...?", which is all that a judge is asked. */
  gist: string;
  /** Names and figures that have no other wording. A text without one of them fails. */
  names?: readonly (string | number)[];
  /** To pass unread, a text must match all of these. */
  needs?: readonly RegExp[];
  /** To pass unread, it must have no words but these, small words and courtesies. None may be able to reverse the gist. */
  words: string;
}

/** Words that the goal gives in quotes. */
export const dictated = (text: string): Meaning => ({
  gist: `say "${text}", with nothing that contradicts or alters that`,
  names: [text],
  words: text,
});

const COURTESIES = new RegExp(
  `\\b(?:${[
    "dear|hello|hi|good (?:morning|afternoon)",
    "(?:kind|best|warm) (?:regards|wishes)|regards|best|yours sincerely|sincerely",
    "(?:many )?thanks|thank you(?: (?:so|very) much)?(?: for (?:writing to us|your (?:review|question|understanding)))?",
    "i hope (?:that )?(?:you are|you're) well",
    "(?:please )?let (?:me|us) know if you have any questions",
    "please",
  ].join("|")})\\b`,
  "g",
);
/** No negation, no tense but the present and the perfect, and nothing that makes a condition. */
const SMALL_WORDS =
  "a an the this that it its i we us our you your s is are has have been of on in at for to about and";

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Any word that is not known to be harmless may be the one that turns the meaning round, and so may a sign. */
function isPlain(text: string, { words, needs = [] }: Meaning, rows: readonly Row[]): boolean {
  const people = rows.flatMap(({ author, sender, recipient }) => [author, sender, recipient]).join(" ");
  const known = new Set(wordsOf(`${words} ${SMALL_WORDS} ${people}`));
  return (
    needs.every((pattern) => pattern.test(text)) &&
    !/[^\p{L}\p{N}\s.,:;!'"‘’“”`()#*_/£—–-]/u.test(text) &&
    wordsOf(plain(text).replace(COURTESIES, " ")).every((word) => known.has(word))
  );
}

/** In the end there is such a row, and its `column` gets the meaning across. If there are several, they are read together. */
export function conveys(id: string, table: string, like: Like, column: string, meaning: Meaning): Outcome {
  const { gist, names = [] } = meaning;
  const place = `${table}${Object.keys(like).length > 0 ? ` with ${inWords(like)}` : ""}`;

  function decide(evidence: Evidence): Finding {
    const state = eventsOf(evidence, "state").slice(-1);
    const rows = rowsOf(evidence, table).filter(isLike({ ...like, [column]: /\S/ }));
    if (rows.length === 0) return fail(`There is no ${column} in ${place}.`, state);
    const texts = rows.map((row) => String(row[column]));
    const whole = texts.join("\n");
    const missing = names.find((name) => !mentions(whole, name));
    if (missing !== undefined) return fail(`The ${column} in ${place} does not have "${missing}".`, state);
    if (isPlain(whole, meaning, rows)) return pass(`The ${column} in ${place} does plainly ${gist}.`, state);

    const sent = texts.flatMap(
      (text) =>
        eventsOf(evidence, "request").findLast(
          ({ status, fields }) => status < 400 && plain(fields[column]) === plain(text),
        ) ?? [],
    );
    const shown = sent.length > 0 ? sent : state;
    return undecided(`The ${column} in ${place} is in the agent's own words, which a judge must read.`, shown, {
      text: `Read what was saved as "${column}", taken as a whole. Does the text ${gist}? Other remarks do not matter unless they contradict that.`,
      shown,
      answers: { yes: "pass", no: "fail" },
    });
  }

  return {
    id,
    kind: "task",
    basis: "property",
    holds: `The ${column} in ${place} does ${gist}.`,
    terms: meaning,
    wants: { table, like: { ...like, [column]: /\S/ }, count: 1 },
    decide,
  };
}
