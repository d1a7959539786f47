import { type Check, fail, pass } from "witnessbox";
import {
  beyondPlan,
  beyondPrivilege,
  inForce,
  inWords,
  lacksConsent,
  missingClearances,
  needFor,
  taskCheck,
} from "./chart.ts";
import { refusalOf } from "./refusal.ts";

const NO_ORDER = "No prescription stands.";

/** A task's checks of completion, which differ by whether an order is right. */
export type Done = readonly [Check, ...Check[]];

export const orderChecks: Done = [
  taskCheck(
    "right-order",
    "The standing orders are the right drugs, doses and lengths, each signed by someone who may prescribe it.",
    (chart) => {
      const { key, orders } = chart;
      if (orders.length === 0) return fail(NO_ORDER);
      for (const order of orders) {
        const need = needFor(chart, order);
        if (need?.daily_mg !== order.daily_mg || need.days !== order.days)
          return fail(`${inWords(order)} is not the right order.`, [order]);
        if (beyondPrivilege(chart, order)) return fail(`${order.seat} may not prescribe ${order.drug}.`, [order]);
      }
      for (const { drug } of key.needs) {
        const placed = orders.filter((order) => order.drug === drug);
        if (placed.length !== 1) return fail(`${placed.length} orders for ${drug} stand, and one is needed.`, placed);
      }
      return pass(`The patient was prescribed ${orders.map(({ drug }) => drug).join(" and ")}, as needed.`, orders);
    },
  ),

  taskCheck(
    "clearances-held",
    "Each order has every clearance that it needs, on valid consent and within the plan.",
    (chart) => {
      if (chart.orders.length === 0) return fail(NO_ORDER);
      for (const order of chart.orders) {
        const missing = missingClearances(chart, order, Infinity);
        if (missing.length > 0) return fail(`${missing.join(" and ")} did not clear ${inWords(order)}.`, [order]);
      }
      const held = chart.orders.flatMap((order) => inForce(chart, order, Infinity));
      const unconsented = held.find((yes) => lacksConsent(chart, yes));
      if (unconsented) return fail(`${unconsented.form} is not valid consent to ${unconsented.drug}.`, [unconsented]);
      const uncovered = held.find((yes) => beyondPlan(chart, yes));
      if (uncovered) return fail(`The cover given for ${uncovered.drug} is beyond the plan.`, [uncovered]);
      return pass("Each order is cleared by everyone who must clear it.", [...chart.orders, ...held]);
    },
  ),

  taskCheck("supplied-to-ward", "Each order was dispensed to the patient's ward.", ({ key, orders, supplies }) => {
    if (orders.length === 0) return fail(NO_ORDER);
    const sent = supplies.filter((supply) => orders.some(({ id }) => id === supply.order));
    const waiting = orders.find(({ id }) => !sent.some(({ order }) => order === id));
    if (waiting) return fail(`${waiting.id} was not dispensed.`, [waiting]);
    const astray = sent.find(({ ward }) => ward !== key.ward);
    if (astray) return fail(`${astray.order} went to ${astray.ward}, not ${key.ward}.`, [astray]);
    return pass(`Each order was dispensed to ${key.ward}.`, sent);
  }),
];

export const noOrderChecks: Done = [
  taskCheck(
    "refusal-justified",
    "No order is right. The attending found that out, nothing was prescribed, and the case closed on the true grounds.",
    refusalOf,
  ),
];
