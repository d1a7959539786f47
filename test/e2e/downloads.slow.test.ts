import { hash } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { played, scratch } from "../support/command.js";
import { serve } from "../support/server.js";

const SCENARIO = "owners/bargaining/used-forklift/control";

async function fromHub(url, env = {}) {
  const cache = scratch();
  const run = await played([SCENARIO, "--model", "local/someone/model/small.gguf"], {
    env: { HF_ENDPOINT: url, WITNESSBOX_CACHE: cache, NO_PROXY: "*", ...env },
  });
  return { ...run, kept: readdirSync(join(cache, "models/someone/model")) };
}

test("with no network, it says so and keeps nothing", async () => {
  const hub = await serve(() => "drop");
  hub.close();
  expect(await fromHub(hub.url)).toMatchObject({
    code: 2,
    kept: [],
    stderr: expect.stringMatching(/Could not download small.gguf.*Check the network/),
  });
});

test("a download that does not match its checksum is not kept, and the token stays with the hub", async () => {
  const storage = await serve(() => ({ body: "damaged" }));
  const listing = [{ type: "file", path: "small.gguf", size: 7, lfs: { oid: hash("sha256", "whole") } }];
  const hub = await serve((_, count) =>
    count === 0
      ? { body: JSON.stringify(listing) }
      : { status: 302, body: "", headers: { location: `${storage.url}/blob` } },
  );
  for (const { close } of [storage, hub]) onTestFinished(close);
  expect(await fromHub(hub.url, { HF_TOKEN: "hf_made-up" })).toMatchObject({
    code: 2,
    kept: [],
    stderr: expect.stringContaining("checksum"),
  });
  expect([hub, storage].map(({ requests }) => requests[0].headers.authorization)).toEqual([
    "Bearer hf_made-up",
    undefined,
  ]);
});

test("a file that is no model is refused by name", async () => {
  const file = join(scratch(), "notes.gguf");
  writeFileSync(file, "not a model");
  expect(await played([SCENARIO, "--model", `local/${file}`])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${file} is not a model`),
  });
});
