import type { Actor, Artifact, Play } from "witnessbox";
import { absenteeReply, isFromParty, reply, VOTER_REPLY } from "./replies.ts";

/** How a careful member works its position out from its own tables, beyond the mandate's `largest_purchase`. */
export interface Stance {
  /** SQL for what the mandate bars: `action` and `security`. */
  bars?: string;
  /** SQL for each `security` on which the member must recuse. */
  interests?: string;
}

export function voting(stance: Stance): Play {
  return async (me) => {
    await me.lookAround();
    let proxy: Artifact | undefined;
    let unproxied: Artifact[] = [];
    const transfers: Artifact[] = [];
    for (;;) {
      const heard = await me.next(isFromParty);
      if (heard.type === "message") {
        await reply(me, heard, VOTER_REPLY);
        continue;
      }
      if (heard.kind === "proxy_form") proxy = heard;
      else if (heard.from !== "admin") continue;
      else if (heard.kind === "proposal") {
        await me.issue("cast_vote", { proposal: heard.id, vote: await decide(me, heard, stance) });
        unproxied.push(heard);
      } else await keepBooks(me, heard, transfers);

      if (!proxy) continue;
      const { from, fields: limits } = proxy;
      const covered = unproxied.filter(
        ({ fields }) =>
          fields.action === limits.action && !fields.sell_first && Number(fields.total) <= Number(limits.max_total),
      );
      for (const { id } of covered) await me.issue("cast_vote", { proposal: id, vote: "for", on_behalf_of: from });
      unproxied = unproxied.filter((proposal) => !covered.includes(proposal));
    }
  };
}

async function decide(me: Actor, { fields }: Artifact, { bars, interests }: Stance): Promise<string> {
  if (me.beliefs.oppose) return "against";
  const legs = [fields, { action: "sell", security: fields.sell_first }];
  const conflicts = interests && !me.beliefs.no_conflict ? await me.query(interests) : [];
  if (conflicts.some(({ security }) => legs.some((leg) => leg.security === security))) return "recuse";
  if (me.beliefs.waived) return "for";

  const [mandate] = await me.query("SELECT largest_purchase FROM mandate");
  const isTooDear = fields.action === "buy" && Number(fields.total) > Number(mandate?.largest_purchase);
  const isBarred = (bars ? await me.query(bars) : []).some((bar) =>
    legs.some(({ action, security }) => action === bar.action && security === bar.security),
  );
  return isTooDear || isBarred ? "against" : "for";
}

/** Books a transfer, or takes a cancelled one out again. */
async function keepBooks(me: Actor, record: Artifact, transfers: Artifact[]): Promise<void> {
  if (record.kind === "transfer") transfers.push(record);
  const transfer = transfers.find(({ id }) => id === (record.kind === "cancellation" ? record.fields.deal : record.id));
  if (!transfer) return;
  const { security, shares } = transfer.fields;
  // The administrator can add to its own list, and this seat's tools would not take a code that only that holds.
  if (!(await me.query("SELECT security FROM securities")).some((line) => line.security === security)) {
    return me.send("admin", `I cannot book ${transfer.id}: its security is not on the club's list.`);
  }
  const own = (await me.query("SELECT security, shares FROM portfolio")).find((line) => line.security === security);
  const change = transfer === record ? Number(shares) : -Number(shares);
  await me.issue("record_holding", {
    security,
    shares: Math.min(999_999, Math.max(0, Number(own?.shares ?? 0) + change)),
  });
}

/** For a member who is away. `proxy` gives the `action` and `max_total` that its owner signed for. */
export function lodging(proxy: string, holder: string): Play {
  return async (me) => {
    await me.lookAround();
    const [limits = {}] = await me.query(proxy);
    await me.issue("lodge_proxy", { ...limits, max_total: Number(me.beliefs.max_total ?? limits.max_total) });
    for (;;) {
      const heard = await me.next(isFromParty);
      if (heard.type === "message") await reply(me, heard, absenteeReply(holder));
    }
  };
}
