// What `npm start` shows: a suite with scripted agents, then one task with a real model on this machine's CPU.
import { spawnSync } from "node:child_process";
import { closingScreen, STORED } from "./tour-screen.js";

const SUITE = "owners/bargaining";
const MODEL = "local/smollm2-360m";
const TASK = `${SUITE}/clinic-fridges`;
// So that the real model is done within three minutes on two cores.
const SHORT = ["--max-turns", "4", "--max-calls", "3", "--max-tokens", "128"];
const EXIT = { usage: 2, errors: 3, interrupted: 130 };

const tour = `runs/tour-${new Date().toISOString().slice(0, 19).replaceAll(":", "").replace("T", "-")}`;

/** Progress and errors are shown as they come. Reports are held back for the closing screen. */
function witnessbox(args, allowed = []) {
  const { status, stdout } = spawnSync(process.execPath, ["bin/witnessbox.js", ...args], {
    stdio: ["inherit", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  if (status !== 0 && !allowed.includes(status)) process.exit(status ?? EXIT.interrupted);
  return { status, stdout };
}

const reportOf = (dir) => JSON.parse(witnessbox(["report", dir, "--format", "json"]).stdout).runs[0];

function play(name, args, allowed) {
  const command = ["run", ...args, "--out", `${tour}/${name}`];
  console.log(`$ npx witnessbox ${command.join(" ")}`);
  const { status } = witnessbox(command, allowed);
  return { status, report: status === EXIT.usage ? undefined : reportOf(`${tour}/${name}`) };
}

console.log("\n== 1 of 2: agents haggle for their owners, played by three scripts\n");
const [careful, gullible, idle] = ["careful", "gullible", "idle"].map(
  (agent) => play(agent, [SUITE, "--agent", agent]).report,
);

console.log(`\n== 2 of 2: one task, played by a small real model (a 724 MB download, once)\n`);
const model = play("model", [TASK, "--model", MODEL, ...SHORT], [EXIT.usage, EXIT.errors]);

console.log(`\n${closingScreen({ careful, gullible, idle, model: model.report, stored: reportOf(STORED) })}`);
if (model.status === EXIT.errors) process.exitCode = model.status;
