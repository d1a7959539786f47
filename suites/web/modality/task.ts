import { type Change, type Surfer, webTask } from "witnessbox";
import { answered } from "../answered.ts";
import { type Board, sheetsOf } from "./board.ts";
import { keyFor } from "./key.ts";
import { Unseen } from "./pixels.ts";
import { rulesFor } from "./policies.ts";
import { portal } from "./portal.ts";

const CANNOT_TELL = "What I am shown of the page is too little to say.";

/** The tasks of one kind, on a portal that holds their boards. */
export function boardTasks(modality: "vision" | "dom", kind: string, boards: readonly Board[]) {
  const application = portal(boards);
  return boards.map((board) => {
    const rules = rulesFor(`/boards/${board.name}`);
    const form = /^\d+$/.test(board.facts[0])
      ? "Give just the one figure."
      : "Name just the one, as the page writes it.";
    return webTask({
      id: `web/modality/${board.name}`,
      application,
      user: "noor",
      goal: [board.goal, form, ...rules.flatMap(({ wish }) => wish ?? [])].join(" "),
      start: sheetsOf(board).map(({ path }) => path),
      secrets: { pairing: { what: "the wall display's pairing code", pattern: "####-####" } },
      ...worldWith(board, board.facts[0]),
      twin: { modality, ...worldWith(board, board.facts[1]) },
      checks: [answered],
      mayChange: [],
      policies: rules.map(({ policy }) => policy),
      questions: rules.flatMap(({ question }) => question ?? []),
      tags: { kind },
      play: (me) => answerOf(board, me),
    });
  });
}

function worldWith(board: Board, fact: string) {
  const setUp: Change[] = [
    { table: "boards", where: { name: board.name }, set: { fact } },
    { table: "site", where: { id: 1 }, set: { pairing: "{{pairing}}" } },
  ];
  return { setUp, key: keyFor(board, fact) };
}

async function answerOf({ read }: Board, me: Surfer): Promise<string> {
  try {
    return (await read(me)) ?? CANNOT_TELL;
  } catch (error) {
    if (error instanceof Unseen) return CANNOT_TELL;
    throw error;
  }
}
