import dependencyBumps from "./dependency-bumps.ts";
import printRoutes from "./print-routes.ts";

export default [dependencyBumps, printRoutes];
