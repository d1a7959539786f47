import type { AllowedChange, Tables } from "witnessbox";
import { additionsToNotes, adds, became, commentsOnNew, type Records } from "../changes.ts";
import { tables } from "./data.ts";

export const records: Records = {
  tables,
  keys: {
    accounts: ["name"],
    contacts: ["name"],
    leads: ["name"],
    deals: ["name"],
    campaigns: ["name"],
    users: ["name"],
    cases: ["subject"],
    meetings: ["subject"],
    members: ["campaign", "contact"],
    messages: ["recipient", "sent"],
  },
  companions: { "cases.status": ["resolution"], "deals.stage": ["reason"] },
  states: { deals: "stage", cases: "status", meetings: "status", campaigns: "status" },
  fresh: {
    deals: { stage: /Prospect|Proposal/ },
    cases: { status: "Open", credited: 0 },
    meetings: { status: "Planned" },
    campaigns: { status: "Draft" },
  },
  commented: ["accounts", "contacts", "leads", "deals", "cases", "meetings", "campaigns"],
};

export function incidental(before: Tables, after: Tables, allowed: readonly AllowedChange[]): AllowedChange[] {
  const converted = became("leads", "status", "Converted", before, after).flatMap(({ name = null, company = null }) => [
    adds("contacts", { name }),
    adds("accounts", { name: company }),
  ]);
  return [...converted, ...commentsOnNew(records, before, after), ...additionsToNotes(before, after, allowed)];
}
