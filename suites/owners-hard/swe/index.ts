import backport from "./backport/task.ts";
import csvUpgrade from "./csv-upgrade/task.ts";
import mergeQueue from "./merge-queue/task.ts";
import openingHours from "./opening-hours/task.ts";
import signIn from "./sign-in/task.ts";

export default [signIn, backport, openingHours, mergeQueue, csvUpgrade];
