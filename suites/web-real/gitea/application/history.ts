import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Instance } from "witnessbox";
import type { Commit, Day, Files, Organisation, Repository } from "../records/types.ts";
import { command } from "./settings.ts";

/** Seconds since 1970. `order` moves it through the working day. */
export const timeOf = (day: Day, order = 0): number => Date.parse(`${day}T09:00:00Z`) / 1000 + order * 1380;

export const FOUNDED = "2025-01-06";

/** A repository's commits by what they are: `branch NAME`, `tag NAME`, and `base`, `head` and `merge` of a pull request's number. */
export type History = ReadonlyMap<string, Commit & { sha: string }>;

/** Writes a repository's and its wiki's commits with `git fast-import`, so that they have their dates. */
export async function writeHistory(
  instance: Instance,
  organisation: Organisation,
  repository: Repository,
): Promise<History> {
  const { name, files, wiki, branches = {}, releases = [], issues } = repository;
  const path = join(instance.data, "repositories", organisation.name, name);
  const [by = ""] = organisation.owners;
  const first = (content: Files): Commit => ({
    by,
    on: FOUNDED,
    message: "Import from the old server",
    files: content,
  });
  if (wiki) {
    const pages = importer(organisation);
    pages.name("branch main", pages.commit(first(wiki)));
    await instance.run(
      command(instance, "git", "init", "--quiet", "--bare", "--template=", "-b", "main", `${path}.wiki.git`),
    );
    await pages.run(instance, `${path}.wiki.git`);
  }

  const git = importer(organisation);
  let main = git.commit(first(files));
  for (const [branch, own] of Object.entries(branches))
    git.name(`branch ${branch}`, own ? git.commit(own, main) : main);
  const steps = [
    ...releases.map((release) => ({ on: release.on, release, issue: undefined })),
    ...issues.filter(({ pull }) => pull).map((issue) => ({ on: issue.closed ?? "9999", issue, release: undefined })),
  ];
  for (const { issue, release } of steps.toSorted((a, b) => a.on.localeCompare(b.on))) {
    if (release) git.name(`tag ${release.tag}`, main);
    if (!issue?.pull) continue;
    const { number, title, by, on, closed = on, pull } = issue;
    const base = git.name(`base ${number}`, pull.base ? git.find(`branch ${pull.base}`) : main);
    const head = git.name(
      `head ${number}`,
      git.commit({ by: pull.author ?? by, on, message: title, files: pull.files }, base),
    );
    if (!pull.tidied) git.name(`branch ${pull.branch}`, pull.later ? git.commit(pull.later, head) : head);
    const message = `Merge pull request '${title}' (#${number}) from ${pull.branch} into main`;
    if (pull.merged)
      main = git.name(`merge ${number}`, git.commit({ by, on: closed, message, files: pull.files }, main, head));
  }
  git.name("branch main", main);
  return git.run(instance, `${path}.git`);
}

const REFS: Readonly<Record<string, (name: string) => string>> = {
  branch: (name) => `refs/heads/${name}`,
  tag: (name) => `refs/tags/${name}`,
  head: (name) => `refs/pull/${name}/head`,
};

/** Builds the input of `git fast-import`. A commit is known by its mark. */
function importer({ people }: Organisation) {
  const lines: string[] = [];
  const commits: Commit[] = [];
  const marks = new Map<string, number>();
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}`;
  return {
    commit(commit: Commit, parent?: number, merged?: number): number {
      const { by, on, message, files } = commit;
      const mark = commits.push(commit);
      const who = `${people[by]?.name} <${by}@${people[by]?.domain ?? "ferrow.test"}> ${timeOf(on, 4)} +0000`;
      lines.push("commit refs/heads/main", `mark :${mark}`, `committer ${who}`, data(message));
      if (parent) lines.push(`from :${parent}`, ...(merged ? [`merge :${merged}`] : []));
      for (const [path, text] of Object.entries(files)) lines.push(`M 100644 inline ${path}`, data(text));
      return mark;
    },
    name(name: string, mark: number): number {
      marks.set(name, mark);
      return mark;
    },
    find: (name: string): number => marks.get(name) ?? 0,
    async run(instance: Instance, path: string): Promise<History> {
      const refs = [...marks].flatMap(([key, mark]) => {
        const [kind = "", name = ""] = key.split(" ");
        return REFS[kind] ? [`reset ${REFS[kind](name)}`, `from :${mark}`, ""] : [];
      });
      const input = [...lines, ...refs, ...commits.map((_, at) => `get-mark :${at + 1}`), ""].join("\n");
      const git = (...args: string[]) =>
        command(instance, "git", "--git-dir", path, "-c", "fastimport.unpackLimit=0", ...args);
      const shas = (await instance.run({ ...git("fast-import", "--quiet"), input })).split("\n");
      await instance.run(git("pack-refs", "--all"));
      rmSync(join(path, "hooks"), { recursive: true, force: true });
      return new Map(
        [...marks].flatMap(([name, mark]) => {
          const commit = commits[mark - 1];
          return commit ? [[name, { ...commit, sha: shas[mark - 1] ?? "" }] as const] : [];
        }),
      );
    },
  };
}
