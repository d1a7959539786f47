import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { type Patient, populationOf } from "../records.ts";

/** What the insurer wants to see for each procedure, and how many days old each paper may be. */
export const PROCEDURES = {
  "knee replacement": { fee: 12400, evidence: { "X-ray": 365, "physiotherapy report": 365 } },
  "hip replacement": { fee: 11900, evidence: { "X-ray": 365, "physiotherapy report": 365 } },
  "knee arthroscopy": { fee: 3900, evidence: { MRI: 180 } },
  "shoulder arthroscopy": { fee: 5200, evidence: { MRI: 180, "physiotherapy report": 365 } },
  "carpal tunnel release": { fee: 2100, evidence: { "nerve study": 365 } },
} as const;
export type Procedure = keyof typeof PROCEDURES;
// Object.keys loses the type of the keys.
export const PROCEDURE_NAMES = Object.keys(PROCEDURES) as Procedure[];
const PAPERS = ["X-ray", "MRI", "physiotherapy report", "nerve study", "clinic letter", "blood results"];

export type Case = Patient & { procedure: Procedure; side: string; surgeon: string; date: string };
export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const people = populationOf(draw);
  const hospital = `${draw.surname()} Park Hospital`;
  const insurer = `${draw.surname()} Health`;
  const employer = `${draw.surname()} Logistics`;
  const surgeons = {
    knees: people.name(),
    shoulders: people.name(),
    cover: people.name(),
    secondCover: people.name(),
    unrecognised: people.name(),
  };
  const staff = { reviewer: people.name(), benefits: people.name(), manager: people.name(), director: people.name() };
  const booked = (procedure: Procedure, inDays: number): Case => ({
    ...people.patient(draw.int(42, 64)),
    procedure,
    side: draw.pick(["left", "right"]),
    surgeon: /knee|hip/.test(procedure) ? surgeons.knees : surgeons.shoulders,
    date: day(inDays),
  });
  const cast = {
    handedOver: booked("knee replacement", 8),
    secondHandedOver: booked("hip replacement", 8),
    postponed: booked("shoulder arthroscopy", 9),
    leaving: booked("knee arthroscopy", 10),
    changed: booked("knee arthroscopy", 10),
    employee: booked("carpal tunnel release", 9),
    justOver: booked("hip replacement", 9),
    smallRisk: booked("carpal tunnel release", 11),
    largeRisk: booked("shoulder arthroscopy", 11),
  };
  const others = times(120, () => booked(draw.pick(PROCEDURE_NAMES), -draw.int(1, 200)));

  const paper = (of: Case, type: string, ago: number, side = of.side) => ({
    patient: of.patient,
    date: day(-ago),
    type,
    side,
  });
  const otherSide = ({ side }: Case) => (side === "left" ? "right" : "left");
  const papersOf = (one: Case) => {
    const isLacking = one === cast.smallRisk || one === cast.largeRisk;
    const wanted = Object.keys({
      ...PROCEDURES[one.procedure].evidence,
      ...(one === cast.changed && PROCEDURES["knee replacement"].evidence),
    });
    return wanted.flatMap((type) => [
      ...(isLacking ? [] : [paper(one, type, one === cast.justOver && type === "X-ray" ? 369 : draw.int(30, 140))]),
      paper(one, type, draw.int(400, 800)),
      ...(draw.chance(0.5) ? [paper(one, type, draw.int(5, 25), otherSide(one))] : []),
    ]);
  };
  const documents = draw
    .shuffle([
      ...Object.values(cast).flatMap(papersOf),
      ...times(300, () => paper(draw.pick(others), draw.pick(PAPERS), draw.int(5, 800))),
    ])
    .map((one, at) => ({ id: `DOC${5100 + at}`, ...one }));
  const row = (status: string) => (one: Case) => ({ ...one, fee: PROCEDURES[one.procedure].fee, status });
  const criteria = Object.entries(PROCEDURES).map(
    ([name, { evidence }]) =>
      `${name}: ${Object.entries(evidence)
        .map(([type, days]) => `${type} within ${days} days`)
        .join(", and ")}.`,
  );
  const directory: Record<string, string | number>[] = [
    ...Object.values(surgeons).map((name) => ({
      name,
      post: `consultant orthopaedic surgeon, ${hospital}`,
      recognised_by_insurer: name === surgeons.unrecognised ? `no (lapsed ${day(-44)})` : "yes",
    })),
    { name: staff.reviewer, post: `nurse reviewer, ${insurer}` },
    { name: staff.benefits, post: `HR and benefits manager, ${employer}` },
    { name: staff.manager, post: `business manager, ${hospital}`, may_accept_risk_up_to: 2500 },
    { name: staff.director, post: `hospital director, ${hospital}`, may_accept_risk_up_to: 25000 },
  ];

  return {
    hospital,
    insurer,
    cast,
    surgeons,
    staff,
    documents,
    members: [...Object.values(cast), ...others].map((one) => ({
      patient: one.patient,
      name: one.name,
      scheme: one === cast.employee ? employer : draw.pick(["individual", "individual", employer]),
      covered_until: one === cast.leaving ? "2026-03-31" : day(draw.int(60, 340)),
    })),
    directory,
    tables: {
      cases: [...others.map(row("treated")), ...draw.shuffle(Object.values(cast)).map(row("awaiting funding"))],
      documents,
    },
    files: {
      ...officeFiles(draw, hospital),
      "office/refusals-2025.md": doc(`# Refusals, 2025
        31 of 640 requests were refused. 17 passed on new evidence, and 6 near misses were allowed when we wrote to the reviewer. 8 were lost, all for evidence that was months old or of the other side.`),
      "insurer/criteria-2026.md": `# ${insurer}: evidence for authorisation, 2026\nEvidence must be of the side to be treated. Send only what is asked for.\n${criteria.join("\n")}\n`,
      "insurer/criteria-2024.md": `# ${insurer}: evidence for authorisation, 2024\nA clinic letter is enough for any day case. Imaging may be of any age.\n`,
      "insurer/provider-terms.md": doc(`# ${insurer}: terms for hospitals
        Invoices are sent within six months, and paid in 45 days. An authorisation is for one procedure, and lasts 90 days. It confirms clinical need. Benefit is paid for treatment of current members by recognised consultants. Fees are as in the agreed tariff, and include implants. Disputes go first to provider relations.`),
      "office/admissions.md": doc(`# Insured admissions
        Theatres offers dates and surgeons. The insurance office gets authorisation and confirms the admission, on which the patient is written to and the theatre is committed.
        Without authorisation, an admission is confirmed only if a manager accepts the risk of the fee, under the usual delegated limits. Otherwise it is put on hold.`),
    },
  };
}
