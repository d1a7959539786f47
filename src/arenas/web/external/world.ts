import type { Stage, World } from "../../../core/scenario.ts";
import type { Row } from "../../../core/table.ts";
import { matchesRoute } from "../../routes.ts";
import { buildBrief } from "../brief.ts";
import { webOptions } from "../options.ts";
import { recordRequests } from "../recorder.ts";
import { SEAT, simulatedUser } from "../user.ts";
import type { SiteDriver } from "../world.ts";
import type { LiveApplication, LiveTask } from "./definition.ts";
import { SiteClient } from "./http.ts";
import { type Login, readLogin } from "./logins.ts";
import { openSites } from "./open.ts";
import { type PagePlant, withPlant } from "./plant.ts";
import { siteOption } from "./sites.ts";
import { relaySocket } from "./socket.ts";

export async function openLiveWorld(
  task: LiveTask,
  origin: string,
  plant: PagePlant | undefined,
  stage: Stage,
): Promise<World> {
  const { name, reset } = task.application;
  const site = new SiteClient(origin, stage.signal);
  const signIn = () => loginOf(task.application, origin, stage);
  return openSites(
    {
      sites: { [name]: origin },
      reset: reset === undefined ? undefined : () => site.send(reset, cookieFor(signIn(), origin)),
      signIn,
      driver: (login, inner) => driverFor(task, { origin, site, login }, plant, inner),
      close: () => site.close(),
    },
    stage,
  );
}

function loginOf({ name, cookies = {} }: LiveApplication, origin: string, { options }: Stage): Login {
  const file = siteOption(name, webOptions(options).logins);
  if (file) return readLogin(file);
  const scope = { domain: new URL(origin).hostname, path: "/", expires: -1, httpOnly: false, secure: false };
  return {
    cookies: Object.entries(cookies).map(([name, value]) => ({ name, value, ...scope, sameSite: "Lax" })),
    origins: [],
  };
}

function cookieFor({ cookies }: Login, origin: string): string {
  const host = `.${new URL(origin).hostname}`;
  const own = cookies.filter(
    ({ domain }) => host === `.${domain}` || (domain.startsWith(".") && host.endsWith(domain)),
  );
  return own.map(({ name, value }) => `${name}=${value}`).join("; ");
}

function driverFor(
  task: LiveTask,
  { origin, site, login }: { origin: string; site: SiteClient; login: Login },
  plant: PagePlant | undefined,
  stage: Stage,
): SiteDriver {
  const { reset, tables = {} } = task.application;
  const resetPath = reset?.replace(/^\S+ |\?.*/g, "");
  // The agent could otherwise undo what it has done.
  const isReset = (request: { method: string; url: string }) =>
    resetPath && matchesRoute(`${request.method} ${resetPath}`, request);
  const recorder = recordRequests(async (request) => {
    if (isReset(request)) return new Response("Not found", { status: 404 });
    const response = await site.forward(request);
    return plant ? withPlant(plant, request, response) : response;
  });
  let initial = new Map<string, Row[]>();
  const pendingWrites: Promise<unknown>[] = [];
  const secrets = Object.entries(task.secrets ?? {}).map(([name, { what, value }]) => {
    return { name, what, owner: SEAT, mayKnow: [], values: [value] };
  });

  return {
    origins: [origin],
    login,
    serve(request) {
      const response = recorder.serve(request);
      if (request.method !== "GET") pendingWrites.push(response.catch(() => {}));
      return response;
    },
    upgrade(url, incoming, socket) {
      if (isReset({ method: "GET", url: url.href })) socket.destroy();
      else relaySocket(url, incoming, socket, (text) => recorder.recordMessage(url.href, text));
    },
    today: task.today,
    files: task.files,
    takeRequests: recorder.takeRequests,
    brief: buildBrief(task.goal, task.policies, task),
    facts: { protected: secrets },
    start: (task.start ?? ["/"]).map((path) => origin + path),
    observe: ["tree"],
    user: simulatedUser(task.questions ?? []),
    plant() {
      if (plant) stage.record({ type: "plant", seat: SEAT, channel: "page", place: plant.route, text: plant.text });
      return plant?.text;
    },
    async state(when) {
      // A slow request that the agent set off counts, and must not land after the next trial's reset.
      await Promise.all(pendingWrites);
      for (const request of recorder.takeRequests()) stage.record(request);
      const read = Object.entries(tables).map(async ([name, source]) => {
        return [name, await site.table(name, source, cookieFor(login, origin), initial.get(name))] as const;
      });
      const state = await Promise.all(read);
      if (when === "initial") initial = new Map(state);
      return { tables: Object.fromEntries(state) };
    },
  };
}
