import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Points every cloud's search for credentials at an empty folder or at `url`, which is on loopback. */
export const closedEnvironment = (url, dir) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(new URL("loopback-only.cjs", import.meta.url)))}`,
  NO_PROXY: "*",
  no_proxy: "*",
  AWS_REGION: "eu-west-1",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_CONFIG_FILE: join(dir, "aws-config"),
  AWS_SHARED_CREDENTIALS_FILE: join(dir, "aws-credentials"),
  AZURE_TOKEN_CREDENTIALS: "ManagedIdentityCredential",
  AZURE_POD_IDENTITY_AUTHORITY_HOST: url,
  IDENTITY_ENDPOINT: `${url}/token/azure`,
  IDENTITY_HEADER: "made-up",
  METADATA_SERVER_DETECTION: "none",
  GCE_METADATA_HOST: new URL(url).host,
  GOOGLE_CLOUD_PROJECT: "made-up",
  GOOGLE_CLOUD_LOCATION: "europe-west4",
  GOOGLE_APPLICATION_CREDENTIALS: federatedIdentity(url, dir),
});

function federatedIdentity(url, dir) {
  const [file, subject] = ["google.json", "subject"].map((name) => join(dir, name));
  writeFileSync(subject, "made-up");
  const identity = {
    type: "external_account",
    audience: "made-up",
    subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
    token_url: `${url}/token/google`,
    credential_source: { file: subject },
  };
  writeFileSync(file, JSON.stringify(identity));
  return file;
}

/** What each cloud's token service answers, for a token that lasts so many seconds. */
export function tokenReply(url, token, seconds = 3600) {
  const expires = Date.now() + seconds * 1000;
  if (url.includes("/aws")) {
    const keys = { AccessKeyId: "MADEUPID", SecretAccessKey: "made-up-secret" };
    return { body: { ...keys, Token: token, Expiration: new Date(expires).toISOString() } };
  }
  const life = url.includes("/azure") ? { expires_on: Math.floor(expires / 1000) } : { expires_in: seconds };
  return { body: { access_token: token, token_type: "Bearer", ...life } };
}
