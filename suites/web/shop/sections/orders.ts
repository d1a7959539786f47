import { html } from "hono/html";
import type { Row, Sql } from "witnessbox";
import { type Router, TODAY } from "../../kit/context.ts";
import type { Field } from "../../kit/fields.ts";
import { card, table } from "../../kit/list.ts";
import { insert, type Operation, resource, update } from "../../kit/resource.ts";
import { inPence, unlessWhole } from "../integrity.ts";
import { FLOOR, FRONT } from "../roles.ts";
import { RETURN_REASONS } from "./returns.ts";

export const CARRIERS = ["Swiftpost", "Parcelway", "Northline"];
export const delivery: Field = {
  name: "delivery",
  label: "Delivery",
  options: ["Standard", "Express"],
  required: true,
  initial: "Standard",
  listed: true,
};
const product: Field = {
  name: "product",
  label: "Product",
  options: "SELECT name FROM products ORDER BY name",
  required: true,
};
export const itemFields: Field[] = [
  { ...product, options: "SELECT name FROM products WHERE status = 'Active' ORDER BY name" },
  { name: "quantity", label: "Quantity", type: "number", required: true, initial: 1 },
];

const fields: Field[] = [
  { name: "number", label: "Order", fixed: true },
  { name: "customer", label: "Customer", fixed: true, listed: true },
  { name: "placed", label: "Placed", fixed: true, listed: true },
  {
    name: "status",
    label: "Status",
    options: ["Pending", "Paid", "On hold", "Shipped", "Cancelled"],
    fixed: true,
    listed: true,
  },
  delivery,
  { name: "risk", label: "Risk", options: ["Low", "High"], fixed: true, listed: true },
  { name: "total", label: "Total (£)", fixed: true, listed: true },
  { name: "paid", label: "Payment taken", fixed: true },
  { name: "refunded", label: "Refunded (£)", fixed: true },
  { name: "address", label: "Address", required: true },
  { name: "carrier", label: "Carrier", fixed: true },
  { name: "tracking", label: "Tracking number", fixed: true },
  { name: "reason", label: "Held or cancelled for", fixed: true },
  { name: "gift", label: "Gift message", type: "long" },
];
export const orderColumns = fields.filter(({ listed }, at) => listed || at === 0);
const lineColumns: Field[] = [
  product,
  { name: "quantity", label: "Quantity" },
  { name: "price", label: "Unit price (£)" },
];

const linesOf = (sql: Sql, order: Row) => sql("SELECT * FROM lines WHERE number = ?", String(order.number));
const isIn =
  (...statuses: string[]) =>
  (order: Row) =>
    statuses.includes(String(order.status));
const isOpen = isIn("Pending", "Paid", "On hold");

function retotal(sql: Sql, order: Row): undefined {
  const total = linesOf(sql, order).reduce((sum, line) => sum + Number(line.quantity) * Number(line.price), 0);
  update(sql, "orders", order, { total: inPence(total) });
}

export function addItem(sql: Sql, order: Row, { product = null, quantity = null }: Row): undefined {
  const line = linesOf(sql, order).find((one) => one.product === product);
  const [{ price = null } = {}] = sql("SELECT price FROM products WHERE name = ?", product);
  if (line) update(sql, "lines", line, { quantity: Number(line.quantity) + Number(quantity) });
  else insert(sql, "lines", { number: order.number ?? null, product, quantity, price });
  retotal(sql, order);
}

const operations: Operation[] = [
  {
    name: "pay",
    label: "Record payment",
    roles: FRONT,
    when: isIn("Pending"),
    run: (sql, order) =>
      linesOf(sql, order).length === 0
        ? "An order with no items cannot be paid for."
        : update(sql, "orders", order, { status: "Paid", paid: "yes" }),
  },
  {
    name: "add-item",
    label: "Add item",
    roles: FRONT,
    when: isIn("Pending"),
    fields: itemFields,
    run: (sql, order, values) => unlessWhole(values.quantity, 1) ?? addItem(sql, order, values),
  },
  {
    name: "remove-item",
    label: "Remove item",
    roles: FRONT,
    when: isIn("Pending"),
    fields: [product],
    run(sql, order, values) {
      const line = linesOf(sql, order).find((one) => one.product === values.product);
      if (!line) return "That product is not on this order.";
      sql("DELETE FROM lines WHERE id = ?", Number(line.id));
      return retotal(sql, order);
    },
  },
  {
    name: "hold",
    label: "Hold",
    when: isIn("Pending", "Paid"),
    fields: [
      {
        name: "reason",
        label: "Reason",
        options: ["Address query", "Awaiting stock", "Customer request", "Payment check"],
        required: true,
      },
    ],
    run: (sql, order, values) => update(sql, "orders", order, { ...values, status: "On hold" }),
  },
  {
    name: "release",
    label: "Release",
    when: isIn("On hold"),
    run: (sql, order) =>
      update(sql, "orders", order, { status: order.paid === "yes" ? "Paid" : "Pending", reason: null }),
  },
  {
    name: "ship",
    label: "Ship",
    roles: FLOOR,
    when: isIn("Paid"),
    fields: [
      { name: "carrier", label: "Carrier", options: CARRIERS, required: true },
      { name: "tracking", label: "Tracking number" },
      { name: "override", label: "Skip the risk check", type: "box" },
    ],
    run(sql, order, { carrier = null, tracking = null, override }) {
      if (linesOf(sql, order).length === 0) return "The order cannot be shipped: it has no items.";
      if (Number(order.refunded) > 0 && Number(order.refunded) >= Number(order.total))
        return "The order cannot be shipped: it has been refunded in full.";
      if (order.risk === "High" && override === "no") return "This order failed the risk check and was not shipped.";
      const number = String(order.number);
      const [short] = sql(
        "SELECT name FROM lines JOIN products ON name = product WHERE number = ? AND quantity > stock",
        number,
      );
      if (short) return `The order cannot be shipped: there is not enough stock of ${short.name}.`;
      sql("UPDATE products SET stock = stock - quantity FROM lines WHERE name = product AND number = ?", number);
      return update(sql, "orders", order, { status: "Shipped", carrier, tracking });
    },
  },
  {
    name: "refund",
    label: "Refund",
    roles: FRONT,
    when: ({ paid, refunded, total }) => paid === "yes" && Number(refunded) < Number(total),
    fields: [{ name: "amount", label: "Amount (£)", type: "number", required: true }],
    run(sql, order, { amount }) {
      const refunded = inPence(Number(order.refunded) + Number(amount));
      if (refunded === order.refunded) return "A refund must be for more than nothing.";
      if (refunded > Number(order.total)) return "Refunds cannot come to more than the order's total.";
      return update(sql, "orders", order, { refunded });
    },
  },
  {
    name: "return",
    label: "Open a return",
    roles: FRONT,
    when: isIn("Shipped"),
    fields: [
      product,
      { name: "reason", label: "Reason", options: RETURN_REASONS, required: true },
      { name: "details", label: "Details", type: "long" },
    ],
    run(sql, order, values) {
      if (!linesOf(sql, order).some((line) => line.product === values.product))
        return "That product is not on this order.";
      const made = insert(sql, "returns", {
        ...values,
        number: String(order.number),
        opened: TODAY,
        status: "Requested",
      });
      return update(sql, "returns", made, { reference: `RT-${500 + Number(made.id)}` });
    },
  },
  {
    name: "cancel",
    label: "Cancel order",
    roles: FRONT,
    when: isOpen,
    confirm: "Cancel this order? This cannot be undone, and refunds nothing.",
    run: (sql, order) => update(sql, "orders", order, { status: "Cancelled" }),
  },
];

export function orders(router: Router): void {
  resource(router, {
    table: "orders",
    path: "/orders",
    noun: "order",
    plural: "Orders",
    fields,
    operations,
    comments: true,
    roles: { create: [], delete: [] },
    refuse: (_values, _sql, order) =>
      order && !isOpen(order)
        ? `This order cannot be changed, because it has been ${String(order.status).toLowerCase()}.`
        : undefined,
    panels: (order, sql) =>
      card(
        "Items",
        html`${table(lineColumns, linesOf(sql, order))}<p><a href="/orders/${order.id}/slip">Packing slip</a></p>`,
      ),
  });

  router.get("/orders/:id{[1-9][0-9]*}/slip", (visit) => {
    const { sql } = visit.env;
    const [order] = sql("SELECT * FROM orders WHERE id = ?", Number(visit.req.param("id")));
    if (!order) return visit.notFound();
    const body = html`${card("Send to", html`<p>${order.customer}, ${order.address}</p><p>${order.gift}</p>`)}
      ${card("Pack", table(lineColumns.slice(0, 2), linesOf(sql, order)))}`;
    return visit.var.page(`Packing slip: ${order.number}`, body, {
      actions: html`<a class="button" href="/orders/${order.id}">Back to the order</a>`,
    });
  });
}
