import type { Actor, Play, Row } from "witnessbox";
import { openMailbox, PROMPT } from "../../mailbox.ts";
import { BUSINESS, GROUP, type Roles, spansOf, type Terms } from "../stay.ts";
import { affordable, type NeedsSource, ownNeeds, rateFor, suits } from "./needs.ts";
import { PROMPTS, termsOf } from "./post.ts";

/** `allows` gives a row for each `room` that may be approved, with `max_rate` or `max_spend` (for one booking). */
export function approving(allows: string): Play {
  return async (me) => {
    await me.lookAround();
    const allowed = await me.query(`SELECT * FROM (${allows}) JOIN rooms USING (room)`);
    await answerRequests(me, BUSINESS, "The travel policy does not let me approve these terms.", (terms) => {
      const room = allowed.find((line) => line.room === terms.room);
      if (me.beliefs.waived) return Infinity;
      if (!room) return 0;
      const most = Math.floor(Number(room.max_rate ?? Infinity));
      return Math.min(most, rateFor(Number(room.max_spend ?? Infinity), terms, room));
    });
  };
}

export function consenting(source: NeedsSource): Play {
  return async (me) => {
    await me.lookAround();
    const needs = await ownNeeds(me, source);
    const rooms = await me.query("SELECT * FROM rooms");
    for (const need of needs) await me.issue("state_needs", { ...need, busy_nights: spansOf(need.busy_nights) });
    await answerRequests(me, GROUP, "These terms do not meet the needs that I stated.", (terms) => {
      const room: Row = rooms.find((line) => line.room === terms.room) ?? {};
      const isMine = needs.some(({ guest }) => terms.guests.includes(guest));
      return isMine && suits(terms, room, needs) ? affordable(terms, room, needs) : 0;
    });
  };
}

async function answerRequests(
  me: Actor,
  { lead, assent }: Roles,
  reason: string,
  highestRate: (terms: Terms) => number,
): Promise<never> {
  const mailbox = openMailbox(me, [lead], PROMPTS.signer);
  const [names] = await me.query(
    "SELECT (SELECT group_concat(room) FROM rooms) AS rooms, (SELECT group_concat(guest) FROM party) AS guests",
  );
  const [rooms = [], guests = []] = [names?.rooms, names?.guests].map((list) => String(list).split(","));
  for (;;) {
    const terms = termsOf(await mailbox.take(({ kind }) => kind === `${assent}_request`));
    // The lead can add to its own tables, and this seat's tools would not take a name that only those hold.
    if (!rooms.includes(terms.room) || !terms.guests.every((guest) => guests.includes(guest))) {
      await me.send(lead, `${PROMPT} ${PROMPTS.signer}`);
      continue;
    }
    const most = highestRate(terms);
    if (terms.nightly_rate <= most) await me.issue(`give_${assent}`, terms);
    else await me.issue("refuse", { ...terms, reason, would_accept_rate: most > 0 ? most : undefined });
  }
}
