import type { CallAdmitted, CallFinished, CallRefused } from "../../ledger/call-events.ts";
import type { ByTokenKind } from "../../ledger/events.ts";
import { oneLine } from "../../text.ts";
import type { Budget } from "./budget.ts";
import type { ModelAccess } from "./config.ts";
import { costUsd, NO_TOKENS, pricesAt, pricesCharged, promptTokensOf, US_INFERENCE_FACTOR } from "./prices.ts";
import { costliestPrompt, PromptSizer } from "./prompt-size.ts";
import type { ModelRequest } from "./request.ts";
import type { BilledUsage, UsageTally } from "./usage.ts";

/** A reply with less room than this would be cut short and wasted, so the call is refused instead. */
const LEAST_OUTPUT_TOKENS = 1024;
const NOT_BILLED: BilledUsage = { usage: NO_TOKENS, estimated: false };

export interface MeterOptions {
  readonly access: ModelAccess;
  readonly budget: Budget;
  readonly session: string;
  readonly record: (event: CallAdmitted | CallFinished | CallRefused) => Promise<void>;
}

export interface CallOutcome {
  /** 0 if no answer came. */
  readonly status: number;
  /** Absent when nothing can have been billed: the call never left, or was turned down. */
  readonly tally?: UsageTally;
}

export type MeteredCall =
  | { readonly kind: "refused"; readonly reason: string }
  | {
      readonly kind: "admitted";
      readonly maxTokens: number;
      /** Books the call. If the service read only part of the prompt, `truncatedTo` is the tokens that it read. */
      finish(outcome: CallOutcome): Promise<{ readonly truncatedTo?: number }>;
    };

/** Prices one session's calls, and admits only those whose worst case fits the budget. */
export class Meter {
  readonly #options: MeterOptions;
  readonly #sizer = new PromptSizer();
  #calls = 0;
  /**
   * The most that a call is expected to cost, as a multiple of the listed prices. Only a reply tells where the model
   * ran, so every call reserves the US surcharge. A service that has charged still more raises this.
   */
  #worstFactor = US_INFERENCE_FACTOR;

  constructor(options: MeterOptions) {
    this.#options = options;
  }

  /** Reserves the call's worst case, lowering its `max_tokens` to what is left of the budget if it must. */
  async admit(request: ModelRequest, signal: AbortSignal): Promise<MeteredCall> {
    const { access, budget, session, record } = this.#options;
    const promptTokens = this.#sizer.atMost(request);
    const worstPrices = pricesAt(access.prices, promptTokens, this.#worstFactor);
    const prompt = costliestPrompt(request, promptTokens, worstPrices);
    const worstUsd = (output: number): number => costUsd({ ...prompt, output }, worstPrices);
    const most = Math.min(request.max_tokens, access.maxOutputTokens);
    const least = Math.min(most, (request.thinking?.budget_tokens ?? 0) + LEAST_OUTPUT_TOKENS);

    const admission = await budget.reserve(worstUsd(least), worstUsd(most), signal);
    if (admission.kind === "refused") {
      return access.scripted ? { ...admission, reason: `${admission.reason} (scripted, nothing spent)` } : admission;
    }
    const shortUsd = worstUsd(most) - admission.usd;
    const maxTokens = shortUsd < 1e-9 ? most : Math.max(least, most - Math.ceil((shortUsd * 1e6) / worstPrices.output));

    this.#calls += 1;
    const call = { session, call: this.#calls, model: access.model, scripted: access.scripted };
    const lowered = maxTokens < request.max_tokens ? { loweredMaxTokens: maxTokens } : {};
    try {
      await record({ type: "call.admitted", ...call, reservedUsd: admission.usd, ...lowered });
    } catch (error) {
      admission.settle(0, false);
      throw error;
    }

    const startedMs = performance.now();
    const finish = async ({ status, tally }: CallOutcome): Promise<{ truncatedTo?: number }> => {
      const seconds = Math.round(performance.now() - startedMs) / 1000;
      const worst = { ...prompt, output: maxTokens };
      const billed = tally?.billed(worst, request.stream ? seconds : Infinity) ?? NOT_BILLED;
      const prices = this.#pricesPaid(billed, tally);
      const bill = { ...billed, prices, costUsd: costUsd(billed.usage, prices) };
      const counted = promptTokensOf(billed.usage);
      const truncated = !billed.estimated && this.#sizer.wasTruncated(request, counted);
      if (!billed.estimated) this.#sizer.learn(request, billed.usage);
      const refusal = tally?.refusal ? { refusal: oneLine(tally.refusal.category ?? "unspecified", 100) } : {};
      try {
        // The record comes first, so that at no line of the ledger do spend and reservations add up to more than the cap.
        await record({ type: "call.finished", ...call, status, ...bill, seconds, ...refusal });
      } finally {
        admission.settle(bill.costUsd, bill.estimated);
      }
      return truncated ? { truncatedTo: counted } : {};
    };
    return { kind: "admitted", maxTokens, finish };
  }

  #pricesPaid({ usage, estimated }: BilledUsage, tally: UsageTally | undefined): ByTokenKind {
    const listed = (factor = 1): ByTokenKind => pricesAt(this.#options.access.prices, promptTokensOf(usage), factor);
    if (!tally) return listed();
    if (tally.usOnly === undefined) return listed(this.#worstFactor);
    if (estimated || tally.chargedUsd === 0) return listed(tally.usOnly ? US_INFERENCE_FACTOR : 1);
    const listedUsd = costUsd(usage, listed());
    if (listedUsd > 0) this.#worstFactor = Math.max(this.#worstFactor, tally.chargedUsd / listedUsd);
    return pricesCharged(listed(), usage, tally.chargedUsd);
  }
}
