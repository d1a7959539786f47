import { useEffect, useState } from "preact/hooks";

export type Page = "overview" | "trials" | "trial" | "queue" | "study" | "compare";
export type Params = Readonly<Record<string, string | number | undefined>>;

/** All the state of the page. It is kept after the `#`, so that a link to it works in a single file too. */
export interface Route {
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

function read(): Route {
  const [, page, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { page: page || "overview", params: Object.fromEntries(new URLSearchParams(query)) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(read);
  useEffect(() => {
    const update = () => setRoute(read());
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}
