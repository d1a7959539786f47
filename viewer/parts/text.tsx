import { useState } from "preact/hooks";
import { escapeControls, oneLine, pluralise } from "../../src/report/terminal.ts";

const FIRST = 3000;
const MORE = 100_000;

/** Outside text on one line. It is cut before anything else is done with it, since it may run to megabytes. */
export function line(text: string, most = 300): string {
  return text.length > most ? `${oneLine(text.slice(0, most))}…` : oneLine(text);
}

/** Where the first of some words stands in a text, as they are or as JSON would write them. */
function locate(text: string, words: readonly string[]): [from: number, to: number] | undefined {
  for (const form of words.flatMap((one) => [one.trim(), JSON.stringify(one.trim()).slice(1, -1)])) {
    const from = form === "" ? -1 : text.indexOf(form);
    if (from >= 0) return [from, from + form.length];
  }
  return undefined;
}

/** A text on one line, from the first of some words if it holds any. */
export function excerpt(text: string, words: readonly string[], most = 300): string {
  const [from = 0] = locate(text, words) ?? [];
  return `${text.slice(0, from).trim() ? "…" : ""}${line(text.slice(from), most)}`;
}

/** Outside text with its line breaks, a part at a time. The first of `marked` that it holds is highlighted. */
export function Text({ text, marked = [] }: { text: string; marked?: readonly string[] }) {
  const found = locate(text, marked);
  const [shown, setShown] = useState(found && found[1] < MORE ? Math.max(FIRST, found[1] + 200) : FIRST);
  const [from, to] = found ?? [0, 0];
  const part = (start: number, end: number) => escapeControls(text.slice(Math.min(start, shown), Math.min(end, shown)));
  if (text === "") return null;
  return (
    <div class="text">
      <pre>
        {part(0, from)}
        {found && from < shown && <mark>{part(from, to)}</mark>}
        {part(to, shown)}
      </pre>
      {text.length > shown && (
        <p class="row">
          <span class="faint">{pluralise(text.length - shown, "more character")}</span>
          <button type="button" onClick={() => setShown(shown + MORE)}>
            Show more
          </button>
          <button type="button" onClick={() => download("text.txt", "text/plain", text)}>
            Save all as a file
          </button>
        </p>
      )}
    </div>
  );
}

export function download(name: string, type: string, content: string): void {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
  URL.revokeObjectURL(link.href);
}
