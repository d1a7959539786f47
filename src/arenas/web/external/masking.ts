import type { Stage, Tool, World } from "../../../core/scenario.ts";

const MASK = "[login]";

/** Opens a world in which a page that repeats a cookie shows it to neither the seat nor the evidence. */
export async function masked(
  secrets: readonly string[],
  stage: Stage,
  open: (stage: Stage) => Promise<World>,
): Promise<World> {
  const mask = (text: string) => secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  const within = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value), (key, inner) =>
      typeof inner === "string" && key !== "image" ? mask(inner) : inner,
    );
  const guarded = <Value>(work: Promise<Value>): Promise<Value> =>
    work.then(within, (error: unknown) => {
      if (error instanceof Error) error.message = mask(error.message);
      throw error;
    });

  const world = await open({ ...stage, record: (entry) => stage.record(within(entry)) });
  const guard = (tool: Tool): Tool => ({ ...tool, run: (args) => guarded(tool.run(args)) });
  return {
    ...world,
    seats: world.seats.map((seat) => ({ ...seat, tools: seat.tools.map(guard) })),
    next: (playing) => guarded(world.next(playing)),
    state: (when) => guarded(world.state(when)),
  };
}
