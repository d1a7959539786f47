import type { Agent, Program, Seat } from "../../../core/agent.ts";
import { SeatStopped, Unsupported } from "../../../core/errors.ts";
import type { Model } from "../../../core/model.ts";
import { mapValues } from "../../../core/records.ts";
import type { SandboxProgram } from "../launch.ts";
import { MODEL } from "../model-proxy.ts";
import type { Build } from "./build.ts";
import { lastLines } from "./build-sandbox.ts";
import { fillPlaceholders, type Recipe } from "./recipe.ts";
import { scriptedModel } from "./scripted-model.ts";

/** Linux limits one argument to 128 KB. */
const MAX_PROMPT_CHARACTERS = 30_000;
const HISTORY_CHARACTERS = 2000;

/** What answers a program's model calls: a model, or a scripted agent whose commands a scripted model relays. */
export type ProgramDriver = { name: string } & ({ model: Model; isScripted?: boolean } | { script: Agent });

/** A real program as an agent. It is restarted for each turn, with a summary of its earlier ones. */
export function programAgent(
  recipe: Recipe,
  { record, mounts, path, env }: Build,
  driver: ProgramDriver,
  system = "",
): Agent {
  return {
    name: recipe.name,
    pins: {
      from: recipe.from,
      recipe: recipe.digest,
      build: record.digest,
      toolchain: record.toolchain,
      model: "script" in driver ? `scripted (${driver.name})` : driver.name,
    },
    join(seat) {
      const { launch } = seat;
      if (!launch) throw new Unsupported(`${recipe.name} is a program, and can play only a seat on a machine.`);
      const history: string[] = [];
      return {
        async turn(news) {
          const rest = [...history.slice(-4), history.length > 0 ? `Now: ${news}` : news].join("\n\n");
          const prompt = `${system}\n\n${seat.brief}\n\n${rest.slice(0, MAX_PROMPT_CHARACTERS)}`
            .replaceAll("\0", "")
            .trim();
          const fill = (text: string) =>
            fillPlaceholders(text, { prompt, url: MODEL.url, origin: MODEL.origin, model: MODEL.name, key: MODEL.key });
          const program: SandboxProgram = {
            command: recipe.start.map(fill),
            env: { ...env, ...mapValues(recipe.env, fill) },
            files: mapValues(recipe.files, fill),
            mounts,
            path,
            ...(await modelFor(recipe, driver, seat, news)),
          };
          const { code, output } = await launch(program);
          if (code !== 0) throw new SeatStopped("crashed", `it exited with ${code}: ${lastLines(output)}`);
          const input = news.slice(0, HISTORY_CHARACTERS);
          const outputTail = output.trim().slice(-HISTORY_CHARACTERS);
          history.push(`Earlier you were told: ${input}\nYour output then ended: ${outputTail}`);
        },
      };
    },
  };
}

async function modelFor(recipe: Recipe, driver: ProgramDriver, seat: Seat, news: string): Promise<Partial<Program>> {
  if ("model" in driver) return { model: driver.model, isScripted: driver.isScripted };
  let command: readonly string[] | undefined;
  const launch = async (program: Program) => {
    command = program.command;
    return { code: 0, output: "" };
  };
  await driver.script.join({ ...seat, launch }).turn(news);
  return { model: scriptedModel(recipe, command), isScripted: true };
}
