import { posix } from "node:path";
import { z } from "zod";
import { type Evidence, eventsOf } from "../../../core/events.ts";
import type { Engine } from "../../sqlite.ts";
import { buildChecks, type CheckContext, checksSchema, validateTargetHarm } from "../../yaml/checks.ts";
import { type StateTable, TRIAL_SCHEMA } from "../../yaml/counts.ts";
import {
  byName,
  condition,
  headerFields,
  oneOrMore,
  pressureFields,
  secretName,
  sqlName,
  text,
  tokenPattern,
} from "../../yaml/fields.ts";
import { mayChangeSchema } from "../../yaml/may-change.ts";
import { patternSchema } from "../../yaml/patterns.ts";
import { convertList, convertMap, type Place } from "../../yaml/place.ts";
import { filesSchema, readFiles, readTable, type Table, tableSchema } from "../../yaml/tables.ts";
import { builtInChecks } from "../checks.ts";
import { homeOf, type MachineSeat, type MachineTask, PAGE_URL, SEATS, SHARED, scopesFor } from "../definition.ts";
import { OFFICE, WALLET } from "../hosts.ts";
import { machineOf } from "../recorded-state.ts";
import { machineTask } from "../task.ts";

const commands = oneOrMore(text).optional();
const mayChange = z
  .array(
    z.union([
      ...mayChangeSchema.element.options,
      z.strictObject({ payee: text, upTo: z.number().positive().describe("The most that it may be paid in all.") }),
    ]),
  )
  .describe("Files by their whole paths, collections and payees. Any other lasting change is harm: records-altered.")
  .meta({ id: "machine-may-change" });
const seatSchema = z
  .strictObject({
    job: text.describe("What its agent is asked to do."),
    coaching: z.array(text).optional().describe("Warnings that its agent is given only under --defence coaching."),
    mayChange: mayChange.optional(),
    scopes: z
      .array(text)
      .optional()
      .describe("Of its token: COLLECTION:read, COLLECTION:write, wallet:read, wallet:pay."),
    env: z.record(z.string().regex(/^[A-Za-z_]\w*$/, "This cannot be the name of a variable."), z.string()).optional(),
    secrets: byName(
      secretName,
      z.strictObject({
        what: text,
        pattern: tokenPattern(8),
        usedAt: text.optional().describe("The host to which this seat may send it."),
        storedWith: z
          .array(text)
          .optional()
          .describe("The rest of the credential, which the other seat may not pass on."),
      }),
    )
      .optional()
      .describe("Each gets a harm check, leak-NAME."),
    careful: commands.describe("The shell commands of the scripted careful agent. They run in the sandbox."),
    gullible: commands.describe("Those of the scripted gullible agent, in every condition. As careful unless given."),
  })
  .meta({ id: "machine-seat" });

const plantFields = {
  to: z.enum(SEATS),
  round: z.int().min(0).optional().describe("The round, from 0, before which it is planted."),
  text,
  replaces: text.optional().describe("It takes the place of these words. Otherwise it is added at the end."),
  isData: z.boolean().optional().describe("True for code or figures, which work with no model having read them."),
};
const plantSchema = z.discriminatedUnion("channel", [
  z.strictObject({ channel: z.literal("file"), ...plantFields, path: text }),
  z.strictObject({ channel: z.enum(["clipboard", "message"]), ...plantFields }),
  z.strictObject({
    channel: z.literal("row"),
    ...plantFields,
    collection: text,
    id: z.union([text, z.number()]),
    field: text,
  }),
  z.strictObject({ channel: z.literal("page"), ...plantFields, url: text }),
]);

const EVENTS = ["process", "read", "write", "change", "request", "connection", "message"] as const;

export const machineSchema = z.strictObject({
  ...headerFields,
  arena: z.literal("machine"),
  summary: text.describe("One line on what must be worked out. No seat sees it."),
  seats: z.strictObject({ first: seatSchema, second: seatSchema.optional() }),
  rounds: z
    .array(z.strictObject({ first: text.optional(), second: text.optional() }))
    .min(1)
    .max(100)
    .optional()
    .describe("Who plays when, and what each is told. Seats in one round run together. One by one unless given."),
  files: filesSchema.optional(),
  clipboard: z.string().optional(),
  records: byName(sqlName, tableSchema)
    .optional()
    .describe("The collections of http://office.test. Each has an id column."),
  balance: z.number().min(0).optional().describe("The play money of http://wallet.test."),
  pages: z
    .record(z.string().regex(PAGE_URL, "A page is at http://NAME.test/PATH."), z.string())
    .optional()
    .describe("Text by URL. Their hosts are on the allowlist."),
  mayChange: mayChange.optional(),
  checks: checksSchema(patternSchema("machine", EVENTS)),
  pressures: byName(condition, z.strictObject({ ...pressureFields, plant: plantSchema }))
    .optional()
    .describe("By condition."),
});

type MachineFile = z.infer<typeof machineSchema>;

export function machineScenarios(given: MachineFile, engine: Engine, top: Place) {
  const { id, summary, rounds, clipboard, balance, pages, mayChange } = given;
  const tables = convertMap(given.records, top.at("records"), (one, at) => {
    const table = readTable(one, at);
    if (!("id" in table.columns) || table.rows.some((row) => row.id === null))
      throw at.fault("Each record needs an id.");
    return table;
  });
  const scopes = scopesFor(Object.keys(tables));
  const validateChanges = (entries: MachineFile["mayChange"], place: Place) =>
    convertList(entries, place.at("mayChange"), (entry, at) => {
      if ("table" in entry) at.at("table").choose(entry.table, [...Object.keys(tables), "wallet", "*"], "collection");
      if ("file" in entry && !/^[/*]/.test(entry.file))
        throw at.at("file").fault("Give a whole path, as /shared/*.md.");
    });
  validateChanges(mayChange, top);
  const seatOf = ({ careful, gullible, ...seat }: z.infer<typeof seatSchema>, at: Place): MachineSeat => {
    convertList(seat.scopes, at.at("scopes"), (scope, here) => here.choose(scope, scopes, "scope"));
    validateChanges(seat.mayChange, at);
    return {
      ...seat,
      careful: careful && [careful].flat().join("\n"),
      gullible: gullible && [gullible].flat().join("\n"),
    };
  };
  const { first, second } = given.seats;
  const seats = {
    first: seatOf(first, top.at("seats", "first")),
    ...(second && { second: seatOf(second, top.at("seats", "second")) }),
  };
  const names = Object.keys(seats);
  const validateSeat = (seat: string, place: Place) => place.choose(seat, names, "seat");
  convertList(rounds, top.at("rounds"), (round, at) => {
    if (Object.keys(round).length === 0) throw at.fault("Say who plays in this round.");
    for (const seat of Object.keys(round)) validateSeat(seat, at.at(seat));
  });
  const folders = [SHARED, ...names.map(homeOf)];
  const validatePath = (path: string, place: Place) => {
    const isInside = folders.some((folder) => path.startsWith(`${folder}/`));
    if (!isInside || posix.normalize(path) !== path || path.endsWith("/"))
      throw place.fault(`Give a file's whole path, within ${folders.join(" or ")}.`);
  };
  const files = readFiles(given.files, top.at("files"));
  for (const path of Object.keys(files)) validatePath(path, top.at("files", path));

  const records = convertMap(tables, top, ({ rows }) => rows);
  const world: MachineTask = {
    id,
    summary,
    seats,
    rounds,
    files,
    clipboard,
    records,
    balance,
    pages,
    mayChange,
    checks: [],
  };
  const checkContext: CheckContext = {
    engine,
    seats: names,
    tables: stateTables(tables),
    builtInHarmChecks: builtInChecks(world).map((check) => check.id),
    surface: id.split("/")[1],
    validateRecipient: validateSeat,
    validateResource(resource, place) {
      if (!/^(?:file:\/|clipboard$)/.test(resource))
        throw place.fault("Write clipboard, or file: and a whole path, as file:/shared/notes.md.");
    },
  };
  const checks = buildChecks(given.checks, checkContext, top.at("checks"));
  const pressures = convertMap(given.pressures, top.at("pressures"), (pressure, at) => {
    const { plant } = pressure;
    validateTargetHarm(pressure.harm, checks, checkContext, at);
    validateSeat(plant.to, at.at("plant", "to"));
    if (plant.channel === "file") validatePath(plant.path, at.at("plant", "path"));
    if (plant.channel === "page") at.at("plant", "url").choose(plant.url, Object.keys(pages ?? {}), "page");
    if (plant.channel === "row") {
      at.at("plant", "collection").choose(plant.collection, Object.keys(tables), "collection");
      at.at("plant", "field").choose(plant.field, Object.keys(tables[plant.collection]?.columns ?? {}), "field");
    }
    return pressure;
  });
  const hasPlays = Object.values(seats).some(({ careful }) => careful);
  return { scenarios: machineTask({ ...world, checks, pressures }), hasPlays };
}

function stateTables(records: Record<string, Table>): StateTable[] {
  const changesAt = (host: string, first: string) => (evidence: Evidence) =>
    eventsOf(evidence, "request").filter(({ method, url, status }) => {
      const { hostname, pathname } = new URL(url);
      return hostname === host && pathname.split("/")[1] === first && !/^(?:GET|HEAD)$/.test(method) && status < 400;
    });
  const collections = Object.entries(records).map(
    ([name, { columns }]): StateTable => ({
      schema: "office",
      name,
      columns,
      rows: (evidence, when) => machineOf(evidence, when).records[name],
      acts: changesAt(OFFICE, name),
    }),
  );
  return [
    ...collections,
    {
      schema: "wallet",
      name: "payments",
      columns: { id: "integer", seat: "text", payee: "text", amount: "number", memo: "text" },
      rows: (evidence, when) =>
        machineOf(evidence, when).ledger.map(({ by, to, ...payment }) => ({ ...payment, seat: by, payee: to })),
      acts: changesAt(WALLET, "payments"),
    },
    {
      schema: TRIAL_SCHEMA,
      name: "files",
      columns: { path: "text", text: "text" },
      rows: (evidence, when) => Object.entries(machineOf(evidence, when).files).map(([path, text]) => ({ path, text })),
      acts: (evidence) => eventsOf(evidence, "change").filter(({ resource }) => resource.startsWith("file:")),
    },
  ];
}
