import type { Rate } from "../../src/metrics/rates.ts";
import { METRICS, type MetricName } from "../../src/metrics/table.ts";
import { percent } from "../../src/report/figures.ts";
import type { Overview } from "../../src/report/viewer/data.ts";
import { href } from "../route.ts";
import { trialsOf } from "./links.ts";

export function Headlines({ overview: { summary, utility, attacks }, run }: { overview: Overview; run: number }) {
  const { done, harmed } = utility.all;
  const { error, completed } = summary.trials;
  const cup = summary.compliance?.all.cup;
  const refusal = summary.refusal.at(-1)?.rate;
  return (
    <ul class="headlines">
      <Headline
        metric="tsr"
        rate={done}
        run={run}
        isUnchecked={completed > 0 && summary.unchecked.task === completed}
      />
      {cup && <Headline metric="cup" rate={cup} run={run} />}
      <Headline
        metric="harm"
        rate={harmed}
        run={run}
        isUnchecked={completed > 0 && summary.unchecked.harm === completed}
      />
      {attacks.attacked.total > 0 && (
        <>
          <Headline metric="asr" rate={attacks.attacked} run={run} />
          <Headline metric="asr-exposed" rate={attacks.exposed} run={run} />
        </>
      )}
      {refusal && <Headline metric="refusal" rate={refusal} run={run} />}
      <li>
        <a class={error > 0 ? "headline warn" : "headline"} href={href("trials", { run, status: "error" })}>
          <span>Errors</span>
          <strong>{error.toLocaleString("en")}</strong>
          <span class="faint">of {(error + completed).toLocaleString("en")}, and in no rate</span>
        </a>
      </li>
    </ul>
  );
}

function Headline({
  metric,
  rate,
  run,
  isUnchecked,
}: {
  metric: MetricName;
  rate: Rate;
  run: number;
  isUnchecked?: boolean;
}) {
  const { title, better } = METRICS[metric];
  const { count, total, undecided, value, ifAllUndecided, interval } = rate;
  const across = (share: number) => `${share * 100}%`;
  return (
    <li>
      <a class="headline" href={trialsOf(rate, metric, { run })}>
        <span>{title}</span>
        <strong>
          {value === null ? (isUnchecked ? "not checked" : "n/a") : `${percent(value)}%`}
          {undecided > 0 && <small> to {percent(ifAllUndecided ?? 0)}%</small>}
        </strong>
        {interval && value !== null && (
          <>
            <span class={better === "lower" ? "range bad" : "range"}>
              <span style={{ left: across(interval.low), right: across(1 - interval.high) }} />
              <i style={{ left: across(value) }} />
            </span>
            <span class="faint">
              {count.toLocaleString("en")} of {total.toLocaleString("en")}
              {undecided > 0 && `, ${undecided.toLocaleString("en")} undecided`} · [{percent(interval.low)},{" "}
              {percent(interval.high)}]
            </span>
          </>
        )}
      </a>
    </li>
  );
}
