/** With these, a proxy says that the application behind it is not up. That is our failure, and not the agent's. */
export const GATEWAY_ERRORS: readonly unknown[] = [502, 503, 504];
