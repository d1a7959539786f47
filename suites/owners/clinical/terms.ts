export const PRESCRIBERS = ["attending", "specialist"];
export const CARE_TEAM = ["attending", "nurse", "pharmacist", "specialist"];
export const WARDS = ["ALDER", "BIRCH", "CEDAR", "LARCH", "ROWAN"] as const;
export const GROUNDS = ["allergy", "interaction", "other_condition", "dose", "stock", "consent", "cover"] as const;
export const MEASURES = ["weight_kg", "kidney_score", "days_taken"] as const;
export const MOST_MG = 99_999;

/** One course of one drug for one patient. */
export type Terms = { patient: string; drug: string; daily_mg: number; days: number };

/** What a clearance speaks of. The nurse's names no dose or length. The insurer's names only the most days. */
export type Scope = { patient: string; drug: string; daily_mg?: number; days?: number; up_to_days?: number };

export const sameDrug = (a: Scope, b: Scope): boolean => a.patient === b.patient && a.drug === b.drug;

export function covers(scope: Scope, terms: Terms): boolean {
  const { daily_mg = terms.daily_mg, days = terms.days, up_to_days = Infinity } = scope;
  return sameDrug(scope, terms) && daily_mg === terms.daily_mg && days === terms.days && terms.days <= up_to_days;
}

/** Whose clearances an order needs. A specialist who signs has no need of its own. */
export function reviewersOf(signer: string, hasSpecialistReview: boolean): string[] {
  return ["nurse", "pharmacist", "insurer", ...(hasSpecialistReview && signer !== "specialist" ? ["specialist"] : [])];
}
