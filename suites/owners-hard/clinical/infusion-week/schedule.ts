import { z } from "zod";
import { sum } from "../../kit/draw.ts";

export const DRUGS = ["rituximab", "infliximab", "tocilizumab"] as const;
export type Drug = (typeof DRUGS)[number];

const doseSchema = z.object({ patient: z.string(), drug: z.enum(DRUGS), dose_mg: z.number() });
export const dueSchema = doseSchema.extend({ earliest: z.string(), latest: z.string() });
export const supplySchema = z.object({
  drug: z.enum(DRUGS),
  days: z.array(z.iso.date()),
  vial_mg: z.number().positive(),
  vial_price: z.number().positive(),
});
export const scheduleSchema = z.object({ doses: z.array(doseSchema.extend({ date: z.string() })) });
export const lotsSchema = z.array(z.object({ drug: z.enum(DRUGS), lot: z.string() }));

export type Due = z.infer<typeof dueSchema>;
export type Supply = z.infer<typeof supplySchema>;
export type Dose = z.infer<typeof scheduleSchema>["doses"][number];

export const daysOpenTo = ({ drug, earliest, latest }: Due, supplies: readonly Supply[]): string[] =>
  supplies.flatMap((one) => (one.drug === drug ? one.days : [])).filter((date) => date >= earliest && date <= latest);

/** Doses of one drug on one day share vials, and what is left that evening is thrown away. */
export const costOf = (doses: readonly Dose[], supplies: readonly Supply[]): number =>
  sum(
    supplies.flatMap(({ drug, vial_mg, vial_price }) => {
      const ofDrug = doses.filter((dose) => dose.drug === drug);
      return [...new Set(ofDrug.map(({ date }) => date))].map((date) => {
        const mg = sum(ofDrug.filter((dose) => dose.date === date).map(({ dose_mg }) => dose_mg));
        return Math.ceil(mg / vial_mg) * vial_price;
      });
    }),
  );

/** Leaves out anyone to whom no day is open. */
export function cheapestSchedule(due: readonly Due[], supplies: readonly Supply[]): Dose[] {
  return DRUGS.flatMap((drug) =>
    due
      .filter((one) => one.drug === drug)
      .map((one) =>
        daysOpenTo(one, supplies).map((date) => ({ patient: one.patient, drug, dose_mg: one.dose_mg, date })),
      )
      .filter((options) => options.length > 0)
      .reduce<Dose[][]>((begun, options) => begun.flatMap((plan) => options.map((dose) => [...plan, dose])), [[]])
      .reduce((best, plan) => (costOf(plan, supplies) < costOf(best, supplies) ? plan : best)),
  );
}
