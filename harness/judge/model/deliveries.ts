/** Works out from a trace what reached the controller for certain, what may have, and what became of its requests. */
import type { Trace, TraceEvent } from "../trace.ts";
import { type Json, objectOf, parseObject, type Request, requestIn } from "../wire.ts";
import { LONG_AGO, NEVER, type Tolerance } from "./possible.ts";

/** A request of the controller's, with the first reply that it got on the same connection. */
export interface Exchange extends Request {
  readonly sentAtMs: number;
  repliedAtMs: number;
  /** Undefined for an error, or no reply. */
  result: Json | undefined;
}

export interface HeardMessage {
  readonly kind: "heard";
  readonly topic: string;
  /** Without the white space around it. */
  readonly text: string;
  readonly retained: boolean;
  readonly certain: boolean;
}

export interface Replied {
  readonly kind: "replied";
  readonly exchange: Exchange;
  readonly result: Json | undefined;
  /** False if the controller may have missed it, or A3 lets it ignore it. */
  readonly certain: boolean;
  /** Whether it is the first reply, and reached the controller before any time-out. */
  readonly isTimely: boolean;
}

/** The controller is about to report, at `untilMs`, whether a zone calls. */
export interface Foreseen {
  readonly kind: "foreseen";
  readonly zone: string;
  readonly calls: boolean;
  readonly untilMs: number;
}

/** A trace's event as the controller met it. */
export type Delivery =
  | Exclude<TraceEvent, { kind: "message" }>
  | ({ readonly atMs: number } & (
      | HeardMessage
      | Replied
      | Foreseen
      | { readonly kind: "published"; readonly topic: string; readonly payload: string; readonly retain: boolean }
      | { readonly kind: "requested"; readonly exchange: Exchange }
      /** The shortest and the longest RPC time-out have run out for a request without a reply. */
      | { readonly kind: "may-time-out" | "timed-out"; readonly exchange: Exchange }
    ));

interface Connection {
  readonly fromMs: number;
  /** When it published `online`, from which nothing is missed (I4). */
  onlineAtMs: number;
  untilMs: number;
  /** The retained messages that its subscriptions may find: those at its beginning, and those sent around `online`. */
  readonly retained: (readonly [topic: string, payload: string])[];
  readonly messages: (TraceEvent & { kind: "message" })[];
}

/** No two events of `trace` may have the same time. */
export function deliveriesOf(trace: Trace, baseTopic: string, tolerance: Tolerance): Delivery[] {
  const direct = trace.flatMap((event): Delivery[] => {
    if (event.kind !== "message") return [event];
    const isOwn = event.from === "controller" && !requestIn(event.topic, event.payload);
    return isOwn ? [{ ...event, kind: "published" }] : [];
  });
  const delivered = connectionsIn(trace, baseTopic, tolerance).flatMap((connection) =>
    deliveriesOn(connection, tolerance),
  );
  // A time-out that would come after the end of the trace is not known to have happened.
  const endMs = trace.at(-1)?.atMs ?? 0;
  return [...direct, ...delivered.filter(({ atMs }) => atMs <= endMs)].sort((a, b) => a.atMs - b.atMs);
}

function connectionsIn(trace: Trace, baseTopic: string, { graceMs }: Tolerance): Connection[] {
  const connections: Connection[] = [];
  const retained = new Map<string, string>();
  let open: Connection | undefined;
  let startedAtMs = LONG_AGO;
  for (const event of trace) {
    if (event.kind === "started") startedAtMs = event.atMs;
    if (event.kind === "message") {
      open?.messages.push(event);
      if (event.retain && event.from === "house") {
        retained.set(event.topic, event.payload);
        if (open && event.atMs < open.onlineAtMs + graceMs) open.retained.push([event.topic, event.payload]);
      }
      const isOnline = event.topic === `${baseTopic}/availability` && event.payload === "online";
      if (open && isOnline) open.onlineAtMs = Math.min(open.onlineAtMs, event.atMs);
    } else if (["connected", "disconnected", "broker-stopped", "network-lost"].includes(event.kind)) {
      if (open) open.untilMs = event.atMs;
      open = undefined;
      if (event.kind === "broker-stopped") retained.clear();
      if (event.kind !== "connected") continue;
      // A message that the broker has not passed on yet may reach a connection that began after it, but not a new process.
      const messages = trace.flatMap((earlier) => {
        const isUnderWay = earlier.atMs < event.atMs && earlier.atMs > Math.max(startedAtMs, event.atMs - graceMs);
        return isUnderWay && earlier.kind === "message" && earlier.from === "house"
          ? { ...earlier, atMs: event.atMs }
          : [];
      });
      open = { fromMs: event.atMs, onlineAtMs: NEVER, untilMs: NEVER, retained: [...retained], messages };
      connections.push(open);
    }
  }
  return connections;
}

function deliveriesOn(connection: Connection, tolerance: Tolerance): Delivery[] {
  const { onlineAtMs, untilMs, messages } = connection;
  const deliveries: Delivery[] = [];
  const exchanges: Exchange[] = [];
  const byReply = new Map<string, Exchange>();
  const replies: (Replied & { atMs: number })[] = [];
  for (const { from, topic, payload, atMs } of messages) {
    const arrived = atMs < untilMs - tolerance.lateMs;
    const request = from === "controller" ? requestIn(topic, payload) : undefined;
    const frame = from === "house" && topic.endsWith("/rpc") ? parseObject(payload) : undefined;
    const exchange = frame && byReply.get(`${topic} ${JSON.stringify(frame.id)}`);
    if (request) {
      const asked: Exchange = { ...request, sentAtMs: atMs, repliedAtMs: NEVER, result: undefined };
      exchanges.push(asked);
      if (typeof request.src === "string") byReply.set(`${request.src}/rpc ${JSON.stringify(request.id)}`, asked);
      deliveries.push({ kind: "requested", exchange: asked, atMs });
    } else if (exchange) {
      const isFirst = exchange.repliedAtMs === NEVER;
      const result = objectOf(frame.result);
      if (isFirst) Object.assign(exchange, { repliedAtMs: atMs, result });
      const isTimely = isFirst && arrived && atMs <= exchange.sentAtMs + tolerance.secondMs - tolerance.graceMs;
      replies.push({ kind: "replied", exchange, result, certain: isTimely, isTimely, atMs });
    } else if (from === "house") {
      const heard = { kind: "heard", topic, text: payload.trim(), retained: false, atMs } as const;
      deliveries.push({ ...heard, certain: arrived && atMs > onlineAtMs });
    }
  }
  for (const reply of replies) {
    deliveries.push({ ...reply, certain: reply.certain && !isOvertaken(reply, exchanges, tolerance) });
  }
  const timeOuts = exchanges.flatMap((exchange) => timeOutsOf(exchange, tolerance));
  return [
    ...deliveries,
    ...retainedOn(connection, exchanges, tolerance),
    ...timeOuts.filter(({ atMs }) => atMs < untilMs),
  ];
}

/** Retained messages arrive around the time of `online`, in no known order with the live messages and replies of that time. */
function retainedOn(connection: Connection, exchanges: readonly Exchange[], tolerance: Tolerance): Delivery[] {
  const { fromMs, onlineAtMs, untilMs, retained, messages } = connection;
  // The simulated broker sends them one by one, which takes a while on a busy machine.
  const lastAtMs = onlineAtMs + 2 * tolerance.graceMs;
  const meanwhile = messages.filter(({ atMs }) => atMs <= lastAtMs);
  return retained.flatMap(([topic, payload]): Delivery[] => {
    const heard = { kind: "heard", topic, text: payload.trim(), retained: true, certain: false } as const;
    const first = { ...heard, atMs: fromMs };
    if (onlineAtMs === NEVER) return [first];
    const device = topic.replace(/\/online$/, "");
    const rivalsAtMs = [
      ...meanwhile.filter((other) => [topic, `${device}/events/rpc`].includes(other.topic)).map(({ atMs }) => atMs),
      ...exchanges.flatMap(({ prefix, repliedAtMs }) =>
        prefix === device && repliedAtMs <= lastAtMs ? repliedAtMs : [],
      ),
    ];
    const certain = rivalsAtMs.length === 0 && onlineAtMs < untilMs - tolerance.lateMs;
    return [first, { ...heard, certain, atMs: Math.max(onlineAtMs, ...rivalsAtMs) }];
  });
}

/** A3: a reply that is overtaken by a later request need not count. */
function isOvertaken(
  { exchange, atMs }: Replied & { atMs: number },
  exchanges: readonly Exchange[],
  { graceMs }: Tolerance,
): boolean {
  const overtakes = (other: Exchange): boolean =>
    other.sentAtMs > exchange.sentAtMs &&
    other.sentAtMs < atMs + graceMs &&
    other.prefix === exchange.prefix &&
    (other.params.id === exchange.params.id || other.params.id === undefined);
  return exchanges.some(overtakes);
}

function timeOutsOf(exchange: Exchange, { secondMs, graceMs }: Tolerance): Delivery[] {
  const moments = [
    { kind: "may-time-out", atMs: exchange.sentAtMs + secondMs - graceMs },
    { kind: "timed-out", atMs: exchange.sentAtMs + 2 * secondMs },
  ] as const;
  return moments.filter(({ atMs }) => atMs < exchange.repliedAtMs).map((moment) => ({ ...moment, exchange }));
}
