import { type Display, heightOf, type Tone, wrap } from "./display.ts";
import { clip, findingText } from "./findings.ts";
import { findingsTitle, MAX_FINDINGS, type Opening, trialsText } from "./opening.ts";
import { oneLine } from "./terminal.ts";

/** The opening fits this many rows of the terminal, or of one 80 columns wide where there is none. */
const ROWS = 15;

interface Line {
  text: string;
  tone?: Tone;
  /** Of the rows after the first. A line with none is never broken, so that it can be copied. */
  indent?: number;
}

interface Layout {
  findings: number;
  /** Doubts after these share one line, in brief. */
  fullDoubts: number;
  /** It cuts long sentences. */
  isTight?: boolean;
  hasTitle?: boolean;
}

/** A report's opening for the terminal, with as much as fits. The layout says what is left for the rest to tell. */
export function firstScreen(opening: Opening, { width, paint }: Display): { text: string; layout: Layout } {
  const columns = width ?? 80;
  const rowsOf = ({ text, indent }: Line) => (indent === undefined ? [text] : wrap(text, columns, indent));
  const fits = (layout: Layout) => heightOf(linesOf(opening, layout).flatMap(rowsOf), columns) <= ROWS;
  const layout = layoutsFor(opening).find(fits) ?? { findings: 1, fullDoubts: 0, isTight: true };
  const rows = linesOf(opening, layout).flatMap((line) =>
    (width ? rowsOf(line) : [line.text]).map((row) => (line.tone ? paint(line.tone, row) : row)),
  );
  return { text: rows.join("\n"), layout };
}

/** From the fullest. Doubts in full matter more than a second finding. */
function layoutsFor({ findings, doubts }: Opening): Layout[] {
  const downFrom = (most: number) => Array.from({ length: most + 1 }, (_, at) => most - at);
  const counts = downFrom(Math.min(findings.length, MAX_FINDINGS)).filter(
    (count) => count > 0 || findings.length === 0,
  );
  return [
    ...counts.flatMap((count) =>
      [true, false].map((hasTitle) => ({ findings: count, fullDoubts: doubts.length, hasTitle })),
    ),
    ...downFrom(doubts.length).map((fullDoubts) => ({ findings: 1, fullDoubts, isTight: true })),
  ];
}

function linesOf({ gate, who, label, figures, doubts, findings, command }: Opening, layout: Layout): Line[] {
  const { isTight, hasTitle, fullDoubts } = layout;
  const cut = (text: string, length: number) => (isTight ? clip(oneLine(text), length) : oneLine(text));
  const nameWidth = Math.max(...figures.map(({ name }) => name.length)) + 2;
  const shown = findings.slice(0, layout.findings);
  const briefs = [...new Set(doubts.slice(fullDoubts).map(({ brief }) => brief))];
  const warnings = [...doubts.slice(0, fullDoubts).map(({ full }) => full), briefs.join("; ")].filter(Boolean);
  const lines: (Line | false | undefined | "")[] = [
    gate && { text: cut(`${gate.title}. ${gate.reason}`, 150), tone: gate.tone, indent: 2 },
    { text: cut(who, 80), tone: "strong", indent: 2 },
    label && { text: cut(`Label: ${label}`, 150), tone: "warning", indent: 2 },
    ...figures.map(({ name, text, tone }) => ({ text: name.padEnd(nameWidth) + text, tone, indent: nameWidth })),
    ...warnings.map((text): Line => ({ text: `! ${oneLine(text)}`, tone: "warning", indent: 2 })),
    hasTitle && shown.length > 0 && { text: `${findingsTitle(shown.length, findings.length)}:`, tone: "strong" },
    ...shown.flatMap((finding): Line[] => [
      { text: `- ${oneLine(findingText(finding, isTight ? 90 : undefined))}`, indent: 2 },
      { text: `  ${oneLine(trialsText(finding))}`, tone: "faint", indent: 2 },
    ]),
    command && { text: `See it: ${oneLine(command)}` },
  ];
  return lines.flatMap((line) => line || []);
}
