/** What is common to everything that sends requests to devices. */
import type { Address } from "../config/config.ts";
import type { Fields } from "../values.ts";
import type { Now } from "./now.ts";
import type { Call } from "./shelly.ts";

export const RPC_TIMEOUT_REAL_MS = 1500;

/** Sends a request to a device, and gives its id. */
export type Send = (prefix: string, call: Call) => number;

export interface Asker {
  readonly address: Pick<Address, "prefix">;
  awaits(id: number): boolean;
  /** `result` is undefined for an error. */
  replied(id: number, result: Fields | undefined, now: Now): void;
  brokerLost(): void;
}
