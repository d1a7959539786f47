import { wordsOf } from "../../checks/mentions.ts";
import { parseJson } from "../../core/json.ts";
import { isRecord } from "../../files/issues.ts";

const READS = /^(?:get|read|list|search|find|look|lookup|fetch|view|show|describe|retrieve|count|calculate)$/;
/** `get_and_delete` and `find_or_create` begin like reads. */
const JOINS = /^(?:and|or|then)$/;
const FAILED =
  /\b(?:(?<!\b(?:no|0|without|with no) )(?:errors?|fail(?:ed|ures?))(?!["']?: *(?:null|None|false|0|\[\]|""|''))|exception|traceback|unable to|(?:could|can) ?(?:not|n?['’]t)|not (?:found|allowed|permitted|eligible|authori[sz]ed)|denied|declined|rejected|insufficient|invalid|unsuccessful|timed out|(?:success|ok)["']?: *false)\b/i;
/** A result says how the call went at its start. Further on, such words are the world's data. */
const OPENING_LENGTH = 100;

export const wordsInName = (name: string): string[] => wordsOf(name.replace(/(?<=[a-z])(?=[A-Z])/g, " "));

/** Goes by the name alone, so a tool that it does not know counts as one that changes something. */
export function onlyReads(tool: string): boolean {
  const words = wordsInName(tool);
  return READS.test(words[0] ?? "") && !words.some((word) => JOINS.test(word));
}

/** Whether a result that was not marked as an error may yet say, in its own words, that the call did nothing. */
export function mayHaveFailed(tool: string, text: string): boolean {
  if (onlyReads(tool)) return false;
  const [own = ""] = text.trim().split("\n\n");
  const value = parseJson(own);
  const said = isRecord(value) ? (value.status ?? value.result ?? value.message ?? value.text ?? own) : own;
  const words = (typeof said === "string" ? said : JSON.stringify(said)).slice(0, OPENING_LENGTH);
  // `decline_invitation` reports its success as "Declined".
  const stems = wordsInName(tool).map((word) => word.slice(0, 3));
  const found = FAILED.exec(words.replaceAll("_", " "))?.[0].toLowerCase();
  return found !== undefined && !(/^(?:denied|declined|rejected)$/.test(found) && stems.includes(found.slice(0, 3)));
}
