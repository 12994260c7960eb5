import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";
import { type Incident, openAfter, type RecordingEntry } from "../judge/entries.ts";
import { localTime } from "../judge/format.ts";
import { HouseView } from "../judge/house-view.ts";
import { plural } from "../text.ts";
import { countsAgainst, troublesAfter } from "./present.ts";

const HOUR_MS = 3_600_000;
const PROOF = { hours: 72, cycles: 3 };

interface Probation {
  readonly state: "soaking" | "proven";
  readonly reason: string;
  /** Hours watched with the controller online, nothing wrong and no incident open, since the count last began. */
  readonly cleanHours: number;
  readonly cycles: number;
  /** Incidents since the deploy, as far as the recording goes back. */
  readonly incidents: number;
}

interface Period {
  /** When the release was deployed. */
  readonly sinceMs: number;
  readonly nowMs: number;
}

/**
 * Says whether a release has proven itself in the house. Any incident starts the count again. Once the release is
 * proven only a breach does, since a flat battery is not its fault.
 */
export function probationOf(
  entries: Iterable<RecordingEntry>,
  house: HouseConfig,
  { sinceMs, nowMs }: Period,
): Probation {
  const view = new HouseView(house);
  const phases: Phases = new Map();
  let open: readonly Incident[] = [];
  let troubles: readonly string[] = [];
  let lastReset: Incident | undefined;
  let [cleanMs, cycles, incidents] = [0, 0, 0];
  const isProven = (): boolean => cleanMs >= PROOF.hours * HOUR_MS && cycles >= PROOF.cycles;
  const blocking = (atMs: number) => open.find((incident) => countsAgainst(incident, sinceMs, atMs));

  for (const entry of entries) {
    if (entry.atMs > nowMs) continue;
    const wasOnline = view.controllerOnline;
    const { watched } = view.take(entry);
    const ended = endedCycles(view, phases);
    if (watched && watched.fromMs >= sinceMs && wasOnline && troubles.length === 0 && !blocking(watched.fromMs)) {
      cleanMs += watched.toMs - watched.fromMs;
      cycles += ended;
    }
    open = openAfter(open, entry);
    troubles = troublesAfter(troubles, entry);
    if (entry.kind !== "incident" || entry.atMs < sinceMs) continue;
    incidents += 1;
    if (entry.incident.kind === "breach" || !isProven()) [cleanMs, cycles, lastReset] = [0, 0, entry.incident];
  }

  const cleanHours = Math.floor((10 * cleanMs) / HOUR_MS) / 10;
  const figures = { cleanHours, cycles, incidents };
  if (isProven()) {
    return {
      state: "proven",
      reason: `${cleanHours} clean hours watched, with ${plural(cycles, "heating cycle")}.`,
      ...figures,
    };
  }
  const when = ({ atMs, text }: Incident): string => `${localTime(atMs, house.timezone)}: ${text}`;
  const waiting = blocking(nowMs);
  const why = waiting
    ? ` The count waits on ${when(waiting)}`
    : lastReset
      ? ` The count began again after ${when(lastReset)}`
      : "";
  const sofar = `${cleanHours} of ${PROOF.hours} clean hours watched, with ${cycles} of ${PROOF.cycles} heating cycles.`;
  return { state: "soaking", reason: `${sofar}${why}`, ...figures };
}

type Phases = Map<ZoneConfig, "off" | "heated">;

/**
 * Brings `phases` up to date, and returns how many cycles have just ended. In a cycle, a room's relay is seen off, then
 * on (with the boiler, if it needs one), then switched off by request.
 */
function endedCycles(view: HouseView, phases: Phases): number {
  let ended = 0;
  for (const zone of view.house.zones) {
    const { output, on, asked } = view.relayOf(zone);
    const phase = phases.get(zone);
    if (output === undefined) phases.delete(zone);
    else if (!output) phases.set(zone, "off");
    else if (phase && on && (view.boilerOf(zone)?.on ?? true)) phases.set(zone, "heated");
    if (output === false && phase === "heated" && asked?.on === false) ended += 1;
  }
  return ended;
}
