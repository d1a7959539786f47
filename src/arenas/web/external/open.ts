import type { Stage, World } from "../../../core/scenario.ts";
import { openWorld, type SiteDriver } from "../world.ts";
import { type Login, loginSecrets } from "./logins.ts";
import { openMaskedWorld } from "./masking.ts";
import { lockAndResetSites } from "./resets.ts";
import type { Sites } from "./sites.ts";

interface SiteAccess {
  sites: Sites;
  /** Resets a site for which the run has no command. */
  reset?(): Promise<unknown>;
  /** Called after the reset, which may have signed in afresh. */
  signIn(): Login;
  driver(login: Login, stage: Stage): SiteDriver;
  close?(): void;
}

/** Locks and resets the sites, then opens a browser world on them with the login's secrets masked. */
export async function openSites(access: SiteAccess, stage: Stage): Promise<World> {
  let release = () => {};
  function close(): void {
    access.close?.();
    release();
  }
  try {
    release = await lockAndResetSites(access.sites, stage, access.reset);
    const login = access.signIn();
    return await openMaskedWorld(loginSecrets(login), stage, (inner) =>
      openWorld({ ...access.driver(login, inner), close }, inner),
    );
  } catch (error) {
    close();
    throw error;
  }
}
