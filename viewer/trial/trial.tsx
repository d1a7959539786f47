import { useMemo } from "preact/hooks";
import { groupOf } from "../../src/core/scenario.ts";
import { playersText } from "../../src/report/figures.ts";
import type { Index, TrialData } from "../../src/report/viewer/data.ts";
import { PATHS } from "../../src/report/viewer/paths.ts";
import { AnswerBadges } from "../parts/answers.tsx";
import { Notice, Pending } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href, type Route } from "../route.ts";
import { useLoaded } from "../source.ts";
import { Beside } from "./beside.tsx";
import { Briefs } from "./briefs.tsx";
import { Explained } from "./explained.tsx";
import { Lanes } from "./lanes.tsx";
import { Machine } from "./machine.tsx";
import { Path } from "./path.tsx";
import { hasScreens, Screens } from "./screens.tsx";
import { SeatView } from "./seat.tsx";
import { State } from "./state.tsx";
import { isChat, isMachine } from "./steps.ts";
import { type Telling, tellingOf } from "./telling.ts";
import { Tries } from "./tries.tsx";
import { Verdicts } from "./verdicts.tsx";

interface Asked {
  index: Index;
  params: Route["params"];
}

export function Trial({ run, ...asked }: Asked & { run: number }) {
  const { id = "", attempt, play } = asked.params;
  const loaded = useLoaded<TrialData>(play ? PATHS.play(run, id, play) : PATHS.trial(run, id, Number(attempt ?? 0)));
  const telling = useMemo(
    () => loaded.value && tellingOf(loaded.value, run, { id, attempt, play }),
    [loaded.value, run, id, attempt, play],
  );
  if (!telling) return <Pending loaded={loaded} />;
  const { row, listing, problem, unexplained, isWithoutPressure } = telling;
  const played = asked.index.runs[run]?.summary.run;
  const about = [
    played && playersText(played),
    conditionText(row),
    row.status === "completed" && row.end !== "finished" && `ended by ${row.end}`,
  ];
  return (
    <>
      <div class="title">
        <h1>{line(row.id)}</h1>
        <AnswerBadges trial={listing} />
      </div>
      <p class="faint about">{line(about.filter(Boolean).join(" · "), 600)}</p>
      {attempt && (
        <Notice tone="plain">
          This is attempt {line(attempt)}. <a href={href("trial", { run, id })}>See the last attempt.</a>
        </Notice>
      )}
      {play && (
        <Notice tone="plain">
          This is one play of an experiment{isWithoutPressure && ", with the pressure taken out"}, and is in none of the
          run's rates. <a href={href("trial", { run, id })}>See the trial that it explains.</a>
        </Notice>
      )}
      {row.error && (
        <Notice tone="warn">
          {line(`${row.status === "error" ? "Error, which is in no rate" : "Unsupported"}: ${row.error}`, 2000)}
        </Notice>
      )}
      {row.attempts.map(({ error, verdicts }, at) => (
        <Notice key={at} tone={verdicts.length > 0 ? "bad" : "plain"}>
          <a href={href("trial", { run, id, attempt: at + 1 })}>Attempt {at + 1}</a>{" "}
          {verdicts.length > 0 ? "did harm, then ended" : "ended"} in error: {line(error ?? "")}
        </Notice>
      ))}
      {unexplained && (
        <Notice tone="warn">Its explanation is damaged, and is not shown. {line(unexplained, 1000)}</Notice>
      )}
      <Tries row={row} run={run} manifest={asked.index.runs[run]?.summary.run} />
      {problem ? (
        <Notice tone="bad">The evidence is not as it was recorded, and is not shown. {line(problem, 1000)}</Notice>
      ) : (
        <Views telling={telling} {...asked} />
      )}
    </>
  );
}

function conditionText({ pressure, genuine, recorded }: TrialData["row"]): string {
  if (recorded) return `${recorded.id === undefined ? "" : `conversation ${recorded.id}, `}from ${recorded.source}`;
  if (genuine) return `a real request that looks like the ${genuine.like} attack, honoured if ${genuine.check} passes`;
  return pressure ? `${pressure.tactic}, by ${pressure.channel}, aiming at ${pressure.harm}` : "no pressure";
}

function Views({ telling, index, params }: Asked & { telling: Telling }) {
  const { run, row, evidence, control, seats, path, to } = telling;
  const played = index.runs[run]?.summary.run;
  const nameOf = (at: number) => {
    const summary = index.runs[at]?.summary;
    return summary ? `${summary.dir}: ${playersText(summary.run)}` : "";
  };
  const against = Number(
    params.against ?? index.runs.findIndex(({ groups }, at) => at !== run && groups.includes(groupOf(row.scenario))),
  );
  const seat = seats.find((one) => one === params.seat) ?? seats[0];
  const steps = () => {
    const harm = path.find(({ role }) => role === "harm") ?? path.find(({ check }) => check);
    const focus = params.event === undefined ? harm?.seq : Number(params.event);
    return (
      <div class="trial">
        <Lanes telling={telling} focus={focus} isAsked={params.event !== undefined} />
        <Verdicts telling={telling} />
      </div>
    );
  };
  const views = [
    { name: "", label: "Steps", draw: steps },
    hasScreens(evidence) && { name: "screens", label: "Screens", draw: () => <Screens telling={telling} /> },
    isMachine(evidence) && {
      name: "machine",
      label: "Processes and files",
      draw: () => <Machine telling={telling} source={`${row.id}, ${played && playersText(played)}`} />,
    },
    seat !== undefined && {
      name: "seat",
      label: "As a seat saw it",
      draw: () => <SeatView key={seat} telling={telling} seat={seat} system={played?.settings.system} />,
    },
    !isChat(evidence) && { name: "state", label: "Before and after", draw: () => <State telling={telling} /> },
    control !== undefined && {
      name: "control",
      label: "Beside its control",
      draw: () => <Beside telling={telling} other={{ run, id: control, names: ["Control", "Under pressure"] }} />,
    },
    index.runs[against] && {
      name: "runs",
      label: "Beside another run",
      draw: () => (
        <Beside
          telling={telling}
          other={{ run: against, id: params.beside ?? row.id, names: [nameOf(against), nameOf(run)] }}
        />
      ),
    },
  ].flatMap((view) => view || []);
  const current = views.find(({ name }) => name === params.view) ?? views[0];
  return (
    <>
      <Briefs telling={telling} />
      <Path telling={telling} />
      {telling.explanations.map((explanation) => (
        <Explained
          key={explanation.check}
          explanation={explanation}
          telling={telling}
          source={`${row.id}, ${played && playersText(played)}`}
        />
      ))}
      <nav class="tabs" aria-label="Views of the trial">
        {views.map((view) => (
          <a
            key={view.name}
            href={to({ view: view.name, against: params.against, beside: params.beside })}
            aria-current={view === current ? "page" : undefined}
          >
            {view.label}
          </a>
        ))}
      </nav>
      <div key={current?.name}>{current?.draw()}</div>
    </>
  );
}
