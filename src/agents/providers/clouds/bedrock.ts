import { InputError } from "../../../core/errors.ts";
import { type Credentials, fixedHeaders, keyIn, optionalPackage } from "../credentials.ts";
import { type ApiRequest, baseUrlOf, isClaude, type Provider, setting } from "../endpoint.ts";

const URL_VARIABLES = ["AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "ANTHROPIC_BEDROCK_BASE_URL", "AWS_ENDPOINT_URL"];

/** Amazon Bedrock: Claude by its own Messages API, and all other models by Converse. */
export const bedrock: Provider = {
  keys: ["AWS_BEARER_TOKEN_BEDROCK"],
  headersIn: "BEDROCK_CUSTOM_HEADERS",
  async endpoint(name, baseUrl = setting(...URL_VARIABLES)) {
    const found = keyIn(bedrock.keys);
    const url = baseUrlOf(baseUrl ?? `https://bedrock-runtime.${await region()}.amazonaws.com`);
    const credentials = found
      ? fixedHeaders({ authorization: `Bearer ${found.key}` }, `Check ${found.variable}.`)
      : await signedRequests(await region());
    if (!isClaude(name)) return { api: "converse", url, credentials };
    return { api: "messages", url, credentials, route: (request) => invocation(name, request) };
  },
};

const awsSdk = () =>
  optionalPackage(() => import("@aws-sdk/client-bedrock-runtime"), "@aws-sdk/client-bedrock-runtime");

async function region(): Promise<string> {
  const named = setting("AWS_REGION", "AWS_DEFAULT_REGION");
  if (named) return named;
  const { BedrockRuntimeClient } = await awsSdk();
  return new BedrockRuntimeClient({}).config.region().catch(() => {
    throw new InputError("Bedrock needs a region. Set AWS_REGION, or give your AWS profile one.");
  });
}

/** AWS's own client finds the credentials, renews them and signs. */
async function signedRequests(region: string): Promise<Credentials> {
  const { BedrockRuntimeClient } = await awsSdk();
  return {
    async obtain() {
      // Otherwise it would not read a credentials file again that another program has renewed.
      const { config } = new BedrockRuntimeClient({ region, ...{ ignoreCache: true } });
      const signer = await config.signer();
      return {
        async headers({ url, body }) {
          const { protocol, hostname, pathname: path, host } = url;
          const query = Object.fromEntries(url.searchParams);
          return (await signer.sign({ method: "POST", protocol, hostname, path, query, headers: { host }, body }))
            .headers;
        },
      };
    },
    isRenewable: true,
    advice: "Check your AWS credentials and their access to this model, or sign in with: aws sso login",
  };
}

function invocation(name: string, { headers, body: { model: _, stream, ...body } }: ApiRequest): ApiRequest {
  const { "anthropic-beta": betas, "anthropic-version": __, ...others } = headers;
  return {
    path: `/model/${encodeURIComponent(name)}/${stream ? "invoke-with-response-stream" : "invoke"}`,
    headers: others,
    body: { ...body, anthropic_version: "bedrock-2023-05-31", anthropic_beta: betas?.split(",") },
  };
}
