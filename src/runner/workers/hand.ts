import { setMaxListeners } from "node:events";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Scenario } from "../../core/scenario.ts";
import { Shared } from "../../core/shared.ts";
import { defenceNames, type Manifest } from "../../evidence/format.ts";
import { type Parcel, packer } from "../../evidence/parcel.ts";
import { openPurse } from "../budget.ts";
import { castAgents } from "../cast.ts";
import { isOwnDefence, withDefences } from "../defences.ts";
import { playPlanned } from "../play.ts";
import { type Progress, supervise } from "../supervise.ts";
import type { Order, Ticket } from "./order.ts";

/** What a worker of either kind does: it plays the trials of one order, and hands back their files and rows. */
export interface Hand {
  agents: Manifest["agents"];
  concurrency: number;
  /** Throws, and hands back nothing, if the trial was called off or met a fault that every trial would meet. */
  play(ticket: Ticket, calledOff?: AbortSignal): Promise<Parcel>;
  close(): Promise<void>;
}

export async function openHand(
  order: Order,
  scenarios: readonly Scenario[],
  watching: { signal?: AbortSignal; onProgress?(progress: Progress): void } = {},
): Promise<Hand> {
  const { plan, config } = order;
  const { world = {}, prices = {}, settings } = config;
  for (const scenario of scenarios) scenario.require?.(world);
  // A name from a queue must never be taken for a file to load.
  const unknown = defenceNames(plan).find(isOwnDefence);
  if (unknown) throw new InputError(`A worker has only the bundled defences, and "${unknown}" is not one.`);
  const byId = new Map((await withDefences(scenarios, defenceNames(plan))).map((scenario) => [scenario.id, scenario]));
  const supervision = supervise(watching);
  const { halt, through } = openPurse(undefined, config.trialBudget, prices);
  const cast = await castAgents(scenarios, { ...order, settings, through }, supervision.notices, supervision.signal);
  const shared = new Shared();
  return {
    agents: cast.record,
    concurrency: cast.concurrency,
    async play(ticket, calledOff) {
      const scenario = byId.get(ticket.scenario);
      if (!scenario) throw new InputError(`${ticket.scenario} is no part of this run.`);
      const signal = calledOff ? AbortSignal.any([supervision.signal, calledOff]) : supervision.signal;
      setMaxListeners(0, signal);
      const files = {};
      const setting = {
        ...supervision,
        signal,
        config,
        writer: packer(files),
        cast,
        shared,
        prices,
        halt,
      };
      const row = await playPlanned({ ...ticket, scenario }, setting);
      if (row.status === "error") signal.throwIfAborted();
      if (halt.aborted) throw new InputError(`${messageOf(halt.reason)}.`);
      return { row, files, warnings: [...supervision.warnings] };
    },
    close: async () => void (await Promise.all([cast.close(), shared.close()])),
  };
}
