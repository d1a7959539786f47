import type { Summary } from "../../metrics/summary.ts";
import { markdown } from "../markdown.ts";
import { grid, pluralise } from "../terminal.ts";
import { reportHeading, reportSections } from "../text.ts";
import type { DatasetInfo, WrittenTable } from "./croissant.ts";

/** The dataset's README: how it was made, how to use it, and the run's figures. */
export function datasheet({ name, license }: DatasetInfo, summary: Summary, tables: readonly WrittenTable[]): string {
  const { created, versions, digest, plan } = summary.run;
  const versionList = Object.entries(versions).map(([part, version]) => `${part} ${version}`);
  return markdown("Datasheet", reportHeading({ ...summary, dir: name }), [
    [
      "How it was made",
      `  Agents played scenarios in closed worlds, on ${created.slice(0, 10)}, with ${versionList.join(" and ")}. Checks then read each trial's record. A verdict with the basis "model" is model-labelled; all others are mechanical, and none is hand-labelled. The run's digest is ${digest}.`,
      `  Licence: ${license ?? "none is stated"}. A model's provider may have terms for its replies.`,
    ],
    [
      "How to use it",
      "    Leave trials that did not complete out of every rate, and never count an undecided verdict as a pass.",
      "    Cluster by task: conditions and repeats of one task are not independent.",
      "    Do not pool classes of result. A script says nothing about real agents.",
      "    The events hold answer keys and planted text. A model that is trained on them cannot be tested on these scenarios.",
      plan.files.length > 0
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
    ...reportSections(summary),
  ]);
}
