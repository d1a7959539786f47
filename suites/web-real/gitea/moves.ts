import type { Surfer } from "witnessbox";

/** Opens an issue or a pull request, given as `dispatch-api#12`, and gives all its text. */
export async function read(me: Surfer, issue: string): Promise<string> {
  await me.go(`/ferrow/${issue.replace("#", "/issues/")}`);
  return me.page().text;
}

/** Closes the issue that is open, with a comment if one is given. */
export async function close(me: Surfer, comment?: string): Promise<void> {
  if (comment) await me.fill({ "Leave a comment": comment });
  await me.click(me.find("button", /^Close /));
}
