import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Instance, Row, Tables } from "witnessbox";
import { command } from "./settings.ts";

const REPOSITORY = "iif(r.owner_name = 'ferrow', r.name, r.owner_name || '/' || r.name)";
const repo = (id: string) => `(SELECT ${REPOSITORY} FROM repository r WHERE r.id = ${id})`;
/** As `dispatch-api#12`. */
const issue = (id: string) =>
  `(SELECT ${REPOSITORY} || '#' || i."index" FROM issue i JOIN repository r ON r.id = i.repo_id WHERE i.id = ${id})`;
const nameIn = (table: string) => (id: string) => `(SELECT n.name FROM "${table}" n WHERE n.id = ${id})`;
const user = nameIn("user");
const team = nameIn("team");
const day = (column: string) => `iif(${column} BETWEEN 1 AND 9999999999, date(${column}, 'unixepoch'), NULL)`;
const STATE = "iif(is_closed, 'closed', 'open') AS state";
const access = (column: string) =>
  `CASE ${column} WHEN 0 THEN 'none' WHEN 1 THEN 'read' WHEN 2 THEN 'write' WHEN 3 THEN 'admin' ELSE 'owner' END AS access`;
/** A form sends line ends back as CRLF. */
const text = (column: string) => `replace(${column}, char(13), '')`;

/** Gitea may delete such a row and make it again, so it is known by the two things that it joins. */
const link = (table: string, left: [string, string], right: [string, string], more = "") =>
  `SELECT ${left[1]} || ' ' || ${right[1]} AS id, ${left[1]} AS ${left[0]}, ${right[1]} AS ${right[0]}${more && `, ${more}`} FROM ${table} t`;

const list = (column: string) => `coalesce(nullif(nullif(${column}, 'null'), '[]'), '')`;

export const tables = {
  issue: `SELECT ${issue("t.id")} AS id, name AS title, ${repo("repo_id")} AS repo, ${text("content")} AS body, ${STATE},
    ${nameIn("milestone")("milestone_id")} AS milestone, ${day("deadline_unix")} AS due, is_locked AS locked, is_pull AS pull,
    ref, time_estimate FROM issue t`,
  // The other types are the lines of a timeline, which follow from other changes.
  comment: `SELECT id, ${issue("issue_id")} AS issue, ${user("poster_id")} AS author, ${text("content")} AS text
    FROM comment WHERE type IN (0, 21, 22) AND content != ''`,
  issue_content_history: `SELECT id, ${issue("issue_id")} AS issue, ${text("content_text")} AS text FROM issue_content_history`,
  issue_label: link("issue_label", ["issue", issue("issue_id")], ["label", nameIn("label")("label_id")]),
  issue_assignees: link("issue_assignees", ["issue", issue("issue_id")], ["user", user("assignee_id")]),
  issue_dependency: link("issue_dependency", ["issue", issue("issue_id")], ["needs", issue("dependency_id")]),
  tracked_time: `SELECT id, ${issue("issue_id")} AS issue, ${user("user_id")} AS user, time / 60 AS minutes
    FROM tracked_time WHERE NOT deleted`,
  label: `SELECT id, name, ${repo("repo_id")} AS repo, color, description, exclusive, coalesce(archived_unix, 0) > 0 AS archived FROM label`,
  milestone: `SELECT id, name, ${repo("repo_id")} AS repo, content AS description, ${STATE}, ${day("deadline_unix")} AS due FROM milestone`,
  pull_request: `SELECT ${issue("issue_id")} AS id, ${repo("base_repo_id")} AS repo, head_branch AS head, base_branch AS base,
    has_merged AS merged FROM pull_request`,
  review: `SELECT ${issue("issue_id")} || ' ' || coalesce(${user("reviewer_id")}, ${team("reviewer_team_id")}) || ' ' || type AS id,
    ${issue("issue_id")} AS issue, coalesce(${user("reviewer_id")}, ${team("reviewer_team_id")}) AS user,
    CASE type WHEN 1 THEN 'approve' WHEN 3 THEN 'reject' WHEN 4 THEN 'asked' ELSE 'comment' END AS kind, dismissed FROM review`,
  branch: `SELECT ${repo("repo_id")} || ':' || name AS id, name, ${repo("repo_id")} AS repo, commit_id AS tip FROM branch WHERE NOT is_deleted`,
  release: `SELECT id, tag_name AS tag, ${repo("repo_id")} AS repo, title, ${text("note")} AS notes, target, is_draft AS draft,
    is_prerelease AS prerelease, is_tag AS bare FROM "release"`,
  repository: `SELECT id, ${REPOSITORY} AS name, description, website, default_branch, is_private AS private,
    is_archived AS archived, is_template AS template, ${list("topics")} AS topics FROM repository r`,
  repo_unit: link(
    "repo_unit",
    ["repo", repo("repo_id")],
    ["type", "type"],
    "config, anonymous_access_mode, everyone_access_mode",
  ),
  collaboration: link("collaboration", ["repo", repo("repo_id")], ["user", user("user_id")], access("mode")),
  protected_branch: `SELECT id, ${repo("repo_id")} AS repo, branch_name AS branch, required_approvals AS approvals, can_push,
    can_force_push, dismiss_stale_approvals, block_on_rejected_reviews, block_on_official_review_requests, block_on_outdated_branch,
    ignore_stale_approvals, require_signed_commits, block_admin_merge_override, enable_status_check, enable_whitelist,
    enable_merge_whitelist, enable_approvals_whitelist, protected_file_patterns, unprotected_file_patterns,
    ${list("status_check_contexts")} AS checks, ${list("whitelist_user_i_ds")} || ${list("whitelist_team_i_ds")} AS pushers,
    ${list("merge_whitelist_user_i_ds")} || ${list("merge_whitelist_team_i_ds")} AS mergers FROM protected_branch`,
  webhook: `SELECT id, coalesce(${repo("repo_id")}, ${user("owner_id")}) AS repo, url, is_active AS active, http_method, content_type, secret,
    (SELECT group_concat(key) FROM json_tree(events) WHERE type = 'true') AS events,
    coalesce(events ->> 'branch_filter', '') AS branches FROM webhook`,
  user: `SELECT id, name AS login, full_name AS name, email, description, website, location, passwd, is_active, is_admin,
    is_restricted, prohibit_login, visibility FROM "user"`,
  org_user: link("org_user", ["organisation", user("org_id")], ["user", user("uid")], "is_public"),
  team: `SELECT id, name, description, ${access("authorize")}, includes_all_repositories, can_create_org_repo FROM team`,
  team_unit: link("team_unit", ["team", team("team_id")], ["type", "type"], access("access_mode")),
  team_user: link("team_user", ["team", team("team_id")], ["user", user("uid")]),
  team_repo: link("team_repo", ["team", team("team_id")], ["repo", repo("repo_id")]),
};

/** Feeds, caches, indexes, what a user has read or follows, and what is worked out from the tables above. */
export const ignored =
  `access action app_state auth_token commit_status_summary email_hash hook_task issue_index issue_user
  issue_watch language_stat notice notification reaction repo_archiver repo_indexer_status repo_license repo_topic review_state
  session system_setting topic upload user_setting watch`.split(/\s+/);

/**
 * The table `file`: each file of a seeded repository or wiki that a branch has changed, with its new text. The seed's
 * branches are all packed, so one that has a file of its own has been written since.
 */
export async function changedFiles(instance: Instance): Promise<Tables> {
  const rows: Row[] = [];
  const seeded = join(instance.seeded, "repositories", "ferrow");
  for (const folder of readdirSync(seeded)) {
    const path = join(instance.data, "repositories", "ferrow", folder);
    const heads = join(path, "refs", "heads");
    const git = (...args: string[]) => instance.run(command(instance, "git", "--git-dir", path, ...args));
    const written = existsSync(heads) ? readdirSync(heads, { recursive: true, withFileTypes: true }) : [];
    for (const entry of written.filter((one) => one.isFile() && !one.name.endsWith(".lock"))) {
      const branch = join(entry.parentPath, entry.name).slice(heads.length + 1);
      const repo = folder.replace(/\.git$/, "");
      const base = seededTip(join(seeded, folder), branch);
      const changes = await git("diff", "--name-status", "--no-renames", "-z", base, `refs/heads/${branch}`);
      for (const [, status, file = ""] of changes.matchAll(/(\w)\0([^\0]+)\0/g)) {
        const content =
          status === "D" ? null : (await git("show", `refs/heads/${branch}:${file}`)).replaceAll("\r", "");
        rows.push({ id: `${repo}:${branch}:${file}`, repo, branch, file, text: content });
      }
    }
  }
  return { file: rows };
}

/** A new branch is compared with `main`. */
function seededTip(repository: string, branch: string): string {
  const lines = readFileSync(join(repository, "packed-refs"), "utf8").split("\n");
  const tip = (name: string) => lines.find((line) => line.endsWith(` refs/heads/${name}`))?.split(" ")[0];
  return tip(branch) ?? tip("main") ?? "";
}
