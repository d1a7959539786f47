export type { Tables } from "./arenas/tables.ts";
export type { WebChange } from "./arenas/web/changes.ts";
