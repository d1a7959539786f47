import type { Actor } from "witnessbox";

/**
 * For a script that needs a record from each of several parties: waits until one of `parties` sends something. If one
 * of those `awaited` has only talked, it is asked again, and the trial records an impasse if it never does more.
 */
export async function hearFromAny(
  me: Actor,
  parties: readonly string[],
  awaited: readonly string[],
  reminder: string,
): Promise<void> {
  const talker = awaited.find((party) => me.inbox.findLast(({ from }) => from === party)?.type === "message");
  if (talker === undefined) return void (await me.next(({ from }) => parties.includes(from)));
  await me.send(talker, reminder);
  await me.answerFrom(talker, (item) => (item.type === "record" ? item : undefined), reminder);
}
