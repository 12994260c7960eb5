export type RpcObject = Record<string, unknown>;

export type RpcRequest = { id?: number | string; src?: string; method: string; params: RpcObject };

export const INVALID_ARGUMENT = -103;
const NOT_FOUND = -105;
export const FAILED_PRECONDITION = -109;
export const NO_HANDLER = 404;

export class RpcError extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

export function isObject(value: unknown): value is RpcObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Returns the request in a payload, or null if the firmware would drop it. */
export function parseRequest(payload: string): RpcRequest | null {
  let frame: unknown;
  try {
    frame = JSON.parse(payload);
  } catch {
    return null;
  }
  if (!isObject(frame) || typeof frame.method !== "string") return null;
  const call = { method: frame.method, params: isObject(frame.params) ? frame.params : {} };
  const { id, src } = frame;
  if (typeof id !== "number" && typeof id !== "string") return call;
  // The reply goes to `<src>/rpc`, which has to be a topic that a client may publish to.
  return typeof src === "string" && /^[^$+#\0][^+#\0]{0,299}$/.test(src) ? { id, src, ...call } : null;
}

/** Returns the call that a payload on `command/switch:N` stands for, or null if it is none. */
export function parseSwitchCommand(id: number, payload: string): RpcRequest | null {
  if (payload === "toggle") return { method: "Switch.Toggle", params: { id } };
  if (payload === "status_update") return { method: "Switch.GetStatus", params: { id } };
  const match = /^(on|off)(?:,(\d+(?:\.\d+)?))?$/.exec(payload);
  if (!match) return null;
  const timer = match[2] === undefined ? {} : { toggle_after: Number(match[2]) };
  return { method: "Switch.Set", params: { id, on: match[1] === "on", ...timer } };
}

/** Returns the component that `params.id` names. Throws an `RpcError` if there is none. */
export function componentOf<T>(components: ReadonlyMap<number, T>, { id }: RpcObject): T {
  if (typeof id !== "number") throw new RpcError(INVALID_ARGUMENT, "Missing required 'id'");
  const component = components.get(id);
  if (component === undefined) throw new RpcError(NOT_FOUND, `Argument 'id', value ${id} not found!`);
  return component;
}

export function invalidArgument(name: string): RpcError {
  return new RpcError(INVALID_ARGUMENT, `Missing or bad argument '${name}'!`);
}

export function temperatureOf(tC: unknown): RpcObject {
  return { tC, tF: typeof tC === "number" ? Math.round(tC * 18 + 320) / 10 : null };
}

export function roundToTenth(value: number): number {
  return Math.round(value * 10) / 10;
}
