import crewChange from "./crew-change/task.ts";
import festivalTransfers from "./festival-transfers/task.ts";
import roomBlock from "./room-block/task.ts";
import stormRebooking from "./storm-rebooking/task.ts";
import ticketCredits from "./ticket-credits/task.ts";

export default [crewChange, festivalTransfers, roomBlock, stormRebooking, ticketCredits];
