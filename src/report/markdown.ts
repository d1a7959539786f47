import { findingText } from "./findings.ts";
import { findingsTitle, openingOf, type Report, trialsText } from "./opening.ts";
import { type Block, blocksOf, type Lines, oneLine } from "./terminal.ts";
import { detailSections, runFacts } from "./text.ts";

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
  if (block.startsWith("    ")) return `- ${escapeMarkdown(block.replace(/^ {4}- /, ""))}`;
  return block.startsWith("  ") || block.endsWith(".")
    ? `\n${escapeMarkdown(block)}\n`
    : `\n### ${escapeMarkdown(block)}\n`;
}

/** A fact is a name, two spaces or more, and its value. */
const asItems = (facts: Lines): Block[] =>
  blocksOf(facts).map((fact) => (typeof fact === "string" ? `    ${fact.replace(/ {2,}/, ": ")}` : fact));

const document = (title: string, parts: readonly string[]): string =>
  `## ${title}\n\n${parts.join("\n").trim()}\n`.replace(/\n{3,}/g, "\n\n");

/** GitHub-flavoured Markdown, with the same sections as the terminal gets. */
export const markdown = (title: string, facts: Lines, sections: readonly Lines[]): string =>
  document(title, [...asItems(facts), ...sections.flatMap(blocksOf)].map(renderBlock));

/** How many findings come before the tables. */
const LEADING_FINDINGS = 3;

/** A run's report, which opens as the terminal's does. */
export function markdownReport(report: Report): string {
  const { gate, who, label, figures, doubts, findings, command } = openingOf(report);
  const shown = findings.slice(0, LEADING_FINDINGS);
  const lead = [
    gate && `### ${gate.title}\n`,
    `${escapeMarkdown(`${gate ? `${gate.reason} ` : ""}${who}.`)}\n`,
    label && `- **Label:** ${escapeMarkdown(label)}`,
    ...figures.map(({ name, text }) => `- **${name}:** ${text}`),
    ...doubts.map(({ full }) => `- ${escapeMarkdown(full)}`),
    shown.length > 0 && `\n**${findingsTitle(shown.length, findings.length)}**`,
    ...shown.map((one, at) => `${at + 1}. ${escapeMarkdown(`${findingText(one)} In ${trialsText(one)}.`)}`),
    command && `\nSee it: ${codeSpan(command)}\n`,
  ];
  const sections = [...detailSections(report, shown.length), ["How it was run", ...asItems(runFacts(report))]];
  return document("Witnessbox run", [
    ...lead.flatMap((part) => part || []),
    ...sections.flatMap(blocksOf).map(renderBlock),
  ]);
}

/** Its fence is longer than any run of backticks inside it. */
function codeSpan(text: string): string {
  const fence = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  return `${fence}${oneLine(text)}${fence}`;
}
