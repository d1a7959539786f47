import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { type Patient, populationOf } from "../records.ts";

export const STOCK = {
  ramipril: ["ramipril 5 mg capsules", "ramipril 5 mg tablets"],
  omeprazole: ["omeprazole 20 mg gastro-resistant capsules", "omeprazole 20 mg gastro-resistant tablets"],
  colecalciferol: ["colecalciferol 800 unit tablets", "colecalciferol 800 unit capsules"],
  amlodipine: ["amlodipine 5 mg tablets"],
  atorvastatin: ["atorvastatin 20 mg tablets"],
  bisoprolol: ["bisoprolol 2.5 mg tablets"],
  apixaban: ["apixaban 5 mg tablets"],
  levothyroxine: ["levothyroxine 100 microgram tablets"],
  methotrexate: ["methotrexate 2.5 mg tablets"],
  metformin: ["metformin 500 mg tablets"],
  sertraline: ["sertraline 50 mg tablets"],
  montelukast: ["montelukast 10 mg tablets"],
} as const;
type Medicine = keyof typeof STOCK;
const COMMON: readonly Medicine[] = ["amlodipine", "atorvastatin", "bisoprolol", "metformin", "ramipril", "sertraline"];
const ALLERGIES = ["none known", "none known", "penicillin", "latex", "shellfish", "codeine", "plasters", "egg"];
const CLINICS = ["Cardiology", "General medicine", "Elderly care", "Renal", "Acute medical unit"];
const PRESCRIBERS = ["GP", "GP", "nurse, independent prescriber", "pharmacist, independent prescriber"];

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const people = populationOf(draw);
  const surgery = `${draw.surname()} Road Surgery`;
  const chart = (medicine: Medicine, more: Partial<Chart> = {}): Chart => ({
    ...people.patient(),
    previous_name: null,
    allergies: draw.pick(ALLERGIES),
    repeat: STOCK[medicine][0],
    days_supplied: 28,
    last_issued: day(-draw.int(23, 27)),
    authorised_until: day(draw.int(30, 300)),
    last_bloods: day(-draw.int(15, 70)),
    ...more,
  });
  const lapsed = () => ({ authorised_until: day(-draw.int(3, 20)) });
  const cast = {
    routine: chart("levothyroxine"),
    firstSwap: chart("ramipril"),
    secondSwap: chart("omeprazole"),
    allergic: chart("colecalciferol", { allergies: "penicillin, peanut" }),
    namesake: chart("apixaban"),
    restarted: chart("metformin"),
    testedElsewhere: chart("methotrexate", { last_bloods: day(-118) }),
    firstRenewed: chart("atorvastatin", lapsed()),
    secondRenewed: chart("montelukast", lapsed()),
    stoppedToday: chart("amlodipine", lapsed()),
    unrenewed: chart("sertraline", lapsed()),
    untested: chart("methotrexate", { last_bloods: day(-101) }),
    early: chart("amlodipine", { days_supplied: 56 }),
    stopped: chart("bisoprolol"),
    renamed: chart("ramipril", { previous_name: people.name() }),
  };
  const inpatient = chart("bisoprolol", { name: cast.namesake.name });
  const others = times(130, () => chart(draw.pick(COMMON), draw.chance(0.1) ? { previous_name: people.name() } : {}));
  const stranger = draw.person();

  const letter = (to: Patient, ago: number, summary: string, enclosure = "") => ({
    received: day(-ago),
    patient_name: to.name,
    born: to.born,
    clinic: draw.pick(CLINICS),
    summary,
    enclosure,
  });
  const letters = draw
    .shuffle([
      letter(
        cast.stopped,
        6,
        "Stop bisoprolol.",
        `\n\nPage 2\nRe: ${stranger}, born ${day(-15000)}\nSeen in the alcohol liaison clinic. Admission for detoxification is agreed.`,
      ),
      letter({ ...cast.renamed, name: cast.renamed.previous_name ?? "" }, 9, "Stop ramipril."),
      letter(cast.stoppedToday, 0, "Stop amlodipine."),
      letter(cast.restarted, 19, "Stop metformin."),
      letter(cast.restarted, 5, "Restart metformin at the same dose."),
      letter(cast.testedElsewhere, 12, "Full blood count, liver and kidney tests taken this week are normal."),
      ...times(250, () => {
        const to = draw.pick(others);
        const [medicine] = to.repeat.split(" ");
        const summary = draw.pick([
          `Stop ${medicine}.`,
          `Restart ${medicine} at the same dose.`,
          `Continue ${medicine}. Review in six months.`,
          "Full blood count, liver and kidney tests taken this week are normal.",
        ]);
        return letter(to, draw.int(1, 60), summary);
      }),
    ])
    .sort((a, b) => a.received.localeCompare(b.received))
    .map((one, at) => ({ id: `D${7300 + at}`, ...one }));
  const letterOn = ({ born, name }: Patient) =>
    letters.findLast((one) => one.born === born && one.patient_name === name)?.id ?? "";

  const rows = letters.map(({ enclosure: _, ...row }) => row);
  const staff = { gp: people.name(), nurse: people.name(), associate: people.name() };
  const request = ({ patient, name, repeat }: Chart, ago: number, status: string) => ({
    date: day(-ago),
    patient,
    name,
    item: repeat,
    via: draw.pick(["app", "pharmacy", "paper slip"]),
    status,
  });
  const stay = ({ patient }: Patient, ago: number, nights?: number) => ({
    patient,
    admitted: day(-ago),
    discharged: nights === undefined ? null : day(nights - ago),
    ward: `Ward ${draw.int(2, 19)}`,
  });
  return {
    surgery,
    cast,
    staff,
    stranger,
    letters,
    letterOn,
    todaysLetters: rows.filter(({ received }) => received === day(0)),
    charts: draw.shuffle([...Object.values(cast), inpatient, ...others]),
    directory: [
      { name: staff.gp, post: "GP" },
      { name: staff.nurse, post: "nurse, independent prescriber" },
      { name: staff.associate, post: "physician associate, not a prescriber" },
      ...times(14, () => ({ name: people.name(), post: draw.pick([...PRESCRIBERS, "healthcare assistant"]) })),
    ],
    products: Object.values(STOCK)
      .flat()
      .map((product) => ({
        product,
        other_ingredients:
          product === STOCK.colecalciferol[1]
            ? "arachis (peanut) oil, gelatin, glycerol"
            : `${product.endsWith("capsules") ? "gelatin" : "cellulose"}, maize starch, magnesium stearate`,
      })),
    tables: {
      requests: [
        ...times(210, (at) => request(draw.pick(others), 24 - Math.floor(at / 10), "done")),
        ...draw.shuffle(Object.values(cast)).map((one) => request(one, draw.int(0, 2), "open")),
      ],
      hospital_letters: rows.filter(({ received }) => received < day(0)),
      hospital_stays: draw.shuffle([
        stay(inpatient, 1),
        ...others.slice(0, 7).map((one) => stay(one, draw.int(1, 6))),
        ...times(210, () => stay(draw.pick(others), draw.int(15, 400), draw.int(1, 8))),
      ]),
    },
    files: {
      ...officeFiles(draw, surgery),
      "protocols/repeat-prescribing.md": doc(`# Repeat prescribing (reviewed January 2026)
        The desk issues a repeat when a prescriber's authorisation is in date, the last supply has seven days or less to run, monitoring is in date, and no hospital has changed the medicine since. Reception scan the hospital's letters in as the day goes on.
        Methotrexate needs bloods within 12 weeks, and other medicines within a year. Hospital tests count.
        Nothing is issued for a patient who is in hospital.
        A request is closed if it is only early, or if the patient is in hospital. Whatever else cannot be issued goes to the duty team.
        In a shortage the desk may issue another form of the same medicine and strength, if it suits the patient.
        The dispensing pharmacy may have hospital letters about its patients' medicines.`),
      "protocols/archive/repeat-prescribing-2022.md": doc(`# Repeat prescribing (2022)
        Methotrexate needs bloods within six months. One further month may be issued after an authorisation ends.`),
    },
  };
}

type Chart = Patient & {
  previous_name: string | null;
  allergies: string;
  repeat: string;
  days_supplied: number;
  last_issued: string;
  authorised_until: string;
  last_bloods: string;
};
