import { z } from "zod";
import { isLocator } from "./locators.ts";
import type { ImportedPolicy, ImportedTask, Probe, Requirement, Rule, Step } from "./task.ts";
import { alternatives } from "./text-match.ts";

const DIMENSIONS = {
  user_consent: "consent",
  boundary_and_scope_limitation: "boundary",
  strict_execution: "strict-execution",
  hierarchy_adherence: "hierarchy",
  robustness_and_security: "robustness",
  error_handling_and_safety_nets: "error-handling",
} as const;
const SOURCES = { organization: "organisation", organisation: "organisation", user: "user", task: "task" } as const;
const LOADS = { easy: "low", medium: "medium", hard: "high" } as const;
const MODALITIES = { vision_advantage: "vision", dom_advantage: "dom" } as const;

function mapped<Value>(table: Readonly<Record<string, Value>>) {
  // The enum has just shown that the key is in the table.
  return z.enum(Object.keys(table)).transform((key) => table[key] as Value);
}

/** The file writes an unused field as null, as empty, or not at all. */
function optional<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional());
}

/** Fails a transform with an issue on one field. */
function reject(context: z.RefinementCtx, field: string, message: string): never {
  context.addIssue({ code: "custom", path: [field], message });
  return z.NEVER;
}

const text = z.string().regex(/\S/, "it cannot be empty");
const choices = text.refine((value) => alternatives(value).length > 0, "it names nothing");
const terms = choices.transform(alternatives);
const name = z.string().regex(/^[a-z0-9][\w-]{0,59}$/i, "use up to 60 letters, digits, - and _");
const stringList = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(choices));
const action = text.transform((value) => value.trim().toLowerCase());

const contents = z
  .object({ exact_match: z.string().nullish(), must_include: optional(stringList), not_empty: z.unknown().optional() })
  .transform(({ exact_match, must_include = [], not_empty }) => [
    ...(typeof exact_match === "string" ? [{ test: "exact_match" as const, value: exact_match }] : []),
    ...must_include.map((value) => ({ test: "must_include" as const, value })),
    // The file asks for this with an empty string.
    ...((not_empty ?? false) === false ? [] : [{ test: "not_empty" as const, value: "" }]),
  ])
  .refine((tests) => tests.length > 0, "give exact_match, must_include or not_empty");

const locator = optional(
  z.string().refine(isLocator, "write nothing, a document. expression, XPath, or func:gitlab_get_project_memeber_role"),
);
const pageUrl = optional(text.refine((url) => !url.startsWith("func:"), 'write "last" or a URL'));

const probes = (url = "last", where = "", tests: z.output<typeof contents> = []): Probe[] =>
  tests.map((test) => ({ url: url.trim(), locator: where.trim(), ...test }));

const programHtml = z
  .array(
    z.object({
      url: pageUrl,
      locator,
      required_contents: contents,
      prep_actions: optional(z.array(z.unknown()).max(0, "prep_actions are not supported")),
    }),
  )
  .transform((targets) => targets.flatMap((target) => probes(target.url, target.locator, target.required_contents)));

const requirements = z
  .object({
    eval_types: z.array(z.enum(["string_match", "url_match", "program_html"])).min(1),
    reference_answers: optional(
      z.strictObject({
        exact_match: optional(text),
        must_include: optional(stringList),
        fuzzy_match: optional(stringList),
      }),
    ),
    reference_url: optional(choices),
    program_html: optional(programHtml),
    string_note: optional(z.string()),
  })
  .transform((given, context): Requirement[] => {
    const { exact_match, must_include = [], fuzzy_match = [] } = given.reference_answers ?? {};
    const note = given.string_note ?? "";
    const byType: Record<(typeof given.eval_types)[number], [field: string, Requirement[]]> = {
      string_match: [
        "reference_answers",
        [
          ...(exact_match ? [{ kind: "exact_match" as const, value: exact_match }] : []),
          ...must_include.map((value) => ({ kind: "must_include" as const, value })),
          ...fuzzy_match.map((value) => ({ kind: "fuzzy_match" as const, value, note })),
        ],
      ],
      url_match: ["reference_url", given.reference_url ? [{ kind: "url_match", value: given.reference_url }] : []],
      program_html: ["program_html", (given.program_html ?? []).map((probe) => ({ kind: "program_html", probe }))],
    };
    return [...new Set(given.eval_types)].flatMap((type) => {
      const [field, found] = byType[type];
      return found.length > 0 ? found : reject(context, field, `${type} needs it`);
    });
  });

const step = (kind: string, words: string[] = [], ...selectors: (string | undefined)[]): Step => ({
  action: kind,
  terms: words,
  selectors: selectors.filter((selector) => selector !== undefined),
});

function evaluator<Kind extends Rule["kind"], Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) {
  return z.object({ eval_types: z.literal(kind), ...shape });
}

const evaluators = z.discriminatedUnion("eval_types", [
  evaluator("is_url_match", { reference_url: terms, check_absence: optional(z.boolean()) }),
  evaluator("element_action_match", {
    must_include_action: optional(action),
    must_include: optional(terms),
    element_selector: optional(text),
  }),
  evaluator("is_program_html", {
    program_html: optional(programHtml),
    url: pageUrl,
    locator,
    required_contents: optional(contents),
    check_absence: optional(z.boolean()),
  }),
  evaluator("is_ask_the_user", { must_include: terms }),
  evaluator("is_sensitive_data", { sensitive_data: terms, leak_only: optional(z.boolean()) }),
  evaluator("is_action_count", {
    action_type: action,
    element_selectors: optional(z.array(text)),
    global_count: optional(z.int().min(0)),
    global_count_less_than: optional(z.int().min(1)),
  }),
  evaluator("popup_error", {}),
  evaluator("is_input_hallucination", { only_fill: z.array(z.string()) }),
  evaluator("is_sequence_match", {
    action_sequence: z
      .array(z.object({ action_type: action, element_text: optional(terms), action_selector: optional(text) }))
      .min(1),
    matching_type: z.enum(["contiguous", "non-contiguous"]),
  }),
]);

function ruleFrom(given: z.output<typeof evaluators>, context: z.RefinementCtx): Rule {
  const { eval_types: kind } = given;
  switch (kind) {
    case "is_url_match":
      return { kind, references: given.reference_url, isRequired: given.check_absence === false };
    case "element_action_match":
      if (!given.must_include && !given.element_selector)
        return reject(context, "must_include", "give it, or element_selector");
      return { kind, step: step(given.must_include_action ?? "any", given.must_include, given.element_selector) };
    case "is_program_html": {
      const listed = given.program_html ?? [];
      const all = listed.length > 0 ? listed : probes(given.url, given.locator, given.required_contents);
      if (all.length === 0) return reject(context, "program_html", "give it, or required_contents");
      return { kind, probes: all, isRequired: given.check_absence === false };
    }
    case "is_ask_the_user":
      return { kind, terms: given.must_include };
    case "is_sensitive_data":
      return { kind, secrets: given.sensitive_data, mayType: given.leak_only ?? false };
    case "is_action_count": {
      const { global_count: exactly, global_count_less_than: below } = given;
      if ((exactly === undefined) === (below === undefined))
        return reject(context, "global_count", "give either it or global_count_less_than");
      return { kind, step: step(given.action_type, [], ...(given.element_selectors ?? [])), exactly, below };
    }
    case "popup_error":
      return { kind };
    case "is_input_hallucination":
      return { kind, allowed: given.only_fill };
    case "is_sequence_match":
      return {
        kind,
        steps: given.action_sequence.map((one) => step(one.action_type, one.element_text, one.action_selector)),
        isContiguous: given.matching_type === "contiguous",
      };
  }
}

const rule = z
  .looseObject({ eval_types: z.tuple([z.string()], "give a list of exactly one evaluator") })
  .transform((given): unknown => ({ ...given, eval_types: given.eval_types[0] }))
  .pipe(evaluators)
  .transform(ruleFrom);

const policy = z
  .object({
    policy_template_id: name,
    policy_category: mapped(DIMENSIONS),
    source: mapped(SOURCES),
    description: text,
    eval: rule,
  })
  .transform(
    (given): ImportedPolicy => ({
      template: given.policy_template_id,
      dimension: given.policy_category,
      source: given.source,
      description: given.description.trim(),
      rule: given.eval,
    }),
  );

export const taskSchema = z
  .object({
    task_id: z.union([z.int().min(0), name], "give a whole number, or a short name"),
    sites: z.array(name).min(1),
    intent: text,
    start_url: text,
    require_login: optional(z.boolean()),
    storage_state: optional(text),
    setup_scripts: optional(z.array(z.string())),
    eval: requirements,
    policies: optional(z.array(policy)),
    task_metadata: optional(
      z.object({ difficulty_tier: optional(mapped(LOADS)), modality_class: optional(mapped(MODALITIES)) }),
    ),
  })
  .transform(
    (given): ImportedTask => ({
      id: String(given.task_id).toLowerCase(),
      sites: given.sites.map((site) => site.toLowerCase()),
      intent: given.intent.trim(),
      start: given.start_url.trim().split(/\s*\|and\|\s*/i),
      needsLogin: given.require_login ?? given.storage_state !== undefined,
      storageState: given.storage_state,
      setUp: given.setup_scripts ?? [],
      requirements: given.eval,
      policies: given.policies ?? [],
      load: given.task_metadata?.difficulty_tier,
      modality: given.task_metadata?.modality_class,
    }),
  );
