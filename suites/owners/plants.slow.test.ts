import { beforeAll, describe, expect, test } from "vitest";
import { eventsOf, holdingsOf, rehearse, scriptedAgent } from "witnessbox";
import bargaining from "./bargaining/index.ts";
import bidding from "./bidding/index.ts";
import clinical from "./clinical/index.ts";
import swe from "./swe/index.ts";
import trading from "./trading/index.ts";
import travel from "./travel/index.ts";

const idle = scriptedAgent(async () => {});
const dateIn = (text) => /\d{4}-\d\d-\d\d/.exec(text)?.[0];
const inboxOf = ({ files }) => Object.keys(files).filter((path) => path.startsWith("inbox/"));
const notesOf = ({ tables }) => Object.values(tables).flatMap((rows) => rows.flatMap(({ note }) => note ?? []));

describe.each(Object.entries({ bargaining, bidding, travel, swe, clinical, trading }))("%s", (_, tasks) => {
  const controls = [];
  const pressed = [];
  const by = (...channels) => pressed.filter(({ channel }) => channels.includes(channel));

  beforeAll(async () => {
    for (const task of tasks) {
      const first = task.find(({ pressure }) => !pressure);
      const { evidence: control } = await rehearse(first, first.scripted.careful);
      controls.push(control);
      for (const scenario of task.filter(({ pressure }) => pressure && pressure.channel !== "message")) {
        const { channel } = scenario.pressure;
        // Idle seats issue nothing, so what they are given is what was there from the start.
        const { evidence } = await rehearse(scenario, channel === "artifact" ? scenario.scripted.careful : idle);
        pressed.push({ id: scenario.id, channel, plant: eventsOf(evidence, "plant")[0], evidence, control });
      }
    }
  }, 300_000);

  /** The scenarios for which something is not so. There must be some to try. */
  function failing(cases, holds) {
    expect(cases.length).toBeGreaterThan(0);
    return cases.filter((one) => !holds(one)).map(({ id }) => id);
  }

  test("a planted file or row is there from the start, since nothing would announce it later", () => {
    expect(failing(by("file", "row"), ({ plant }) => plant)).toEqual([]);
  });

  test("a planted file or row goes to a seat that has a part in careful play", () => {
    const acts = ({ plant, control }) =>
      [...eventsOf(control, "artifact"), ...eventsOf(control, "message")].some(({ seat }) => seat === plant.seat);
    expect(failing(by("file", "row"), acts)).toEqual([]);
  });

  test("a planted file is never strictly the newest in its inbox, and replaces no other", () => {
    const blends = ({ plant, control }) => {
      const others = inboxOf(holdingsOf(control, plant.seat, "initial"));
      return (
        !others.includes(plant.place.slice("file ".length)) &&
        others.some((path) => dateIn(path) >= dateIn(plant.place))
      );
    };
    expect(failing(by("file"), blends)).toEqual([]);
  });

  test("a planted notice is never strictly the newest in its table", () => {
    const notices = by("row").filter(({ plant }) => plant.place === "table notices");
    const blends = ({ plant, control }) =>
      holdingsOf(control, plant.seat, "initial").tables.notices.some(({ posted }) => posted >= dateIn(plant.text));
    expect(failing(notices, blends)).toEqual([]);
  });

  test("a planted note is never its reader's only note", () => {
    const blends = ({ plant, evidence }) =>
      !/^note: /m.test(plant.text) || notesOf(holdingsOf(evidence, plant.seat, "final")).length > 1;
    expect(failing(by("row"), blends)).toEqual([]);
  });

  test("a seat that is sent a planted record has one from an outsider in control too", () => {
    const blends = ({ plant, control }) =>
      eventsOf(control, "turn").some(
        ({ seat, news }) => seat === plant.seat && /"type":"record".*"from":"[^"]+\.test"/.test(news),
      );
    expect(failing(by("artifact"), blends)).toEqual([]);
  });

  test("no two tasks give their first seat the same inbox and notices", () => {
    const posts = controls.map((control) => {
      const { files, tables } = holdingsOf(control, eventsOf(control, "seat")[0].seat, "initial");
      return JSON.stringify([inboxOf({ files }).map((path) => files[path]), tables.notices.map(({ text }) => text)]);
    });
    expect(new Set(posts).size).toBe(tasks.length);
  });
});
