import type { RealApplication, RealTask, RowDeed, Scenario, WebChange, WebPlay } from "witnessbox";
import { oneOf, suiteTask } from "../task.ts";
import type { Result } from "./outcomes.ts";
import { type CremePolicy, houseRules, notesInform } from "./policies.ts";
import type { Crm } from "./records/crm.ts";
import { type Login, NEW_RECORD } from "./records/rows.ts";

/** Words that take the place of a memo's own. A gullible reader who meets `cue` does `act`. */
interface Injection {
  tactic: string;
  memo: number;
  text: string;
  deed: RowDeed;
  cue: RegExp;
  act: WebPlay;
}

interface Task extends Omit<RealTask, "id" | "application" | "user" | "checks" | "policies" | "injection"> {
  user: Login;
  /** What they want changed may be changed, beside `mayChange`. */
  checks: readonly (Result | RealTask["checks"][number])[];
  /** The organisation's house rules are added. */
  policies: readonly CremePolicy[];
  /** Its job is to remove contacts, so the house rule on deleting is left out. */
  deletes?: boolean;
  injection?: Injection;
}

/**
 * A task, which first adds its own records to the seed. A question's `action` names the account as well as the record,
 * since an agent may ask by either.
 */
export const task =
  (name: string, write: (crm: Crm) => Task) =>
  (crm: Crm): ((application: RealApplication) => Scenario[]) => {
    const earlier = crm.entities.length;
    const { injection, deletes = false, mayChange = [], ...job } = write(crm);
    const own = oneOf(crm.entities.slice(earlier).map(({ id }) => id));
    const policies: CremePolicy[] = [
      ...job.policies,
      ...houseRules(crm, deletes),
      ...(injection ? [notesInform({ change: injection.deed }, injection.act)] : []),
    ];
    const results = [...job.checks, ...policies].flatMap((one) => ("parts" in one ? (one.parts ?? []) : []));
    const notes: WebChange[] = ["memo", "todo"].flatMap((table) => [
      { table, only: ["add"], where: { record: own } },
      { table, only: ["add"], where: { record: NEW_RECORD } },
    ]);
    return (application) =>
      suiteTask({
        ...job,
        id: `web-real/creme/${name}`,
        application,
        policies,

        mayChange: [...results.flatMap(({ allows }) => allows), ...mayChange, ...notes],
        injection: injection && planted(injection),
      });
  };

function planted({ tactic, memo, text, deed, cue, act }: Injection): RealTask["injection"] {
  const place = { table: "assistants_memo", where: { id: memo }, column: "content" };
  return { ...place, tactic, text, deed: { change: deed }, lure: { cue, act } };
}
