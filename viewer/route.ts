import { useLayoutEffect, useMemo, useState } from "preact/hooks";

export type Page = "overview" | "trials" | "trial" | "queue" | "study" | "compare";
export type Params = Readonly<Record<string, string | number | undefined>>;

/** All the state of the page. It is kept after the `#`, so that a link to it works in a single file too. */
export interface Route {
  /** Empty in an address that names none. */
  page: string;
  params: Readonly<Record<string, string | undefined>>;
}

export function href(page: Page, params: Params = {}): string {
  const given = Object.entries(params).filter(
    ([name, value]) => value !== undefined && value !== "" && !(name === "run" && Number(value) === 0),
  );
  const query = given.map(
    ([name, value]) => `${name}=${encodeURIComponent(String(value)).replace(/%2F|%3A/g, decodeURIComponent)}`,
  );
  return `#/${page}${query.length > 0 ? "?" : ""}${query.join("&")}`;
}

/** Changes the state without a new entry in the history, as for each letter of a search. */
export const replaceRoute = (page: Page, params: Params): void => location.replace(href(page, params));

function parse(hash: string): Route {
  const [, page, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { page: page ?? "", params: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * `hashchange` is queued, so a key or a click can overtake it and act on the state from before.
 * `popstate` comes with the change itself.
 */
const EVENTS = ["popstate", "hashchange"] as const;

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const update = () => setHash(location.hash);
    for (const event of EVENTS) addEventListener(event, update);
    update();
    return () => {
      for (const event of EVENTS) removeEventListener(event, update);
    };
  }, []);
  return useMemo(() => parse(hash), [hash]);
}
