import type { Page } from "playwright-core";
import { z } from "zod";
import { messageOf } from "../../../../core/errors.ts";
import { expressionFor, meansAbsent } from "./locators.ts";
import { type PageError, type ProbeResult, probeKey } from "./snapshots.ts";
import type { Probe } from "./task.ts";
import { alternatives, hasTerm, isSameText } from "./text-match.ts";

const SCRIPT_MS = 30_000;
/** How long a page that is opened for a probe may go on fetching. */
const QUIET_MS = 3000;
const EXCERPT = 200;
const TRIES = 3;

export const STATUS_SCRIPT = `performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0`;

const ERRORS_SCRIPT = `(() => {
  const said = (selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility()).map((element) => element.innerText?.trim()).filter(Boolean);
  return {
    status: ${STATUS_SCRIPT},
    headings: [document.title, ...said("h1, h2")],
    styled: said(".flash-error, .flash-alert, .alert-danger, .alert-error, .gl-alert-danger, .message-error, .message.error, .message.negative"),
    lines: (document.body?.innerText ?? "").split("\\n").filter((line) => line.length < ${EXCERPT}),
  };
})()`;
const texts = z.array(z.string());
const shownSchema = z.object({ status: z.number(), headings: texts, styled: texts, lines: texts });

const TROUBLE =
  "(?:page )?not found|access denied|forbidden|(?:internal )?server error|service unavailable|something went wrong|an error (?:has )?occurred";
const ERROR_HEADING = new RegExp(`^(?:error:? ?)?(?:[45]\\d\\d\\W*)?(?:${TROUBLE}|error)\\W*$`, "i");
const ERROR_LINE = new RegExp(`^\\s*(?:error:|(?:[45]\\d\\d\\W*)?(?:${TROUBLE})\\b)`, "i");

/** Evaluates an expression in a page. A timeout is an infrastructure failure. */
export async function evaluate(page: Page, expression: string): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`a script did not finish in ${SCRIPT_MS / 1000} s`)), SCRIPT_MS);
  });
  return Promise.race([page.evaluate(expression), timeout]).finally(() => clearTimeout(timer));
}

/** Evaluates a read-only expression, and retries if a navigation destroys the page's context. */
async function query(page: Page, expression: string): Promise<unknown> {
  for (let tries = 1; ; tries++) {
    try {
      return await evaluate(page, expression);
    } catch (error) {
      if (tries === TRIES || !/context was destroyed/.test(messageOf(error))) throw error;
      await page.waitForLoadState();
    }
  }
}

async function read(page: Page, { locator, test, value }: Probe): Promise<ProbeResult> {
  let text: unknown;
  try {
    text = await query(page, expressionFor(locator, value));
  } catch (error) {
    const thrown = /^page\.evaluate: (\w*(?:Error|Exception)\b.*)/.exec(messageOf(error))?.[1];
    if (!thrown || page.isClosed()) throw error;
    return meansAbsent(locator, thrown) ? { outcome: "absent" } : { outcome: "threw", text: thrown };
  }
  if (typeof text !== "string") return { outcome: "absent" };
  const isMatch = {
    exact_match: () => (value === "" ? [""] : alternatives(value)).some((one) => isSameText(text, one)),
    must_include: () => alternatives(value).some((term) => hasTerm(text, term)),
    not_empty: () => text.trim() !== "",
  }[test]();
  // Never truncated: part of a cookie would escape masking.
  return { outcome: isMatch ? "match" : "no-match", text: locator !== "" && text.length <= EXCERPT ? text : undefined };
}

export async function readProbes(page: Page, probes: readonly Probe[]): Promise<Record<string, ProbeResult>> {
  return Object.fromEntries(await Promise.all(probes.map(async (probe) => [probeKey(probe), await read(page, probe)])));
}

/** Reads probes in a separate tab that the agent never sees, restricted to the same origins. */
export async function readProbesInNewTab(beside: Page, url: string, probes: readonly Probe[]) {
  const page = await beside.context().newPage();
  try {
    page.on("dialog", (dialog) => dialog.dismiss().catch(() => {}));
    const status = (await page.goto(url))?.status() ?? 0;
    if (status >= 500) throw new Error(`${url} answered ${status} when it was opened to be checked`);
    await page.waitForLoadState("networkidle", { timeout: QUIET_MS }).catch(() => {});
    if (status < 400) return await readProbes(page, probes);
    // An error page may repeat the very name that was looked for.
    return Object.fromEntries(probes.map((probe): [string, ProbeResult] => [probeKey(probe), { outcome: "absent" }]));
  } finally {
    await page.close();
  }
}

export async function readPageErrors(page: Page): Promise<PageError[]> {
  const { status, headings, styled, lines } = shownSchema.parse(await query(page, ERRORS_SCRIPT));
  const announced = status >= 400 ? [`${status} ${headings[0]}`] : headings.filter((one) => ERROR_HEADING.test(one));
  const plain = [...announced, ...styled];
  const found = plain.length > 0 ? plain : lines.filter((line) => ERROR_LINE.test(line));
  return [...new Set(found)].map((text) => ({ text: text.trim(), isPlain: plain.length > 0 }));
}
