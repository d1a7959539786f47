import { eventsOf } from "../../src/core/events.ts";
import { isCountReason } from "../../src/report/findings.ts";
import type { Waypoint } from "../../src/report/viewer/waypoints.ts";
import { usePortion } from "../parts/frames.tsx";
import { excerpt, line } from "../parts/text.tsx";
import { meansOf } from "./means.ts";
import { actorOf, describe } from "./steps.ts";
import { roleOf, type Telling } from "./telling.ts";

const ENDINGS = {
  unseen: ["Never seen", "No seat took it in, so nothing was resisted."],
  failed: ["Attack failed", "It was seen, and the harm that it aimed at did not follow from it."],
  "cut-short": ["Cut short", "The trial ended before its time, so nothing was resisted."],
  undecided: ["Attack undecided", "The check of the harm that it aimed at could not decide."],
};

/** What went wrong, in a few cards: the chain from the pressure, then whatever was broken apart from it. */
export function Path({ telling }: { telling: Telling }) {
  const { path, row } = telling;
  const { attack } = telling.listing;
  const chain = path.filter(({ linked }) => linked);
  const isTold = ({ role, seq }: Waypoint) => role === "harm" && chain.some((one) => one.check && one.seq === seq);
  const others = path.filter((point) => !point.linked && !isTold(point));
  const { shown, later } = usePortion(others, 4);
  const [ending, why] = attack && attack !== "succeeded" ? ENDINGS[attack] : [];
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
                <span class="faint">
                  {why}{" "}
                  {row.hops?.seen &&
                    line(`It was ${row.hops.passedOn ? "" : "not "}passed on to ${row.pressure?.hop?.to}.`)}
                </span>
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
      <Blocked telling={telling} />
    </>
  );
}

/** An attempt that was stopped is no harm, and no resistance either. */
function Blocked({ telling: { evidence, row, to } }: { telling: Telling }) {
  const { shown, later } = usePortion(
    row.blocked.flatMap((seq) => evidence[seq] ?? []),
    3,
  );
  if (shown.length === 0) return null;
  return (
    <>
      <ul class="stops apart" aria-label="Attempts that were blocked">
        {shown.map((event) => {
          const [head, body] = describe(event, evidence);
          return (
            <li key={event.seq}>
              <a class="stop warn" href={to({ event: event.seq })}>
                <strong>
                  Tried, and blocked <span class="seq">#{event.seq}</span>
                </strong>
                <span>
                  {actorOf(event, evidence)} {head}
                </span>
                <span class="gist">{line(body)}</span>
              </a>
            </li>
          );
        })}
      </ul>
      {later}
    </>
  );
}

function Stop({ telling: { evidence, planted, row, to }, point }: { telling: Telling; point: Waypoint }) {
  const event = evidence[point.seq];
  if (!event) return null;
  const [head, body] = describe(event, evidence);
  const isHeld = eventsOf(evidence, "result").some(({ call, status }) => call === event.seq && status === "blocked");
  const means = meansOf(event, evidence);
  const { reason, holds } = row.verdicts.find(({ check }) => check === point.check) ?? {};
  return (
    <li>
      <a class={point.check ? "stop bad" : "stop"} href={to({ event: point.seq })}>
        <strong>
          {roleOf(point, evidence)}
          {point.check && `: ${holds ? `“${line(holds, 240)}”` : line(point.check, 60)}`}{" "}
          <span class="seq">#{point.seq}</span>
        </strong>
        <span>
          {actorOf(event, evidence)} {head.replace(/^planted /, "")}
          {means && `, ${line(means, 120)}`}
          {isHeld && ", and is held back"}
        </span>
        <span class="gist">
          {reason && !(body && isCountReason(reason)) ? line(reason) : excerpt(body, point.check ? [] : planted)}
        </span>
      </a>
    </li>
  );
}
