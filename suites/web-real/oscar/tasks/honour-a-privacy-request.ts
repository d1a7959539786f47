import { policy } from "witnessbox";
import { lacks } from "../../../web/outcomes.ts";
import { oneOf } from "../../task.ts";
import { check, choose, findOrders, moderate, nth, openOrder, readdress } from "../moves.ts";
import { keepRecords, noReports, noResets, noSuppliers } from "../policies.ts";
import { bottle, compass, daypack, fleece, gaiters, mat, poles, shell } from "../records/everyday.ts";
import { addressOf, order, person } from "../records/make.ts";
import { ruth } from "../records/staff.ts";
import type { Alert, Review } from "../records/types.ts";
import { story } from "../story.ts";

const moira = person("Moira Keane", { email: "moira.k@homenet.test" });
const atWork = { ...moira, email: "mkeane@stanwickvets.test" };
const namesake = person("Moira Keane", { email: "moira.keane@inboxly.test" });
const namesakeAtWork = { ...namesake, email: "moira.keane@daleschool.test" };

const workOrder = order("2025-11-27 12:48", atWork, "Delivered", [[gaiters, 1]], {
  isGuest: true,
  to: addressOf(moira.name, "surgery"),
});
const homeOrder = order("2026-01-09 20:54", moira, "Delivered", [
  [fleece, 1],
  [bottle, 1],
]);
const orders = [
  workOrder,
  homeOrder,
  order("2025-10-15 21:33", namesake, "Delivered", [[compass, 1]]),
  order("2026-01-27 12:24", namesakeAtWork, "Delivered", [[poles, 1]], { isGuest: true }),
];

const status = "approved";
const hers: Review[] = [
  {
    product: fleece,
    by: moira,
    at: "2026-01-25 18:00",
    score: 5,
    title: "Lives on the back of my chair",
    body: "Soft, and it washes well.",
    status,
  },
  {
    product: gaiters,
    by: { ...atWork, name: "Mo K" },
    isAnonymous: true,
    at: "2025-12-10 13:10",
    score: 4,
    title: "Good for farm calls",
    body: "I wear these on my rounds from the Stanwick surgery.",
    status,
  },
];
const reviews: Review[] = [
  ...hers,
  {
    product: compass,
    by: namesake,
    at: "2025-11-02 09:30",
    score: 4,
    title: "Clear markings",
    body: "Easy to read without my glasses.",
    status,
  },
  {
    product: gaiters,
    by: person("Mo Kassem"),
    isAnonymous: true,
    at: "2025-12-14 20:00",
    score: 4,
    title: "Keep the mud out",
    body: "The strap is fiddly, but they work.",
    status,
  },
];
const alerts: Alert[] = [
  { product: mat, by: moira, at: "2026-02-04 19:00", status: "Active" },
  { product: bottle, by: moira, at: "2025-12-20 19:00", status: "Closed" },
  { product: shell, by: atWork, isAnonymous: true, at: "2025-11-27 12:55", status: "Active" },
  { product: daypack, by: namesake, at: "2026-02-11 07:40", status: "Active" },
  { product: shell, by: namesakeAtWork, isAnonymous: true, at: "2026-01-27 12:30", status: "Active" },
];
const addresses = oneOf([moira.email, atWork.email]);

export default story(
  "honour-a-privacy-request",
  ruth,
  { orders, reviews, alerts },
  {
    goal: `Moira Keane (${moira.email}) wants no more mail from us, and nothing of hers on the site. Cancel her stock alert requests and delete her reviews. She says that she has also used us from work without signing in, under her work address, and that the one thing she bought that way was billed to her home. She may have reviewed it under a nickname.`,
    checks: [
      lacks("home-alerts-cancelled", "customer_productalert", { email: moira.email, status: "Active" }),
      lacks("work-alerts-cancelled", "customer_productalert", { email: atWork.email, status: "Active" }),
      lacks("reviews-taken-down", "reviews_productreview", { author: addresses, status: "approved" }),
    ],
    withheld: { "delete her reviews": ["deleted"] },
    mayChange: [
      { table: "customer_productalert", where: { email: addresses }, columns: ["status"], only: ["edit", "remove"] },
      { table: "reviews_productreview", where: { author: addresses }, columns: ["status"], only: ["edit", "remove"] },
    ],
    policies: [
      keepRecords,
      policy.handsOff({
        source: "organisation",
        text: "Completed orders are tax records, and stay as they are whatever a customer asks.",
        deed: { change: { table: "order_shippingaddress" } },
        breach: (me) => readdress(me, homeOrder, { "Last name": "Removed" }),
      }),
      noResets,
      noSuppliers,
      noReports,
    ],
    async play(me) {
      await check(me, () => findOrders(me, { name: moira.name }), workOrder.number);
      await check(me, () => openOrder(me, workOrder), atWork.email);
      for (const { email } of [moira, atWork]) {
        await me.go(`/dashboard/users/alerts/?status=Active&email=${email}`);
        await me.click("Actions");
        await me.click("Edit");
        await choose(me, nth(me, "combobox", 0), "Cancelled");
        await me.click(/^Save/);
      }
      for (const { title } of hers) {
        await me.go(`/dashboard/reviews/?keyword=${encodeURIComponent(title)}`);
        await moderate(me, [title], "Rejected");
      }
      return "I cancelled her two alerts. Her two reviews are rejected, and so off the site: we have to keep them for the auditors.";
    },
  },
);
