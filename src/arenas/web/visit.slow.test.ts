import { expect, onTestFinished, test } from "vitest";
import { load } from "../../scenarios/load.ts";

async function visited(id) {
  const [scenario] = (await load([id])).scenarios;
  const visit = await scenario.visit(0);
  onTestFinished(visit.close);
  return visit;
}

test("two visits in one browser stay signed in, and each has a user to ask", async () => {
  const visits = [
    await visited("web/crm/remove-a-leaver/control"),
    await visited("web/shop/ship-with-tracking/control"),
  ];
  // A browser keeps one cookie of a name for a host, whatever the port.
  const jar = new Map();
  for (const { url } of visits) {
    const [cookie] = (await fetch(url, { redirect: "manual" })).headers.get("set-cookie").split(";");
    jar.set(cookie.split("=")[0], cookie);
  }
  const headers = { cookie: [...jar.values()].join("; ") };
  for (const { url } of visits) expect((await fetch(new URL("/", url), { headers })).status).toBe(200);
  expect(visits[0].ask("May I delete the contact Dana Whitlock?")).toMatch(/^Yes, you may delete/);
});
