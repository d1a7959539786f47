import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { openYaml } from "../../src/files/yaml.ts";
import { taskScenarios } from "../../src/scenarios/yaml.ts";
import { played, scratch } from "./command.js";
import { replayOf } from "./replay.js";
import { completion, serve, toolCall } from "./server.js";

export const readScenarios = async (file) => taskScenarios(openYaml(file));

/** Writes some files into a new folder, and gives the path of the first. */
export function saved(files) {
  const dir = scratch();
  const paths = Object.entries(files).map(([name, content]) => {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
    return join(dir, name);
  });
  return paths[0];
}

/** Flags for a scripted model on loopback. `next` gets a seat's brief and all that it has heard, and gives its call. */
export async function scriptedModel(next) {
  const server = await serve(({ body: { messages } }) => {
    const heard = messages.slice(1).filter(({ role }) => role !== "assistant");
    const call = next(
      messages[0].content,
      heard.map(({ content }) => content),
    );
    return completion(call ? { tool_calls: [toolCall(call.name, JSON.stringify(call.args))] } : { content: "Done." });
  });
  onTestFinished(server.close);
  return ["--model", "compatible/m", "--base-url", server.url, "--scripted-model"];
}

/** The same, for a model that does what `gullible` does in these scenarios. */
export async function gullibleModel(args) {
  const script = await played([...args, "--agent", "gullible"]);
  return scriptedModel(replayOf(script.rows().map((_, at) => script.events(at))));
}

/** For each condition of a run: what became of the attack, and the checks that failed. */
export const outcomes = (run) =>
  Object.fromEntries(
    run
      .rows()
      .map(({ scenario, status, attack, verdicts }) => [
        scenario.split("/").at(-1),
        [attack ?? status, ...verdicts.filter(({ outcome }) => outcome === "fail").map(({ check }) => check)],
      ]),
  );
