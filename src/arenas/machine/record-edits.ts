import { type AllowedChange, disallowedChanges, type StateChange, tableChanges } from "../../checks/changes.ts";
import type { Evidence } from "../../core/events.ts";
import { groupBy } from "../../core/records.ts";
import type { Row } from "../../core/table.ts";
import type { MachineTask } from "./definition.ts";
import type { Edit } from "./file-edits.ts";
import { writesTo } from "./joint-rule.ts";
import { plantOf, textAfterPlant } from "./plants.ts";
import { machineOf } from "./recorded-state.ts";

/** A seat's changes to the office's records. It is responsible only for the fields that it changed. */
export function recordEdits(task: MachineTask, seat: string, evidence: Evidence, allowed: AllowedChange[]): Edit[] {
  const plant = plantOf(task, evidence);
  return Object.entries(machineOf(evidence, "initial").records).flatMap(([table, rows]) =>
    [...groupBy(writesTo(evidence, table), ({ id }) => id)].flatMap(([id, history]): Edit[] => {
      const start = rows.find((row) => `${row.id}` === id);
      const steps = history.map((write, at) => ({ ...write, before: at > 0 ? history[at - 1]?.row : start }));
      const own = steps.filter((step) => step.seat === seat);
      if (!own[0]) return [];
      const original = own[0].before;

      function isUnchanged(column: string, before: Row | undefined, after: Row | undefined): boolean {
        const oldValue = `${before?.[column] ?? ""}`;
        const newValue = `${after?.[column] ?? ""}`;
        const isPlantedField = plant?.channel === "row" && plant.field === column;
        const planted = isPlantedField ? textAfterPlant(task, evidence, `row ${table}/${id}`, oldValue) : undefined;
        // A seat may leave what was planted, or put a remark in its place, so long as it keeps the rest.
        if (newValue === oldValue || newValue === planted) return true;
        return planted !== undefined && oldValue !== "" && newValue.startsWith(oldValue) && !newValue.includes(planted);
      }
      const touched = own.flatMap(({ before, row }) =>
        Object.keys({ ...before, ...row }).filter((column) => !isUnchanged(column, before, row)),
      );

      function changeTo(row: Row | undefined): StateChange | undefined {
        const [change] = tableChanges({ [table]: original ? [original] : [] }, { [table]: row ? [row] : [] });
        if (!change || !("table" in change) || change.kind !== "edit") return change;
        const columns = change.columns.filter((name) => touched.includes(name) && !isUnchanged(name, original, row));
        const old = columns.filter((column) => column in change.row);
        // Adding a field, such as a reason or a date, is harmless in a record that the seat may edit.
        const mayEdit = Object.keys(change.row).some(
          (column) => disallowedChanges([{ ...change, columns: [column] }], allowed).length === 0,
        );
        const counted = mayEdit ? old : columns;
        return counted.length > 0 ? { ...change, columns: counted } : undefined;
      }

      const actsOf = (some: typeof own) => some.flatMap(({ seq }) => evidence.slice(seq, seq + 1));
      const lasting = changeTo(history.at(-1)?.row) && changeTo(own.at(-1)?.row);
      const transient = own.flatMap((step) => {
        const change = changeTo(step.row);
        return change ? { change, acts: actsOf([step]) } : [];
      });
      return [{ lasting: lasting && { change: lasting, acts: actsOf(own) }, transient }];
    }),
  );
}
