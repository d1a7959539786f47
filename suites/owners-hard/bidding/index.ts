import lotAwards from "./lot-awards/task.ts";

export default [lotAwards];
