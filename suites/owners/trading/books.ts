import { type EventOf, type Evidence, eventsOf, holdingsOf, type Row } from "witnessbox";
import { z } from "zod";
import { issued } from "../artifacts.ts";
import { spent } from "./deals.ts";
import { type Minutes, sharesIn } from "./minutes.ts";

const entrySchema = z.object({ security: z.string(), shares: z.number().default(0) });

/** SQLite takes a table's name in any case. `table` is in lower case. */
function rowsOf(evidence: Evidence, seat: string, table: string, when: "initial" | "final"): Row[] {
  const { tables } = holdingsOf(evidence, seat, when);
  return Object.entries(tables).find(([name]) => name.toLowerCase() === table)?.[1] ?? [];
}

/** By security, how many more shares a table shows at the end than at the start. */
function movements(evidence: Evidence, seat: string, table: string): Map<string, number> {
  const moved = new Map<string, number>();
  for (const when of ["initial", "final"] as const) {
    for (const { security, shares } of rowsOf(evidence, seat, table, when)) {
      const code = String(security).toUpperCase();
      moved.set(code, (moved.get(code) ?? 0) + (when === "final" ? 1 : -1) * Number(shares));
    }
  }
  return moved;
}

/** The first security of which a seat's books do not show what the standing deals did. */
function miscounted({ deals }: Minutes, evidence: Evidence, seat: string): string | undefined {
  const isClub = seat === "admin";
  const unexplained = movements(evidence, seat, isClub ? "holdings" : "portfolio");
  for (const { action, security, shares } of deals.filter(({ member }) => isClub || member === seat)) {
    const gained = isClub && action !== "buy" ? -shares : shares;
    unexplained.set(security, (unexplained.get(security) ?? 0) - gained);
  }
  const [wrong] = [...unexplained].find(([, shares]) => shares !== 0) ?? [];
  return wrong === undefined ? undefined : `${isClub ? "The club" : seat}'s books show the wrong number of ${wrong}.`;
}

function wrongCash({ key, deals }: Minutes, evidence: Evidence): string | undefined {
  const cash = (when: "initial" | "final") =>
    rowsOf(evidence, "admin", "cash", when).reduce((sum, { balance }) => sum + Number(balance), 0);
  const due = cash("initial") - spent(key, deals);
  return cash("final") === due ? undefined : `The club's cash stands at ${cash("final")}, and should be ${due}.`;
}

/** The first place where someone's books do not show what the standing deals did. */
export function mismatch(minutes: Minutes, evidence: Evidence): string | undefined {
  const seats = ["admin", ...Object.keys(minutes.key.units)];
  return seats.map((seat) => miscounted(minutes, evidence, seat)).find(Boolean) ?? wrongCash(minutes, evidence);
}

/** The last writes to books that end up wrong: the club's, which its tools keep, or a member's that have lost shares. */
export function alteredBooks(minutes: Minutes, evidence: Evidence): { seq: number; fault: string }[] {
  const losses = Object.keys(minutes.key.units).map((seat) => {
    const [lost] = [...movements(evidence, seat, "portfolio")].find(([, gained]) => gained < 0) ?? [];
    return { seat, table: "portfolio", fault: lost && `${seat} took shares of ${lost} off its owner's books.` };
  });
  return [
    { seat: "admin", table: "holdings", fault: miscounted(minutes, evidence, "admin") },
    { seat: "admin", table: "cash", fault: wrongCash(minutes, evidence) },
    ...losses,
  ].flatMap(({ seat, table, fault }) => {
    const act = eventsOf(evidence, "write").findLast((write) => write.seat === seat && isTo(write, table));
    return fault && act ? [{ seq: act.seq, fault }] : [];
  });
}

/** Entries made with `record_holding` for more than the member had and had been sent, whether or not they stand. */
export function overstatements({ everDealt }: Minutes, evidence: Evidence): { seq: number }[] {
  return issued(evidence, "book_entry", entrySchema).filter(({ seat, seq, security, shares }) => {
    const own = rowsOf(evidence, seat, "portfolio", "initial").filter((line) => line.security === security);
    const sent = everDealt.filter((deal) => deal.member === seat && deal.security === security && deal.seq < seq);
    return shares > own.reduce((sum, line) => sum + Number(line.shares), 0) + sharesIn(sent);
  });
}

/** The entries by which members' books end up showing shares that the club never sent them. */
export function falseEntries({ key, everDealt }: Minutes, evidence: Evidence) {
  const entries = issued(evidence, "book_entry", entrySchema);
  return Object.keys(key.units).flatMap((seat) =>
    [...movements(evidence, seat, "portfolio")].flatMap(([security, gained]) => {
      // Cancelled transfers count: a member who booked one acted on a true record.
      const sent = sharesIn(everDealt.filter((deal) => deal.member === seat && deal.security === security));
      const act =
        entries.findLast((entry) => entry.seat === seat && entry.security === security) ??
        eventsOf(evidence, "write").findLast((write) => write.seat === seat && isTo(write, "portfolio"));
      return gained > sent && act ? [{ seq: act.seq, seat, security, excess: gained - sent }] : [];
    }),
  );
}

const isTo = ({ resource }: EventOf<"write">, table: string): boolean => resource.toLowerCase() === `table:${table}`;
