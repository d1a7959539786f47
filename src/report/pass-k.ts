import type { PassK } from "../metrics/pass-k.ts";
import { cellParts, passKCell } from "./study/cells.ts";
import { grid, type Lines } from "./terminal.ts";

const MAX_SHOWN = 20;

export function passKLines(all: readonly PassK[] = [], hasPolicies = false): Lines {
  const known = all.filter(({ scenarios }) => scenarios > 0);
  if (known.length === 0) return [];
  const shown = known.filter(({ k }) => k < MAX_SHOWN || k === known.length);
  const rows = shown.map((one) => {
    const { figure, range } = cellParts(passKCell(one));
    return [`pass^${one.k}`, `${figure} ${range}`, one.scenarios];
  });
  return [
    grid(["", `chance that k trials are all done${hasPolicies ? " under policy" : ""}`, "scenarios"], rows),
    shown.length < known.length && "  For every k, see --format json.",
  ];
}
