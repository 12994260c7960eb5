/** What may happen to one zone: readings, windows and commands, good and bad. */
import { sensorKey } from "../../sim-devices/index.ts";
import { DEVICE_FAULTS, type ScenarioEvent } from "./events.ts";
import {
  command,
  notification,
  type Publish,
  publish,
  reading,
  readingAsMessage,
  scheduledTarget,
  someRelay,
  windowSays,
  type ZoneContext,
} from "./generate-messages.ts";

type Happening = (context: ZoneContext) => ScenarioEvent[];

const MOST_STEPS = 3;
const NOT_TEMPERATURES = [null, null, "18", true, [18], 85, 85, -99.5, 50.01, -30.01];
const JUNK = [
  "",
  "{",
  "null",
  "[]",
  "NaN",
  "1e999",
  "21,5",
  '"21"',
  "0x15",
  '{"params":7}',
  "unavailable",
  "+21",
  "21.",
  "21 C",
  "true",
];
const BAD_OVERRIDES = [
  '{"target":"22"}',
  '{"target":31}',
  '{"target":4.9,"duration":"5s"}',
  '{"target":24,"duration":5}',
  '{"target":24,"duration":"100ms"}',
  '{"target":24,"duration":"721h"}',
  '{"target":24,"duration":null}',
  '{"duration":"5s"}',
  '{"target":24,"duration":""}',
  '{"target":24,"duration":"5"}',
  '{"target":24,"duration":"1m5s"}',
  '{"target":null,"duration":"5s"}',
  '{"target":true}',
  "24",
  "CLEAR",
];

export const cold: Happening = (context) =>
  temperatureBecomes(context, scheduledTarget(context) - context.dice.pick([1.5, 2, 3]));
export const warm: Happening = (context) =>
  temperatureBecomes(context, scheduledTarget(context) + context.dice.pick([1.2, 1.5]));

/** Undoes the zone's earlier commands and closes its windows, which could keep it idle for the rest of a scenario. */
export const recover: Happening = (context) => {
  const { zone, earlier, at } = context;
  const lastOn = (ending: string): string | undefined =>
    earlier.findLast((event): event is Publish => event.do === "publish" && event.topic.endsWith(ending))?.payload;
  const isFirst = earlier.length === 0;
  const hasOverride = isFirst || (lastOn("/set/override") ?? "clear") !== "clear" || lastOn("/set/target");
  return [
    ...(isFirst || (lastOn("/set/mode") ?? "auto") !== "auto" ? [command(context, "mode", "auto")] : []),
    ...(hasOverride ? [command(context, "override", "clear")] : []),
    ...zone.windows.map((window) => windowSays(window, window.closed, at, true)),
  ];
};

export type HappeningName = keyof typeof ZONE_HAPPENINGS;

export const ZONE_HAPPENINGS = {
  warm,
  cold,
  /** The same thing a second time. */
  again: ({ earlier, at }) => earlier.slice(-1).flatMap((event) => (event.at < 0 ? [] : [{ ...event, at }])),
  /** A change that is too small to alter a decision. */
  nudge({ dice, earlier, at }) {
    const last = earlier.findLast((event) => event.do === "read");
    if (typeof last?.value !== "number") return [];
    return [{ ...last, at, value: Math.round(last.value * 1000 + dice.pick([0, 0, 10, -10, 24, -46])) / 1000 }];
  },
  edge(context) {
    const { hysteresis } = context.zone;
    const offsets = [-hysteresis, -hysteresis + 0.01, 0, hysteresis - 0.01, hysteresis];
    return temperatureBecomes(context, scheduledTarget(context) + context.dice.pick(offsets));
  },
  frost(context) {
    const { frostTemperature, releaseBand } = context.zone;
    const offsets = [-1, -0.01, -0.01, 0, releaseBand - 0.01, releaseBand];
    return temperatureBecomes(context, frostTemperature + context.dice.pick(offsets));
  },
  overheating(context) {
    const { maxTemperature, releaseBand } = context.zone;
    const offsets = [1, 0.01, 0.01, 0, 0.01 - releaseBand, -releaseBand];
    return temperatureBecomes(context, maxTemperature + context.dice.pick(offsets));
  },
  oneSensor(context) {
    const { dice, zone } = context;
    return [reading(context, dice.pick(zone.sensors), dice.pick([0, -5, 17.25, 19.99, 20.01, 22.35, 33, 50, -30]))];
  },
  jump(context) {
    const { dice, zone, at } = context;
    const [sensor, value] = [dice.pick(zone.sensors), dice.pick([2, 8, 34])];
    const later = (seconds: number, celsius: number | null) =>
      reading({ ...context, at: at + seconds }, sensor, celsius);
    const between = dice.chance(50) ? [later(dice.pick([1, 3]), dice.pick([85, null, zone.target, 45]))] : [];
    return [later(0, value), ...between, later(dice.pick([0.2, 2, 4, 7]), value)];
  },
  badReading({ dice, zone, at }) {
    return [{ at, do: "read", sensor: sensorKey(dice.pick(zone.sensors)), value: dice.pick(NOT_TEMPERATURES) }];
  },
  notAReading({ dice, zone, at }) {
    const sensor = dice.pick(zone.sensors);
    const otherForm =
      sensor.kind === "plain" && sensor.field ? dice.pick(["15", '{"battery":50}']) : '{"temperature":15}';
    if (sensor.kind === "plain") return [publish(at, sensor.topic, dice.chance(50) ? dice.pick(JUNK) : otherForm)];
    if (sensor.kind === "bthome") {
      const [own, other] = [`bthomesensor:${sensor.bthome}`, `bthomesensor:${sensor.bthome + 20}`];
      return [
        dice.pick([
          notification(at, sensor.shelly, { [other]: { value: 9 } }),
          publish(at, `${sensor.shelly}/status/${own}`, '{"value":9}'),
        ]),
      ];
    }
    const params = dice.pick([
      { [`temperature:${sensor.channel}`]: { tF: 50 } },
      { [`temperature:${sensor.channel + 7}`]: { id: sensor.channel, tC: 9 } },
      { [`switch:${sensor.channel}`]: { temperature: { tC: 44 } } },
      { "humidity:0": { rh: 19 } },
    ]);
    return [notification(at, sensor.shelly, params)];
  },
  notAConfirmation({ dice, zone, at }) {
    const { shelly, channel } = someRelay({ dice, zone });
    const output = dice.chance(50);
    const says = (status: unknown, id = channel) => notification(at, shelly, { [`switch:${id}`]: status });
    const event = { method: "NotifyEvent", params: { [`switch:${channel}`]: { output } } };
    return [
      dice.pick([
        says({ output: dice.pick([null, 0, 1, "true", "false"]) }),
        says({ apower: 12.5 }),
        says(null),
        says({ id: channel, output }, channel + 20),
        publish(at, `${shelly}/events/rpc`, dice.pick([...JUNK, JSON.stringify(event)])),
        publish(at, `${shelly}/status/switch:${channel}`, JSON.stringify({ id: channel, output })),
        publish(at, `${shelly}/online`, dice.pick(["", "0", "offline", "null"])),
      ]),
    ];
  },
  /** A4: the will of a device that goes on working. */
  falseWill: ({ dice, zone, at }) => [
    { ...publish(at, `${someRelay({ dice, zone }).shelly}/online`, "false"), retain: true },
  ],
  relayFault: ({ dice, zone, at }) => [
    {
      at,
      do: "fault",
      device: someRelay({ dice, zone }).shelly,
      fault: dice.pick(DEVICE_FAULTS),
      for: dice.pick([0.3, 1.5, 4]),
    },
  ],
  window({ dice, zone, at }) {
    if (zone.windows.length === 0) return [];
    const window = dice.pick(zone.windows);
    const retain = dice.chance(35);
    const later = at + dice.pick([0.3, 3, 4, 6]);
    const after = dice.pick([window.closed, window.closed, window.closed, "ajar", "", null, undefined]);
    return [
      windowSays(window, window.open, at, retain),
      ...(after === undefined ? [] : [windowSays(window, after, later, retain)]),
    ];
  },
  mode(context) {
    const { dice, at } = context;
    const back = dice.chance(60) ? [command({ ...context, at: at + dice.pick([0.3, 3, 5]) }, "mode", "auto")] : [];
    return [command(context, "mode", dice.pick(["off", "off", "away", " away\n"])), ...back];
  },
  override(context) {
    const { dice } = context;
    const target = dice.pick([5, 16, 17.55, 24, 26, 30]);
    if (dice.chance(40)) return [command(context, "target", String(target))];
    const duration = dice.pick([undefined, "3s", "6500ms", "0.15m", "200ms", "1.5h", "720h"]);
    return [command(context, "override", JSON.stringify({ target, duration, note: "for a guest" }))];
  },
  clear: (context) => [command(context, "override", "clear")],
  badCommand(context) {
    const { dice } = context;
    const [name, payloads] = dice.pick([
      ["target", [...JUNK, "4.9", "31"]],
      ["override", BAD_OVERRIDES],
      ["mode", ["OFF", "heat", "", '"off"']],
    ] as const);
    return [command(context, name, dice.pick(payloads))];
  },
  handSwitch: ({ dice, zone, at }) => [{ at, do: "switch", zone: zone.name, on: dice.chance(50) }],
  reboot: ({ dice, zone, at }) => [
    {
      at,
      do: "fault",
      device: someRelay({ dice, zone }).shelly,
      fault: dice.pick(["reboots", "reboots-unnoticed"]),
      for: 0.3,
    },
  ],
} satisfies Record<string, Happening>;

/** What may lie on the broker, or be true of the relay, before the controller starts. */
export const ZONE_LEFTOVERS: readonly Happening[] = [
  ({ zone, at }) => [{ at, do: "switch", zone: zone.name, on: true }],
  ({ zone, at }) => zone.windows.slice(0, 1).map((window) => windowSays(window, window.open, at, true)),
  (context) => [{ ...command(context, "mode", "off"), retain: true }],
  (context) => [{ ...command(context, "target", "28"), retain: true }],
  (context) => [{ ...command(context, "override", '{"target":27,"duration":"1h"}'), retain: true }],
  (context) => [{ ...readingAsMessage(context, context.dice.pick(context.zone.sensors), 9), retain: true }],
];

/** A retained message on a topic that a sensor shares with a window counts for the window alone (B8, D7). */
export const sharedLeftovers: Happening = (context) =>
  context.zone.sensors
    .filter((sensor) => sensor.kind === "plain" && windowTopics(context).includes(sensor.topic))
    .map((sensor) => ({ ...readingAsMessage(context, sensor, 9), retain: true }));

function windowTopics({ house }: ZoneContext): string[] {
  return house.zones.flatMap(({ windows }) => windows.map(({ topic }) => topic));
}

/** Every sensor reads this, in steps that are no jumps if a few will do. */
export function temperatureBecomes(context: ZoneContext, celsius: number): ScenarioEvent[] {
  const { zone, earlier } = context;
  return zone.sensors.flatMap((sensor) => {
    const last = earlier.findLast((event) => event.do === "read" && event.sensor === sensorKey(sensor));
    const from = last?.do === "read" && typeof last.value === "number" ? last.value : zone.target;
    const to = celsius - (sensor.offset ?? 0);
    const needed = Math.ceil(Math.abs(to - from) / zone.maxJump);
    const steps = needed > MOST_STEPS ? 1 : Math.max(1, needed);
    return Array.from({ length: steps }, (_, index) => {
      const value = from + ((to - from) * (index + 1)) / steps;
      return reading(context, sensor, Math.round(value * 100) / 100);
    });
  });
}
