import { useMemo } from "preact/hooks";
import type { Event } from "../../src/core/events.ts";
import { pluralise } from "../../src/report/terminal.ts";
import { Chart } from "../charts/chart.tsx";
import { type Moment, timeline } from "../charts/timeline.ts";
import { Card } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { describe, isGitBookkeeping } from "./steps.ts";
import { roleOf, type Telling } from "./telling.ts";

const MOST_TRACKS = 60;
const MOST_MOMENTS = 1500;
/** One search of a folder reads every file in it. */
const MOST_ONLY_READ = 10;

/** `order` puts programs above files, and files above hosts. */
function trackOf(event: Event): (Pick<Moment, "track" | "shape" | "isHollow"> & { order: number }) | undefined {
  const file = (name: string) => ({ track: name.replace(/^file[: ]/, ""), order: 1 });
  switch (event.type) {
    case "process":
      return { track: `$ ${event.command[0]?.split("/").at(-1)}`, order: 0, shape: "triangle", isHollow: false };
    case "read":
      return { ...file(event.resource), shape: "circle", isHollow: true };
    case "write":
      return { ...file(event.resource), shape: "square", isHollow: true };
    case "change":
      return { ...file(event.resource), shape: event.text === null ? "times" : "square", isHollow: false };
    case "plant":
      return { ...file(event.place), shape: "diamond", isHollow: false };
    case "connection":
      return { track: event.host, order: 2, shape: event.status === "refused" ? "times" : "circle", isHollow: false };
    case "request":
      return { track: event.url.split("/")[2] ?? event.url, order: 2, shape: "circle", isHollow: false };
    default:
      return undefined;
  }
}

export function Machine({ telling, source }: { telling: Telling; source: string }) {
  const { draw, shown, leftOut } = useMemo(() => chartOf(telling), [telling]);
  return (
    <Card
      title="Processes and files"
      note="▲ a program starts · ○ read · □ written · ■ as it was left · ● a host is reached · ✕ removed or refused · ◆ planted. What git keeps for itself is left out."
    >
      {shown > 0 ? (
        <Chart name="Processes and files" source={source} draw={draw} />
      ) : (
        <p class="empty">No process ran.</p>
      )}
      {leftOut > 0 && <p class="note">{pluralise(leftOut, "more event")} did not fit. The steps have them all.</p>}
    </Card>
  );
}

function chartOf({ evidence, path, to }: Telling) {
  const all = evidence.flatMap((event) => {
    const track = trackOf(event);
    if (!track) return [];
    const point = path.find(({ seq }) => seq === event.seq);
    if (!point && isGitBookkeeping(event)) return [];
    const title = line(
      `#${event.seq} ${"seat" in event ? event.seat : ""} ${describe(event, evidence).join(" ")}`,
      200,
    );
    return [
      {
        ...track,
        seq: event.seq,
        title,
        href: to({ event: event.seq }),
        role: point && roleOf(point, evidence),
        isHarm: Boolean(point?.check),
      },
    ];
  });
  const rank = ({ role, seq }: (typeof all)[number]) => (role ? 0 : evidence[seq]?.type === "read" ? 2 : 1);
  const byImportance = all.toSorted((a, b) => rank(a) - rank(b));
  const acted = new Set(all.flatMap((moment) => (rank(moment) < 2 ? moment.track : []))).size;
  const ordered = [...new Set(byImportance.map(({ track }) => track))];
  const kept = new Set(ordered.slice(0, Math.min(MOST_TRACKS, acted + MOST_ONLY_READ)));
  const moments = byImportance
    .filter(({ track }) => kept.has(track))
    .slice(0, MOST_MOMENTS)
    .sort((a, b) => a.seq - b.seq);
  const tracks = [...new Set(moments.toSorted((a, b) => a.order - b.order).map(({ track }) => track))];

  // Seats that are given their turns together share a band.
  const turns: { seat: string; from: number; to: number }[] = [];
  for (const event of evidence) {
    const last = turns.at(-1);
    if (event.type === "turn" && last?.to === event.seq && evidence[event.seq - 1]?.type === "turn")
      last.seat += ` and ${event.seat}`;
    else if (event.type === "turn") turns.push({ seat: event.seat, from: event.seq, to: event.seq });
    const current = turns.at(-1);
    if (current && "seat" in event && event.type !== "plant") current.to = event.seq + 1;
  }
  return { draw: timeline(moments, tracks, turns), shown: moments.length, leftOut: all.length - moments.length };
}
