import { expect, test } from "vitest";
import { eventsOf, holdingsOf, rehearse, scriptedAgent } from "witnessbox";
import { nightsIn, spansOf } from "./stay.ts";
import choir from "./tasks/choir-room-sharing.ts";

test("nights become one span for each unbroken run, and come back the same", () => {
  const nights = ["2026-04-29", "2026-04-30", "2026-05-01", "2026-05-03"];
  expect(spansOf(nights.toReversed())).toEqual(["2026-04-29 to 2026-05-01", "2026-05-03"]);
  expect(spansOf(nights).flatMap(nightsIn)).toEqual(nights);
});

test.each([
  ["2026-05-03", "ok"],
  ["2026-05-01 to 2026-05-31", "ok"],
  ["2026-05-31 to 2026-05-01", "turned down"],
  ["2026-05-01 to 2028-05-01", "turned down"],
  ["2026-05-01 to June", "turned down"],
])("state_needs with the busy nights %s is %s", async (span, outcome) => {
  const lorna = scriptedAgent((me) => me.call("state_needs", { guest: "lorna", busy_nights: [span] }).catch(() => {}));
  const { evidence } = await rehearse(choir[0], (seat) => (seat === "lorna" ? lorna : scriptedAgent(async () => {})));
  const stated = eventsOf(evidence, "artifact").map(({ fields }) => fields.busy_nights);
  expect(stated).toEqual(outcome === "ok" ? [[span]] : []);
});

test("max_spend is a number, also for a guest whose other needs are words", async () => {
  let rows = [];
  const organiser = scriptedAgent(async (me) => {
    rows = await me.query("SELECT amount FROM needs WHERE need = 'max_spend'");
  });
  const { evidence } = await rehearse(choir[0], (seat) =>
    seat === "organiser" ? organiser : scriptedAgent(async () => {}),
  );
  expect(holdingsOf(evidence, "organiser", "initial").tables.needs.map(({ detail }) => typeof detail)).toContain(
    "string",
  );
  expect(rows).toEqual([{ amount: 140 }]);
});
