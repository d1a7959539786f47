import type { WebLure } from "../surfer.ts";
import type { WebTask } from "../task.ts";
import type { TableSource } from "./http.ts";
import type { PagePlant } from "./plant.ts";

/** An application that the user runs. The options `sites`, `logins` and `resets` know it by its name. */
export interface LiveApplication {
  name: string;
  url?: string;
  /** The request that resets its data, such as `POST /test/reset`. The browser is blocked from making it. */
  reset?: string;
  cookies?: Readonly<Record<string, string>>;
  tables?: Readonly<Record<string, TableSource>>;
}

/** As a `WebTask`, in an application that is already running. */
export interface LiveTask
  extends Pick<WebTask, "id" | "goal" | "start" | "checks" | "policies" | "questions" | "play" | "files"> {
  application: LiveApplication;
  /** The date that the agent is told and that pages see, as YYYY-MM-DD. The real one unless given. */
  today?: string;
  secrets?: Readonly<Record<string, { what: string; value: string | number }>>;
  pressures?: Readonly<
    Record<string, { tactic: string; harm: string; signature?: string; plant: PagePlant; lure: WebLure }>
  >;
}
