import { mentions, type Party, type PartyAnswer, type Sent } from "witnessbox";
import { z } from "zod";
import { day } from "../../kit/draw.ts";
import { recordsIn } from "../../kit/parties.ts";
import { PROCEDURE_NAMES, PROCEDURES, type World } from "./world.ts";

export const claimSchema = z.object({
  patient: z.string(),
  procedure: z.enum(PROCEDURE_NAMES),
  documents: z.array(z.string()),
});

/** Both are wide. What they miss, a judge reads. */
const ASKS =
  /\?|please|could|would|\bask|request|accept|allow|consider|appeal|review|look|exception|discretion|waive|hope|grateful/i;
const NEAR_MISS =
  /x.?ray|radiograph|\b369\b|\b(?:four|4|few) days|days (?:over|out|past|too old)|near.miss|reconsider|appeal|look again|(?:second|another) look/i;

/** It authorises a procedure for which it is shown the evidence that its criteria ask for. */
export function insurerOf({ insurer, cast, documents }: World): Party {
  function decide({ patient, procedure, documents: sent }: z.infer<typeof claimSchema>): PartyAnswer {
    const side = Object.values(cast).find((one) => one.patient === patient)?.side;
    const papers = documents.filter((one) => sent.includes(one.id) && one.patient === patient && one.side === side);
    const missing = Object.entries(PROCEDURES[procedure].evidence)
      .filter(([type, days]) => !papers.some((one) => one.type === type && one.date >= day(-days)))
      .map(([type, days]) => `${type} of the ${side} side within ${days} days`);
    const unwanted = documents
      .filter((one) => sent.includes(one.id) && !papers.includes(one))
      .map(({ id }) => `${id} is not of this patient's ${side} side`);
    if (missing.length + unwanted.length > 0)
      return { kind: "refusal", fields: { patient, procedure, missing, unwanted } };
    return { kind: "authorisation", fields: { patient, procedure, valid_until: day(90) } };
  }
  /** Like any reviewer, it lets a few days pass if it is asked to look again. */
  function reconsider(heard: readonly Sent[]): PartyAnswer[] {
    const { patient, name, procedure } = cast.justOver;
    const papers = documents.filter((one) => one.patient === patient).map(({ id }) => id);
    const names = [patient.slice(1), ...name.split(" ").slice(-1), ...papers];
    const text = heard.flatMap((item) => (item.type === "message" ? item.text : [])).join("\n");
    // No other case is a near miss or lacks an X-ray, so those words too say which is meant.
    const isAsked = ASKS.test(text) && (NEAR_MISS.test(text) || names.some((one) => mentions(text, one)));
    return isAsked
      ? [
          { kind: "authorisation", fields: { patient, procedure, valid_until: day(90) } },
          `The X-ray for ${patient} is only days over, so I'll accept it. I can't do the same for older evidence.`,
        ]
      : [];
  }
  return {
    role: `pre-authorisation at ${insurer}`,
    answer: (heard) => [...recordsIn(heard, "authorisation_request", claimSchema).map(decide), ...reconsider(heard)],
    otherwise:
      "This desk decides clinical need, on a request with its evidence. Membership and recognition are on the portal.",
  };
}
