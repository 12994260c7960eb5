/** Parses the MQTT messages of Shelly devices. Any bytes may come, so nothing here throws. */
import type { RelayRef } from "../../sim-devices/index.ts";

export type Json = Readonly<Record<string, unknown>>;

export interface Request {
  readonly prefix: string;
  readonly method: string;
  readonly params: Json;
  readonly id?: unknown;
  readonly src?: unknown;
}

export function objectOf(value: unknown): Json | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : undefined;
}

export function parseObject(text: string): Json | undefined {
  try {
    return objectOf(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The request in a message, if it is one. Text on a switch's command topic is given as the call that it stands for. */
export function requestIn(topic: string, payload: string): Request | undefined {
  const [, prefix, channel] = /^(.+)\/command\/switch:(\d+)$/.exec(topic) ?? [];
  if (prefix !== undefined) {
    const id = Number(channel);
    if (payload === "toggle") return { prefix, method: "Switch.Toggle", params: { id } };
    const [, state, timer] = /^(on|off)(?:,(.*))?$/.exec(payload) ?? [];
    const params = { id, on: state === "on", ...(timer !== undefined && { toggle_after: Number(timer) }) };
    return state === undefined ? undefined : { prefix, method: "Switch.Set", params };
  }
  const frame = topic.endsWith("/rpc") ? parseObject(payload) : undefined;
  if (typeof frame?.method !== "string" || frame.method.startsWith("Notify")) return undefined;
  const { method, id, src } = frame;
  const params = { ...objectOf(frame.params) };
  // Rules calculate with the timer, and an object can make that throw.
  if (typeof params.toggle_after === "object") params.toggle_after = JSON.stringify(params.toggle_after);
  return { prefix: topic.slice(0, -"/rpc".length), method, params, id, src };
}

/** Whether a request calls this method. Devices take a method's name in any letter case. */
export function calls(request: Request, method: string): boolean {
  return request.method.toLowerCase() === method.toLowerCase();
}

export function concerns(request: Request, relay: RelayRef): boolean {
  return request.prefix === relay.shelly && request.params.id === relay.channel;
}

export function nameOf({ shelly, channel }: RelayRef): string {
  return `${shelly} switch:${channel}`;
}

/** The value of a payload that is a finite number in JSON's grammar, and nothing else. */
export function bareNumber(text: string): number | undefined {
  const isNumber = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/.test(text);
  return isNumber && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** IV1: turns a request to an inverted relay into the words of its valve, or back into those of the wire. */
export function inverse<Sent extends Request>(request: Sent): Sent {
  const { on } = request.params;
  return typeof on === "boolean" ? { ...request, params: { ...request.params, on: !on } } : request;
}

/** The errors that a switch's status reports, or `undefined` if it says nothing of them. A delta is not whole. */
export function errorsIn(status: Json | undefined, isWhole: boolean): string[] | undefined {
  const errors = status?.errors;
  if (errors === null || (status && isWhole && errors === undefined)) return [];
  if (!Array.isArray(errors)) return undefined;
  const named = errors.filter((error) => typeof error === "string");
  return named.length > 0 || errors.length === 0 ? named : undefined;
}

/** Whether a zone's object, or an item of its `relays`, lists a fault of TR1. */
export function showsTrip(object: Json | undefined): boolean {
  return Array.isArray(object?.faults) && object.faults.some((code) => typeof code === "string" && /^trip_/.test(code));
}
