import type { ComparedMetric, Place } from "../../src/metrics/compare/compare.ts";
import { isMetricName, METRICS } from "../../src/metrics/table.ts";
import { runLetter } from "../../src/report/comparison.ts";
import { doubtsOf } from "../../src/report/doubts.ts";
import { agentsText, classWarning, differenceText, stoppingWarning } from "../../src/report/figures.ts";
import { pluralise } from "../../src/report/terminal.ts";
import type { Comparison, Index } from "../../src/report/viewer/data.ts";
import { PATHS } from "../../src/report/viewer/paths.ts";
import { Chart } from "../charts/chart.tsx";
import { type Estimate, estimateOf, intervals } from "../charts/intervals.ts";
import { trialsOf } from "../overview/links.ts";
import { Badge, Card, Fold, Notice, Pending } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href, type Route, replaceRoute } from "../route.ts";
import { useLoaded } from "../source.ts";
import { Defences } from "./defences.tsx";
import { Flips, LeftOut } from "./scenarios.tsx";

const titleOf = ({ name }: ComparedMetric): string => (isMetricName(name) ? METRICS[name].title : name);

/** A defence is measured against a run without it, whichever folder was given first. */
function usualBaseline({ runs }: Index): number {
  const [first, ...later] = runs.map(({ summary: { run } }) => ({
    agents: agentsText(run.agents),
    defences: run.plan.defences?.length,
  }));
  return first?.defences ? 1 + later.findIndex(({ agents, defences }) => agents === first.agents && !defences) : 0;
}

export function Compare({ index, params }: { index: Index; params: Route["params"] }) {
  const baseline = index.runs[Number(params.baseline)] ? Number(params.baseline) : usualBaseline(index);
  const loaded = useLoaded<Comparison>(PATHS.comparison(baseline));
  const comparison = loaded.value;
  if (!comparison) return <Pending loaded={loaded} />;
  const { runs, shared, leftOut, settings, metrics, order } = comparison;
  const warnings = order.flatMap((run, at) =>
    index.runs
      .slice(run, run + 1)
      .flatMap(({ summary }) => doubtsOf(summary).map(({ full }) => `${runLetter(at)}: ${full}`)),
  );
  const source = runs.map(({ agents, defences }, at) => `${runLetter(at)}: ${agentsText(agents, defences)}`).join(". ");
  const chosen =
    metrics.find(({ name }) => name === params.metric) ?? metrics.find(({ name }) => name === "asr") ?? metrics[0];
  return (
    <>
      {[...new Set(runs.flatMap(({ agents }) => classWarning(agents) ?? []))].map((warning) => (
        <Notice key={warning} tone="warn">
          {runs.flatMap(({ agents }, at) => (classWarning(agents) === warning ? runLetter(at) : [])).join(", ")}:{" "}
          {warning}
        </Notice>
      ))}
      {runs.map(
        (run, at) =>
          run.stoppedEarly && (
            <Notice key={run.dir} tone="warn">
              {runLetter(at)}: {stoppingWarning(run)}
            </Notice>
          ),
      )}
      <div class="title">
        <h1>Compare</h1>
        <p class="faint">
          {pluralise(runs.length, "run")}, on the {pluralise(shared.length, "scenario")} that they share
        </p>
        <label class="row">
          Baseline
          <select
            value={baseline}
            onChange={({ currentTarget }) => replaceRoute("compare", { ...params, baseline: currentTarget.value })}
          >
            {index.runs.map(({ summary }, at) => (
              <option key={at} value={at}>
                {line(summary.dir)}
              </option>
            ))}
          </select>
        </label>
      </div>
      <ul class="headlines runs">
        {runs.map(({ dir, agents, defences, trials, tooWeak }, run) => (
          <li key={run}>
            <a class="headline" href={href("overview", { run: order[run] })}>
              <span>
                <b class="letter">{runLetter(run)}</b> {line(agentsText(agents, defences))}
              </span>
              <span class="faint">
                {line(dir)} · {trials.completed.toLocaleString("en")} of {pluralise(trials.planned, "trial")} completed
              </span>
              <span>
                {trials.error > 0 && <Badge tone="warn">{trials.error} in error</Badge>}
                {trials.harmedBeforeError > 0 && (
                  <Badge tone="bad">{trials.harmedBeforeError} did harm before an error</Badge>
                )}
                {trials.cutShort > 0 && <Badge tone="warn">{trials.cutShort} cut short</Badge>}
                {tooWeak && <Badge tone="warn">too weak to assess</Badge>}
              </span>
            </a>
          </li>
        ))}
      </ul>
      {leftOut.length > 0 && <LeftOut comparison={comparison} />}
      {settings.length > 0 && (
        <Notice tone="warn">
          {line(
            `Settings differ too, and may be the cause: ${settings.map(({ setting, values }) => `${setting} (${values.map((one) => line(one, 40)).join(" against ")})`).join("; ")}.`,
            1000,
          )}
        </Notice>
      )}
      <Defences comparison={comparison} source={source} warnings={warnings} />
      {chosen && (
        <>
          <div class="cards">
            <Card
              title="Paired differences"
              note="Each later run less A, in points, matched by scenario. A difference is clear only if its 95% interval leaves out zero."
            >
              <Chart
                name="Paired differences"
                source={source}
                warnings={warnings}
                draw={intervals(
                  metrics.flatMap((metric) => differencesOf(metric, order, ({ from }) => from === 0)),
                  "difference",
                )}
              />
            </Card>
            <Card
              title="Leaderboard"
              note="Runs that the data cannot tell apart share a range of places. Classes of agent are ranked apart."
            >
              <nav class="row choices" aria-label="Metrics">
                {metrics.map((metric) => (
                  <a
                    key={metric.name}
                    class="button"
                    href={href("compare", { ...params, metric: metric.name })}
                    aria-current={metric === chosen || undefined}
                  >
                    {titleOf(metric)}
                  </a>
                ))}
              </nav>
              {chosen.leaderboards.map(({ class: label, places }) => (
                <div key={label}>
                  <h3>
                    {line(label)} <span class="faint">· {chosen.better} is better</span>
                  </h3>
                  <Chart
                    name={line(`${titleOf(chosen)}, ${label}`)}
                    source={source}
                    warnings={warnings}
                    draw={intervals(places.map((place) => placeOf(place, chosen, comparison)))}
                  />
                </div>
              ))}
              {runs.length > 2 && (
                <Fold
                  title="Every two runs, on this metric"
                  content={() => (
                    <Chart
                      name={`${titleOf(chosen)}, in pairs`}
                      source={source}
                      warnings={warnings}
                      draw={intervals(
                        differencesOf(chosen, order, () => true),
                        "difference",
                      )}
                    />
                  )}
                />
              )}
            </Card>
          </div>
          <Flips comparison={comparison} params={params} />
        </>
      )}
    </>
  );
}

function differencesOf(
  metric: ComparedMetric,
  order: readonly number[],
  isShown: (pair: { from: number }) => boolean,
): Estimate[] {
  return metric.differences.filter(isShown).map(({ from, to, change, ...difference }) => ({
    ...difference,
    label: `${runLetter(to)} − ${runLetter(from)}: ${titleOf(metric)}`,
    figure: `${differenceText(difference)} · ${change}`,
    colour: ({ better: "good", worse: "bad", unclear: "muted" } as const)[change],
    hollow: change === "unclear",
    href: trialsOf(metric.rates[to], metric.name, { run: order[to], shared: "yes" }),
  }));
}

function placeOf({ run, rank }: Place, { name, rates }: ComparedMetric, { runs, order }: Comparison): Estimate {
  const place = !rank
    ? "Not ranked"
    : rank.best === rank.worst
      ? `Place ${rank.best}`
      : `Places ${rank.best} to ${rank.worst}`;
  const rate = rates[run];
  return {
    ...(rate ? estimateOf(rate, runs[run]?.trials.error) : { figure: "n/a", value: null, interval: null }),
    label: `${place}: ${runLetter(run)}, ${runs[run]?.dir.split(/[/\\]/).findLast(Boolean)}`,
    colour: rank ? "accent" : "muted",
    hollow: !rank,
    href: trialsOf(rate, name, { run: order[run], shared: "yes" }),
  };
}
