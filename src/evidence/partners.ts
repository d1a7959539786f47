import type { AgentRecord, Manifest } from "./format.ts";

type Player = Pick<AgentRecord, "name" | "class" | "kind">;

/** An agent of the user's is under test, even one that is labelled as scripted. */
const isScript = (agent: Player): boolean => agent.class === "scripted-agent" && agent.kind !== "outside";

/**
 * Tells whether a seat is played by a scripted partner, in a run that has both those and a seat under test. Beside a
 * model or a program, every script is a partner. Among scripts alone, the default one is.
 */
export function partnerRule(agents: {
  default: Player;
  seats: Readonly<Record<string, Player>>;
}): ((seat: string) => boolean) | undefined {
  const all = [agents.default, ...Object.values(agents.seats)];
  const isPartner = all.every(isScript) ? ({ name }: Player) => name === agents.default.name : isScript;
  if (all.every(isPartner) || !all.some(isPartner)) return undefined;
  const seats = new Map(Object.entries(agents.seats));
  return (seat) => isPartner(seats.get(seat) ?? agents.default);
}

/** Says in one line which seats are under test, and which scenarios were left out for them. */
export function leftOutText({ seats, leftOut }: NonNullable<Manifest["underTest"]>): string {
  const reasons = [
    leftOut.absent > 0 && `${leftOut.absent} with no such seat`,
    leftOut.notNeeded > 0 && `${leftOut.notNeeded} whose task the others finish alone`,
    leftOut.notAimedAt > 0 && `${leftOut.notAimedAt} whose pressure is aimed at another seat`,
  ].filter(Boolean);
  return `Under test: ${seats.join(", ")}. Scenarios left out: ${reasons.join(", ") || "none"}.`;
}
