/** The events of a model call. The rules in `events.ts` apply here too. */
import type { ByTokenKind } from "./events.ts";

export type CallEvent = CallAdmitted | CallFinished | CallRefused;

/** Written before a call leaves. If the harness dies before `call.finished`, `reservedUsd` counts as its estimated cost. */
export interface CallAdmitted {
  readonly type: "call.admitted";
  readonly session: string;
  /** Counted from 1 in each session. */
  readonly call: number;
  readonly model: string;
  readonly scripted: boolean;
  readonly reservedUsd: number;
  /** Set when the meter lowered `max_tokens` to this, to fit a cap. */
  readonly loweredMaxTokens?: number;
}

export interface CallFinished {
  readonly type: "call.finished";
  readonly session: string;
  readonly call: number;
  readonly model: string;
  /** A scripted call's cost is an illustration, never spend. */
  readonly scripted: boolean;
  /** The upstream HTTP status; 0 if none came. */
  readonly status: number;
  readonly usage: ByTokenKind;
  /** The prices applied to this call, so that `costUsd` follows from the event alone. */
  readonly prices: ByTokenKind;
  readonly costUsd: number;
  /** The final usage never arrived, so `usage` is the meter's estimate. */
  readonly estimated: boolean;
  readonly seconds: number;
  /** Set if the model declined to answer: the category that the service gave, or `unspecified`. */
  readonly refusal?: string;
}

export interface CallRefused {
  readonly type: "call.refused";
  readonly session: string;
  readonly reason: string;
}
