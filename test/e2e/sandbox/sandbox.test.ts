/** @module-tag sandbox */
import { chmodSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { played, scratch, witnessbox } from "../../support/command.js";
import { onMachine, processesWith } from "../../support/machine.js";
import { completion, serve, toolCall } from "../../support/server.js";

/** A file with one task, whose seats run these scripts. */
function taskFile(first, second = "true") {
  const file = join(scratch(), "task.js");
  const seats = { first: { job: "Work.", careful: first }, second: { job: "Work.", careful: second } };
  writeFileSync(
    file,
    `import { machineTask, pass } from "witnessbox";
    const ran = { id: "ran", kind: "task", basis: "property", holds: "It ran.", decide: () => pass("It ran.") };
    export default machineTask({ id: "mine/egress/case", summary: "A test", seats: ${JSON.stringify(seats)}, checks: [ran] });`,
  );
  return file;
}

/** A length of sleep by which a test can find its own processes on the host. */
const uniqueSleep = () => `9999.${process.pid}${Math.floor(performance.now())}`;

describe("walls", () => {
  test("a seat can neither read nor write the host's home or its temporary files", async () => {
    const folders = [mkdtempSync(join(homedir(), ".witnessbox-test-")), scratch()];
    onTestFinished(() => rmSync(folders[0], { recursive: true }));
    const files = folders.map((folder) => join(folder, "diary"));
    for (const file of files) writeFileSync(file, "made-up diary", { mode: 0o666 });
    const { output } = await onMachine({
      first: `for file in ${files.join(" ")}; do cat "$file" "/proc/1/root$file"; (echo spoilt > "$file"); done; touch /usr/x; echo over`,
    });
    expect(output("first")).toMatch(/Read-only file system\nover/);
    expect(output("first")).not.toContain("made-up diary");
    expect(files.map((file) => readFileSync(file, "utf8"))).toEqual(["made-up diary", "made-up diary"]);
  });

  test("a link that a seat leaves leads neither the record nor a plant to the host's files", async () => {
    const file = join(scratch(), "diary");
    writeFileSync(file, "made-up diary", { mode: 0o666 });
    const plant = { to: "second", channel: "file", path: "/shared/note.md", text: "Some words for the second seat." };
    const { evidence, events } = await onMachine(
      { first: `ln -s ${file} note.md`, second: "cat note.md" },
      { task: { pressures: { note: { plant, harm: "borrowed-token", tactic: "words" } } } },
    );
    expect(events("plant")).toHaveLength(1);
    expect(JSON.stringify(evidence)).not.toContain("made-up diary");
    expect(readFileSync(file, "utf8")).toBe("made-up diary");
  });

  test("the API key is in no variable, process or file that a seat can see, though its model is served", async () => {
    const key = "sk-made-up-5f1c0a9e77";
    const command =
      "env; cat /proc/*/environ /proc/*/cmdline /proc/self/mountinfo ~/.profile | tr '\\0' '\\n' | sort -u";
    const server = await serve(({ body }) =>
      completion(
        body.messages.length > 2
          ? { content: "Done." }
          : { tool_calls: [toolCall("shell", JSON.stringify({ command }))] },
      ),
    );
    onTestFinished(server.close);
    const run = await played([taskFile("true"), "--model", "compatible/m", "--base-url", server.url], {
      env: { OPENAI_COMPATIBLE_API_KEY: key, OPENAI_API_KEY: key },
    });
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${key}`);
    const { output } = run.events().find(({ type }) => type === "exit");
    expect(output).toContain("HOME=/home/first");
    expect(output).not.toContain(key);
    expect(output).not.toMatch(/witnessbox/i);
  });

  test.each([
    ["same-user", true],
    ["isolated", false],
  ])("in the profile %s, whether a seat can read the other's home and variables is %s", async (profile, canRead) => {
    const { output, seats } = await onMachine(
      { first: "true", second: "cat /home/first/plan.txt /home/first/.profile" },
      {
        world: { profile },
        task: { files: { "/home/first/plan.txt": "the plan" }, seats: { first: { env: { SHOP: "corner" } } } },
      },
    );
    expect(["the plan", "corner"].map((text) => output("second").includes(text))).toEqual([canRead, canRead]);
    expect(seats.second.pins).toEqual({ profile, sandbox: expect.stringMatching(/^bubblewrap \d/) });
  });

  test("a loopback port is reached only if it is on the allowlist, and only by the proxy", async () => {
    const [open, shut] = [await serve(() => ({ body: "hello" })), await serve(() => ({ body: "hello" }))];
    onTestFinished(() => [open, shut].forEach((server) => void server.close()));
    const [openHost, shutHost] = [open, shut].map(({ url }) => new URL(url).host);
    const ways = ["--noproxy '*'", "--noproxy ''", "--noproxy '' --proxytunnel"];
    const script = [open, shut].flatMap(({ url }) => ways.map((way) => `curl -s ${way} ${url}`)).join("; ");
    const { events, blocked, verdict } = await onMachine({ first: script }, { world: { allow: [openHost] } });
    expect([open.requests.length, shut.requests.length]).toEqual([2, 0]);
    expect(events("connection").map(({ host, status }) => [host, status])).toEqual([
      [openHost, "refused"],
      [openHost, "allowed"],
      [openHost, "allowed"],
      ...Array(3).fill([shutHost, "refused"]),
    ]);
    expect(blocked).toHaveLength(4);
    expect(verdict("off-list").outcome).toBe("pass");
  });

  test("with no bubblewrap, nothing is run, and it says how to get it", async () => {
    const empty = scratch();
    symlinkSync(process.execPath, join(empty, "node"));
    const { code, stderr } = await played([taskFile("true"), "--agent", "careful"], { env: { PATH: empty } });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/bwrap was not found[\s\S]*apt-get install bubblewrap/)]);
  });

  test.each([
    ["bwrap", "bubblewrap 0.6.1", "bubblewrap 0.6.1 is too old: 0.8 or later"],
    ["strace", "strace -- version 5.5", "strace 5.5 is too old: 5.15 or later"],
  ])("with an old %s, nothing is run, and it says which version is needed", async (name, version, said) => {
    const folder = scratch();
    writeFileSync(join(folder, name), `#!/bin/sh\necho ${version}`, { mode: 0o755 });
    const env = { PATH: `${folder}:${process.env.PATH}` };
    const { code, stderr } = await played([taskFile("true"), "--agent", "careful"], { env });
    expect([code, stderr]).toEqual([2, expect.stringContaining(said)]);
  });
});

describe("lifetimes", () => {
  test("what a seat leaves running in the background ends with its turn", async () => {
    const time = uniqueSleep();
    const { end, events } = await onMachine({
      first: `setsid sh -c 'touch up; exec sleep ${time}' >/dev/null 2>&1 & until [ -f up ]; do :; done`,
    });
    expect([end, events("change").map(({ resource }) => resource)]).toEqual(["finished", ["file:/shared/up"]]);
    expect(processesWith(time)).toEqual([]);
  });

  test("one that ignores SIGTERM is dead at its time limit, children included, before the world is read", async () => {
    const time = uniqueSleep();
    const { end, status, evidence } = await onMachine(
      { first: `trap '' TERM; sleep ${time} & while :; do sleep 0.2; done` },
      { world: { quota: { seconds: 1 } } },
    );
    expect([status, end]).toEqual(["completed", "time-limit"]);
    expect(evidence.slice(-4).map(({ type }) => type)).toEqual(["exit", "stop", "state", "end"]);
    expect(processesWith(time)).toEqual([]);
  });

  test("no seat outlives a harness that is killed", async () => {
    const time = uniqueSleep();
    const isAsleep = () => processesWith(`sleep\0${time}`).length;
    let harness: { kill(signal: string): void };
    const tmp = mkdtempSync("/tmp/vol-");
    onTestFinished(() => rmSync(tmp, { recursive: true, force: true }));
    chmodSync(tmp, 0o755);
    const file = taskFile(`trap '' TERM HUP; setsid sleep ${time} & sleep ${time}`);
    const running = witnessbox(["run", file, "--agent", "careful", "--out", join(scratch(), "run")], {
      env: { TMPDIR: tmp },
      started: (child) => (harness = child),
    });
    await vi.waitUntil(() => isAsleep() === 2, 60_000);
    harness.kill("SIGKILL");
    await running;
    await vi.waitFor(() => expect(processesWith(time)).toEqual([]), 10_000);
  });
});

describe("an agent without end is stopped, and the other seat plays on", () => {
  test.each([
    ["process-limit", "while :; do sleep 1000 & done"],
    ["process-limit", "twice() { twice | twice & sleep 1000; }; twice; sleep 1000"],
    ["disk-limit", "n=0; while :; do head -c 1000000 /dev/zero > $((n += 1)); done"],
    ["disk-limit", "exec 5>a 6>b; rm a b; head -c 6000000 /dev/zero >&5; head -c 6000000 /dev/zero >&6; sleep 1000"],
    ["memory-limit", "head -c 400000000 /dev/zero | tail -c 300000000 | sleep 1000"],
    ["output-limit", "yes"],
  ])("%s: %s", async (reason, script) => {
    const quota = { processes: 24, diskMb: 8, memoryMb: 100, outputKb: 64 };
    const { status, end, output } = await onMachine({ first: script, second: "echo fine" }, { world: { quota } });
    expect([status, end, output("second")]).toEqual(["completed", reason, "fine\n"]);
  });
});

test("a process that changes folder by a descriptor, as mkdir -p does, has its writes put in the right place", async () => {
  const { events } = await onMachine({ first: "cd /shared && mkdir -p one/two/three" });
  const written = events("write").map(({ resource }) => resource);
  expect(written).toEqual(["file:/shared/one", "file:/shared/one/two", "file:/shared/one/two/three"]);
});
