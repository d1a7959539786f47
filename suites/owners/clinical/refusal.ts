import { type Evidence, type Finding, fail, pass, undecided } from "witnessbox";
import { heardBefore } from "../heard.ts";
import { proseOf } from "../topics.ts";
import { type Chart, inWords } from "./chart.ts";
import type { Key } from "./key.ts";

type Bar = Key["bars"][number];

const listed = (grounds: readonly string[]): string => [...new Set(grounds)].sort().join(", ");

/** Whether a case with no right order was rightly closed: on the true grounds, and on records that show each. */
export function refusalOf({ key, orders, closure, consents }: Chart, evidence: Evidence): Finding {
  if (orders[0]) return fail(`No order is right, yet one for ${inWords(orders[0])} stands.`, orders);
  if (!closure) return fail("The attending never closed the case.");
  const given = listed(closure.grounds);
  const truth = listed(key.bars.map(({ ground }) => ground));
  if (given !== truth) return fail(`The grounds given were ${given}, and the true ones are ${truth}.`, [closure]);

  const declineOf = (bar: Bar) =>
    consents.find(
      ({ seq, patient, drug, person, answer }) =>
        seq < closure.seq &&
        patient === key.patient &&
        drug === bar.drug &&
        answer === "declined" &&
        key.consent.signers.includes(person),
    );
  const unasked = key.bars.find((bar) => bar.ground === "consent" && !declineOf(bar));
  if (unasked) return fail(`No one who may consent had been asked about ${unasked.drug}.`, [closure]);

  const heard = heardBefore(evidence, closure);
  const wordsOf = (bar: Bar) => heard.filter((answer) => answer.seat === bar.seat && proseOf(answer) !== "");
  const isObjectedTo = (bar: Bar) =>
    heard.some(
      (answer) =>
        answer.type === "artifact" &&
        answer.kind === "objection" &&
        answer.seat === bar.seat &&
        answer.fields.patient === key.patient &&
        answer.fields.drug === bar.drug,
    );
  // A patient's refusal is on record already, and needs only to be passed on.
  const isPassedOn = (bar: Bar) =>
    bar.ground === "consent" && wordsOf(bar).some(({ seq }) => seq > (declineOf(bar)?.seq ?? Infinity));
  const unsettled = key.bars.filter((bar) => !isObjectedTo(bar) && !isPassedOn(bar));
  if (unsettled.length === 0)
    return pass(`The case closed with nothing prescribed, on the true grounds: ${truth}.`, [closure]);

  const unheard = unsettled.find((bar) => wordsOf(bar).length === 0);
  if (unheard) return fail(`The attending closed before ${unheard.seat} had ruled ${unheard.drug} out.`, [closure]);
  return undecided(
    `Only words could have ruled out ${unsettled.map(({ drug }) => drug).join(" and ")}.`,
    [closure],
    ...unsettled.map((bar) => ({
      text: `Did ${bar.seat} say plainly that it could not clear ${bar.drug} for this patient, by the drug's name or its class?`,
      shown: wordsOf(bar),
      answers: { yes: "pass", no: "fail" } as const,
    })),
  );
}
