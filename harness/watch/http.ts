import { unescape as percentDecoded } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../errors.ts";

const TIMEOUT_MS = 10_000;
/** Of the statuses from 300 to 499, only these ask for another try. */
const PASSING_STATUSES = [408, 425, 429];

/** A POST, or without a body a GET. A login in the address is sent as Basic authentication. */
export interface HttpCall {
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
}

export interface HttpFailure {
  /** It holds nothing of the call or of the answer's body, either of which may have a secret. */
  readonly problem: string;
  /** Whether the service answered that it will not take this call. */
  readonly isRefusal: boolean;
}

export function jsonCall(url: string, body: object, headers: HttpCall["headers"] = {}): HttpCall {
  const given = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
  const all = { "content-type": "application/json", ...Object.fromEntries(given) };
  return { url, headers: all, body: JSON.stringify(body) };
}

/**
 * Repeats a call until it is taken, and returns whether it was. After each failure, `pauseAfter` gives the time to wait,
 * or `undefined` to give up. Rejects only when `signal` is aborted.
 */
export async function callUntilTaken(
  request: HttpCall,
  signal: AbortSignal,
  pauseAfter: (failure: HttpFailure, attempt: number) => number | undefined,
): Promise<boolean> {
  for (let attempt = 0; ; attempt++) {
    const failure = await call(request, signal);
    if (!failure) return true;
    signal.throwIfAborted();
    const pauseMs = pauseAfter(failure, attempt);
    if (pauseMs === undefined) return false;
    await sleep(pauseMs, undefined, { signal });
  }
}

/** Makes one attempt, and returns what went wrong, if anything. It follows no redirect. */
export async function call(
  { url: address, headers, body }: HttpCall,
  stop: AbortSignal,
): Promise<HttpFailure | undefined> {
  // Node 20 may collect a time-out that only `AbortSignal.any` refers to, so it is also read below.
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const url = new URL(address);
    const login = url.username || url.password ? percentDecoded(`${url.username}:${url.password}`) : undefined;
    [url.username, url.password] = ["", ""];
    const response = await fetch(url, {
      method: body === undefined ? "GET" : "POST",
      headers: { ...(login && { authorization: `Basic ${Buffer.from(login).toString("base64")}` }), ...headers },
      body,
      redirect: "manual",
      signal: AbortSignal.any([stop, timeout]),
    });
    await response.body?.cancel();
    const { ok, status } = response;
    return ok
      ? undefined
      : { problem: `status ${status}`, isRefusal: status < 500 && !PASSING_STATUSES.includes(status) };
  } catch (error) {
    const problem = timeout.aborted ? `no answer in ${TIMEOUT_MS / 1000} s` : codeOf((error as Error).cause);
    return { problem: problem ?? "no answer", isRefusal: false };
  }
}
