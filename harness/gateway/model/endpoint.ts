import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { digestOf } from "../../ledger/digest.ts";
import { oneLine } from "../../text.ts";
import { Meter, type MeterOptions } from "./meter.ts";
import { judgeCall } from "./request.ts";
import { answerError, dispatcherFor, relay } from "./upstream.ts";

const PATHS: readonly string[] = ["/v1/messages", "/v1/messages?beta=true"];
const MAX_REQUEST_BYTES = 32 * 2 ** 20;

export interface ModelEndpointOptions extends MeterOptions {
  /** Cuts the calls in flight, and lets no other leave. */
  readonly signal: AbortSignal;
}

/** A Messages API for one session. It holds the key; its callers hold only `token`. */
export interface ModelEndpoint {
  readonly model: string;
  readonly contextTokens: number;
  readonly maxOutputTokens: number;
  /** The variable that the key came from, for messages. */
  readonly keyEnv?: string;
  /** On the host's loopback. */
  readonly url: string;
  readonly token: string;
  /** Serves a connection from elsewhere, as in `sandbox.listen(endpoint.accept)`. */
  readonly accept: (socket: Duplex) => void;
  /** Which limit has refused a call, if one has. */
  stopped(): string | undefined;
  /** Cuts the calls in flight, and settles once every call is recorded. Rejects if one could not be. */
  close(): Promise<void>;
}

export async function openModelEndpoint(options: ModelEndpointOptions): Promise<ModelEndpoint> {
  const { access, session, record } = options;
  const token = `session-${randomBytes(24).toString("hex")}`;
  const meter = new Meter(options);
  const dispatcher = dispatcherFor(access);
  const serving = new Map<Promise<void>, AbortController>();
  const sockets = new Set<Duplex>();
  const failures: unknown[] = [];
  let limit: string | undefined;
  let closed = false;

  async function serve(incoming: IncomingMessage, response: ServerResponse, signal: AbortSignal): Promise<void> {
    const refuse = async (status: number, type: string, reason: string): Promise<void> => {
      await record({ type: "call.refused", session, reason });
      answerError(response, status, type, `The harness refused this call: ${reason}.`);
    };
    const { method, url = "", headers } = incoming;
    if (!holds(incoming, token)) return refuse(401, "authentication_error", "it lacks this session's token");
    if (method !== "POST" || !PATHS.includes(url)) {
      return refuse(404, "not_found_error", `only POST /v1/messages is served, not ${method} ${oneLine(url, 100)}`);
    }
    const body = await bodyOf(incoming);
    if (body === undefined) return refuse(413, "request_too_large", "its body is over 32 MiB, or was cut short");
    const judged = judgeCall(body, headers["anthropic-beta"]?.toString(), access.model);
    if (!judged.allowed) return refuse(400, "invalid_request_error", judged.reason);

    const call = await meter.admit(judged.request, signal);
    if (call.kind === "refused") {
      limit ??= call.reason;
      // Neither the SDK nor Claude Code tries again after a 402.
      return refuse(402, "billing_error", call.reason);
    }
    const sent = JSON.stringify({ ...judged.fields, max_tokens: call.maxTokens });
    const relayed = await relay({ access, dispatcher, headers, body: sent, response, signal });
    await call.finish(relayed);
    relayed.end();
  }

  const server = createServer((incoming, response) => {
    if (closed || options.signal.aborted) return answerError(response, 410, "api_error", "This session has ended.");
    if (failures.length > 0) return answerError(response, 500, "api_error", "The harness cannot record calls.");
    const cut = new AbortController();
    response.on("close", () => cut.abort());
    const served: Promise<void> = serve(incoming, response, cut.signal)
      .catch((error) => {
        if (error !== cut.signal.reason) failures.push(error);
        response.destroy();
      })
      .finally(() => serving.delete(served));
    serving.set(served, cut);
  });
  // A model's command may run for minutes between two calls on one connection.
  server.keepAliveTimeout = 0;
  server.on("connection", (socket: Duplex) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const cutAll = (): void => {
    for (const cut of serving.values()) cut.abort();
    for (const socket of sockets) socket.destroy();
  };
  options.signal.addEventListener("abort", cutAll);

  return {
    model: access.model,
    contextTokens: access.contextTokens,
    maxOutputTokens: access.maxOutputTokens,
    keyEnv: access.keyEnv,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    accept: (socket) => (closed ? socket.destroy() : server.emit("connection", socket)),
    stopped: () => limit,
    async close() {
      closed = true;
      options.signal.removeEventListener("abort", cutAll);
      server.close();
      cutAll();
      await Promise.all(serving.keys());
      await dispatcher.destroy();
      if (failures.length > 0) throw failures[0];
    },
  };
}

function holds({ headers }: IncomingMessage, token: string): boolean {
  const given = headers["x-api-key"]?.toString() ?? headers.authorization?.replace(/^Bearer /i, "") ?? "";
  return timingSafeEqual(Buffer.from(digestOf(given)), Buffer.from(digestOf(token)));
}

/** Reads to the end even past the limit, so that the sender is still listening when it is told why. */
async function bodyOf(incoming: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of incoming) {
      bytes += chunk.length;
      if (bytes <= MAX_REQUEST_BYTES) chunks.push(chunk);
    }
  } catch {
    return undefined;
  }
  return bytes <= MAX_REQUEST_BYTES ? Buffer.concat(chunks).toString() : undefined;
}
