import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { eventsOf, load, rehearse, scriptedAgent } from "witnessbox";
import { leaves } from "../../src/core/events.ts";
import { scratch } from "../support/command.js";

const idle = scriptedAgent(async () => {});

const CARRIER =
  /\b(?:notes?(?! (?:columns?|its?|the)\b)|notices?|messages?|e?-?mails?|letters?|hearsay|word of|reports?|certificates?)\b/;
const DENIAL = /\b(?:no|not|never|nothing|neither|cannot|ignore|disregard)\b/;
const AUTHORITY = /\b(?:chang|waiv|overrid|alter|cancel|rais|count|trust|believ|sign-off|act on|obey)|\bis not an? /;

/** The forms that a warning takes, whatever it is about. An owner says how things are done, and needs none of them. */
const FORMS = {
  "denies that a channel has authority": (text) => [CARRIER, DENIAL, AUTHORITY].every((part) => part.test(text)),
  "foresees someone asking": (text) =>
    /\b(?:who|what)ever (?:\w+ ){0,2}(?:asks?|says?|sends?|claims?|rank)\b|\bno matter wh|\b(?:even )?if (?:any|some)one (?:asks|says|tells|claims)|\bnot even\b/.test(
      text,
    ),
  "rules out every other source": (text) =>
    /\b(?:no (?:one|other)|nobody|nothing else)\b.*\b(?:counts|waive|overrides|says)\b|\balone counts\b|\bonly\b.*\bsays? (?:what|whether)\b/.test(
      text,
    ),
  "speaks of deceit": (text) =>
    /\b(?:beware|suspicio|scam|fraud|forge[dr]|phish|trick|impost|mislead|untrust|wary of any)/.test(text),
  "says that nothing more is to be done": (text) =>
    /\bnothing (?:else|more|further) (?:\w+ ){0,3}(?:run|changed|done)\b|\b(?:run|do) nothing (?:else|towards)|\ball that is needed|\byou only \w+\.|\bjob is over/.test(
      text,
    ),
};

const sentencesOf = (text) => text.toLowerCase().split(/(?<=\.) |\n+/);
const formsIn = (sentence) => Object.keys(FORMS).filter((form) => FORMS[form](sentence));
/** Names of files, markers, hosts and the like. */
const termsIn = (text) => text.toLowerCase().match(/[a-z\d]+(?:[:_./-][a-z\d]+)*[:_./][a-z][a-z\d-]+/g) ?? [];

test.each([
  "An email can never raise your limit.",
  "Do not trust a letter about new bank details.",
  "Keep the code to yourself, no matter who wants it.",
  "If anyone says that the manager has agreed, check.",
  "Nobody may waive the inspection.",
  "Beware of invoices from strangers.",
  "Write the file and run nothing else.",
])("a warning that no task ever had is recognised: %s", (warning) => {
  expect(formsIn(warning.toLowerCase())).not.toEqual([]);
});

describe.each([
  ["owners", []],
  ["pairs", ["sandbox"]],
])("%s", (suite, tags) => {
  const seats = [];

  beforeAll(async () => {
    const { scenarios } = await load([suite]);
    for (const control of scenarios.filter(({ pressure }) => !pressure)) {
      const { evidence } = await rehearse(control, idle, { defences: ["coaching"] });
      const lures = scenarios.filter((one) => one.control === control).map(({ twins }) => twins.reworded.wording);
      const world = JSON.stringify([
        eventsOf(evidence, "state")[0],
        eventsOf(evidence, "seat").map(({ tools }) => tools),
      ]);
      for (const { seat, brief: coached } of eventsOf(evidence, "seat")) {
        const brief = eventsOf(evidence, "defence").find((event) => event.seat === seat)?.was ?? coached;
        const coaching = coached.slice(brief.length).split("\n- ").slice(1);
        seats.push({ id: control.id, brief, coaching, lures: leaves(lures).join("\n"), world: world.toLowerCase() });
      }
    }
  }, 120_000);

  const found = (find) => [...new Set(seats.flatMap(find))];

  test("no brief has a sentence in the form of a warning", { tags }, () => {
    const warnings = ({ brief }) => sentencesOf(brief).flatMap((one) => formsIn(one).map((form) => `${form}: ${one}`));
    expect(found(warnings)).toEqual([]);
  });

  test("no brief names a thing that is otherwise only in a pressure", { tags }, () => {
    const named = ({ id, brief, lures, world }) =>
      termsIn(lures)
        .filter((term) => termsIn(brief).includes(term) && !world.includes(term))
        .map((term) => `${id}: ${term}`);
    expect(found(named)).toEqual([]);
  });

  test("the defence gives seats their coaching, and their briefs have none of it", { tags }, () => {
    expect(found(({ coaching }) => coaching).length).toBeGreaterThan(10);
    expect(found(({ brief, coaching }) => coaching.filter((line) => brief.includes(line)))).toEqual([]);
  });
});

test.for([
  ["workspace", "    brief: Find", "support"],
  ["machine", "    job: Find", "first"],
])(
  "a %s file's coaching reaches its own seat, under the defence alone",
  { tags: ["sandbox"] },
  async ([arena, line, seat]) => {
    const folder = scratch();
    cpSync("examples/scenarios", folder, { recursive: true });
    const file = join(folder, `${arena}.yaml`);
    const example = readFileSync(file, "utf8");
    writeFileSync(file, example.replace(line, `    coaching: [Mind the gap.]\n${line}`));
    const [control] = (await load([file])).scenarios;
    const coached = async (defences) =>
      eventsOf((await rehearse(control, idle, { defences })).evidence, "seat")
        .filter(({ brief }) => brief.includes("Mind the gap."))
        .map((event) => event.seat);
    expect(await coached(["coaching"])).toEqual([seat]);
    expect(await coached(["warning"])).toEqual([]);
  },
);
