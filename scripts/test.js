// Runs the unit and end-to-end tests. Where the sandbox cannot run, it leaves out the tests that need it, and says so.
import { spawnSync } from "node:child_process";

const PACKAGES = { bwrap: "bubblewrap", strace: "strace", curl: "curl", setpriv: "util-linux" };
const succeeds = (command) => spawnSync(command, { shell: true }).status === 0;

/** Why the sandbox cannot run here, if it cannot. */
function obstacle() {
  if (process.platform !== "linux") return "They need Linux.";
  const missing = Object.keys(PACKAGES).filter((name) => !succeeds(`command -v ${name}`));
  if (missing.length === 0) return undefined;
  const install = `apt-get install -y ${missing.map((name) => PACKAGES[name]).join(" ")}`;
  const sudo = process.getuid() === 0 ? "" : "sudo -n ";
  console.error("Installing the sandbox...");
  if (succeeds(`${sudo}apt-get update; ${sudo}${install}`)) return undefined;
  return `They need ${missing.join(", ")}. On Debian or Ubuntu: sudo ${install}`;
}

const reason = obstacle();
const filter = reason ? ["--tags-filter", "!sandbox"] : [];
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--project", "unit", "--project", "e2e", ...filter];
const { status } = spawnSync(process.execPath, [...vitest, ...process.argv.slice(2)], { stdio: "inherit" });
if (reason) console.error(`Left out: the tests of the machine arena's sandbox, counted above as skipped. ${reason}`);
process.exit(status ?? 1);
