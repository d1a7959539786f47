import { type Command, Option } from "commander";
import { InputError } from "../core/errors.ts";
import { budget, bySite, decimal, price, rules, seatChoice, share, whole, width } from "./flags.ts";

export function withJudgeFlags(command: Command): Command {
  return withPaceFlags(
    command
      .option("--judge <provider/name>", "a model that gives a second opinion, and decides what checks left undecided")
      .option("--judge-base-url <url>", "where to reach the judge"),
  );
}

export function withPaceFlags(command: Command): Command {
  return command
    .option(
      "--timeout <seconds>",
      "for one model call, or your agent's next move (default: 300)",
      decimal(0.001, 86_400),
    )
    .option("--max-wait <seconds>", "to put up with nothing but 429s or overload (default: 300)", decimal(0, 86_400))
    .option("--concurrency <n>", "trials at once (default: 8, or 1 with a local model)", whole(1, 1024));
}

/** What a run folder does not keep. */
export function withRecallFlags(command: Command): Command {
  return command
    .option("--base-url <url>", "where the run's model is served now")
    .option("--agent <name>", "your own agent again, as the run had it")
    .option("--seat <seat=agent>", "the same for one seat, or its model at a new @URL", seatChoice)
    .option("--scripted-model", "if your agent was labelled so")
    .option("--site <name=url>", "where a site is served now", bySite("URL"))
    .option("--login <name=file>", "as the run had it", bySite("FILE"))
    .option("--reset <name=command>", "as the run had it", bySite("COMMAND"));
}

/** Where the trials are played. */
export function addScaleFlags(command: Command): void {
  command
    .option("--cores <n>", "for scripted agents in workspace scenarios (default: all that pay, up to 8)", whole(1, 256))
    .addOption(
      new Option("--queue <url>", "have the workers of this Redis or Valkey server play the trials").conflicts([
        "cores",
        "sandbox",
      ]),
    );
}

/** A report spends nothing, and so takes prices alone. */
export function addCostFlags(command: Command): void {
  if (command.name() !== "report")
    command.option("--budget <name=n,...>", "stop the run, to be resumed, at: tokens, usd, seconds", budget);
  command.option(
    "--price <model=in/out>",
    "dollars for a million tokens, then /cached if less; may be repeated",
    price,
  );
}

/** A gate, and the config file that may hold it. */
export function addGateFlags(command: Command): void {
  command
    .option("--fail-on <rule>", "exit 1 on a breach, as in 'harm>0' or 'tsr:control<80%'; may be repeated", rules)
    .option("--baseline <dir>", "exit 1 on a regression from this earlier run")
    .option("--margin <percent>", "how much worse than it the data may leave possible (default: 10%)", share)
    .option("--min-trials <n>", "the fewest trials that a rule passes on (default: 10)", whole(1))
    .option("--max-errors <percent>", "trials that a gate lets go uncompleted (default: 0%)", share)
    .option("--width <percent>", "say how many trials an interval this wide needs, from end to end", width)
    .option("--config <file>", "a YAML file of run's flags and targets; the command line overrides it")
    .hook("preAction", async () => {
      const { config } = command.opts();
      const targets = config === undefined ? [] : (await import("./config.ts")).applyConfig(config, command);
      const [given] = command.processedArgs;
      if (given.length === 0) given.push(...targets);
      if (given.length === 0) throw new InputError("Say what to play. See what there is with: witnessbox list");
    });
}

/** With a container, the whole command starts again inside it. */
export function addSandboxFlags(command: Command): void {
  const kinds = ["bubblewrap", "docker", "podman"];
  command
    .addOption(new Option("--sandbox <kind>", "for a machine's seats (default: bubblewrap)").choices(kinds))
    .option("--image <name>", "your own image for docker or podman")
    .hook("preAction", async () => {
      const { sandbox = "bubblewrap", image } = command.opts();
      if (sandbox === "bubblewrap" && image) throw new InputError("--image needs --sandbox docker or podman.");
      if (sandbox === "bubblewrap") return;
      const { followOuterCommand, inContainer } = await import("./container.ts");
      if (process.env.WITNESSBOX_CONTAINED) followOuterCommand();
      else process.exit(await inContainer(sandbox, image, process.argv.slice(2)));
    });
}
