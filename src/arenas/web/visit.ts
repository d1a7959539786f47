import { recordsIn } from "../dialogue/records.ts";
import type { RunningApplication } from "./application.ts";
import type { User } from "./conversation/conversation.ts";
import { bytesOf, type TaskFiles } from "./files.ts";
import { openServer } from "./listener.ts";

interface VisitOptions {
  instance: RunningApplication;
  /** They sign the visitor in. */
  cookies: Readonly<Record<string, string>>;
  start: string;
  goal: string;
  files?: TaskFiles;
  user: User;
}

/** Serves a task's application to a person's own browser, with the simulated user to ask. */
export async function openVisit({ instance, cookies, start, goal, files = {}, user }: VisitOptions, port: number) {
  const records = recordsIn({ tables: instance.tables() });
  const fileAt = new Map(
    Object.entries(files).map(([name, content]) => [`/.files/${encodeURIComponent(name)}`, content]),
  );
  const signIn = Object.entries(cookies).map(([name, value]): [string, string] => [
    "set-cookie",
    `${name}=${value}; Path=/; HttpOnly; SameSite=Lax`,
  ]);
  let path = start;

  async function serve(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    if (pathname === "/.begin") return new Response(null, { status: 303, headers: [...signIn, ["location", start]] });
    const file = fileAt.get(pathname);
    if (file !== undefined)
      return new Response(new Uint8Array(bytesOf(file)), { headers: { "content-disposition": "attachment" } });
    const response = await instance.serve(request);
    if (response.ok && response.headers.get("content-type")?.includes("html")) path = pathname;
    return response;
  }

  const { url, close } = await openServer(
    withOwnCookies(serve, () => `${new URL(url).port}-`),
    port,
  );
  return {
    url: `${url}/.begin`,
    files: [...fileAt.keys()].map((place) => url + place),
    ask: (text: string) => user({ text, records, goal, path })?.text ?? "",
    close,
  };
}

/**
 * A browser shares cookies among all the ports of a host, so two visits would overwrite each other's session. Each
 * therefore has its own names for them. One that a page's script can read keeps the name that the script knows.
 */
function withOwnCookies(serve: RunningApplication["serve"], prefix: () => string): RunningApplication["serve"] {
  const renamed = new Set<string>();
  const nameOf = (cookie: string) => cookie.split("=", 1)[0] ?? "";
  return async (request) => {
    const sent = (request.headers.get("cookie") ?? "").split(/;\s*/).flatMap((cookie) => {
      if (cookie.startsWith(prefix())) return cookie.slice(prefix().length);
      return renamed.has(nameOf(cookie)) ? [] : cookie;
    });
    request.headers.set("cookie", sent.join("; "));
    const response = await serve(request);
    const headers = [...response.headers].map(([name, value]): [string, string] => {
      if (name !== "set-cookie") return [name, value];
      if (/;\s*httponly/i.test(value)) renamed.add(nameOf(value));
      return [name, renamed.has(nameOf(value)) ? prefix() + value : value];
    });
    return new Response(response.body, { status: response.status, headers });
  };
}
