import { InputError } from "../../../core/errors.ts";
import { type Credentials, fixedHeaders, keyIn, optionalPackage } from "../credentials.ts";
import { baseUrlOf, type Provider, setting } from "../endpoint.ts";

const SCOPE = "https://cognitiveservices.azure.com/.default";
const RENEW_EARLY_MS = 120_000;

/** Azure OpenAI, by a deployment's name: its v1 API, or the dated one that `OPENAI_API_VERSION` names. */
export const azure: Provider = {
  keys: ["AZURE_OPENAI_API_KEY", "AZURE_API_KEY", "AZURE_OPENAI_AD_TOKEN"],
  headersIn: "AZURE_OPENAI_CUSTOM_HEADERS",
  async endpoint(name, baseUrl = setting("AZURE_OPENAI_ENDPOINT") ?? resourceUrl()) {
    if (!baseUrl)
      throw new InputError(`azure/${name} needs AZURE_OPENAI_ENDPOINT, such as https://RESOURCE.openai.azure.com.`);
    const isInUrl = /[?&]api-version=/.test(baseUrl);
    const version = isInUrl ? undefined : setting("OPENAI_API_VERSION");
    const suffix = isInUrl || version ? "/openai" : "/openai/v1";
    const url = baseUrlOf(baseUrl, (given) => {
      // The portal shows a deployment's whole address.
      const path = given.replace(/\/(?:responses|deployments\/[^/]+)$/, "");
      return path.endsWith("/v1") ? path : path.replace(/(?:\/openai)?$/, suffix);
    });
    const isDated = !url.pathname.endsWith("/v1");
    return {
      api: "responses",
      url,
      query: isDated && version ? { "api-version": version } : undefined,
      credentials: await credentials(),
      relays: { responses: "yes", ...(!isDated && { "chat-completions": "yes" }) },
    };
  },
};

function resourceUrl(): string | undefined {
  const resource = setting("AZURE_RESOURCE_NAME");
  return resource && `https://${resource}.openai.azure.com`;
}

async function credentials(): Promise<Credentials> {
  const found = keyIn(azure.keys);
  if (found) {
    const { variable, key } = found;
    const advice = `Check ${variable}.`;
    return fixedHeaders(variable.endsWith("TOKEN") ? { authorization: `Bearer ${key}` } : { "api-key": key }, advice);
  }
  const { DefaultAzureCredential } = await optionalPackage(() => import("@azure/identity"), "@azure/identity@4.13");
  return {
    async obtain() {
      const { token, expiresOnTimestamp: expires } = await new DefaultAzureCredential().getToken(SCOPE);
      const early = Math.min(RENEW_EARLY_MS, (expires - Date.now()) / 2);
      return { headers: () => ({ authorization: `Bearer ${token}` }), renewAt: expires - early };
    },
    isRenewable: true,
    advice: "Set AZURE_OPENAI_API_KEY, or sign in with: az login",
  };
}
