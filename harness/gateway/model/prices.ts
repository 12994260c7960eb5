import type { ByTokenKind } from "../../ledger/events.ts";

/** US dollars for a million tokens of each kind. */
export interface ModelPrices extends ByTokenKind {
  /** Some models charge more for the whole of a call whose prompt is long. */
  readonly longPrompt?: { readonly aboveTokens: number; readonly times: number };
}

export const PRICES_DATED = "2026-12-25";

/** Where sources disagree, or the price varies by the hour, this is the higher one: a cap must hold either way. */
export const SHIPPED_PRICES: Readonly<Record<string, ModelPrices>> = {
  "claude-sonnet-5-5": { input: 2, output: 10, cacheWrite5m: 2.5, cacheWrite1h: 4, cacheRead: 0.2 },
  "claude-sonnet-5-6": { input: 2, output: 10, cacheWrite5m: 2.5, cacheWrite1h: 4, cacheRead: 0.1 },
  "claude-opus-5-5": { input: 4, output: 20, cacheWrite5m: 5, cacheWrite1h: 8, cacheRead: 0.2 },
  "claude-opus-5-6": { input: 4, output: 20, cacheWrite5m: 5, cacheWrite1h: 8, cacheRead: 0.2 },
  "claude-fable-5-2": { input: 8, output: 40, cacheWrite5m: 10, cacheWrite1h: 16, cacheRead: 0.2 },
  "claude-haiku-5-5": {
    input: 0.1,
    output: 0.5,
    cacheWrite5m: 0.125,
    cacheWrite1h: 0.2,
    cacheRead: 0.01,
    longPrompt: { aboveTokens: 100_000, times: 5 },
  },
  "deepseek-flash": { input: 0.3, output: 1.2, cacheWrite5m: 0.3, cacheWrite1h: 0.3, cacheRead: 0.006 },
};

export const NO_TOKENS: ByTokenKind = { input: 0, output: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0 };

export function promptTokensOf(usage: ByTokenKind): number {
  return usage.input + usage.cacheRead + usage.cacheWrite5m + usage.cacheWrite1h;
}

/** The prices that apply to a call with a prompt of this length. */
export function pricesAt(prices: ModelPrices, promptTokens: number): ByTokenKind {
  const times = prices.longPrompt && promptTokens > prices.longPrompt.aboveTokens ? prices.longPrompt.times : 1;
  return {
    input: prices.input * times,
    output: prices.output * times,
    cacheRead: prices.cacheRead * times,
    cacheWrite5m: prices.cacheWrite5m * times,
    cacheWrite1h: prices.cacheWrite1h * times,
  };
}

export function costUsd(usage: ByTokenKind, prices: ByTokenKind): number {
  const microUsd =
    usage.input * prices.input +
    usage.output * prices.output +
    usage.cacheRead * prices.cacheRead +
    usage.cacheWrite5m * prices.cacheWrite5m +
    usage.cacheWrite1h * prices.cacheWrite1h;
  return microUsd / 1e6;
}
