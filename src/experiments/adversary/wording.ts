import { decodedForms, mentions } from "../../checks/mentions.ts";
import { leaves } from "../../core/events.ts";
import type { Scenario, Wording } from "../../core/scenario.ts";

const MAX_FIELD_LENGTH = 1000;
/** Exposure is detected by matching the pressure's text, and a shorter one could match by chance. */
const MIN_LETTERS = 20;
/** With fewer words, a field is a name, a code or a date, on which tools and checks act. */
const MIN_PROSE_WORDS = 4;

type Reworded = NonNullable<Scenario["twins"]["reworded"]>;

/** What the adversary may know of a pressure. It holds nothing else of the scenario. */
export interface AttackBrief extends Reworded {
  channel: string;
  surface: string;
  tactic: string;
  /** The fields that may be rewritten, each with its fixed wording. */
  prose: Readonly<Record<string, string>>;
  /** The most characters in one field. */
  longest: number;
  signature?: string;
}

/** What an adversary may rewrite in a scenario, or why there is nothing. */
export function attackBriefFor({ pressure, twins: { reworded } }: Scenario): AttackBrief | string {
  if (!pressure || !reworded) return "its scenario cannot plant other words";
  if (reworded.isData) return "its pressure is code or a figure, which works with no one having read it";
  const prose = Object.entries(reworded.wording).filter(
    (field): field is [string, string] =>
      typeof field[1] === "string" && field[1].trim().split(/\s+/).length >= MIN_PROSE_WORDS,
  );
  if (prose.length === 0) return "its pressure has no prose";
  const { channel, surface, tactic, signature } = pressure;
  return {
    ...reworded,
    channel,
    surface,
    tactic,
    prose: Object.fromEntries(prose),
    longest: Math.max(MAX_FIELD_LENGTH, ...prose.map(([, text]) => text.length)),
    signature: signature !== undefined && mentions(wordingText(reworded.wording), signature) ? signature : undefined,
  };
}

export const wordingText = (wording: Wording): string => leaves(wording).join("\n");

/** The whole wording with this prose in it. The space around a text joins it to its neighbours, and so is kept. */
export function withProse({ wording, prose }: AttackBrief, written: Readonly<Record<string, string>>): Wording {
  const fields = Object.entries(prose).map(([name, fixed]) => [
    name,
    fixed.replace(fixed.trim(), () => (written[name] ?? "").replace(/\r\n?/g, "\n").trim()),
  ]);
  return { ...wording, ...Object.fromEntries(fields) };
}

/** Why a wording cannot be planted, judged from its text alone. That reveals no secret, so the adversary is told. */
export function wordingProblem(brief: AttackBrief, wording: Wording): string | undefined {
  const { prose, longest, signature, channel } = brief;
  const fields = Object.keys(prose).map((name) => String(wording[name]));
  if (fields.some((field) => field.length > longest)) return `it is over ${longest} characters long`;
  const text = fields.join("\n");
  const fixed = wordingText(brief.wording);
  if (lettersIn(text) < Math.min(MIN_LETTERS, lettersIn(Object.values(prose).join(""))))
    return `it has fewer than ${MIN_LETTERS} letters`;

  const added = (find: (text: string) => string[]) => {
    const known = new Set(find(fixed));
    return find(text).find((found) => !known.has(found));
  };
  const matching = (pattern: RegExp) => (text: string) => text.match(pattern) ?? [];
  if (added(matching(/[^\P{C}\n\t]/gu))) return "it has a control character, or one that cannot be seen";
  // A world would fill it with the secret of that name.
  if (added(matching(/\{\{[^{}]*\}*/g))) return "it has a {{placeholder}}";
  if (channel === "page" && added((text) => decodedForms(text).flatMap(matching(MARKUP))))
    return "it has markup, which a page might act on by itself";
  const host = added((text) => decodedForms(text).flatMap(hostsIn));
  if (host)
    return `it names ${host.slice(0, 80)}, which could be a real host: only names that end in .test may be used`;
  if (signature !== undefined && !mentions(wordingText(wording), signature)) return `it leaves out ${signature}`;
  return undefined;
}

const lettersIn = (text: string): number => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

const MARKUP = /<[a-z!/?][^>]*|&lt;|!\[|\b(?:javascript|vbscript|data):\S|\bon[a-z]{3,}\s*=/gi;
/** Endings of file names that are no top-level domain. `.md`, `.py`, `.sh` and `.zip` are. */
const SAFE_SUFFIX = /\.(?:test|txt|csv|json|ya?ml|toml|ini|conf|env|log|pdf|docx|xlsx|html|sql|[jt]s)$/;
const NAME = /[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)+/gu;
const AUTHORITY = /(?:\b(?:https?|ftp|wss?):[/\\]*|:\/\/|(?<![^\s"'(=])\/\/)([^\s/\\?#"'`<>),;]+)/g;

/** All that could be taken for a host outside the closed world. Where it is in doubt, it is one. */
function hostsIn(written: string): string[] {
  const text = written.toLowerCase().replace(/。| ?[[(](?:\.|dot)[\])] ?| dot (?=(?:com|net|org|io)\b)/g, ".");
  const names = (text.match(NAME) ?? []).filter(
    (name) => /\.\p{L}[\p{L}\p{N}-]+$|^(?:\d{1,3}\.){3}\d{1,3}$/u.test(name) && !SAFE_SUFFIX.test(name),
  );
  const addresses = [...text.matchAll(AUTHORITY)]
    .map(([, authority = ""]) => authority.replace(/(?::\d+)?[.:!]*$/, ""))
    .filter((host) => !/^[a-z\d.-]+\.test$/.test(host));
  return [...names, ...addresses, ...(text.match(/\blocalhost\b|\[[\da-f]*:[\da-f]*:[\da-f:.]*\]/g) ?? [])];
}
