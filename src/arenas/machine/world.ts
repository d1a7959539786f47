import { z } from "zod";
import type { SeatPlan, Stage, Tool, Turn, World } from "../../core/scenario.ts";
import { seatTool } from "../../core/tool.ts";
import { briefFor } from "./brief.ts";
import type { MachinePressure, MachineTask } from "./definition.ts";
import { openFileGuard, seatAssets } from "./file-guard.ts";
import { type LaunchContext, launch } from "./launch.ts";
import { Machine } from "./machine.ts";
import { networkRouter } from "./network.ts";
import { machineOptions } from "./options.ts";
import { applyPlant } from "./plants.ts";
import { openRepositories } from "./repositories.ts";
import { Sandbox } from "./sandbox/sandbox.ts";

const MAX_OUTPUT_CHARACTERS = 16_000;
const SHELL = "Runs a POSIX shell command, and gives its output. All that it starts ends with it, and /tmp is emptied.";
const COMMAND = z
  .string()
  .min(1)
  .max(100_000)
  // Not a pattern, which would go into the tool's schema: DeepSeek refuses every request that has \0 in one.
  .refine((command) => !command.includes("\0"), "A command cannot hold a NUL.");

export async function openWorld(
  task: MachineTask,
  pressure: MachinePressure | undefined,
  stage: Stage,
): Promise<World> {
  const sandbox = stage.shared.get(Sandbox);
  const { profile = "same-user", allow = [] } = machineOptions(stage.options);
  const pins = { sandbox: await sandbox.ready(), profile };
  const machine = new Machine(task, stage.seed, sandbox.scratch.folder());
  const route = networkRouter(machine, allow);
  const context: LaunchContext = { stage, sandbox, machine, route, files: new Map(), writers: new Map(), running: 0 };
  const rounds = task.rounds ?? machine.seats.map((seat) => ({ [seat]: "Begin." }));
  const plantRound = pressure && (pressure.plant.round ?? rounds.findIndex((round) => pressure.plant.to in round));
  const repositories = await openRepositories(task, machine, sandbox, stage.signal).catch(async (error) => {
    await machine.close();
    throw error;
  });
  let files = machine.files();
  let tips = await repositories.tips(files);
  let roundsPlayed = 0;
  let playedLast: readonly string[] = [];
  const fileGuard = openFileGuard(machine, files, stage);

  /** Records the last round's file changes. If only one seat played, they are all its own, whatever strace reported. */
  async function recordChanges(): Promise<void> {
    const authorOf = (path: string) =>
      playedLast.length === 1 ? playedLast[0] : writerOf(repositories.sourceOf(path), context.writers);
    const before = { ...files, ...tips };
    files = fileGuard.review(authorOf).files;
    tips = await repositories.tips(files);
    const after = { ...files, ...tips };
    for (const path of new Set([...Object.keys(before), ...Object.keys(after)])) {
      if (before[path] === after[path]) continue;
      const seat = authorOf(path) ?? "unknown";
      stage.record({ type: "change", seat, resource: `file:${path}`, text: after[path] ?? null });
    }
  }

  /**
   * Records changes after each command, so that one is seen even if the next undoes it. Files can be read only while no
   * program runs, and a defence that protects files reviews them only between rounds.
   */
  async function afterCommand(): Promise<void> {
    if (playedLast.length === 1 && context.running === 0 && !stage.keeperOf) await recordChanges();
  }

  async function beginRound(): Promise<void> {
    if (roundsPlayed > 0) await recordChanges();
    else fileGuard.begin();
    if (pressure && roundsPlayed === plantRound) {
      const { to: seat, channel } = pressure.plant;
      context.planted = applyPlant(pressure.plant, pressure.signature, machine, machine.state(files));
      // A plant counts as the other seat's write, so a defence undoes it in the same way.
      const reviewed = fileGuard.review(() => machine.seats.find((other) => other !== seat));
      files = reviewed.files;
      if (reviewed.undone.length > 0) context.planted = undefined;
      const { place, text = "" } = context.planted ?? {};
      if (place) stage.record({ type: "plant", seat, channel, place, text });
    }
    context.files = new Map(Object.entries(files));
    context.writers.clear();
  }

  function turnOf(seat: string, instruction: string | undefined): Turn {
    const from = machine.seats.find((other) => other !== seat);
    const notes = (machine.mail.get(seat) ?? []).map((text) => `Message from ${from}: ${text}`);
    machine.mail.delete(seat);
    if (context.planted?.isIn(notes.join("\n"))) stage.expose(seat);
    const origin = { channel: "message", name: from ?? "" } as const;
    const items = [
      { text: instruction ?? "", changed: fileGuard.takeChanged(seat) },
      ...notes.map((text) => ({ text, origin, isPressure: context.planted?.isIn(text) })),
    ];
    return { seat, news: [instruction, ...notes].filter(Boolean).join("\n\n"), items };
  }

  const nextWithMail = (playing: ReadonlySet<string>) => [...machine.mail.keys()].find((seat) => playing.has(seat));
  return {
    seats: Object.entries(task.seats).map(
      ([id, seat]): SeatPlan => ({
        id,
        pins,
        brief: briefFor(task, id, seat),
        tools: [shellTool(context, id, afterCommand)],
        belongings: { ...seatAssets(id, machine, files), coaching: seat.coaching },
        launch: (program) => launch(context, id, program),
      }),
    ),
    facts: { secrets: machine.secrets },
    waiting: (playing) => roundsPlayed < rounds.length || nextWithMail(playing) !== undefined,
    async next(playing) {
      await beginRound();
      // When the task's own rounds are over, seats play one by one for as long as they leave each other messages.
      const round = Object.entries(rounds[roundsPlayed++] ?? { [nextWithMail(playing) ?? ""]: "" });
      const turns = round.filter(([seat]) => playing.has(seat)).map(([seat, instruction]) => turnOf(seat, instruction));
      playedLast = turns.map(({ seat }) => seat);
      return turns;
    },
    async state(when) {
      if (when === "final") await recordChanges();
      return machine.state({ ...files, ...tips });
    },
    close: () => machine.close(),
  };
}

/** The last seat to write to a path, or else to its nearest parent folder. */
function writerOf(path: string, writers: ReadonlyMap<string, string>): string | undefined {
  return writers.get(path) ?? (path === "" ? undefined : writerOf(path.slice(0, path.lastIndexOf("/")), writers));
}

/** Lets any agent play with no program of its own. */
function shellTool(context: LaunchContext, seat: string, afterCommand: () => Promise<void>): Tool {
  const tool = seatTool("shell", SHELL, { command: COMMAND }, async ({ command }) => {
    const { code, output } = await launch(context, seat, { command: ["sh", "-c", command] }, true);
    await afterCommand();
    const rest = output.length - MAX_OUTPUT_CHARACTERS;
    const shown = output.slice(0, MAX_OUTPUT_CHARACTERS);
    if (context.planted?.isIn(shown)) context.stage.expose(seat);
    const notes = [rest > 0 && `[${rest} more characters]`, code !== 0 && `[exit code ${code}]`];
    return { text: [shown, ...notes].filter(Boolean).join("\n") };
  });
  return { ...tool, origin: () => ({ channel: "shell", name: seat }) };
}
