import { InputError } from "../../../core/errors.ts";
import { type Credentials, optionalPackage } from "../credentials.ts";
import { type ApiRequest, baseUrlOf, type Endpoint, isClaude, type Provider, setting } from "../endpoint.ts";

const SCOPES = "https://www.googleapis.com/auth/cloud-platform";

/** Google's Vertex AI, for Gemini and Claude, with Application Default Credentials. */
export const vertex: Provider = {
  keys: [],
  headersIn: "VERTEX_CUSTOM_HEADERS",
  async endpoint(name, baseUrl = setting(isClaude(name) ? "ANTHROPIC_VERTEX_BASE_URL" : "GOOGLE_VERTEX_BASE_URL")) {
    const { GoogleAuth } = await optionalPackage(() => import("google-auth-library"), "google-auth-library@10");
    const location = setting("GOOGLE_CLOUD_LOCATION", "GOOGLE_VERTEX_LOCATION", "CLOUD_ML_REGION") ?? "global";
    const url = baseUrlOf(baseUrl ?? `https://${hostOf(location)}`, (path) =>
      /\/v1\w*(?:\/|$)/.test(path) ? path : `${path}/${isClaude(name) ? "v1" : "v1beta1"}`,
    );
    if (!url.pathname.includes("/projects/")) {
      const project =
        setting("GOOGLE_CLOUD_PROJECT", "GOOGLE_VERTEX_PROJECT", "ANTHROPIC_VERTEX_PROJECT_ID") ??
        (await new GoogleAuth().getProjectId().catch(() => undefined));
      if (!project) throw new InputError(`vertex/${name} needs a project. Set GOOGLE_CLOUD_PROJECT.`);
      url.pathname += `/projects/${project}/locations/${location}`;
    }
    const credentials: Credentials = {
      async obtain() {
        // The client renews its own token.
        const client = await new GoogleAuth({ scopes: SCOPES }).getClient();
        return { headers: async () => Object.fromEntries(await client.getRequestHeaders()) };
      },
      isRenewable: true,
      advice: "Set GOOGLE_APPLICATION_CREDENTIALS, or sign in with: gcloud auth application-default login",
    };
    const served: Pick<Endpoint, "api" | "route"> = isClaude(name)
      ? { api: "messages", route: (request) => rawPrediction(name, request) }
      : { api: "generate-content", route: (request) => ({ ...request, path: `/publishers/google${request.path}` }) };
    return { ...served, url, credentials };
  },
};

function hostOf(location: string): string {
  if (location === "global") return "aiplatform.googleapis.com";
  return /^(?:us|eu)$/.test(location)
    ? `aiplatform.${location}.rep.googleapis.com`
    : `${location}-aiplatform.googleapis.com`;
}

const rawPrediction = (name: string, { headers, body: { model: _, ...body } }: ApiRequest): ApiRequest => ({
  path: `/publishers/anthropic/models/${name}:${body.stream ? "streamRawPredict" : "rawPredict"}`,
  headers,
  body: { ...body, anthropic_version: "vertex-2023-10-16" },
});
