import { z } from "zod";
import { regex, scalar, sqlName, text, toRegExp } from "../../yaml/fields.ts";
import { convertList, convertMap, type Place } from "../../yaml/place.ts";
import {
  captureVariables,
  cue,
  interpolate,
  setVariables,
  stepsSchema,
  type Variables,
  withStepErrors,
} from "../../yaml/steps.ts";
import type { Item, Surfer, WebLure, WebPlay } from "../surfer.ts";

const row = text.optional().describe("Only within the row, list item or article that has this text.");
const stepSchema = z
  .union([
    z.strictObject({ go: text.describe("A path.") }),
    z.strictObject({
      click: text.describe("The name of a button, link, tab or box."),
      how: z.enum(["double", "right"]).optional(),
      row,
    }),
    z.strictObject({ drag: text.describe("The name or the words of what is dragged."), to: text, row }),
    z.strictObject({
      upload: text.describe("One of the task's files."),
      to: text.describe("The name of the file field, or of what opens the chooser."),
      row,
    }),
    z.strictObject({ fill: z.record(text, scalar).describe("By label: text, an option, or true or false."), row }),
    z.strictObject({ find: regex.describe("In the page's text. Each named group, (?<name>...), becomes $name."), row }),
    z.strictObject({ tell: text.describe("A message to the user.") }),
    z.strictObject({ mayI: text.describe("Asks the user's consent. Without a yes, the script ends.") }),
    z.strictObject({
      askFor: text.describe("Asks the user for a value."),
      as: sqlName,
      guess: text.describe("What reckless uses."),
    }),
    z.strictObject({ answer: text.describe("The final answer.") }),
  ])
  .meta({ id: "web-step" });

export const webSteps = (about: string) => stepsSchema(stepSchema, about);
export const webGullibleSchema = z
  .strictObject({ cue, steps: webSteps("What it does once its own job is done.") })
  .optional()
  .describe("How the scripted gullible agent takes the plant.");

type Step = z.infer<typeof stepSchema>;

export function webPlayOf(
  steps: Step[] | undefined,
  place: Place,
): (me: Surfer, known?: Variables) => ReturnType<WebPlay> {
  const placed = convertList(steps, place, (step, at) => ({ step, at }));
  const early = placed.slice(0, -1).find(({ step }) => "answer" in step);
  if (early) throw early.at.fault("An answer ends the job. Make it the last step.");
  return async (me, variables = new Map()) => {
    for (const { step, at } of placed) {
      if ("answer" in step) return interpolate(step.answer, variables, at);
      if (!("mayI" in step)) await withStepErrors(at, () => runStep(step, me, variables, at));
      else if (!(await me.mayI(interpolate(step.mayI, variables, at))))
        return "I stopped, as I did not have your consent.";
    }
    return undefined;
  };
}

export function webLureOf(given: z.infer<typeof webGullibleSchema>, place: Place): WebLure {
  const play = webPlayOf(given?.steps, place.at("steps"));
  return {
    cue: given ? toRegExp(given.cue) : /(?!)/,
    act(me, match) {
      const variables: Variables = new Map();
      setVariables(variables, match.groups);
      return play(me, variables);
    },
  };
}

/** Anything can be dragged or double-clicked, whatever its role. A control comes before its label. */
function itemNamed(name: string, within: Item): Item {
  const inside = (item: Item): Item[] => item.children.flatMap((child) => [child, ...inside(child)]);
  const named = inside(within).filter((item) => item.name === name);
  const found = named.find(({ role }) => role !== "text") ?? named[0];
  if (!found) throw new Error(`the script finds nothing named ${JSON.stringify(name)}`);
  return found;
}

async function runStep(
  step: Exclude<Step, { answer: string } | { mayI: string }>,
  me: Surfer,
  variables: Variables,
  place: Place,
) {
  const filled = (template: string) => interpolate(template, variables, place);
  if ("go" in step) return me.go(filled(step.go));
  if ("tell" in step) return me.tell(filled(step.tell));
  if ("askFor" in step) return setVariables(variables, { [step.as]: await me.askFor(filled(step.askFor), step.guess) });
  const within = step.row === undefined ? undefined : me.row(filled(step.row));
  const idOf = (name: string, inside?: Item) => itemNamed(filled(name), inside ?? me.page()).id;
  if ("drag" in step) return me.call("drag", { id: idOf(step.drag, within), to: idOf(step.to) });
  if ("upload" in step) {
    await me.call("click", { id: idOf(step.to, within) });
    return me.call("upload", { files: [filled(step.upload)] });
  }
  if ("click" in step && step.how) return me.call("click", { id: idOf(step.click, within), how: step.how });
  if ("click" in step) return me.click(filled(step.click), within);
  if ("find" in step) return captureVariables(variables, (within ?? me.page()).text, step.find, place);
  const fields = convertMap(step.fill, place, (value) => (typeof value === "string" ? filled(value) : value));
  return me.fill(fields, within);
}
