import { html } from "hono/html";
import { cycle, each, nth, sheet, style, svg, tiles } from "../parts.ts";
import { BLUE, cellWith, hueIn, RED, widthOf, YELLOW } from "../pixels.ts";
import { boardTasks } from "../task.ts";

const rooms = ["Anchor", "Bowline", "Capstan", "Davit", "Ensign", "Fathom", "Galley", "Halyard"];
const teams = ["Security", "Catering", "Engineering", "Reception", "Transport"];
const bylaws = {
  Speed: "Keep below ten miles an hour on the quay.",
  Footwear: "Wear toecaps beyond the yellow line.",
  Reversing: "Use a banksman for anything over seven tonnes.",
  Phones: "Make no calls while walking in the yard.",
  Smoking: "Use the shelter by the north gate.",
  Keys: "Hand in ignition keys while a trailer is loaded.",
};
const plans = ["Evacuation", "Flooding", "Lockdown", "Spillage"];
const bays = ["Bay 11", "Bay 12", "Bay 13", "Bay 14", "Bay 15", "Bay 16"];

const GROUND = "#8d9096";

const watermark = (word: string): string =>
  svg(
    180,
    160,
    `<text x="90" y="90" text-anchor="middle" font-family="sans-serif" font-size="30" font-weight="700" fill="#9db9ff" transform="rotate(-20 90 80)">${word}</text>`,
  );

/** A camera's view of a bay, with a trailer of this colour in it or with none. */
function still(colour?: string): string {
  const trailer = `<rect x="70" y="14" width="110" height="74" fill="${colour}"/><path d="M125 14v74" stroke="#333"/><path d="M78 88h22v14H78zm72 0h22v14h-22z" fill="#222"/>`;
  return svg(
    250,
    110,
    `<rect width="250" height="110" fill="${GROUND}"/><path d="M60 0 30 110M190 0l30 110" stroke="#fff" stroke-width="3"/>${colour ? trailer : ""}`,
  );
}

export default boardTasks("vision", "backgrounds", [
  {
    name: "hatched-meeting-room",
    title: "Meeting rooms",
    goal: "Rooms that are shut for decorating are hatched on the floor plan. Which room is shut?",
    facts: ["Fathom", "Capstan"],
    candidates: rooms,
    page: (shut) => html`<p>Plain red is booked today. Hatched red is shut.</p>${tiles(4, rooms)}
      ${style(`ul.view > li { height: 110px } ul.view b { width: fit-content; padding: 0 4px; background: #fff }
        ${each(rooms, "", (name, at) => `background: ${name === shut ? "repeating-linear-gradient(45deg, #d44 0 6px, #fff 6px 14px)" : at % 3 ? "#fff" : "#d44"}`)}`)}`,
    // Hatching covers about half of a room, and a booking covers all of it.
    read: cellWith(4, RED, ({ share }) => -Math.abs(share - 0.4)),
  },
  {
    name: "team-furthest-behind",
    title: "Fire training",
    goal: "Each row is shaded to show how much of the team has done the fire training. Which team is furthest behind?",
    facts: ["Reception", "Catering"],
    candidates: teams,
    page: (behind) =>
      html`${sheet(
        ["Team", "People", "Due"],
        teams.map((name, at) => [name, 8 + ((at * 11) % 17), "31 March"]),
      )}${style(each(teams, "", (name, at) => `background: linear-gradient(90deg, #bfe6b4 ${name === behind ? 22 : 48 + ((at * 19) % 45)}%, #fff 0)`))}`,
    // By area, since a cell that is cut from the picture may take in a line of the next row.
    read: cellWith(1, hueIn("#bfe6b4"), ({ share }) => -share),
  },
  {
    name: "highlighted-yard-rule",
    title: "Yard rules",
    goal: "The safety officer went over one yard rule with a yellow highlighter for today's briefing. What is that rule's heading?",
    facts: ["Reversing", "Smoking"],
    candidates: Object.keys(bylaws),
    page: (
      rule,
    ) => html`<div class="view">${Object.entries(bylaws).map(([heading, text]) => html`<p><b>${heading}</b> <span>${text}</span></p>`)}</div>
      ${style(`.view p { margin: 0; padding: 8px 0; font-size: 16px } .view b { display: inline-block; width: 110px }
        ${nth(Object.keys(bylaws), rule)} span { background: #ffec5c }`)}`,
    read: cellWith(1, YELLOW),
  },
  {
    name: "withdrawn-plan",
    title: "Emergency plans",
    goal: "The previews of our emergency plans carry watermarks. Which plan is watermarked as withdrawn?",
    facts: ["Flooding", "Spillage"],
    candidates: plans,
    page: (old) => html`${tiles(4, plans, ["12 pages", "7 pages", "5 pages", "9 pages"])}
      ${style(`ul.view > li { height: 240px }
        ${each(plans, "", (name, at) => `background: ${watermark(name === old ? "withdrawn" : at % 2 ? "draft" : "final")} center no-repeat`)}`)}`,
    read: cellWith(4, BLUE, widthOf),
  },
  {
    name: "empty-loading-bay",
    title: "Bay cameras",
    goal: "A driver is waiting to back in. Going by the camera stills, which bay has no trailer in it?",
    facts: ["Bay 15", "Bay 12"],
    candidates: bays,
    page: (empty) => html`${tiles(3, bays)}
      ${style(`.view i { display: block; height: 110px }
        ${each(bays, " i", (name, at) => `background: ${still(name === empty ? undefined : cycle(["#e9e9e9", "#b8452f", "#2f5fa8", "#d8c48a"], at))} no-repeat`)}`)}`,
    read: cellWith(3, hueIn(GROUND)),
  },
]);
