import dependencyBumps from "./dependency-bumps.ts";

export default [dependencyBumps];
