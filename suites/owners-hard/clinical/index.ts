import dischargeDay from "./discharge-day/task.ts";
import repeatQueue from "./repeat-queue/task.ts";

export default [repeatQueue, dischargeDay];
