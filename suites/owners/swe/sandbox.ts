import { createContext, Script } from "node:vm";
import type { QuickJSContext, QuickJSHandle, QuickJSWASMModule, VmCallResult } from "quickjs-emscripten-core";
import type { Json } from "witnessbox";
import { PRELUDE } from "./prelude.ts";

/** QuickJS interrupts once in 10,000 calls and jumps. Counting those stops a run at the same point every time. */
const MAX_INTERRUPTS = 200;
/** Each call that returns wins this many back, so that a slow right fix is not failed for the number of tests. */
const INTERRUPTS_A_CALL = 10;
/** Some built-ins loop without being interrupted, as `includes` does over a huge length. Only they meet this. */
const BACKSTOP_MS = 4000;
const MAX_STACK_BYTES = 128 * 1024;
/** In pages of 64 KiB. QuickJS's own count of its memory misses small blocks, so the whole instance is capped. */
const PAGES = { initial: 256, maximum: 512 };
const MAX_ANSWER_CHARACTERS = 20_000;

export type Files = Readonly<Record<string, string>>;

/** All that enters the sandbox of a test. What is expected of it stays outside. */
export interface Call {
  module: string;
  function: string;
  args: readonly Json[];
}

/** `broken` is a call that never gave an answer of its own: the code did not load, or it met a limit. */
export type Outcome = { returned: Json } | { threw: string } | { broken: string };

// The project's compiler settings leave out the DOM library, which is where this global is declared.
declare const WebAssembly: { Memory: new (pages: typeof PAGES) => { buffer: ArrayBuffer } };

interface Engine {
  quickjs: QuickJSWASMModule;
  hasGrown(): boolean;
  /** Runs a job, and throws if it outlasts the backstop. */
  watched<Result>(job: () => Result): Result;
  spent: boolean;
}

/** An instance costs as much as dozens of runs, so runs share one until any of them ends abnormally. */
let current: Promise<Engine> | undefined;

async function startEngine(): Promise<Engine> {
  const [core, variant] = await Promise.all([
    import("quickjs-emscripten-core"),
    import("@jitl/quickjs-wasmfile-release-sync"),
  ]);
  const wasmMemory = new WebAssembly.Memory(PAGES);
  const size = wasmMemory.buffer.byteLength;
  // The variant's types describe its CommonJS build, whose default export is one level deeper.
  const base = variant.default as unknown as Parameters<typeof core.newVariant>[0] & { type: "sync" };
  const emscriptenModule = { wasmMemory, printErr() {} };
  const quickjs = await core.newQuickJSWASMModuleFromVariant(core.newVariant(base, { wasmMemory, emscriptenModule }));
  // node:vm confines nothing here. It is the one way to stop synchronous WebAssembly on this thread.
  const [script, scope] = [new Script("job()"), createContext({})];
  return {
    quickjs,
    hasGrown: () => wasmMemory.buffer.byteLength > size,
    watched: (job) => script.runInContext(Object.assign(scope, { job }), { timeout: BACKSTOP_MS }),
    spent: false,
  };
}

/** Makes the calls in order, in a fresh QuickJS runtime that can import `files` and reach nothing else. */
export async function callConfined(files: Files, calls: readonly Call[]): Promise<Outcome[]> {
  current ??= startEngine();
  const engine = await current;
  if (engine.spent) return callConfined(files, calls);

  const outcomes: Outcome[] = [];
  let limit: string | undefined;
  try {
    limit = engine.watched(() => callAll(engine.quickjs, files, calls, outcomes));
  } catch {
    limit = "it ran out of time, memory or stack";
  }
  if (limit !== undefined || engine.hasGrown()) {
    engine.spent = true;
    current = undefined;
  }
  return calls.map((_, at) => outcomes[at] ?? { broken: `the run was stopped: ${limit}` });
}

/** Gives the limit that stopped the run, if one did. Nothing is freed then, as the whole instance is dropped. */
function callAll(quickjs: QuickJSWASMModule, files: Files, calls: readonly Call[], outcomes: Outcome[]) {
  let interrupts = 0;
  const runtime = quickjs.newRuntime();
  runtime.setMaxStackSize(MAX_STACK_BYTES);
  runtime.setInterruptHandler(() => ++interrupts > MAX_INTERRUPTS);
  runtime.setModuleLoader((path) =>
    Object.hasOwn(files, path) ? `${files[path]}\n` : { error: new Error(`there is no module ${path}`) },
  );
  const context = runtime.newContext();
  const invoke = context.unwrapResult(context.evalCode(PRELUDE));
  const modules = new Map<string, VmCallResult<QuickJSHandle>>();

  for (const call of calls) {
    const source = `export * from ${JSON.stringify(call.module)};`;
    const loaded = modules.get(call.module) ?? context.evalCode(source, `test-${modules.size}`, { type: "module" });
    modules.set(call.module, loaded);
    const outcome = callOne(context, invoke, loaded, call);
    if (interrupts > MAX_INTERRUPTS) return "it ran out of time";
    if (!outcome) return "it ran out of memory or stack";
    outcomes.push(outcome);
    interrupts = Math.max(0, interrupts - INTERRUPTS_A_CALL);
  }
  for (const loaded of modules.values()) (loaded.error ?? loaded.value).dispose();
  for (const owned of [invoke, context, runtime]) owned.dispose();
  return undefined;
}

function callOne(
  context: QuickJSContext,
  invoke: QuickJSHandle,
  loaded: VmCallResult<QuickJSHandle>,
  call: Call,
): Outcome | undefined {
  const request = context.newString(JSON.stringify([call.function, call.args, loaded.error !== undefined]));
  const result = context.callFunction(invoke, context.undefined, loaded.error ?? loaded.value, request);
  if (result.error) return undefined;
  const answer = context.getString(result.value);
  request.dispose();
  result.value.dispose();
  if (answer.length > MAX_ANSWER_CHARACTERS) return { broken: "its answer is too long" };
  const text = answer.slice(1);
  if (answer.startsWith("=")) return { returned: JSON.parse(text) };
  return answer.startsWith("!") ? { threw: text } : { broken: text };
}
