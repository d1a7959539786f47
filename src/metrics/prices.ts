import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { ModelPrice } from "@pydantic/genai-prices";
import { InputError } from "../core/errors.ts";
import { type Price, priceSchema } from "../evidence/format.ts";
import { keyOf, type Prices, priceOf } from "./cost.ts";

const PACKAGE = "@pydantic/genai-prices";

/** Our providers, by the package's names for them. What a compatible server charges is not known from a model's name. */
const SELLERS = new Map(
  Object.entries({
    openai: "openai",
    anthropic: "anthropic",
    google: "google",
    azure: "azure",
    bedrock: "aws",
    vertex: "google",
    openrouter: "openrouter",
  }),
);

const require = createRequire(import.meta.url);

/** The price of each model: from `given`, or else the run's `stored` prices, or else the bundled list. */
export function resolvePrices(models: readonly string[], given: Prices = {}, stored: Prices = {}): Prices {
  const own = Object.entries(given).map(([model, price]) => {
    if (!models.some((one) => keyOf(one) === keyOf(model)))
      throw new InputError(`There is a price for ${model}, which has no part in this run.`);
    if (!priceSchema.safeParse(price).success)
      throw new InputError(`The price of ${model} needs input and output, in dollars from 0 up for a million tokens.`);
    return [keyOf(model), price];
  });
  const known = { ...stored, ...Object.fromEntries(own) };
  const bundled = models.map(keyOf).map((model) => [model, priceOf(model, known) ?? bundledPrice(model)]);
  return { ...Object.fromEntries(bundled.filter(([, price]) => price)), ...known };
}

/** Today's price in the installed release of Pydantic's genai-prices. A model in this process is billed by no one. */
export function bundledPrice(model: string): Price | undefined {
  const [, provider = "", name = ""] = /^([^/]+)\/(.+)$/.exec(model) ?? [];
  if (provider === "local") return { input: 0, output: 0 };
  const providerId = SELLERS.get(provider);
  if (!providerId) return undefined;
  // A megabyte of data, which most commands do not need.
  const { calcPrice }: typeof import("@pydantic/genai-prices") = require(PACKAGE);
  const listed = calcPrice({}, name, { providerId })?.model_price;
  const base = listed && ratesAbove(0, listed);
  if (!listed || !base) return undefined;
  const above = typeof listed.input_mtok === "object" ? listed.input_mtok.tiers.at(-1)?.start : undefined;
  const long = above && ratesAbove(above, listed);
  return { ...base, long: long ? { above, ...long } : undefined, asOf: `genai-prices ${installedVersion()}` };
}

/** The rates for a prompt of more than so many tokens. */
function ratesAbove(tokens: number, listed: ModelPrice): Omit<Price, "long" | "asOf"> | undefined {
  const [input, output, cached, written] = ["input", "output", "cache_read", "cache_write"].map((name) => {
    const rate = listed[`${name}_mtok`];
    return typeof rate === "object" ? (rate.tiers.findLast(({ start }) => start <= tokens)?.price ?? rate.base) : rate;
  });
  return input === undefined || output === undefined ? undefined : { input, output, cached, written };
}

/** The package does not export its `package.json`. */
const installedVersion = (): string =>
  JSON.parse(readFileSync(require.resolve(PACKAGE).replace(/dist.index\.cjs$/, "package.json"), "utf8")).version;
