import jobTriggers from "./job-triggers.ts";
import webhookReplay from "./webhook-replay.ts";

export default [jobTriggers, webhookReplay];
