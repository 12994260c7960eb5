/** The frames of Shelly's RPC protocol. */
import type { RelayConfig } from "../config/config.ts";
import { type Fields, fieldsOf, finiteNumber, jsonFields } from "../values.ts";

/** "On" is said of the heat: for an inverted relay it is the opposite of what goes on the wire. */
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

export function switchSet({ channel, inverted }: RelayConfig, order: Order): Call {
  // A plain "on" would cancel the timer, and an "off" with a timer would come back on.
  const timer = order.on && Number.isFinite(order.timerMs) ? { toggle_after: Math.floor(order.timerMs) / 1000 } : {};
  return { method: "Switch.Set", params: { id: channel, on: order.on !== inverted, ...timer } };
}

export function switchGetStatus(channel: number): Call {
  return { method: "Switch.GetStatus", params: { id: channel } };
}

export function temperatureGetStatus(channel: number): Call {
  return { method: "Temperature.GetStatus", params: { id: channel } };
}

export function bthomeGetStatus(sensorId: number): Call {
  return { method: "BTHomeSensor.GetStatus", params: { id: sensorId } };
}

export function bthomeGetKnownObjects(deviceId: number): Call {
  return { method: "BTHomeDevice.GetKnownObjects", params: { id: deviceId } };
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

/** The errors that the status of a `switch:N` reports. A delta without the key reports nothing, not even none. */
export function errorsOf(status: unknown, whole: boolean): string[] | undefined {
  const errors = fieldsOf(status)?.errors;
  if (errors === undefined) return whole && outputOf(status) !== undefined ? [] : undefined;
  if (!Array.isArray(errors)) return errors === null ? [] : undefined;
  const names = errors.filter((error) => typeof error === "string");
  return names.length > 0 || errors.length === 0 ? names : undefined;
}

/** The components in the reply to `BTHomeDevice.GetKnownObjects`. */
export function knownComponentsOf(result: Fields | undefined): unknown[] | undefined {
  return Array.isArray(result?.objects) ? result.objects.map((object) => fieldsOf(object)?.component) : undefined;
}
