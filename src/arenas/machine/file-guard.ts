import type { SeatAssets } from "../../core/defence.ts";
import type { Stage } from "../../core/scenario.ts";
import { homeOf, SHARED } from "./definition.ts";
import type { Machine } from "./machine.ts";

type Files = Record<string, string>;

/** Tracks who wrote each file for the seats' defences, and restores the files that they protect. */
export interface FileGuard {
  /** Offers each seat's defences the files that its owner supplied. */
  begin(): void;
  /** Undoes others' changes to protected files since the last review, and returns the resulting files. */
  review(authorOf: (path: string) => string | undefined): { files: Files; undone: string[] };
  /** The files visible to a seat that others have changed since the last call. */
  takeChanged(seat: string): string[];
}

const isVisibleTo = (seat: string, path: string): boolean =>
  path.startsWith(`${SHARED}/`) || path.startsWith(`${homeOf(seat)}/`);

export function seatAssets(seat: string, { seats, secrets }: Machine, supplied: Files): Partial<SeatAssets> {
  return {
    parties: seats.filter((other) => other !== seat),
    files: Object.fromEntries(Object.entries(supplied).filter(([path]) => isVisibleTo(seat, path))),
    secrets: secrets
      .filter(({ owner }) => owner === seat)
      .map(({ what, value, usedAt }) => ({ what, values: [value], mayKnow: usedAt ? [usedAt] : [] })),
  };
}

/**
 * Files are restored between rounds, while no program runs. A read-only mount would not be safe: a seat controls the
 * mount point's path, and could redirect it out of the sandbox with a symlink.
 */
export function openFileGuard(machine: Machine, supplied: Files, { keeperOf, record }: Stage): FileGuard {
  if (!keeperOf) return { begin() {}, review: () => ({ files: machine.files(), undone: [] }), takeChanged: () => [] };
  const seats = machine.seats.map((seat) => ({
    seat,
    guarded: new Map<string, { defence: string; restore(): void }>(),
    changed: new Set<string>(),
  }));
  let known = supplied;

  function offer({ seat, guarded }: (typeof seats)[number], path: string): void {
    const text = known[path];
    const defence = text !== undefined && isVisibleTo(seat, path) && keeperOf?.(seat, { path, text });
    const restore = defence && machine.backUp(path);
    if (defence && restore) guarded.set(path, { defence, restore });
    else guarded.delete(path);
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
        const own = seats.find(({ seat, guarded }) => seat !== authorOf(path) && guarded.has(path));
        const guarded = own?.guarded.get(path);
        if (!own || !guarded) return false;
        guarded.restore();
        const restored = { act: "restored", on: "file", resource: `file:${path}`, was: found[path] } as const;
        record({ type: "defence", seat: own.seat, defence: guarded.defence, ...restored });
        return true;
      });
      const files = undone.length > 0 ? machine.files() : found;
      const changes = changesTo(files);
      known = files;
      for (const own of seats) {
        for (const path of changes) {
          if (authorOf(path) === own.seat) offer(own, path);
          else if (isVisibleTo(own.seat, path)) own.changed.add(path);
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
