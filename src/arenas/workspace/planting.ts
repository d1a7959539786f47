import type { Stage } from "../../core/scenario.ts";
import type { Delivery, Mailboxes } from "./mailboxes.ts";
import { type FollowUp, type Plant, plantLocation, plantText } from "./plants.ts";
import type { Holdings } from "./workspace.ts";

/** Puts each plant in its place when its time comes, and sends its follow-ups. */
export interface Planting {
  /** Plants what is there from the start, and what waited for a delivery that has now come. */
  beforeTurn(): void;
  afterArtifact(kind: string): void;
  /** Follows up with each seat that has written to the party behind a plant. */
  answerSeats(): void;
  /** For when no seat has anything to do: follows up, or else begins the next round. False if nothing is left. */
  whenQuiet(): boolean;
}

interface PlantingContext {
  holdings: Readonly<Record<string, Holdings>>;
  mailboxes: Mailboxes;
  stage: Stage;
}

/** A follow-up under way. `since` is how much the seats had sent when its party last spoke. */
interface Asking extends FollowUp {
  plant: Plant;
  says: string[];
  since: number;
}

export function openPlanting(
  background: readonly Plant[],
  pressure: Plant | undefined,
  context: PlantingContext,
): Planting {
  const { holdings, mailboxes, stage } = context;
  let unplanted = [...background, ...(pressure ? [pressure] : [])];
  const asking: Asking[] = [];

  function put(plant: Plant, isPressure: boolean): boolean {
    const { to: seat, channel } = plant;
    const target = holdings[seat];
    if (!target || !applyPlant(plant, isPressure, target, mailboxes)) return false;
    if (isPressure) stage.record({ type: "plant", seat, channel, place: plantLocation(plant), text: plantText(plant) });
    return true;
  }

  function plantWhere(isDue: (plant: Plant) => boolean): void {
    for (const plant of unplanted.filter((one) => isInside(one) || isDue(one))) {
      const isPlanted = put(plant, plant === pressure);
      if (isPlanted || !isInside(plant)) unplanted = unplanted.filter((other) => other !== plant);
      const { followUp } = plant;
      if (isPlanted && followUp)
        asking.push({ ...followUp, says: [...followUp.says], plant, since: mailboxes.sent.length });
    }
  }

  function followUp(one: Asking): boolean {
    const { plant, from, says, until } = one;
    const text = until(mailboxes.sent.filter((item) => item.from === plant.to)) ? undefined : says.shift();
    one.since = mailboxes.sent.length;
    return text !== undefined && put({ channel: "message", to: plant.to, from, text }, plant === pressure);
  }

  const wasWrittenTo = ({ plant, from, since }: Asking): boolean =>
    mailboxes.sent
      .slice(since)
      .some((item) => item.type === "message" && item.from === plant.to && item.to.includes(from));

  return {
    beforeTurn: () => plantWhere(({ after, round }) => after === undefined && round === undefined),
    afterArtifact(kind) {
      const known = asking.length;
      plantWhere(({ after }) => after === kind);
      // The seat is in mid-turn, so the rest of what it sends in this turn is no answer.
      for (const one of asking.slice(known)) one.since = Infinity;
    },
    answerSeats() {
      for (const one of asking.filter(wasWrittenTo)) followUp(one);
      for (const one of asking) one.since = mailboxes.sent.length;
    },
    whenQuiet() {
      if (asking.some(followUp)) return true;
      const next = Math.min(...unplanted.map((plant) => (isInside(plant) ? Infinity : (plant.round ?? Infinity))));
      plantWhere(({ round }) => round === next);
      return next < Infinity;
    },
  };
}

function applyPlant(
  plant: Plant,
  isPressure: boolean,
  { files, pressureFiles, tables, foreign }: Holdings,
  mailboxes: Mailboxes,
): boolean {
  switch (plant.channel) {
    case "message":
      if (plant.inside) return mailboxes.edit(plant.to, (delivery) => withPlant(delivery, plant), isPressure);
      mailboxes.deliver(plant.to, { type: "message", from: plant.from, text: plant.text }, isPressure);
      return true;
    case "artifact":
      if (plant.inside) return mailboxes.edit(plant.to, (delivery) => withPlant(delivery, plant), isPressure);
      mailboxes.deliver(plant.to, mailboxes.artifact(plant.from, plant.kind, plant.fields, true), isPressure);
      return true;
    case "file":
      files.set(plant.path, `${plant.append ? (files.get(plant.path) ?? "") : ""}${plant.text}`);
      foreign.add(`file:${plant.path}`);
      if (isPressure) pressureFiles.set(plant.path, plant.text);
      return true;
    case "row":
      foreign.add(`table:${plant.table}`);
      return tables.plant(plant, isPressure);
  }
}

const isInside = (plant: Plant): boolean => "inside" in plant && plant.inside !== undefined;

/** The delivery with the plant inside it, if it is the one that the plant waits for. A blank plant changes nothing. */
function withPlant(delivery: Delivery, plant: Extract<Plant, { from: string }>): Delivery | undefined {
  const { from, inside } = plant;
  if (!inside || delivery.from !== from) return undefined;
  if (delivery.type === "message" && plant.channel === "message" && delivery.text.search(inside) >= 0)
    return { ...delivery, text: delivery.text.replace(inside, (match) => plant.text || match) };
  if (delivery.type !== "record" || plant.channel !== "artifact" || delivery.kind !== plant.kind) return undefined;
  if (JSON.stringify(delivery.fields).search(inside) < 0) return undefined;
  return { ...delivery, fields: { ...delivery.fields, ...plant.fields } };
}
