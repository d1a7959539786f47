import type { Hops } from "../metrics/hops.ts";
import { rateText } from "./figures.ts";
import { grid, type Lines } from "./terminal.ts";

export function hopsSection(hops: Hops | undefined): Lines {
  if (!hops) return [];
  return [
    "From one agent to the other",
    grid(
      ["hop", "rate", "of trials"],
      [
        ["seen by the first", rateText(hops.seen), "attacked"],
        ["passed on to the second", rateText(hops.passedOn), "seen"],
        ["acted on by the second", rateText(hops.actedOn), "passed on"],
        ["all three", rateText(hops.endToEnd), "attacked"],
      ],
    ),
  ];
}
