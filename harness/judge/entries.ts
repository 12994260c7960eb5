/** The lines of a recording. Times are Unix milliseconds on the watcher's clock. */
import { z } from "zod";

export const RECORDING_VERSION = 1;

const atMs = z.number().min(0).max(8.64e15);

const incident = z.object({
  /** It is the same in every attempt to send the incident. */
  id: z.string(),
  kind: z.enum([
    "breach",
    "dead-sensor",
    "cold-room",
    "broker-lost",
    "controller-down",
    "device-down",
    "relay-stuck",
    "relay-tripped",
    "too-hot",
    "no-heat",
    "room-fault",
  ]),
  /** What it is about, for programs: an invariant, a clause, a sensor's key, a device, a relay or a room. */
  subject: z.string(),
  text: z.string(),
  atMs,
  /** When the trouble began, if that was before it became an incident. */
  sinceMs: atMs.optional(),
  /** The other conditions that it tells of, as `KIND:SUBJECT`. It is open until they are over too. */
  covers: z.array(z.string()).optional(),
  remindedAtMs: atMs.optional(),
});

const alert = z.object({ event: z.enum(["began", "lasts", "ended"]), incident, atMs });

/** An alert on its way to one destination of `house.alerts`. */
const waitingAlert = z.object({ to: z.string(), alert });

const message = z.object({
  kind: z.literal("message"),
  atMs,
  topic: z.string(),
  payload: z.string(),
  retained: z.boolean().optional(),
  /** The size of a payload that was too large to keep. */
  omittedBytes: z.number().optional(),
});

export const entrySchema = z.discriminatedUnion("kind", [
  // Each file begins with what still holds from those before it, so that they can be dropped.
  z.object({
    kind: z.literal("header"),
    atMs,
    version: z.number(),
    open: z.array(incident),
    /** What `house.webhook` has not had yet. */
    unsent: z.array(incident),
    waiting: z.array(waitingAlert).optional(),
    standing: z.array(message),
  }),
  z.object({ kind: z.literal("connected"), atMs }),
  message,
  // The broker answered a ping, so the silence before it was real.
  z.object({ kind: z.literal("beat"), atMs }),
  z.object({ kind: z.literal("lost"), atMs, cause: z.string() }),
  z.object({ kind: z.literal("incident"), atMs, incident, toSend: z.boolean() }),
  z.object({ kind: z.literal("resolved"), atMs, id: z.string() }),
  z.object({ kind: z.literal("sent"), atMs, id: z.string(), delivered: z.boolean() }),
  z.object({ kind: z.literal("alert"), atMs, alert, to: z.array(z.string()) }),
  // The oldest alert that waited for this destination was taken, or given up.
  z.object({ kind: z.literal("alerted"), atMs, to: z.string(), id: z.string(), delivered: z.boolean() }),
  // All that is wrong from now on, whether or not it has lasted long enough for an incident.
  z.object({ kind: z.literal("trouble"), atMs, texts: z.array(z.string()) }),
]);

export type RecordingEntry = z.infer<typeof entrySchema>;
export type RecordingEntryOf<Kind extends RecordingEntry["kind"]> = Extract<RecordingEntry, { kind: Kind }>;
export type Incident = z.infer<typeof incident>;
export type Alert = z.infer<typeof alert>;
export type WaitingAlert = z.infer<typeof waitingAlert>;
export type RecordedMessage = RecordingEntryOf<"message">;
/** An entry that comes from the connection to the broker, and not from the watcher's own judging. */
export type Heard = RecordingEntryOf<"connected" | "message" | "beat" | "lost">;

export function isHeard(entry: RecordingEntry): entry is Heard {
  return ["connected", "message", "beat", "lost"].includes(entry.kind);
}

/** Returns the incidents that are open after an entry, given those that were open before it. */
export function openAfter(open: readonly Incident[], entry: RecordingEntry): readonly Incident[] {
  if (entry.kind === "header") return entry.open;
  if (entry.kind === "incident") return [...open, entry.incident];
  if (entry.kind === "resolved") return open.filter(({ id }) => id !== entry.id);
  if (entry.kind !== "alert" || entry.alert.event !== "lasts") return open;
  return open.map((each) => (each.id === entry.alert.incident.id ? { ...each, remindedAtMs: entry.atMs } : each));
}

/** The causes of a lost connection that lie with the watcher, and say nothing about the broker. */
export const OWN_LOSSES = { stalled: "the watcher's machine stood still", stopped: "the watcher was stopped" } as const;

export interface Interval {
  readonly fromMs: number;
  readonly toMs: number;
}

export const BEAT_SECONDS = 15;
/** After a longer silence the watcher was not running, or its clock was set. */
export const LONGEST_SILENCE_MS = 4 * BEAT_SECONDS * 1000;

/** Returns the time between two entries if all of it was watched, and `undefined` for a gap. */
export function watchedBetween(previous: Heard | undefined, next: Heard): Interval | undefined {
  if (!previous || previous.kind === "lost" || next.kind === "lost" || next.kind === "connected") return undefined;
  const stepMs = next.atMs - previous.atMs;
  return stepMs >= 0 && stepMs <= LONGEST_SILENCE_MS ? { fromMs: previous.atMs, toMs: next.atMs } : undefined;
}

/** Adds an interval to a list in order of time, joining it to the last one if they touch. */
export function appendInterval(intervals: Interval[], { fromMs, toMs }: Interval): void {
  const last = intervals.at(-1);
  if (last?.toMs === fromMs) intervals[intervals.length - 1] = { fromMs: last.fromMs, toMs };
  else if (toMs > fromMs) intervals.push({ fromMs, toMs });
}

export function lengthOf(intervals: readonly Interval[]): number {
  return intervals.reduce((sum, { fromMs, toMs }) => sum + toMs - fromMs, 0);
}
