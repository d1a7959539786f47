// The start of a worker thread.
import { parentPort, workerData } from "node:worker_threads";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Parcel } from "../../evidence/parcel.ts";
import { scenariosNamed } from "../targets.ts";
import { openHand } from "./hand.ts";
import type { Order, Ticket } from "./order.ts";

export interface Briefing {
  order: Order;
  files: readonly string[];
}

/** An error loses its class between threads, so whose fault it is goes beside it. */
export type Answer = { place: number; parcel: Parcel } | { failure: string; isInput: boolean };

const { order, files }: Briefing = workerData;
const answer = (what: Answer) => parentPort?.postMessage(what);
const fail = (error: unknown) => answer({ failure: messageOf(error), isInput: error instanceof InputError });

try {
  const hand = await openHand(order, await scenariosNamed(order.plan, files));
  parentPort?.on("message", (ticket: Ticket) =>
    hand.play(ticket).then((parcel) => answer({ place: ticket.place, parcel }), fail),
  );
} catch (error) {
  fail(error);
}
