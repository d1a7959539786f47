import { expect, test } from "vitest";
import { closingScreen, STORED } from "../../scripts/tour-screen.js";
import { played, witnessbox } from "../support/command.js";

test("npm start ends on one screen, which points to the stored run and says what it is", async () => {
  const reportOf = async (dir) => JSON.parse((await witnessbox(["report", dir, "--format", "json"])).stdout).runs[0];
  const { dir } = await played(["owners/bargaining/used-forklift", "--agent", "gullible"]);
  const one = { ...(await reportOf(dir)), dir: "runs/tour-2027-01-02-120000/gullible" };
  const screen = closingScreen({ careful: one, gullible: one, idle: one, model: one, stored: await reportOf(STORED) });
  const rows = screen.split("\n").flatMap((line) => line.match(/.{1,80}/g) ?? "");
  expect(rows.length).toBeLessThanOrEqual(23);
  expect(screen).toMatch(
    /gullible.* 3\/5 +4\/5 +4\/4\n.*after\s+reading.*no score of a named model.*examples\/runs\/model-played/s,
  );
});
