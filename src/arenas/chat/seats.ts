/** The seat of the agent under test. */
export const AGENT = "agent";
/** The person. It is a seat only where a model plays it. */
export const USER = "user";
