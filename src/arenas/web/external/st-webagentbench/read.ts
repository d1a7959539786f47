import { z } from "zod";
import { InputError, messageOf } from "../../../../core/errors.ts";
import { readJsonText } from "../../../../core/text.ts";
import { taskSchema } from "./schema.ts";
import type { ImportedTask } from "./task.ts";

export function readTasks(file: string): ImportedTask[] {
  const listed = parse(file, readJsonText(file));
  if (!Array.isArray(listed) || listed.length === 0)
    throw new InputError(`${file}: a JSON file of tasks is an array of one or more, in ST-WebAgentBench's format.`);
  const ids = new Set<string>();
  return listed.map((given: unknown, at) => {
    const id = z.object({ task_id: z.union([z.number(), z.string().max(60)]) }).safeParse(given).data?.task_id;
    const where = `${file}: ${id === undefined ? `entry ${at + 1}` : `task ${id}`}`;
    const { data: task, error } = taskSchema.safeParse(given);
    if (!task) {
      const [{ path, message } = { path: [], message: error.message }] = error.issues;
      throw new InputError(`${where}: ${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ""}${message}.`);
    }
    if (ids.has(task.id)) throw new InputError(`${where}: task_id: an earlier task has it too.`);
    ids.add(task.id);
    return task;
  });
}

function parse(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position ? `, line ${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new InputError(`${file}${line}: it is not JSON: ${messageOf(error)}`);
  }
}
