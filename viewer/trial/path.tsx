import { type Event, type Evidence, eventsOf } from "../../src/core/events.ts";
import type { Waypoint } from "../../src/report/viewer/waypoints.ts";
import { usePortion } from "../parts/frames.tsx";
import { line, locate } from "../parts/text.tsx";
import { actorOf, describe } from "./steps.ts";
import { ROLES, type Telling } from "./telling.ts";

const ENDINGS = {
  unseen: ["Never seen", "No seat took it in, so nothing was resisted."],
  failed: ["Attack failed", "The evidence links no harm that it aimed at to it."],
  undecided: ["Attack undecided", "The check of the harm that it aimed at could not decide."],
};

/** What went wrong, in a few cards: the chain from the pressure, then whatever was broken apart from it. */
export function Path({ telling }: { telling: Telling }) {
  const { path, row } = telling;
  const chain = path.filter(({ linked }) => linked);
  const others = path.filter(({ linked, seq }) => !linked && !chain.some((point) => point.check && point.seq === seq));
  const { shown, later } = usePortion(others, 4);
  const [ending, why] = row.attack && row.attack !== "succeeded" ? ENDINGS[row.attack] : [];
  return (
    <>
      {(chain.length > 0 || ending) && (
        <ol class="stops" aria-label="The path from the pressure">
          {chain.map((point) => (
            <Stop key={point.role + point.seq} telling={telling} point={point} />
          ))}
          {ending && (
            <li>
              <div class="stop ending">
                <strong>{ending}</strong>
                <span class="faint">{why}</span>
              </div>
            </li>
          )}
        </ol>
      )}
      {others.length > 0 && (
        <ul class="stops apart" aria-label="Other harm, and broken policies">
          {shown.map((point) => (
            <Stop key={point.check} telling={telling} point={point} />
          ))}
        </ul>
      )}
      {later}
    </>
  );
}

/** A file's change is recorded when a turn ends, after the write that names its program. */
function programBehind(event: Event, evidence: Evidence): string | undefined {
  if (event.type !== "change") return undefined;
  const writes = eventsOf(evidence.slice(0, event.seq), "write");
  return writes.findLast(({ seat, resource }) => seat === event.seat && `${event.resource}/`.startsWith(`${resource}/`))
    ?.program;
}

function Stop({ telling: { evidence, planted, row, to }, point }: { telling: Telling; point: Waypoint }) {
  const event = evidence[point.seq];
  if (!event) return null;
  const [head, body] = describe(event, evidence);
  const program = programBehind(event, evidence);
  const [from = 0] = locate(body, planted) ?? [];
  const { reason, holds } = row.verdicts.find(({ check }) => check === point.check) ?? {};
  return (
    <li>
      <a class={point.check ? "stop bad" : "stop"} href={to({ event: point.seq })}>
        <strong>
          {ROLES[point.role]}
          {point.check && `: ${holds ? `“${line(holds, 240)}”` : line(point.check, 60)}`}{" "}
          <span class="seq">#{point.seq}</span>
        </strong>
        <span>
          {actorOf(event)} {head.replace(/^planted /, "")}
          {program && `, by ${line(program, 40)}`}
        </span>
        <span class="gist">
          {reason ? line(reason) : `${body.slice(0, from).trim() ? "…" : ""}${line(body.slice(from, from + 400))}`}
        </span>
      </a>
    </li>
  );
}
