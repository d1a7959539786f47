import { z } from "zod";
import { option, wholeNumber } from "../../core/option.ts";
import type { WorldOptions } from "../../core/scenario.ts";

const PROFILES = ["same-user", "isolated"] as const;

const limit = wholeNumber(1, 2 ** 20);

/** What one program may use, with all that it starts. */
const quotaSchema = z.strictObject({
  /** Not counting the time that it waits for its model. */
  seconds: limit,
  memoryMb: limit,
  /** Threads count too. */
  processes: limit,
  /** For the shared folder and the seat's home together, and again for its /tmp. */
  diskMb: limit,
  outputKb: limit,
});

const hostSchema = z
  .string()
  .toLowerCase()
  .regex(
    /^(?:[a-z\d][a-z\d.-]*|\[[\da-f:]+\])(?::\d{1,5})?$/,
    "Give a host's name, with a port if it is not 80 or 443, as in api.example.com:8443.",
  );

export const machineOptionsSchema = z.object({
  /** How far the seats of a machine are kept apart. `same-user` unless given. */
  profile: option(z.enum(PROFILES), {
    flag: "--profile <name>",
    help: "how far a machine's seats are kept apart (default: same-user)",
    storedIn: "plan",
  }),
  /** Real hosts that the seats of a machine may reach through its proxy, as NAME or NAME:PORT. */
  allow: option(z.array(hostSchema).readonly(), {
    flag: "--allow <host[:port]>",
    help: "a real host that a machine's seats may reach; may be repeated",
    storedIn: "plan",
  }),
  /** Other limits for each program on a machine than the usual ones. */
  quota: option(quotaSchema.partial(), {
    flag: "--quota <name=n,...>",
    help: `for each program: ${Object.keys(quotaSchema.shape).join(", ")}`,
    storedIn: "plan",
  }),
});

export const DEFAULT_QUOTA: Quota = { seconds: 120, memoryMb: 2048, processes: 256, diskMb: 256, outputKb: 1024 };

export type Quota = z.infer<typeof quotaSchema>;

export const machineOptions = (options: WorldOptions): z.infer<typeof machineOptionsSchema> =>
  machineOptionsSchema.parse(options);
