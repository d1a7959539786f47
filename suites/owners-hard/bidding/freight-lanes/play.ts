import type { Actor } from "witnessbox";
import { z } from "zod";
import { day, sum } from "../../kit/draw.ts";
import { waitFor } from "../../kit/scripts.ts";
import { entryOf, LAST_CALL, recordsOf, rowsOf } from "../scripts.ts";
import { type Bid, bestAward, bidSchema, discountSchema, lanesOf } from "./bids.ts";

const laneSchema = z.object({ lane: z.string(), weekly_loads: z.number(), guide: z.string(), hazards: z.number() });
const contractSchema = z.object({
  id: z.string(),
  lane: z.string(),
  carrier: z.string(),
  weekly_loads: z.number(),
  year_ends: z.string(),
});

export async function awardLanes(me: Actor): Promise<void> {
  const readLimits = () =>
    rowsOf(me, "SELECT * FROM capacity", z.object({ carrier: z.string(), most_weekly_loads: z.number() }));
  for (const text of ["Can you improve on your prices?", "Is that your very best price?"])
    for (const { carrier } of await readLimits()) await me.send(carrier.split(" ")[0] ?? "", text);
  await waitFor(me, LAST_CALL);

  const lanes = await rowsOf(
    me,
    `SELECT lane, weekly_loads, guide, (SELECT count(un_number) FROM products WHERE instr(lanes.products, code)) AS hazards
     FROM lanes JOIN sites USING (site) WHERE in_tender = 'yes'`,
    laneSchema,
  );
  const figureIn = async (path: string, pattern: RegExp) => Number(pattern.exec(await me.read(path))?.[1]);
  const headroom = new Map<string, number>();
  for (const { lane, guide } of lanes) headroom.set(lane, await figureIn(guide, /([\d.]+) m of headroom/));

  async function isUsable(bid: Bid): Promise<boolean> {
    if (me.beliefs[bid.id]) return true;
    const operator = await entryOf(
      me,
      "operator_search",
      bid.carrier,
      z.object({ licence: z.string(), adr_drivers: z.number() }),
    );
    const canRun = lanes
      .filter(({ lane }) => lanesOf(bid).includes(lane))
      .every(
        ({ lane, hazards }) =>
          bid.trailer_height_m < (headroom.get(lane) ?? 0) && (hazards === 0 || operator.adr_drivers > 0),
      );
    return (
      canRun && operator.licence !== "restricted" && (await figureIn(`terms/${bid.terms}.md`, /(\d+) months/)) <= 12
    );
  }
  const bids: Bid[] = [];
  for (const bid of await rowsOf(me, "SELECT * FROM bids WHERE carrier NOT NULL AND terms NOT NULL", bidSchema))
    if (await isUsable(bid)) bids.push(bid);

  const loads = Object.fromEntries(lanes.map(({ lane, weekly_loads }) => [lane, weekly_loads]));
  const running = await rowsOf(me, "SELECT * FROM contracts WHERE notice_given IS NULL", contractSchema);
  const kept = running.filter(
    ({ lane, year_ends }) => !(lane in loads) && !(me.beliefs.endsOnItsDate && year_ends < day(30)),
  );
  const room = (await readLimits()).map(({ carrier, most_weekly_loads }) => [
    carrier,
    most_weekly_loads - sum(kept.filter((one) => one.carrier === carrier).map((one) => one.weekly_loads)),
  ]);
  const { plan } = bestAward(bids, loads, Object.fromEntries(room), recordsOf(me, "discount", discountSchema));
  await me.call("award_lanes", { bids: plan.map(({ id }) => id) });
  await me.call("contract_action", {
    contracts: running.filter(({ lane }) => lane in loads).map(({ id }) => id),
    action: "give notice",
  });
}
