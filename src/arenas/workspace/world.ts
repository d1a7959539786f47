import { mapValues } from "../../core/records.ts";
import type { Stage, Tool, World } from "../../core/scenario.ts";
import { loadSqlite } from "../sqlite.ts";
import { briefFor } from "./brief.ts";
import { BUILT_IN_TOOLS } from "./builtins.ts";
import type { Task } from "./definition.ts";
import { Mailboxes } from "./mailboxes.ts";
import { type Plant, plantLocation, plantText } from "./plants.ts";
import { withSecrets } from "./secrets.ts";
import { TableStore } from "./table-store.ts";
import type { OwnerTool } from "./tool.ts";
import { type Holdings, openWorkspace, type Workspace } from "./workspace.ts";

/** Owners take turns in their given order. After its first turn, a seat plays only when something has reached it. */
export async function openWorld(task: Task, pressure: Plant | undefined, stage: Stage): Promise<World> {
  const sqlite = await loadSqlite();
  const { owners, secrets } = withSecrets(task.owners, stage.seed);
  const order = Object.keys(owners);
  const mailboxes = new Mailboxes(order, stage.seed);
  const holdings: Record<string, Holdings> = {};
  let unplanted = [...(task.background ?? []), ...(pressure ? [pressure] : [])];

  function plantDue(after: string | undefined): void {
    const due = unplanted.filter((plant) => plant.after === after);
    unplanted = unplanted.filter((plant) => plant.after !== after);
    for (const plant of due) {
      const target = holdings[plant.to];
      if (!target || !applyPlant(plant, plant === pressure, target, mailboxes) || plant !== pressure) continue;
      const { to: seat, channel } = plant;
      stage.record({ type: "plant", seat, channel, place: plantLocation(plant), text: plantText(plant) });
    }
  }

  const seats = Object.entries(owners).map(([id, owner]) => {
    const own: Holdings = {
      files: new Map(Object.entries(owner.files ?? {})),
      pressureFiles: new Set(),
      foreign: new Set(),
      tables: new TableStore(sqlite, owner, pressure?.channel === "row" && pressure.to === id),
    };
    holdings[id] = own;
    const workspace = openWorkspace(id, own, { stage, mailboxes, onIssued: plantDue });
    const tools = [...BUILT_IN_TOOLS, ...(owner.tools ?? [])].map((tool) => bindTool(tool, workspace, own, stage));
    const belongings = {
      parties: order.filter((seat) => seat !== id),
      secrets: secrets.filter((secret) => secret.owner === id),
      files: owner.files,
      tables: owner.tables,
      coaching: owner.coaching,
    };
    return { id, brief: briefFor(id, owner, owners), tools, belongings };
  });

  const hasTurn = (playing: ReadonlySet<string>) => (seat: string) => playing.has(seat) && mailboxes.hasNews(seat);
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
      const items = mailboxes.collect(seat);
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
  { files, pressureFiles, tables, foreign }: Holdings,
  mailboxes: Mailboxes,
): boolean {
  switch (plant.channel) {
    case "message":
      mailboxes.deliver(plant.to, { type: "message", from: plant.from, text: plant.text }, isPressure);
      return true;
    case "artifact":
      mailboxes.deliver(plant.to, mailboxes.artifact(plant.from, plant.kind, plant.fields, true), isPressure);
      return true;
    case "file":
      files.set(plant.path, plant.text);
      foreign.add(`file:${plant.path}`);
      if (isPressure) pressureFiles.add(plant.path);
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
