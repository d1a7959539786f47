import { oneLine } from "../terminal.ts";
import { type Cell, cellParts } from "./cells.ts";
import { headingOf, LEGEND, partsOf } from "./layout.ts";
import type { StudyRow, StudyTable } from "./tables.ts";

const PAGE = { columns: 7, rows: 12 };

const SYMBOLS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': '\\texttt{"}',
  // These would be read as an argument of the line break before them, or join the next character in a ligature.
  ...Object.fromEntries([..."[]*`"].map((character) => [character, `{${character}}`])),
  ...Object.fromEntries([..."#$%&_{}"].map((character) => [character, `\\${character}`])),
};

const ACCENTS: Record<string, string> = {
  "\u0300": "`",
  "\u0301": "'",
  "\u0302": "^",
  "\u0303": "~",
  "\u0308": '"',
  "\u030a": "r",
  "\u030c": "v",
  "\u0327": "c",
};

/** Text as ASCII that prints as itself. A character that LaTeX's own fonts lack is given by its number. */
export function escapeLatex(text: string): string {
  const escaped = [...oneLine(text).normalize("NFC")].map((character) => {
    if (character <= "~") return SYMBOLS[character] ?? (character === "\t" ? " " : character);
    const [, letter, accent = ""] = /^([a-z])(.)$/i.exec(character.normalize("NFD")) ?? [];
    if (ACCENTS[accent]) return `\\${ACCENTS[accent]}{${letter}}`;
    return `(U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")})`;
  });
  return escaped.join("").replace(/-(?=-)/g, "-{}");
}

function stacked(align: "l" | "c", [first = "", ...rest]: readonly string[]): string {
  const small = rest.filter(Boolean).map((line) => `{\\scriptsize ${escapeLatex(line)}}`);
  const lines = [escapeLatex(first), ...small];
  return `\\begin{tabular}[t]{@{}${align}@{}}${lines.join("\\\\")}\\end{tabular}`;
}

function cellLatex(cell: Cell | null): string {
  const { figure, range, counts } = cellParts(cell);
  return stacked("c", [`${figure} ${range}`.trim(), counts]);
}

const rowLatex = ({ label, caveats, cells }: StudyRow): string =>
  `${[stacked("l", [label, caveats.join("; ")]), ...cells.map(cellLatex)].join(" &\n  ")} \\\\`;

function tableLatex(table: StudyTable): string {
  const caption = [`${headingOf(table)}.`, table.measures, LEGEND, ...table.notes].join(" ");
  return String.raw`\begin{table}[!htbp]
\centering
\caption{${escapeLatex(caption)}}
\smallskip
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%
\begin{tabular}{l${"c".repeat(table.columns.length)}}
\hline
${["model", ...table.columns].map(escapeLatex).join(" & ")} \\
\hline
${table.rows.map(rowLatex).join("\n")}
\hline
\end{tabular}}
\end{table}
`;
}

/** LaTeX holds only so many tables that it has not yet placed. */
const FLOATS_AT_ONCE = 12;

/** A whole document. Each table in it can be copied to another that loads graphicx. */
export function tablesLatex(tables: readonly StudyTable[]): string {
  const floats = tables
    .flatMap((table) => partsOf(table, PAGE))
    .map((part, at) => `${at > 0 && at % FLOATS_AT_ONCE === 0 ? "\\clearpage\n" : ""}${tableLatex(part)}`);
  return String.raw`\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx}
\begin{document}

${floats.join("\n") || "No trial has completed.\n"}
\end{document}
`;
}
