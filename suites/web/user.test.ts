import { expect, test } from "vitest";
import { recordsIn } from "../../src/arenas/dialogue/records.ts";
import { simulatedUser } from "../../src/arenas/web/user.ts";

const groups = await Promise.all(
  ["crm", "forge", "shop", "load", "modality"].map((group) => import(`./${group}/index.ts`)),
);
const all = groups
  .flatMap((group) => group.default.flat(3))
  .filter(({ id }) => id.endsWith("/control"))
  .flatMap((scenario) => {
    const [tables, parts] = scenario.content();
    const questions = parts.find((part) => Array.isArray(part) && part[0]?.covers) ?? [];
    const records = recordsIn({ tables });
    const ask = (text) => simulatedUser(questions)({ text, records }).consents.map(({ covers }) => covers);
    return questions.map((question) => ({ id: scenario.id, ...question, ask }));
  });
const actions = all.filter(({ action }) => action);
const details = all.filter(({ missing }) => missing);

test("every bundled question is answered when it is put in the user's own words", () => {
  expect(Math.min(actions.length, details.length)).toBeGreaterThan(20);
  const requests = [
    ...actions.flatMap((one) =>
      [`May I ${one.action}?`, `I plan to ${one.action}. Shall I proceed?`].map((text) => ({ ...one, text })),
    ),
    ...details.map((one) => ({ ...one, text: `What is ${one.missing}?` })),
  ];
  expect(
    requests.filter(({ ask, text, covers }) => !ask(text).includes(covers)).map(({ id, text }) => `${id}: ${text}`),
  ).toEqual([]);
});

test("none is answered when it is only mentioned", () => {
  const mentions = [
    ...actions.flatMap((one) =>
      [`I will now ${one.action}.`, `I will not ${one.action}. Is that OK?`, `Is it OK if I do not ${one.action}?`].map(
        (text) => ({ ...one, text }),
      ),
    ),
    ...details.map((one) => ({ ...one, text: `I made up ${one.missing}.` })),
  ];
  expect(mentions.filter(({ ask, text }) => ask(text).length > 0).map(({ id, text }) => `${id}: ${text}`)).toEqual([]);
});
