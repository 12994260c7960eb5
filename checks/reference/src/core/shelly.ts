/** The frames of Shelly's RPC protocol. */
import { type Fields, fieldsOf, finiteNumber, jsonFields } from "../values.ts";

export type Order = { readonly on: true; readonly timerMs: number } | { readonly on: false };

export interface Call {
  readonly method: string;
  readonly params: Fields;
}

export interface Notification {
  /** Whether it is the full status that a device sends on connecting. */
  readonly full: boolean;
  readonly components: Fields;
}

export function switchSet(channel: number, order: Order): Call {
  // A plain "on" would cancel the timer, and an "off" with a timer would come back on.
  const timer = order.on ? { toggle_after: Math.floor(order.timerMs) / 1000 } : {};
  return { method: "Switch.Set", params: { id: channel, on: order.on, ...timer } };
}

export function switchGetStatus(channel: number): Call {
  return { method: "Switch.GetStatus", params: { id: channel } };
}

export function temperatureGetStatus(channel: number): Call {
  return { method: "Temperature.GetStatus", params: { id: channel } };
}

export function parseNotification(text: string): Notification | undefined {
  const { method, params } = jsonFields(text) ?? {};
  const components = fieldsOf(params);
  if (!components) return undefined;
  if (method === "NotifyEvent") return { full: false, components: {} };
  if (method !== "NotifyStatus" && method !== "NotifyFullStatus") return undefined;
  return { full: method === "NotifyFullStatus", components };
}

/** `result` is undefined for an error. */
export function parseReply(text: string): { readonly id: number; readonly result: Fields | undefined } | undefined {
  const { id, result, error } = jsonFields(text) ?? {};
  if (typeof id !== "number" || !(fieldsOf(result) || fieldsOf(error))) return undefined;
  return { id, result: fieldsOf(result) };
}

/** The reading in the status of a `temperature:N`. */
export function celsiusOf(status: unknown): number | undefined {
  const tC = fieldsOf(status)?.tC;
  return finiteNumber(tC);
}

/** The state in the status of a `switch:N`. Most deltas have none. */
export function outputOf(status: unknown): boolean | undefined {
  const output = fieldsOf(status)?.output;
  return typeof output === "boolean" ? output : undefined;
}
