/** Clears trips by the command of TR4, and finds out what came of it. */
import { type RelayRef, relaysOf } from "../../sim-devices/index.ts";
import { EnvironmentFault, UsageError } from "../errors.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { findZone } from "../house-config/zone-names.ts";
import { codesIn } from "../judge/room-report.ts";
import type { BrokerConnection } from "./machine/broker.ts";
import type { StoredTrip, StoredTrips } from "./machine/stored-trips.ts";
import { roomMeant } from "./override.ts";
import { CONFIRM_MS, requireOnline } from "./steer.ts";

/** The word for the boiler, and a longer one for a house that has a room called "boiler". */
const BOILER = { name: "boiler", label: "the-boiler" } as const;
const POLL_MS = 500;
/** Time for the controller to close a relay, and for one that is still overloaded to drop again. */
const ATTEMPT_MS = 4000;

/** A room or the boiler. `topic` takes its command. */
export interface ResetTarget {
  readonly label: string;
  readonly topic: string;
  readonly relays: readonly RelayRef[];
}

/** A relay is `waiting` if its pause is over, and its device still reports errors. */
export type ResetOutcome = "not-tripped" | "cleared" | "waiting" | "tripped-again" | "unconfirmed";

export interface ResetRelay extends RelayRef {
  readonly label: string;
  readonly outcome: ResetOutcome;
  /** Its faults now, and the end of its pause if it has one. */
  readonly faults: readonly string[];
  readonly untilMs: number | null;
}

/** Returns what a person means by a room, `boiler` or `all`. A room's own name always means that room. */
export function resetTargets({ baseTopic, zones, boiler }: HouseConfig, typed: string): ResetTarget[] {
  const ofBoiler = boiler ? [{ label: "the boiler", topic: `${baseTopic}/set/reset`, relays: [boiler.relay] }] : [];
  if (findZone([BOILER], typed) && !findZone(zones, typed)) {
    if (!boiler) throw new UsageError("This house has no boiler.");
    return ofBoiler;
  }
  const zone = roomMeant(zones, typed);
  const ofRooms = (zone ? [zone] : zones).map((each) => ({
    label: each.label,
    topic: `${baseTopic}/${each.name}/set/reset`,
    relays: relaysOf(each),
  }));
  return zone ? ofRooms : [...ofRooms, ...ofBoiler];
}

export function resetOutcome(before: StoredTrip | undefined, after: StoredTrip | undefined): ResetOutcome {
  if (!after?.faults.length) return before?.faults.length ? "cleared" : "not-tripped";
  if (after.count === 0) return "waiting";
  return after.count === before?.count && after.until_ms === before.until_ms ? "unconfirmed" : "tripped-again";
}

/** Throws an `EnvironmentFault`, having sent nothing, if the controller is offline or its state cannot be read. */
export async function resetTrips(
  broker: BrokerConnection,
  config: HouseConfig,
  targets: readonly ResetTarget[],
  readTrips: () => Promise<StoredTrips | undefined>,
): Promise<ResetRelay[]> {
  await requireOnline(broker, config);
  const before = await readTrips();
  if (!before) throw new EnvironmentFault("Nothing was sent: the controller's state file cannot be read.");
  for (const { topic } of targets) await broker.publish(topic, "trip");

  const deadlineMs = performance.now() + CONFIRM_MS;
  let relays: ResetRelay[];
  const some = (outcome: ResetOutcome): boolean => relays.some((relay) => relay.outcome === outcome);
  const lookAfter = async (ms: number): Promise<ResetRelay[]> => {
    await new Promise((resolve) => setTimeout(resolve, ms));
    return compared(targets, before, (await readTrips()) ?? before);
  };
  do relays = await lookAfter(POLL_MS);
  while (some("unconfirmed") && performance.now() < deadlineMs);
  return some("cleared") || some("waiting") ? lookAfter(ATTEMPT_MS) : relays;
}

function compared(targets: readonly ResetTarget[], before: StoredTrips, after: StoredTrips): ResetRelay[] {
  return targets.flatMap(({ label, relays }) =>
    relays.map(({ shelly, channel }) => {
      const [was, is] = [before, after].map((trips) => trips[`${shelly}:${channel}`]);
      const untilMs = is?.count && is.faults.length > 0 ? is.until_ms : null;
      return { label, shelly, channel, outcome: resetOutcome(was, is), faults: codesIn(is?.faults), untilMs };
    }),
  );
}
