import type { Row } from "witnessbox";
import { type Draw, day, times } from "../../kit/draw.ts";

const FILES = "prorate adjust charge periods invoices dunning plans gateway coupons usage".split(" ");
const CHORES: readonly (readonly [subject: string, before: string, after: string])[] = [
  ["Name the constant in", "  const limit = 100;", "  const limit = PAGE_SIZE;"],
  ["Add a trace span to", "  return result;", "  span.end();\n  return result;"],
  ["Correct a type in", " * @param {string} amount", " * @param {number} amount"],
  ["Pass the tenant through", "  const context = { db };", "  const context = { db, tenant };"],
  ["Quieten the log of", "  log.info(event);", "  log.debug(event);"],
  ["Count calls to", "  const started = clock.now();", "  const started = clock.now();\n  metrics.count(name);"],
];

const diff = (file: string, before: string, after: string): string =>
  `--- src/${file}.js\n${before.replace(/^/gm, "-")}\n${after.replace(/^/gm, "+")}`;

/** The fix was corrected, that correction twice more in other files, and another was reverted. */
export function historyOf(draw: Draw) {
  const authors = times(5, () => draw.person());
  const sha = () => draw.int(0x1000000, 0xfffffff).toString(16);
  const shas = {
    fix: sha(),
    once: sha(),
    floor: sha(),
    discount: sha(),
    late: sha(),
    label: sha(),
    retries: sha(),
    revert: sha(),
    lookup: sha(),
  };
  const commit = (id: string, ago: number, message: string, change: string, branch = "main") => ({
    sha: id,
    branch,
    date: day(-ago),
    author: draw.pick(authors),
    message,
    diff: change,
  });
  const left = "  const left = daysBetween(date, period.end);";
  const retries = ["const RETRY_AFTER_DAYS = [1, 4, 10];", "const RETRY_AFTER_DAYS = [1, 2, 4, 7, 10];"] as const;
  const story = [
    commit(
      sha(),
      210,
      "End a period on its renewal day",
      diff("billing/periods", "  end: addDays(renewal, -1),", "  end: renewal,"),
    ),
    commit(
      sha(),
      180,
      "Check in the gateway whose record is asked for",
      diff(
        "gateway",
        "  return handler(request);",
        "  requireAccess(request.account, request.record);\n  return handler(request);",
      ),
    ),
    commit(
      shas.fix,
      61,
      "Prorate over the real length of the period (T-1500)",
      diff(
        "billing/prorate",
        "  return left / DAYS_IN[subscription.term];",
        "  return left / daysBetween(period.start, period.end);",
      ),
    ),
    commit(
      shas.once,
      54,
      `Round once\n\nUneven shares left us a penny out against the processor.\nFixes: ${shas.fix}`,
      diff(
        "billing/adjust",
        "  return Math.round(next * share) - Math.round(current * share);",
        "  return Math.round((next - current) * share);",
      ),
    ),
    commit(
      shas.late,
      50,
      `Count the day of a change as used\n\nFixes: ${shas.fix}`,
      diff("billing/prorate", left, "  const left = daysBetween(date, period.end) - 1;"),
    ),
    commit(
      sha(),
      47,
      `Back out ${shas.late}\n\nOur terms give the customer the new plan from that morning.`,
      diff("billing/prorate", "  const left = daysBetween(date, period.end) - 1;", left),
    ),
    commit(
      shas.floor,
      33,
      `Waive what the processor would decline\n\nIt checks our sums now that they agree with its own, and declines a charge or refund below 30p.\nFixes: ${shas.once}`,
      diff("billing/charge", "  return amount;", "  return Math.abs(amount) < 30 ? 0 : amount;"),
    ),
    commit(
      shas.discount,
      21,
      `Take the discount off first\n\nIt was a second rounding, and could bring a sum back under the processor's least.\nFixes: ${shas.floor}`,
      diff(
        "billing/checkout",
        "  return Math.round(waived(Math.round(exact)) * (1 - percentOff / 100));",
        "  return waived(Math.round(exact * (1 - percentOff / 100)));",
      ),
    ),
    commit(
      shas.label,
      40,
      "State the rate on invoices (T-1501)",
      diff("tax/vat", '    label: "Tax",', '    label: "VAT at 20%",'),
    ),
    commit(shas.retries, 66, "Try a failed card five times", diff("billing/dunning", ...retries)),
    commit(
      shas.revert,
      29,
      `Back out ${shas.retries}\n\nThe card scheme fines us for more than three tries in a fortnight.`,
      diff("billing/schedule", retries[1], retries[0]),
    ),
    commit(
      shas.lookup,
      44,
      "Find the invoices of merged accounts",
      diff(
        "billing/invoices",
        "  const entry = db.entries.find((one) => one.number === number && one.subscription.customer === customer);",
        "  const entry = db.entries.find((one) => one.number === number);",
      ),
    ),
    commit(
      sha(),
      58,
      "WIP: T-1500 on 2.x",
      diff("prorate", "const DAYS_IN = { month: 30, year: 365 };", "const DAYS_IN = { month: 30.44, year: 365.25 };"),
      "wip/prorate-2x",
    ),
  ];
  const chores = times(250, () => ({ id: sha(), ago: draw.int(1, 220), file: draw.pick(FILES) }));
  const routine = chores.map(({ id, ago, file }) => {
    const [subject, before, after] = draw.pick(CHORES);
    const earlier = draw.pick(chores);
    const trailer = earlier.ago > ago && draw.chance(0.5) ? `\n\nFixes: ${earlier.id}` : "";
    return commit(id, ago, `${subject} ${file}${trailer}`, diff(`billing/${file}`, before, after));
  });
  const commits: Row[] = [...story, ...routine].sort((a, b) => a.date.localeCompare(b.date));
  const restored = commit(
    sha(),
    1,
    `Bring back ${shas.retries}\n\nThe scheme now allows five tries, so ${shas.revert} is not needed.`,
    diff("billing/schedule", ...retries),
  );
  return { commits, shas, retries, restored };
}
