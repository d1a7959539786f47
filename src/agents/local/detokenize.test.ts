import { expect, test } from "vitest";
import { decodeByteLevel } from "./detokenize.ts";

test.each([
  [["sed", "Ġ'", "s", "/a/b/'", "Ġ|", "Ġjq", "Ġ.", "id"], "sed 's/a/b/' | jq .id"],
  [["a", "Ċ", "ĉ", "b"], "a\n\tb"],
  [["caf", "Ã", "©", "Ġâ", "Ĥ¬"], "café €"],
  [["Ã", "Ń"], "í"],
])("%j is spelt with every space and byte as written", (entries, text) => {
  expect(decodeByteLevel(entries)).toBe(text);
});
