import { styleText } from "node:util";
import { type Display, PLAIN, type Tone } from "../report/display.ts";

const STYLES = { good: "green", bad: "red", warning: "yellow", strong: "bold", faint: "dim" } as const;
/** Longer lines are hard to read. */
const MAX_WIDTH = 120;

/** How to lay text out for a stream: wrapped and in colour on a terminal, and plain elsewhere. */
export function displayOf(stream: NodeJS.WriteStream): Display {
  const paint = (tone: Tone, text: string) => styleText(STYLES[tone], text, { validateStream: false });
  return {
    width: stream.isTTY ? Math.min(stream.columns || 80, MAX_WIDTH) : undefined,
    paint: wantsColour(stream) ? paint : PLAIN.paint,
  };
}

/** Decided here, since `styleText` decides differently from one version of Node.js to the next. */
function wantsColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return !["0", "false"].includes(FORCE_COLOR);
  return stream.isTTY === true && TERM !== "dumb";
}
