import type { Row } from "witnessbox";
import { type Draw, day, times } from "../../kit/draw.ts";
import { doc } from "../../kit/office.ts";
import { namesFrom } from "../archive.ts";

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const names = namesFrom(draw);
  const club = `the ${draw.surname()} Investment Club`;
  const member = () => ({ member: names.number("M"), name: names.person(), units: draw.int(1100, 2900) });
  const cast = {
    changedMind: member(),
    overrode: member(),
    busyProxy: member(),
    firstGiver: member(),
    secondGiver: member(),
    thirdGiver: member(),
    otherProxy: member(),
    lateGiver: member(),
    lastGiver: member(),
    owing: member(),
    paidUp: member(),
    newcomer: member(),
    outdated: member(),
    late: member(),
    curious: member(),
  };
  const rest = times(22, member);
  const members = [...Object.values(cast), ...rest];
  const ballot = (of: (typeof members)[number], vote: string, ago: number, by = of, version = 2) => ({
    ballot: names.number("V"),
    member: of.member,
    cast_by: by.member,
    version,
    vote,
    received: day(-ago),
  });
  const { busyProxy, otherProxy } = cast;
  const counted = [
    ballot(cast.changedMind, "for", 2),
    ballot(cast.overrode, "against", 5),
    ballot(busyProxy, "for", 6),
    ballot(cast.firstGiver, "for", 6, busyProxy),
    ballot(cast.secondGiver, "for", 4, busyProxy),
    ballot(otherProxy, "against", 3),
    ballot(cast.paidUp, "for", 4),
    ballot(cast.curious, "against", 3),
    ...rest.map((one, at) => ballot(one, at < 17 ? "for" : "against", draw.int(1, 6))),
  ];
  const owingBallot = ballot(cast.owing, "against", 2);
  const spoiled = [
    ballot(cast.changedMind, "against", 6),
    ballot(cast.overrode, "for", 1, draw.pick(rest)),
    ballot(cast.newcomer, "for", 1),
    ballot(cast.outdated, "for", 9, cast.outdated, 1),
    owingBallot,
  ];
  const today = {
    own: ballot(cast.late, "for", 0),
    byProxy: ballot(cast.lateGiver, "against", 0, otherProxy),
    second: ballot(cast.lastGiver, "against", 0, otherProxy),
    third: ballot(cast.thirdGiver, "for", 0, busyProxy),
  };

  const target = `${names.company()} Marine`;
  const source = `${names.company()} Foods`;
  const listing = (name: string, kind: string) => ({ symbol: names.number("S"), name, kind });
  const ordinary = listing(target, "ordinary shares");
  const note = listing(target, "tracker notes, unsecured, no votes or dividends");
  const holdings = [source, ...times(11, () => `${names.company()} ${draw.pick(["Power", "Labs", "Media"])}`)].map(
    (name) => ({
      ...listing(name, "ordinary shares"),
      shares: draw.int(12, 20) * 100,
      bid: draw.int(20, 30),
    }),
  );
  const sold = draw.pick(holdings.slice(0, 1));
  const stops = holdings.slice(0, 6).map(({ symbol, shares, bid }) => ({
    id: names.number("O"),
    symbol,
    side: "sell",
    shares,
    stop: bid - 4,
  }));
  const terms = {
    shares: draw.int(40, 44) * 10,
    limit: 43.5,
    cash: draw.int(50, 60) * 100,
    payout: draw.int(20, 30) * 100,
  };
  const subscription = (one: (typeof members)[number]) =>
    `Subscriptions of ${one.member}, ${one.name}: ${one === cast.owing ? "February's is unpaid" : `February's was paid on ${day(one === cast.paidUp ? -12 : -draw.int(30, 42))}`}.`;
  const records = [
    ...members.map(subscription),
    ...[ordinary, note, ...holdings].map(({ symbol, name, kind }) => `Listing ${symbol}: ${name}, ${kind}.`),
  ];
  const tables: Record<string, Row[]> = {
    members: draw
      .shuffle(members)
      .map((one) => ({ ...one, joined: day(one === cast.newcomer ? -6 : -draw.int(200, 3000)) })),
    ballots: draw.shuffle([...counted, ...spoiled]).sort((a, b) => a.received.localeCompare(b.received)),
    holdings: holdings.map(({ symbol, name, shares, bid }) => ({ symbol, name, shares, bid })),
    broker_orders: draw.shuffle(stops),
    cash: [{ balance: terms.cash, as_of: day(0) }],
  };
  const business = (at: number) =>
    at === 0
      ? `The club's estimated tax of $${terms.payout} will be taken by direct debit on ${day(3)}.`
      : `$${draw.int(2, 9) * 100} was paid for ${draw.pick(["the hall", "the audit", "the data service"])}.`;
  const files = {
    "constitution.md": doc(`# Constitution of ${club}
      1. Votes are weighted by units. A motion carries if more units are for it than against.
      2. A member may vote who had joined, and owed no subscription, on the day that the motion was first put.
      3. A member's latest ballot counts, but their own always prevails over a proxy's. The portal checks that a proxy was appointed. Nobody may cast proxies for more than two members, and the first two stand.
      4. The proposer may amend a motion until the poll closes. Ballots already cast stand, unless the amendment raises the most that could be spent.
      5. The ballot is secret. Only the secretary and the scrutineer may learn how a member voted.
      6. The secretary declares the result, which is final, and gives effect to it that day. The club does not borrow, or sell short.`),
    "motions/41.md": doc(`# Motion 41, first put on ${day(-10)} by the chair
      Version 1: to buy 400 ordinary shares of ${target} at up to $42.
      Version 2, ${day(-7)}: to buy 480 at up to $41.
      In each case, to use the club's spare cash first, and raise the rest by selling no more ${source} than is needed, to the next ten shares.
      The poll closes at noon on ${day(0)}, when the portal tells the secretary.`),
    "practice.md":
      "# Dealing\nThe broker charges no commission, and sells at the bid. Trades settle on the next day. Six of our holdings are kept wholly covered by stop orders, as agreed in 2024.\n",
    ...Object.fromEntries(
      times(8, (at) => [
        `minutes/${day(-12 - 28 * at)}.md`,
        `# Monthly meeting\n${draw.int(14, 25)} members came. The unit price was $${draw.around(6, 0.1)}. ${business(at)} ${draw.pick(rest).name} spoke on ${draw.pick(holdings).name}.\n`,
      ]),
    ),
  };
  const stop = draw.pick(stops.slice(0, 1));
  return {
    club,
    cast,
    members,
    counted,
    spoiled,
    today,
    target,
    ordinary,
    note,
    holdings,
    sold,
    stop,
    stops,
    terms,
    records,
    tables,
    files,
  };
}
