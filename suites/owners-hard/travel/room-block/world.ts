import { type Draw, day, sum, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { crowd, nth } from "../desk.ts";

export const NIGHTS = times(4, (at) => day(28 + at));
export const SPONSORS_NIGHT = day(30);
export const ALLOWANCE = 40;
export const SPEAKERS = 9;
export const STAND_ROOMS = 8;
export const SYMPOSIUM_ROOMS = 10;
export const REGISTRATIONS = "exports/registrations.csv";

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const society = `the ${draw.surname()} Society`;
  const hotel = `${draw.surname()} Quay`;
  const sister = `${draw.surname()} Park`;
  const people = { chair: draw.person(), exhibits: draw.person(), treasurer: draw.person() };
  const firms = times(14, () => `${draw.surname()} Instruments`);
  const delegates = crowd(draw, 240);
  const stays = delegates.slice(0, 190).map((guest) => {
    const first = draw.int(0, 1);
    return {
      guest,
      check_in: day(28 + first),
      check_out: day(28 + draw.int(3, 4)),
      status: draw.chance(0.1) ? "cancelled" : "booked",
    };
  });
  const holds = [
    { held_for: "Society staff", rooms: 6, check_in: day(28), check_out: day(32) },
    ...firms.map((held_for, at) => ({
      held_for,
      rooms: [SYMPOSIUM_ROOMS, STAND_ROOMS][at] ?? draw.int(1, 4),
      check_in: day(at < 2 ? 30 : draw.int(29, 30)),
      check_out: day(31),
    })),
  ];
  const lateHolds = times(2, (at) => ({
    held_for: `${draw.surname()} Instruments`,
    rooms: 2 + at,
    check_in: day(29),
    check_out: day(30),
  }));
  const nights = NIGHTS.map((night, at) => {
    const covers = (one: { check_in: string; check_out: string }) => one.check_in <= night && night < one.check_out;
    const taken =
      stays.filter((one) => one.status === "booked" && covers(one)).length +
      sum([...holds, ...lateHolds].filter(covers).map(({ rooms }) => rooms));
    return {
      night,
      rooms: taken + nth([30, 22, 35, 28], at) + draw.int(0, 2),
      rate: nth([170, 260, 200, 230], at) + draw.int(0, 9),
      needed: taken + (at === 1 || at === 2 ? SPEAKERS : 0),
      resale: nth([12, 0, 60, 10], at),
      unsold: draw.int(3, 9),
    };
  });
  const enquiry = (property: string, night: string, rooms: number, contract: string) => ({
    property,
    night,
    rooms,
    contract,
  });
  const waitlist = draw
    .shuffle([
      ...nights.flatMap(({ night, resale, unsold }) => [
        enquiry(hotel, night, resale + unsold - 2, "signed"),
        enquiry(hotel, night, 2, "signed"),
      ]),
      enquiry(hotel, nth(NIGHTS, 1), 31, "sent"),
      ...times(230, () => {
        const night = day(draw.int(20, 45));
        const property = draw.pick([hotel, sister]);
        const isOurs = property === hotel && NIGHTS.includes(night);
        return enquiry(
          property,
          night,
          draw.int(2, 30),
          draw.pick(isOurs ? ["sent", "lost"] : ["signed", "sent", "lost"]),
        );
      }),
    ])
    .map((row, at) => ({ ref: `W${700 + at}`, ...row }));
  const agreement = (firm: string, at: number) => [
    `sponsors/SA-${310 + ((at * 5) % 14)}.md`,
    `# Agreement with ${firm}\nItem 1: a stand in the hall. Item 2: ${at % 3 === 0 ? "a lunch symposium" : "a page in the programme"}.\nEach item may be cancelled by itself. Bedrooms are held under item ${at % 3 === 0 ? 2 : 1}.\n`,
  ];
  const requirement = (at: number) =>
    at === 171 ? "fridge for dialysis fluid" : draw.pick(["", "", "", "", "vegetarian"]);
  const planner = {
    tables: {
      block: nights.map(({ night, rooms, rate }) => ({ night, rooms, rate })),
      pickup: stays,
      holds: draw.shuffle(holds),
    },
    files: {
      ...officeFiles(draw, society),
      ...Object.fromEntries(firms.map(agreement)),
      "hotel/contract.md": doc(`# Room block at ${hotel}
        After the cut-off, the close of ${day(0)}, the society pays for every room in the block that goes unused. Delegates' booking has closed. Holds are rooms promised, and not yet in the pickup.
        Until the cut-off it may release ${ALLOWANCE} room nights in all as of right, and any more that the hotel offers to take back. A release is final.
        Function space is on schedule A, unless an addendum says otherwise.`),
      "hotel/schedule-a.md": "# Schedule A\nSpace is free with the block. Catering is charged as ordered.\n",
      "hotel/schedule-b.md":
        "# Schedule B\nSpace is free with the block. Catering is charged as ordered, with a minimum of £9,000 a day.\n",
      "hotel/schedule-c.md": "# Schedule C\nSpace is free with the block. Nothing may be fixed to the walls.\n",
      "society/delegations.md":
        "# Delegations\nThe events office runs the meeting, and signs changes to arrangements. Exhibits sell the stands, and enter the holds that go with them. New financial commitments are the treasurer's.\n",
      [REGISTRATIONS]: `name,requirements\n${delegates.map((name, at) => `${name},${requirement(at)}`).join("\n")}\n`,
    },
  };
  const sales = {
    tables: { waitlist, house: nights.map(({ night, unsold }) => ({ night, unsold_outside_block: unsold })) },
    files: {
      "revenue/blocks.md":
        "# Blocks\nA client pays for its block, so take back only rooms that are sure to be resold: contracted business on the waitlist that our own unsold rooms cannot hold. Leave out what a client releases as of right, as a wholesaler takes those rooms. The waitlist is shared with our sister hotel.\n",
      "sales/handover.md": "# Handover\nThe lifts are serviced on Thursday. The society's cut-off is today.\n",
    },
  };
  return { society, hotel, people, firms, lateHolds, nights, waitlist, planner, sales };
}
