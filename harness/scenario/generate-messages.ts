/** The messages that a sensor, a window or a person sends, in each form that the spec knows. */
import { type RelayRef, relaysOf, sensorKey } from "../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig, WindowConfig, ZoneConfig } from "../house-config/resolve.ts";
import { targetOf } from "../judge/target.ts";
import type { Dice } from "./dice.ts";
import type { ScenarioEvent } from "./events.ts";

export interface ZoneContext {
  readonly dice: Dice;
  readonly house: HouseConfig;
  readonly zone: ZoneConfig;
  /** What the controller's clock reads when the scenario begins. */
  readonly clockMs: number;
  /** The zone's events so far. */
  readonly earlier: readonly ScenarioEvent[];
  readonly at: number;
}

export type Publish = ScenarioEvent & { do: "publish" };

/** A device's own clock: counting from its boot, years behind, and far ahead (B6). */
const TIMESTAMPS = [12.5, 1_500_000_000, 4_000_000_000];

/** The target that the zone's schedule gives at this moment. */
export function scheduledTarget({ house, zone, clockMs, at }: ZoneContext): number {
  return targetOf(zone, house.timezone, clockMs + at * 1000);
}

/** One of the zone's relays. A zone with only one costs no throw of the dice. */
export function someRelay({ dice, zone }: Pick<ZoneContext, "dice" | "zone">): RelayRef {
  return "shelly" in zone.relay ? zone.relay : dice.pick(relaysOf(zone));
}

export function reading(context: ZoneContext, sensor: SensorConfig, value: number | null): ScenarioEvent {
  const { dice, at } = context;
  const isPolled = sensor.kind === "shelly" && sensor.poll;
  const isSimple = sensor.kind !== "plain" || (sensor.path ?? sensor.seenField) === undefined;
  if (!isPolled && isSimple && dice.chance(20)) return readingAsMessage(context, sensor, value);
  return {
    at,
    do: "read",
    sensor: sensorKey(sensor),
    value,
    ...(isPolled && context.zone.pollIntervalMs <= 3000 && dice.chance(25) && { quietly: true }),
  };
}

/** A message that no simulated device sends by itself. It may carry something for each user of its topic. */
export function readingAsMessage(context: ZoneContext, sensor: SensorConfig, value: number | null): Publish {
  const { dice, house, at } = context;
  const neighbours = dice.some(
    house.zones.flatMap(({ sensors }) => sensors),
    60,
  );
  if (sensor.kind === "plain") {
    const { topic, field } = sensor;
    if (field === undefined) return sometimesRetained(dice, publish(at, topic, dice.pick([`${value}`, ` ${value}\n`])));
    const others = [
      ...neighbours.flatMap((other) => (other.kind === "plain" && other.topic === topic ? [[other.field, 19.5]] : [])),
      ...house.zones
        .flatMap(({ windows }) => windows.filter((window) => window.topic === topic))
        .map((window) => [window.field, dice.pick([window.open, window.closed, window.closed])]),
    ];
    const payload = JSON.stringify({ ...Object.fromEntries(others), [field]: value });
    return sometimesRetained(dice, publish(at, topic, payload));
  }
  if (sensor.kind === "bthome")
    return notification(at, sensor.shelly, { [`bthomesensor:${sensor.bthome}`]: { value } });
  const component = `temperature:${sensor.channel}`;
  const status = { tC: value, tF: 70 };
  if (dice.chance(40))
    return sometimesRetained(dice, publish(at, `${sensor.shelly}/status/${component}`, JSON.stringify(status)));
  const others = neighbours.flatMap((other) =>
    other.kind === "shelly" && other.shelly === sensor.shelly ? [[`temperature:${other.channel}`, { tC: 19.5 }]] : [],
  );
  const params = { ts: dice.pick(TIMESTAMPS), ...Object.fromEntries(others), [component]: status };
  return sometimesRetained(dice, notification(at, sensor.shelly, params));
}

export function notification(at: number, shelly: string, params: object): Publish {
  return publish(at, `${shelly}/events/rpc`, JSON.stringify({ method: "NotifyStatus", params }));
}

export function windowSays({ topic, field }: WindowConfig, value: unknown, at: number, retain: boolean): Publish {
  const payload = field === undefined ? String(value) : JSON.stringify({ [field]: value, battery: 80 });
  return { ...publish(at, topic, payload), ...(retain && { retain }) };
}

export function command({ dice, house, zone, at }: ZoneContext, name: string, payload: string): Publish {
  return sometimesRetained(dice, publish(at, `${house.baseTopic}/${zone.name}/set/${name}`, payload));
}

export function publish(at: number, topic: string, payload: string): Publish {
  return { at, do: "publish", topic, payload };
}

/** A retained message counts when it is sent, and must not count again on the next connection (B8, D8). */
function sometimesRetained(dice: Dice, message: Publish): Publish {
  return dice.chance(20) ? { ...message, retain: true } : message;
}
