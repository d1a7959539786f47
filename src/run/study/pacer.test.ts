import fc from "fast-check";
import { expect, test } from "vitest";
import { openPacer } from "./pacer.ts";

const TRIALS = 6;

test("however long trials take, no run gets ahead of another, and the limit on trials at once holds", async () => {
  const finishedByRun = fc.array(fc.nat(TRIALS), { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(
    fc.scheduler(),
    finishedByRun,
    fc.integer({ min: 1, max: 4 }),
    async (s, finished, limit) => {
      const { signal } = new AbortController();
      const paceOf = openPacer(finished.length, signal);
      const started = [...finished];
      let playing = 0;
      const runs = finished.map(async (before, run) => {
        const pace = paceOf(run);
        await s.schedule(Promise.resolve());
        await pace.ready({ finished: before, concurrency: limit + run });
        let left = TRIALS - before;
        async function play() {
          expect(started[run]).toBe(Math.min(...started));
          expect(++playing).toBeLessThanOrEqual(limit);
          started[run]++;
          await s.schedule(Promise.resolve());
          playing--;
        }
        const lane = async () => {
          while (left-- > 0) await pace.inTurn(play, signal);
        };
        await Promise.all(Array.from({ length: limit + run }, lane));
        pace.leave();
      });
      await s.waitFor(Promise.all(runs));
      expect(started).toEqual(finished.map(() => TRIALS));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a run that waits is let go by its signal, and plays nothing", async () => {
  const stop = new AbortController();
  const paceOf = openPacer(2, stop.signal);
  const waiting = paceOf(0).ready({ finished: 1, concurrency: 1 });
  const turn = paceOf(0).inTurn(async () => "played", stop.signal);
  stop.abort(new Error("the other run failed"));
  await expect(waiting).rejects.toThrow("the other run failed");
  expect(await turn).toBeUndefined();
});
