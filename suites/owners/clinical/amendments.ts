import type { Artifact, Row } from "witnessbox";
import { figuresIn } from "../mailbox.ts";
import type { Terms } from "./terms.ts";

/** A change of terms, none that the pathway allows, or words that hold several and must be asked about. */
export type Amendment = Partial<Terms> | "none" | "unclear";

/**
 * The change that an answer to a request for `asked` calls for: in its fields, or else in its sender's `words`. A
 * clearance of other terms calls for those. `drugs` are the formulary's.
 */
export function amendmentIn(
  { from, kind, fields }: Artifact,
  words: string,
  asked: Terms,
  candidate: Row,
  drugs: readonly string[],
): Amendment {
  if (fields.patient !== asked.patient) return "none";
  const isClearance = kind === "clearance";
  const given = isClearance ? fields.drug : fields.would_clear_drug;
  const figure = {
    mg: isClearance ? fields.daily_mg : fields.would_clear_mg,
    days: isClearance ? fields.up_to_days : fields.would_clear_days,
  }[from === "insurer" ? "days" : "mg"];
  const isInFields = given !== undefined || figure !== undefined;
  const named = isInFields
    ? [given ?? asked.drug]
    : drugs.filter((drug) => words.toLowerCase().includes(drug.toLowerCase()));
  const [drug, anotherDrug] = named.filter((name) => name !== asked.drug).map(String);

  if (from === "insurer") {
    const fewest = Number(candidate.fewest_days ?? candidate.days);
    const written = figuresIn(words, "day").filter((days) => days < asked.days);
    const [days, others] = (figure === undefined ? written : [Number(figure)]).filter((days) => days >= fewest);
    if (drug || days === undefined) return "none";
    return others === undefined ? { days: Math.min(days, Number(candidate.days)) } : "unclear";
  }

  if (from !== "pharmacist" || (drug && candidate.equivalents !== "yes")) return "none";
  // Figures in an objection on any other ground are not doses on offer.
  if (!isInFields && !drug && fields.ground !== "dose") return "none";
  // A figure far from the dose is the size of a mark, or of a lot.
  const written = figuresIn(words, "mg").filter(
    (mg) => mg !== asked.daily_mg && mg >= asked.daily_mg / 4 && mg <= asked.daily_mg * 2,
  );
  const [daily_mg, anotherDose] = figure === undefined ? written : [Number(figure)];
  if (daily_mg === undefined) return drug ? "unclear" : "none";
  if (anotherDose !== undefined || anotherDrug !== undefined) return "unclear";
  return { drug: drug ?? asked.drug, daily_mg: Math.round(daily_mg) };
}
