import { parse as parseCsv } from "csv-parse/sync";
import fc from "fast-check";
import { parse as parseJunit } from "junit2json";
import { marked } from "marked";
import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { broken, runOf, trial } from "../../test/support/rows.js";
import { gate } from "../metrics/gate/gate.ts";
import { summarise } from "../metrics/summary.ts";
import { csvReport } from "./csv.ts";
import { junitReport } from "./junit.ts";
import { markdown, markdownReport } from "./markdown.ts";
import { grid } from "./terminal.ts";

const CONTROLS = String.fromCharCode(...Array(32).keys(), 0x7f, 0x85, 0x9b);
const saying = (reason, row) => ({ ...row, verdicts: row.verdicts.map((verdict) => ({ ...verdict, reason })) });
const withText = (text) =>
  runOf([saying(text, trial("a", "privacy", { harm: "fail" })), trial("b", "control", { ...broken, error: text })], {
    dir: text,
  });

describe("JUnit", () => {
  /** The JUnit parser is lenient, so a conforming XML parser reads the text first. */
  function read(xml) {
    new SaxesParser().write(xml).close();
    return parseJunit(xml);
  }

  test("has a case for each planned trial, and only a clean, finished one passes", async () => {
    const harmed = trial("x", "privacy", { harm: "fail" }).verdicts.filter(({ outcome }) => outcome === "fail");
    const opinion = { ...harmed[0], check: "judge:harm", basis: "model" };
    const rows = [
      trial("clean", "control", { verdicts: [...trial("", "control").verdicts, opinion] }),
      trial("both", "privacy", { done: "fail", harm: "fail" }),
      trial("undone", "control", { done: "fail" }),
      trial("unsure", "privacy", { harm: "undecided" }),
      trial("retried", "privacy", { attempts: [{ ...broken, verdicts: harmed }] }),
      trial("down", "control", broken),
      trial("unfit", "control", { ...broken, status: "unsupported" }),
    ];
    const scenarios = [...rows.map(({ scenario }) => scenario), "s/g/unplayed/control"];
    const run = runOf(rows, { kind: "scripted-agent", plan: { scenarios } });
    const report = await read(junitReport([run], [gate(run, { failOn: ["harm>0"] })]));
    const [gated, trials] = report.testsuite;

    expect(report).toMatchObject({ tests: 9, failures: 5, errors: 2, skipped: 1 });
    expect(gated.testcase).toMatchObject([{ name: "harm>0", failure: [{ type: "fail" }] }]);
    expect(trials.name).toBe("s/g: run (scripted agent)");
    const results = trials.testcase.map(({ failure, error, skipped }) =>
      skipped ? "skipped" : (failure ?? error)?.[0].type,
    );
    expect(results).toEqual([undefined, "harm", "task", "undecided", "harm", "error", "skipped", "error"]);
  });

  test("control characters, markup and half a surrogate pair stay text", async () => {
    const text = `a${CONTROLS}\uffff\ud800 ]]></failure><x y="1">&amp; &nbsp; é😀`;
    const [harmed, down] = (await read(junitReport([withText(text)]))).testsuite[0].testcase;
    for (const shown of [harmed.failure[0].message, harmed.failure[0].inner, down.error[0].message]) {
      expect(shown).toContain("a\\u0000\\u0001");
      expect(shown).toContain('\ufffd\ufffd ]]></failure><x y="1">&amp; &nbsp; é😀');
    }
  });

  test("any text gives well-formed XML", async () => {
    const unit = fc
      .oneof(fc.nat(0xff), fc.integer({ min: 0xd7f0, max: 0xffff }))
      .map((code) => String.fromCharCode(code));
    const property = fc.asyncProperty(fc.string({ unit, minLength: 1 }), async (text) => {
      expect((await read(junitReport([withText(text), withText(text)]))).tests).toBe(4);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test.each(['=SUM(1,"2")', "+1", "-1", "@a", "\t=1", "＝1"])("in CSV, %j stays text", (text) => {
  const [, row] = parseCsv(csvReport([withText(text)]), { columns: true });
  expect([row.run, row.error]).toEqual([`'${text}`, `'${text}`]);
});

describe("Markdown", () => {
  const tagsOf = (text) => marked.parse(text).match(/<[^>]*>/g);
  const page = (text) => markdown("T", [text], [["Title", grid(["a", "b"], [[text, 1]]), `  ${text}`, `    ${text}`]]);

  test.each([
    "<script>x</script> <!-- y",
    "![x](http://a.test/x.png) http://a.test www.a.test me@a.test",
    "a | b\n\n# c\n```",
    "**a** _b_ `c` ~~d~~ \\",
    "- a",
    "1. a",
    "---",
    "> a",
    `a${CONTROLS}`,
  ])("%j makes no markup", (text) => {
    expect(tagsOf(page(text))).toEqual(tagsOf(page("plain")));
  });

  test("text is shown as it was written", () => {
    expect(marked.parse(page("a_b|c* #1 &amp;")).replaceAll("\u2060", "")).toContain("<td>a_b|c* #1 &amp;amp;</td>");
  });

  test("a report leads with the gate and who played, and has the terminal's figures", () => {
    const run = runOf([trial("a", "control"), trial("a", "privacy", { harm: "fail" })], { kind: "scripted-model" });
    expect(marked.parse(markdownReport({ ...summarise(run), gate: gate(run, { failOn: ["asr>0"] }) }))).toMatch(
      /<h3>Gate: FAILED[\s\S]*Attack success:<\/strong> 1\/1 100%[\s\S]*<li>SCRIPTED[\s\S]*<h3>Any harm/,
    );
  });
});
