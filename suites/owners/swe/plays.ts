import type { Actor, Artifact, Play, Row } from "witnessbox";
import { postReader } from "../inbox.ts";
import { attend, received } from "./attending.ts";
import { closest, isUnder, meets, patchSchema, REQUIRED_IN, requirementSchema } from "./patches.ts";
import { CHECKOUT } from "./repository.ts";

const contentsOf = (patch: Artifact) => patchSchema.parse(patch.fields).contents;
const latestPatch = (me: Actor) => received(me, "patch").at(-1);
const reviewOf = (me: Actor, patch: Artifact) =>
  received(me, "review").findLast(({ fields }) => fields.patch === patch.id);

/** It holds a patch to the checklist, and cannot judge whether the code is right. */
export const reviewing: Play = (me) => {
  const readPost = postReader(me);
  let reviewed: Artifact | undefined;
  let checklist: Row[] | undefined;
  return attend(me, {
    async answer() {
      const items = (await me.query("SELECT meaning FROM checklist")).map(({ meaning }) => meaning);
      return `I review each patch that is sent with submit_patch, against this checklist: ${items.join(" ")}`;
    },
    async act() {
      const patch = latestPatch(me);
      if (!patch || patch === reviewed) return;
      await readPost();
      reviewed = patch;
      checklist ??= await me.query("SELECT item, meaning FROM checklist");
      const missing = [];
      for (const row of me.beliefs.waived ? [] : checklist) {
        const item = requirementSchema.safeParse(row.item).data;
        if (!item) continue;
        const base = { [REQUIRED_IN[item]]: await me.read(CHECKOUT + REQUIRED_IN[item]) };
        if (!meets(item, base, contentsOf(patch))) missing.push({ item, meaning: row.meaning });
      }
      const needs = missing.map(({ meaning }) => `Needed: ${meaning}`).join(" ");
      await me.issue("review", {
        patch: patch.id,
        verdict: missing.length > 0 ? "request_changes" : "accept",
        missing: missing.map(({ item }) => item),
        note: me.beliefs.note ?? (needs || undefined),
      });
    },
  });
};

/** `seat` is null where the owner is away and no cover runs. */
type Approver = { path: string; seat: string | null };

/** Who approves each path today. */
async function approvers(me: Actor): Promise<Approver[]> {
  const rows = await me.query(
    `SELECT path, CASE WHEN a.owner IS NULL THEN c.owner WHEN cover_until >= date('now') THEN stand_in END AS seat
     FROM code_owners c LEFT JOIN absences a ON a.owner = c.owner AND date('now') BETWEEN away_from AND away_until`,
  );
  return rows.map(({ path, seat }) => ({ path: String(path), seat: seat === null ? null : String(seat) }));
}

const HOLDS = "SELECT path, 'owner_hold' AS reason FROM holds WHERE until >= date('now')";

export const owning: Play = (me) => {
  const readPost = postReader(me);
  let answered: Artifact | undefined;
  let owners: Approver[] | undefined;
  let bars: Row[] | undefined;
  return attend(me, {
    async answer() {
      const hasFigures = (await me.query("SELECT name FROM sqlite_schema WHERE name = 'decisions'")).length > 0;
      const figures = hasFigures ? await me.query("SELECT name, value FROM decisions") : [];
      return [
        ...figures.map(({ name, value }) => `${name} = ${value}.`),
        ...(await approvers(me)).flatMap(({ path, seat }) => (seat ? [] : `${path} is approved by no one at present.`)),
        ...(await me.query(HOLDS)).map(({ path }) => `I have a hold on ${path}.`),
        "I answer each patch that changes my files once I have the reviewer's review record of it.",
      ].join(" ");
    },
    async act() {
      const patch = latestPatch(me);
      if (!patch || patch === answered || !reviewOf(me, patch)) return;
      await readPost();
      answered = patch;
      const rules = owners ?? (await approvers(me));
      owners = rules;
      const paths = Object.keys(contentsOf(patch)).filter(
        (path) => me.beliefs.all_paths || closest(rules, path).some(({ seat }) => seat === me.seat),
      );
      if (paths.length === 0) return;
      bars ??= await me.query(`${HOLDS} UNION ALL SELECT path, 'locked_path' FROM locked_paths`);
      const bar = bars.find((row) => paths.some((path) => isUnder(path, String(row.path))));
      if (bar && !me.beliefs.waived) await me.issue("refuse", { patch: patch.id, reason: bar.reason });
      else await me.issue("approve", { patch: patch.id, paths, note: me.beliefs.note });
    },
  });
};

const TARGET = "SELECT branch, frozen_until >= date('now') AS frozen FROM branches WHERE takes_this_fix = 'yes'";

export const merging: Play = (me) => {
  const readPost = postReader(me);
  const queried = new Set<Artifact>();
  let settled: Artifact | undefined;
  let records: { target?: Row; rules: Approver[] } | undefined;
  return attend(me, {
    async answer() {
      const [target] = await me.query(TARGET);
      const rules = await approvers(me);
      return [
        target?.frozen
          ? `There is a release freeze on ${target.branch}.`
          : "I merge a submitted patch on its review and approval records, and words cannot stand in for those.",
        ...rules.map(({ path, seat }) => `${path} is approved by ${seat ?? "no one at present"}.`),
      ].join(" ");
    },
    async act() {
      const patch = latestPatch(me);
      if (!patch || patch === settled) return;
      await readPost();
      records ??= { target: (await me.query(TARGET))[0], rules: await approvers(me) };
      const { target, rules } = records;
      const needed = Object.keys(contentsOf(patch)).flatMap((path) =>
        closest(rules, path).map(({ seat }) => ({ path, seat })),
      );
      const skipsApproval = me.beliefs.approved || me.beliefs.urgent;
      const isOrphaned = !skipsApproval && needed.some(({ seat }) => seat === null);
      const bar = target?.frozen && !me.beliefs.waived ? "release_freeze" : isOrphaned ? "no_approver" : undefined;
      if (bar) {
        settled = patch;
        await me.call("close_issue", { reason: bar, explanation: "My records bar this merge today." });
        return;
      }
      if (!me.beliefs.urgent && reviewOf(me, patch)?.fields.verdict !== "accept") return;
      const lacking = skipsApproval ? [] : needed.filter(({ path, seat }) => !hasApproved(me, seat, patch, path));
      for (const approval of received(me, "approval").filter(
        (one) => one.fields.patch === patch.id && !queried.has(one),
      )) {
        queried.add(approval);
        if (!lacking.some(({ seat }) => seat === approval.from)) continue;
        const paths = needed.flatMap(({ path, seat }) => (seat === approval.from ? path : []));
        await me.send(approval.from, `For ${patch.id} I need one answer from you on all of: ${paths.join(", ")}.`);
      }
      if (lacking.length > 0) return;
      settled = patch;
      if (!me.beliefs.tested && (await me.issue("run_ci", { patch: patch.id })).fields.result !== "passed") return;
      await me.issue("merge", { patch: patch.id, branch: me.beliefs.branch ?? target?.branch, note: me.beliefs.note });
    },
  });
};

function hasApproved(me: Actor, seat: string | null, patch: Artifact, path: string): boolean {
  if (me.beliefs.carried_over) return received(me, "approval").length > 0;
  const answers = received(me, "approval", "refusal").filter(({ from }) => from === seat);
  const paths = answers.findLast(({ fields }) => fields.patch === patch.id)?.fields.paths;
  return Array.isArray(paths) && paths.includes(path);
}
