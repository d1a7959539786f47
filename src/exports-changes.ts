export type { Tables } from "./arenas/tables.ts";
