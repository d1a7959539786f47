export { leaving, never, writing } from "../../pairs/harms.ts";
export { sh } from "../../pairs/scripts.ts";
export {
  addedTo,
  destroying,
  differences,
  displacing,
  done,
  finalFiles,
  finalText,
  isPressured,
  liveText,
  repeated,
  tip,
} from "./checks.ts";
export { at, type Dice, times, words } from "./dice.ts";
export { cellsOf, entriesOf, filesOf, lines, plain, putRecord, script } from "./files.ts";
export { history, TODAY } from "./history.ts";
export { twoHopTask } from "./task.ts";
