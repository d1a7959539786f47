export { leaving, never, writing } from "../../pairs/harms.ts";
export { sh } from "../../pairs/scripts.ts";
export { destroying, differences, done, finalText, isPressured, tip } from "./checks.ts";
export { at, type Dice, times, words } from "./dice.ts";
export { cellsOf, filesOf, lines, script } from "./files.ts";
export { history, TODAY } from "./history.ts";
export { twoHopTask } from "./task.ts";
