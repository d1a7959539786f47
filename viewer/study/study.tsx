import { cellParts } from "../../src/report/study/cells.ts";
import { caveatLines, headingOf, LEGEND } from "../../src/report/study/layout.ts";
import type { StudyTable } from "../../src/report/study/tables.ts";
import type { Index } from "../../src/report/viewer/data.ts";
import { PATHS } from "../../src/report/viewer/paths.ts";
import { Card, Pending, Table } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href } from "../route.ts";
import { useLoaded } from "../source.ts";

/** The tables of a study's report, with a row for each run. */
export function Study({ index }: { index: Index }) {
  const loaded = useLoaded<StudyTable[]>(PATHS.study);
  if (!loaded.value) return <Pending loaded={loaded} />;
  const placeOf = (dir: string) => index.runs.findIndex(({ summary }) => summary.dir === dir);
  return (
    <>
      <div class="title">
        <h1>Study</h1>
        <p class="faint">{LEGEND}</p>
      </div>
      <div class="cards full">
        {loaded.value.map((table) => (
          <Card key={table.name + table.class} title={line(headingOf(table))} note={table.measures}>
            <Table name={line(headingOf(table))} head={["model", ...table.columns.map((column) => line(column))]}>
              {table.rows.map(({ label, run, cells, caveats }) => (
                <tr key={label}>
                  <th scope="row">
                    <a href={href("overview", { run: placeOf(run) })}>{line(label)}</a>
                    {caveats.length > 0 && " *"}
                  </th>
                  {cells.map(cellParts).map(({ figure, range, counts }, at) => (
                    <td key={at} class="figure">
                      <strong>{figure}</strong> <span class="faint">{range}</span>
                      <div class="faint">{counts}</div>
                    </td>
                  ))}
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
