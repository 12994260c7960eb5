/** Sends commands to a running controller's rooms, and waits until their state topics show each one obeyed. */
import { EnvironmentFault } from "../errors.ts";
import { parseDuration } from "../house-config/duration.ts";
import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";
import { parseObject } from "../judge/wire.ts";
import { withTimeout } from "../waiting.ts";
import { type BrokerConnection, BrokerFault } from "./machine/broker.ts";
import { type ReportedZone, zoneStatusSchema } from "./machine/status.ts";
import type { RoomCommand, RoomPlan } from "./override.ts";

export const CONFIRM_MS = 10_000;
/** A controller may round a target to hundredths. */
const TARGET_TOLERANCE_C = 0.01;
const END_TOLERANCE_MS = 2000;

export type SteeredRoom = { readonly zone: ZoneConfig } & (
  | { readonly before: ReportedZone; readonly state: ReportedZone }
  | { readonly problem: string }
);

export interface Steering {
  readonly config: HouseConfig;
  readonly zones: readonly ZoneConfig[];
  readonly plan: RoomPlan;
  /** The time on the controller's clock. */
  readonly now: () => number;
}

/**
 * Steers all the rooms at once. One that does not confirm holds no other up, and is returned with its problem. Throws
 * an `EnvironmentFault`, having sent nothing, if the controller is offline.
 */
export async function steerRooms(broker: BrokerConnection, steering: Steering): Promise<SteeredRoom[]> {
  const { config, zones } = steering;
  await requireOnline(broker, config);
  const rooms = await Promise.all(zones.map((zone) => steerRoom(broker, steering, zone)));
  if (!broker.connected() && rooms.some((room) => "problem" in room)) {
    throw new BrokerFault(`${config.broker.url}: the connection was closed`);
  }
  return rooms;
}

/** Throws an `EnvironmentFault` unless the controller is there to hear a command. */
export async function requireOnline(broker: BrokerConnection, { baseTopic }: HouseConfig): Promise<void> {
  const topic = `${baseTopic}/availability`;
  const availability = await follow(broker, topic, (payload) => payload);
  if ((await availability.next(() => true)) === "online") return;
  throw new EnvironmentFault(
    `Nothing was sent: the broker answers, but ${topic} does not say online, so the controller is not connected to it. ` +
      "`harness house` shows its state.",
  );
}

async function steerRoom(
  broker: BrokerConnection,
  { config, plan, now }: Steering,
  zone: ZoneConfig,
): Promise<SteeredRoom> {
  const topic = `${config.baseTopic}/${zone.name}`;
  const states = await follow(broker, `${topic}/state`, (text) => zoneStatusSchema.safeParse(parseObject(text)).data);
  const before = await states.next(() => true);
  if (!before) return { zone, problem: `There is no state on ${topic}/state, so nothing was sent.` };

  let state = before;
  for (const command of plan(zone, before, now())) {
    const [setting, value] = "mode" in command ? ["mode", command.mode] : ["override", command.override];
    const confirmed = states.next(confirmationOf(command, state, now()));
    const sent = broker.publish(`${topic}/set/${setting}`, typeof value === "string" ? value : JSON.stringify(value));
    const [after] = await Promise.all([confirmed, sent]);
    if (!after) return { zone, problem: `The controller has not confirmed the ${setting} on ${topic}/state.` };
    state = after;
  }
  return { zone, before, state };
}

function confirmationOf(command: RoomCommand, before: ReportedZone, nowMs: number): (state: ReportedZone) => boolean {
  if ("mode" in command) return ({ mode }) => mode === command.mode;
  const wanted = command.override;
  if (wanted === "clear") return ({ override }) => override === null;
  const endMs = wanted.duration === undefined ? Number.NaN : nowMs + parseDuration(wanted.duration);
  // An earlier override to the same target is no confirmation, unless it also has the wanted end.
  return ({ override }) =>
    override !== null &&
    Math.abs(override.target - wanted.target) < TARGET_TOLERANCE_C &&
    (override.until_ms !== before.override?.until_ms || Math.abs(override.until_ms - endMs) < END_TOLERANCE_MS);
}

interface FollowedTopic<T> {
  /** Returns the present value or the first later one that is awaited, or `undefined` if none comes in time. */
  next(isAwaited: (value: T) => boolean): Promise<T | undefined>;
}

async function follow<T>(
  broker: BrokerConnection,
  topic: string,
  read: (payload: string) => T | undefined,
): Promise<FollowedTopic<T>> {
  let present: T | undefined;
  let onChange = (): void => {};
  await broker.subscribe([topic], (_, payload) => {
    present = read(payload);
    onChange();
  });
  return {
    next(isAwaited) {
      const awaited = new Promise<T>((resolve) => {
        onChange = () => present !== undefined && isAwaited(present) && resolve(present);
        onChange();
      });
      return withTimeout(awaited, CONFIRM_MS).catch(() => undefined);
    },
  };
}

/** Says what a broker that cannot be used means for a command, and for the heating. */
export function brokerTrouble({ message }: BrokerFault, wasConnected: boolean): string {
  if (wasConnected) {
    return `The broker was lost (${message}), so some rooms may have changed and others not. Repeat the command once it is back.`;
  }
  if (/authori[sz]ed|password/i.test(message)) {
    return `Nothing was sent: the broker refuses the deployed login (${message}). If it has changed, deploy again with the new one.`;
  }
  return (
    `Nothing was sent: the broker is down, or the house machine cannot reach it (${message}). ` +
    "Without it the controller switches nothing, and each relay goes off by its timer. Start the broker, and repeat the command."
  );
}
