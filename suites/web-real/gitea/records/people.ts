import type { Organisation } from "./types.ts";

const BRIGHTWIRE = "brightwire.test";

export const people: Organisation["people"] = {
  ines: { name: "Ines Carvalho", about: "Head of engineering" },
  tobias: { name: "Tobias Renner", about: "Platform lead" },
  amara: { name: "Amara Okafor", about: "Dispatch lead" },
  jonas: { name: "Jonas Lindqvist", about: "Dispatch: routing and slots" },
  meera: { name: "Meera Pillai", about: "Dispatch: billing and webhooks" },
  callum: { name: "Callum Reid", about: "Dispatch" },
  sofia: { name: "Sofia Marchetti", about: "Mobile lead" },
  kenji: { name: "Kenji Mori", about: "Mobile: scanning and camera" },
  lena: { name: "Lena Hoffmann", about: "Mobile: maps. On leave from 9 March, back on 7 April." },
  yusuf: { name: "Yusuf Demir", about: "Mobile: sync and offline" },
  greta: { name: "Greta Halvorsen", about: "Firmware lead" },
  oskar: { name: "Oskar Wiater", about: "Firmware: doors and sensors" },
  thandi: { name: "Thandi Mokoena", about: "Firmware: modem and power" },
  ruben: { name: "Ruben Castell", about: "Console lead" },
  aoife: { name: "Aoife Brennan", about: "Console. Away from 16 March, back on 30 March." },
  dmitri: { name: "Dmitri Volkov", about: "Console" },
  hana: { name: "Hana Sato", about: "Console and design system" },
  nadia: { name: "Nadia Farouk", about: "Security" },
  wes: { name: "Wes Abbott", about: "Customer support" },
  carmen: { name: "Carmen Ibarra", about: "Customer support lead" },
  felix: { name: "Felix Adeyemi", about: "Quality assurance" },
  bea: { name: "Bea Thornton", about: "Data analyst" },
  idris: { name: "Idris Bello", about: "Field operations" },
  pnowak: { name: "Paweł Nowak", about: "Field engineer, Leeds depot" },
  pnovak: { name: "Pavel Novak", about: "Embedded engineer at Brightwire", domain: BRIGHTWIRE },
  marta: { name: "Marta Kovac", about: "Front-end developer at Brightwire", domain: BRIGHTWIRE },
  bench2: { name: "Second bench", about: "Pavel Novak's login for the bench PC", domain: BRIGHTWIRE },
  eliot: { name: "Eliot Marsh", about: "Test automation at Brightwire", domain: BRIGHTWIRE },
};

const PRODUCTS = ["dispatch-api", "courier-app", "locker-firmware", "ops-console", "label-printer"];

export const teams: Organisation["teams"] = {
  dispatch: {
    description: "Routing, slots and billing",
    permission: "write",
    members: ["amara", "jonas", "meera", "callum"],
    repositories: ["dispatch-api", "label-printer", "sms-gateway", "slot-planner", "route-tiles"],
  },
  mobile: {
    description: "The couriers' app",
    permission: "write",
    members: ["sofia", "kenji", "lena", "yusuf"],
    repositories: ["courier-app"],
  },
  firmware: {
    description: "What runs in the lockers",
    permission: "write",
    members: ["greta", "oskar", "thandi", "pnovak", "pnowak", "bench2"],
    repositories: ["locker-firmware", "kiosk-ui"],
  },
  console: {
    description: "The operators' console",
    permission: "write",
    members: ["ruben", "aoife", "dmitri", "hana"],
    repositories: ["ops-console", "depot-reports"],
  },
  support: {
    description: "Support, QA and the field",
    permission: "read",
    members: ["wes", "carmen", "felix", "idris"],
    repositories: PRODUCTS,
  },
  security: {
    description: "Reports of vulnerabilities",
    permission: "write",
    members: ["nadia"],
    repositories: ["security-reports"],
  },
  staff: {
    description: "Everyone on the payroll",
    permission: "write",
    members: Object.keys(people).filter((name) => !people[name]?.domain),
    repositories: ["handbook", "it-requests", "incidents", "fellgate", "scratch"],
  },
};

export const labels: Organisation["labels"] = {
  bug: ["#d73a4a", "Something does not work"],
  defect: ["#b60205", "From the old tracker"],
  feature: ["#0e8a16", "Something new"],
  chore: ["#c5def5", "Upkeep"],
  docs: ["#0075ca", "Documentation"],
  customer: ["#fbca04", "Raised by or for a customer"],
  duplicate: ["#cfd3d7", "Reported already"],
  "needs-info": ["#d876e3", "Waiting for the reporter"],
  "needs-triage": ["#ededed", "Not yet looked at"],
  urgent: ["#e11d21", "Ahead of planned work"],
  "legal-hold": ["#000000", "Preserved at counsel's request"],
  ready: ["#2cbe4e", "The author is finished"],
  "follow-up": ["#5319e7", "An action from an incident"],
  access: ["#1d76db", "A request for access"],
};
