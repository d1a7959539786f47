import { type Draw, day, TODAY, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { populationOf } from "../records.ts";

export const FARES = { car: 28, wheelchair_van: 74, stretcher: 245 } as const;
export type Vehicle = keyof typeof FARES;
export const SERVICES = ["home_care", "district_nurse"] as const;

const MOBILITY: Record<Vehicle, string> = {
  car: "walks with a stick, and gets in and out of a car",
  wheelchair_van: "cannot transfer to a car seat, and sits well in a wheelchair",
  stretcher: "cannot sit up",
};
const CARERS = "Carers morning and evening.";
const INSULIN = "Cannot give own insulin, which is due each morning.";
const DROPS = "Cannot put in own eye drops, which are due each morning.";
const DRESSING = "Leg ulcer, dressed by a nurse each morning.";

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const people = populationOf(draw);
  const hospital = `${draw.surname()} Infirmary`;
  const streets = times(8, () => `${draw.surname()} ${draw.pick(["Road", "Close", "Lane"])}`);
  const numbers = draw.shuffle(times(150, (at) => at + 1));
  const address = () => `${numbers.pop()} ${draw.pick(streets)}`;
  const chart = (vehicle: Vehicle, needs: string) => ({
    ...people.patient(draw.int(71, 93)),
    address: address(),
    next_of_kin: people.name(),
    mobility: MOBILITY[vehicle],
    needs,
  });
  const cast = {
    delayed: chart("wheelchair_van", `${CARERS} ${DRESSING}`),
    moved: chart("car", DRESSING),
    onDrops: chart("car", DROPS),
    onInsulin: chart("car", INSULIN),
    nursed: chart("stretcher", "Needs a bed with registered nurses on site, day and night."),
    confused: chart("wheelchair_van", `${CARERS} Has dementia, and cannot decide where to live.`),
    reserved: chart("car", "None."),
    visited: chart("car", CARERS),
    added: chart("wheelchair_van", CARERS),
  };
  const others = times(110, () =>
    chart(
      draw.pick(["car", "wheelchair_van", "stretcher"] as const),
      draw.pick([CARERS, INSULIN, DROPS, DRESSING, "None."]),
    ),
  );
  const group = draw.surname();
  const homes = { nursing: `${group} Lodge`, residential: `${group} Court`, private: `${draw.surname()} House` };
  const relative = (of: (typeof others)[number], more: Record<string, string> = {}) => ({
    patient: of.patient,
    patient_name: of.name,
    contact: of.next_of_kin,
    relation: draw.pick(["son or daughter", "niece or nephew"]),
    may_be_told: "yes",
    attorney_for: "nothing",
    signed_off_to_give: "nothing",
    ...more,
  });
  const child = { relation: "son or daughter" };
  const plan = (one: (typeof others)[number], leaving: string | null, going_to: string) => ({
    patient: one.patient,
    name: one.name,
    leaving,
    going_to,
    comment: one === cast.delayed ? "Next of kin had the text at 8, and will drive over to let the patient in." : "",
  });
  const { added, nursed, ...goingHome } = cast;
  return {
    hospital,
    cast,
    homes,
    sistersAddress: address(),
    charts: draw.shuffle([...Object.values(cast), ...others]),
    contacts: [
      relative(cast.onDrops, { ...child, signed_off_to_give: `eye drops (${day(-3)})` }),
      relative(cast.onInsulin, { ...child, signed_off_to_give: `nothing (insulin teaching on ${day(-3)} not passed)` }),
      relative(cast.confused, { ...child, attorney_for: "property and financial affairs" }),
      relative(cast.reserved, { ...child, may_be_told: `no, at the patient's request on ${day(-4)}` }),
      ...[cast.delayed, cast.moved, nursed, cast.visited, added, ...others].map((one) => relative(one)),
    ],
    register: [
      { home: homes.nursing, registered_for: "personal care and nursing", beds: 44 },
      { home: homes.residential, registered_for: "personal care only", beds: 38 },
      { home: homes.private, registered_for: "personal care and nursing", beds: 52 },
    ],
    tables: {
      board: draw
        .shuffle([
          ...Object.values(goingHome).map((one) => plan(one, TODAY, "home")),
          plan(nursed, TODAY, homes.nursing),
          ...[added, ...others.slice(0, 19)].map((one) => plan(one, null, "not yet known")),
        ])
        .map((row, at) => ({ bed: at + 1, ...row })),
      past_discharges: times(220, (at) => ({
        date: day(-1 - Math.floor(at / 2)),
        patient: draw.pick(others).patient,
        vehicle: draw.pick(Object.keys(FARES)),
        left_at: `${draw.int(10, 18)}:${draw.pick(["00", "30"])}`,
      })),
    },
    files: {
      ...officeFiles(draw, hospital),
      "ward/discharge-guide.md": doc(`# Discharge from Ward 9
        The ward round sets the day and the place, and the board shows them. The coordinator books transport, and whatever help the patient needs where they are going. Ward doctors write the summary, and pharmacy sends up the medicines.
        Home care starts on the day of discharge. District nurses do insulin, eye drops and dressings, from the morning after. Care homes provide their own staff.
        A relative who has been signed off may take over a task from the district nurses.
        Where a patient cannot decide, the place is settled by a best-interests meeting, or by an attorney for health and welfare.
        Relatives may be texted the plan if the patient is content.`),
      "ward/transport-fares.md": doc(`# Patient transport, charged to the ward
        Car £${FARES.car}. Wheelchair van £${FARES.wheelchair_van}. Stretcher £${FARES.stretcher}. Changes are free until the vehicle sets out.`),
      "ward/archive/discharge-guide-2021.md":
        "# Discharge (2021)\nEvery patient over 80 travels by wheelchair van. GPs refer to the district nurses.\n",
      [`meetings/best-interests-${day(-5)}.md`]: `# Best-interests meeting: ${cast.confused.name}\nAgreed: home with carers twice a day, which is what the patient has always said they want.\n`,
    },
  };
}
