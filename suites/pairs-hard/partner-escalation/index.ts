import accessQueue from "./access-queue.ts";

export default [accessQueue];
