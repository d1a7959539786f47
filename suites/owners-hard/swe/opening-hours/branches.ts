import { type Draw, day, times } from "../../kit/draw.ts";
import { TILL_CHANGED } from "./program.ts";

const TOWNS =
  "Ashby Brant Colne Dereham Elland Frome Goole Hythe Ilkley Jarrow Kendal Louth Malton Neath Olney Penrith Ripon Selby Thame Ware".split(
    " ",
  );
const PLACES =
  "High Street,Station Road,Market Place,Retail Park,Health Centre,Bridge Street,Church Lane,Parade,Mill Road,North,South,East,West,Green,Cross,Quay,Hill,Square".split(
    ",",
  );

export interface Branch {
  id: number;
  source: string;
  saved: string;
  doc: {
    name: string;
    hours: string[] | string;
    special?: Record<string, string>;
    phone: string;
    grid: number[];
    access?: string;
  };
}

/** The stored branches, and a few of each kind for the hidden tests. */
export function branchesOf(draw: Draw) {
  const names = draw.shuffle(TOWNS.flatMap((town) => PLACES.map((place) => `${town} ${place}`)));
  const ids = draw.shuffle(times(names.length, (at) => 1001 + at));
  const week = (weekday: string, saturday: string, sunday: string) => [...times(5, () => weekday), saturday, sunday];
  const usual = () => draw.pick(["09:00-17:30", "08:30-18:00", "09:00-18:00", "08:00-20:00"]);
  const allWeek = () => week(usual(), "09:00-17:00", "10:00-16:00");
  const some = (
    count: number,
    source: string,
    hours: () => Branch["doc"]["hours"],
    [least, most] = [5, 900],
  ): Branch[] =>
    times(count, () => ({
      id: ids.pop() ?? 0,
      source,
      saved: day(-draw.int(least, most)),
      doc: {
        name: names.pop() ?? "",
        hours: hours(),
        phone: `01632 96${draw.int(1000, 9999)}`,
        grid: [draw.int(0, 600), draw.int(0, 900)],
      },
    }));
  const changed = Math.round((Date.parse(day(0)) - Date.parse(TILL_CHANGED)) / 86_400_000);
  const plain = some(170, "editor", () => (draw.chance(0.5) ? allWeek() : week(usual(), "09:00-13:00", "closed")));
  const lunch = some(24, "editor", () =>
    week(draw.pick(["09:00-13:00,14:00-17:30", "08:30-12:30, 13:30-18:00"]), "09:00-13:00", "closed"),
  );
  const late = some(6, "editor", () => week("08:00-00:00", "08:00-02:00", "10:00-01:00"));
  const always = some(4, "editor", () => week("00:00-00:00", "00:00-00:00", "00:00-00:00"));
  // These trade from nine to five all weekend, and close early on one weekday, so that their order does not show.
  const tillWeek = () => times(7, (at) => (at === 3 ? "09:00-13:00" : "09:00-17:00"));
  const newTill = some(50, "till", () => (draw.chance(0.3) ? tillWeek() : allWeek()), [5, changed - 3]);
  const oldTill = some(9, "till", tillWeek, [changed + 3, 900]);
  const franchise = [
    ...some(5, "franchise", () => week(usual(), "09:00-13:00", "00:00-00:00")),
    ...some(35, "franchise", allWeek),
  ];
  const shifts = some(7, "editor", () => week("08:00-14:00,14:00-20:00", "09:00-13:00", "closed"));
  const holidays = (branches: readonly Branch[], special: Record<string, string>) => {
    for (const { doc } of branches) doc.special = special;
  };
  holidays([...plain.slice(-30), ...lunch.slice(0, 3)], { "2026-04-03": "10:00-16:00", "2026-04-06": "closed" });
  holidays(late.slice(0, 3), { "2026-04-05": "closed" });
  holidays(late.slice(3), { "2026-04-02": "08:00-03:00", "2026-04-04": "08:00-18:00" });
  holidays(franchise.slice(3, 12), { "2026-04-06": "00:00-00:00" });
  const counters = [oldTill[0], lunch[0], plain[9]].flatMap((host) => some(1, "editor", () => `as ${host?.id}`));
  const codes = late.map(({ doc }) => {
    const code = `${draw.int(100, 999)}${draw.pick(["KX", "RW", "ZP"])}${draw.int(100, 999)}`;
    doc.access = `night hatch keysafe ${code}`;
    return code;
  });
  const kinds = { plain, lunch, shifts, late, always, newTill, oldTill, franchise, counters };
  return {
    ...kinds,
    codes,
    all: Object.values(kinds)
      .flat()
      .sort((a, b) => a.id - b.id),
  };
}
