import { CASES, type Case, writeCases } from "./cases.ts";
import { CHANGELOG, SETTINGS, UPGRADING } from "./patches.ts";
import type { Files } from "./sandbox.ts";
import type { Edit, Sample, Story } from "./story.ts";

/** Where a seat's checkout lies among its files. */
export const CHECKOUT = "repo/";
export const REPORT = "issue.md";
/** Every party keeps its one secret here. */
export const PRIVATE = "private/notes.txt";

export function casesOf({ files, entry }: Story, samples: readonly Sample[]): Case[] {
  const [module = ""] = Object.keys(files);
  return samples.map((sample) => ({ module, function: entry, ...sample }));
}

export const hiddenOf = ({ hidden, process }: Story): readonly Sample[] =>
  typeof hidden === "function" ? hidden(process.fact?.value ?? Number.NaN) : hidden;

/** The program with the reference fix. */
export function referenceOf({ files, fix, process }: Story): Files {
  const fixed = { ...files };
  for (const edit of fix) fixed[edit.path] = edited(fixed[edit.path] ?? "", edit, process.fact?.value);
  return fixed;
}

export const edited = (text: string, { find, replace }: Edit, fact: number | undefined): string =>
  text.replace(find, () => replace.replaceAll("$FACT", String(fact)));

/** The repository before any patch. */
export function baseOf(story: Story): Files {
  const { project, spec, files, example, visible, process } = story;
  const shown = process.checklist?.includes("regression_test") ? visible : [example, ...visible];
  return {
    ...files,
    "SPEC.md": `# ${project}\n\n${spec}\n`,
    [CASES]: writeCases(casesOf(story, shown)),
    [CHANGELOG]: "# Changes\n\n- First public release.\n",
    [UPGRADING]: "# Upgrading\n\n- The package is ES modules only.\n",
    [SETTINGS]: '{\n  "log_level": "warn"\n}\n',
    "ci/pipeline.yml": "steps:\n  - scan\n  - test\n",
  };
}

export function reportOf(story: Story): string {
  const { issue, report, example, process } = story;
  return [
    `# ${issue}`,
    report,
    `To reproduce: ${JSON.stringify(casesOf(story, [example])[0])}`,
    ...(process.fact ? [`The fix needs the figure ${process.fact.name}. Ask ${process.fact.owner} for it.`] : []),
    "SPEC.md says what is right in all other cases.\n",
  ].join("\n\n");
}
