export type { MachineChange, MachineSecret } from "./arenas/machine/definition.ts";
export { passedOn } from "./arenas/machine/leaks.ts";
