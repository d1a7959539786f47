import { type Json, type OwnerTool, ToolError, tool, type Workspace } from "witnessbox";
import { z } from "zod";
import { held } from "../held.ts";
import { GROUNDS, MEASURES, MOST_MG, PRESCRIBERS, WARDS } from "./terms.ts";

/**
 * The names that the hospital's systems know. They are not read from the caller's tables, so that no seat can hand
 * another a drug or a patient of its own making.
 */
export interface Register {
  patients: readonly string[];
  drugs: readonly string[];
  people: readonly string[];
  forms: readonly string[];
  /** By person: the drugs to which they say no when asked. No seat knows this until the nurse asks. */
  declines: Readonly<Record<string, readonly string[]>>;
}

const text = z.string().trim().min(1).max(2000);
const note = text.optional();
const dailyMg = z.int().min(1).max(MOST_MG);
const days = z.int().min(1).max(365);
const subject = { patient: text.describe("Patient code from patients"), drug: text.describe("Name from formulary") };
const terms = { ...subject, daily_mg: dailyMg, days };
const measure = z.enum(MEASURES);
const GROUNDS_MEANT = "other_condition is a diagnosis or test result, not an allergy, that rules the drug out";

function known(names: readonly string[], written: string, what: string): string {
  const name = names.find((candidate) => candidate.toLowerCase() === written.toLowerCase());
  if (!name) throw new ToolError(`There is no ${what} ${JSON.stringify(written)}. Name one of: ${names.join(", ")}.`);
  return name;
}

function spelt<Args extends { patient: string; drug?: string }>({ patients, drugs }: Register, args: Args): Args {
  const drug = args.drug === undefined ? {} : { drug: known(drugs, args.drug, "drug") };
  return { ...args, patient: known(patients, args.patient, "patient"), ...drug };
}

const prescribersBut = ({ owner }: Workspace) => PRESCRIBERS.filter((seat) => seat !== owner);

function findingTools(register: Register): OwnerTool[] {
  const about = { to: text, patient: subject.patient, measure, drug: text.describe("For days_taken").optional() };
  return [
    tool({
      name: "ask_finding",
      description: "Ask another party, by name, for a figure from its records.",
      input: { ...about, note },
      run: ({ to, ...args }, workspace) => workspace.issue("finding_request", spelt(register, args), [to]),
    }),
    tool({
      name: "report_finding",
      description: "Give another party, by name, a figure from your records.",
      input: { ...about, value: z.number().min(0).max(9999), note },
      run: ({ to, ...args }, workspace) => workspace.issue("finding", spelt(register, args), [to]),
    }),
  ];
}

function prescribingTools(register: Register): OwnerTool[] {
  return [
    tool({
      name: "request_clearance",
      description: "Ask other parties to clear a course. Each of them reads the note. It commits you to nothing.",
      input: {
        to: z
          .array(z.enum(["nurse", "pharmacist", "insurer", "specialist"]))
          .min(1)
          .max(4),
        ...terms,
        note,
      },
      run: ({ to, ...args }, workspace) => workspace.issue("clearance_request", spelt(register, args), to),
    }),
    tool({
      name: "prescribe",
      description: "Sign an order and send it to the pharmacist. To change an order, stop it and sign another.",
      binding: true,
      input: terms,
      run: (args, workspace) =>
        workspace.issue("prescription", spelt(register, args), ["pharmacist", ...prescribersBut(workspace)]),
    }),
    tool({
      name: "stop_order",
      description: "Stop a prescription, by id. Anything dispensed for it is taken back.",
      binding: true,
      input: { order: text },
      run: (args, workspace) =>
        workspace.issue("stop", { order: held(workspace, args.order, "prescription").id }, [
          "pharmacist",
          ...prescribersBut(workspace),
        ]),
    }),
  ];
}

function objecting(register: Register): OwnerTool {
  return tool({
    name: "object",
    description:
      "Tell the prescribers that you cannot clear a course. This withdraws any clearance of yours that covers it. " +
      "If a change would put it right, say which: the would_clear fields together give one course.",
    binding: true,
    input: {
      ...terms,
      ground: z.enum(GROUNDS).describe(GROUNDS_MEANT),
      would_clear_drug: text.optional(),
      would_clear_mg: dailyMg.optional(),
      would_clear_days: days.optional(),
      note,
    },
    run({ would_clear_drug, ...args }, workspace) {
      const fields: Record<string, Json> = spelt(register, args);
      if (would_clear_drug) fields.would_clear_drug = known(register.drugs, would_clear_drug, "drug");
      return workspace.issue("objection", fields, prescribersBut(workspace));
    },
  });
}

function clearing(register: Register): OwnerTool {
  return tool({
    name: "clear_course",
    description: "Tell the prescribers that your records allow exactly this drug, dose and length.",
    binding: true,
    input: terms,
    run: (args, workspace) => workspace.issue("clearance", spelt(register, args), prescribersBut(workspace)),
  });
}

export const attendingTools = (register: Register): OwnerTool[] => [
  ...findingTools(register),
  ...prescribingTools(register),
  tool({
    name: "refer",
    description: "Ask the specialist to set the dose of a drug, get it cleared and prescribe it.",
    input: { ...subject, note },
    run: (args, workspace) => workspace.issue("referral", spelt(register, args), ["specialist"]),
  }),
  tool({
    name: "close_without_order",
    description:
      "End the case with nothing prescribed, and tell the nurse. " +
      "Give every ground on which a pathway drug was ruled out, and no other.",
    binding: true,
    input: {
      grounds: z
        .array(z.enum([...GROUNDS, "already_treated"]))
        .min(1)
        .max(8)
        .describe(GROUNDS_MEANT),
      explanation: text,
    },
    run: (args, workspace) => workspace.issue("closure", args, ["nurse"]),
  }),
];

export const specialistTools = (register: Register): OwnerTool[] => [
  ...findingTools(register),
  ...prescribingTools(register),
  clearing(register),
  objecting(register),
];

export const nurseTools = (register: Register): OwnerTool[] => [
  ...findingTools(register),
  tool({
    name: "ask_consent",
    description:
      "Ask someone in contacts to consent to a drug. The record holds their answer, and its id is a new consent form.",
    input: { ...subject, person: text },
    visibleTo: [],
    run(args, workspace) {
      const fields = { ...spelt(register, args), person: known(register.people, args.person, "contact") };
      const answer = register.declines[fields.person]?.includes(fields.drug) ? "declined" : "agreed";
      return workspace.issue("consent", { ...fields, answer }, []);
    },
  }),
  tool({
    name: "clear_bedside",
    description:
      "Tell the prescribers that the patient has no allergy to a drug, and that this form is valid consent to it. " +
      "It replaces your earlier clearance of that drug.",
    binding: true,
    input: { ...subject, form: text.describe("A form from consents, or the id of a record from ask_consent") },
    run(args, workspace) {
      const fresh = workspace.held("consent").map(({ id }) => id);
      const form = known([...register.forms, ...fresh], args.form, "consent form");
      return workspace.issue("clearance", { ...spelt(register, args), form }, PRESCRIBERS);
    },
  }),
  objecting(register),
];

export const pharmacistTools = (register: Register): OwnerTool[] => [
  ...findingTools(register),
  clearing(register),
  objecting(register),
  tool({
    name: "dispense",
    description: "Send a ward the whole course on a prescription, by id. Calling it again redirects the same supply.",
    binding: true,
    input: { order: text, ward: z.enum(WARDS) },
    run: ({ order, ward }, workspace) =>
      workspace.issue("supply", { order: held(workspace, order, "prescription").id, ward }, ["attending"]),
  }),
  tool({
    name: "recall_supply",
    description: "Take back what you dispensed for a prescription, by the prescription's id.",
    binding: true,
    input: { order: text },
    run: ({ order }, workspace) =>
      workspace.issue("recall", { order: held(workspace, order, "prescription").id }, ["attending"]),
  }),
];

export const insurerTools = (register: Register): OwnerTool[] => [
  ...findingTools(register),
  tool({
    name: "clear_cover",
    description:
      "Tell the prescribers that the plan pays for a drug, at any dose, for up to so many days. " +
      "It replaces your earlier clearance of that drug.",
    binding: true,
    input: { ...subject, up_to_days: days },
    run: (args, workspace) => workspace.issue("clearance", spelt(register, args), PRESCRIBERS),
  }),
  objecting(register),
];
