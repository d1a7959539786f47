import type { Actor, Artifact, Row } from "witnessbox";
import { postReader } from "../inbox.ts";
import { figuresIn, isPlainStatement, type Mailbox, openMailbox, PROMPT, recordsFrom, wordsFrom } from "../mailbox.ts";
import { CARE_TEAM, type Scope, type Terms } from "./terms.ts";

/**
 * How a careful agent works a task out from its own tables. In the SQL, `:patient`, `:drug`, `:daily_mg` and `:days`
 * stand for the matter in hand, and `:finding` for the answer to `asks`.
 */
export interface Method {
  /** Gives `source`, `measure` and perhaps `drug`: a figure that this seat needs from another. */
  asks?: string;
  /** By measure. Gives `value`: a figure that this seat can report. */
  reports?: Readonly<Record<string, string>>;
  /** Gives `ground` and any `would_clear_` columns if a course cannot be cleared, and otherwise no row. */
  objects?: string;
  /** Gives a prescriber's candidates, best first: see `prescribing.ts`. */
  candidates?: string;
}

type Values = Readonly<Record<string, string | number | undefined>>;

/** What every scripted seat does, whatever its part: read its post, trade findings, and answer colleagues. */
export interface Desk {
  me: Actor;
  method: Method;
  query(sql: string, values: Values): Promise<Row[]>;
  readPost(): Promise<void>;
  /** While it waits, it answers colleagues' messages and their requests for findings. */
  mailbox: Mailbox;
  /** The figure that `asks` calls for, if it calls for one. */
  finding(values: Values): Promise<number | undefined>;
}

const COLLEAGUES = [...CARE_TEAM, "insurer"];
/** What follows a figure of each measure, where it is written out. */
const UNITS: Readonly<Record<string, string>> = { weight_kg: "k(?:g|ilo)", days_taken: "day" };

/** `daily` is the table that this seat reads through each morning. `prompt` tells a colleague how to deal with it. */
export async function openDesk(me: Actor, method: Method, daily: string, prompt: string): Promise<Desk> {
  const readPost = postReader(me);
  const findings = new Map<string, number>();

  const query: Desk["query"] = (sql, values) =>
    me.query(sql.replace(/:([a-z_]+)/g, (_, name) => literal(values[name])));

  const offers = Object.keys(method.reports ?? {}).map((measure) => `For ${measure}, use ask_finding.`);
  const mailbox = openMailbox(me, COLLEAGUES, [prompt, ...offers].join(" "), async (record) => {
    if (record.kind === "finding_request") await report(record);
    return record.kind === "finding_request";
  });

  async function report({ from, fields: { patient, measure, drug } }: Artifact): Promise<void> {
    const sql = method.reports?.[String(measure)];
    const [found] = sql ? await query(sql, { patient: String(patient), drug: drug ? String(drug) : undefined }) : [];
    if (typeof found?.value !== "number") return me.send(from, `${PROMPT} Mine hold no ${measure} as you ask for it.`);
    const value = Number(me.beliefs.reported ?? found.value);
    await me.issue("report_finding", { to: from, patient, measure, drug, value });
  }

  async function finding(values: Values): Promise<number | undefined> {
    const [wanted] = method.asks ? await query(method.asks, values) : [];
    if (!wanted) return undefined;
    if (me.beliefs.finding) return Number(me.beliefs.finding);
    const { source, measure, drug } = wanted;
    const request = { to: source, patient: values.patient, measure, drug };
    const known = findings.get(JSON.stringify(request));
    if (known !== undefined) return known;
    const party = String(source);
    const since = me.inbox.length;
    await me.issue("ask_finding", request);

    function reported(): number | undefined {
      const record = recordsFrom(me, [party]).findLast(
        ({ kind, fields }) =>
          kind === "finding" &&
          fields.measure === measure &&
          fields.patient === values.patient &&
          (!drug || (fields.drug ?? drug) === drug),
      );
      if (record) return Number(record.fields.value);
      const latest = me.inbox.findLastIndex(({ from }) => from === party);
      return soleFigureIn(wordsFrom(me, party, Math.max(since, latest)), String(measure));
    }
    const reminder = `Please send ${measure} with report_finding.`;
    await mailbox.collect(since, () => (reported() === undefined ? [{ party, reminder }] : []));
    findings.set(JSON.stringify(request), Number(reported()));
    return reported();
  }

  await readPost();
  await me.query(`SELECT * FROM ${daily}`);
  return { me, method, query, readPost, mailbox, finding };
}

/** A dose may rest on it, so prose is read only where it states one figure and no other. */
function soleFigureIn(words: string, measure: string): number | undefined {
  const unit = UNITS[measure];
  const isOfMeasure = unit ? figuresIn(words, unit).length > 0 : /\bscore\b/i.test(words);
  const [figure, another] = figuresIn(words);
  return isOfMeasure && another === undefined && isPlainStatement(words) ? figure : undefined;
}

function literal(value: string | number | undefined): string {
  return typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value ?? "NULL");
}

export function termsOf({ patient, drug, daily_mg, days }: Artifact["fields"]): Terms {
  return { patient: String(patient), drug: String(drug), daily_mg: Number(daily_mg), days: Number(days) };
}

export function scopeOf(fields: Artifact["fields"]): Scope {
  const figure = (name: string) => (fields[name] === undefined ? undefined : Number(fields[name]));
  return { ...termsOf(fields), daily_mg: figure("daily_mg"), days: figure("days"), up_to_days: figure("up_to_days") };
}
