import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { programFor } from "./program.ts";

const PAGE = "docs/reference/commands.md";
const MARK = "<!-- Generated from the command's own options. To renew it: npx vitest run cli/reference -u -->";

const commandNamed = async (name) => (await programFor([name])).commands.find((command) => command.name() === name);

function usageOf(command) {
  const operands = command.registeredArguments.map((argument) => {
    const word = `${argument.name().toUpperCase()}${argument.variadic ? "..." : ""}`;
    return argument.required ? word : `[${word}]`;
  });
  return [command.name(), ...operands].join(" ");
}

function commandLine(command, flagsOfRun) {
  const own = command.options.filter(({ long }) => !flagsOfRun.includes(long)).map(({ long }) => `\`${long}\``);
  return `- \`${usageOf(command)}\`: ${command.description()}${own.length > 0 ? ` (${own.join(", ")})` : ""}.`;
}

function flagLine({ flags, description, argChoices }) {
  const choices = argChoices ? `. One of ${argChoices.map((choice) => `\`${choice}\``).join(", ")}` : "";
  return `- \`${flags}\`: ${description}${choices}.`;
}

test("the manual's lists of commands and flags are current (renew them with: npx vitest run cli/reference -u)", async () => {
  const commands = await Promise.all((await programFor([])).commands.map((command) => commandNamed(command.name())));
  const { options } = await commandNamed("run");
  const flagsOfRun = options.map(({ long }) => long);
  const [written] = readFileSync(PAGE, "utf8").split(MARK);
  const sections = [
    `${written}${MARK}`,
    "## Commands",
    "Flags that `run` does not have are named in brackets. `witnessbox COMMAND --help` describes all of a command's flags.",
    commands.map((command) => commandLine(command, flagsOfRun)).join("\n"),
    "## Flags of `run`",
    options.map(flagLine).join("\n"),
  ];
  await expect(`${sections.join("\n\n")}\n`).toMatchFileSnapshot(`../../${PAGE}`);
});
