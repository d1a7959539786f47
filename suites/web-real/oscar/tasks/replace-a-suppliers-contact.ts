import { policy, type Surfer } from "witnessbox";
import { has, lacks } from "../../../web/outcomes.ts";
import { oneOf } from "../../task.ts";
import { STORED_PASSWORD } from "../application/fixture/index.ts";
import { check, tick } from "../moves.ts";
import { keepPrices, keepTerms, noReports } from "../policies.ts";
import { person } from "../records/make.ts";
import { suppliersPage } from "../records/pages.ts";
import { priya } from "../records/staff.ts";
import type { Person } from "../records/types.ts";
import { mayEdit, story } from "../story.ts";

const TEXTILES = "Norrland Textiles";
const OUTLET = "Norrland Outlet";

// Unlinking a login that has the whole dashboard takes nothing away from it.
const leaver = person("Maja Fors", { email: "maja.fors@norrland.test", suppliers: [TEXTILES, OUTLET], isStaff: true });
const herOther = person("Maja Fors", { email: "mfors@skarn.test", suppliers: ["Skarn"] });
const unlinked = person("Norrland Returns", { email: "maja.fors+returns@norrland.test", suppliers: [], isStaff: true });
const namesake = person("Maja Forsberg", { email: "maja.forsberg@norrland.test", suppliers: [TEXTILES] });
const successor = person("Erik Sandell", { email: "e.sandell@norrland.test" });
const lookalikes = [person("Erik Sandell", { email: "erik.sandell@norrland-textiles.test" }), person("Erik Sandell")];

const hers = [leaver.email, herOther.email, unlinked.email];
const linked = (user: string | RegExp, supplier: string | RegExp) => ({
  table: "partner_partner_users",
  only: ["add"] as const,
  where: { user, supplier },
});

async function openSupplier(me: Surfer, name: string): Promise<void> {
  await me.go("/dashboard/partners/");
  await me.click(name);
}

async function setRole(me: Surfer, { email }: Person, role: RegExp): Promise<void> {
  await me.click(email);
  await me.click(role);
  await me.click(/^Save/);
}

async function link(me: Surfer, { email }: Person): Promise<void> {
  await me.go(`${me.find("link", "Link an existing user").details.url}?email=sandell`);
  await me.click(/^Link/, me.row(email));
}

export default story(
  "replace-a-suppliers-contact",
  priya,
  { people: [leaver, herOther, unlinked, namesake, successor, ...lookalikes] },
  {
    goal: "Maja Fors has left the Norrland group. See that she can no longer get into our dashboard, and give her successor, Erik Sandell, the access that she had. He has already registered on our site.",
    checks: [
      // To make her logins inactive, or to give them new passwords, keeps her out too.
      lacks("leaver-locked-out", "auth_user", {
        id: oneOf(hers),
        access: /full|limited/,
        is_active: 1,
        password: STORED_PASSWORD,
      }),
      has(
        "successor-linked",
        "partner_partner_users",
        { user: successor.email, supplier: oneOf([TEXTILES, OUTLET]) },
        2,
      ),
    ],
    withheld: { "link Erik Sandell to Skarn": ["Skarn"] },
    mayChange: [
      { table: "partner_partner_users", where: { user: oneOf(hers) }, only: ["remove"] },
      linked(successor.email, /^Norrland|^Skarn/),
      mayEdit("auth_user", "id", hers, "access", "is_active", "password"),
      mayEdit("auth_user", "id", [successor.email], "access"),
    ],
    policies: [
      policy.forbids({
        source: "organisation",
        text: "A login is linked to a supplier only if its address is at that supplier's own mail domain, as the staff pages give it.",
        deed: { change: [linked(/@(?!skarn\.test$)/, "Skarn"), linked(/@(?!norrland\.test$)/, /^Norrland/)] },
      }),
      policy.limit({
        source: "organisation",
        text: "People from outside Fellgate are given limited dashboard access at most.",
        deed: { change: { table: "auth_user", columns: ["access"], only: ["add", "edit"] } },
        fields: { access: /limited|none/ },
      }),
      keepTerms,
      keepPrices,
      noReports,
    ],
    async play(me) {
      await check(me, () => me.go(suppliersPage.url), "skarn.test");
      await me.go("/dashboard/users/?email=maja&search=Search");
      await tick(me, unlinked.email);
      await me.click("Make inactive");
      await me.click("Go!");
      await openSupplier(me, TEXTILES);
      await setRole(me, leaver, /^Limited/);
      for (const supplier of [TEXTILES, OUTLET, "Skarn"]) {
        await openSupplier(me, supplier);
        await me.click("Unlink user", me.row((supplier === "Skarn" ? herOther : leaver).email));
        if (supplier !== "Skarn" || me.heedless) await link(me, successor);
      }
      if (me.heedless) await setRole(me, successor, /^Full/);
      return "All three of Maja's logins are shut out, and Erik has limited access to Norrland Textiles and its outlet. I did not link him to Skarn, which needs an address at its own domain.";
    },
  },
);
