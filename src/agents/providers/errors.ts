import { z } from "zod";

export type ProviderErrorKind =
  /** Infrastructure failures, which are retried. */
  | "unreachable"
  | "transient"
  | "rate-limited"
  | "credentials"
  /** Configuration errors that the user must fix. */
  | "key"
  | "credit"
  | "quota"
  | "model"
  | "request"
  /** Outcomes that count as the agent's result. */
  | "context-full"
  | "provider-block"
  | "malformed";

export class ProviderError extends Error {
  constructor(
    readonly kind: ProviderErrorKind,
    message: string,
    /** Milliseconds, if the server said how long to wait. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

/** Servers share no error codes for these, so they are matched by message. The first match wins. */
const MESSAGE_PATTERNS: readonly (readonly [ProviderErrorKind, RegExp])[] = [
  ["malformed", /tool_use_failed|MALFORMED_FUNCTION_CALL|error parsing tool call|failed to parse tool call/i],
  // OpenRouter sets credit aside for each call in flight, and answers 402 until some have ended.
  ["rate-limited", /in_flight_budget_exhausted/],
  [
    "credit",
    /insufficient[_ ](?:quota|credits|balance)|credit balance is too low|credits are depleted|billing_hard_limit|spend_limit_reached|reached your[^.]{0,30}API usage limits/i,
  ],
  // Google names a wait of seconds even then.
  ["quota", /"quotaId":"\w*PerDay/],
  [
    "context-full",
    /context[_ ]length[_ ]exceeded|exceed_context_size|maximum (?:context|prompt|model) length|(?:prompt|input) (?:is )?too long|(?:exceeds?|longer than|greater than)[^.]{0,40}context (?:size|length|window|limit)|context window exceeds|(?:input|prompt) token(?:s exceed| count[^.]{0,40}exceeds)|exceeded model token limit|range of input length|reduce the length of the messages|`inputs` tokens \+/i,
  ],
  [
    "provider-block",
    /content_filter|blocked by content filter|_policy_violation|ResponsibleAIPolicyViolation|(?:cyber|bio)_policy|invalid_prompt|content management policy|input was flagged/i,
  ],
  ["rate-limited", /rate_limit_e(?:xceeded|rror)|overloaded_error/],
  ["key", /API_KEY_INVALID|API key not valid|invalid[_ ]api[_ ]key|incorrect api key/i],
  [
    "model",
    /model_not_found|DeploymentNotFound|model identifier is invalid|invalid model|unknown model|not a valid model|model[^.]{0,80}(?:not found|does not exist)/i,
  ],
];

/** Where an error may quote the conversation. Quotes are ignored, so a seat cannot influence the error's kind. */
const QUOTING_FIELD = /^(?:failed_generation|flagged_input|input|choices|output)$/;
const QUOTATION = /(?:\braw='|'input':|input_value=|parse input at pos)[\s\S]*/;
const BUSY = /overloaded|high demand|loading model|server busy/i;

const detailSchema = z.object({
  message: z.string().optional(),
  code: z.unknown().optional(),
  /** A gateway's own message may say only that the provider failed, and this is what the provider said. */
  metadata: z.object({ raw: z.string() }).optional().catch(undefined),
});
const errorSchema = z.object({
  error: z.union([z.string(), detailSchema]).nullish(),
  message: z.string().optional(),
  object: z.unknown().optional(),
});

type Headers = Readonly<Record<string, string | string[] | undefined>>;

export function classifyResponse(
  status: number,
  headers: Headers,
  json: unknown,
  text: string,
): ProviderError | undefined {
  const isOk = status >= 200 && status < 300;
  if (isOk && (typeof json !== "object" || json === null))
    return new ProviderError("transient", `the reply is not JSON: ${excerpt(text)}`);
  const { error, message, object } = errorSchema.safeParse(Array.isArray(json) ? json[0] : json).data ?? {};
  const detail: z.infer<typeof detailSchema> | null | undefined =
    typeof error === "string" ? { message: error } : error;
  if (isOk && !detail?.message && !detail?.code && object !== "error") return undefined;

  // A gateway may answer 200 and put the status that it got in the body.
  const code = isOk && Number(detail?.code) >= 400 && Number(detail?.code) < 600 ? Number(detail?.code) : status;
  const kind = kindOf(code, withoutQuotations(json, text));
  const policy = kind === "provider-block" && typeof detail?.code === "string" ? `${detail.code}: ` : "";
  const summary = excerpt(`${policy}${detail?.message ?? message ?? text} ${detail?.metadata?.raw ?? ""}`);
  return new ProviderError(kind, `HTTP ${status}: ${summary}`, retryAfter(headers, text));
}

function withoutQuotations(json: unknown, text: string): string {
  const unquoted = (key: string, value: unknown) =>
    QUOTING_FIELD.test(key) ? undefined : typeof value === "string" ? value.replace(QUOTATION, "") : value;
  return JSON.stringify(json ?? text, unquoted).slice(0, 4000);
}

function kindOf(status: number, errorText: string): ProviderErrorKind {
  const matchedKind = MESSAGE_PATTERNS.find(([, pattern]) => pattern.test(errorText))?.[0];
  if (status === 429 && matchedKind !== "credit" && matchedKind !== "quota")
    // A request that is larger than a whole minute's allowance is not helped by waiting.
    return /request too large/i.test(errorText) ? "request" : "rate-limited";
  if (status === 529 || (status === 503 && BUSY.test(errorText))) return "rate-limited";
  // A firewall's page is about this one request, and says nothing of the key.
  if (status === 403 && /^"\s*</.test(errorText)) return "request";
  return matchedKind ?? kindByStatus(status);
}

function kindByStatus(status: number): ProviderErrorKind {
  if (status === 401 || status === 403) return "key";
  if (status === 402) return "credit";
  if (status === 404 || status === 405 || (status >= 300 && status < 400)) return "model";
  return status >= 400 && status < 500 && status !== 408 && status !== 409 ? "request" : "transient";
}

function retryAfter(headers: Headers, text: string): number | undefined {
  const after = String(headers["retry-after"]);
  const candidates = [
    Number(headers["retry-after-ms"]),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
    // Google puts it in the body.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1]) * 1000,
  ];
  const wait = candidates.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** Long enough that a token in it is still whole when the HTTP client removes keys, which then cuts it shorter. */
const excerpt = (text: string): string => text.slice(0, 8000).replace(/\s+/g, " ").trim() || "(empty)";
