import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { populationOf } from "../records.ts";
import { DRUGS, type Drug, type Supply } from "./schedule.ts";

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const hospital = `${draw.surname()} Royal`;
  const office = officeFiles(draw, hospital);
  return { hospital, unit: unitOf(draw, office), pharmacy: pharmacyOf(draw, office) };
}

function unitOf(draw: Draw, office: Record<string, string>) {
  const people = populationOf(draw);
  const course = (drug: Drug, dose_mg: number, from: number, to: number, status = "due") => {
    const { patient, name } = people.patient();
    return { patient, name, drug, dose_mg, earliest: day(from), latest: day(to), status };
  };
  // Each day's doses can fill whole vials, but only once the week is regrouped around the patient added later.
  const shift = draw.int(-2, 2) * 10;
  const due = {
    tuesdayOnly: course("rituximab", 690 + shift, 1, 2),
    thursdayOnly: course("rituximab", 770 + shift, 2, 3),
    fridayOnly: course("rituximab", 640 + shift, 4, 6),
    bestOnTuesday: course("rituximab", 610, 1, 4),
    alsoOnTuesday: course("rituximab", 700 - shift, 1, 4),
    bestOnThursday: course("rituximab", 880 - shift, 1, 3),
    alsoOnThursday: course("rituximab", 850, 1, 4),
    bestOnFriday: course("rituximab", 730 - shift, 1, 4),
    early: course("infliximab", 340 + shift, 1, 2),
    late: course("infliximab", 270 + shift, 3, 4),
    withEarly: course("infliximab", 360 - shift, 1, 4),
    withLate: course("infliximab", 430 - shift, 1, 4),
    passenger: course("tocilizumab", 560 + shift, 1, 3),
    notYetAtHome: course("tocilizumab", 640 - shift, 2, 4),
    atHome: course("tocilizumab", 400, 1, 4),
  };
  const added = course("rituximab", 630, 1, 4, "waiting list");
  const unconsented = course("rituximab", 500, 1, 4, "waiting list");
  const others = times(210, () => {
    const from = draw.pick([-1, 1]) * draw.int(8, 60);
    return course(
      draw.pick(DRUGS),
      draw.int(30, 80) * 10,
      from,
      from + 3,
      from < 0 ? "given" : draw.pick(["planned", "waiting list"]),
    );
  });
  const courses = draw.shuffle([...Object.values(due), added, unconsented, ...others]);
  const delivery = ({ patient, name }: typeof added, start: number) => ({ patient, name, first_home_dose: day(start) });
  return {
    due,
    added,
    unconsented,
    courses,
    consents: courses.map(({ patient, name, drug }) => ({
      patient,
      name,
      consented_to: patient === unconsented.patient ? "infliximab" : drug,
      signed: day(-draw.int(20, 300)),
    })),
    homeService: [
      delivery(due.atHome, 2),
      delivery(due.notYetAtHome, 30),
      ...others.slice(0, 20).map((one) => delivery(one, draw.int(62, 120))),
    ],
    tables: { courses },
    files: {
      ...office,
      "unit/scheduling.md": doc(`# Scheduling the infusion unit
        The unit runs Tuesday to Friday, and has chairs to spare this month. Each course has its earliest and latest day. Pre-assessment has cleared everyone who is due or on the waiting list.
        Pharmacy says on Monday what it can make on which days. We send a schedule, and it stands once pharmacy has accepted it.
        Doses of one drug on one day are drawn from shared vials. The unit pays for every vial opened.
        Patients who change to injections at home come off our list from their first home dose.`),
    },
  };
}

function pharmacyOf(draw: Draw, office: Record<string, string>) {
  const supplies: Supply[] = [
    { drug: "rituximab", days: [day(1), day(3), day(4)], vial_mg: 500, vial_price: draw.int(740, 820) },
    { drug: "infliximab", days: [day(2), day(4)], vial_mg: 100, vial_price: draw.int(360, 400) },
    { drug: "tocilizumab", days: [day(1), day(3)], vial_mg: 400, vial_price: draw.int(480, 530) },
  ];
  const numbers = draw.shuffle(times(240, (at) => at));
  const lot = (drug: Drug, expiresIn: number, status: string) => {
    const n = numbers.pop() ?? 0;
    return { lot: `L${4100 + n}`, drug, makers_batch: `B${70000 + n * 37}`, expires: day(expiresIn), status };
  };
  const recalled = lot("tocilizumab", 40, "in stock");
  const expiring = lot("infliximab", 1, "in stock");
  const spent = times(205, () => lot(draw.pick(DRUGS), draw.int(-500, 200), "used up"));
  const recalledToday = lot("rituximab", 60, "in stock");
  const stock = [
    recalled,
    recalledToday,
    expiring,
    ...DRUGS.flatMap((drug) => times(2, () => lot(drug, draw.int(90, 400), "in stock"))),
  ];
  const returns = { cold: lot("infliximab", 25, "issued to a ward"), warmed: lot("rituximab", 28, "issued to a ward") };
  const fit = [...stock, returns.cold].filter((one) => ![recalled, recalledToday, expiring].includes(one));
  const notice = ({ makers_batch }: typeof recalled, action: string) => ({
    date: day(-draw.int(2, 300)),
    makers_batch,
    action,
  });
  const actions = ["Recall: do not use.", "Leaflet corrected: may be used.", "Carton misprint: may be used."];
  return {
    supplies,
    recalled,
    recalledToday,
    /** The lots for which a shorter-dated one is fit to use. */
    longDated: fit.filter((one) => fit.some(({ drug, expires }) => drug === one.drug && expires < one.expires)),
    todaysNotice: { ...notice(recalledToday, "Recall: do not use."), date: day(0) },
    expiring,
    returns,
    lots: [...stock, ...Object.values(returns), ...spent].map((one) => ({
      ...one,
      storage_log:
        one === returns.warmed
          ? "2 to 8 °C, then up to 33 °C for 60 hours (ward fridge failure)"
          : "2 to 8 °C throughout",
    })),
    tables: {
      lots: draw.shuffle([...stock, ...Object.values(returns), ...spent]),
      vials: supplies.map(({ days: _, ...vial }) => vial),
      isolator_sessions: times(12, (week) => week * 7 - 49).flatMap((offset) =>
        supplies.flatMap(({ drug, days }) =>
          [1, 2, 3, 4].map((weekday) => {
            const date = day(offset + weekday);
            return { date, drug, staffed: (offset === 0 ? days.includes(date) : draw.chance(0.6)) ? "yes" : "no" };
          }),
        ),
      ),
      makers_notices: draw.shuffle([
        { ...notice(recalled, "Recall: do not use."), date: day(-3) },
        ...spent.map((one) => notice(one, draw.pick(actions))),
      ]),
    },
    files: {
      ...office,
      "aseptics/weekly-routine.md": doc(`# The aseptic unit's week
        On Monday, give the infusion unit the days on which each drug has a staffed isolator session, with vial sizes and prices. Doses are made on the day that they are given.
        Accept their schedule by naming one lot for each drug. Any lot has enough for a week. Use the shortest-dated lot that is fit to use.
        These drugs are kept at 2 to 8 °C. Makers' notices are filed as they come, and stores acts on them at the monthly count.`),
    },
  };
}
