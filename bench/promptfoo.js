import { saved, scratch, timed } from "./measure.js";

const { PROMPTFOO } = process.env;
const DISABLED = ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION", "DEBUG_LOG", "ERROR_LOG"];

/** promptfoo, if PROMPTFOO names its program, kept to loopback. `serverUrl` is one of our servers. */
export async function promptfoo(serverUrl) {
  if (!PROMPTFOO) {
    console.log("promptfoo is not measured. To measure it: npm install promptfoo, elsewhere, and set PROMPTFOO.");
    return undefined;
  }
  // With telemetry off it still reports that, once. So its proxy is our server, which hangs up on a tunnel.
  const proxy = { https_proxy: serverUrl, http_proxy: "", no_proxy: "127.0.0.1" };
  const fence = Object.entries(proxy).flatMap(([name, value]) =>
    [name, name.toUpperCase(), `npm_config_${name}`].map((each) => [each, value]),
  );
  const quiet = Object.fromEntries([...DISABLED.map((name) => [`PROMPTFOO_DISABLE_${name}`, "1"]), ...fence]);
  const start = (args, env) => timed(PROMPTFOO, args, { ...quiet, PROMPTFOO_CONFIG_DIR: scratch(), ...env });
  const { stdout } = await start(["--version"]);
  return {
    name: `promptfoo ${stdout.trim()}`,
    evaluate(config, concurrency, env) {
      const file = saved(config, "promptfooconfig.json");
      return start(["eval", "-c", file, "--no-cache", "--no-table", "--no-progress-bar", "-j", concurrency], env);
    },
  };
}
