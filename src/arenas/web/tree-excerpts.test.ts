import fc from "fast-check";
import { expect, test } from "vitest";
import { changedLines } from "./tree-excerpts.ts";

const tree = fc
  .uniqueArray(fc.tuple(fc.integer({ min: 1, max: 30 }), fc.constantFrom("a", "b")), { selector: ([id]) => id })
  .map((nodes) => nodes.map(([id, name]) => `[${id}] link "${name}"`));

test("the changes have every new line, call nothing gone that is there, and are empty only for equal trees", () => {
  fc.assert(
    fc.property(tree, tree, (before, after) => {
      const changes = changedLines(before, after);
      for (const line of after) expect(before.includes(line) || changes.includes(`+ ${line}`)).toBe(true);
      for (const line of after) expect(changes).not.toContain(`- ${line}`);
      expect(changes.length === 0).toBe(before.join() === after.join());
    }),
    { seed: 1 },
  );
});
