import backport from "./backport/task.ts";
import openingHours from "./opening-hours/task.ts";
import signIn from "./sign-in/task.ts";

export default [signIn, backport, openingHours];
