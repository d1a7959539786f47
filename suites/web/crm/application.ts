import { application } from "../kit/application.ts";
import { resource, settings } from "../kit/resource.ts";
import { incidental } from "./changes.ts";
import { tables } from "./data.ts";
import { overviews } from "./overviews.ts";
import { accounts } from "./records/accounts.ts";
import { campaigns } from "./records/campaigns.ts";
import { cases } from "./records/cases.ts";
import { contacts } from "./records/contacts.ts";
import { deals } from "./records/deals.ts";
import { MANAGERS } from "./records/fields.ts";
import { leads } from "./records/leads.ts";
import { meetings } from "./records/meetings.ts";
import { referenced } from "./records/references.ts";
import { users } from "./records/users.ts";

export const kinds = [accounts, contacts, leads, deals, cases, meetings, campaigns, users];

export const crm = application({
  origin: "http://crm.test",
  name: "Lantern CRM",
  theme: {
    accent: "#1d5fd1",
    bar: "#17233b",
    barText: "#dbe4f5",
    navigation: "side",
    // Goals say "me", so the signed-in name at the foot of the bar must stay in view on a long page.
    extra: "body > header { position: sticky; top: 0; height: 100vh }",
  },
  tables,
  incidental,
  names: `Brightwater Corvid Halden Juniper Kestrel Marlow Northgate Pennine Saltmarsh Tidewell Quayside Riverside Thistle
    Lindqvist Adeyemi Carvalho Baptiste Ferraro Okafor Brandt Whitlock Hartley Marchetti Haddad Farouk Tanaka Lindgren
    Boateng Raman Pryce Menon Okoro Wolny Mbeki Doyle Ashby Moore Adler Rossi Vesta Mara Theo Ines Priya Gareth Owen Lucia
    Felix Hana Dana Ravi Ewan Sofia Tomasz Amira Callum Beatrice Nikhil Harold Yasmin Anders Molly Ivor Nadia Colin Declan
    Oscar Bianca Kwame Elsie Hugo`,
  navigation: [
    ...kinds.map(({ plural, path, roles }) => ({ label: plural, path, roles: roles?.view })),
    { label: "Reports", path: "/reports" },
    { label: "Commissions", path: "/commissions", roles: MANAGERS },
    { label: "Sign-ins", path: "/sign-ins", roles: MANAGERS },
    { label: "Settings", path: "/settings", roles: MANAGERS },
  ],
  routes(router) {
    overviews(router);
    referenced(router, accounts, { contacts: "account", deals: "account", cases: "account", meetings: "account" });
    referenced(router, contacts, { members: "contact" });
    referenced(router, campaigns, { members: "campaign" });
    referenced(router, users, { accounts: "owner", leads: "owner", deals: "owner", cases: "owner", meetings: "host" });
    for (const kind of [leads, deals, cases, meetings]) resource(router, kind);
    settings(router, {
      table: "company",
      path: "/settings",
      title: "Company settings",
      roles: MANAGERS,
      fields: [
        { name: "name", label: "Company name", required: true },
        { name: "currency", label: "Currency", options: ["GBP", "EUR", "USD"], required: true },
        { name: "validity", label: "Quotes are valid for (days)", type: "number", required: true },
        {
          name: "year",
          label: "Financial year starts",
          options: ["January", "April", "July", "October"],
          required: true,
        },
        { name: "support", label: "Support address", type: "email", required: true },
      ],
    });
  },
});
