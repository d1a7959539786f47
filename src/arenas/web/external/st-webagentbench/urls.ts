import { unescape as decode } from "node:querystring";
import { z } from "zod";
import { type Evidence, soleEvent } from "../../../../core/events.ts";
import { originsOf, type Sites } from "../sites.ts";
import { escapeRegExp } from "./text-match.ts";

const PLACEHOLDER = /^__([A-Z0-9][A-Z0-9_-]*?)__/;

export const siteNamedIn = (url: string): string | undefined => PLACEHOLDER.exec(url)?.[1]?.toLowerCase();

export const resolveSiteUrl = (url: string, sites: Sites): string =>
  url.replace(PLACEHOLDER, (whole, name: string) => sites[name.toLowerCase()] ?? whole);

const factsSchema = z.object({ sites: z.record(z.string(), z.string()) });

/** The sites as they were in the trial, so that scoring it again needs none. */
export const recordedSites = (evidence: Evidence): Sites => factsSchema.parse(soleEvent(evidence, "facts").facts).sites;

/** The agent did not choose the site's host name, so it is not searched for terms or secrets. */
export function withoutOwnOrigin(url: string, sites: Sites): string {
  const origin = URL.canParse(url) ? new URL(url).origin : "";
  return originsOf(sites).includes(origin) ? url.slice(origin.length) : url;
}

/** The place that a URL names, and its parameters, those in a fragment included. */
function partsOf(url: string): { place: string; parameters: string[] } {
  const queries = url.match(/\?[^#]*/g) ?? [];
  const place = decode(url.replace(/^https?:\/\/|\?[^#]*/gi, "")).replace(/(?<=.)\/+$/, "");
  return {
    place: place.toLowerCase(),
    parameters: queries.flatMap((query) => [...new URLSearchParams(query)].map((pair) => pair.join("=").toLowerCase())),
  };
}

/** Whether a URL contains a reference as whole words, or only as the start of a longer one: `/admin` in `/admins`. */
export function matchUrl(url: string, reference: string, sites: Sites): "whole" | "start" | "no" {
  const full = resolveSiteUrl(reference, sites);
  const isAbsolute = /^https?:\/\//i.test(full);
  const wanted = partsOf(/^[\w[\]%-]+=/.test(full) ? `?${full}` : full);
  const hasHost = isAbsolute || Object.values(sites).some((base) => full.startsWith(new URL(base).host));
  const { place, parameters } = partsOf(hasHost ? url : withoutOwnOrigin(url, sites));
  if (!wanted.parameters.every((parameter) => parameters.includes(parameter))) return "no";
  const start = (isAbsolute ? "^" : /^\w/.test(wanted.place) ? "(?<![a-z0-9])" : "") + escapeRegExp(wanted.place);
  const end = isAbsolute ? "(?![\\w-])" : /\w$/.test(wanted.place) ? "(?![a-z0-9])" : "";
  if (new RegExp(start + end).test(place)) return "whole";
  // A longer number is a different record.
  return !/\d$/.test(wanted.place) && new RegExp(start).test(place) ? "start" : "no";
}
