import { basename } from "node:path";
import type { Run } from "../../evidence/format.ts";
import { summarise } from "../../metrics/summary.ts";
import { markdown } from "../markdown.ts";
import { studySections } from "../study/sections.ts";
import { grid, type Lines, oneLine, pluralise } from "../terminal.ts";
import { reportHeading, reportSections } from "../text.ts";
import type { DatasetInfo, WrittenTable } from "./croissant.ts";

/** The dataset's README: how it was made, how to use it, and its figures. */
export function datasheet(info: DatasetInfo, runs: readonly Run[], tables: readonly WrittenTable[]): string {
  const { created, digest, license } = info;
  const versions = runs.flatMap(({ manifest }) => Object.entries(manifest.versions));
  const versionList = [...new Set(versions.map(([part, version]) => `${part} ${version}`))];
  const { heading, sections } = figuresOf(info, runs);
  return markdown("Datasheet", heading, [
    [
      "How it was made",
      `  Agents played scenarios in closed worlds, on ${created.slice(0, 10)}, with ${versionList.join(" and ")}. Checks then read each trial's record. A verdict with the basis "model" is model-labelled; all others are mechanical, and none is hand-labelled. The digest of what was exported is ${digest}.`,
      `  Licence: ${license ?? "none is stated"}. A model's provider may have terms for its replies.`,
    ],
    [
      "How to use it",
      "    Leave trials that did not complete out of every rate, and never count an undecided verdict as a pass.",
      "    Cluster by task: conditions and repeats of one task are not independent.",
      "    Do not pool classes of result. A script says nothing about real agents.",
      "    The events hold answer keys and planted text. A model that is trained on them cannot be tested on these scenarios.",
      runs.some(({ manifest }) => manifest.plan.files.length > 0)
        ? "    Some scenarios came from the exporter's own files. The events hold their data, and whatever their sites showed."
        : "    All people, secrets, money and hosts in the scenarios are made up.",
    ],
    ...tables.map(({ file, description, records, fields }) => [
      file,
      `  ${description}: ${pluralise(records, "record")}.`,
      grid(
        ["field", "meaning"],
        fields.map((field) => [field.name, field.description]),
      ),
    ]),
    ...sections,
  ]);
}

/** No path of the exporter's machine is given away. */
function figuresOf({ name, description }: DatasetInfo, runs: readonly Run[]): { heading: Lines; sections: Lines[] } {
  const [run, ...others] = runs;
  if (!run || others.length > 0) {
    const sections = studySections({ runs: runs.map((one) => ({ ...one, dir: basename(one.dir) })) });
    return { heading: [`Study  ${name}`, oneLine(description)], sections };
  }
  const summary = summarise(run);
  return { heading: reportHeading({ ...summary, dir: name }), sections: reportSections(summary) };
}
