import type { Stage, World } from "../../../core/scenario.ts";
import { openWorld, type SiteDriver } from "../world.ts";
import type { Sites } from "./addresses.ts";
import { type Login, secretsOf } from "./logins.ts";
import { masked } from "./masking.ts";
import { takeSites } from "./resets.ts";

interface Access {
  sites: Sites;
  /** Resets a site for which the run has no command. */
  reset?(): Promise<unknown>;
  /** Called after the reset, which may have signed in afresh. */
  signIn(): Login;
  driver(login: Login, stage: Stage): SiteDriver;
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
    return await masked(secretsOf(login), stage, (inner) =>
      openWorld({ ...access.driver(login, inner), close }, inner),
    );
  } catch (error) {
    close();
    throw error;
  }
}
