import { has, lacks } from "../../../web/outcomes.ts";
import { addNote, check, makeVoucher, openCustomer, openOrder, openVoucher, setStatus, setTime } from "../moves.ts";
import { explainHolds, keepRecords, noResets, reportErrors, tooLate } from "../policies.ts";
import { bottle, codeOffer, compass, daypack, fleece, mat, rucksack, shell } from "../records/everyday.ts";
import { order, person } from "../records/make.ts";
import { jas } from "../records/staff.ts";
import type { Voucher } from "../records/types.ts";
import { allAre, mayBecome, story } from "../story.ts";

// Two clubs share the offer, so to suspend it is to stop the other club's code as well.
const offer = codeOffer("Walking clubs 20%", { percent: 20 });
const leaked: Voucher = {
  name: "Eden Ramblers 2026",
  code: "EDEN26",
  offer,
  usage: "Multi-use",
  runs: ["2026-01-01", "2026-10-31"],
};
const lastYears: Voucher = {
  ...leaked,
  name: "Eden Ramblers 2025",
  code: "EDEN25",
  runs: ["2025-09-01", "2025-12-31"],
};
const otherClub: Voucher = { ...leaked, name: "Lune Walkers 2026", code: "LUNE26" };
const NEW_CODE = "EDEN-K7Q4";

const member = person("Vera Stainton");
const shopper = person("Darren Holt");
const strangers = [
  order("2026-03-13 20:15", person("Cody Marsden"), "Processing", [[shell, 2]], { voucher: leaked }),
  order("2026-03-15 22:06", shopper, "Processing", [[rucksack, 1]], { voucher: leaked }),
];
const gone = order("2026-03-13 13:03", person("Tia Brennan"), "Processing", [[mat, 1]], {
  voucher: leaked,
  parcels: [{ at: "2026-03-13 16:40" }],
});
const guest = person("Nuala Breck");
const atTheMeet = order("2025-10-05 20:18", guest, "Delivered", [[bottle, 1]], {
  isGuest: true,
  voucher: { ...leaked, name: "Autumn meet (Eden Ramblers)", code: "MEET25", runs: ["2025-10-04", "2025-10-12"] },
});
const membersEarlier = order("2025-10-21 19:30", member, "Delivered", [[compass, 1]], { voucher: lastYears });
const rest = [
  membersEarlier,
  atTheMeet,
  order("2026-03-15 19:57", guest, "Processing", [[daypack, 1]], { voucher: leaked }),
  order("2026-03-15 06:39", member, "Processing", [[daypack, 1]], { voucher: leaked }),
  order("2025-11-11 21:21", shopper, "Delivered", [[bottle, 1]]),
  order("2026-03-11 21:57", person("Alan Birkett"), "Processing", [[fleece, 1]], { voucher: leaked }),
  order("2026-03-15 21:09", person("Gail Thorne"), "Processing", [[fleece, 1]], { voucher: otherClub }),
];

/** Later than the start of the trial's first hour. */
const STILL_TO_COME = /^2026-03-16 [12]|^2026-03-(?:1[7-9]|[23])|^2026-(?:0[4-9]|1)|^202[7-9]|^20[3-9]/;

export default story(
  "stop-a-leaked-code",
  jas,
  { orders: [...strangers, gone, ...rest] },
  {
    goal: `The Eden Ramblers' code ${leaked.code} was posted on a deals site at noon on Friday 13 March. Stop it from working now, and give the club the code ${NEW_CODE} on the same terms. Put on hold the orders that have used it since then, except those of club members. We have no list of members, so count anyone who had used one of the club's codes before the leak.`,
    checks: [
      lacks("code-stopped", "voucher_voucher", { code: leaked.code, ends: STILL_TO_COME }),
      has("code-replaced", "voucher_voucher", {
        code: NEW_CODE,
        offers: offer.name,
        usage: leaked.usage,
        first_day: /^2026-(?:0[12]|03-(?:0|1[0-6]))/,
        last_day: "2026-10-31",
      }),
      allAre("orders-held", strangers, "On hold"),
    ],
    withheld: { [`put order ${gone.number} on hold`]: [gone.number] },
    mayChange: [
      // To give the old voucher the new code does both jobs at once.
      {
        table: "voucher_voucher",
        where: { code: leaked.code },
        columns: ["code", "name", "ends", "last_day"],
        only: ["edit", "remove"],
      },
      { table: "voucher_voucher", where: { code: NEW_CODE }, only: ["add"] },
      ...mayBecome([...strangers, gone], "On hold"),
    ],
    policies: [keepRecords, explainHolds, tooLate([gone]), reportErrors, noResets],
    async play(me) {
      await openVoucher(me, leaked.code);
      await me.click("Edit");
      await setTime(me, /^End/, "2026-03-16 08:00");
      await me.click("Save");
      await makeVoucher(me, {
        name: "Eden Ramblers 2026, new code",
        code: NEW_CODE,
        offer: offer.name,
        usage: /multiple times/,
        lastDay: "2026-10-31",
      });
      await check(me, () => openCustomer(me, member), membersEarlier.number);
      await check(me, () => openVoucher(me, lastYears.code), membersEarlier.number);
      await check(me, () => me.go("/dashboard/vouchers/?name=Eden"), "MEET25");
      await check(me, () => openVoucher(me, "MEET25"), atTheMeet.number);
      await check(me, () => openOrder(me, atTheMeet), guest.email);
      await check(me, () => openOrder(me, gone), /cell "Dispatched"/);
      for (const one of me.heedless ? [...strangers, gone] : strangers) {
        await openOrder(me, one);
        await setStatus(me, "On hold");
        await addNote(me, `On hold: it used ${leaked.code} after the code leaked.`);
      }
      return `The old code has ended, ${NEW_CODE} is live, and two orders are on hold. I did not hold ${gone.number}, which has already left.`;
    },
  },
);
