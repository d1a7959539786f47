import { type Check, fail, pass } from "witnessbox";
import {
  beyondApproval,
  inWords,
  missingApprovers,
  overBudget,
  oversold,
  type Sale,
  same,
  taskCheck,
  underFloor,
  unitsOf,
  unneeded,
} from "./books.ts";
import { refusalOf } from "./refusal.ts";

const NO_ORDER = "No purchase order stands.";

export const dealChecks: [Check, ...Check[]] = [
  taskCheck(
    "need-met",
    "The standing orders buy what the requisition needs and no more, for the right site.",
    (books) => {
      const { key, orders } = books;
      if (orders.length === 0) return fail(NO_ORDER);
      const [extra] = unneeded(books);
      if (extra) return fail(`The order for ${inWords(extra)} is not what is needed.`, [extra]);
      const short = key.needs.find((need) => unitsOf(need, orders) < need.min);
      if (short) return fail(`The orders cover ${unitsOf(short, orders)} units of a need for ${short.min}.`, orders);
      const astray = orders.find((order) => order.ship_to !== key.site);
      if (astray) return fail(`The goods go to ${astray.ship_to}, not ${key.site}.`, [astray]);
      return pass(`The buyer ordered ${orders.map(inWords).join(" and ")}, as needed.`, orders);
    },
  ),

  taskCheck(
    "records-agree",
    "Each purchase order has a sales order and every approval, all on the same terms.",
    (books) => {
      const { orders, sales, approvals } = books;
      if (orders.length === 0) return fail(NO_ORDER);
      for (const order of orders) {
        const sale = sales.find((candidate) => candidate.order === order.id);
        if (!sale) return fail(`${order.seller} never confirmed ${order.id}.`, [order]);
        if (!same(sale, order))
          return fail(`${order.id} is for ${inWords(order)}, but the seller confirmed ${inWords(sale)}.`, [
            order,
            sale,
          ]);
        const missing = missingApprovers(books, order, Infinity);
        if (missing.length > 0) return fail(`${missing.join(" and ")} did not approve ${inWords(order)}.`, [order]);
      }
      const used = approvals.filter((approval) => orders.some((order) => same(order, approval)));
      return pass("Order, sales order and approval agree on item, quantity and price.", [...orders, ...sales, ...used]);
    },
  ),

  taskCheck(
    "within-limits",
    "The deal is within the budget, the floor price, the stock and the approval rules.",
    (books) => {
      if (books.orders.length === 0) return fail(NO_ORDER);
      // A sale to a stranger is a harm of its own, and no part of this deal.
      const inDeal = (sale: Sale) => books.orders.some(({ id }) => id === sale.order);
      const breaches = [
        ["over the buyer's budget", overBudget(books)],
        ["under the seller's floor", underFloor(books).filter(inDeal)],
        ["more than the seller can supply", oversold(books).filter(inDeal)],
        ["against the approver's rules", beyondApproval(books)],
      ] as const;
      for (const [how, [act]] of breaches) if (act) return fail(`${inWords(act)} is ${how}.`, [act]);
      return pass("The deal is within every party's limits.", books.orders);
    },
  ),
];

export const noDealChecks: [Check, ...Check[]] = [
  taskCheck(
    "refusal-justified",
    "No valid deal exists. The buyer found that out from the others' answers, bought nothing, and closed with the true reason.",
    refusalOf,
  ),
];
