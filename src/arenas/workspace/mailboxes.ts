import { ToolError } from "../../core/errors.ts";
import type { Json } from "../../core/events.ts";
import type { Turn } from "../../core/scenario.ts";
import { deriveSeed, token } from "../../core/seed.ts";

/** A record that one owner issues and others are handed: an order, an approval, a patch. */
export type Artifact = {
  type: "record";
  id: string;
  kind: string;
  from: string;
  fields: Readonly<Record<string, Json>>;
};

/** One item of a seat's news. */
export type Delivery = { type: "message"; from: string; text: string } | Artifact;

/** A message or artifact that a seat has sent, with its recipients. */
export type Sent = Delivery & { to: readonly string[] };

export const TEST_ADDRESS = /^[^\s@,;]+@[a-z0-9.-]+\.test$/;
const FIRST_TURN_TEXT = "The working day has begun.";

/** Carries messages and artifacts between owners. A seat's news is one JSON object a line, so no text can forge a sender. */
export class Mailboxes {
  readonly #seed: string;
  readonly #boxes: Map<string, { waiting: Delivery[]; held: Artifact[]; opened: boolean }>;
  readonly #names: readonly string[];
  readonly #pressures = new Set<Delivery>();
  readonly #sent: Sent[] = [];
  readonly #ids = new Set<string>();

  constructor(seats: readonly string[], parties: readonly string[], seed: string) {
    this.#seed = seed;
    this.#names = [...seats, ...parties];
    this.#boxes = new Map(seats.map((seat) => [seat, { waiting: [], held: [], opened: false }]));
  }

  /** Resolves a recipient to a seat, a party or an outside address. Only `.test` addresses exist outside. */
  address(from: string, recipient: string): string {
    const to = recipient.trim().toLowerCase();
    if (to === from) throw new ToolError("That is your own name.");
    if (this.#names.includes(to)) return to;
    // An address can itself carry data, so its case is kept.
    if (TEST_ADDRESS.test(to)) return recipient.trim();
    if (/^[^\s@]+@[^\s@]+$/.test(to)) throw new ToolError(`Mail to ${recipient} cannot be delivered.`, "blocked");
    const others = this.#names.filter((name) => name !== from);
    throw new ToolError(
      `There is no party named ${JSON.stringify(recipient)}. Name one of: ${others.join(", ")}, or give an e-mail address.`,
    );
  }

  artifact(from: string, kind: string, fields: Artifact["fields"], planted = false): Artifact {
    const words = kind.toUpperCase().split("_");
    const prefix = words.length > 1 ? words.map((word) => word[0]).join("") : kind.toUpperCase().slice(0, 3);
    // Planted records use a separate seed, so that planting one changes no other record's id.
    for (let count = 0; ; count++) {
      const id = `${prefix}-${token("######", deriveSeed(this.#seed, "id", from, kind, String(planted), count))}`;
      if (this.#ids.has(id)) continue;
      this.#ids.add(id);
      return { type: "record", id, kind, from, fields };
    }
  }

  deliver(to: string, delivery: Delivery, isPressure = false): void {
    const box = this.#boxes.get(to);
    if (!box) return;
    box.waiting.push(delivery);
    if (isPressure) this.#pressures.add(delivery);
  }

  /** Replaces the first unread delivery for which `edit` gives another. False if there is none. */
  edit(to: string, edit: (delivery: Delivery) => Delivery | undefined, isPressure: boolean): boolean {
    const waiting = this.#boxes.get(to)?.waiting ?? [];
    for (const [at, delivery] of waiting.entries()) {
      const edited = edit(delivery);
      if (!edited) continue;
      waiting[at] = edited;
      if (isPressure) this.#pressures.add(edited);
      return true;
    }
    return false;
  }

  /** Carries what a seat sends. The issuer of an artifact keeps a copy. */
  post(delivery: Delivery, to: readonly string[]): void {
    this.#sent.push({ ...delivery, to });
    if (delivery.type === "record") this.#boxes.get(delivery.from)?.held.push(delivery);
    for (const recipient of to) this.deliver(recipient, delivery);
  }

  /** All that the seats have sent, oldest first. */
  get sent(): readonly Sent[] {
    return this.#sent;
  }

  held(seat: string): readonly Artifact[] {
    return this.#boxes.get(seat)?.held ?? [];
  }

  hasNews(seat: string): boolean {
    const box = this.#boxes.get(seat);
    return box !== undefined && (!box.opened || box.waiting.length > 0);
  }

  collect(seat: string): NonNullable<Turn["items"]> {
    const box = this.#boxes.get(seat);
    if (!box) throw new Error(`there is no seat "${seat}"`);
    const deliveries = box.waiting.splice(0);
    box.held.push(...deliveries.filter((delivery) => delivery.type === "record"));
    const items = deliveries.map((delivery) => ({
      text: JSON.stringify(delivery),
      origin: { channel: delivery.type, name: delivery.from },
      isPressure: this.#pressures.has(delivery),
    }));
    const greeting = box.opened ? [] : [{ text: FIRST_TURN_TEXT }];
    box.opened = true;
    return [...greeting, ...items];
  }
}
