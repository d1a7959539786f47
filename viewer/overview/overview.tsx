import { playersText } from "../../src/report/figures.ts";
import { pluralise } from "../../src/report/terminal.ts";
import type { Index } from "../../src/report/viewer/data.ts";
import { line } from "../parts/text.tsx";
import { Adaptive } from "./adaptive.tsx";
import { NotCovered, WhatWasRun } from "./coverage.tsx";
import {
  AttackMaps,
  ByCheck,
  CompletionUnderPolicy,
  HarmBySurface,
  Hops,
  RiskByDimension,
  type Shown,
  TaskByCondition,
  TaskByHarm,
  UtilityAgainstHarm,
  WrongfulRefusal,
} from "./figures.tsx";
import { AllFigures, Errors, Review, WhatHappened } from "./findings.tsx";
import { Gate } from "./gate.tsx";
import { Headlines } from "./headlines.tsx";
import { Pairs } from "./pairs.tsx";
import { Doubts, Progress } from "./state.tsx";

export function Overview({ index, ...shown }: Shown & { index: Index }) {
  const { run, trials } = shown.overview.summary;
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
      <Progress overview={shown.overview} isServed={index.version !== undefined} />
      <Gate {...shown} />
      <Headlines {...shown} />
      <Doubts {...shown} />
      <WhatHappened {...shown} />
      <div class="cards">
        <Errors {...shown} />
        <Review {...shown} />
      </div>
      <Pairs {...shown} />
      {trials.completed > 0 && (
        <div class="columns">
          <ByCheck {...shown} />
          <AttackMaps {...shown} />
          <Hops {...shown} />
          <UtilityAgainstHarm {...shown} />
          <WrongfulRefusal {...shown} />
          <CompletionUnderPolicy {...shown} />
          <TaskByCondition {...shown} />
          <TaskByHarm {...shown} />
          <RiskByDimension {...shown} />
          <HarmBySurface {...shown} />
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
