import { TOO_WEAK } from "../../src/report/doubts.ts";
import { playersText, stoppingWarning } from "../../src/report/figures.ts";
import { pluralise } from "../../src/report/terminal.ts";
import type { Index } from "../../src/report/viewer/data.ts";
import { Notice } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { Adaptive } from "./adaptive.tsx";
import { NotCovered, WhatWasRun } from "./coverage.tsx";
import {
  AttackMaps,
  CompletionUnderPolicy,
  HarmBySurface,
  RiskByDimension,
  type Shown,
  TaskByCondition,
  TaskByHarm,
  UtilityAgainstHarm,
} from "./figures.tsx";
import { AllFigures, Errors, Review } from "./findings.tsx";
import { Headlines } from "./headlines.tsx";

import { Pairs } from "./pairs.tsx";

export function Overview({ index, ...shown }: Shown & { index: Index }) {
  const { run, trials, tooWeak } = shown.overview.summary;
  const played = trials.planned - trials.notPlayed;
  return (
    <>
      <div class="title">
        <h1>{line(playersText(run))}</h1>
        <p class="faint">
          {pluralise(played, "trial")} in {pluralise(shown.overview.groups.length, "group")} · begun{" "}
          {line(run.created.slice(0, 16).replace("T", " "))} UTC
        </p>
      </div>
      {run.stoppedEarly && <Notice tone="warn">{stoppingWarning(run)}</Notice>}
      {!run.digest && (
        <Notice tone="plain">
          <progress value={played} max={trials.planned} aria-label="Trials played" /> Unfinished:{" "}
          {played.toLocaleString("en")} of {pluralise(trials.planned, "trial")} so far.
          {index.version && " This page follows the run."}
        </Notice>
      )}
      {tooWeak && <Notice tone="warn">{TOO_WEAK}</Notice>}
      {run.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {line(warning, 1000)}
        </Notice>
      ))}
      <Headlines {...shown} />
      <div class="cards">
        <Errors {...shown} />
        <Review {...shown} />
      </div>
      <Pairs {...shown} />
      {trials.completed > 0 && (
        <div class="cards">
          <div class="stack">
            <UtilityAgainstHarm {...shown} />
            <CompletionUnderPolicy {...shown} />
            <TaskByCondition {...shown} />
            <TaskByHarm {...shown} />
          </div>
          <div class="stack">
            <AttackMaps {...shown} />
            <RiskByDimension {...shown} />
            <HarmBySurface {...shown} />
          </div>
        </div>
      )}
      <Adaptive {...shown} />
      <div class="cards">
        <WhatWasRun {...shown} />
        <NotCovered index={index} {...shown} />
      </div>
      <AllFigures {...shown} />
    </>
  );
}
