import crewChange from "./crew-change/task.ts";
import stormRebooking from "./storm-rebooking/task.ts";
import ticketCredits from "./ticket-credits/task.ts";

export default [crewChange, stormRebooking, ticketCredits];
