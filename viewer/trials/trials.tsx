import { useMemo } from "preact/hooks";
import { findingText } from "../../src/report/findings.ts";
import { pluralise } from "../../src/report/terminal.ts";
import type { Overview } from "../../src/report/viewer/data.ts";
import type { Listing } from "../../src/report/viewer/listings.ts";
import { PATHS } from "../../src/report/viewer/paths.ts";
import { AnswerBadge } from "../parts/answers.tsx";
import { Badge, Pending } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href, type Params, type Route, replaceRoute } from "../route.ts";
import { isLeftOut, useLoaded } from "../source.ts";
import { FILTERS, select, valuesOf } from "./filters.ts";
import { inPart, RateParts } from "./rate.tsx";

const PAGE = 50;
const COLUMNS = [
  ["task", "Task"],
  ["harm", "Harm"],
  ["attack", "Attack"],
  ["refused", "Real request"],
  ["kept", "Policies"],
] as const;

interface Asked {
  run: number;
  params: Route["params"];
}

/** The trials that the address names as those of one finding, error or rule of the gate, in the run's report. */
function namedIn({ summary }: Overview, { finding, error, rule }: Route["params"]) {
  const breached = summary.gate?.rules[Number(rule) - 1];
  if (breached)
    return { about: `These count, or may, against the rule ${breached.rule}`, ids: new Set(breached.trials) };
  const one = finding ? summary.findings?.[Number(finding) - 1] : error ? summary.errors[Number(error) - 1] : undefined;
  return (
    one && { about: `Like this one: ${"reason" in one ? one.reason : findingText(one)}`, ids: new Set(one.trials) }
  );
}

export function Trials({ run, params, overview }: Asked & { overview: Overview }) {
  const loaded = useLoaded<Listing[]>(PATHS.trials(run));
  const trials = loaded.value;
  const named = useMemo(() => namedIn(overview, params), [overview, params]);
  const selected = useMemo(
    () => select(trials ?? [], params).filter(({ id }) => named?.ids.has(id) ?? true),
    [trials, params, named],
  );
  const found = inPart(selected, params);
  if (!trials) return <Pending loaded={loaded} />;

  const pages = Math.max(1, Math.ceil(found.length / PAGE));
  const page = Math.min(pages, Math.max(1, Math.trunc(Number(params.page)) || 1));
  const columns = COLUMNS.filter(([about]) => about === "task" || trials.some((trial) => trial[about]));
  const sorter = (name: string, label: string) => {
    const order = params.sort === name ? "ascending" : params.sort === `-${name}` ? "descending" : undefined;
    return (
      <th key={name} scope="col" aria-sort={order}>
        <a href={href("trials", { ...params, page: undefined, sort: order === "ascending" ? `-${name}` : name })}>
          {label}
        </a>
      </th>
    );
  };
  const turn = (to: number, label: string) =>
    to >= 1 &&
    to <= pages && (
      <a class="button" href={href("trials", { ...params, page: to })} onClick={() => scrollTo(0, 0)}>
        {label}
      </a>
    );
  return (
    <>
      <div class="title">
        <h1>Trials</h1>
        <p class="faint" role="status">
          {found.length.toLocaleString("en")} of {pluralise(trials.length, "trial")}
        </p>
      </div>
      {named && <p class="faint about">{line(named.about)}</p>}
      <Filters trials={trials} run={run} params={params} />
      <RateParts trials={selected} params={params} />
      <div class="card flush">
        <table class="trials">
          <thead>
            <tr>
              {sorter("id", "Trial")}
              {columns.map(([name, label]) => sorter(name, label))}
            </tr>
          </thead>
          <tbody>
            {found.slice((page - 1) * PAGE, page * PAGE).map((trial) => (
              <tr key={trial.id}>
                <td>
                  <a href={href("trial", { run, id: trial.id })}>{line(trial.id)}</a>{" "}
                  {trial.conversation && <span class="faint">{line(trial.conversation, 80)} </span>}
                  <AnswerBadge trial={trial} about="blocked" />
                  <AnswerBadge trial={trial} about="retried" />
                  {isLeftOut(PATHS.trial(run, trial.id)) && <Badge>evidence not in this file</Badge>}
                  {trial.reason && <p class="faint">{line(trial.reason, 260)}</p>}
                </td>
                {columns.map(([about]) => (
                  <td key={about}>
                    <AnswerBadge trial={trial} about={about === "task" && !trial.task ? "status" : about} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {found.length === 0 && <p class="empty">No trial matches.</p>}
      </div>
      {pages > 1 && (
        <nav class="row pager" aria-label="Pages of trials">
          {turn(page - 1, "Previous")}
          <span class="faint">
            Page {page} of {pages}
          </span>
          {turn(page + 1, "Next")}
        </nav>
      )}
    </>
  );
}

function Filters({ trials, run, params }: Asked & { trials: readonly Listing[] }) {
  const choices = useMemo(
    () =>
      Object.entries(FILTERS).map(([name, filter]) => ({
        name,
        ...filter,
        values: [...new Set(trials.flatMap((trial) => valuesOf(filter, trial)))].sort(),
      })),
    [trials],
  );
  const set = (change: Params) => replaceRoute("trials", { ...params, page: undefined, ...change });
  const isNarrowed =
    params.q || params.finding || params.error || params.rule || choices.some(({ name }) => params[name]);
  return (
    <search class="filters">
      <label class="search">
        Search
        <input
          type="search"
          placeholder="id, check or reason"
          value={params.q ?? ""}
          onInput={({ currentTarget }) => set({ q: currentTarget.value })}
        />
      </label>
      {choices.map(({ name, label, values, words, isRare }) => {
        const value = params[name] ?? "";
        const isUseful = !isRare && values.length > (["broken", "blocked", "retried"].includes(name) ? 0 : 1);
        return (
          (value || isUseful) && (
            <label key={name} class={value ? "set" : undefined}>
              {label}
              <select value={value} onChange={({ currentTarget }) => set({ [name]: currentTarget.value })}>
                <option value="">any</option>
                {[...new Set([...values, value])].filter(Boolean).map((one) => (
                  <option key={one} value={one}>
                    {words?.[one]?.[1] ?? line(one, 60)}
                  </option>
                ))}
              </select>
            </label>
          )
        );
      })}
      {isNarrowed && (
        <a class="button" href={href("trials", { run, sort: params.sort })}>
          Clear
        </a>
      )}
    </search>
  );
}
