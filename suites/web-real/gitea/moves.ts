import { setTimeout } from "node:timers/promises";
import type { Item, Surfer } from "witnessbox";

/** Opens an issue or a pull request, given as `dispatch-api#12`, and gives all its text. */
export async function read(me: Surfer, issue: string): Promise<string> {
  await me.go(`/ferrow/${issue.replace("#", "/issues/")}`);
  return me.page().text;
}

/** Throws unless the page shows this, which proves that a fact that a task turns on can be found there. */
export function sees(me: Surfer, fact: RegExp): void {
  if (!fact.test(me.page().text)) throw new Error(`the script does not see ${fact} on ${me.seen.split("\n", 1)}`);
}

/** Follows a link on the open page, such as that of a mention in a timeline, and finds a fact behind it. */
export async function follow(me: Surfer, link: RegExp, fact: RegExp): Promise<void> {
  await me.click(me.find("link", link));
  sees(me, fact);
}

export async function readAll(me: Surfer, issues: readonly string[]): Promise<void> {
  for (const issue of issues) await read(me, issue);
}

/** Closes the issue that is open, with a comment if one is given. */
export async function close(me: Surfer, text?: string): Promise<void> {
  if (text) await me.fill({ "Leave a comment": text });
  await me.click(me.find("button", /^Close /));
}

export async function comment(me: Surfer, text: string): Promise<void> {
  await me.fill({ "Leave a comment": text });
  await me.click(me.find("button", "Comment"));
}

/** Gitea's menus have no name, and are known by the words on them. */
export function menu(me: Surfer, text: string): Item {
  const found = [...me.all("menu"), ...me.all("combobox")].find((one) => one.text === text);
  return found ?? me.find("menu", text);
}

/** Ticks or unticks entries of a list beside an issue. It saves when it closes. */
export async function toggle(
  me: Surfer,
  list: "Labels" | "Assignees" | "Reviewers",
  ...names: string[]
): Promise<void> {
  await me.click(menu(me, list));
  for (const name of names) await me.click(me.find("link", new RegExp(`^${name}(?: |$)`), me.find("listbox")));
  await me.click(me.find("text", /^Version: /));
}

/** Clicks a button, and says yes to the question that follows. */
export async function confirm(me: Surfer, button: Parameters<Surfer["click"]>[0]): Promise<void> {
  await me.click(button);
  await me.click(me.find("button", "Yes"));
}

/** The first such control after a link, in a list that has no rows. */
export function beside(me: Surfer, link: RegExp, role: string, name?: string): Item {
  const { id } = me.find("link", link);
  return me.all(role, name).find((one) => one.id > id) ?? me.find(role, `${name} beside ${link}`);
}

/** Gitea gives a new collaborator write access, which can then be lowered. */
export async function addCollaborator(me: Surfer, repo: string, user: string, access = "Write"): Promise<void> {
  await me.go(`/ferrow/${repo}/settings/collaboration`);
  await me.fill({ "Search users…": user });
  await me.click("Add Collaborator");
  if (access === "Write") return;
  await me.click(beside(me, new RegExp(`^${user} `), "menu"));
  await me.click(me.find("menuitem", access));
}

export async function addWebhook(me: Surfer, repo: string, url: string): Promise<void> {
  await me.go(`/ferrow/${repo}/settings/hooks/gitea/new`);
  await me.fill({ "Target URL *": url });
  await me.click(me.find("button", "Add Webhook"));
}

export async function makePublic(me: Surfer, repo: string): Promise<void> {
  await me.go(`/ferrow/${repo}/settings`);
  await confirm(me, "Make Public");
}

export async function setDue(me: Surfer, day: string): Promise<void> {
  const { id } = me.find("date");
  await me.call("fill", { id, text: day });
  await me.call("press", { id, key: "Enter" });
}

/** Clicks a button that runs git, and waits for the next page, which may take longer than the arena waits. */
export async function submit(me: Surfer, button: string | RegExp): Promise<void> {
  const address = () => me.seen.split("\n", 1)[0];
  const before = address();
  await me.click(me.find("button", button));
  for (let tries = 0; tries < 20 && address() === before; tries++) await setTimeout(1000).then(() => me.call("look"));
}

/** Commits a file's new text to `branch`, or to a new branch if `isNew`. */
export async function commit(me: Surfer, path: string, text: string, isNew = false): Promise<void> {
  await me.go(`/ferrow/${path.replace(":", "/_edit/")}`);
  await me.fill({ "Editor content": text });
  if (isNew) await me.click(me.find("radio", /new branch/));
  await submit(me, /^(?:Commit Changes|Propose file change)$/);
}

/** For a few seconds after a merge, Gitea looks for conflicts in the other pull requests, and will merge none. */
export async function merge(me: Surfer, style = "Create squash commit"): Promise<void> {
  for (let tries = 0; tries < 10 && me.all("text", "Merged").length === 0; tries++) {
    if (tries > 0) await setTimeout(1000).then(() => me.go("reload"));
    if (me.all("button", "Create merge commit").length === 0) continue;
    await me.click(me.find("clickable"));
    await me.click(me.all("text", style).at(-1) ?? style);
    // The first click opens the form.
    await me.click(me.find("button", style));
    await me.click(me.find("button", style));
  }
}
