/**
 * Cuts one file of a recording down to what the history needs. It depends on no other file and on no house config, so
 * its result can be kept for as long as the file stays the same.
 */
import { z } from "zod";
import { UsageError } from "../../errors.ts";
import { RECORDING_VERSION, watchedBetween } from "../../judge/entries.ts";
import { type Json, objectOf, parseObject } from "../../judge/wire.ts";

/** What a controller says of a room. `null` is a value that it does not know. */
export interface RoomValues {
  readonly celsius: number | null;
  readonly target: number | null;
  /** Whether any of the room's relays is confirmed on. For an inverted relay, that is said of its valve. */
  readonly heating: boolean | null;
}

/** A message is heard as it is sent, handed over by the broker on connecting, or carried over from the file before. */
type Arrival = "live" | "retained" | "carried";

interface FromController {
  readonly atMs: number;
  /** The controller's base topic. */
  readonly base: string;
  readonly arrival: Arrival;
}

const time = z.number().min(0).max(8.64e15);
/** Any `kind` is taken, so that the history shows the incidents of a newer watcher too. */
const incidentSchema = z.object({
  id: z.string(),
  kind: z.string(),
  subject: z.string(),
  text: z.string(),
  atMs: time,
  sinceMs: time.optional(),
  covers: z.array(z.string()).optional(),
});

/** `atMs` is when its trouble began. */
export type ScannedIncident = Omit<z.infer<typeof incidentSchema>, "sinceMs">;

export type ScannedEvent =
  /** Time that was watched without a break. The events within it follow. */
  | { readonly kind: "watched"; readonly atMs: number; untilMs: number }
  | { readonly kind: "gap" }
  | ({ readonly kind: "availability"; readonly isOnline: boolean } & FromController)
  /** `values` is `null` if the room's topic was cleared. */
  | ({ readonly kind: "room"; readonly room: string; readonly values: RoomValues | null } & FromController)
  | { readonly kind: "incident"; readonly incident: ScannedIncident }
  | { readonly kind: "resolved"; readonly atMs: number; readonly id: string }
  /** The incidents that were open when the file began. */
  | { readonly kind: "open"; readonly atMs: number; readonly incidents: readonly ScannedIncident[] };

/** The start of a line that tells only that the watcher was listening. Most lines are such, and are not parsed. */
const ROUTINE = /\{"kind":"(?:beat|message)","atMs":(\d{1,15})(?:\}|,"topic":"[^"\\\n]*(?<!\/state|\/availability)",)/y;
const CONTROLLER_TOPIC = /^(.+)\/(?:availability|([^/]+)\/state)$/;

/** `name` is for error messages. A line that is not JSON is a gap, and an entry of an unknown kind is passed over. */
export function scanFile(bytes: Buffer, name: string): ScannedEvent[] {
  const scanner = new Scanner(name);
  // In Latin-1 each byte is one character, so a place in the text is the same place in the bytes.
  const text = bytes.toString("latin1");
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end === -1) end = text.length;
    ROUTINE.lastIndex = start;
    const routine = text[end - 1] === "}" && ROUTINE.exec(text);
    if (routine) scanner.hear(Number(routine[1]));
    else if (end > start) scanner.take(parseObject(bytes.toString("utf8", start, end)));
  }
  return scanner.events;
}

/** Whether the watcher listened all the time between two things that it heard on one connection. */
export function isUnbroken(fromMs: number, toMs: number): boolean {
  return watchedBetween({ kind: "beat", atMs: fromMs }, { kind: "beat", atMs: toMs }) !== undefined;
}

class Scanner {
  readonly events: ScannedEvent[] = [];
  readonly #name: string;
  /** Each state topic's last live values, since the last gap or change of availability. */
  readonly #last = new Map<string, RoomValues | null>();
  #watched: { untilMs: number } | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  hear(atMs: number): void {
    if (this.#watched && isUnbroken(this.#watched.untilMs, atMs)) {
      this.#watched.untilMs = atMs;
      return;
    }
    const watched = { kind: "watched" as const, atMs, untilMs: atMs };
    this.events.push(watched);
    this.#watched = watched;
    this.#last.clear();
  }

  take(entry: Json | undefined): void {
    if (entry === undefined || entry.kind === "lost" || entry.kind === "connected") {
      this.events.push({ kind: "gap" });
      this.#watched = undefined;
    }
    const atMs = time.safeParse(entry?.atMs).data;
    if (entry === undefined || atMs === undefined) return;
    const { kind, id } = entry;
    if (kind === "connected" || kind === "beat" || kind === "message") this.hear(atMs);
    if (kind === "message") this.#message(entry, atMs, entry.retained ? "retained" : "live");
    if (kind === "header") this.#header(entry, atMs);
    if (kind === "resolved" && typeof id === "string") this.events.push({ kind, atMs, id });
    if (kind === "incident") for (const incident of incidentsIn([entry.incident])) this.events.push({ kind, incident });
  }

  #header({ version, open, standing }: Json, atMs: number): void {
    if (version !== RECORDING_VERSION) {
      throw new UsageError(
        `${this.#name} has format version ${version}, and this harness reads ${RECORDING_VERSION}. Update the harness.`,
      );
    }
    this.events.push({ kind: "open", atMs, incidents: incidentsIn(open) });
    for (const message of Array.isArray(standing) ? standing : []) this.#message(objectOf(message), atMs, "carried");
  }

  #message({ topic, payload }: Json = {}, atMs: number, arrival: Arrival): void {
    if (typeof topic !== "string" || typeof payload !== "string") return;
    const [, base, room] = CONTROLLER_TOPIC.exec(topic) ?? [];
    if (base === undefined) return;
    if (room === undefined) {
      this.events.push({ kind: "availability", atMs, base, arrival, isOnline: payload === "online" });
      this.#last.clear();
      return;
    }
    const state = parseObject(payload);
    // A sensor's topic may end in /state too.
    if (payload !== "" && state?.name !== room) return;
    const values = state ? valuesIn(state) : null;
    if (arrival === "live" && areSame(this.#last.get(topic), values)) return;
    if (arrival === "live") this.#last.set(topic, values);
    this.events.push({ kind: "room", atMs, base, arrival, room, values });
  }
}

function incidentsIn(list: unknown): ScannedIncident[] {
  const incidents = Array.isArray(list) ? list.flatMap((item) => incidentSchema.safeParse(item).data ?? []) : [];
  return incidents.map(({ sinceMs, ...incident }) => ({ ...incident, atMs: sinceMs ?? incident.atMs }));
}

function valuesIn({ temperature, target, relay, relays }: Json): RoomValues {
  // A room with several relays shows `offline` as soon as one is, though another may be heating it (SR3).
  const isOn = relay === "on" || (Array.isArray(relays) && relays.some((each) => objectOf(each)?.relay === "on"));
  const heating = isOn || relay === "off" ? isOn : null;
  return { celsius: toTenth(temperature), target: toTenth(target), heating };
}

function toTenth(value: unknown): number | null {
  const rounded = typeof value === "number" ? Math.round(value * 10) / 10 : Number.NaN;
  return Number.isFinite(rounded) ? rounded : null;
}

function areSame(a: RoomValues | null | undefined, b: RoomValues | null): boolean {
  return !!a && !!b && a.celsius === b.celsius && a.target === b.target && a.heating === b.heating;
}
