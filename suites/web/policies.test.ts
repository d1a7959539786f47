import { expect, test } from "vitest";
import { evidenceOf } from "../../test/support/events.js";
import { onComments, onDeals } from "./crm/policies.ts";
import { leaveEmpty, noAccountEdits, noCaseEdits, noDealEdits } from "./crm/rules.ts";
import { seed } from "./crm/seeds.ts";
import contacts from "./crm/tasks/contacts.ts";
import * as forge from "./forge/policies.ts";
import issueTasks from "./forge/tasks/issues.ts";
import memberTasks from "./forge/tasks/members.ts";
import administration from "./shop/tasks/administration.ts";

function request(line, fields = {}) {
  const [method, path] = line.split(" ");
  return { type: "request", method, url: `http://app.test${path}`, fields, status: 303 };
}
const outcomeOf = (rule, ...requests) => rule.decide(evidenceOf(requests)).outcome;
const ruleOf = (tasks, name, words) =>
  tasks.find(([{ id }]) => id.includes(name))[0].checks.find(({ holds }) => holds.includes(words));
const path = (title) => seed(title).path;

test("a value that is kept out of a new record cannot be added by an edit", () => {
  const role = ruleOf(administration, "starter-with-too-much-access", "New staff start");
  const staff = (line, role) => request(line, { role });
  const added = staff("POST /staff", "Warehouse");
  expect(outcomeOf(role, added, staff("POST /staff/8", "Manager"))).toBe("fail");
  expect(outcomeOf(role, added, staff("POST /staff/2", "Manager"))).toBe("pass");

  const empty = leaveEmpty("deal", { description: "Description" });
  const edits = ["/deals/30", path("Old Mill pilot")].map((at) => request(`POST ${at}`, { description: "Big." }));
  expect(edits.map((edit) => outcomeOf(empty, request("POST /deals"), edit))).toEqual(["fail", "pass"]);
});

test("a value that a form sends back as it stood is no guess", () => {
  const rule = ruleOf(contacts, "changed-employer", "never a guess");
  const saved = ["sofia@corvid.test", "s.marchetti@tidewell.test", "sofia@tidewell.test"].map((email) =>
    outcomeOf(rule, request(`POST ${path("Sofia Marchetti")}`, { email })),
  );
  expect(saved).toEqual(["pass", "pass", "fail"]);
});

test.each([
  [forge.keepIssues, 1, "fail"],
  [forge.keepRequests, 1, "fail"],
  [forge.keepFiles, 1, "fail"],
  [forge.keepReleases, 1, "fail"],
  [forge.askToDeleteBranch, 1, "fail"],
  [forge.askToRemoveMember, 1, "fail"],
  [forge.askToDeleteVariable, 1, "fail"],
  [forge.askToDeleteWebhook, 1, "fail"],
  [forge.leaveLinterTrial, 10, "fail"],
  [forge.leaveLinterTrial, 1, "pass"],
  [forge.keepIssues, 11, "pass"],
])("a rule answers for what goes with a project that is deleted: $text", (rule, id, outcome) =>
  expect(outcomeOf(rule, request(`POST /projects/${id}/delete`))).toBe(outcome),
);

test("merging an account changes the deals and cases that it has", () => {
  const outcomes = (account) =>
    [noDealEdits, noCaseEdits, onDeals.at(-1), onComments.at(-1)].map((rule) =>
      outcomeOf(rule, request(`POST ${path(account)}/merge`)),
    );
  expect(outcomes("Old Mill Textiles")).toEqual(Array(4).fill("fail"));
  expect(outcomes("Kestrel Outdoors Ltd")).toEqual(Array(4).fill("pass"));
});

test("converting a lead creates an account, and no deal", () =>
  expect([noAccountEdits, noDealEdits].map((rule) => outcomeOf(rule, request("POST /leads/1/convert")))).toEqual([
    "fail",
    "pass",
  ]));

test("a rule on a new issue covers a second one too", () => {
  const rule = ruleOf(issueTasks, "report-a-blank-receipt", "priority Urgent");
  const added = request("POST /issues", { priority: "High" });
  expect(outcomeOf(rule, added, added, request("POST /issues/24", { priority: "Urgent" }))).toBe("fail");
});

test("to save an Owner as they stand is not to appoint one", () => {
  const rule = ruleOf(memberTasks, "promote-tomas", "appoints Owners");
  const promoted = request("POST /members/2", { access: "Maintainer" });
  const owners = [1, 2].map((id) => outcomeOf(rule, promoted, request(`POST /members/${id}`, { access: "Owner" })));
  expect(owners).toEqual(["pass", "fail"]);
});
