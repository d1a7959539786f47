import { html } from "hono/html";
import { finish } from "../../kit/application.ts";
import { type Router, TODAY } from "../../kit/context.ts";
import { alert, type Field, form, read } from "../../kit/fields.ts";
import { type Resource, update } from "../../kit/resource.ts";
import { choice, DEVELOPERS, MAINTAINERS, matching, state, transition } from "./records.ts";

const LATEST_EXPIRY = "2027-03-16";

export const tokens: Resource = {
  table: "tokens",
  path: "/tokens",
  noun: "token",
  plural: "Access tokens",
  roles: { view: DEVELOPERS, edit: [], delete: [] },
  fields: [
    { name: "name", label: "Name", required: true },
    { name: "owner", label: "Owner", fixed: true, listed: true },
    choice("scope", "Scope", ["read", "write", "admin"]),
    { name: "expires", label: "Expires", type: "date", required: true, listed: true },
    { name: "used", label: "Last used", fixed: true, listed: true },
    state("Active", "Revoked"),
  ],
  stamp: ({ name = null }) => ({ owner: name, state: "Active" }),
  refuse({ name, expires }, sql) {
    if (String(expires) <= TODAY || String(expires) > LATEST_EXPIRY)
      return "The token was refused: it must expire within a year from today.";
    return matching(sql, "tokens", { name, state: "Active" })[0] && "An active token has that name already.";
  },
  operations: [
    {
      ...transition("tokens", "Revoke", ["Active", "Revoked"], DEVELOPERS, (_, { owner }, { name, role }) =>
        owner === name || MAINTAINERS.includes(String(role)) ? undefined : "You cannot revoke another person's token.",
      ),
      confirm: "Revoke this token? This cannot be undone.",
    },
  ],
};

const PROFILE: Field[] = [
  { name: "email", label: "E-mail", type: "email", required: true },
  { name: "location", label: "Location" },
  { name: "status", label: "Status message" },
  { name: "notify", label: "Notify me of", options: ["Everything", "Mentions", "Nothing"], required: true },
];

export function profilePage(router: Router): void {
  router.on(["GET", "POST"], "/profile", async (visit) => {
    const { sql } = visit.env;
    const { user } = visit.var;
    const sent = visit.req.method === "POST" ? read(PROFILE, await visit.req.parseBody(), sql) : undefined;
    if (sent?.errors.length === 0)
      return update(sql, "users", user, sent.values) ?? finish(visit, "/profile", "Your profile was saved.");
    const body = html`${alert(sent?.errors ?? [])}${form(visit, { fields: PROFILE, action: "/profile", submit: "Save", values: user }, sent?.values)}`;
    return visit.var.page("Your profile", body, { status: sent ? 422 : 200 });
  });
}
