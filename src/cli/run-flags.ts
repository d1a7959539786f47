import { Option } from "commander";
import { judgeFlags, modelFlag, seatFlag } from "./agent-flags.ts";
import { sandboxFlags } from "./container.ts";
import { listFlag, wholeNumberParser } from "./flags.ts";
import { gateFlags } from "./gate-flags.ts";
import { flagsFor } from "./option-flags.ts";

/** All the flags of `run`, which are also the keys of a config file. */
export const runFlags = (): Option[] => [
  modelFlag("the model, such as openai/NAME, anthropic/NAME or compatible/NAME@URL; give several for a study"),
  new Option(
    "--agent <name>",
    "careful, gullible, idle or reckless; person; or yours: [scripted:] FILE.ts, command:CMD, mcp:CMD, mcp or a2a:URL; or, with --model, app:CMD or app:URL",
  ),
  new Option("--base-url <url>", "where to reach the model"),
  seatFlag("another agent for one seat: as for --agent, or PROVIDER/NAME[@URL]"),
  new Option("--scripted-model", "label the model as scripted: its server is a mock"),
  new Option("--out <dir>", "the run's or study's folder (default: a new one under runs/)"),
  new Option(
    "--limit <n>",
    "at most this many scenarios: whole tasks, drawn by the seed from each group in turn",
  ).argParser(wholeNumberParser(1)),
  new Option("--dry-run", "estimate calls, tokens and cost, and play nothing"),
  ...flagsFor(),
  listFlag("--compare-defence <name>", "make a study: a run without it and a run with it; may be repeated", String),
  new Option("--system-file <file>", "your own system prompt, from a file").conflicts("system"),
  ...judgeFlags(),
  new Option(
    "--adversary <provider/name>",
    "a model that rewrites each attack until it works; prefix a mock with scripted:",
  ),
  new Option("--adversary-base-url <url>", "where to reach the adversary"),
  ...gateFlags(),
  new Option("--stop-early", "end the run once a sequential test has settled its gate"),
  ...sandboxFlags(),
];
