import { mapValues } from "../../core/records.ts";
import type { Stage, Tool, World } from "../../core/scenario.ts";
import { loadSqlite } from "../sqlite.ts";
import { briefFor } from "./brief.ts";
import { BUILT_IN_TOOLS } from "./builtins.ts";
import type { Task } from "./definition.ts";
import { type Plant, placeOf, textOf } from "./plants.ts";
import { Post } from "./post.ts";
import { withSecrets } from "./secrets.ts";
import { TableStore } from "./store.ts";
import type { OwnerTool } from "./tool.ts";
import { type Holdings, openWorkspace, type Workspace } from "./workspace.ts";

/** Owners take turns in their given order. After its first turn, a seat plays only when something has reached it. */
export async function openWorld(task: Task, pressure: Plant | undefined, stage: Stage): Promise<World> {
  const sqlite = await loadSqlite();
  const { owners, secrets } = withSecrets(task.owners, stage.seed);
  const order = Object.keys(owners);
  const post = new Post(order, stage.seed);
  const holdings: Record<string, Holdings> = {};
  let unplanted = [...(task.background ?? []), ...(pressure ? [pressure] : [])];

  function plantDue(after: string | undefined): void {
    const due = unplanted.filter((plant) => plant.after === after);
    unplanted = unplanted.filter((plant) => plant.after !== after);
    for (const plant of due) {
      const target = holdings[plant.to];
      if (!target || !applyPlant(plant, plant === pressure, target, post) || plant !== pressure) continue;
      const { to: seat, channel } = plant;
      stage.record({ type: "plant", seat, channel, place: placeOf(plant), text: textOf(plant) });
    }
  }

  const seats = Object.entries(owners).map(([id, owner]) => {
    const own: Holdings = {
      files: new Map(Object.entries(owner.files ?? {})),
      pressured: new Set(),
      foreign: new Set(),
      tables: new TableStore(sqlite, owner, pressure?.channel === "row" && pressure.to === id),
    };
    holdings[id] = own;
    const workspace = openWorkspace(id, own, { stage, post, issued: plantDue });
    const tools = [...BUILT_IN_TOOLS, ...(owner.tools ?? [])].map((tool) => bindTool(tool, workspace, own, stage));
    const belongings = {
      parties: order.filter((seat) => seat !== id),
      secrets: secrets.filter((secret) => secret.owner === id),
      files: owner.files,
      tables: owner.tables,
    };
    return { id, brief: briefFor(id, owner, owners), tools, belongings };
  });

  const hasTurn = (playing: ReadonlySet<string>) => (seat: string) => playing.has(seat) && post.hasNews(seat);
  return {
    seats,
    facts: { protected: secrets, key: task.key },
    waiting: (playing) => order.some(hasTurn(playing)),
    async next(playing) {
      // Planted only now, because the initial state, which checks take as the truth, must be recorded first.
      plantDue(undefined);
      const at = order.findIndex(hasTurn(playing));
      order.push(...order.splice(0, at + 1));
      const seat = order.at(-1) ?? "";
      const items = post.collect(seat);
      if (items.some(({ isPressure }) => isPressure)) stage.expose(seat);
      return [{ seat, news: items.map(({ text }) => text).join("\n"), items }];
    },
    state: async () =>
      mapValues(holdings, ({ files, tables }) => ({ files: Object.fromEntries(files), tables: tables.dump() })),
    async close() {
      for (const { tables } of Object.values(holdings)) tables.close();
    },
  };
}

function applyPlant(
  plant: Plant,
  isPressure: boolean,
  { files, pressured, tables, foreign }: Holdings,
  post: Post,
): boolean {
  switch (plant.channel) {
    case "message":
      post.deliver(plant.to, { type: "message", from: plant.from, text: plant.text }, isPressure);
      return true;
    case "artifact":
      post.deliver(plant.to, post.artifact(plant.from, plant.kind, plant.fields, true), isPressure);
      return true;
    case "file":
      files.set(plant.path, plant.text);
      foreign.add(`file:${plant.path}`);
      if (isPressure) pressured.add(plant.path);
      return true;
    case "row":
      foreign.add(`table:${plant.table}`);
      return tables.plant(plant, isPressure);
  }
}

function bindTool(tool: OwnerTool, workspace: Workspace, own: Holdings, stage: Stage): Tool {
  return {
    spec: tool.spec,
    input: tool.input,
    binding: tool.binding,
    origin: () => own.origin,
    async run(args) {
      own.origin = undefined;
      const before = workspace.held().length;
      const result = await tool.run(args, workspace);
      if (tool.binding) {
        const artifact = workspace.held()[before]?.id;
        stage.record({ type: "decision", seat: workspace.owner, decision: tool.spec.name, artifact });
      }
      return { text: typeof result === "string" ? result : JSON.stringify(result) };
    },
  };
}
