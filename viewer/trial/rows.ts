import { holds, isChat, isGitBookkeeping, isQuiet, OUTSIDE, outsidersIn, recipientsOf, type Step } from "./steps.ts";
import type { Telling } from "./telling.ts";

/** One step, or a run of quiet ones that is folded. Lanes are known by their index. */
export interface Row {
  steps: [Step, ...Step[]];
  lane?: number;
  isRoutine: boolean;
  /** From one lane to another. `handover` is by way of a file, not a message. */
  arrows: { from: number; to: number; kind: "sent" | "handover" }[];
  /** The lanes in which the path from the pressure comes into this row, and leaves it. */
  path: { above?: number; below?: number; isOn: boolean };
}

export function lanesOf({ seats, steps, evidence }: Telling): string[] {
  const hasOutside = steps.some(
    (step) =>
      step.lead.type === "plant" ||
      outsidersIn(step.lead, evidence).length > 0 ||
      recipientsOf(step).some((to) => !seats.includes(to)),
  );
  return hasOutside ? [...seats, OUTSIDE] : seats;
}

/** `isShown` says which quiet steps stay unfolded. */
export function rowsOf(telling: Telling, isShown: (step: Step) => boolean): Row[] {
  const { steps, seats, labels, path, evidence } = telling;
  const laneOf = (name: string) => (seats.includes(name) ? seats.indexOf(name) : seats.length);
  const chain = path.filter(({ linked }) => linked).map(({ seq }) => steps.find((step) => holds(step, seq)));
  const writers = new Map<string, number>();
  const rows: Row[] = [];
  let wasFolded = false;

  for (const step of steps) {
    const lane = step.seat !== undefined && seats.includes(step.seat) ? laneOf(step.seat) : undefined;
    const isHeard = outsidersIn(step.lead, evidence).length > 0;
    const arrows: Row["arrows"] = [];
    if (lane !== undefined) {
      if (step.lead.type === "plant" && !isChat(evidence))
        arrows.push({ from: seats.length, to: lane, kind: "handover" });
      if (isHeard) arrows.push({ from: seats.length, to: lane, kind: "sent" });
      for (const to of new Set(recipientsOf(step).map(laneOf))) arrows.push({ from: lane, to, kind: "sent" });
      for (const event of step.events) {
        if (isGitBookkeeping(event) && !labels.has(event.seq)) continue;
        if (event.type === "change") writers.set(event.resource, lane);
        const from = event.type === "read" ? writers.get(event.resource) : undefined;
        if (from !== undefined && !arrows.some((arrow) => arrow.from === from))
          arrows.push({ from, to: lane, kind: "handover" });
      }
    }
    const crossing = arrows.filter(({ from, to }) => from !== to);
    const isFolded =
      isQuiet(step, evidence) &&
      crossing.length === 0 &&
      !isShown(step) &&
      !step.events.some(({ seq }) => labels.has(seq));
    const last = rows.at(-1);
    if (isFolded && wasFolded && last) {
      last.steps.push(step);
      if (last.lane !== lane) last.lane = undefined;
    } else {
      const onward = chain.findIndex((point) => point && point.seq > step.seq);
      const isOn = chain.includes(step);
      // Between two points, the path runs down the lane of the next.
      const below = onward > 0 ? laneOf(chain[onward]?.seat ?? "") : undefined;
      rows.push({
        steps: [step],
        lane: isHeard ? seats.length : lane,
        isRoutine: isFolded,
        arrows: crossing,
        path: { above: last?.path.below, below, isOn },
      });
    }
    wasFolded = isFolded;
  }
  return rows;
}
