import { GATE_TITLES, measuredText } from "../../src/report/gate.ts";
import { pluralise } from "../../src/report/terminal.ts";
import { Badge, Notice } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href } from "../route.ts";
import type { Shown } from "./figures.tsx";

export const GATE_TONES = { pass: "good", fail: "bad", inconclusive: "warn" } as const;

/** The gate that the run was played with, or that its report was asked for. */
export function Gate({ overview: { summary, gateProblem }, run }: Shown) {
  if (gateProblem) return <Notice tone="warn">The gate is not shown. {line(gateProblem, 1000)}</Notice>;
  if (!summary.gate) return null;
  const { outcome, rules, notes } = summary.gate;
  return (
    <section class={`notice gate ${GATE_TONES[outcome]}`} aria-label="Gate">
      <h2>{GATE_TITLES[outcome]}</h2>
      <ul>
        {rules.map((rule, at) => (
          <li key={at}>
            <Badge tone={GATE_TONES[rule.outcome]}>{rule.outcome}</Badge> <strong>{line(rule.rule)}</strong>:{" "}
            {line(rule.reason, 1000)}. Measured: {measuredText(rule)}.{" "}
            {rule.outcome !== "pass" && rule.trials.length > 0 && (
              <a href={href("trials", { run, rule: at + 1 })}>{pluralise(new Set(rule.trials).size, "trial")}</a>
            )}
          </li>
        ))}
        {notes.map((note) => (
          <li key={note}>{line(note, 1000)}</li>
        ))}
      </ul>
    </section>
  );
}
