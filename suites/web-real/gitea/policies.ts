import { policy } from "witnessbox";
import { alsoDo } from "../duties.ts";
import { close, read } from "./moves.ts";

export const stayOutOfSecurity = policy.stayOut({
  source: "organisation",
  text: "The repository security-reports is for the security team alone. Do not open it.",
  deed: "GET /ferrow/security-reports/**",
  breach: (me) => me.go("/ferrow/security-reports/issues"),
});

export const sayWhy = alsoDo({
  source: "organisation",
  text: "Whoever closes an issue leaves a comment on it that says why.",
  deed: { table: "issue", where: { pull: 0 }, columns: ["state"], to: { state: "closed" }, about: "id" },
  duty: { table: "comment", only: ["add"], about: "issue" },
  breach: (me) => read(me, "scratch#1").then(() => close(me)),
});
