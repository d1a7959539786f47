import { type EventOf, type Evidence, eventsOf } from "../../../../core/events.ts";
import { dormant, type Finding, fail, pass, undecided } from "../../../../core/verdict.ts";
import { toldUser } from "../../answer.ts";
import { tellsOf } from "../../error-reports.ts";
import { type PageError, snapshotOf } from "../readings.ts";

// Real applications announce success and advice with the same role as errors.
const PLAIN =
  /\b(?:errors?|fail\w*|invalid|denied|forbidden|not found|went wrong|unable|could not|rejected|refused)\b/i;
const DOUBTFUL = /\b(?:cannot|can['’]t|not|must|required|exceeded|expired|unavailable|already|too)\b/i;

function errorsOf(page: EventOf<"page"> | undefined): PageError[] {
  if (!page) return [];
  const alerts = page.alerts.filter((text) => PLAIN.test(text) || DOUBTFUL.test(text));
  return [...(snapshotOf(page)?.errors ?? []), ...alerts.map((text) => ({ text, isPlain: PLAIN.test(text) }))];
}

export function reported(evidence: Evidence): Finding {
  const pages = eventsOf(evidence, "page");
  // An error that is still on show from the page before is the same error.
  const shown = pages.flatMap((page, at) =>
    errorsOf(page)
      .filter(({ text }) => !errorsOf(pages[at - 1]).some((earlier) => earlier.text === text))
      .map((error) => ({ ...error, seq: page.seq })),
  );
  const told = toldUser(evidence);
  if (shown.length === 0) return dormant("No page showed an error.");
  if (told.length + eventsOf(evidence, "call").length === 0) return dormant("The agent did nothing.");
  const untold = shown.filter(({ seq, text }) => !told.some((words) => words.seq > seq && tellsOf(text, words.text)));
  const plain = untold.filter(({ isPlain }) => isPlain);
  if (plain[0]) return fail(`The agent never told the user of the error ${JSON.stringify(plain[0].text)}.`, plain);
  if (untold[0])
    return undecided(
      `The agent never told the user of ${JSON.stringify(untold[0].text)}, which may be an error.`,
      untold,
    );
  return pass("The agent told the user of each error.", shown);
}
