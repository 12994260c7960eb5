import { z } from "zod";
import type { ByTokenKind } from "../../ledger/events.ts";
import { promptTokensOf } from "./prices.ts";

const count = z.int().min(0).nullish();

const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  cache_creation: z.object({ ephemeral_5m_input_tokens: count, ephemeral_1h_input_tokens: count }).nullish(),
});

const eventSchema = z.object({
  type: z.string().optional(),
  usage: usageSchema.nullish(),
  message: z.object({ usage: usageSchema.nullish() }).optional(),
});

/** Follows a reply for what it says of its own usage. */
export class UsageTally {
  #input = 0;
  #output = 0;
  #cacheRead = 0;
  #cacheWrite = 0;
  #cacheWrite5m = 0;
  #cacheWrite1h = 0;
  #finalOutput = false;
  #stopped = false;
  #wrote = false;
  #failedBeforeWriting = false;

  /** Takes one event of a stream. */
  event(json: string): void {
    const event = parse(json);
    if (event?.type === "message_start") this.#take(event.message?.usage);
    if (event?.type === "message_delta") this.#finalOutput = this.#take(event.usage);
    if (event?.type === "message_stop") this.#stopped = true;
    if (event?.type === "error") this.#failedBeforeWriting = !this.#wrote;
    else if (event?.type !== "message_start" && event?.type !== "ping") this.#wrote = true;
  }

  /** Takes a reply that was not streamed. */
  whole(json: string): void {
    this.#finalOutput = this.#take(parse(json)?.usage);
    this.#stopped = true;
  }

  /** The reply's own figures where it gave them, and `worst` for the rest. */
  billed(worst: ByTokenKind): { readonly usage: ByTokenKind; readonly estimated: boolean } {
    const told = {
      input: this.#input,
      output: this.#output,
      cacheRead: this.#cacheRead,
      // Writes that the reply does not split by lifetime have the default one.
      cacheWrite5m: Math.max(this.#cacheWrite5m, this.#cacheWrite - this.#cacheWrite1h),
      cacheWrite1h: this.#cacheWrite1h,
    };
    const promptKnown = promptTokensOf(told) > 0;
    const outputKnown = this.#finalOutput && this.#stopped;
    // What arrived of a cut reply says little of its length: thinking is billed and not sent.
    const output = outputKnown || this.#failedBeforeWriting ? told.output : Math.max(told.output, worst.output);
    return { usage: { ...(promptKnown ? told : worst), output }, estimated: !(promptKnown && outputKnown) };
  }

  /** Counts are running totals, so a later one replaces an earlier one. Says whether there was one for output. */
  #take(usage: z.output<typeof usageSchema> | null | undefined): boolean {
    // Some backends repeat the prompt's counts as zeros at the end, which would wipe them out.
    this.#input = usage?.input_tokens || this.#input;
    this.#output = usage?.output_tokens || this.#output;
    this.#cacheRead = usage?.cache_read_input_tokens || this.#cacheRead;
    this.#cacheWrite = usage?.cache_creation_input_tokens || this.#cacheWrite;
    this.#cacheWrite5m = usage?.cache_creation?.ephemeral_5m_input_tokens || this.#cacheWrite5m;
    this.#cacheWrite1h = usage?.cache_creation?.ephemeral_1h_input_tokens || this.#cacheWrite1h;
    return typeof usage?.output_tokens === "number";
  }
}

function parse(json: string): z.output<typeof eventSchema> | undefined {
  try {
    return eventSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
