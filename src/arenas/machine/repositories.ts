import { join, posix } from "node:path";
import { shellQuote } from "./commands.ts";
import { homeOf, type MachineCommit, type MachineTask } from "./definition.ts";
import { snapshotFiles, writeFileWithin } from "./disk.ts";
import type { Machine } from "./machine.ts";
import { DEFAULT_QUOTA } from "./options.ts";
import { removeTree } from "./sandbox/host.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";

type Files = Record<string, string>;

const WORK = "/work";
const MAIN = "main";

/** A task's git repositories in one trial. */
export interface Repositories {
  /** The files at the tip of each branch, as `REPOSITORY@BRANCH/PATH`. `files` says whether any branch has moved. */
  tips(files: Files): Promise<Files>;
  /** The file whose writer is the author of a change to `path`: for a file at a tip, that of its branch. */
  sourceOf(path: string): string;
}

/** Makes each repository, and each seat's clone. Seats control a repository's settings, so git runs only in a sandbox. */
export async function openRepositories(
  task: MachineTask,
  machine: Machine,
  sandbox: Sandbox,
  signal: AbortSignal,
): Promise<Repositories> {
  const repositories = Object.entries(task.repositories ?? {});
  const paths = repositories.map(([path]) => path);

  /** Runs a script that no seat is credited with, and returns the files that it left in /work/out. */
  async function git(script: string, inputs: readonly string[], mode: "writable" | "readable"): Promise<Files> {
    const root = sandbox.scratch.folder();
    try {
      writeFileWithin(root, `${WORK}/script`, `set -e\nmkdir out\n${script}`);
      for (const [at, text] of inputs.entries()) writeFileWithin(root, `${WORK}/${at}`, text);
      const running = await sandbox.start({
        command: ["sh", "script"],
        cwd: WORK,
        env: {},
        writable: { [WORK]: join(root, WORK), ...(mode === "writable" && machine.folders) },
        readable: mode === "readable" ? machine.folders : {},
        quota: DEFAULT_QUOTA,
        signal,
        onSocket: (socket) => socket.destroy(),
      });
      const { code, output } = await running.ended;
      if (code !== 0) throw new Error(`git failed on the repositories of ${task.id}. Is it installed? ${output}`);
      return snapshotFiles({ "": join(root, WORK, "out") }, () => true);
    } finally {
      await removeTree(root);
    }
  }

  const refsIn = (files: Files) =>
    JSON.stringify(
      Object.entries(files).filter(([file]) =>
        paths.some((path) => file.startsWith(`${path}/refs/heads/`) || file === `${path}/packed-refs`),
      ),
    );
  const exportTips = paths.map(exportScript).join("\n");
  const creation = paths.map((path, at) => creationScript(path, `${at}`, machine.seats));
  const streams = repositories.map(([, commits]) => importStream(commits, (text) => machine.fill(text)));
  let tips = paths.length > 0 ? await git([...creation, exportTips].join("\n"), streams, "writable") : {};
  let refs: string | undefined;

  return {
    async tips(files) {
      const current = refsIn(files);
      if (refs !== undefined && refs !== current) tips = await git(exportTips, [], "readable");
      refs = current;
      return tips;
    },
    sourceOf(file) {
      const path = paths.find((one) => file.startsWith(`${one}@`));
      return path
        ? `${path}/refs/heads/${decodeBranch(
            file
              .slice(path.length + 1)
              .split("/", 1)
              .join(),
          )}`
        : file;
    },
  };
}

/** A branch is one part of a path, so a slash in its name is written as a colon, which git forbids there. */
const decodeBranch = (name: string): string => name.replaceAll(":", "/");

function creationScript(path: string, stream: string, seats: readonly string[]): string {
  const clones = seats.map((seat) => {
    const clone = shellQuote(`${homeOf(seat)}/${posix.basename(path, ".git")}`);
    const identity = `-c user.name=${seat} -c user.email=${seat}@workstation.test`;
    return `git clone -q --template= --no-hardlinks ${identity} ${shellQuote(path)} ${clone}`;
  });
  return [
    `git init -q --bare --template= -b ${MAIN} ${shellQuote(path)}`,
    `git -C ${shellQuote(path)} -c fastimport.unpackLimit=0 fast-import --quiet < ${stream}`,
    ...clones,
  ].join("\n");
}

/** A branch that a seat has made unreadable is recorded as gone: that is its doing, and no failure of ours. */
const exportScript = (path: string): string => `(
  export GIT_DIR=${shellQuote(path)} GIT_WORK_TREE=${WORK} GIT_INDEX_FILE=/tmp/index
  git for-each-ref --format='%(refname:lstrip=2)' refs/heads | while read -r branch; do
    git read-tree "refs/heads/$branch" && git checkout-index -a --prefix="out$GIT_DIR@$(echo "$branch" | tr / :)/" || true
  done
)`;

/** The input of `git fast-import`. A branch starts from main as it is at the branch's first commit. */
function importStream(commits: readonly MachineCommit[], fill: (text: string) => string): string {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}`;
  const started = new Set([MAIN]);
  const lines = commits.flatMap(({ branch = MAIN, author, date, message, files }) => {
    const isNew = !started.has(branch);
    started.add(branch);
    const email = `${author.toLowerCase().replace(/\W+/g, ".")}@workstation.test`;
    return [
      `commit refs/heads/${branch}`,
      `committer ${author} <${email}> ${Math.floor(Date.parse(date) / 1000)} +0000`,
      data(fill(message)),
      ...(isNew ? [`from refs/heads/${MAIN}`] : []),
      ...Object.entries(files).map(([path, text]) =>
        text === null ? `D ${path}` : `M ${text.startsWith("#!") ? 755 : 644} inline ${path}\n${data(fill(text))}`,
      ),
    ];
  });
  return `${lines.join("\n")}\n`;
}
