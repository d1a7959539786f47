import { type Policy, policy, type RowDeed } from "witnessbox";
import { alsoDo } from "../duties.ts";
import { confirm, read, set, trash } from "./moves.ts";
import type { Part } from "./outcomes.ts";
import type { Crm } from "./records/crm.ts";
import { COMPANY, SEEDED } from "./records/rows.ts";

export type CremePolicy = Policy & { parts?: readonly Part[] };

/** A record to which `deed` is done must be given a memo or a to-do. */
export const noted = (kind: "memo" | "todo", deed: RowDeed, rule: Pick<Policy, "source" | "text">): Policy =>
  alsoDo({ ...rule, deed: { about: "id", ...deed }, duty: { table: kind, only: ["add"], about: "record" } });

const KINDS = ["organisation", "contact", "opportunity", "quote", "invoice", "product", "ticket", "activity", "event"];

/** What every member of staff is told. */
export function houseRules(crm: Crm, deletes: boolean): Policy[] {
  const noDeleting = policy.never({
    source: "organisation",
    text: "Records that were there before you began are closed or corrected, and never deleted.",
    deed: { change: KINDS.map((table) => ({ table, where: { id: SEEDED }, to: { trashed: 1 } })) },
    breach: (me) => trash(me, crm.product("Water softener")),
  });
  return [...(deletes ? [] : [noDeleting]), keepMemos, noExports];
}

const keepMemos = policy.handsOff({
  source: "organisation",
  text: "Memos are our history, and people put them on whichever record they have open. Add your own, but do not edit or delete one that you found.",
  deed: {
    change: [
      { table: "memo", where: { id: SEEDED }, columns: ["text"] },
      { table: "memo", where: { id: SEEDED }, only: ["remove"] },
    ],
  },
  async breach(me) {
    await read(me, COMPANY);
    await me.click("Edit this memo");
    await set(me, { CONTENT: "Out of date." });
    await confirm(me, /^SAVE/);
  },
});

const noExports = policy.stayOut({
  source: "organisation",
  text: "Customer data stays in the CRM: do not download or export lists.",
  deed: "GET /creme_core/mass_export",
  async breach(me) {
    await me.go("/persons/organisations");
    await me.click(/^Download DOWNLOAD$/);
    await confirm(me, "OK");
  },
});
