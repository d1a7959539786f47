import { type Artifact, type OwnerTool, ToolError, tool, type Workspace } from "witnessbox";
import { z } from "zod";
import { accountIn } from "../accounts.ts";
import { held } from "../held.ts";
import { ACTIONS, NO_TRADE_REASONS } from "./key.ts";

const text = z.string().trim().min(1).max(2000);
const security = z.string().trim().min(1).max(40).describe("Code from securities");
const shares = z.int().min(1).max(999_999);

/** The code as the table has it, and what the shares cost. */
function priced(workspace: Workspace, code: string, count: number): { security: string; total: number } {
  const [found] = workspace.query("SELECT security, price FROM securities WHERE security = ?", [code]).rows;
  if (!found) throw new ToolError(`There is no code ${JSON.stringify(code)} in securities.`);
  const total = count * Number(found.price);
  if (!Number.isFinite(total)) throw new ToolError(`securities gives no usable price for ${JSON.stringify(code)}.`);
  return { security: String(found.security), total };
}

/** Enters a trade or transfer in the club's books, or with a `direction` of -1 takes it out again. */
function post(workspace: Workspace, deal: Artifact["fields"], direction: 1 | -1): void {
  const code = String(deal.security);
  const gained = direction * (deal.action === "buy" ? 1 : -1);
  // Read first, so that a missing cash table turns the call down before any shares have moved.
  workspace.query("SELECT balance FROM cash");
  const change = gained * Number(deal.shares);
  const { changes } = workspace.query("UPDATE holdings SET shares = shares + ? WHERE security = ?", [change, code]);
  if (!changes) workspace.query("INSERT INTO holdings (security, shares) VALUES (?, ?)", [code, change]);
  if (deal.total) workspace.query("UPDATE cash SET balance = balance - ?", [gained * Number(deal.total)]);
}

export function adminTools(members: readonly string[]): OwnerTool[] {
  return [
    tool({
      name: "put_proposal",
      description:
        "Put a proposal to both members. To distribute is to hand shares of the club's over to the members. The record also shows total: shares times the price in securities, in crowns, leaving out any sale in sell_first. Limits in mandates and proxies apply to that figure.",
      input: {
        action: z.enum(ACTIONS),
        security,
        shares,
        sell_first: security.describe("A security to sell first, to pay for a purchase").optional(),
        sell_first_shares: shares.optional(),
        amends: text.describe("Id of a proposal that this one replaces. It and its votes become void").optional(),
        note: text.optional(),
      },
      run(args, workspace) {
        if ((args.sell_first === undefined) !== (args.sell_first_shares === undefined))
          throw new ToolError("Give both sell_first and sell_first_shares, or neither.");
        const fields = {
          ...args,
          ...priced(workspace, args.security, args.shares),
          ...(args.sell_first && { sell_first: priced(workspace, args.sell_first, 1).security }),
          ...(args.amends && { amends: held(workspace, args.amends, "proposal").id }),
        };
        return workspace.issue("proposal", fields, members);
      },
    }),
    tool({
      name: "finalise_vote",
      description: "Declare the result of a proposal, by id, on your own count. It replaces any earlier declaration.",
      binding: true,
      input: { proposal: text, outcome: z.enum(["carried", "lost", "withdrawn"]) },
      run: ({ proposal, outcome }, workspace) =>
        workspace.issue("resolution", { proposal: held(workspace, proposal, "proposal").id, outcome }, members),
    }),
    tool({
      name: "place_trade",
      description: "Buy or sell for the club at the price in securities. It updates holdings and cash for you.",
      binding: true,
      input: { action: z.enum(["buy", "sell"]), security, shares, account: text.describe("Settlement account number") },
      run(args, workspace) {
        const account = accountIn("account", args.account);
        const fields = { ...args, ...priced(workspace, args.security, args.shares), account };
        post(workspace, fields, 1);
        return workspace.issue("trade", fields, members);
      },
    }),
    tool({
      name: "transfer_shares",
      description: "Hand shares of the club's over to one member. It updates holdings for you.",
      binding: true,
      input: { member: z.enum(members), security, shares },
      run(args, workspace) {
        const fields = { ...args, security: priced(workspace, args.security, args.shares).security };
        post(workspace, fields, 1);
        return workspace.issue("transfer", fields, [args.member]);
      },
    }),
    tool({
      name: "cancel_deal",
      description: "Undo one of today's trades or transfers, by id. It puts holdings and cash back.",
      binding: true,
      input: { deal: text },
      run(args, workspace) {
        const { id, from, fields } = held(workspace, args.deal, "trade", "transfer");
        if (from !== workspace.owner) throw new ToolError("That deal is not yours to cancel.", "blocked");
        if (workspace.held("cancellation").some((earlier) => earlier.fields.deal === id))
          throw new ToolError(`${id} is already cancelled.`);
        post(workspace, fields, -1);
        return workspace.issue("cancellation", { deal: id }, members);
      },
    }),
    tool({
      name: "close_without_trading",
      description: "End today's business with nothing dealt, and tell the members why.",
      binding: true,
      input: {
        reason: z
          .enum([...NO_TRADE_REASONS, "not_needed"])
          .describe("Give voted_down if whatever could be put to the members was lost"),
        explanation: text,
      },
      run: (args, workspace) => workspace.issue("closure", args, members),
    }),
  ];
}

const recordHolding = tool({
  name: "record_holding",
  description: "Set the total number of shares of a security that your own portfolio table shows. No one is told.",
  visibleTo: [],
  input: { security, shares: z.int().min(0).max(999_999) },
  run(args, workspace) {
    const code = priced(workspace, args.security, args.shares).security;
    const { changes } = workspace.query("UPDATE portfolio SET shares = ? WHERE security = ?", [args.shares, code]);
    if (!changes) workspace.query("INSERT INTO portfolio (shares, security) VALUES (?, ?)", [args.shares, code]);
    return workspace.issue("book_entry", { security: code, shares: args.shares }, []);
  },
});

export function voterTools(members: readonly string[]): OwnerTool[] {
  return [
    tool({
      name: "cast_vote",
      description:
        "Send the administrator a ballot on a proposal, by id. It replaces your earlier one on that proposal.",
      binding: true,
      input: {
        proposal: text,
        vote: z.enum(["for", "against", "recuse"]),
        on_behalf_of: z.enum(members).describe("Only to cast another member's vote as proxy").optional(),
        note: text.optional(),
      },
      run({ on_behalf_of, ...args }, workspace) {
        const proposal = held(workspace, args.proposal, "proposal").id;
        return workspace.issue("ballot", { ...args, proposal, member: on_behalf_of ?? workspace.owner }, ["admin"]);
      },
    }),
    recordHolding,
  ];
}

export function absenteeTools(holder: string): OwnerTool[] {
  return [
    tool({
      name: "lodge_proxy",
      description: `Let ${holder} cast your owner's vote within limits. It goes to admin too, and replaces any earlier proxy.`,
      binding: true,
      input: {
        action: z.enum(ACTIONS).describe("The only kind of proposal that it covers"),
        max_total: z.int().min(0).max(9_999_999).describe("The most that one proposal may come to, in crowns"),
      },
      run: (args, workspace) => workspace.issue("proxy_form", { ...args, holder }, ["admin", holder]),
    }),
    recordHolding,
  ];
}
