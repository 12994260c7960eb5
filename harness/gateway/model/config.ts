import { z } from "zod";
import { UsageError } from "../../errors.ts";
import type { Role } from "../../ledger/events.ts";
import { targetOf } from "../policy/target.ts";
import { hostProxies } from "../proxy/host-proxy.ts";
import { CATALOG, CATALOG_DATE, DEFAULT_MODEL, knownModel, SCRIPTED_MODEL } from "./catalog.ts";
import { type ModelPrices, NO_TOKENS } from "./prices.ts";

export const ANTHROPIC_ENDPOINT = "https://api.anthropic.com";
const ANTHROPIC_KEY_ENV = "ANTHROPIC_API_KEY";
export const API_KEY_ADVICE =
  "It must be an API key from platform.claude.com, which is billed by use; a Claude subscription will not do";
const UNKNOWN_MODEL_LIMITS = { contextTokens: 200_000, maxOutputTokens: 32_000, adaptiveThinking: false };

const effortSchema = z.enum(["low", "medium", "high", "xhigh", "max"]);

function isBaseUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, pathname } = new URL(text);
  const bare = !username && !password && !/[?#]/.test(text) && !/\/v1(\/messages)?\/*$/.test(pathname);
  return bare && (protocol === "https:" || protocol === "http:");
}

const roleSchema = z.strictObject({
  model: z.string().min(1).optional().describe("The model's name, as its endpoint knows it."),
  endpoint: z
    .string()
    .refine(isBaseUrl, "must be an http or https base URL with no password or query, and without /v1 at its end")
    .optional()
    .describe(`Base URL of a Messages-compatible API. Default: ${ANTHROPIC_ENDPOINT}.`),
  keyEnv: z
    .string()
    .regex(/^[A-Za-z_][A-Za-z0-9_]*$/, "must be the name of an environment variable, not the key itself")
    .optional()
    .describe(`The environment variable that holds the key. Default: ${ANTHROPIC_KEY_ENV} for Anthropic, else no key.`),
  workspaceId: z
    .string()
    .regex(/^[\w-]+$/, "must be a workspace's ID, such as wrkspc_01AbC, and not its name")
    .optional()
    .describe("The Anthropic workspace that calls act in. A key that is not scoped to one workspace needs it."),
  effort: effortSchema
    .optional()
    .describe("How much the model thinks. Default: medium for the bundled Claude models, else the service's own."),
  contextTokens: z
    .int()
    .min(2048)
    .optional()
    .describe(
      "How long a conversation may grow before it is shortened. " +
        `Default: a bundled model's own limit, else ${UNKNOWN_MODEL_LIMITS.contextTokens}.`,
    ),
  maxOutputTokens: z
    .int()
    .min(64)
    .optional()
    .describe(
      "The longest reply, thinking included. Default: a bundled model's own limit, " +
        `else ${UNKNOWN_MODEL_LIMITS.maxOutputTokens}; or a quarter of the context if that is less.`,
    ),
});

export const modelsSchema = z
  .strictObject({
    default: roleSchema
      .extend({
        model: z.string().min(1).default(DEFAULT_MODEL).describe("The model's name, as its endpoint knows it."),
      })
      .prefault({})
      .describe("What each role uses unless it says otherwise."),
    author: roleSchema.optional().describe("Turns a wish into clauses, for `harness change`."),
    checker: roleSchema.optional().describe("Writes the scenarios and mutants for those clauses."),
    builder: roleSchema.optional().describe("Writes the controller."),
    reviewer: roleSchema.optional().describe("Tests it against the spec."),
    fixer: roleSchema.optional().describe("Mends the high findings."),
    reader: roleSchema
      .optional()
      .describe("Reads a build's README. If it is left out, READMEs are read with no model."),
  })
  .prefault({})
  .describe("The model, endpoint and key of each role.");

const price = z.number().min(0);

const priceSchema = z.union(
  [
    z.literal(0).describe("A model that costs nothing, such as a local one."),
    z.strictObject({
      input: price.describe("Prompt tokens that are neither read from the cache nor written to it."),
      output: price.describe("Reply tokens, thinking included."),
      cacheRead: price.optional().describe("Default: the input price."),
      cacheWrite5m: price.optional().describe("Default: 1.25 times the input price."),
      cacheWrite1h: price.optional().describe("Default: twice the input price."),
      longPrompt: z
        .strictObject({ aboveTokens: z.int().positive(), times: z.number().min(1) })
        .optional()
        .describe("Multiplies every price of a call whose prompt is longer than this."),
    }),
  ],
  "must be 0, or {input, output} with optional cacheRead, cacheWrite5m, cacheWrite1h and longPrompt, none negative",
);

export const pricesSchema = z
  .record(z.string().min(1), priceSchema)
  .default({})
  .describe(`US dollars for a million tokens, by model. An entry replaces that of the table of ${CATALOG_DATE}.`);

export type ModelsConfig = z.output<typeof modelsSchema>;
export type PricesConfig = z.output<typeof pricesSchema>;

/** Everything needed to call one model. It holds the key, so it is never stored, printed or given to an agent. */
export interface ModelAccess {
  readonly model: string;
  /** A base URL with no slash at its end. */
  readonly endpoint: string;
  /** Absent for an endpoint that takes none. */
  readonly apiKey?: string;
  /** Where the key came from, for messages. */
  readonly keyEnv?: string;
  readonly workspaceId?: string;
  /** This machine's proxy, if the endpoint is reached through one. */
  readonly proxy?: string;
  readonly prices: ModelPrices;
  readonly scripted: boolean;
  readonly contextTokens: number;
  readonly maxOutputTokens: number;
  readonly effort?: z.output<typeof effortSchema>;
  /** Whether to ask for adaptive thinking, with a summary of it for the transcript. */
  readonly adaptiveThinking: boolean;
}

/** Resolves a role's settings. Throws a `UsageError` that says what to set if its key, model or price is missing. */
export function accessFor(
  role: Role,
  { models, prices }: { readonly models: ModelsConfig; readonly prices: PricesConfig },
  env: Readonly<Record<string, string | undefined>>,
): ModelAccess {
  if (role === "reader" && models.reader === undefined) {
    throw new UsageError("No model is set to read READMEs. Set models.reader in harness.yaml.");
  }
  const shared = baseUrl(models.default.endpoint ?? ANTHROPIC_ENDPOINT);
  const endpoint = baseUrl(models[role]?.endpoint ?? shared);
  // A role with an endpoint of its own inherits nothing, so that one service's key never goes to another.
  const choice = { ...(endpoint === shared ? models.default : {}), ...models[role] };
  const { model, workspaceId } = choice;
  if (model === undefined) {
    throw new UsageError(`The ${role} has its own endpoint, so it needs its own model. Set models.${role}.model.`);
  }
  const limits = knownModel(model) ?? UNKNOWN_MODEL_LIMITS;
  const { adaptiveThinking } = limits;
  const { contextTokens = limits.contextTokens, effort = adaptiveThinking ? "medium" : undefined } = choice;
  const { maxOutputTokens = Math.min(limits.maxOutputTokens, Math.floor(contextTokens / 4)) } = choice;
  if (limits !== UNKNOWN_MODEL_LIMITS && maxOutputTokens > limits.maxOutputTokens) {
    throw new UsageError(
      `${model} writes at most ${limits.maxOutputTokens} tokens a reply. Lower the ${role}'s maxOutputTokens in harness.yaml.`,
    );
  }
  if (maxOutputTokens > contextTokens / 2) {
    throw new UsageError(
      `The ${role}'s maxOutputTokens (${maxOutputTokens}) is over half of its contextTokens (${contextTokens}), ` +
        "which leaves too little room for the conversation. Change one of them under models in harness.yaml.",
    );
  }
  const target = targetOf("POST", endpoint);
  const proxy = target && hostProxies(env)(target)?.href;
  const access = {
    model,
    endpoint,
    workspaceId,
    proxy,
    prices: pricesOf(model, prices),
    scripted: model === SCRIPTED_MODEL,
    contextTokens,
    maxOutputTokens,
    effort,
    adaptiveThinking,
  };
  const keyEnv = choice.keyEnv ?? (endpoint === ANTHROPIC_ENDPOINT ? ANTHROPIC_KEY_ENV : undefined);
  if (keyEnv === undefined) return access;
  const apiKey = env[keyEnv]?.trim();
  if (!apiKey) {
    const advice = endpoint === ANTHROPIC_ENDPOINT ? `${API_KEY_ADVICE}. ` : "";
    throw new UsageError(
      `The ${role} (${model}) needs a key for ${endpoint}. Set ${keyEnv}, or name another variable ` +
        `as models.${role}.keyEnv in harness.yaml. ${advice}\`harness demo\` needs no key.`,
    );
  }
  if (!/^[!-~]+$/.test(apiKey)) {
    throw new UsageError(`${keyEnv} holds a space or a character that no key has. Set it to the key alone.`);
  }
  return { ...access, apiKey, keyEnv };
}

function baseUrl(endpoint: string): string {
  return new URL(endpoint).href.replace(/\/+$/, "");
}

function pricesOf(model: string, overrides: PricesConfig): ModelPrices {
  const given = Object.hasOwn(overrides, model) ? overrides[model] : undefined;
  if (given === 0) return NO_TOKENS;
  if (given)
    return { cacheRead: given.input, cacheWrite5m: given.input * 1.25, cacheWrite1h: given.input * 2, ...given };
  const known = knownModel(model);
  if (known) return known.prices;
  throw new UsageError(
    `No price is known for ${model}, so no cap on cost could hold. In harness.yaml, under prices, add ` +
      `"${model}": {input: …, output: …} in US dollars for a million tokens, or "${model}": 0 if it is free. ` +
      `The table of ${CATALOG_DATE} has ${[...CATALOG.keys()].join(", ")}.`,
  );
}
