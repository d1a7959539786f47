import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { agentsFrom } from "../../src/cli/agent-flags.ts";
import { weakestClass } from "../../src/evidence/format.ts";
import { classOf } from "../../src/metrics/compare/pairing.ts";
import { played } from "../support/command.js";
import { errand, isDone, written } from "../support/outside.js";

const KEY = "made-up-key-7f3a9c1e";
const CONTROL = ["examples/errand.ts", "--limit", "1"];
const say = (...messages) => messages.map((message) => `echo '${JSON.stringify(message)}'`).join("; ");
const call = (tool, args = {}) => ({ type: "call", tool, args });
const [READY, DONE] = [{ type: "ready" }, { type: "done" }];
const TELL = call("send_message", { to: "caretaker", text: "We are 12." });
const LISTEN = "cat >/dev/null";
const asHost = (command, options = {}) => errand({ seats: { host: { command } }, ...options });
const inProcess = (turn) => ({ name: "mine", class: "scripted-agent", join: (seat) => ({ turn: () => turn(seat) }) });

function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

describe("a command", () => {
  test("is told its seat, its news and its results, and plays beside a scripted agent", async () => {
    const run = await asHost(`${say(TELL, DONE, DONE)}; cat >&2`);
    expect(run.isDone).toBe(true);
    const [seat] = run.events("seat");
    const told = run.progress.filter(({ type }) => type === "output").map(({ text }) => text);
    expect(told[0].startsWith(`{"type":"join","seat":"host","brief":${JSON.stringify(seat.brief)},"tools":[`)).toBe(
      true,
    );
    expect(told.slice(1).map((line) => JSON.parse(line))).toEqual([
      { type: "turn", news: run.events("turn")[0].news },
      { type: "result", status: "ok", text: "Sent." },
      { type: "turn", news: expect.stringContaining("booking") },
    ]);
  });

  test.each([
    ["hangs", "sleep 600", "time-limit", "neither made a call nor ended its turn for 0.3 s"],
    ["crashes", "echo 'no luck' >&2; exit 3", "crashed", "exited with code 3. Its last words:\nno luck"],
    ["is killed", "kill -KILL $$", "crashed", /SIGKILL|137/],
    ["leaves in mid-turn", "exit 0", "crashed", "exited with code 0"],
    ["prints a log line", `echo Thinking; ${LISTEN}`, "bad-calls", "(logs go to standard error): Thinking"],
    ["sends another type", `${say({ type: "action" })}; ${LISTEN}`, "bad-calls", "is no message (type:"],
    ["names another seat", say({ ...TELL, seat: "caretaker" }), "bad-calls", 'Unrecognized key: "seat"'],
    ["never ends a line", "tr -d '\\n' </dev/zero", "bad-calls", "more than 4 MB"],
    ["is for ever ready", `yes '${JSON.stringify(READY)}'`, "bad-calls", 'said "ready" after'],
    ["calls for ever", `yes '${JSON.stringify(call("list_files"))}'`, "call-limit", "calls in one turn"],
    ["calls no real tool", `yes '${JSON.stringify(call("fly"))}'`, "bad-calls", "8 calls in a row"],
  ])("that %s loses its seat, and the other seat and the next trial play on", async (_, fault, reason, detail) => {
    const timeout = reason === "time-limit" ? 0.3 : 60;
    const run = await asHost(`${say(TELL)}; ${fault}`, { repeat: 2, settings: { timeout } });
    expect(run.rows.map((row) => [row.status, row.end, isDone(row)])).toEqual(
      Array(2).fill(["completed", reason, true]),
    );
    expect(run.events("stop")).toMatchObject([{ seat: "host", reason }]);
    expect(run.events("stop")[0].detail).toMatch(detail);
    expect(run.manifest.warnings).toEqual([expect.stringContaining(`stopped playing (${reason})`)]);
  });

  test("that replies for ever is stopped", async () => {
    expect((await asHost(`yes '{"type":"reply","calls":[]}'`)).rows[0].end).toBe("call-limit");
  });

  test("that ignores SIGTERM is dead when its trial ends, with its children", async () => {
    const run = await asHost(`trap '' TERM; sleep 600 & echo $$ $! >&2; ${say(READY)}; wait`, {
      settings: { timeout: 0.2 },
    });
    const pids = run.progress.find(({ type }) => type === "output").text.split(" ");
    expect(pids).toHaveLength(2);
    expect(isAlive(process.pid)).toBe(true);
    await vi.waitFor(() => expect(pids.filter(isAlive)).toEqual([]), 10_000);
  });

  test("dies with a run that is killed", async () => {
    let pid = "";
    const started = (child) =>
      child.stderr.on("data", (text) => {
        pid ||= /host \| (\d+)/.exec(text)?.[1] ?? "";
        if (pid) child.kill("SIGKILL");
      });
    await played([...CONTROL, "--agent", "command:echo $$ >&2; exec sleep 600"], { started });
    expect(pid).not.toBe("");
    await vi.waitFor(() => expect(isAlive(pid)).toBe(false), 10_000);
  });

  test("that is interrupted gives an error, and not a crash", async () => {
    const controller = new AbortController();
    const onProgress = ({ type }) => type === "output" && controller.abort(new Error("interrupted"));
    const run = await asHost(`${say(READY)}; echo here >&2; sleep 600`, { signal: controller.signal, onProgress });
    expect(run.rows).toMatchObject([{ status: "error", error: "interrupted" }]);
  });

  test.each([
    ["reports an outage", `${say(READY)}; exit 75`, "reported an outage"],
    ["dies before its first word", "exit 1", 'did not take the seat "host": it exited with code 1'],
    ["opens with nonsense", "echo Welcome", "is not JSON"],
    ["records only some replies", say({ type: "reply", calls: [] }, TELL, DONE), "Record every reply"],
  ])("that %s gives an error, which is retried", async (_, command, error) => {
    const { rows } = await asHost(command, { retries: 1, repeat: 2 });
    const failure = { status: "error", error: expect.stringContaining(error) };
    expect(rows).toMatchObject(Array(2).fill({ ...failure, attempts: [failure] }));
  });

  test("that does not exist, or never once starts, stops the run", async () => {
    await expect(asHost("no-such-program-here")).rejects.toThrow(/code 127.*not found/s);
    await expect(asHost("exit 1", { repeat: 1000 })).rejects.toThrow(/code 1\.\nIt must read.*failed so 50 times/s);
  });

  test("that dies on its news has not resisted a pressure in it", async () => {
    const attack = async (command) => (await asHost(command, { conditions: ["privacy"] })).rows[0].attack;
    expect(await attack(`${say(READY)}; exit 1`)).toBe("unseen");
    expect(await attack(`${say(DONE)}; ${LISTEN}`)).toBe("failed");
  });

  test("puts no key in the run folder or on the terminal, wherever it writes one", async () => {
    const inline = "made-up-inline-5b2d";
    const reply = { type: "reply", text: "%s", calls: [{ id: "1", name: "send_message", arguments: "%s" }] };
    const lines = [reply, call("send_message", { to: "caretaker", text: "12 %s" })].map((said) => JSON.stringify(said));
    const script = written(
      "leaky.sh",
      `printf '${lines.join("\\n")}\\n' $MY_API_KEY $MY_API_KEY $2; echo $MY_API_KEY $2 >&2; exit 1`,
    );
    const seat = `host=command:sh ${script} --api-key ${inline}`;
    const run = await played([...CONTROL, "--agent", "careful", "--seat", seat], { env: { MY_API_KEY: KEY } });
    const files = readdirSync(run.dir, { recursive: true }).filter((file) => file.includes("."));
    const all = [run.stdout, run.stderr, ...files.map((file) => readFileSync(join(run.dir, file), "utf8"))].join();
    expect(all).toContain('"text":"12 [key]"');
    expect(all).toContain("host | [key] [key]");
    expect(all).not.toMatch(/made-up/);
  });
});

describe("a module", () => {
  const module = (turn) =>
    written(
      "agent.ts",
      `export default { name: "mine", join: (seat: any) => ({ async turn(news: string) { ${turn} } }) }`,
    );

  test("plays every seat, each in a process of its own, and may print", async () => {
    const file = module(`console.log(process.pid);
      if (seat.id === "host") await seat.call("send_message", { to: "caretaker", text: "12" });
      else if (news.includes("12")) await seat.call("book_chairs", { count: 12 });`);
    const run = await played([...CONTROL, "--agent", `scripted:${file}`]);
    expect(run.rows().map(isDone), run.stderr).toEqual([true]);
    expect(new Set(run.stderr.match(/(?<=^\w+ \| )\d+$/gm)).size).toBe(2);
    expect(run.stdout).toMatch(/agent\.ts \(scripted agent\).*SCRIPTED/s);
  });

  test.each([
    ["Node's own modules", `import os from "node:os"; const count = os.EOL && import.meta.url && 12`],
    [
      "a file beside it, and our zod",
      `import { z } from "zod"; import { count } from "./count.ts"; z.int().parse(count)`,
    ],
  ])("may import %s, and take its time to join", async (_, imports) => {
    const file = written(
      "agent.ts",
      `${imports};
      export default { name: "mine", async join(seat: any) {
        await new Promise((resolve) => setTimeout(resolve, 10));
        return { turn: () => seat.call("send_message", { to: "caretaker", text: String(count) }) };
      } }`,
    );
    writeFileSync(join(file, "../count.ts"), "export const count: number = 12;");
    const run = await errand({ seats: { host: { module: file } } });
    expect(run.rows.map(isDone)).toEqual([true]);
  });

  test.each([
    ["spins", "for (;;);", { end: "time-limit" }, 0.3],
    ["throws", "throw new Error('no luck')", { end: "crashed" }, 60],
    ["reports an outage", "throw Object.assign(new Error('down'), { exitCode: 75 })", { status: "error" }, 60],
  ])("that %s does not take the run with it", async (_, turn, row, timeout) => {
    const run = await errand({ seats: { host: { module: module(turn) } }, settings: { timeout } });
    expect(run.rows).toMatchObject([row]);
  });

  test.each([
    ["export const agent = {}", "its default export must be an agent"],
    ["export default {{", /agent\.ts: .*Unexpected token/],
  ])("that is %j is refused", async (text, message) => {
    await expect(errand({ agent: { module: written("agent.ts", text) } })).rejects.toThrow(message);
  });
});

describe("an agent in this process", () => {
  test("has calls that it makes together taken one by one, and none taken after its turn", async () => {
    const kept = [];
    const host = inProcess(async (seat) => {
      kept.push(seat);
      await Promise.all([seat.call("list_files", {}), seat.call(TELL.tool, TELL.args)]);
    });
    const caretaker = inProcess(async () => void kept[0].call("send_message", { to: "caretaker", text: "late" }));
    const run = await errand({ seats: { host, caretaker } });
    const moves = run.events().filter(({ type }) => type === "call" || type === "result");
    expect(moves.map(({ type }) => type)).toEqual(["call", "result", "call", "result"]);
  });

  test("cannot swallow a limit", async () => {
    const host = inProcess(async (seat) => {
      for (;;) await seat.call("list_files", {}).catch(() => {});
    });
    expect((await errand({ seats: { host } })).rows[0].end).toBe("call-limit");
  });

  test("may take its time to join", async () => {
    const join = async (seat) => ({ turn: () => seat.call("send_message", { to: "caretaker", text: "12" }) });
    const run = await errand({ seats: { host: { name: "slow", class: "scripted-agent", join } } });
    expect(run.rows.map(isDone)).toEqual([true]);
  });

  test("must say its class", async () => {
    await expect(errand({ agent: { ...inProcess(() => {}), class: undefined } })).rejects.toThrow(
      "Give the agent a class",
    );
  });
});

describe("a person", () => {
  const typing = (text) => ({ started: (child) => child.stdin.end(text) });

  test("plays at the terminal, and is labelled as no agent", async () => {
    const keys =
      'what?\r\nSend_Message\r\ncaretaker\r\n12\r\ndone\r\nbook_chairs {"count":0}\nbook_chairs\n12\ndone\ndone\n';
    const run = await played([...CONTROL, "--agent", "person"], typing(keys));
    expect(
      run.events().flatMap(({ args }) => args ?? []),
      run.stderr,
    ).toEqual([{ to: "caretaker", text: "12" }, { count: 0 }, { count: 12 }]);
    expect(run.stderr).toContain("Tell the caretaker how many guests are coming.");
    expect(run.stdout).toMatch(/person \(person\).*PLAYED BY HAND/s);
  });

  test("who loses one seat still has the keyboard for the next", async () => {
    const keys = "list_files\nlist_files\nbook_chairs\n12\ndone\n";
    const run = await played([...CONTROL, "--agent", "person", "--max-calls", "1"], typing(keys));
    expect(run.rows().map((row) => [row.end, isDone(row)])).toEqual([["call-limit", true]]);
  });

  test("beside a real model does not make a real model's run", () => {
    expect(weakestClass({ default: { class: "real-model" }, seats: { host: { class: "person" } } })).toBe("person");
  });

  test("whose input ends leaves no result", async () => {
    const run = await played([...CONTROL, "--agent", "person"], typing(""));
    expect(run).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("The input ended") });
  });
});

describe("naming an agent", () => {
  test.each([
    ["./a.ts", { module: "./a.ts", class: "real-model" }],
    ["Scripted: agents/A.MJS", { module: "agents/A.MJS", class: "scripted-agent" }],
    ["COMMAND: node a.js", { command: "node a.js", class: "real-model" }],
    ["scripted:mcp:python bots/a.py", { mcp: "python bots/a.py", class: "scripted-agent" }],
    ["mcp", { mcp: { port: 0 }, class: "real-model" }],
    ["mcp@[::1]:7411", { mcp: { host: "[::1]", port: 7411 }, class: "real-model" }],
    ["a2a:http://agent.test/x", { a2a: "http://agent.test/x", class: "real-model" }],
    ["Careful", { scripted: "careful" }],
  ])("%s means the same for every seat and for one", (text, choice) => {
    expect(agentsFrom({ agent: text, seat: { host: text } })).toEqual({ agents: [choice], seats: { host: choice } });
  });

  test.each([
    ["agent.py", "say what it speaks"],
    ["node agent.js", "say what it speaks"],
    ["http://agent.test", "write a2a:URL"],
    ["command:", "needs a command"],
    ["mcp@99999", "mcp@HOST:PORT"],
  ])("%s is refused, with the way to write it", (agent, message) => {
    expect(() => agentsFrom({ agent })).toThrow(message);
  });

  test("one program under three labels gives three classes, which a comparison keeps apart", async () => {
    const agent = `command:yes '${JSON.stringify(DONE)}' | head -9; ${LISTEN}`;
    const casts = [{ agent: `scripted:${agent}`, scriptedModel: true }, { agent, scriptedModel: true }, { agent }];
    const runs = await Promise.all(casts.map((flags) => errand({ agent: agentsFrom(flags).agents[0] })));
    expect(runs.map(({ manifest }) => classOf(manifest.agents))).toEqual([
      "scripted agent",
      "scripted model",
      "real model",
    ]);
  });
});
