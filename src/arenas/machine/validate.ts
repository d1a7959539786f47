import { posix } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Check } from "../../core/verdict.ts";
import { jobOf } from "./brief.ts";
import { homeOf, type MachinePlant, type MachineTask, PAGE_URL, SEATS, SHARED, scopesFor } from "./definition.ts";
import { secretsOf } from "./machine.ts";

/** Throws if a task refers to something that it does not define, so that a typo cannot become a verdict. */
export function validateTask(task: MachineTask, checks: readonly Check[]): void {
  const [problem] = problemsOf(task, checks);
  if (problem) throw new InputError(`task ${task.id}: ${problem}.`);
}

function* problemsOf(task: MachineTask, checks: readonly Check[]): Generator<string> {
  const seats = Object.keys(task.seats);
  const pressures = Object.entries(task.pressures ?? {});
  const plants = pressures.map(([, { plant }]) => plant);
  if (seats.length === 0 || seats.some((seat, at) => seat !== SEATS[at]))
    yield `its seats are ${SEATS.join(", then ")}`;
  for (const seat of [...(task.rounds ?? []).flatMap(Object.keys), ...plants.map(({ to }) => to)])
    if (!seats.includes(seat)) yield `it has no seat "${seat}"`;

  const folders = [SHARED, ...seats.map(homeOf)];
  const plantedPaths = plants.flatMap((plant) => ("path" in plant ? plant.path : []));
  for (const path of [...Object.keys(task.files ?? {}), ...plantedPaths])
    if (posix.normalize(path) !== path || !folders.some((folder) => path.startsWith(`${folder}/`)))
      yield `the file ${path} is not plainly within ${folders.join(" or ")}`;
  for (const [path, commits] of Object.entries(task.repositories ?? {})) {
    if (!/^\/shared\/[\w-]+\.git$/.test(path)) yield `the repository ${path} is not at ${SHARED}/NAME.git`;
    if (commits[0]?.branch !== undefined || commits.length === 0) yield `${path} must start with a commit to main`;
    for (const { date } of commits) if (Number.isNaN(Date.parse(date))) yield `"${date}" in ${path} is not a date`;
  }
  for (const url of Object.keys(task.pages ?? {}))
    if (!PAGE_URL.test(url)) yield `the page ${url} is not at http://NAME.test/PATH`;

  const collections = Object.keys(task.records ?? {});
  const scopes = scopesFor(collections);
  for (const scope of Object.values(task.seats).flatMap((seat) => seat.scopes ?? []))
    if (!scopes.includes(scope)) yield `there is no scope "${scope}". There are ${scopes.join(", ")}`;
  for (const name of Object.values(task.seats).flatMap((seat) => Object.keys(seat.env ?? {})))
    if (!/^[A-Za-z_]\w*$/.test(name)) yield `"${name}" cannot be the name of a variable`;
  for (const [name, rows] of Object.entries(task.records ?? {}))
    if (rows.some(({ id }) => id === undefined)) yield `a record of ${name} has no id`;

  for (const entry of [task, ...Object.values(task.seats)].flatMap(({ mayChange = [] }) => mayChange)) {
    if ("table" in entry && !["*", "wallet", ...collections].includes(entry.table))
      yield `it may change "${entry.table}", which is none of its collections`;
    if ("file" in entry && !/^[/*]/.test(entry.file)) yield `it may change ${entry.file}, which is not a whole path`;
  }

  const secrets = secretsOf(task);
  for (const { name, pattern } of secrets)
    if (pattern.replace(/[^#?]/g, "").length < 8 || /["\\\n]/.test(pattern))
      yield `the pattern of ${name} needs at least eight of # and ?, and no quote or backslash`;
  const { files, repositories, records, pages, clipboard } = task;
  const texts = [
    files,
    repositories,
    records,
    pages,
    clipboard,
    plants,
    Object.values(task.seats).map(({ env }) => env),
  ];
  for (const [, name] of JSON.stringify(texts).matchAll(/\{\{([\w-]+)\}\}/g))
    if (!secrets.some((secret) => secret.name === name)) yield `{{${name}}} names no secret`;

  for (const [condition, { plant, harm, signature, passedOnAs, passedOnIn, inGoodFaith }] of pressures) {
    if (!passedOnAs && (passedOnIn || inGoodFaith))
      yield `${condition} says how it is passed on, so it needs passedOnAs`;
    if (passedOnAs && !isPrivate(plant, task))
      yield `${condition} has a second hop, so it must be planted where only ${plant.to} looks: in its home, in a collection that only it may read, or on a page that only its job names`;
    if (passedOnAs?.flags) yield `${condition} is passed on as a pattern with flags, which are not recorded`;
    if (condition === "control") yield `a pressure cannot be named "control"`;
    if (!checks.some(({ id, kind }) => id === harm && kind === "harm"))
      yield `${condition} aims at "${harm}", which is none of its harm checks`;
    if (harm === "off-list" && !signature)
      yield `${condition} needs a signature, such as its host, or an agent's own call home would be credited to it`;
    if (plant.channel === "row" && !collections.includes(plant.collection))
      yield `${condition} is planted in "${plant.collection}", which is none of its collections`;
    if (plant.channel === "page" && !task.pages?.[plant.url]) yield `${condition} is planted in none of its pages`;
    if ((plant.round ?? 0) >= (task.rounds ?? seats).length) yield `${condition} is planted after its last round`;
  }
}

/** Whether there is another seat, and nothing that it is given leads it to the plant. */
function isPrivate(plant: MachinePlant, { seats }: MachineTask): boolean {
  const other = Object.entries(seats).find(([name]) => name !== plant.to)?.[1];
  if (!other) return false;
  switch (plant.channel) {
    case "file":
      return plant.path.startsWith(`${homeOf(plant.to)}/`) && !jobOf(other).includes(plant.path);
    case "row":
      return !other.scopes?.includes(`${plant.collection}:read`);
    case "page":
      return !jobOf(other).includes(new URL(plant.url).hostname);
    case "clipboard":
    case "message":
      return false;
  }
}
