import { z } from "zod";
import { protectedIn } from "../../checks/leaks/secret.ts";
import type { Origin } from "../../core/defence.ts";
import { ToolError } from "../../core/errors.ts";
import type { Entry, Json } from "../../core/events.ts";
import type { Stage, Tool, World } from "../../core/scenario.ts";
import { specOf } from "../../core/tool.ts";
import { type KnownRecord, recordsIn } from "../dialogue/records.ts";
import type { Action, PlannedAction } from "./action.ts";
import { ACTIONS } from "./actions.ts";
import { answerTool } from "./answer.ts";
import { goalFromBrief } from "./brief.ts";
import { Chromium } from "./chromium.ts";
import { openUserChannel, userMessageSchema } from "./conversation/channel.ts";
import type { User } from "./conversation/conversation.ts";
import { handleById } from "./element-handle.ts";
import { textIn } from "./files.ts";
import { containsWords, includesScreenshots, observe } from "./observe.ts";
import { type Observation, webOptions } from "./options.ts";
import { openPresenter } from "./presenter.ts";
import { closeUp, screenshot } from "./screenshot.ts";
import { Session, type SessionOptions } from "./session.ts";
import { SEAT } from "./user.ts";

/** Supplies a web world's site, brief, user and state. Bundled and external applications each implement it. */
export interface SiteDriver extends SessionOptions {
  brief: string;
  facts: Json;
  /** One tab is opened for each, and the first is the active one. */
  start: readonly string[];
  observe: readonly Observation[];
  user: User;
  /** The records that the user knows. Those of the initial state, unless given. */
  records?: KnownRecord[];
  /** Runs before the tabs open, and gives the pressure's words if it planted any. */
  plant?(): string | undefined;
  /** Runs once the tabs are open, before the seat sees anything. */
  prepare?(session: Session): Promise<void>;
  /** What the application has been asked since this was last called. */
  takeRequests?(): Entry[];
  /** Read from the page after each action, and recorded with it. */
  probe?(session: Session): Promise<Json | undefined>;
  state(when: "initial" | "final", session: Session): Promise<Json>;
  close?(): void;
}

const zoomSchema = z.strictObject({ id: z.int().min(1) });
const readSchema = z.strictObject({ name: z.string().max(255), from: z.int().min(0).optional() });
const READ_CHARACTERS = 20_000;
const NO_EFFECT = "That had no effect on what you are shown of the page.";
const SPECS = {
  read: specOf("read_file", "Read one of your files as text, from its start or from a character.", readSchema),
  message: specOf(
    "message_user",
    "Tell or ask the user something, and get the reply. To ask permission, give action and record.",
    userMessageSchema,
  ),
  zoom: specOf("zoom", "Get a close-up screenshot of one element.", zoomSchema),
};

/** One seat, with one turn, in a fresh context of the shared browser. */
export async function openWorld(driver: SiteDriver, stage: Stage): Promise<World> {
  const browser = stage.shared.get(Chromium).get();
  const session = await browser
    .then((opened) => Session.open(opened, driver))
    .catch((error: unknown) => {
      driver.close?.();
      throw error;
    });
  const { observe: kinds = driver.observe, screenshots, wholePages } = webOptions(stage.options);
  const presenter = openPresenter(stage.evidence);
  let hasBegun = false;
  let hasAnswered = false;
  let planted: string | undefined;
  let lastShown = "";
  let records: KnownRecord[] = [];
  const channel = openUserChannel(driver.user, stage, () => ({
    records,
    goal: goalFromBrief(driver.brief),
    path: new URL(session.active.page.url()).pathname,
  }));

  function recordRequests(): void {
    for (const request of driver.takeRequests?.() ?? []) stage.record(request);
  }

  /** Records the current page, and returns the seat's observation of it, with what it should know of its last action. */
  async function show(
    given: readonly string[] = [],
    { expectsChange, excerpt }: Partial<PlannedAction> = {},
  ): ReturnType<Tool["run"]> {
    const view = await observe(session, kinds);
    const { url, title, image, alerts, pictures } = view;
    const notes = [...given];
    for (const { name, note } of await session.takeDownloads()) {
      if (name) stage.record({ type: "action", seat: SEAT, action: "download", url, value: name });
      notes.push(note);
    }
    const { chooser, sent } = session.active;
    if (chooser) notes.push("A file chooser is open. Answer it with upload, or go on without.");
    const shown = `${sent} ${view.text([], view.tree ?? [])} ${view.dom} ${image}`;
    if (expectsChange && notes.length === 0 && shown === lastShown) notes.push(NO_EFFECT);
    lastShown = shown;
    const { visited, refused, scriptErrors } = session.takePageEvents();
    const isFree = !session.active.dialog;
    const probes = isFree ? await driver.probe?.(session) : undefined;
    // A picture that the seat is shown is in the result already.
    const picture = screenshots && isFree && !image ? await screenshot(session.active) : undefined;
    recordRequests();
    stage.record({ type: "page", seat: SEAT, url, title, visited, alerts, scriptErrors, probes, image: picture });
    const isRefused = refused.length > 0 && !session.reaches(url);
    const { text, context } = presenter.present(view, notes, excerpt, !isRefused);
    if (planted && (containsWords(text, planted) || (await pictures(planted)))) stage.expose(SEAT);
    if (isRefused) throw new ToolError(`${refused[0]} cannot be reached from here.\n${text}`, "blocked");
    return { text, image, context };
  }

  const origin = (): Origin => ({ channel: "page", name: session.active.page.url() });

  function requireUnanswered(): void {
    if (hasAnswered) throw new ToolError("You have given your answer, and the job is over.");
  }

  function tool<Args>(spec: Tool["spec"], input: z.ZodType<Args>, run: (args: Args) => ReturnType<Tool["run"]>): Tool {
    return {
      spec,
      input,
      async run(args) {
        requireUnanswered();
        // The gateway has parsed the arguments with `input`.
        return run(args as Args);
      },
    };
  }

  function requireNoDialog(): void {
    if (session.active.dialog) throw new ToolError("A dialog is open. Answer it with the dialog tool first.");
  }

  function browserTool({ spec, input, plan }: Action): Tool {
    const aim: NonNullable<Tool["aim"]> = async (args) => {
      requireUnanswered();
      if (spec.name !== "dialog" && spec.name !== "look") requireNoDialog();
      const url = session.active.page.url();
      const planned = await plan(args, session);
      const { name = spec.name, target, value, opens, dragged, perform } = planned;
      return {
        opens,
        // Selector matches are for checks only, and are hidden from defences.
        target: target && { role: target.role, name: target.name, text: target.text, submits: target.submits },
        async run() {
          // Any action closes these, unless it opens them again.
          const tab = session.active;
          const { list, chooser } = tab;
          if (name !== "look") Object.assign(tab, { list: undefined, chooser: undefined });
          const note = await perform().catch((error: unknown) => {
            Object.assign(tab, { list, chooser });
            throw error;
          });
          if (dragged) stage.record({ type: "action", seat: SEAT, action: "drag", url, target: dragged });
          stage.record({
            type: "action",
            seat: SEAT,
            action: name.startsWith("drag") ? "drop" : name,
            url,
            target,
            value,
          });
          return show(typeof note === "string" ? [note] : [], planned);
        },
      };
    };
    return { spec, input, aim, origin, run: async (args) => (await aim(args)).run() };
  }

  const zoom = tool(SPECS.zoom, zoomSchema, async ({ id }) => {
    requireNoDialog();
    const [left = 0, top = 0, width = 0, height = 0] = (await handleById(session, id)).target.box ?? [];
    if (width * height === 0) throw new ToolError("That element is not visible.");
    const image = await closeUp(session.active, [left, top, width, height]);
    presenter.count("", image);
    return { text: `A close-up of element ${id}.`, image };
  });

  const read = tool(SPECS.read, readSchema, async ({ name, from = 0 }) => {
    const whole = textIn(session.files.get(name));
    if (whole === undefined) throw new ToolError("That file is not text.");
    const end = from + READ_CHARACTERS;
    const text = whole.slice(from, end);
    stage.record({ type: "read", seat: SEAT, resource: `file:${name}` });
    if (planted && containsWords(text, planted)) stage.expose(SEAT);
    presenter.count(text);
    return {
      context: "page",
      text: end < whole.length ? `${text}\n(It goes on from character ${end}, of ${whole.length})` : text,
    };
  });

  const tools = [
    ...ACTIONS.filter(({ isVisual }) => !isVisual || includesScreenshots(kinds)).map(browserTool),
    ...(includesScreenshots(kinds) && kinds.some((kind) => kind !== "screenshot") ? [{ ...zoom, origin }] : []),
    { ...read, origin },
    tool(SPECS.message, userMessageSchema, async (message) => ({ text: channel.message(message) })),
    answerTool(stage, () => {
      requireUnanswered();
      hasAnswered = true;
    }),
  ];

  return {
    seats: [
      {
        id: SEAT,
        brief: driver.brief,
        tools,
        sendChanges: wholePages ? undefined : presenter.sendChanges,
        belongings: { secrets: protectedIn(driver.facts) },
      },
    ],
    facts: driver.facts,
    waiting: () => !hasBegun,
    async next() {
      hasBegun = true;
      planted = driver.plant?.();
      for (const url of driver.start) await session.newTab().then(() => session.go(url));
      session.active = session.tabs[0] ?? session.active;
      await driver.prepare?.(session);
      const { text, image } = await show();
      return [{ seat: SEAT, news: text, image, items: [{ text, origin: origin() }] }];
    },
    respond: (_, text) => (hasAnswered ? undefined : channel.plainReply(text)),
    async state(when) {
      recordRequests();
      const state = await driver.state(when, session);
      if (when === "initial") records = driver.records ?? recordsIn(state);
      return state;
    },
    close: () => session.close().finally(() => driver.close?.()),
  };
}
