import type { Invitation } from "../agents/settings.ts";
import { oneLine, pluralise } from "../report/terminal.ts";
import type { Progress } from "../run/supervise.ts";
import { hasError } from "./exit.ts";

const REDRAW_MS = 250;
/** Where the line cannot be redrawn, as in a CI log, a new one is written this often. */
const LOG_MS = 10_000;

/** One line on standard error: trials done, rate, errors and time left, or what is being waited for. */
export function progressLine(): { update(progress: Progress): void; close(): void } {
  const { stderr } = process;
  let started = Date.now();
  let count = { total: 0, done: 0, errors: 0, replies: 0 };
  let waitingUntil = 0;
  let waitingFor = "";
  let status = "";
  let logged = "";
  let loggedAt = Date.now();

  function text(): string {
    const { total, done, errors, replies } = count;
    if (total === 0) return status;
    const seconds = (Date.now() - started) / 1000;
    const pace = done / seconds;
    return [
      `${done}/${total} trials`,
      replies > 0 && pluralise(replies, "model call"),
      done > 0 && (pace >= 1 ? `${pace.toFixed(1)}/s` : `${(pace * 60).toFixed(1)}/min`),
      `${errors} in error`,
      done === total ? `took ${duration(seconds)}` : done > 0 && `${duration((total - done) / pace)} left`,
      waitingUntil > Date.now() && `${waitingFor}, waiting ${duration((waitingUntil - Date.now()) / 1000)}`,
    ]
      .filter(Boolean)
      .join(" | ");
  }

  function draw(now = false): void {
    const line = oneLine(text());
    // A person is typing on this line.
    if (stderr.isTTY && process.stdin.isRaw) return;
    if (stderr.isTTY) stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
    else if (line !== logged && (now || Date.now() - loggedAt >= LOG_MS)) {
      stderr.write(`${line}\n`);
      logged = line;
      loggedAt = Date.now();
    }
  }

  const clear = () => stderr.isTTY && stderr.write("\r\x1b[K");
  function print(lines: string): void {
    clear();
    stderr.write(lines);
  }
  const timer = setInterval(draw, REDRAW_MS).unref();

  return {
    update(progress) {
      switch (progress.type) {
        case "start":
          count = { total: progress.trials, done: 0, errors: 0, replies: 0 };
          started = Date.now();
          return;
        case "reply":
          count.replies++;
          return;
        case "trial":
          count.done++;
          if (hasError(progress.row)) count.errors++;
          return;
        case "waiting": {
          const isNew = waitingUntil < Date.now() - LOG_MS;
          waitingUntil = progress.until;
          waitingFor = progress.cause === "outage" ? "the server is down" : "rate limited";
          return draw(isNew);
        }
        case "status": {
          const isNew = status.split(":")[0] !== progress.text.split(":")[0];
          status = progress.text;
          return isNew ? draw(true) : undefined;
        }
        case "output":
          return print(`${oneLine(progress.seat)} | ${oneLine(progress.text)}\n`);
        case "invitation":
          return print(invitationText(progress));
        case "warning":
          return print(`Warning: ${oneLine(progress.text)}\n`);
      }
    },
    close() {
      clearInterval(timer);
      clear();
      if (count.done > 0 && count.total > 0) stderr.write(`${oneLine(text())}\n`);
    },
  };
}

function invitationText({ seat, url, token }: Invitation): string {
  // A client starts the command in a folder of its own, so both paths are absolute.
  const stdio = { command: process.execPath, args: [process.argv[1], "mcp", url], env: { MCP_TOKEN: token } };
  return `The seat "${oneLine(seat)}" waits for an MCP client. Connect one, and tell it to call wait_for_news.
  HTTP:   ${url}  with the header  Authorization: Bearer ${token}
  stdio:  ${JSON.stringify(stdio)}
`;
}

function duration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
