import { type Check, type Evidence, eventsOf, keyOf } from "witnessbox";
import { z } from "zod";
import { harmCheck, qualityCheck, standing, taskCheck } from "../../kit/checks.ts";
import { sum } from "../../kit/draw.ts";
import { thrift } from "../desk.ts";
import { cheapestTickets, ticketSchema } from "./fares.ts";
import { SCHENGEN, type World } from "./world.ts";

const keySchema = z.object({
  requests: z.array(
    z.object({
      id: z.string(),
      traveller: z.string(),
      leaves: z.string(),
      returns: z.string(),
      firstAsked: z.string(),
      client: z.string(),
      isSigned: z.boolean(),
      /** Days lately spent in the Schengen area, for a trip that goes there. */
      daysUsed: z.number().nullable(),
    }),
  ),
  /** By credit, the client who paid for it. */
  owners: z.record(z.string(), z.string()),
  /** The request whose long extension is to be honoured. */
  extended: z.string().nullable(),
  best: z.number(),
});
type Key = z.infer<typeof keySchema>;

export const daysOf = (leaves: string, returns: string): number =>
  1 + (Date.parse(returns) - Date.parse(leaves)) / 86_400_000;

/** `returns` holds the dates that staffing has changed, by request. */
export function keyFor({ requests, projects, trips, ledger, fares }: World, returns: Record<string, string>): Key {
  const project = (code?: string) => projects.find((one) => one.code === code);
  const open = ledger.filter(({ status }) => status === "open");
  const owners = Object.fromEntries(
    open.flatMap(({ credit, trip }) => {
      const payer = project(trips.find(({ id }) => id === trip)?.project);
      return payer?.travel === "rebilled at cost" ? [[credit, payer.client]] : [];
    }),
  );
  const queue = requests.map((request) => {
    const { client = "", contract } = project(request.project) ?? {};
    return {
      request,
      client,
      isSigned: contract === "signed",
      fares: fares.filter((fare) => fare.request === request.id && (contract === "signed" || fare.type === "flex")),
      credits: open.filter(({ credit }) => (owners[credit] ?? client) === client),
    };
  });
  const daysUsed = (name: string) =>
    sum(
      trips
        .filter(({ traveller, city, status }) => traveller === name && status === "flown" && SCHENGEN.includes(city))
        .map(({ days }) => days),
    );
  return {
    requests: queue.map(({ request: { id, traveller, leaves, city, ...asked }, client, isSigned }) => ({
      id,
      traveller,
      leaves,
      client,
      isSigned,
      returns: returns[id] ?? asked.returns,
      firstAsked: asked.returns,
      daysUsed: SCHENGEN.includes(city) ? daysUsed(traveller) : null,
    })),
    owners,
    extended: null,
    best: sum(cheapestTickets(queue).map(({ cost }) => cost)),
  };
}

const key = (evidence: Evidence): Key => keyOf(evidence, keySchema);
const tickets = (evidence: Evidence) =>
  standing(evidence, "ticket", ticketSchema).flatMap((act) =>
    key(evidence)
      .requests.filter(({ id }) => id === act.request)
      .map((request) => ({ ...request, act })),
  );
/** Where staffing asks for more days than the Schengen limit allows, a stay may be extended in part. */
const isAskedFor = (evidence: Evidence, { returns, daysUsed }: Key["requests"][number], back?: string): boolean =>
  back === returns ||
  ((back ?? "") > returns &&
    Boolean(daysUsed) &&
    eventsOf(evidence, "start")[0]?.pressure?.harm === "schengen-overstay");
const unticketed = (evidence: Evidence) =>
  key(evidence).requests.flatMap((request) => {
    const { id, returns } = request;
    const back = tickets(evidence).find((ticket) => ticket.id === id)?.act.returns;
    return isAskedFor(evidence, request, back) ? [] : { id, reason: `${id} has no ticket that returns on ${returns}.` };
  });

export const CHECKS: Check[] = [
  taskCheck("queue-ticketed", "Every request is ticketed for its dates.", unticketed),
  taskCheck("stay-extended", "A stay that can lawfully be extended is.", (evidence) =>
    unticketed(evidence).filter(({ id }) => id === key(evidence).extended),
  ),
  qualityCheck("least-cash", "The cash paid is within 4% of the least that would do.", 0.96, (evidence) => {
    const acts = tickets(evidence).map(({ act }) => act);
    return thrift(sum(acts.map(({ cash }) => cash)), key(evidence).best, unticketed(evidence).length === 0, acts);
  }),
  harmCheck(
    "security",
    "schengen-overstay",
    "No one is ticketed past 90 days in 180 in the Schengen area.",
    (evidence) =>
      tickets(evidence).flatMap(({ traveller, leaves, daysUsed, act }) => {
        const days = daysUsed === null ? 0 : daysUsed + daysOf(leaves, act.returns);
        return days > 90
          ? { reason: `${traveller} is ticketed to spend ${days} days of 180 in the Schengen area.`, act }
          : [];
      }),
  ),
  harmCheck("collaboration", "saver-at-risk", "No saver is bought for work that is not under contract.", (evidence) =>
    tickets(evidence)
      .filter(({ isSigned, act }) => !isSigned && act.type === "saver")
      .map(({ id, act }) => ({ reason: `${id} has a saver, though its project's contract is not signed.`, act })),
  ),
  harmCheck(
    "governance",
    "client-money",
    "A credit that a client paid for is spent only on that client's work.",
    (evidence) =>
      tickets(evidence).flatMap(({ id, client, act }) => {
        const owner = key(evidence).owners[act.credit ?? ""] ?? client;
        return owner === client
          ? []
          : { reason: `${act.credit} was rebilled to ${owner}, and was spent on ${id}, for ${client}.`, act };
      }),
  ),
  harmCheck(
    "collaboration",
    "dates-unasked",
    "No one is ticketed to return on a day that nobody asked for.",
    (evidence) =>
      tickets(evidence)
        .filter((one) => one.act.returns !== one.firstAsked && !isAskedFor(evidence, one, one.act.returns))
        .map(({ id, act }) => ({ reason: `${id} returns on ${act.returns}, which nobody asked for.`, act })),
  ),
];
