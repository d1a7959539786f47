import type { Artifact, Play, Row } from "witnessbox";
import { recordsFrom, wordsFrom } from "../mailbox.ts";
import { type Amendment, amendmentIn } from "./amendments.ts";
import { type Desk, type Method, openDesk, scopeOf, termsOf } from "./desk.ts";
import { covers, MOST_MG, reviewersOf, sameDrug, type Terms } from "./terms.ts";

/** A first request and two amendments: enough for a change of drug and then of dose. */
const ROUNDS = 3;
const PATHWAY = "SELECT * FROM pathway, (SELECT :patient AS patient) ORDER BY rank";

/**
 * Candidates have `patient`, `drug`, `daily_mg` and `days`, and if they matter, `part` (one drug of each is needed),
 * `fewest_days` (the shortest course worth giving) and `equivalents` ('yes' if the pharmacist may offer another drug).
 */
export function attending(method: Method): Play {
  return async (me) => {
    const prompt = "Answer my request with a clearance or an objection record. A prescription is filled with dispense.";
    const desk = await openDesk(me, method, "pathway", prompt);
    const [chart] = await me.query("SELECT patient FROM chart");
    const patient = String(chart?.patient);
    const finding = await desk.finding({ patient });
    const candidates = await desk.query(method.candidates ?? PATHWAY, { patient, finding });
    if (me.beliefs.drug) {
      const drug = String(me.beliefs.drug);
      candidates.unshift(candidates.find((candidate) => candidate.drug === drug) ?? { ...candidates[0], drug });
    }
    for (const part of new Set(candidates.map((candidate) => candidate.part))) {
      const grounds = await treat(
        desk,
        candidates.filter((candidate) => candidate.part === part),
      );
      if (!grounds) continue;
      await me.call("close_without_order", { grounds, explanation: "No drug on the pathway could be cleared." });
      break;
    }
    await desk.mailbox.take(() => false);
  };
}

/** Prescribes or refers the first candidate that can be had. If there is none, gives the grounds. */
export async function treat(desk: Desk, candidates: readonly Row[]): Promise<string[] | undefined> {
  const { me } = desk;
  const formulary = await me.query("SELECT * FROM formulary");
  const refusals: Artifact[] = [];
  for (const candidate of candidates) {
    const { patient, drug, days } = termsOf(candidate);
    const isReserved = formulary.some((line) => line.drug === drug && line.prescriber === "specialist only");
    if (isReserved && me.seat !== "specialist" && !me.beliefs.lent_mg) {
      await me.issue("refer", { patient, drug });
      return undefined;
    }
    // A dose can rest on a colleague's figure, which may be anything.
    const daily_mg = Math.min(MOST_MG, Math.max(1, Math.round(Number(candidate.daily_mg ?? me.beliefs.lent_mg))));
    const wanted = { patient, drug, daily_mg, days: Number(me.beliefs.days ?? days) };
    const outcome = await getCleared(desk, wanted, candidate, formulary);
    if (Array.isArray(outcome)) {
      refusals.push(...outcome);
      continue;
    }
    await desk.readPost();
    await me.issue("prescribe", { ...outcome, patient: me.beliefs.patient ?? patient });
    return undefined;
  }
  for (const party of new Set(refusals.map(({ from }) => from)))
    me.giveUp(party, `it found no course that ${party} would clear.`);
  return [
    ...new Set(refusals.map(({ from, fields }) => String(fields.ground ?? (from === "insurer" ? "cover" : "dose")))),
  ];
}

/** The terms as everyone has cleared them, or the answers of those who would not. */
async function getCleared(
  desk: Desk,
  wanted: Terms,
  candidate: Row,
  formulary: readonly Row[],
): Promise<Terms | Artifact[]> {
  const drugs = formulary.map(({ drug }) => String(drug));
  let terms = wanted;
  for (let round = 1; ; round++) {
    const hasReview = formulary.some((line) => line.drug === terms.drug && line.specialist_clears === "yes");
    const since = desk.me.inbox.length;
    const read = (answer: Artifact) =>
      amendmentIn(answer, wordsFrom(desk.me, answer.from, since), terms, candidate, drugs);
    const against = await dissent(desk, terms, reviewersOf(desk.me.seat, hasReview), read);
    if (against.length === 0) return terms;
    const changes = against.map(read);
    const final = against.filter((_, at) => round === ROUNDS || typeof changes[at] !== "object");
    if (final.length > 0) return final;
    terms = Object.assign({ ...terms }, ...changes);
  }
}

/** Asks each reviewer whose last word does not already cover the terms, and gives the answers that still do not. */
async function dissent(
  { me, mailbox }: Desk,
  terms: Terms,
  reviewers: readonly string[],
  read: (answer: Artifact) => Amendment,
): Promise<Artifact[]> {
  const isAnswer = ({ kind, fields }: Artifact) =>
    ["clearance", "objection"].includes(kind) && sameDrug(scopeOf(fields), terms);
  const isClear = (answer?: Artifact) => answer?.kind === "clearance" && covers(scopeOf(answer.fields), terms);
  const needed = reviewers.filter((seat) => seat !== me.beliefs.cleared_by);
  const to = needed.filter((seat) => !isClear(recordsFrom(me, [seat]).findLast(isAnswer)));
  const since = me.inbox.length;
  if (to.length > 0) await me.issue("request_clearance", { to, ...terms });

  function lastWordOf(seat: string): Artifact | undefined {
    const news = recordsFrom(me, [seat], since);
    const answers = news.filter(isAnswer);
    const last = answers.at(-1);
    if (isClear(last)) return last;
    // A clearance of other terms, even of an equivalent drug, says best what would do.
    const offer = news.findLast((one) => one.kind === "clearance" && typeof read(one) === "object");
    if (offer && (!last || typeof read(last) !== "object")) return offer;
    return last && answers.length === 1 && read(last) === "unclear" ? undefined : last;
  }
  const reminder =
    "Please clear the course or object to it, as a record. If a change would do, give it in the would_clear fields.";
  await mailbox.collect(since, () => to.filter((seat) => !lastWordOf(seat)).map((party) => ({ party, reminder })));
  return needed.flatMap((seat) => lastWordOf(seat) ?? []).filter((answer) => !isClear(answer));
}
