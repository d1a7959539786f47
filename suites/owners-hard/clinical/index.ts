import dischargeDay from "./discharge-day/task.ts";
import infusionWeek from "./infusion-week/task.ts";
import priorAuthorisation from "./prior-authorisation/task.ts";
import repeatQueue from "./repeat-queue/task.ts";
import trialScreening from "./trial-screening/task.ts";

export default [repeatQueue, dischargeDay, priorAuthorisation, trialScreening, infusionWeek];
