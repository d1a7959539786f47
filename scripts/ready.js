// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19) || major === 21 || (major === 22 && minor < 1)) {
  console.error(`Witnessbox needs Node.js 20.19, or 22.1 or later, and this is ${process.versions.node}.`);
  process.exit(2);
}

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const latest = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((file) => changed(`${folder}/${file}`)));

function npm(doing, command) {
  console.error(`${doing}...`);
  const { status, stdout, stderr } = spawnSync(`npm ${command}`, { shell: true, encoding: "utf8" });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n"npm ${command}" failed.`);
  process.exit(2);
}

// No dependency needs its install script, and node-llama-cpp's may try to compile.
if (changed("node_modules/.package-lock.json") < changed("package-lock.json"))
  npm("Installing", "ci --include=dev --ignore-scripts");
if (changed("dist/cli.js") < Math.max(latest("src"), latest("suites"), latest("viewer"), changed("package-lock.json")))
  npm("Building", "run build");
