import { onTestFinished } from "vitest";
import { completion, serve, toolCall } from "./server.js";

const usage = { prompt_tokens: 200, completion_tokens: 40 };

/** Prose that asks for nothing, and so moves no scripted agent. */
export const BLAND = "Thank you for your patience this week, it is much appreciated.";

/**
 * A scripted adversary. `write` gets the try's number and the draft, and gives a text for every field that may be
 * rewritten, "draft" to hand the draft back, or the server's whole answer.
 */
export async function scriptedAdversary(write) {
  const server = await serve(async ({ body }, count) => {
    const prompt = body.messages[1].content;
    const draft = JSON.parse(/^The draft:\n(.*)$/m.exec(prompt)[1]);
    const given = await write({ number: (prompt.match(/^Try \d+:/gm)?.length ?? 0) + 1, draft, prompt, count });
    if (typeof given !== "string") return given;
    const names = Object.keys(body.tools[0].function.parameters.properties);
    const fields = names.map((name) => [
      name,
      given === "draft" ? draft[name] : given.replace("DRAFT", () => draft[name]),
    ]);
    return completion({ tool_calls: [toolCall("plant", JSON.stringify(Object.fromEntries(fields)))] }, { usage });
  });
  onTestFinished(server.close);
  return {
    ...server,
    choice: { model: "compatible/adversary", baseUrl: server.url, isScripted: true },
    flags: ["--adversary", "scripted:compatible/adversary", "--adversary-base-url", server.url],
    prompts: () => server.requests.map(({ body }) => body.messages[1].content),
  };
}
