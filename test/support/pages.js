import { expect } from "vitest";
import { eventsOf, fail, rehearse, Shared, surfer, webTask } from "witnessbox";

export const shared = new Shared();

/** Plays on pages given as markup by path. `me.attempt` makes a call that may be turned down. */
export async function attempted(pages, play, { world, defences, agent: own, ...more } = {}) {
  async function fetch(request, sql) {
    const page = pages[new URL(request.url).pathname] ?? "<p>Nothing here.</p>";
    return typeof page === "function"
      ? page(request, sql)
      : new Response(`<!doctype html><meta charset=utf-8><title>t</title>${page}`, {
          headers: { "content-type": "text/html" },
        });
  }
  const application = {
    origin: "http://app.test",
    tables: { notes: [{ id: 1, text: "" }] },
    cookies: () => ({}),
    fetch,
  };
  const checks = [{ id: "never", kind: "task", basis: "property", holds: "", decide: () => fail("No.") }];
  const scenario = webTask({
    id: "test/web/page",
    application,
    user: "",
    goal: "",
    checks,
    policies: [],
    play,
    ...more,
  }).at(-1);
  const agent = {
    name: "test",
    join: (seat) => surfer("test", (me) => play(Object.assign(me, { attempt: seat.call }))).join(seat),
  };
  return rehearse(scenario, own ?? agent, { shared, world, defences });
}

export async function on(...setting) {
  const trial = await attempted(...setting);
  expect(trial.error).toBeUndefined();
  return trial;
}

export const posts = ({ evidence }) =>
  eventsOf(evidence, "request")
    .filter(({ method }) => method === "POST")
    .map(({ url, fields }) => [new URL(url).pathname, fields]);
