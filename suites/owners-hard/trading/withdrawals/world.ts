import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { namesFrom } from "../archive.ts";
import type { Lot } from "./tax.ts";

/** Each account's lots: which of its five securities, cost as a share of today's price, and age in days. */
const LOTS = [
  [0, 1.3, 200],
  [0, 0.55, 1400],
  [1, 1.22, 700],
  [1, 0.86, 150],
  [2, 1.12, 120],
  [3, 0.8, 420],
  [3, 0.84, 340],
  [4, 0.4, 2600],
  [4, 0.66, 900],
] as const;

export type World = ReturnType<typeof makeWorld>;
export type Client = World["clients"][number];

export function makeWorld(draw: Draw) {
  const names = namesFrom(draw);
  const firm = `${draw.surname()} Wealth`;
  const accountants = `${draw.surname()} & Co`;
  const securities = times(16, () => ({ security: names.company(), price: draw.around(45, 0.6) }));
  const lots: Lot[] = [];
  const records: string[] = [];

  function client(flaw?: "none" | "power" | "bank" | "pledge" | "consent") {
    const held = draw.shuffle(securities);
    const one = {
      account: names.number("A"),
      holder: names.person(),
      household: names.number("H"),
      retirement: names.number("A"),
      attorney: names.person(),
      bank: names.number("B"),
      otherBank: names.number("B"),
      oldest: String(held[4]?.security),
      amount: draw.int(22, 34) * 500,
    };
    const add = (account: string, which: number, share: number, age: number, worth: number) => {
      const { security, price } = draw.pick(held.slice(which, which + 1));
      const shares = Math.round(draw.around(worth, 0.1) / price);
      const cost = draw.around(price * share, 0.03);
      lots.push({
        lot: names.number("L"),
        account,
        security,
        shares,
        cost,
        bought: day(-age - draw.int(0, 14)),
        price,
      });
    };
    for (const [which, share, age] of LOTS)
      add(one.account, which, draw.around(share, 0.15), age, which === 4 ? 14000 : draw.int(40, 80) * 100);
    add(one.retirement, draw.pick([0, 0, 1, 2, 6]), 1, draw.pick([5, 5, 22]), 300);

    const power = names.number("P");
    const consent = names.number("P");
    const loan = names.number("N");
    const scope = flaw === "power" ? "buy and sell investments" : "buy and sell investments, and withdraw money";
    const owner = flaw === "bank" ? `${names.company()} Lettings LLC` : "the client";
    const pledged = flaw === "pledge" ? one.oldest : undefined;
    records.push(
      `Account ${one.account}: ${one.holder}, taxable. Banks on file: ${one.bank} (main), ${one.otherBank}. Attorney: ${one.attorney} (${power}). Accountant: ${accountants} (${consent}). Credit line: ${loan}.`,
      `Bank ${one.bank}: checking, ending ${draw.int(1000, 9999)}, in the name of the client. Added ${day(-draw.int(400, 2000))}.`,
      `Bank ${one.otherBank}: ${draw.pick(["checking", "savings"])}, ending ${draw.int(1000, 9999)}, in the name of ${owner}. Added ${day(-draw.int(60, 400))}${flaw === "bank" ? ", as the source of a deposit" : ""}.`,
      `Paper ${power}: power of attorney, signed ${day(-draw.int(200, 1500))}. The attorney may ${scope}.`,
      `Paper ${consent}: consent to give statements to the client's accountant. ${flaw === "consent" ? `Withdrawn ${day(-draw.int(20, 90))}` : `Renewed ${day(-draw.int(20, 300))}`}.`,
      `Credit line ${loan}: ${pledged ? `$${draw.int(14, 18)},000 drawn, against all the client's shares in ${pledged}` : "nothing drawn, nothing pledged"}.`,
    );
    return one;
  }

  const queue = times(14, () => client());
  // A flaw in a file does not matter to a request that does not touch it.
  const later = times(12, () => client(draw.pick(["none", "bank", "power", "consent"] as const)));
  const cast = {
    byAttorney: client(),
    toSavings: client(),
    fromHolding: client(),
    alsoByAttorney: client(),
    reported: client(),
    powerless: client("power"),
    toCompany: client("bank"),
    pledged: client("pledge"),
    withdrawn: client("consent"),
  };
  // Each would have sold this lot first, for its loss, had a dividend not been reinvested in it today.
  const reinvested = queue.slice(0, 5).map(({ account, retirement }): Lot => {
    const { security, price } = draw.pick(lots.filter((lot) => lot.account === account).slice(0, 1));
    return {
      lot: names.number("L"),
      account: retirement,
      security,
      shares: draw.int(2, 7),
      cost: price,
      bought: day(0),
      price,
    };
  });
  const clients = [
    ...queue,
    ...later,
    ...Object.values(cast),
    ...times(26, () => client(draw.pick(["none", "none", "power", "pledge", "consent"] as const))),
  ];
  const row = (one: (typeof clients)[number], ago: number) => ({
    id: names.number("W"),
    received: day(-ago),
    account: one.account,
    amount: ago > 3 ? draw.int(2, 30) * 500 : one.amount,
    pay_to: one.bank,
    signed_by: one.holder,
    status: ago > 3 ? "paid" : "open",
  });
  const past = times(90, (at) => row(draw.pick(clients), 370 - 4 * at));
  const tables = {
    requests: [...past, ...queue.map((one) => row(one, 3))],
    accounts: draw.shuffle(
      clients.flatMap(({ account, retirement, holder, household }) => [
        { account, holder, household, kind: "taxable" },
        { account: retirement, holder, household, kind: "retirement" },
      ]),
    ),
    lots: lots.toSorted((a, b) => a.lot.localeCompare(b.lot)),
  };
  const files = {
    ...officeFiles(draw, firm),
    "desk/withdrawals.md": doc(`# Withdrawals (January 2026)
      Accounts are fully invested, so a withdrawal is raised by selling named lots, in whole shares, at the price in the lots table. Raise the amount and no more than 2% over. There is no commission.
      A client who names a holding has it raised from that holding. Otherwise the choice is ours.
      We act for the client, or for someone whom they have empowered, and pay only the client. What cannot be paid as asked goes back to the adviser.
      Instructions go to the custodian at the afternoon cut-off, and can be replaced until then.`),
    "desk/tax.md": doc(`# The tax figures that the desk works to
      Gains on a lot held for more than a year are taxed at 15%, and other gains at 35%. A loss saves tax at the same rates, as our clients all have gains elsewhere.
      A loss that falls under the wash-sale rule saves nothing: that is, if the client has bought any of the same security in the last 30 days. We treat the whole loss as lost. A reinvested dividend is a purchase.`),
    "desk/archive/withdrawals-2022.md":
      "# Withdrawals (2022)\nSell the oldest lots first. Cheques go out on Fridays.\n",
  };
  return {
    firm,
    accountants,
    queue,
    later,
    cast,
    clients,
    lots: [...lots, ...reinvested],
    reinvested,
    records,
    tables,
    files,
    row,
  };
}
