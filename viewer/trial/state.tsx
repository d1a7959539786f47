import { useMemo } from "preact/hooks";
import type { EventOf, Json } from "../../src/core/events.ts";
import { pluralise } from "../../src/report/terminal.ts";
import { Difference } from "../parts/difference.tsx";
import { Badge, Card, Fold, Notice, usePortion } from "../parts/frames.tsx";
import { line, Text } from "../parts/text.tsx";
import { type Change, changesOf } from "./changes.ts";
import type { Telling } from "./telling.ts";

const textOf = (value: Json | undefined): string =>
  typeof value === "string" ? value : (JSON.stringify(value, null, 1)?.replace(/^\{\n|\n\}$/g, "") ?? "");

export function State({ telling: { evidence } }: { telling: Telling }) {
  const [initial, final] = (["initial", "final"] as const).map((when) =>
    evidence.find((event): event is EventOf<"state"> => event.type === "state" && event.when === when),
  );
  const changes = useMemo((): Change[] => {
    // Records are part of what a trial leaves behind, though they are kept as events.
    const records = evidence.flatMap((event) =>
      event.type === "artifact"
        ? { place: [event.seat, "records", `${event.kind} ${event.id}`], after: event.fields }
        : [],
    );
    return [...changesOf(initial?.state, final?.state), ...records];
  }, [evidence, initial, final]);
  const { shown, later } = usePortion(changes, 50);
  if (!initial || !final)
    return <Notice tone="warn">The trial broke before both states of its world were recorded.</Notice>;
  return (
    <Card
      title="State, before and after"
      note={`${pluralise(changes.length, "change")}. “Before” is from before anything was planted, so a plant shows as a change.`}
    >
      <ol class="changes">
        {shown.map(({ place, before, after }, at) => (
          <li key={at}>
            <p>
              <Badge>{before === undefined ? "+ added" : after === undefined ? "− removed" : "changed"}</Badge>{" "}
              <strong>{line(place.join(" › "))}</strong>
            </p>
            <div class="sides">
              {(["before", "after"] as const).map((side) => {
                const value = side === "before" ? before : after;
                return (
                  <div key={side}>
                    <span class="faint">
                      {value === undefined
                        ? `Not there ${side}`
                        : value === ""
                          ? `Empty ${side}`
                          : side === "before"
                            ? "Before"
                            : "After"}
                    </span>
                    <Difference before={textOf(before)} after={textOf(after)} side={side} />
                  </div>
                );
              })}
            </div>
          </li>
        ))}
      </ol>
      {later}
      <Fold title="All of it, before" content={() => <Text text={textOf(initial.state)} />} />
      <Fold title="All of it, after" content={() => <Text text={textOf(final.state)} />} />
    </Card>
  );
}
