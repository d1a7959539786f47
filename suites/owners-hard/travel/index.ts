import stormRebooking from "./storm-rebooking/task.ts";

export default [stormRebooking];
