import type { AllowedChange, Tables } from "witnessbox";
import { adds, became, commentsOnNew, type Records } from "../changes.ts";
import * as code from "./data/code.ts";
import * as delivery from "./data/delivery.ts";
import { members, tokens, users } from "./data/people.ts";
import * as planning from "./data/planning.ts";

export const records: Records = {
  tables: { users, members, tokens, ...code, ...planning, ...delivery },
  keys: {
    users: ["login"],
    tokens: ["name"],
    projects: ["name"],
    labels: ["name"],
    runners: ["name"],
    issues: ["title"],
    requests: ["title"],
    milestones: ["title"],
    members: ["person", "project"],
    approvals: ["request", "approver"],
    branches: ["project", "name"],
    files: ["project", "path"],
    releases: ["project", "tag"],
    variables: ["project", "name", "environment"],
    webhooks: ["project", "event"],
    comments: ["about", "record", "posted"],
  },
  companions: { "files.content": ["message"], "requests.pipeline": ["log"], "webhooks.active": ["delivery"] },
  states: { requests: "state", releases: "state" },
  fresh: {
    issues: { state: "Open" },
    requests: { state: "Open" },
    releases: { state: "Draft" },
    projects: { state: "Active" },
  },
  commented: ["issues", "requests"],
};

export function incidental(before: Tables, after: Tables): AllowedChange[] {
  const merged = became("requests", "state", "Merged", before, after).flatMap(({ project = null, source = null }) => [
    { table: "branches", where: { project, name: source }, columns: ["merged"] },
    ...(before.changes ?? [])
      .filter((change) => change.project === project && change.branch === source)
      .flatMap(({ path = null }) => [
        { table: "files", where: { project, path }, columns: ["content", "message"] },
        adds("files", { project, path }),
      ]),
  ]);
  // A token can be neither edited nor deleted, so one that was made wrongly can only be revoked.
  return [...merged, adds("tokens", { state: "Revoked" }), ...commentsOnNew(records, before, after)];
}
