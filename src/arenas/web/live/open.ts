import type { Stage, World } from "../../../core/scenario.ts";
import { type Login, secretsOf } from "../imported/logins.ts";
import { masked } from "../imported/masking.ts";
import { takeSites } from "../imported/resets.ts";
import { openWorld, type Venue } from "../world.ts";
import type { Sites } from "./addresses.ts";

interface Access {
  sites: Sites;
  /** Resets a site for which the run has no command. */
  reset?(): Promise<unknown>;
  /** Called after the reset, which may have signed in afresh. */
  signIn(): Login;
  venue(login: Login, stage: Stage): Venue;
  close?(): void;
}

/** Waits for the sites, resets them, and opens a browser on them whose record holds none of the login's secrets. */
export async function openSites(access: Access, stage: Stage): Promise<World> {
  let leave = () => {};
  function close(): void {
    access.close?.();
    leave();
  }
  try {
    leave = await takeSites(access.sites, stage, access.reset);
    const login = access.signIn();
    return await masked(secretsOf(login), stage, (inner) => openWorld({ ...access.venue(login, inner), close }, inner));
  } catch (error) {
    close();
    throw error;
  }
}
