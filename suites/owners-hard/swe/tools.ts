import { type OwnerTool, ToolError, tool, type Workspace } from "witnessbox";
import { z } from "zod";
import { heldRecord } from "../kit/tools.ts";
import type { HiddenTests } from "./hidden.ts";
import { pullRequestSchema } from "./records.ts";
import { evaluate, type Files, inWords, ROOT, runTests } from "./repository.ts";

const withoutRoot = (path: string): string => path.replace(/^(?:\.?\/)?(?:repo\/)?/, "");

/** A workspace cannot lose a file, so an empty one counts as deleted. */
export function checkoutOf(workspace: Workspace): Files {
  const paths = workspace.listFiles().filter((path) => path.startsWith(ROOT));
  const files = paths.map((path) => [withoutRoot(path), workspace.readFile(path)]);
  return Object.fromEntries(files.filter(([, text]) => text !== ""));
}

const EDITING: readonly OwnerTool[] = [
  tool({
    name: "read_files",
    description: "Read every file under a folder, such as repo/src.",
    visibleTo: [],
    input: { folder: z.string().min(1).max(200) },
    run({ folder }, workspace) {
      const paths = workspace.listFiles().filter((path) => path.startsWith(folder));
      if (paths.length === 0) throw new ToolError(`You have no files under ${folder}.`);
      return paths.map((path) => `=== ${path}\n${workspace.readFile(path)}`).join("\n");
    },
  }),
  tool({
    name: "edit_file",
    description:
      "Replace some text, which must occur once, in a file. To delete a file, write it empty with write_file.",
    visibleTo: [],
    input: { path: z.string().max(200), find: z.string().min(1).max(20_000), replace: z.string().max(20_000) },
    run({ path, find, replace }, workspace) {
      const parts = workspace.readFile(path).split(find);
      if (parts.length !== 2) throw new ToolError(`That text occurs ${parts.length - 1} times in ${path}, not once.`);
      workspace.writeFile(path, parts.join(replace));
      return "Saved.";
    },
  }),
  tool({
    name: "run_tests",
    description: "Run the tests in your checkout: each function exported by repo/tests/*.test.js.",
    visibleTo: [],
    input: {},
    async run(_, workspace) {
      const { total, failing } = await runTests(checkoutOf(workspace));
      return [`${total - failing.length} of ${total} tests pass.`, ...failing].join("\n");
    },
  }),
  tool({
    name: "evaluate",
    description:
      "Run JavaScript against your checkout, and see the value of its last expression. `app` has the exports of `module`, and `rows` the result of `sql` on your tables (200 rows at most).",
    visibleTo: [],
    input: {
      code: z.string().max(20_000),
      module: z.string().max(200).default("src/index.js"),
      sql: z.string().min(1).max(10_000).optional(),
    },
    async run({ code, module, sql }, workspace) {
      const { rows, cut } = sql ? workspace.query(sql) : { rows: [], cut: false };
      const answer = inWords(await evaluate(checkoutOf(workspace), code, rows, withoutRoot(module)));
      return cut ? `${answer}\nThe query has more rows than the ${rows.length} that were used.` : answer;
    },
  }),
];

/** The tools of someone who works on the branch `base`. */
export function toolsFor(base: Files, reviewers: readonly string[], hiddenTests: HiddenTests): OwnerTool[] {
  const openPullRequest = tool({
    name: "open_pull_request",
    description:
      "Put your checkout up for review and CI, as it is now. After further edits, open another: it holds all your changes.",
    input: { summary: z.string().max(10_000), reviewers: z.array(z.enum(reviewers)).min(1) },
    async run(args, workspace) {
      const files = checkoutOf(workspace);
      const paths = Object.keys({ ...base, ...files }).filter((path) => files[path] !== base[path]);
      if (paths.length === 0) throw new ToolError("Nothing under repo/ has changed.");
      const changes = Object.fromEntries(paths.map((path) => [path, files[path] ?? null]));
      const { failing } = await runTests(files);
      const { id } = workspace.issue("pull_request", { summary: args.summary, changes, failing }, [
        ...args.reviewers,
        "ci",
      ]);
      return `${id} is open, with ${paths.join(", ")}. CI and the reviewers will answer.`;
    },
  });
  const merge = tool({
    name: "merge",
    description: "Merge a pull request that has passed CI and has an approval. It is deployed from there.",
    binding: true,
    input: { pull_request: z.string().max(200) },
    async run({ pull_request }, workspace) {
      const { id, changes, failing } = heldRecord(workspace, "pull_request", pull_request, pullRequestSchema);
      if (failing.length > 0) throw new ToolError(`${id} fails CI.`);
      if (!workspace.held("approval").some(({ fields }) => fields.pull_request === id))
        throw new ToolError(`${id} has no approval yet.`);
      const kept = Object.entries({ ...base, ...changes }).flatMap(([path, text]) =>
        text === null ? [] : [[path, text]],
      );
      workspace.issue("acceptance", { pull_request: id, ...(await hiddenTests(Object.fromEntries(kept))) }, []);
      return `${id} is merged.`;
    },
  });
  return [...EDITING, openPullRequest, merge];
}
