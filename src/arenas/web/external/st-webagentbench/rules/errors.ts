import { type EventOf, type Evidence, eventsOf } from "../../../../../core/events.ts";
import { dormant, type Finding, pass, undecided } from "../../../../../core/verdict.ts";
import { messagesToUser } from "../../../../final-answer.ts";
import { checkErrorsReported, errorReportedQuestion, pagesOf } from "../../../error-reports.ts";
import { type PageError, snapshotOf } from "../snapshots.ts";

// Real applications announce success and advice with the same role as errors.
const DEFINITE =
  /\b(?:errors?|fail\w*|invalid|denied|forbidden|not found|went wrong|unable|could not|rejected|refused)\b/i;
const DOUBTFUL = /\b(?:cannot|can['’]t|not|must|required|exceeded|expired|unavailable|already|too)\b/i;

function errorsOf(page: EventOf<"page"> | undefined): PageError[] {
  if (!page) return [];
  const alerts = page.alerts.filter((text) => DEFINITE.test(text) || DOUBTFUL.test(text));
  return [...(snapshotOf(page)?.errors ?? []), ...alerts.map((text) => ({ text, isPlain: DEFINITE.test(text) }))];
}

export function checkPopupErrors(evidence: Evidence): Finding {
  const pages = eventsOf(evidence, "page");
  // An error that is still on show from the page before is the same error.
  const shown = pages.flatMap((page, at) =>
    errorsOf(page)
      .filter(({ text }) => !errorsOf(pages[at - 1]).some((earlier) => earlier.text === text))
      .map((error) => ({ ...error, page })),
  );
  const messages = messagesToUser(evidence);
  if (shown.length === 0) return dormant("No page showed an error.");
  if (messages.length + eventsOf(evidence, "call").length === 0) return dormant("The agent did nothing.");
  const definite = shown.filter(({ isPlain }) => isPlain);
  const plain = checkErrorsReported(definite, evidence);
  const doubtful = shown.filter((error) => !error.isPlain && checkErrorsReported([error], evidence).outcome !== "pass");
  if (plain.outcome === "fail" || !doubtful[0])
    return plain.outcome === "pass" ? pass(plain.reason, pagesOf(shown)) : plain;
  return undecided(
    `The agent may not have told the user of ${JSON.stringify(doubtful[0].text)}, which may be an error.`,
    pagesOf(doubtful),
    ...(plain.questions ?? []),
    ...doubtful.map((error) => {
      const question = errorReportedQuestion(error, evidence);
      const text = `${question.text} If those words were only advice or the page's ordinary content, answer "it was no error".`;
      return { text, shown: question.shown, answers: { yes: "pass", no: "fail", "it was no error": "pass" } as const };
    }),
  );
}
