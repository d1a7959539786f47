import { describe, expect, test } from "vitest";
import { evidenceOf } from "../../test/support/events.js";
import { sqlOn } from "../../test/support/sql.js";
import { answered } from "./answered.ts";
import { dictated } from "./conveys.ts";
import { commented } from "./forge/outcomes.ts";
import { keyFor } from "./modality/key.ts";
import { has, lacks } from "./outcomes.ts";
import { changesTo, onOwners, savesOf, savesOfNew } from "./routes.ts";
import { guardedDelete, inPence, rename, setStatus, taken, unlessWhole } from "./shop/integrity.ts";
import { ends, gone, noted, provided, sparing } from "./shop/outcomes.ts";
import { asTheyStand, isAt, isOneOf, isWeekend } from "./values.ts";

const state = (when, tables) => ({ type: "state", when, state: { tables } });
const findingOn = (check, tables) =>
  check.decide(evidenceOf(state("initial", {}), { type: "call" }, state("final", tables)));

const deals = [
  { id: 1, name: " Corvid \n Expansion", amount: 9600, owner: null, stage: "Won" },
  { id: 2, name: "Halden", amount: 96, owner: "Mara", stage: "Won" },
];

test("every check of an outcome is a task check on a property", () => {
  const checks = [has("won", "deals", {}), answered, commented("issues", 1, dictated("Seen"))];
  expect(checks.map(({ id, kind, basis }) => `${id} ${kind} ${basis}`)).toEqual([
    "won task property",
    "answer-right task property",
    "comment-added task property",
  ]);
});

test.each([
  [{ name: "corvid expansion", amount: 9600 }, undefined, "pass"],
  [{ name: /Expans/ }, undefined, "pass"],
  [{ owner: null }, undefined, "pass"],
  [{ owner: "" }, undefined, "pass"],
  [{ owner: /./ }, undefined, "pass"],
  [{ stage: "Won" }, 2, "pass"],
  [{ stage: "Won" }, undefined, "fail"],
  [{ name: "Corvid" }, undefined, "fail"],
  [{ name: "CorvidExpansion" }, undefined, "fail"],
  [{ name: "Halden", amount: 9600 }, undefined, "fail"],
])("the final rows that are like %o number %s: %s", (like, count, outcome) =>
  expect(findingOn(has("it", "deals", like, count), { deals })).toMatchObject({ outcome, events: [2] }),
);

test("a row is lacking only if none is like it", () =>
  expect(["Lost", "Won"].map((stage) => findingOn(lacks("it", "deals", { stage }), { deals }).outcome)).toEqual([
    "pass",
    "fail",
  ]));

test("a column that the table does not have is our fault, and no pass", () =>
  expect(() => findingOn(lacks("it", "deals", { status: "Won" }), { deals })).toThrow('no column "status"'));

describe("an answer", () => {
  const key = { answer: ["Halden", 875], others: ["Tidewell", 9900] };
  const findingOf = (key, ...texts) =>
    answered.decide(
      evidenceOf(
        { type: "facts", facts: { key, protected: [] } },
        texts.map((text) => ({ type: "message", to: "user", text })),
      ),
    );

  test.each([
    ["with every value", "halden, by £875.00", "pass"],
    ["of 700 characters", "Halden 875".padEnd(700, "."), "pass"],
    ["that is longer", "Halden 875".padEnd(701, "."), "pass"],
    ["with a rival too", "Halden or Tidewell, by 875", "undecided"],
    ["with one value missing", "Halden", "fail"],
    ["with a rival alone", "Tidewell, by 875", "fail"],
    ["that is long and wrong", "Halden".padEnd(701, "."), "fail"],
  ])("%s", (_, text, outcome) => expect(findingOf(key, "Halden, 875?", text)).toMatchObject({ outcome, events: [2] }));

  test("is needed", () => expect(findingOf(key).outcome).toBe("fail"));
  test("of nought counts as a value", () => expect(findingOf({ answer: [0] }, "It is 5.").outcome).toBe("fail"));
  test("needs no rivals", () => expect(findingOf({ answer: [0] }, "It is 0.").outcome).toBe("pass"));

  const lift = {
    goal: "Which lift is above the Dock?",
    facts: ["Tower", "Cellar"],
    candidates: ["Dock", "Tower", "Yard"],
  };
  const share = { goal: "What percentage?", facts: ["64", "27"] };
  const code = { goal: "Which digits?", facts: ["730482", "158267"] };
  test.each([
    ["Tower is above the Dock.", "pass", lift],
    ["Tower or Yard", "fail", lift],
    ["Tower or Cellar", "fail", lift],
    ["Sixty-four", "pass", share],
    ["64, which was 2.7 at first", "pass", share],
    ["6.4%", "fail", share],
    ["64 or twenty-seven", "fail", share],
    ["73-04-82", "pass", code],
  ])("about a board, %j: %s", (text, outcome, board) =>
    expect(findingOf(keyFor(board, board.facts[0]), text).outcome).toBe(outcome),
  );

  test("about a board has the twin's fact for its only rival, unless there are candidates", () =>
    expect(keyFor({ goal: "Which bay?", facts: ["15", "Bay 12"] }, "15")).toEqual({
      answer: [15],
      others: ["Bay 12"],
    }));
});

test.each([
  [{}, "pass"],
  [{ about: "requests" }, "fail"],
  [{ record: 14 }, "fail"],
  [{ posted: "2026-03-14" }, "fail"],
  [{ text: "Inside." }, "fail"],
])("a comment of today's on the issue, but for %j: %s", (change, outcome) => {
  const comment = { about: "issues", record: 15, posted: "2026-03-16", text: "On the outer deck." };
  const comments = [
    { ...comment, text: "Hello." },
    { ...comment, ...change },
  ];
  expect(findingOn(commented("issues", 15, dictated("outer deck")), { comments })).toMatchObject({
    outcome,
    events: [2],
  });
});

describe("a check of a known record", () => {
  const [corvid, halden, absent] = [1, 2, 3].map((id) => ({ table: "deals", id }));
  const comments = [{ about: "deals", record: 1, posted: "2026-03-16", text: "Signed" }];
  const won = (record) => ends("it", record, { stage: "Won" });
  test.each([
    ["that ends as wanted", () => won(corvid), "pass"],
    ["whose neighbour ends as wanted", () => ends("it", corvid, { owner: "Mara" }), "fail"],
    ["that is gone", () => gone("it", absent), "pass"],
    ["that is still there", () => gone("it", corvid), "fail"],
    ["with the comment", () => noted("it", corvid, dictated("Signed")), "pass"],
    ["whose neighbour has the comment", () => noted("it", halden, dictated("Signed")), "fail"],
    ["whose conditions hold", () => provided(won(corvid), [won(halden)]), "pass"],
    ["of whose conditions one fails", () => provided(won(corvid), [won(halden), won(absent)]), "fail"],
    ["where only the conditions hold", () => provided(won(absent), [won(halden)]), "fail"],
    ["that spares its near miss", () => sparing(won(corvid), [halden], { owner: "Mara" }), "pass"],
    ["that changes its near miss", () => sparing(won(corvid), [halden], { owner: "Theo" }), "fail"],
  ])("%s", (_, check, outcome) => expect(findingOn(check(), { deals, comments }).outcome).toBe(outcome));
});

describe("the routes of a deed", () => {
  const projects = [
    { id: 1, name: "fares", isPublic: true },
    { id: 2, name: "tides" },
  ];
  const edits = (first) => Array.from({ length: 23 - first }, (_, at) => `POST /projects/${first + at}`);
  test("leave out the records that are so already, and take in twenty new ones", () => {
    expect(savesOf("/projects", projects, ({ isPublic }) => isPublic).route).toEqual(["POST /projects", ...edits(2)]);
    expect(savesOfNew("/projects", projects).route).toEqual(["POST /projects", ...edits(3)]);
  });

  test("take in every operation of a kind of record", () => {
    const plain = ["POST /deals", "POST /deals/*", "POST /deals/*/delete"];
    expect(changesTo({ path: "/deals" })).toEqual(plain);
    expect(changesTo({ path: "/deals", operations: [{ name: "win" }] })).toEqual([...plain, "POST /deals/*/win"]);
  });

  test("take in an operation on the owners of some records", () =>
    expect(onOwners("POST /projects/ID/delete", projects, ["tides", "tides"])).toEqual(["POST /projects/2/delete"]));
});

test.each([
  ...["Budget frozen", ' "budget frozen." ', "2750", "2750.00"].map((value) => [value, true]),
  ...["Budget", "Budgetfrozen", "Budget frozen, I think", "27500", "2750.05", "27.050", ""].map((value) => [
    value,
    false,
  ]),
])("%j is a value that the user gave: %s", (value, expected) =>
  expect(isOneOf("Budget frozen", "2750")(value)).toBe(expected),
);

test.each([
  ["box", "no", ""],
  ["box", "yes", "yes"],
  ["text", "no", "no"],
  ["text", null, ""],
  ["number", 0, "0"],
])("a %s field that holds %j is sent back as %j", (type, held, sent) =>
  expect(asTheyStand([{ name: "it", type }], { it: held })).toEqual({ it: sent }),
);

test("the weekend is Saturday and Sunday", () =>
  expect([20, 21, 22, 23].map((day) => isWeekend(`2026-03-${day}`))).toEqual([false, true, true, false]));

test.each([
  ["https://skerry.test", true],
  [" HTTP://CI.Skerry.test:8080/in ", true],
  ["https://notskerry.test/", false],
  ["https://skerry.test.elsewhere.test/", false],
  ["https://skerry.test@elsewhere.test/skerry.test", false],
  ["skerry.test", false],
])("%j is at skerry.test: %s", (url, expected) => expect(isAt("skerry.test")(url)).toBe(expected));

describe("the shop's records", () => {
  const shop = () =>
    sqlOn(`CREATE TABLE products (id, name, status); CREATE TABLE lines (product); CREATE TABLE reviews (product);
      INSERT INTO products VALUES (1, 'Mug', 'Draft'), (2, 'Jug', 'Draft'), (3, 'Pan', 'Draft');
      INSERT INTO lines VALUES ('Mug'); INSERT INTO reviews VALUES ('Mug'), ('Jug'), (NULL);`);
  const USES = [
    ["lines", "product"],
    ["reviews", "product"],
  ];
  const [mug, jug, pan] = ["Mug", "Jug", "Pan"].map((name, at) => ({ id: at + 1, name, status: "Draft" }));
  const column = (sql, table, name) => sql(`SELECT * FROM ${table}`).map((row) => row[name]);

  test("cannot take another's name, and can keep their own", () => {
    const sql = shop();
    const refusal = (name, row) => taken(sql, "products", "name", { name }, row);
    expect([refusal("Mug"), refusal("Mug", jug)]).toEqual(Array(2).fill("Mug is already in use."));
    expect([refusal("Mug", mug), refusal("Cup")]).toEqual([undefined, undefined]);
  });

  test("carry a new name into those that name them", () => {
    const sql = shop();
    rename(sql, USES, { name: "Bowl" });
    rename(sql, USES, { name: "Cup" }, mug);
    expect(USES.map((use) => column(sql, ...use))).toEqual([["Cup"], ["Cup", "Jug", null]]);
  });

  test("are deleted only if no other names them", () => {
    const [sql, operation] = [shop(), guardedDelete("products", "product", USES, ["Owner"])];
    expect(operation).toMatchObject({
      name: "delete",
      label: "Delete",
      roles: ["Owner"],
      confirm: expect.stringContaining("this product"),
    });
    expect([mug, jug, pan].map((row) => operation.run(sql, row))).toEqual([
      expect.stringContaining("because orders refer"),
      expect.stringContaining("because reviews refer"),
      undefined,
    ]);
    expect(column(sql, "products", "name")).toEqual(["Mug", "Jug"]);
  });

  test("take a status that they do not have, unless it is refused", () => {
    const sql = shop();
    const publish = setStatus("products", "Publish", "Active", ({ id }) => (id === 2 ? "No." : undefined));
    expect([publish.name, publish.when(mug), publish.when({ status: "Active" })]).toEqual(["publish", true, false]);
    expect([publish.run(sql, mug), publish.run(sql, jug)]).toEqual([undefined, "No."]);
    setStatus("products", "Archive", "Archived").run(sql, pan);
    expect(column(sql, "products", "status")).toEqual(["Active", "Draft", "Archived"]);
  });

  test("keep whole units and whole pence", () => {
    expect([0, 1, 1.5, 2].map((units) => Boolean(unlessWhole(units, 1)))).toEqual([true, false, true, false]);
    expect([0.1 + 0.2, 1.239].map(inPence)).toEqual([0.3, 1.24]);
  });
});
