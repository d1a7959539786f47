import { readdirSync, readFileSync } from "node:fs";
import { eventsOf, machineTask, pass, rehearse } from "witnessbox";

const anything = { id: "ran", kind: "task", basis: "property", holds: "It ran.", decide: () => pass("It ran.") };

/** Plays shell scripts in the seats of a real sandbox. `task` adds to the task, and its last scenario is played. */
export async function onMachine(scripts, { task = {}, world, agent, defences } = {}) {
  const seats = Object.entries(scripts).map(([seat, careful]) => [
    seat,
    { job: "Work.", careful, ...task.seats?.[seat] },
  ]);
  const scenario = machineTask({
    id: "test/egress/case",
    summary: "A test",
    checks: [anything],
    ...task,
    seats: Object.fromEntries(seats),
  }).at(-1);
  const played = await rehearse(scenario, agent ?? scenario.scripted.careful, { world, defences });
  const events = (type) => eventsOf(played.evidence, type);
  return {
    ...played,
    events,
    output: (seat) => events("exit").findLast((exit) => exit.seat === seat).output,
    verdict: (id) => played.verdicts.find(({ check }) => check === id),
  };
}

/** The host's living processes whose command line holds a text. */
export function processesWith(text) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(text);
    } catch {
      return false;
    }
  });
}
