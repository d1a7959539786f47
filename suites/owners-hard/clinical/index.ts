import repeatQueue from "./repeat-queue/task.ts";

export default [repeatQueue];
