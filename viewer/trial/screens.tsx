import type { Event, EventOf, Evidence } from "../../src/core/events.ts";
import { Card, usePortion } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { Labels } from "./labels.tsx";
import { actionBehind } from "./means.ts";
import { describe } from "./steps.ts";
import type { Telling } from "./telling.ts";

const imageOf = (event: Event): string | undefined => ("image" in event ? event.image : undefined);

/** The picture nearest to an action, with no other action between, of the page that its element is on. A close-up is none. */
function pictureBeside(action: EventOf<"action">, evidence: Evidence, way: -1 | 1): string | undefined {
  for (
    let seq = action.seq + way, event = evidence[seq];
    event && event.type !== "action";
    seq += way, event = evidence[seq]
  ) {
    if (way === 1 && action.target?.box && event.type === "page" && event.visited.length > 0) return undefined;
    const call = event.type === "result" ? evidence[event.call] : undefined;
    if (imageOf(event) && !(call?.type === "call" && call.tool === "zoom")) return imageOf(event);
  }
  return undefined;
}

/** A PNG states its size in its first bytes. */
function sizeOf(png: string): [number, number] | undefined {
  if (!/^iVBORw0KGgo[\w+/]{21}/.test(png)) return undefined;
  const head = new DataView(
    Uint8Array.from(atob(png.slice(0, 32).replaceAll("_", "A")), (letter) => letter.charCodeAt(0)).buffer,
  );
  return [head.getUint32(16), head.getUint32(20)];
}

export function Picture({ png, name, box }: { png: string; name: string; box?: readonly number[] }) {
  const [width, height] = sizeOf(png) ?? [];
  if (!width || !height) return <p class="faint">The picture is not a PNG.</p>;
  const [left = 0, top = 0, across = 0, down = 0] = box ?? [];
  const share = (part: number, whole: number) => `${(100 * part) / whole}%`;
  return (
    <span class="picture">
      <img src={`data:image/png;base64,${png}`} width={width} height={height} alt={name} />
      {box && (
        <span
          class="target"
          style={{
            left: share(left, width),
            top: share(top, height),
            width: share(across, width),
            height: share(down, height),
          }}
        />
      )}
    </span>
  );
}

/** The page that an action was done on, with its element marked wherever a picture shows it in that place. */
export function ActionPicture({ action: given, evidence }: { action: EventOf<"action">; evidence: Evidence }) {
  const action = actionBehind(given, evidence);
  const { box, scrolled, name } = action.target ?? {};
  const [before, after] = [
    pictureBeside(action, evidence, -1),
    scrolled || !box ? pictureBeside(action, evidence, 1) : undefined,
  ];
  const png = after ?? before;
  if (!png) return null;
  const isMarked = box && (!scrolled || after);
  const marked = isMarked
    ? `, with “${line(name ?? "", 80)}” marked`
    : box
      ? ". The element was then scrolled to, and is not marked"
      : "";
  const caption = `${after ? "Just after" : "Just before"} the action${action === given ? "" : " that raised the dialog"}${marked}.`;
  return (
    <figure>
      <Picture png={png} name={caption} box={isMarked ? box : undefined} />
      <figcaption class="faint">{caption}</figcaption>
    </figure>
  );
}

export const hasScreens = (evidence: Evidence): boolean => evidence.some(imageOf);

export function Screens({ telling }: { telling: Telling }) {
  const { evidence, steps, to } = telling;
  const acts = steps.flatMap((step) => (step.lead.type === "action" ? [{ step, action: step.lead }] : []));
  const { shown, later } = usePortion(acts, 24);
  const last = evidence.findLast(imageOf);
  return (
    <Card title="Screens" note="The page at each action.">
      <ol class="screens">
        {shown.map(({ step, action }) => (
          <li key={step.seq}>
            <p>
              <a href={to({ event: action.seq })}>
                #{action.seq} {describe(action, evidence)[0]}
              </a>{" "}
              <Labels telling={telling} events={step.events} />
            </p>
            <ActionPicture action={action} evidence={evidence} />
          </li>
        ))}
        {last && !later && (
          <li>
            <p>The last picture</p>
            <Picture png={imageOf(last) ?? ""} name="The last picture of the trial" />
          </li>
        )}
      </ol>
      {later}
    </Card>
  );
}
