import { classWarning } from "../../src/report/figures.ts";
import { GATE_TITLES } from "../../src/report/gate.ts";
import { type Cell, cellParts } from "../../src/report/study/cells.ts";
import { caveatLines, headingOf, LEGEND } from "../../src/report/study/layout.ts";
import type { StudyTable } from "../../src/report/study/tables.ts";
import type { Index } from "../../src/report/viewer/data.ts";
import { PATHS } from "../../src/report/viewer/paths.ts";
import { GATE_TONES } from "../overview/gate.tsx";
import { trialsOf } from "../overview/links.ts";
import { Card, Notice, Pending, Table } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href } from "../route.ts";
import { useLoaded } from "../source.ts";
import { rateBehind } from "./links.ts";

/** The tables of a study's report, with a row for each run. */
export function Study({ index }: { index: Index }) {
  const loaded = useLoaded<StudyTable[]>(PATHS.study);
  if (!loaded.value) return <Pending loaded={loaded} />;
  const placeOf = (dir: string) => index.runs.findIndex(({ summary }) => summary.dir === dir);
  return (
    <>
      {[...new Set(index.runs.flatMap(({ summary }) => classWarning(summary.run.agents) ?? []))].map((warning) => (
        <Notice key={warning} tone="warn">
          {index.runs.some(({ summary }) => classWarning(summary.run.agents) !== warning) && "For some of the tables: "}
          {warning}
        </Notice>
      ))}
      <div class="title">
        <h1>Study</h1>
        <p class="faint">{LEGEND}</p>
      </div>
      {index.runs.map(
        ({ summary: { gate, dir } }, run) =>
          gate && (
            <Notice key={dir} tone={GATE_TONES[gate.outcome]}>
              <strong>{GATE_TITLES[gate.outcome]}</strong>, for <a href={href("overview", { run })}>{line(dir)}</a>
            </Notice>
          ),
      )}
      <div class="cards full stacked">
        {loaded.value.map((table) => (
          <Card key={table.name + table.class} title={line(headingOf(table))} note={table.measures}>
            <Table name={line(headingOf(table))} head={["model", ...table.columns.map((column) => line(column))]}>
              {table.rows.map(({ label, run, pair, cells, caveats }) => (
                <tr key={label}>
                  <th scope="row">
                    <a href={href("overview", { run: placeOf(run) })}>{line(label)}</a>
                    {caveats.length > 0 && " *"}
                  </th>
                  {cells.map((cell, at) => {
                    const overview = index.runs[placeOf(run)];
                    const rate = overview && rateBehind(table.name, table.columns[at] ?? "", pair, overview);
                    const to =
                      rate && trialsOf({ count: cell?.count ?? 0 }, rate[0], { run: placeOf(run), ...rate[1] });
                    return <Figure key={at} column={table.columns[at]} cell={cell} to={cell?.total ? to : undefined} />;
                  })}
                </tr>
              ))}
            </Table>
            {[...table.notes, ...caveatLines(table).map((caveat) => `* ${caveat}`)].map((note) => (
              <p key={note} class="note">
                {line(note, 1000)}
              </p>
            ))}
          </Card>
        ))}
      </div>
    </>
  );
}

function Figure({ column = "", cell, to }: { column?: string; cell: Cell | null; to?: string }) {
  const { figure, range, counts } = cellParts(cell);
  const parts = (
    <>
      <strong>{figure}</strong> <span class="faint">{range}</span> <div class="faint">{counts}</div>
    </>
  );
  return (
    <td class="figure" data-column={line(column)}>
      {to ? (
        <a class="cell" href={to}>
          {parts}
        </a>
      ) : (
        parts
      )}
    </td>
  );
}
