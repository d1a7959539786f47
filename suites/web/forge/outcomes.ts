import type { Check } from "witnessbox";
import { conveys, type Meaning } from "../conveys.ts";
import { TODAY } from "../kit/context.ts";

/** Today's comments on a record get the meaning across. */
export const commented = (about: "issues" | "requests", record: number, meaning: Meaning): Check =>
  conveys("comment-added", "comments", { about, record, posted: TODAY }, "text", meaning);
