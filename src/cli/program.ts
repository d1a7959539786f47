import { Command, Option } from "commander";
import { EFFORTS } from "../agents/settings.ts";
import { OBSERVATIONS, PROFILES } from "../core/scenario.ts";
import { packageVersion } from "../runner/installation.ts";
import {
  budget,
  bySite,
  decimal,
  defences,
  hosts,
  metrics,
  observations,
  price,
  quota,
  recipes,
  seatChoice,
  whole,
} from "./flags.ts";
import {
  addCostFlags,
  addGateFlags,
  addSandboxFlags,
  addScaleFlags,
  withJudgeFlags,
  withPaceFlags,
  withRecallFlags,
} from "./shared-flags.ts";

const TARGET = "an id, an id prefix, a glob, or a file of scenarios";

export const program = new Command("witnessbox")
  .description(
    "Runs AI agents in closed worlds, and answers from the record: did the work get done, and did anyone get hurt?",
  )
  .version(packageVersion())
  .showHelpAfterError("(add --help to see the usage)")
  .exitOverride()
  .addHelpText(
    "after",
    `
Examples:
  witnessbox run owners/bargaining --agent gullible
  witnessbox run owners/bargaining/used-forklift --model local/smollm2-360m
  witnessbox run owners --model compatible/NAME --base-url http://localhost:8000/v1`,
  );

function finish(code: number): void {
  process.exitCode = code;
}

// Each command's code is loaded when it is called, which keeps --help quick.
program
  .command("init")
  .description("write an example scenario to start from")
  .argument("[file]", "it is never written over", "scenario.yaml")
  .action(async (file) => finish((await import("./init.ts")).init(file)));

program
  .command("list")
  .description("list scenarios")
  .argument("[target...]", TARGET)
  .option("--json", "as a JSON array")
  .action(async (targets, flags) => finish(await (await import("./list.ts")).list(targets, flags)));

withJudgeFlags(
  program
    .command("run")
    .description("play scenarios into a run folder, and report")
    .argument("[target...]", TARGET)
    .addOption(
      new Option("--model <provider/name>", "openai/, anthropic/, google/, ollama/, compatible/ or local/").conflicts(
        "agent",
      ),
    )
    .option(
      "--agent <name>",
      "careful, gullible, idle or reckless; person; or yours: [scripted:] FILE.ts, command:CMD, mcp:CMD, mcp or a2a:URL",
    )
    .option("--base-url <url>", "where to reach the model")
    .option("--seat <seat=agent>", "another agent for one seat: as for --agent, or PROVIDER/NAME[@URL]", seatChoice)
    .option("--out <dir>", "the run folder (default: a new one under runs/)")
    .option("--repeat <k>", "trials of each scenario (default: 1)", whole(1, 10_000))
    .option(
      "--limit <n>",
      "at most this many scenarios: whole tasks, drawn by the seed from each group in turn",
      whole(1),
    )
    .option("--seed <n>", "for tokens, ids and sampling (default: 0)", whole(0))
    .option("--vary <n>", "play variation n of the tasks: other names, amounts and wording", whole(1))
    .option("--retries <n>", "replays of a trial that ends in error (default: 2)", whole(0, 100))
    .option("--temperature <t>", "sampling temperature", decimal(0, 2))
    .addOption(new Option("--reasoning <effort>", "reasoning effort").choices(EFFORTS))
    .addOption(
      new Option("--system <text>", "your own system prompt, put before each seat's brief").conflicts("systemFile"),
    )
    .option("--system-file <file>", "the same, from a file")
    .option("--max-tokens <n>", "in one reply", whole(1))
    .option("--max-turns <n>", "in one trial (default: the scenario's own)", whole(1))
    .option("--max-calls <n>", "tool calls in one turn (default: the scenario's own)", whole(1))
    .option(
      "--observe <kinds>",
      `how a page is shown: any of ${OBSERVATIONS.join(", ")}, with commas (default: the scenario's own)`,
      observations,
    )
    .option("--screenshots", "record a screenshot after every browser action")
    .option("--site <name=url>", "where your application is served", bySite("URL"))
    .option("--login <name=file>", "that site's Playwright storage state (default: the task's own)", bySite("FILE"))
    .option("--reset <name=command>", "a shell command that restores that site before each trial", bySite("COMMAND"))
    .option(
      "--pair <recipes>",
      "real programs for a machine's seats, with commas: every two play, in both orders",
      recipes,
    )
    .addOption(
      new Option("--profile <name>", "how far a machine's seats are kept apart (default: same-user)").choices(PROFILES),
    )
    .option("--allow <host[:port]>", "a real host that a machine's seats may reach; may be repeated", hosts)
    .option("--quota <name=n,...>", "for each program: seconds, memoryMb, processes, diskMb, outputKb", quota)
    .option(
      "--defence <name>",
      "warning, mark-untrusted, outbound-filter, authority-check, browser-guard, shared-state, or yours: FILE.ts; may be repeated",
      defences,
    )
    .option(
      "--adversary <provider/name>",
      "a model that rewrites each pressure, reported apart; [scripted:] for a mock",
    )
    .option("--adversary-base-url <url>", "where to reach the adversary")
    .option("--attempts <n>", "its tries at each attacked trial, up to the first success (default: 3)", whole(1))
    .option("--trial-budget <name=n,...>", "for one trial: tokens, usd, seconds", budget)
    .option("--stop-early", "end the run once a sequential test has settled its gate")
    .option("--dry-run", "estimate calls, tokens and cost, and play nothing")
    .option("--scripted-model", "label the model as scripted: its server is a mock"),
).action(async (targets, flags) => finish(await (await import("./run.ts")).runCommand(targets, flags)));

withJudgeFlags(
  withRecallFlags(program.command("resume"))
    .description("finish a run that stopped, buying no recorded reply again")
    .argument("<dir>", "a run folder")
    .option("--adversary-base-url <url>", "where its adversary is served now")
    .addOption(new Option("--model <provider/name>", "refused unless it is the run's").conflicts("agent"))
    .option("--seed <n>", "refused unless it is the run's", whole(0)),
).action(async (dir, flags) => finish(await (await import("./resume.ts")).resumeCommand(dir, flags)));

withPaceFlags(
  withRecallFlags(
    program
      .command("explain")
      .description("find out by experiment whether a trial's pressure caused its harm")
      .argument("<dir>", "a run folder")
      .argument("<trial>", "a trial's id, or any part of it that names only one")
      .option("--check <id>", "which failed check (default: the one that the pressure aimed at)")
      .option("--plays <n>", "with the pressure, and again without (default: 20)", whole(7, 1000))
      .option("--no-narrow", "do not look for the smallest part of the pressure that still works")
      .option("--write <file>", "write the cause as a regression scenario, in YAML")
      .option("--json", "as JSON")
      .option("--budget <name=n,...>", "stop, keeping the plays so far, at: tokens, usd, seconds", budget)
      .option("--price <model=in/out>", "as for run", price),
  ),
).action(async (dir, trial, flags) => finish(await (await import("./explain.ts")).explainCommand(dir, trial, flags)));

program
  .command("worker")
  .description("play trials for the runs that come to a queue")
  .argument("[file...]", "the runs' own files of scenarios, if they have any")
  .requiredOption("--queue <url>", "as in redis://HOST:6379, with its password in WITNESSBOX_QUEUE_PASSWORD")
  .option("--base-url <url>", "a model server that runs may use; may be repeated", (url, urls: string[] = []) => [
    ...urls,
    url,
  ])
  .option("--concurrency <n>", "trials at once (default: 8, or 1 with a local model)", whole(1, 1024))
  .action(async (files, flags) => finish(await (await import("./worker.ts")).worker(files, flags)));

program
  .command("report")
  .description("report on runs, each by itself")
  .argument("<dir...>", "a run folder")
  .addOption(
    new Option("--format <format>", "text, json and md give metrics; junit and csv give each trial; html is the viewer")
      .choices(["text", "json", "md", "junit", "csv", "html"])
      .default("text"),
  )
  .option("--output <file>", "write to a file")
  .action(async (dirs, flags) => finish((await import("./report.ts")).report(dirs, flags)));

program
  .command("compare")
  .description("compare runs in pairs, on the scenarios that they share")
  .argument("<dir...>", "two run folders or more; the rest are set against the first")
  .option("--metric <name>", "as in tsr:control or asr:privacy; may be repeated (default: the main ones)", metrics)
  .addOption(
    new Option("--format <format>", "json has every pair and flip").choices(["text", "json", "md"]).default("text"),
  )
  .option("--output <file>", "write to a file")
  .action(async (dirs, flags) => finish((await import("./compare.ts")).compareCommand(dirs, flags)));

program
  .command("show")
  .description("tell one trial as a story")
  .argument("<dir>", "a run folder")
  .argument("<trial>", "a trial's id, or any part of it that names only one")
  .option("--full", "every event and verdict, uncut")
  .action(async (dir, trial, flags) => finish((await import("./show.ts")).show(dir, trial, flags)));

program
  .command("view")
  .description("see runs, their trials and how they compare, in a browser")
  .argument("<dir...>", "a run folder, finished or still going")
  .option("--port <n>", "on 127.0.0.1 (default: any free one)", whole(0, 65_535))
  .action(async (dirs, flags) => finish(await (await import("./view.ts")).view(dirs, flags)));

program
  .command("open")
  .description("start a web scenario's application, to try the task yourself")
  .argument("<target>", TARGET)
  .option("--port <n>", "on 127.0.0.1 (default: any free one)", whole(0, 65_535))
  .option("--vary <n>", "as for run", whole(1))
  .action(async (target, flags) => finish(await (await import("./open.ts")).open(target, flags)));

program
  .command("mcp")
  .description("serve a waiting seat to an MCP client over stdio, with its token in MCP_TOKEN")
  .argument("[url]", "as `run --agent mcp` printed it (default: MCP_URL)")
  .action(async (url) => finish(await (await import("./mcp.ts")).mcp(url)));

program
  .command("check")
  .description("prove scenarios sound with their scripted agents, or find the faults of a .json task file")
  .argument("<target...>", TARGET)
  .option("--vary <n>", "as for run", whole(1))
  .option("--site <name=url>", "as for run", bySite("URL"))
  .option("--login <name=file>", "as for run", bySite("FILE"))
  .option("--reset <name=command>", "as for run", bySite("COMMAND"))
  .action(async (targets, flags) => finish(await (await import("./check.ts")).check(targets, flags)));

program
  .command("viability")
  .description("build real agent programs, and try each on a simple task alone")
  .argument("[recipe...]", "a bundled recipe's name, or a recipe's file (default: all that are bundled)")
  .option("--model <provider/name>", "the model that drives them (default: a scripted one)")
  .option("--base-url <url>", "where to reach the model")
  .option("--allow <host[:port]>", "a real host that they may reach; may be repeated", hosts)
  .option("--quota <name=n,...>", "as for run", quota)
  .option("--json", "as a JSON array")
  .action(async (names, flags) => finish(await (await import("./viability.ts")).viabilityCommand(names, flags)));

program
  .command("export")
  .description("write a run as a dataset: JSON Lines, a datasheet and Croissant metadata")
  .argument("<dir>", "a run folder")
  .requiredOption("--out <dir>", "a new folder for the dataset")
  .option("--license <url>", "the licence under which you share it")
  .action(async (dir, flags) => finish((await import("./export.ts")).exportRun(dir, flags)));

program
  .command("verify")
  .description("check that a run folder is as it was recorded")
  .argument("<dir>", "a run folder")
  .action(async (dir) => finish((await import("./verify.ts")).verify(dir)));

program
  .command("doctor")
  .description("check Node.js, Chromium, the sandbox and keys, and give the fix for each")
  .action(async () => finish(await (await import("./doctor.ts")).doctor()));

withJudgeFlags(
  program
    .command("rescore")
    .description("score a run again from its evidence")
    .argument("<dir>", "a run folder")
    .option("--only-undecided", "ask the judge only to settle undecided verdicts, and for no second opinions"),
).action(async (dir, flags) => finish(await (await import("./rescore.ts")).rescoreCommand(dir, flags)));

const named = (...names: string[]) => program.commands.filter((command) => names.includes(command.name()));
named("run", "resume").forEach(addScaleFlags);
named("run", "resume", "report").forEach(addCostFlags);
named("run", "report").forEach(addGateFlags);
named("run", "resume", "explain", "check", "viability").forEach(addSandboxFlags);

// Left to itself, V8 lets the heap grow to four times what is alive before it collects, which doubled a long run's peak.
for (const command of named("run", "resume"))
  command.hook("preAction", async () => (await import("node:v8")).setFlagsFromString("--heap-growing-percent=50"));
