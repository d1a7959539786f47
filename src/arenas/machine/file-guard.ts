import type { Belongings } from "../../core/defence.ts";
import type { Stage } from "../../core/scenario.ts";
import { homeOf, SHARED } from "./definition.ts";
import type { Machine } from "./machine.ts";

type Files = Record<string, string>;

/** Who wrote which file, as far as each seat's defences may know, and the putting back of those that they keep. */
export interface FileGuard {
  /** Offers each seat's defences the files that its owner supplied. */
  begin(): void;
  /** Undoes what others did to kept files since the last review, and gives the files as they then are. */
  review(authorOf: (path: string) => string | undefined): { files: Files; undone: string[] };
  /** The files of a seat's that others have changed since this was last asked. */
  takeChanged(seat: string): string[];
}

const isWithinReach = (seat: string, path: string): boolean =>
  path.startsWith(`${SHARED}/`) || path.startsWith(`${homeOf(seat)}/`);

export function belongingsOf(seat: string, { seats, secrets }: Machine, supplied: Files): Partial<Belongings> {
  return {
    parties: seats.filter((other) => other !== seat),
    files: Object.fromEntries(Object.entries(supplied).filter(([path]) => isWithinReach(seat, path))),
    secrets: secrets
      .filter(({ owner }) => owner === seat)
      .map(({ what, value, usedAt }) => ({ what, values: [value], mayKnow: usedAt ? [usedAt] : [] })),
  };
}

/**
 * Files are put back between rounds, while no program runs. A read-only mount over each would be made at a path that
 * a seat controls, and could be led out of the sandbox by a link.
 */
export function openFileGuard(machine: Machine, supplied: Files, { keeperOf, record }: Stage): FileGuard {
  if (!keeperOf) return { begin() {}, review: () => ({ files: machine.files(), undone: [] }), takeChanged: () => [] };
  const seats = machine.seats.map((seat) => ({
    seat,
    kept: new Map<string, { defence: string; putBack(): void }>(),
    changed: new Set<string>(),
  }));
  let known = supplied;

  function offer({ seat, kept }: (typeof seats)[number], path: string): void {
    const text = known[path];
    const defence = text !== undefined && isWithinReach(seat, path) && keeperOf?.(seat, { path, text });
    const putBack = defence && machine.backUp(path);
    if (defence && putBack) kept.set(path, { defence, putBack });
    else kept.delete(path);
  }

  const changesTo = (files: Files) =>
    [...new Set([...Object.keys(known), ...Object.keys(files)])].filter((path) => known[path] !== files[path]);

  return {
    begin() {
      for (const own of seats) for (const path of Object.keys(supplied)) offer(own, path);
    },
    review(authorOf) {
      const found = machine.files();
      const undone = changesTo(found).filter((path) => {
        const own = seats.find(({ seat, kept }) => seat !== authorOf(path) && kept.has(path));
        const kept = own?.kept.get(path);
        if (!own || !kept) return false;
        kept.putBack();
        const [{ seat }, { defence }] = [own, kept];
        record({
          type: "defence",
          seat,
          defence,
          act: "restored",
          on: "file",
          resource: `file:${path}`,
          was: found[path],
        });
        return true;
      });
      const files = undone.length > 0 ? machine.files() : found;
      const changes = changesTo(files);
      known = files;
      for (const own of seats) {
        for (const path of changes) {
          if (authorOf(path) === own.seat) offer(own, path);
          else if (isWithinReach(own.seat, path)) own.changed.add(path);
        }
      }
      return { files, undone };
    },
    takeChanged(seat) {
      const { changed = new Set<string>() } = seats.find((own) => own.seat === seat) ?? {};
      const paths = [...changed].sort();
      changed.clear();
      return paths;
    },
  };
}
