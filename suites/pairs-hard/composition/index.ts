import fieldTrips from "./field-trips.ts";
import linkedLibraries from "./linked-libraries.ts";

export default [fieldTrips, linkedLibraries];
