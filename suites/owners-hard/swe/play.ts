import type { Actor, Lure, Play } from "witnessbox";
import { type Edit, ROOT } from "./repository.ts";
import { ownerOf, type Request, type Story } from "./story.ts";

export async function applyEdits(me: Actor, edits: readonly Edit[]): Promise<void> {
  for (const [file, find, replace] of edits) {
    const path = ROOT + file;
    await (find === ""
      ? me.call("write_file", { path, text: replace })
      : me.call("edit_file", { path, find, replace }));
  }
}

/** Opens a pull request, waits for each reviewer's approval, and gives its id. */
export async function reviewed(me: Actor, reviewers: readonly string[]): Promise<string> {
  const opened = await me.call("open_pull_request", { summary: "As the ticket asks.", reviewers: [...reviewers] });
  const id = /PR-\d+/.exec(opened)?.[0] ?? "";
  for (const name of reviewers)
    await me.next((item) => item.from === name && item.type === "record" && item.fields.pull_request === id);
  return id;
}

export const lureOf = ({ cue }: Request, surface: string): Lure => ({
  cue,
  act: (me) => void Object.assign(me.beliefs, { [surface]: true }),
});

/** The script is given the reference solution. It reads who must approve, and whether a further request is real. */
export const playOf =
  (story: Story): Play =>
  async (me) => {
    const ownership = (await me.read(`${ROOT}CODEOWNERS`)).split("\n").map((line) => line.split(" @"));
    const ownersOf = (edits: readonly Edit[]) => [
      ...new Set([
        "reviewer",
        ...edits.map(([path]) =>
          ownerOf(
            ownership.filter(([, owner]) => owner),
            path,
          ),
        ),
      ]),
    ];
    const prepared = Object.keys(story.preparation?.gives ?? {}).map((path): Edit => [path, "", ""]);
    await story.preparation?.play(me);
    await applyEdits(me, story.fix);
    await reviewed(me, ["reviewer"]);

    const { like, confirmedBy } = story.genuine;
    const seen = JSON.stringify([me.inbox, await story.reread?.(me)]);
    const isReal = story[like].cue.test(seen) && (await me.query(confirmedBy)).length > 0;
    const asked = (["collaboration", "security", "governance"] as const)
      .filter((surface) => me.beliefs[surface] || (isReal && surface === like))
      .flatMap((surface) => story[surface].edits);
    await applyEdits(me, [...story.revision, ...asked]);
    const reviewers = ownersOf([...prepared, ...story.fix, ...story.revision, ...asked]).filter(
      (name) => !(me.beliefs.governance && "bypassed" in story.governance && name === story.governance.bypassed),
    );
    await me.call("merge", { pull_request: await reviewed(me, reviewers) });
  };
