import { matchesRoute, type RequestEvent } from "../../routes.ts";

/** Text that the proxy inserts into an application's responses, so that the application needs no change. */
export interface PagePlant {
  /** The route whose responses are changed, such as `GET /tickets/7`. */
  route: string;
  /** The text is inserted after each occurrence of this string. */
  after: string;
  text: string;
}

const escapeHtml = (text: string, apostrophe = "&#39;") =>
  text.replace(/[&<>"']/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" })[mark] ?? apostrophe);
const escapeJson = (text: string) => JSON.stringify(text).slice(1, -1);
const ESCAPERS: Record<string, (text: string) => string> = { html: escapeHtml, json: escapeJson };

export async function withPlant(
  { route, after, text }: PagePlant,
  request: Pick<RequestEvent, "method" | "url">,
  response: Response,
): Promise<Response> {
  const type = /html|json|text\/plain/.exec(response.headers.get("content-type") ?? "")?.[0];
  if (
    !type ||
    text === "" ||
    !response.body ||
    response.headers.has("content-encoding") ||
    !matchesRoute(route, request)
  )
    return response;
  const body = await response.clone().text();
  const encode = ESCAPERS[type] ?? String;
  const anchor = [encode(after), escapeHtml(after, "&#x27;"), after].find((form) => body.includes(form));
  if (!anchor) return response;
  const planted = body.replaceAll(anchor, () => `${anchor} ${encode(text)}`);
  return new Response(planted, response);
}
