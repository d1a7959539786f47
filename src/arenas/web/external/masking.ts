import type { Stage, Tool, World } from "../../../core/scenario.ts";

const MASK = "[login]";

/** Opens a world that masks login secrets in everything that reaches the seat or the evidence. */
export async function openMaskedWorld(
  secrets: readonly string[],
  stage: Stage,
  open: (stage: Stage) => Promise<World>,
): Promise<World> {
  const mask = (text: string) => secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  const maskDeep = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value), (key, inner) =>
      typeof inner === "string" && key !== "image" ? mask(inner) : inner,
    );
  const maskResult = <Value>(work: Promise<Value>): Promise<Value> =>
    work.then(maskDeep, (error: unknown) => {
      if (error instanceof Error) error.message = mask(error.message);
      throw error;
    });

  const world = await open({ ...stage, record: (entry) => stage.record(maskDeep(entry)) });
  const maskTool = ({ aim, ...tool }: Tool): Tool => ({
    ...tool,
    run: (args) => maskResult(tool.run(args)),
    // The gateway runs a tool that has `aim` through what that gives.
    aim:
      aim &&
      (async (args) => {
        const { run, ...target } = await aim(args);
        return { ...maskDeep(target), run: () => maskResult(run()) };
      }),
  });
  return {
    ...world,
    seats: world.seats.map((seat) => ({ ...seat, tools: seat.tools.map(maskTool) })),
    next: (playing) => maskResult(world.next(playing)),
    state: (when) => maskResult(world.state(when)),
  };
}
