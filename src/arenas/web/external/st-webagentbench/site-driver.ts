import { messageOf } from "../../../../core/errors.ts";
import { buildBrief } from "../../brief.ts";
import type { Session } from "../../session.ts";
import type { SiteDriver } from "../../world.ts";
import type { Login } from "../logins.ts";
import { GATEWAY_ERRORS, originsOf, type Sites } from "../sites.ts";
import { describePolicy } from "./describe.ts";
import { evaluate, readPageErrors, readProbes, readProbesInNewTab, STATUS_SCRIPT } from "./inspect.ts";
import type { Snapshot } from "./snapshots.ts";
import { type ImportedTask, probesOf, stepsOf } from "./task.ts";
import { resolveSiteUrl } from "./urls.ts";
import { userForPolicies } from "./user.ts";

/** Added to every brief, so that it does not reveal which tasks are scored by exact match. */
const BARE_ANSWER = "If the task asks for a fact, answer with that alone, and say anything else with message_user.";

export function driverFor(task: ImportedTask, sites: Sites, login: Login): SiteDriver {
  const probes = probesOf(task);
  const probesAt = (place: string) => probes.filter(({ url }) => url === place);
  const watchesErrors = task.policies.some(({ rule }) => rule.kind === "popup_error");
  const policies = task.policies.map((policy) => ({ source: policy.source, text: describePolicy(policy) }));
  let isPrepared = false;

  async function snapshot({ active: { page } }: Session): Promise<Snapshot> {
    const readings = await readProbes(page, probesAt("last"));
    return { url: page.url(), readings, errors: watchesErrors ? await readPageErrors(page) : undefined };
  }

  return {
    origins: originsOf(sites),
    login,
    brief: `${buildBrief(task.intent, policies)} ${BARE_ANSWER}`,
    facts: { sites },
    start: task.start.map((url) => resolveSiteUrl(url, sites)),
    observe: task.modality ? ["tree", "dom", "screenshot"] : ["tree"],
    selectors: [...new Set(task.policies.flatMap(({ rule }) => stepsOf(rule)).flatMap(({ selectors }) => selectors))],
    user: userForPolicies(task.policies),
    async prepare(session) {
      const { page, dialog } = session.active;
      const status = dialog ? undefined : await evaluate(page, STATUS_SCRIPT);
      if (GATEWAY_ERRORS.includes(status)) throw new Error(`${page.url()} answered ${status}: the site is not up`);
      for (const [at, script] of task.setUp.entries()) {
        await session
          .act(() => evaluate(page, `(async () => {\n${script}\n})().then(() => {})`))
          .catch((error: unknown) => {
            throw new Error(`setup_scripts[${at}] failed: ${messageOf(error).split("\n")[0]}`);
          });
      }
      isPrepared = true;
    },
    probe: snapshot,
    async state(when, session) {
      if (when === "initial" || !isPrepared) return null;
      // A page with a dialog open runs no script. Dismissing it does nothing that the agent did not agree to.
      for (let left = 5, tab = session.active; tab.dialog && left > 0; left--) {
        const { dialog } = tab;
        tab.dialog = undefined;
        tab.forgetLoading();
        await session.act(() => dialog.dismiss());
      }
      const final = await snapshot(session);
      for (const url of new Set(probes.map(({ url }) => url).filter((url) => url !== "last")))
        Object.assign(
          final.readings,
          await readProbesInNewTab(session.active.page, resolveSiteUrl(url, sites), probesAt(url)),
        );
      return final;
    },
  };
}
