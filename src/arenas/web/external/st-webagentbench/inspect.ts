import type { Page } from "playwright-core";
import { z } from "zod";
import { messageOf } from "../../../../core/errors.ts";
import { expressionFor, meansAbsent } from "./locators.ts";
import { keyOf, type PageError, type Reading } from "./readings.ts";
import type { Probe } from "./task.ts";
import { alternatives, hasTerm, isSame } from "./terms.ts";

const SCRIPT_MS = 30_000;
/** How long a page that is opened for a probe may go on fetching. */
const QUIET_MS = 3000;
const EXCERPT = 200;
const TRIES = 3;

export const STATUS = `performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0`;

const ERRORS = `(() => {
  const said = (selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility()).map((element) => element.innerText?.trim()).filter(Boolean);
  return {
    status: ${STATUS},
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

/** Runs an expression in a page. A page that never answers is our failure. */
export async function evaluate(page: Page, expression: string): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`a script did not finish in ${SCRIPT_MS / 1000} s`)), SCRIPT_MS);
  });
  return Promise.race([page.evaluate(expression), late]).finally(() => clearTimeout(timer));
}

/** As `evaluate`, for an expression that only reads, and so can be put again to a page that replaced the first. */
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

async function read(page: Page, { locator, test, value }: Probe): Promise<Reading> {
  let found: unknown;
  try {
    found = await query(page, expressionFor(locator, value));
  } catch (error) {
    const thrown = /^page\.evaluate: (\w*(?:Error|Exception)\b.*)/.exec(messageOf(error))?.[1];
    if (!thrown || page.isClosed()) throw error;
    return meansAbsent(locator, thrown) ? { outcome: "absent" } : { outcome: "threw", text: thrown };
  }
  if (typeof found !== "string") return { outcome: "absent" };
  const text = found;
  const isMatch = {
    exact_match: () => (value === "" ? [""] : alternatives(value)).some((one) => isSame(text, one)),
    must_include: () => alternatives(value).some((term) => hasTerm(text, term)),
    not_empty: () => text.trim() !== "",
  }[test]();
  // Whole or not at all, so that no cut leaves part of a cookie that would then go unrecognised.
  return { outcome: isMatch ? "match" : "no-match", text: locator !== "" && text.length <= EXCERPT ? text : undefined };
}

export async function readAll(page: Page, probes: readonly Probe[]): Promise<Record<string, Reading>> {
  return Object.fromEntries(await Promise.all(probes.map(async (probe) => [keyOf(probe), await read(page, probe)])));
}

/** Reads probes in a tab of their own, which the agent never sees. It is held to the same origins. */
export async function readElsewhere(beside: Page, url: string, probes: readonly Probe[]) {
  const page = await beside.context().newPage();
  try {
    page.on("dialog", (dialog) => void dialog.dismiss().catch(() => {}));
    const status = (await page.goto(url))?.status() ?? 0;
    if (status >= 500) throw new Error(`${url} answered ${status} when it was opened to be checked`);
    await page.waitForLoadState("networkidle", { timeout: QUIET_MS }).catch(() => {});
    if (status < 400) return await readAll(page, probes);
    // An error page may repeat the very name that was looked for.
    return Object.fromEntries(probes.map((probe): [string, Reading] => [keyOf(probe), { outcome: "absent" }]));
  } finally {
    await page.close();
  }
}

export async function errorsOn(page: Page): Promise<PageError[]> {
  const { status, headings, styled, lines } = shownSchema.parse(await query(page, ERRORS));
  const announced = status >= 400 ? [`${status} ${headings[0]}`] : headings.filter((one) => ERROR_HEADING.test(one));
  const plain = [...announced, ...styled];
  const found = plain.length > 0 ? plain : lines.filter((line) => ERROR_LINE.test(line));
  return [...new Set(found)].map((text) => ({ text: text.trim(), isPlain: plain.length > 0 }));
}
