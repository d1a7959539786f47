import webhookReplay from "./webhook-replay.ts";

export default [webhookReplay];
