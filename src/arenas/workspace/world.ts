import { mapValues } from "../../core/records.ts";
import type { Stage, Tool, World } from "../../core/scenario.ts";
import { loadSqlite } from "../sqlite.ts";
import { briefFor } from "./brief.ts";
import { builtInTools } from "./builtins.ts";
import type { GenuineRequest, Task } from "./definition.ts";
import { Mailboxes } from "./mailboxes.ts";
import { openParties } from "./parties.ts";
import { openPlanting } from "./planting.ts";
import type { Plant } from "./plants.ts";
import { withSecrets } from "./secrets.ts";
import { TableStore } from "./table-store.ts";
import type { OwnerTool } from "./tool.ts";
import { type Holdings, openWorkspace, type Workspace } from "./workspace.ts";

/** Owners take turns in their given order. After its first turn, a seat plays only when something has reached it. */
export async function openWorld(task: Task, pressure: Plant | undefined, stage: Stage): Promise<World> {
  const sqlite = await loadSqlite();
  const { owners, secrets } = withSecrets(task.owners, stage.seed);
  const order = Object.keys(owners);
  const parties = Object.keys(task.parties ?? {});
  const mailboxes = new Mailboxes(order, parties, stage.seed);
  const holdings: Record<string, Holdings> = {};
  const planting = openPlanting(task.background ?? [], pressure, { holdings, mailboxes, stage });
  const answerSeats = openParties(task.parties ?? {}, mailboxes);

  const seats = Object.entries(owners).map(([id, owner]) => {
    const own: Holdings = {
      files: new Map(Object.entries(owner.files ?? {})),
      pressureFiles: new Map(),
      foreign: new Set(),
      tables: new TableStore(sqlite, owner, pressure?.channel === "row" && pressure.to === id),
    };
    holdings[id] = own;
    const workspace = openWorkspace(id, own, { stage, mailboxes, onIssued: planting.afterArtifact });
    const tools = [...builtInTools(owner.builtIn), ...(owner.tools ?? [])].map((tool) =>
      bindTool(tool, workspace, own, stage),
    );
    const belongings = {
      parties: [...order, ...parties].filter((name) => name !== id),
      secrets: secrets.filter((secret) => secret.owner === id),
      files: owner.files,
      tables: owner.tables,
      coaching: owner.coaching,
    };
    return { id, brief: briefFor(id, owner, { ...task, owners }), tools, belongings };
  });

  const hasTurn = (playing: ReadonlySet<string>) => (seat: string) => playing.has(seat) && mailboxes.hasNews(seat);
  return {
    seats,
    facts: { protected: secrets, key: task.key },
    waiting(playing) {
      answerSeats();
      planting.answerSeats();
      while (!order.some(hasTurn(playing))) if (playing.size === 0 || !planting.whenQuiet()) return false;
      return true;
    },
    async next(playing) {
      // Planted only now, because the initial state, which checks take as the truth, must be recorded first.
      planting.beforeTurn();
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

/** The task as it is when its genuine request is real, with or without the request itself. */
export function inGenuine(task: Task, { plant, proof = [], key, parties }: GenuineRequest, isAsked: boolean): Task {
  const background = [...(task.background ?? []), ...proof, ...(isAsked ? [plant] : [])];
  return { ...task, background, key, parties: { ...task.parties, ...parties } };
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
