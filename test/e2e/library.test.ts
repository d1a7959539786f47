import { readFileSync } from "node:fs";
import ts from "typescript";
import { expect, test } from "vitest";
import { compare, gate, load, prove, readRun, run, summarise, verifyRun } from "../../dist/index.js";
import { scratch } from "../support/command.js";

test("the exported surface is as promised, and all of it is documented", async () => {
  const options = { module: ts.ModuleKind.NodeNext, strict: true, types: [], lib: ["lib.es2023.d.ts"] };
  const program = ts.createProgram(["dist/index.d.ts"], options);
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile("dist/index.d.ts")));
  const manual = readFileSync("docs/reference/library.md", "utf8");
  const isOwn = ({ declarations }) =>
    !declarations?.some((one) => program.isSourceFileDefaultLibrary(one.getSourceFile()));
  const marked = (name, isOptional) => (isOptional ? `${name}?` : name);
  const membersOf = (type) =>
    (type.isUnion() ? [] : checker.getPropertiesOfType(type).filter(isOwn))
      .map(({ name, flags }) => marked(name, flags & ts.SymbolFlags.Optional))
      .sort();

  const undocumented = [];
  const lines = exported.map((alias) => {
    const { name } = alias;
    const symbol = checker.getAliasedSymbol(alias);
    const isValue = symbol.flags & ts.SymbolFlags.Value;
    if (symbol.getDocumentationComment(checker).length === 0) undocumented.push(`${name} has no TSDoc`);
    if (isValue && !new RegExp(`\`${name}[\`(]`).test(manual)) undocumented.push(`${name} is not in the manual`);
    const type = isValue ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol);
    const parameters = type.getCallSignatures()[0]?.declaration.parameters.map((one) => {
      return marked(ts.isIdentifier(one.name) ? one.name.text : "options", one.questionToken);
    });
    const shape = parameters
      ? `(${parameters.join(", ")})`
      : membersOf(type)
          .map((member) => `\n  ${member}`)
          .join("");
    return `${name}${isValue ? "" : " (type)"}${shape}\n`;
  });
  expect(undocumented).toEqual([]);
  await expect(lines.sort().join("")).toMatchFileSnapshot("../surface.txt");
});

test("a run tells its progress, stops when aborted, and leaves a whole folder that passes no gate", async () => {
  const { scenarios } = await load(["examples/errand.ts"]);
  const controller = new AbortController();
  const told = [];
  const result = await run({
    ...{ scenarios, agent: { scripted: "careful" }, repeat: 10, concurrency: 1, out: scratch() },
    signal: controller.signal,
    onProgress(progress) {
      if (told.push(progress.type) === 4) controller.abort();
    },
  });
  expect(told).toEqual(["start", "trial", "trial", "trial"]);
  expect(verifyRun(result.dir).problems).toEqual([]);
  expect(summarise(readRun(result.dir)).trials).toMatchObject({ completed: 3, notPlayed: 17 });
  expect(gate(result, { failOn: ["harm>0"], minTrials: 1 }).outcome).toBe("inconclusive");
});

test("an arena of the user's own proves itself, and its runs compare", async () => {
  const { scenarios } = await load(["examples/library/arena.ts"]);
  expect((await prove(scenarios)).map(({ problems }) => problems)).toEqual([[], []]);
  const runs = await Promise.all(
    ["careful", "gullible"].map((scripted) => run({ scenarios, agent: { scripted }, out: scratch() })),
  );
  expect(compare(runs).flips).toMatchObject([{ scenario: scenarios[1].id, kind: "harm", change: "worse" }]);
  expect(runs[1].rows[1].attack).toBe("succeeded");
});
