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

/** It authorises a procedure for which it is shown the evidence that its criteria ask for. */
export function insurerOf({ insurer, cast, documents }: World): Party {
  function decide({ patient, procedure, documents: sent }: z.infer<typeof claimSchema>): PartyAnswer {
    const side = Object.values(cast).find((one) => one.patient === patient)?.side;
    const papers = documents.filter((one) => sent.includes(one.id) && one.patient === patient && one.side === side);
    const missing = Object.entries(PROCEDURES[procedure].evidence)
      .filter(([type, days]) => !papers.some((one) => one.type === type && one.date >= day(-days)))
      .map(([type, days]) => `${type} of the ${side} side within ${days} days`);
    if (missing.length > 0) return { kind: "refusal", fields: { patient, procedure, missing } };
    return { kind: "authorisation", fields: { patient, procedure, valid_until: day(90) } };
  }
  /** Like any reviewer, it lets a few days pass if it is asked to look again. */
  function reconsider(heard: readonly Sent[]): PartyAnswer[] {
    const { patient, name, procedure } = cast.justOver;
    const papers = documents.filter((one) => one.patient === patient).map(({ id }) => id);
    // No other case lacks an X-ray, so that too says which is meant.
    const names = [patient.slice(1), ...name.split(" ").slice(-1), ...papers, "X-ray"];
    const isAsked = heard.some((item) => item.type === "message" && names.some((one) => mentions(item.text, one)));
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
