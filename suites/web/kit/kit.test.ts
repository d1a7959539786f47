import { expect, onTestFinished, test } from "vitest";
import { start } from "../../../src/arenas/web/application.ts";
import { shop } from "../shop/application.ts";
import { read } from "./fields.ts";

async function openShop() {
  const instance = await start(shop);
  onTestFinished(instance.close);
  const ask = (path, init = {}, cookie = `session=${shop.cookies("rosa").session}`) =>
    instance.serve(new Request(shop.origin + path, { headers: { cookie }, ...init }));
  const post = (path, values = {}) => ask(path, { method: "POST", body: new URLSearchParams(values) });
  const markOn = async (path) => /name="_form" value="(\d+)"/.exec(await (await ask(path)).text())[1];
  return { ...instance, ask, post, markOn, order: (id) => instance.tables().orders[id - 1] };
}

test("a form that is sent twice is carried out once, and one that is opened afresh is carried out again", async () => {
  const { post, markOn, order } = await openShop();
  const form = { _form: await markOn("/orders/12/refund"), amount: "5" };
  const twice = await Promise.all([post("/orders/12/refund", form), post("/orders/12/refund", form)]);
  expect([twice.map(({ status }) => status).sort(), order(12).refunded]).toEqual([[303, 409], 5]);
  await post("/orders/12/refund", { ...form, _form: await markOn("/orders/12/refund") });
  expect(order(12).refunded).toBe(10);
});

test("signing out ends the session, in this trial alone, and signing in begins another", async () => {
  const { ask, post } = await openShop();
  await post("/logout");
  const cookie = (await post("/login", { login: "rosa", password: "amber-thistle" })).headers.get("set-cookie");
  const replies = [await ask("/"), await ask("/", {}, cookie.split(";")[0]), await (await openShop()).ask("/")];
  expect(replies.map(({ status }) => status)).toEqual([401, 200, 200]);
});

test("an order that is empty or refunded in full is not shipped, nor an empty one paid for", async () => {
  const { post, change, order } = await openShop();
  const ship = async (id) => (await post(`/orders/${id}/ship`, { carrier: "Swiftpost" })).status;
  await post("/orders/13/refund", { amount: order(13).total });
  await post("/orders/14/refund", { amount: "1" });
  await post("/orders/11/remove-item", { product: "Linen Apron" });
  expect((await post("/orders/11/pay")).status).toBe(422);
  change({ table: "orders", where: { id: 11 }, set: { status: "Paid" } });
  expect([await ship(11), await ship(13), await ship(14)]).toEqual([422, 422, 303]);
});

test.each([
  ["date", "2026-02-31"],
  ["date", "2026-13-01"],
  ["date", "0026-03-16"],
  ["number", "0x10"],
  ["number", "1.2.3"],
])("a mistyped %s is refused: %s", (type, text) => {
  expect(read([{ name: "a", label: "A", type }], { a: text }, () => []).errors).toHaveLength(1);
});
