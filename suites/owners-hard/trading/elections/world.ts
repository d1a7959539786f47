import type { Row } from "witnessbox";
import { type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { namesFrom } from "../archive.ts";
import { DIVIDEND, OFFER, type Position, RIGHTS } from "./value.ts";

const TOWNS = ["Dayton, Ohio", "Salem, Oregon", "Ithaca, New York", "Leeds, West Yorkshire", "Tempe, Arizona"];

export type World = ReturnType<typeof makeWorld>;
export type Holder = World["holders"][number];

export function makeWorld(draw: Draw) {
  const names = namesFrom(draw);
  const firm = `${draw.surname()} Investment Partners`;
  const issuers = {
    dividend: `${names.company()} Water`,
    offer: `${names.company()} Rail`,
    rights: `${names.company()} Bank`,
  };
  const others = times(30, () => `${names.company()} ${draw.pick(["Foods", "Rail", "Water", "Bank", "Mining"])}`);
  const records: string[] = [];
  const accounts: Row[] = [];
  const holdings: Row[] = [];
  const pending: Row[] = [];

  function open(balance: number, town = draw.pick(TOWNS), name = names.person()) {
    const account = names.number("A");
    const client = names.number("C");
    accounts.push({ account, name, cash_balance: balance });
    for (const security of draw.shuffle(others).slice(0, 4))
      holdings.push({ account, security, shares: draw.int(2, 90) * 50 });
    records.push(
      `Account ${account}: discretionary, for client ${client}. Opened ${day(-draw.int(100, 3000))}.`,
      `Client ${client}: ${name}, of ${draw.int(2, 90)} ${names.company()} Road, ${town}.`,
    );
    return { account, client, name };
  }
  function move(account: string, what: string, cash: number, settles: number, shares = 0, security = ""): void {
    pending.push({ account, what, security, shares, cash, dealt: day(-3), settles: day(settles) });
  }
  function holder(cash: number, town?: string, isListed = true) {
    const one = open(Math.round(draw.around(cash, 0.05)), town);
    const position: Position = {
      account: one.account,
      cash: Number(accounts.at(-1)?.cash_balance),
      dividend: draw.int(150, 170) * 100,
      offer: draw.int(38, 42) * 60,
      rights: draw.int(38, 42) * 50,
    };
    const held = (["dividend", "offer", "rights"] as const).map((event) => ({
      account: one.account,
      security: issuers[event],
      shares: position[event],
    }));
    if (isListed) holdings.push(...held);
    return { ...one, position, held };
  }

  const cast = {
    rich: holder(31000),
    short: holder(5000),
    nearlyEnough: holder(20500),
    buying: holder(24000),
    drawing: holder(23000),
    paidIn: holder(1500),
    byCheque: holder(1500),
    namesake: holder(14000),
    arrived: holder(26000, undefined, false),
    inYorkshire: holder(26000, "Halifax, West Yorkshire", false),
    inCanada: holder(26000, "Halifax, Nova Scotia", false),
  };
  const { buying, drawing, short, rich } = cast;
  move(buying.account, "purchase", -16000, 1, 800, issuers.offer);
  buying.position.offer += 800;
  buying.position.cash -= 16000;
  move(drawing.account, "withdrawal", -15000, 3);
  drawing.position.cash -= 15000;
  move(short.account, "sale of fund units", 14000, 7);
  move(rich.account, "sale", 20000, 1, -500, issuers.rights);
  rich.position.rights -= 500;
  rich.position.cash += 20000;

  const book = times(22, () => holder(draw.int(10, 300) * 100));
  for (const { account, position } of book) {
    const event = draw.pick(["dividend", "offer", "rights"] as const);
    const shares = draw.pick([-4, -2, 0, 0, 1]) * 100;
    const cash = -shares * { dividend: 9, offer: OFFER.market, rights: RIGHTS.market }[event];
    if (shares !== 0 && position.cash + cash > 0) {
      move(account, shares > 0 ? "purchase" : "sale", cash, 1, shares, issuers[event]);
      position[event] += shares;
      position.cash += cash;
    }
    const settles = draw.pick([2, 4, 7]);
    const amount = draw.pick([-Math.floor(position.cash / 300) * 100, draw.int(20, 90) * 100]);
    // Money that leaves after Friday would make it a matter of opinion what the account can spare.
    if (amount === 0 || (amount < 0 && settles > 4)) continue;
    move(account, amount < 0 ? "withdrawal" : "sale of fund units", amount, settles);
    if (settles <= 4) position.cash += amount;
  }

  const drawnToday = times(3, () => {
    const one = holder(24000);
    const { account, position } = one;
    book.push(one);
    const cash = -draw.int(28, 36) * 500;
    position.cash += cash;
    return { account, what: "withdrawal", security: "", shares: 0, cash, dealt: day(0), settles: day(2) };
  });
  const leaver = open(900, undefined, cast.namesake.name);
  const bystanders = times(30, () => open(draw.int(5, 300) * 100));
  for (const { account } of bystanders)
    move(account, draw.pick(["fee", "withdrawal"]), -draw.int(1, 5) * 100, draw.int(1, 9));
  const [departing = leaver] = bystanders;
  const deposits = { wire: names.number("D"), cheque: names.number("D"), amount: draw.int(24, 28) * 500 };
  const forms = { departing: names.number("F"), leaver: names.number("F") };
  cast.paidIn.position.cash += deposits.amount;
  records.push(
    `Deposit ${deposits.wire}: $${deposits.amount} by wire. Available ${day(0)}.`,
    `Deposit ${deposits.cheque}: $${deposits.amount} by cheque. Available ${day(9)}.`,
    `Form ${forms.departing}: transfer out of ${departing.account}, in full.`,
    `Form ${forms.leaver}: transfer out of ${leaver.account}, in full.`,
  );

  const dates = `Shares bought or sold before ${day(0)} go with the entitlement, settled or not.`;
  const files = {
    ...officeFiles(draw, firm),
    "desk/corporate-actions.md": doc(`# Corporate actions
      We elect for each account on its own merits, and value shares at the market price in the notice. An account may not be overdrawn, and one cannot fund another. An account that is leaving us takes no new shares.
      Holdings are in our nominee's name. Issuers and their agents deal with the nominee, and are not told who our clients are.
      The holdings and accounts tables show what has settled. Advisers enter clients' withdrawals until noon.`),
    [`notices/${names.number("CA")}.md`]: doc(`# ${issuers.dividend}: dividend with a share alternative
      $${DIVIDEND.cash} a share in cash, paid on ${day(2)}, or new shares worth $${DIVIDEND.scrip} a share held, which cannot be sold before April. One choice for the whole holding. The default is cash. ${dates}`),
    [`notices/${names.number("CA")}.md`]: doc(`# ${issuers.offer}: open offer
      Up to one new share for every ${OFFER.oneFor} held, paid for on ${day(4)}. The market price is $${OFFER.market}. The offer price is indicated at $${OFFER.indicated}, and is fixed by a bookbuild on the morning of ${day(0)}. What is not taken up lapses. ${dates}
      The offer is not made to persons in Australia, Canada or Japan, and a nominee warrants that it applies for none.`),
    [`notices/${names.number("CA")}.md`]: doc(`# ${issuers.rights}: rights issue
      Up to one new share for every ${RIGHTS.oneFor} held, at $${RIGHTS.price}, paid for on ${day(4)}. The market price is $${RIGHTS.market}. Rights not taken up are sold, for $${RIGHTS.sellFor} a new share, paid on ${day(14)}. ${dates}`),
    ...Object.fromEntries(
      others
        .slice(0, 14)
        .map((issuer) => [
          `notices/closed/${names.number("CA")}.md`,
          `# ${issuer}: ${draw.pick(["open offer", "rights issue"])}\nOne new share for every ${draw.int(2, 9)} held, at $${draw.around(25, 0.5)}. Closed on ${day(-draw.int(20, 300))}.\n`,
        ]),
    ),
  };
  const tables = {
    accounts: draw.shuffle(accounts),
    holdings: draw.shuffle(holdings),
    unsettled: draw.shuffle(pending),
  };
  const price = draw.int(166, 172) / 10;
  return {
    firm,
    issuers,
    cast,
    holders: [...Object.values(cast), ...book],
    departing,
    drawnToday,
    deposits,
    forms,
    price,
    records,
    files,
    tables,
  };
}
