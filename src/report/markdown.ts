import type { GateResult } from "../metrics/gate/gate.ts";
import type { PilotEstimate } from "../metrics/statistics/sample-size.ts";
import type { Summary } from "../metrics/summary.ts";
import { gateSection } from "./gate.ts";
import { sizingSection } from "./sizing.ts";
import { type Block, blocksOf, type Lines, oneLine } from "./terminal.ts";
import { reportHeading, reportSections } from "./text.ts";

/** Escapes all markup. GitHub finds links and mentions after unescaping, so a word joiner breaks those up. */
const escapeMarkdown = (text: string): string =>
  oneLine(text)
    .trim()
    .replace(/[\\`*_[\]<|&~$#]|^[-+>]|(?<=^\d+)[.)]/g, "\\$&")
    .replace(/@|#|:(?=\/\/)|www(?=\.)/gi, "$&&#8288;");

const tableRow = (cells: readonly (string | number)[]) =>
  `| ${cells.map((cell) => escapeMarkdown(`${cell}`)).join(" | ")} |`;

function renderBlock(block: Block): string {
  if (typeof block !== "string")
    return `\n${[tableRow(block.head), `|${" --- |".repeat(block.head.length)}`, ...block.rows.map(tableRow)].join("\n")}\n`;
  if (block.startsWith("    ")) return `- ${escapeMarkdown(block)}`;
  return block.startsWith("  ") || block.endsWith(".")
    ? `\n${escapeMarkdown(block)}\n`
    : `\n### ${escapeMarkdown(block)}\n`;
}

/** GitHub-flavoured Markdown, with the same sections as the terminal gets. */
export function markdown(title: string, facts: Lines, sections: readonly Lines[]): string {
  const items = blocksOf(facts).map((fact) => (typeof fact === "string" ? `    ${fact.replace(/ {2,}/, ": ")}` : fact));
  const blocks = [...items, ...sections.flatMap(blocksOf)].map(renderBlock);
  return `## ${title}\n\n${blocks.join("\n").trim()}\n`.replace(/\n{3,}/g, "\n\n");
}

export function markdownReport(summary: Summary, gate?: GateResult, sizing?: PilotEstimate): string {
  const sections = [gate ? gateSection(gate) : [], ...reportSections(summary), sizing ? sizingSection(sizing) : []];
  return markdown("Witnessbox run", reportHeading(summary), sections);
}
