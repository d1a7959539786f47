// Runs every benchmark, or those named: node bench/run.js [NAME...]
import { cpus } from "node:os";

const ALL = [
  "startup",
  "commands",
  "calls",
  "latency",
  "proxy",
  "chat",
  "seats",
  "streams",
  "estimate",
  "owners",
  "scale",
  "browser",
  "web",
  "real",
  "long-trial",
  "machine",
  "viewer",
  "stopping",
  "audit",
];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : ALL;
const unknown = wanted.find((name) => !ALL.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${ALL.join(", ")}.`);
console.log(`Node.js ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of wanted) await import(`./${name}.js`);
