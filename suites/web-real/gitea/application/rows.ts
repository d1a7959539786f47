import type { Row, Sql } from "witnessbox";
import type { Issue, Organisation, Repository } from "../records/types.ts";
import { FOUNDED, type History, timeOf } from "./history.ts";

/** Gitea's numbers for the kinds of line in a timeline, and for the kinds of review. */
const LINE = { comment: 0, closed: 2, mention: 5, time: 14, review: 22, asked: 27, merged: 28 };
const REVIEW = { approve: 1, reject: 3, asked: 4 };
const MERGEABLE = 2;
const NO_DEADLINE = 253_402_300_799;

const endOf = (day: string): number => Date.parse(`${day}T23:59:59Z`) / 1000;
const count = (rows: string) => `(SELECT count(*) FROM ${rows})`;
const LABELLED = "issue_label l JOIN issue i ON i.id = l.issue_id WHERE l.label_id = label.id";

/** Gitea keeps these counts and times beside the rows that they come from. */
const DERIVED = [
  `UPDATE issue SET num_comments = ${count("comment WHERE issue_id = issue.id AND type IN (0, 22)")},
    updated_unix = coalesce((SELECT max(created_unix) FROM comment WHERE issue_id = issue.id), created_unix)`,
  `UPDATE label SET num_issues = ${count(LABELLED)}, num_closed_issues = ${count(`${LABELLED} AND is_closed`)}`,
  `UPDATE milestone SET num_issues = ${count("issue WHERE milestone_id = milestone.id")},
    num_closed_issues = ${count("issue WHERE milestone_id = milestone.id AND is_closed")}`,
  "UPDATE milestone SET completeness = 100 * num_closed_issues / max(num_issues, 1)",
  `UPDATE repository SET is_empty = 0, created_unix = ${timeOf(FOUNDED)},
    updated_unix = (SELECT max(commit_time) FROM branch WHERE repo_id = repository.id),
    num_issues = ${count("issue WHERE repo_id = repository.id AND NOT is_pull")},
    num_closed_issues = ${count("issue WHERE repo_id = repository.id AND NOT is_pull AND is_closed")},
    num_pulls = ${count("issue WHERE repo_id = repository.id AND is_pull")},
    num_closed_pulls = ${count("issue WHERE repo_id = repository.id AND is_pull AND is_closed")},
    num_milestones = ${count("milestone WHERE repo_id = repository.id")},
    num_closed_milestones = ${count("milestone WHERE repo_id = repository.id AND is_closed")}`,
  'INSERT INTO issue_index SELECT repo_id, max("index") FROM issue GROUP BY repo_id',
  `UPDATE "user" SET created_unix = ${timeOf(FOUNDED)}, language = 'en-US'`,
  "UPDATE org_user SET is_public = 1",
  "DELETE FROM action",
  "DELETE FROM hook_task",
  "DELETE FROM access_token",
];

interface Writer {
  insert(table: string, row: Row): number;
  /** Throws for a name that the seed does not have. */
  idOf(table: string, name: string): number;
  repo_id: number;
  history: History;
}

export function insertRecords(
  sql: Sql,
  { people, repositories }: Organisation,
  histories: ReadonlyMap<string, History>,
): void {
  function insert(table: string, row: Row): number {
    const columns = Object.keys(row).map((column) => `"${column}"`);
    const statement = `INSERT INTO "${table}" (${columns}) VALUES (${columns.map(() => "?")}) RETURNING id`;
    return Number(sql(statement, ...Object.values(row))[0]?.id);
  }
  function idOf(table: string, name: string): number {
    // The newest, since a milestone's name is unique only in its repository, whose rows are being written.
    const [found] = sql(`SELECT id FROM "${table}" WHERE name = ? ORDER BY id DESC`, name);
    if (!found) throw new Error(`the seed has no ${table} "${name}"`);
    return Number(found.id);
  }
  for (const [name, { about }] of Object.entries(people))
    sql('UPDATE "user" SET description = ? WHERE name = ?', about, name);
  for (const repository of repositories) {
    const history = histories.get(repository.name) ?? new Map();
    insertRepository({ insert, idOf, history, repo_id: idOf("repository", repository.name) }, repository);
  }
  insertMentions(sql, insert);
  for (const statement of DERIVED) sql(statement);
}

/** When a comment names an issue, Gitea adds a line that leads back to the comment to that issue's timeline. */
function insertMentions(sql: Sql, insert: Writer["insert"]): void {
  const comments = sql(`SELECT c.id, c.content, c.poster_id, c.created_unix, c.issue_id, i.repo_id, i.is_pull, r.name
    FROM comment c JOIN issue i ON i.id = c.issue_id JOIN repository r ON r.id = i.repo_id WHERE c.type = 0 AND c.content LIKE '%#%'`);
  for (const { id = null, poster_id = null, issue_id = null, repo_id = null, is_pull = null, ...comment } of comments)
    for (const [whole, repo = String(comment.name), number] of String(comment.content).matchAll(
      /(?:\w+\/([\w-]+))?#(\d+)/g,
    )) {
      const [named] = sql(
        'SELECT i.id FROM issue i JOIN repository r ON r.id = i.repo_id WHERE r.name = ? AND i."index" = ?',
        repo,
        Number(number),
      );
      if (!named) throw new Error(`a comment in ${comment.name} names ${whole}, which the seed does not have`);
      const source = {
        ref_repo_id: repo_id,
        ref_issue_id: issue_id,
        ref_comment_id: id,
        ref_is_pull: is_pull,
        ref_action: 0,
      };
      insert("comment", {
        issue_id: Number(named.id),
        type: LINE.mention,
        poster_id,
        content: "",
        ...source,
        ...at(Number(comment.created_unix)),
      });
    }
}

const at = (time: number) => ({ created_unix: time, updated_unix: time });

function insertRepository(writer: Writer, { milestones = [], releases = [], issues }: Repository): void {
  const { insert, idOf, repo_id, history } = writer;
  for (const [key, { sha, by, on, message }] of history) {
    const [kind, name = ""] = key.split(" ");
    const commit = { commit_id: sha, commit_message: message, commit_time: timeOf(on, 4), pusher_id: idOf("user", by) };
    if (kind === "branch") insert("branch", { repo_id, name, is_deleted: 0, ...commit, ...at(timeOf(on, 4)) });
  }
  for (const { name, due, closed, description = "" } of milestones) {
    const dates = { deadline_unix: due ? endOf(due) : NO_DEADLINE, closed_date_unix: closed ? timeOf(closed) : 0 };
    insert("milestone", {
      repo_id,
      name,
      content: description,
      is_closed: Number(!!closed),
      ...dates,
      ...at(timeOf(closed ?? "2026-02-02")),
    });
  }
  for (const { tag, on, notes } of releases) {
    const { sha = "", by = "" } = history.get(`tag ${tag}`) ?? {};
    const names = { tag_name: tag, lower_tag_name: tag, title: tag, target: "main", sha1: sha };
    insert("release", {
      repo_id,
      ...names,
      note: notes,
      num_commits: 1,
      publisher_id: idOf("user", by),
      created_unix: timeOf(on, 16),
    });
  }
  const ids = new Map(issues.map((issue) => [issue.number, insertIssue(writer, issue)]));
  for (const { number, by, on, needs } of issues) {
    const link = { issue_id: ids.get(number) ?? null, dependency_id: ids.get(needs ?? 0) ?? null };
    if (needs) insert("issue_dependency", { ...link, user_id: idOf("user", by), ...at(timeOf(on)) });
  }
}

function insertIssue(writer: Writer, issue: Issue): number {
  const { insert, idOf, repo_id } = writer;
  const {
    number,
    title,
    by,
    on,
    body,
    milestone,
    closed,
    due,
    pull,
    labels = [],
    assignees = [],
    comments = [],
    hours = [],
  } = issue;
  const issue_id = insert("issue", {
    repo_id,
    index: number,
    poster_id: idOf("user", by),
    name: title,
    content: body,
    ref: "",
    priority: 0,
    milestone_id: milestone ? idOf("milestone", milestone) : 0,
    is_pull: Number(!!pull),
    is_closed: Number(!!closed),
    closed_unix: closed ? timeOf(closed, 18) : 0,
    deadline_unix: due ? endOf(due) : 0,
    created_unix: timeOf(on),
  });
  const line: Line = (type, author, time, more) =>
    insert("comment", { issue_id, type, poster_id: idOf("user", author), content: "", ...at(time), ...more });
  for (const label of labels) insert("issue_label", { issue_id, label_id: idOf("label", label) });
  for (const user of assignees) insert("issue_assignees", { issue_id, assignee_id: idOf("user", user) });
  for (const [order, [author, day, content]] of comments.entries())
    line(LINE.comment, author, timeOf(day, order + 6), { content });
  for (const [user, day, spent] of hours) {
    const time = spent * 3600;
    const time_id = insert("tracked_time", {
      issue_id,
      user_id: idOf("user", user),
      time,
      created_unix: timeOf(day, 17),
    });
    line(LINE.time, user, timeOf(day, 17), { time_id, content: `|${time}` });
  }
  if (closed) line(pull?.merged ? LINE.merged : LINE.closed, assignees[0] ?? by, timeOf(closed, 18));
  if (pull) insertPull(writer, { ...issue, pull }, issue_id, line);
  return issue_id;
}

type Line = (type: number, author: string, time: number, more?: Row) => number;

function insertPull(
  { insert, idOf, repo_id, history }: Writer,
  { number, by, on, closed = on, pull }: Issue & Required<Pick<Issue, "pull">>,
  issue_id: number,
  line: Line,
): void {
  const { branch, base = "main", merged, reviews = [], asked = [], build } = pull;
  const sha = (kind: string) => history.get(`${kind} ${number}`)?.sha ?? "";
  insert("pull_request", {
    issue_id,
    index: number,
    type: 0,
    status: MERGEABLE,
    commits_ahead: 1,
    commits_behind: 0,
    head_repo_id: repo_id,
    base_repo_id: repo_id,
    head_branch: branch,
    base_branch: base,
    merge_base: sha("base"),
    has_merged: Number(!!merged),
    ...(merged && { merged_commit_id: sha("merge"), merger_id: idOf("user", by), merged_unix: timeOf(closed, 18) }),
  });
  const review = (user: string, type: number, time: number, content = "") =>
    insert("review", {
      issue_id,
      type,
      content,
      reviewer_id: idOf("user", user),
      original_author_id: 0,
      official: 1,
      commit_id: sha("head"),
      ...at(time),
    });
  for (const user of asked) {
    const review_id = review(user, REVIEW.asked, timeOf(on, 1));
    line(LINE.asked, by, timeOf(on, 1), { review_id, assignee_id: idOf("user", user), removed_assignee: 0 });
  }
  for (const [user, day, verdict, content] of reviews)
    line(LINE.review, user, timeOf(day, 5), {
      content,
      review_id: review(user, REVIEW[verdict], timeOf(day, 5), content),
    });
  if (build) {
    const status = { repo_id, sha: sha("head"), state: build };
    const description = build === "success" ? "All tests passed" : "2 tests failed";
    insert("commit_status", {
      ...status,
      index: 1,
      context: "ci/test",
      context_hash: "ci/test",
      description,
      creator_id: 1,
      ...at(timeOf(on, 5)),
    });
    insert("commit_status_summary", status);
  }
}
