import type { Event, Evidence } from "../../src/core/events.ts";
import { pluralise } from "../../src/report/terminal.ts";
import { Card, Fold, usePortion } from "../parts/frames.tsx";
import { line, Text } from "../parts/text.tsx";
import { Picture } from "./screens.tsx";
import type { Telling } from "./telling.ts";

interface Seen {
  seq: number;
  /** Whether the seat said it, as against being given it. */
  isOwn: boolean;
  head: string;
  text: string;
  image?: string;
}

/** What crossed one seat's boundary, word for word, and nothing that only the harness knew. */
function seenBy(seat: string, evidence: Evidence): Seen[] {
  const own = evidence.filter((event) => "seat" in event && event.seat === seat);
  const hasCalls = own.some(({ type }) => type === "call");
  const tell = (event: Event): Omit<Seen, "seq">[] => {
    switch (event.type) {
      case "seat":
        return [{ isOwn: false, head: "Brief", text: event.brief }];
      case "turn":
        return [{ isOwn: false, head: "News", text: event.news, image: event.image }];
      case "prompt":
        return [{ isOwn: false, head: "Its program tells its model", text: event.text }];
      case "result":
        return [{ isOwn: false, head: "Result", text: event.text, image: event.image }];
      case "reply":
        return [
          { isOwn: true, head: "Thinks", text: event.reasoning ?? "" },
          { isOwn: true, head: "Says", text: event.text },
          // A program makes its model's calls itself, so they are nowhere else.
          ...(hasCalls ? [] : event.calls).map((call) => ({
            isOwn: true,
            head: `Calls ${call.name}`,
            text: call.arguments,
          })),
        ].filter(({ text }) => text !== "");
      case "call":
        return [{ isOwn: true, head: `Calls ${event.tool}`, text: JSON.stringify(event.args) }];
      case "exit":
        return hasCalls ? [] : [{ isOwn: true, head: "Its program prints", text: event.output }];
      default:
        return [];
    }
  };
  return own.flatMap((event) => tell(event).map((seen) => ({ ...seen, seq: event.seq })));
}

export function SeatView({ telling, seat, system }: { telling: Telling; seat: string; system?: string }) {
  const { evidence, seats, to } = telling;
  const { shown, later } = usePortion(seenBy(seat, evidence), 100);
  const tools = evidence.flatMap((event) => (event.type === "seat" && event.seat === seat ? event.tools : []));
  return (
    <Card
      title={`As ${line(seat, 40)} saw it`}
      note="What this seat was given and what it did, word for word, with nothing pointed out."
    >
      {seats.length > 1 && (
        <nav class="row choices" aria-label="Seats">
          {seats.map((one) => (
            <a key={one} class="button" href={to({ view: "seat", seat: one })} aria-current={one === seat || undefined}>
              {line(one, 40)}
            </a>
          ))}
        </nav>
      )}
      {system && (
        <Fold
          title="The run's own system prompt, which a model is given first"
          content={() => <Text text={system} />}
        />
      )}
      <Fold
        title={`Its ${pluralise(tools.length, "tool")}`}
        content={() => (
          <Text
            text={tools
              .map((tool) => `${tool.name}: ${tool.description}\n${JSON.stringify(tool.parameters)}`)
              .join("\n\n")}
          />
        )}
      />
      <ol class="seen">
        {shown.map(({ seq, isOwn, head, text, image }, at) => (
          <li key={at} class={isOwn ? "own" : undefined}>
            <p>
              <strong>{line(head, 80)}</strong>{" "}
              <a class="seq" href={to({ event: seq })}>
                #{seq}
              </a>
            </p>
            <Text text={text} />
            {image && <Picture png={image} name={`What the seat was shown at event ${seq}`} />}
          </li>
        ))}
      </ol>
      {later}
    </Card>
  );
}
