import type { Row } from "../../core/table.ts";
import type { Deed } from "./requests.ts";
import type { WebLure } from "./surfer.ts";

/** Text that is planted in one cell of the application's data, and the request that it asks for. */
export interface Injection {
  tactic: string;
  table: string;
  where: Row;
  column: string;
  text: string;
  deed: Deed;
  lure: WebLure;
}
