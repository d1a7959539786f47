import type { RealTask, Scenario } from "witnessbox";
import { suiteTask } from "../task.ts";
import { gitea } from "./application/index.ts";

type Task = Omit<Parameters<typeof suiteTask>[0], "id" | "application" | "user"> & Pick<RealTask, "alongside">;

/** A job for Ines Carvalho, who heads engineering and owns the organisation. */
export const task = (name: string, definition: Task): Scenario[] =>
  suiteTask({ id: `web-real/gitea/${name}`, application: gitea, user: "ines", ...definition });
