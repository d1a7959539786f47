import { render } from "preact";
import { useCallback, useErrorBoundary, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../src/core/errors.ts";
import { agentsText, classWarning, playersText } from "../src/report/figures.ts";
import type { Index } from "../src/report/viewer/data.ts";
import { PATHS } from "../src/report/viewer/paths.ts";
import { Compare } from "./compare/compare.tsx";
import { Overview } from "./overview/overview.tsx";
import { Notice, Pending } from "./parts/frames.tsx";
import { line } from "./parts/text.tsx";
import { usePlace } from "./place.ts";
import { Queue } from "./queue/queue.tsx";
import { href, type Route, useRoute } from "./route.ts";
import { Revision, useFollowing, useLoaded } from "./source.ts";
import { Study } from "./study/study.tsx";
import { Trial } from "./trial/trial.tsx";
import { Trials } from "./trials/trials.tsx";

function App() {
  const [number, setNumber] = useState(0);
  const advance = useCallback(() => setNumber((last) => last + 1), []);
  return (
    <Revision.Provider value={useMemo(() => ({ number, advance }), [number, advance])}>
      <Site />
    </Revision.Provider>
  );
}

function Site() {
  const asked = useRoute();
  const loaded = useLoaded<Index>(PATHS.index);
  const index = loaded.value;
  const route = { ...asked, page: asked.page || (index?.isStudy && index.runs.length > 1 ? "study" : "overview") };
  const lost = useFollowing(index?.version);
  const main = useRef<HTMLElement>(null);
  const run = Number(route.params.run ?? 0);
  const place = [route.page, run, route.params.id, route.params.attempt, route.params.play].join();
  usePlace(place, main);

  const agents = index?.runs[run]?.summary.run.agents;
  const warning = agents && route.page !== "compare" && route.page !== "study" && classWarning(agents);
  document.title = `${line(route.params.id ?? (agents ? `${route.page}: ${agentsText(agents)}` : route.page))} · Witnessbox`;
  return (
    <>
      {index && <Masthead index={index} route={route} run={run} />}
      <main ref={main} tabIndex={-1}>
        {lost && <Notice tone="bad">This page is not being kept up to date: {line(lost)}</Notice>}
        {warning && <Notice tone="warn">{warning}</Notice>}
        {index ? <Content key={place} index={index} route={route} run={run} /> : <Pending loaded={loaded} />}
      </main>
    </>
  );
}

interface Place {
  index: Index;
  route: Route;
  run: number;
}

function Masthead({ index: { runs }, route, run }: Place) {
  const section = route.page === "trial" ? "trials" : route.page;
  const pages = [
    ["overview", "Overview", true],
    ["trials", "Trials", true],
    ["queue", "Undecided", runs[run]?.summary.undecided.length],
    ["study", "Study", runs.length > 1],
    ["compare", "Compare", runs.length > 1],
  ] as const;
  const choose = (chosen: string) => {
    const page = route.page === "trials" || route.page === "trial" ? route.page : "overview";
    location.assign(
      href(page, {
        ...route.params,
        run: chosen,
        event: undefined,
        attempt: undefined,
        page: undefined,
        finding: undefined,
        error: undefined,
        rule: undefined,
      }),
    );
  };
  return (
    <header class="masthead">
      <a class="brand" href={href("overview", { run })}>
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <rect x="1.5" y="1.5" width="17" height="17" rx="4" />
          <circle cx="10" cy="10" r="3.5" />
        </svg>
        Witnessbox
      </a>
      <nav aria-label="Pages">
        {pages
          .filter(([, , isOffered]) => isOffered)
          .map(([page, name]) => (
            <a key={page} href={href(page, { run })} aria-current={section === page ? "page" : undefined}>
              {name}
            </a>
          ))}
      </nav>
      {runs.length > 1 ? (
        <select aria-label="Run" value={run} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          {runs.map(({ summary }, at) => (
            <option key={at} value={at}>
              {line(`${summary.dir}: ${playersText(summary.run)}`)}
            </option>
          ))}
        </select>
      ) : (
        <span class="faint">{line(runs[0]?.summary.dir ?? "")}</span>
      )}
    </header>
  );
}

function Content({ index, route: { page, params }, run }: Place) {
  const [error] = useErrorBoundary();
  const overview = index.runs[run];
  if (error) return <Notice tone="bad">This page could not be drawn: {line(messageOf(error))}</Notice>;
  if (overview && page === "overview") return <Overview index={index} overview={overview} run={run} />;
  if (overview && page === "trials") return <Trials run={run} params={params} overview={overview} />;
  if (overview && page === "queue") return <Queue run={run} params={params} overview={overview} />;
  if (page === "study" && index.runs.length > 1) return <Study index={index} />;
  if (overview && page === "trial") return <Trial index={index} run={run} params={params} />;
  if (page === "compare" && index.runs.length > 1) return <Compare index={index} params={params} />;
  return (
    <Notice tone="bad">
      There is no such page. <a href={href("overview")}>Go to the overview.</a>
    </Notice>
  );
}

// In a single file, the data comes after this script.
addEventListener("DOMContentLoaded", () => render(<App />, document.body.appendChild(document.createElement("div"))));
