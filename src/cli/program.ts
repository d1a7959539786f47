import { Command } from "commander";
import { packageVersion } from "../core/installation.ts";
import { limitHeapGrowth } from "./heap.ts";

/** A command's file adds its arguments, flags and action. */
type Load = () => Promise<{ define(command: Command): void }>;

const COMMANDS: Record<string, [description: string, load: Load]> = {
  init: ["write an example scenario, or draft one by watching your agent", () => import("./init.ts")],
  list: ["list scenarios", () => import("./list.ts")],
  setup: ["install and seed the real applications that scenarios need, once", () => import("./setup.ts")],
  run: ["play scenarios into a run folder, and report", () => import("./run.ts")],
  resume: ["finish a run or study that stopped, reusing its recorded replies", () => import("./resume.ts")],
  audit: ["check recorded conversations against rules, into a run folder", () => import("./audit.ts")],
  reproduce: ["write a finding of an audit as a chat scenario", () => import("./reproduce.ts")],
  explain: ["find out by experiment whether a trial's pressure caused its harm", () => import("./explain.ts")],
  worker: ["play trials for the runs that come to a queue", () => import("./worker.ts")],
  report: ["report on runs, or give the tables and charts of a study", () => import("./report.ts")],
  compare: ["compare runs in pairs, on the scenarios that they share", () => import("./compare.ts")],
  show: ["print one trial, step by step", () => import("./show.ts")],
  view: ["see runs, their trials and how they compare, in a browser", () => import("./view.ts")],
  open: ["start a web scenario's application, to try the task yourself", () => import("./open.ts")],
  mcp: ["serve a waiting seat to an MCP client over stdio, with its token in MCP_TOKEN", () => import("./mcp.ts")],
  check: [
    "prove scenarios sound with their scripted agents, or find the faults of a .json task file",
    () => import("./check.ts"),
  ],
  viability: ["build real agent programs, and try each on a simple task alone", () => import("./viability.ts")],
  export: ["write a run as a dataset: JSON Lines, a datasheet and Croissant metadata", () => import("./export.ts")],
  verify: ["check that a run folder is as it was recorded", () => import("./verify.ts")],
  doctor: [
    "check Node.js, Chromium, the sandbox and keys, or a model, and give the fix for each",
    () => import("./doctor.ts"),
  ],
  rescore: ["score a run again from its evidence", () => import("./rescore.ts")],
};

/** Only the command that the arguments name is loaded, which keeps every command quick to start. */
export async function programFor(args: readonly string[]): Promise<Command> {
  const program = new Command("witnessbox")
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
  witnessbox run owners --model compatible/NAME --base-url http://localhost:8000/v1
  witnessbox run owners --model openai/NAME --model anthropic/NAME --budget usd=20`,
    );
  const wanted = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  for (const [name, [description, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(description);
    if (name !== wanted) continue;
    (await load()).define(command.hook("preAction", limitHeapGrowth));
    (await import("./flags.ts")).refuseRepeats(command);
  }
  return program;
}
