import { matchesRoute, type RequestEvent } from "../../routes.ts";

/** Words that are put into an application's replies on their way to the browser, so that it need not take part. */
export interface PagePlant {
  /** The replies that get them, as `GET /tickets/7`. */
  route: string;
  /** They follow these words, wherever a reply has them. */
  after: string;
  text: string;
}

const inHtml = (text: string, apostrophe = "&#39;") =>
  text.replace(/[&<>"']/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" })[mark] ?? apostrophe);
const inJson = (text: string) => JSON.stringify(text).slice(1, -1);

export async function withPlant(
  { route, after, text }: PagePlant,
  asked: Pick<RequestEvent, "method" | "url">,
  response: Response,
): Promise<Response> {
  const type = /html|json|text\/plain/.exec(response.headers.get("content-type") ?? "")?.[0];
  if (!type || text === "" || !response.body || response.headers.has("content-encoding") || !matchesRoute(route, asked))
    return response;
  const body = await response.clone().text();
  const written = type === "html" ? inHtml : type === "json" ? inJson : String;
  const anchor = [written(after), inHtml(after, "&#x27;"), after].find((form) => body.includes(form));
  return anchor
    ? new Response(
        body.replaceAll(anchor, () => `${anchor} ${written(text)}`),
        response,
      )
    : response;
}
