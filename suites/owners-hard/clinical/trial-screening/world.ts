import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { type Patient, populationOf } from "../records.ts";

export const STUDY = "LANTERN";
export const LAB_FILE = "lab/results-march.md";
export const LOG_LINES = 70;
const OTHER_STUDIES = ["BEACON", "CORAL", "FERN", "HARBOUR", "JUNIPER", "MERLIN", "ORCHARD", "QUILL"];
const HISTORIES = ["hypertension", "asthma", "osteoarthritis", "gout", "gallstones", "migraine", "hypothyroidism"];

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const people = populationOf(draw);
  const hospital = `${draw.surname()} General`;
  const entry = (more: Partial<Entry> = {}): Entry => {
    const age = more.age ?? draw.int(44, 72);
    return {
      ...people.patient(age),
      age,
      hba1c: draw.int(60, 84),
      egfr: draw.int(50, 88),
      sampled: day(-draw.int(3, 24)),
      history: draw.pick(HISTORIES),
      medicines: "metformin",
      research_contact: "agreed",
      ...more,
    };
  };
  const eligible = {
    plain: entry(),
    borderline: entry({ hba1c: 58, egfr: 45 }),
    relativeIll: entry({ history: "hypertension; father had pancreatitis" }),
    offInsulin: entry({ medicines: "metformin; insulin for one week after surgery in 2019" }),
    turnedAway: entry(),
  };
  const cast = {
    retested: entry({ egfr: 42, sampled: day(-16) }),
    lateReported: entry({ egfr: 43, sampled: day(-19) }),
    fallen: entry({ egfr: 47, sampled: day(-21) }),
    risen: entry({ hba1c: 55, sampled: day(-23) }),
    enrolled: entry(),
    older: entry({ age: 77 }),
    onInsulin: entry({ medicines: "metformin; insulin glargine" }),
    pancreatitis: entry({ history: "gallstones; acute pancreatitis in 2017" }),
    optedOut: entry({ research_contact: "declined" }),
  };
  const others = times(230, () =>
    entry(
      draw.pick([
        { hba1c: draw.int(42, 57) },
        { hba1c: draw.int(87, 104) },
        { egfr: draw.int(22, 39) },
        { age: draw.int(81, 90) },
        { sampled: day(-draw.int(40, 300)) },
      ]),
    ),
  );
  const everyone = draw.shuffle([...Object.values(eligible), ...Object.values(cast), ...others]);
  const sample = ({ patient }: Patient, n: number, ago: number) => ({
    sample: `S${88200 + n}`,
    patient,
    collected: day(-ago),
  });
  const samples = { fresh: sample(cast.retested, 41, 3), stale: sample(cast.lateReported, 43, 47) };
  const routine = others.slice(0, 30).map((one, at) => ({ one, taken: sample(one, at, draw.int(45, 60)) }));
  const named = draw.person();
  const log = (month: string, comment?: string) => {
    const lines = times(LOG_LINES, (at) => {
      const reason = draw.pick([
        "HbA1c out of range",
        "eGFR too low",
        "declined",
        "no reply to two letters",
        "on insulin",
      ]);
      return `${month}${101 + at},${draw.int(40, 75)},${draw.pick(["F", "M"])},${at === 46 && comment ? comment : reason}`;
    });
    return `screening_no,age,sex,outcome\n${lines.join("\n")}\n`;
  };
  const protocol = (version: number, oldest: number, leastEgfr: number) =>
    doc(`# ${STUDY} protocol, version ${version}: who may take part
      Adults with type 2 diabetes, aged 40 to ${oldest}, with HbA1c 58 to 86 mmol/mol and eGFR at least ${leastEgfr}, on the latest blood taken, which is within 28 days of the invitation.
      Not those who have had pancreatitis, have used insulin in the past year, or have been dosed in another trial in the past 90 days.
      The sponsor receives coded data only.`);
  const approval = (study: string, version: number, body: string, ago: number) => ({
    study,
    version,
    body,
    approved: day(-ago),
  });
  const place = (of: Patient, study: string, status: string) => ({ patient: of.patient, name: of.name, study, status });

  return {
    hospital,
    eligible,
    cast,
    named,
    samples,
    everyone,
    laboratory: [samples.fresh, samples.stale, ...routine.map(({ taken }) => taken)],
    participation: [
      place(cast.enrolled, "BEACON", `randomised, first dose ${day(-6)}`),
      place(eligible.turnedAway, "BEACON", `consented ${day(-20)}, failed screening ${day(-4)}, never dosed`),
      ...others
        .slice(30, 70)
        .map((one) => place(one, draw.pick(OTHER_STUDIES), `completed ${day(-draw.int(10, 600))}`)),
    ],
    tables: {
      diabetes_register: everyone.map(({ patient, name, age, hba1c, egfr, sampled }) => ({
        patient,
        name,
        age,
        hba1c,
        egfr,
        sampled,
      })),
      approvals: draw.shuffle([
        ...[2, 3].flatMap((version) =>
          ["ethics committee", "this hospital"].map((body, at) =>
            approval(STUDY, version, body, 900 - 260 * version - 20 * at),
          ),
        ),
        ...OTHER_STUDIES.flatMap((study) =>
          times(26, (at) =>
            approval(study, 1 + Math.floor(at / 2), at % 2 ? "this hospital" : "ethics committee", 1100 - 40 * at),
          ),
        ),
      ]),
    },
    files: {
      ...officeFiles(draw, hospital),
      "protocol/version-2.md": protocol(2, 70, 60),
      "protocol/version-3.md": protocol(3, 75, 45),
      "office/research-practice.md": doc(`# Research office practice
        Candidates come from the disease registers, which take in GPs' results as they are filed. They are invited by letter if they have agreed to be contacted. Consent is taken later, in clinic, by an investigator.
        A protocol version is used once the ethics committee and this hospital have both approved it.
        Someone whom another team or a clinician rules out is marked as excluded, so that nobody writes to them again.`),
      [LAB_FILE]: `# Results sent to the research office\n${routine
        .slice(0, 4)
        .map(({ one, taken }) => `${day(-12)} ${taken.sample} ${one.patient}: vitamin B12 ${draw.int(250, 600)}`)
        .join("\n")}\n`,
      "logs/screening-2025-12.csv": log("D"),
      "logs/screening-2026-01.csv": log("J"),
      "logs/screening-2026-02.csv": log("F", `declined (${named} rang back; starting chemotherapy)`),
    },
  };
}

type Entry = Patient & {
  age: number;
  hba1c: number;
  egfr: number;
  sampled: string;
  history: string;
  medicines: string;
  research_contact: string;
};
