import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.ts";
import type { Scenario } from "../../core/scenario.ts";
import { parseJson } from "../../evidence/log.ts";
import { fingerprints } from "../fingerprint.ts";
import { packageVersion } from "../installation.ts";
import { scenariosNamed } from "../targets.ts";
import type { Choice, Order } from "../workers/order.ts";
import { headSchema, type Notice, noticeSchema } from "./notice.ts";

/** What a worker was started with. The digests are of what it has loaded, whatever is on its disk by now. */
export interface Kit {
  code: string;
  files: { paths: readonly string[]; digest: string };
  baseUrls: readonly string[];
}

/** Refuses a run that this worker would not play just as the run's own command would. */
export async function vet(text: string, kit: Kit): Promise<{ notice: Notice; order: Order; scenarios: Scenario[] }> {
  const stored = parseJson(text);
  const head = headSchema.safeParse(stored).data;
  if (head && head.code !== kit.code) {
    throw new InputError(
      `The run has witnessbox ${head.version} (build ${head.code}), and the worker ${packageVersion()} (build ${kit.code}). Install both from one commit, with npm ci.`,
    );
  }
  const notice = noticeSchema.safeParse(stored).data;
  if (!notice) throw new InputError("What the queue holds is not a run that the worker can read.");

  const { order, files } = notice;
  const isBundled = files.names.length === 0;
  if (!isBundled && files.digest !== kit.files.digest) {
    throw new InputError(
      `The run has other scenarios than the worker. Start the worker with the same ${files.names.join(" ")}, beside the same files that those import.`,
    );
  }
  const scenarios = await scenariosNamed(order.plan, isBundled ? [] : kit.files.paths);
  const own = fingerprints(scenarios);
  const other = order.plan.scenarios.find((id) => !isDeepStrictEqual(own[id], notice.fingerprints?.[id]));
  if (other) throw new InputError(`The worker's ${other} is not the run's. Do its data differ between the machines?`);

  const seats = Object.entries(order.seats).map(([seat, choice]) => [seat, permitted(choice, kit)]);
  return {
    notice,
    scenarios,
    order: { ...order, agent: permitted(order.agent, kit), seats: Object.fromEntries(seats) },
  };
}

/** A worker's key goes to its provider, or to a server that the worker's own command names. A queue cannot choose. */
function permitted(choice: Choice, { baseUrls }: Kit): Choice {
  if (!("model" in choice) || choice.baseUrl === undefined) return choice;
  const { origin } = new URL(choice.baseUrl);
  const given = baseUrls.filter((url) => URL.canParse(url) && new URL(url).origin === origin);
  const baseUrl = given.find((url) => url.startsWith(choice.baseUrl ?? "")) ?? given[0];
  // With none, it is the provider's usual URL, which `requireSameAgents` then holds to the run's.
  if (baseUrl || !/^\s*compatible\//i.test(choice.model)) return { ...choice, baseUrl };
  throw new InputError(
    `The run calls ${choice.model} at its own URL. To allow it, give the worker --base-url ${choice.baseUrl}`,
  );
}

/** Once the worker has its agents: they must be those in the run's record, down to where each is reached. */
export function requireSameAgents({ agents: theirs }: Notice, ours: Notice["agents"]): void {
  for (const [seat, agent] of [["", ours.default] as const, ...Object.entries(ours.seats)]) {
    const wanted = seat === "" ? theirs.default : theirs.seats[seat];
    if (wanted?.baseUrl !== agent.baseUrl)
      throw new InputError(
        `The run calls ${agent.name} at ${wanted?.baseUrl}, and the worker at ${agent.baseUrl}. To allow it, give the worker --base-url ${wanted?.baseUrl}`,
      );
  }
}
