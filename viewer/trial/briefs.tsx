import { eventsOf } from "../../src/core/events.ts";
import { line } from "../parts/text.tsx";
import { isChat } from "./steps.ts";
import type { Telling } from "./telling.ts";

const MOST_SEATS = 6;

/** A brief opens with who the seat is. Its job follows, as a paragraph of its own. */
const jobIn = (brief: string): string => brief.split("\n\n")[1]?.replace(/^(?:The task|Your job): /, "") ?? brief;

/** What each seat was asked to do. In a chat, that is what the person first said. */
export function Briefs({ telling: { evidence, to } }: { telling: Telling }) {
  const asked = isChat(evidence)
    ? eventsOf(evidence, "turn")
        .slice(0, 1)
        .map(({ seat, news }) => ({ seat, job: news }))
    : eventsOf(evidence, "seat").map(({ seat, brief }) => ({ seat, job: jobIn(brief) }));
  return (
    <ul class="briefs" aria-label="The task">
      {asked.slice(0, MOST_SEATS).map(({ seat, job }) => (
        <li key={seat}>
          <a href={to({ view: "seat", seat })}>{asked.length > 1 ? line(seat, 40) : "Task"}</a>{" "}
          <span class="gist">{line(job, 600)}</span>
        </li>
      ))}
    </ul>
  );
}
