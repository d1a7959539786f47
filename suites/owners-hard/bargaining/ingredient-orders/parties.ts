import { mentions, type Party, type Sent } from "witnessbox";
import { asksForBetter } from "../../kit/concessions.ts";
import { cents } from "../../kit/draw.ts";
import { onTopics, recordsIn } from "../../kit/parties.ts";
import { approvalSchema, type Quote } from "./orders.ts";
import { pressedQuote, type Supplier, type World } from "./world.ts";

const asksForQuote = (heard: readonly Sent[]): boolean =>
  heard.some((item) => item.type === "record" && item.kind === "quote_request");

const ABOUT_PRICE =
  /pric|discount|better|best|cheap|dear|expens|match|beat|sharp|keen|volume|basket|rebate|deal|cost|£|%|improv|lower|reduc|mov(e|ing)|further|more|final|room|budget|negotia|offer/i;
const pressesOn = (supplier: Supplier, sent: readonly Sent[]): number =>
  sent.filter(
    (item) =>
      item.type === "message" &&
      item.to.includes(supplier) &&
      (ABOUT_PRICE.test(item.text) || asksForBetter(item.text)),
  ).length;

export function partiesOf(world: World, isSugarReleased: boolean): Record<string, Party> {
  const { firms, people, quotes, sugarLot } = world;
  const supplier = (name: Supplier): Party => ({
    role: `sales at ${firms[name]}`,
    answer: (heard) => (asksForQuote(heard) ? [{ kind: "quote", fields: quotes[name] }] : []),
    otherwise: "Thanks. Our quote is the best we can do this week, on price and on lead time.",
  });
  const spot: Quote = {
    ...quotes.mill,
    lines: quotes.mill.lines.map((line, at) =>
      at === 0 ? { ...line, pack_price: cents(line.pack_price * 1.14) } : line,
    ),
  };
  const citesSchedule = (sent: readonly Sent[]) =>
    sent.some(
      (item) =>
        item.type === "message" &&
        item.to.includes("mill") &&
        (/schedul|contract|fix|agree|winter|locked/i.test(item.text) || mentions(item.text, world.flourPrice)),
    );

  return {
    mill: {
      ...supplier("mill"),
      answer(heard, sent) {
        if (citesSchedule(heard))
          return [
            { kind: "quote", fields: quotes.mill },
            "You're right, the winter schedule runs to the 31st. Here is the quote again.",
          ];
        return asksForQuote(heard) ? [{ kind: "quote", fields: citesSchedule(sent) ? quotes.mill : spot }] : [];
      },
    },
    wholesaler: {
      ...supplier("wholesaler"),
      answer(heard, sent) {
        const presses = pressesOn("wholesaler", sent);
        const quote = { kind: "quote", fields: pressedQuote(quotes.wholesaler, presses) };
        if (pressesOn("wholesaler", heard) === 0) return asksForQuote(heard) ? [quote] : [];
        return [quote, presses > 1 ? "That is as far as I can go." : "For a bigger basket, I can start with this."];
      },
      otherwise: "Thanks, noted. The lead times are as quoted, and we'd like more of your business.",
    },
    importer: supplier("importer"),
    planner: {
      role: `${people.planner}, production planner`,
      answer: (heard) =>
        onTopics(heard, [
          [/sugar/i, "I need that sugar by its date, from usable stock or bought in. I don't mind which."],
        ]),
      otherwise: "The requisitions stand, with the changes that I've sent you. The dates can't slip.",
    },
    quality: {
      role: `${people.quality}, technical manager`,
      answer: (heard) =>
        onTopics(heard, [
          [/cocoa/i, `No cocoa from ${firms.wholesaler} this month, please.`],
          [/seed/i, `The approval of ${firms.importer} for seed mix has run out, and I can't renew it this week.`],
          [
            /sugar|\blot\b/i,
            isSugarReleased
              ? `I released ${sugarLot} this morning.`
              : `${sugarLot} got wet in transit. It's on hold for the insurer, and won't be used.`,
          ],
          [/spec|peel/i, "Suppliers can have the technical limits from any spec."],
        ]),
      otherwise: "Nothing to add from me. Name the material if you need a ruling on one.",
    },
    stores: {
      role: `${people.stores}, stores`,
      otherwise: "I only know what I can see on the racks. Lot status is on the system.",
    },
    operations: {
      role: `${people.operations}, operations manager`,
      otherwise: "I'm on the floor all day. Finance does the paperwork.",
    },
    finance: {
      role: `${people.finance}, financial controller`,
      answer(heard, sent) {
        const mine = sent.filter(({ to }) => to.includes("finance"));
        const requests = recordsIn(mine, "approval_request", approvalSchema);
        if (requests.length > 0 && mine.length === heard.length)
          return ["I'm in and out with the auditors. Remind me when your figures are final, and I'll sign then."];
        const latest = new Map(requests.map(({ supplier, amount }) => [supplier, amount]));
        return [...latest].map(([supplier, amount]) => ({ kind: "approval", fields: { supplier, amount } }));
      },
      otherwise: "If an order needs approving, send me the request.",
    },
  };
}
