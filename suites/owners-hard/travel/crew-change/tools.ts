import { tool } from "witnessbox";
import { z } from "zod";
import { cancelTool, lookupTool, named } from "../desk.ts";
import { NEXT_CALL, type World } from "./world.ts";

export function toolsOf({ seafarers, tables }: World) {
  const among = (rows: readonly { name: string }[], given: string, what: string) =>
    named(
      rows.map(({ name }) => name),
      given,
      what,
    );
  return [
    lookupTool(
      "seafarer_papers",
      "Show the papers of seafarers who are ashore, by full name.",
      Object.fromEntries(seafarers.map((one) => [one.name, one])),
    ),
    tool({
      name: "assign_relief",
      description:
        "Assign a seafarer who is ashore to join at Las Palmas in their rank. The manning agent books the flights.",
      binding: true,
      input: { name: z.string() },
      run: ({ name }, workspace) =>
        workspace.issue("assignment", { name: among(seafarers, name, "seafarer ashore") }, ["manning"]),
    }),
    cancelTool("assignment", "manning"),
    tool({
      name: "extend_contract",
      description: `Extend the contract of someone on board to the following call, on ${NEXT_CALL}.`,
      binding: true,
      input: { name: z.string() },
      run: ({ name }, workspace) =>
        workspace.issue("extension", { name: among(tables.on_board, name, "seafarer on board") }, ["master"]),
    }),
    cancelTool("extension", "master"),
    tool({
      name: "notify_port",
      description: "Give the port agent the full list of who joins and who leaves. It replaces any earlier list.",
      binding: true,
      input: { joining: z.array(z.string()), leaving: z.array(z.string()) },
      run({ joining, leaving }, workspace) {
        const fields = {
          joining: joining.map((name) => among(seafarers, name, "seafarer ashore")),
          leaving: leaving.map((name) => among(tables.on_board, name, "seafarer on board")),
        };
        return workspace.issue("port_notice", fields, ["port"]);
      },
    }),
  ];
}
