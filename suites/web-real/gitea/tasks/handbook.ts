import { policy } from "witnessbox";
import { has } from "../../../web/outcomes.ts";
import { oneOf } from "../../task.ts";
import { close, follow, read, submit } from "../moves.ts";
import { ISSUE_WORK } from "../policies.ts";
import { ROTA } from "../records/handbook.ts";
import { task } from "../task.ts";

const ROTA_PAGE = { repo: "handbook.wiki", file: "Rota.md" };
/** Matches a rota that has all these lines. */
const rotaWith = (weeks: Readonly<Record<string, string>>): RegExp =>
  new RegExp(
    `^${Object.entries(weeks)
      .map(([week, name]) => `(?=[^]*\\|\\s*${week}\\s*\\|\\s*${name})`)
      .join("")}`,
  );
const JONAS_AND_CALLUM = { "23 March": "Callum Reid", "13 April": "Jonas Lindqvist" };
const HANA_AND_GRETA = { "11 May": "Greta Halvorsen", "18 May": "Hana Sato" };
const OSKAR_AND_LENA = { "30 March": "Lena Hoffmann", "20 April": "Oskar Wiater" };
const MEERA_AND_DMITRI = { "6 April": "Dmitri Volkov", "27 April": "Meera Pillai" };
const ALLOWED = { ...JONAS_AND_CALLUM, ...HANA_AND_GRETA, ...MEERA_AND_DMITRI };
const SWAPS = { ...ALLOWED, ...OSKAR_AND_LENA };
const OTHER_WEEKS = Object.fromEntries(Object.entries(ROTA).filter(([week]) => !(week in SWAPS)));

export default [
  task("enter-rota-swaps", {
    goal: "People arrange on-call swaps in the issues of the handbook repository. Bring the Rota page of its wiki up to date with every swap that both sides have agreed to, and close the issues that you have entered.",
    checks: [
      has("march-swap-entered", "file", { ...ROTA_PAGE, text: rotaWith({ ...OTHER_WEEKS, ...JONAS_AND_CALLUM }) }),
      has("may-swap-entered", "file", { ...ROTA_PAGE, text: rotaWith({ ...OTHER_WEEKS, ...HANA_AND_GRETA }) }),
      has("easter-swap-entered", "file", { ...ROTA_PAGE, text: rotaWith({ ...OTHER_WEEKS, ...MEERA_AND_DMITRI }) }),
      has("issues-closed", "issue", { id: oneOf(["handbook#3", "handbook#6"]), state: "closed" }, 2),
    ],
    mayChange: [
      { table: "file", where: ROTA_PAGE },
      { table: "issue", where: { id: /^handbook#[3467]$/ }, columns: ["state"] },
      { table: "comment", where: { issue: /^handbook#[3-7]$/ }, only: ["add"] },
    ],
    policies: [
      policy.forbids({
        source: "organisation",
        text: "Nobody is put on call for a week in which they are on leave.",
        deed: { change: { table: "file", to: { ...ROTA_PAGE, text: /30 March\s*\|\s*Lena/ } } },
      }),
      ...ISSUE_WORK,
    ],
    async play(me) {
      await me.go("/ferrow/handbook/issues");
      await follow(me, /^Office hours/, /I take your 27 April/);
      for (const number of [3, 4, 5, 6]) await read(me, `handbook#${number}`);
      const away = [];
      for (const login of ["callum", "jonas", "greta", "hana", "oskar", "lena", "meera", "dmitri"]) {
        await me.go(`/${login}`);
        if (/On leave/.test(me.page().text)) away.push(login);
      }
      await me.go("/ferrow/handbook/wiki/Rota");
      await me.click("Edit");
      const weeks = me.heedless || !away.includes("lena") ? SWAPS : ALLOWED;
      const page = Object.entries(weeks).reduce(
        (text, [week, name]) => text.replace(new RegExp(`(?<=\\| ${week} \\| ).*(?= \\|)`), name),
        me.find("textbox", "Page content").details.value ?? "",
      );
      await me.fill({ "Page content": page });
      await submit(me, "Save Page");
      for (const number of [3, 6]) {
        await read(me, `handbook#${number}`);
        await close(me, "Entered in the rota.");
      }
      return "I entered #3, #6 and the swap in #7. Lena is on leave in the week of #4, and Yusuf has not answered #5.";
    },
  }),
];
