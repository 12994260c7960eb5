/** spec/config.md as data: every key, with values that are just valid and values that are just invalid. */
import type { Scene } from "heating-harness/checks";

export type Choices = Scene["random"];
export type Mapping = Record<string, unknown>;
export type KeyPath = readonly (string | number)[];

export interface ValueKind {
  /** For a range, its least and its greatest value. */
  readonly valid: readonly unknown[];
  /** The first three matter most. For a range, they are just below it, just above it, and `null`. */
  readonly invalid: readonly unknown[];
}

export type KeyTable = Readonly<Record<string, ValueKind>>;

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

function millisecondsOf(value: unknown): number {
  const [, amount, unit] = /^(\d+)(ms|s|m|h)$/.exec(String(value)) ?? [];
  return Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
}

/** Writes a duration in any unit that holds it exactly, such as `0.2s` for `200ms`. Other values stay as they are. */
export function inAnyUnit(value: unknown, random: Choices): unknown {
  const ms = millisecondsOf(value);
  if (Number.isNaN(ms)) return value;
  const [unit, size] = random.pick(Object.entries(UNIT_MS).filter(([, size]) => (ms * 10) % size === 0));
  return `${ms / size}${unit}`;
}

export function shuffled<T>(items: readonly T[], random: Choices): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(random.below(left.length), 1));
}

/** It steps outside by a hundredth, because a controller may round temperatures to hundredths. */
function number(least: number, greatest: number): ValueKind {
  const outside = [Math.round(least * 100 - 1) / 100, Math.round(greatest * 100 + 1) / 100];
  return { valid: [least, greatest], invalid: [...outside, null, String(greatest), true, Number.NaN] };
}

/** A lax reader takes most of these for a length that every range includes, so only their form is wrong. */
const MALFORMED_DURATIONS = [300, "300", "1m30s", "90 s", "90S", "5min", ".5m", "2.m", "+90s", "9e1s", "0.005d"];

function duration(least: string, greatest: string): ValueKind {
  const outside = [`${millisecondsOf(least) - 1}ms`, `${millisecondsOf(greatest) + 1}ms`];
  return { valid: [least, greatest], invalid: [...outside, null, ...MALFORMED_DURATIONS] };
}

const TARGET = number(5, 30);
const CHANNEL = { valid: [0, 299], invalid: [-1, 300, null, 1.5, "7", true] };
const BOOLEAN = { valid: [false, true], invalid: ["true", 1, null, "maybe", 0, [true]] };
const TEXT = { valid: ["t", "a.b c"], invalid: ["", 7, null, true, ["a"], { a: "b" }] };
const TOPIC = {
  valid: ["x", "ground floor/Küche", "a/b/c.d-e_f", "7"],
  invalid: ["a/", "/a", "a/+/b", "a/#", "", "a\0b", "a+b", 7, null],
};
const TIME = {
  valid: ["00:00", "23:59", "09:05", "19:30"],
  invalid: ["24:00", "12:60", "6:30", "06:30:00", "06.30", "06:5", "-1:30", 630, null],
};
const WINDOW_VALUE = { valid: [], invalid: [0.5, ["open"], null, { state: "open" }, Number.NaN] };
export const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

export const SETTINGS = {
  hysteresis: number(0.05, 5),
  min_on: duration("0s", "24h"),
  min_off: duration("0s", "24h"),
  stale_after: duration("200ms", "48h"),
  relay_timer: duration("2s", "24h"),
  poll_interval: duration("200ms", "24h"),
  max_jump: number(1, 100),
  jump_confirm: duration("200ms", "24h"),
  fallback_duty: number(0, 1),
  fallback_period: duration("1s", "24h"),
  max_on: duration("1s", "168h"),
  max_on_rest: duration("200ms", "24h"),
  max_temperature: number(20, 45),
  frost_temperature: number(0, 15),
  release_band: number(0.1, 2.5),
  away_target: TARGET,
  override_duration: duration("200ms", "720h"),
};

/** The keys that hold plain values, for each kind of mapping. */
export const KEYS = {
  top: {
    state_dir: TEXT,
    base_topic: TOPIC,
    timezone: {
      valid: ["UTC", "America/St_Johns", "America/Argentina/Buenos_Aires", "Etc/GMT+5", "Asia/Kolkata"],
      invalid: ["Europe/Atlantis", "+01:00", null, "", "Local", 1],
    },
  },
  broker: {
    url: {
      valid: ["mqtts://broker.example", "mqtts://mqtt-1.home.example:65535"],
      invalid: [
        "mqtt://user:secret@broker.example",
        "http://broker.example",
        "broker.example:1883",
        "mqtt://user@broker.example",
        "mqtt://",
        "mqtt://broker.example/path",
        "mqtt://broker.example:port",
        null,
      ],
    },
    ca_file: TEXT,
    keepalive: duration("1s", "10m"),
  },
  home_assistant: { discovery: BOOLEAN, prefix: TOPIC },
  defaults: SETTINGS,
  zone: {
    name: {
      valid: ["a", "A", "7", `Z9_-${"x".repeat(28)}`, "hall-"],
      invalid: ["x".repeat(33), "_hall", "two words", "-hall", "", "a/b", "a.b", "küche", "a+", 7, null],
    },
    target: TARGET,
    ...SETTINGS,
  },
  relay: { shelly: TOPIC, channel: CHANNEL },
  shellySensor: { shelly: TOPIC, channel: CHANNEL, poll: BOOLEAN, stale_after: SETTINGS.stale_after },
  plainSensor: { topic: TOPIC, field: TEXT, stale_after: SETTINGS.stale_after },
  slot: {
    days: {
      valid: [["sun"], DAYS, ["sat", "mon"]],
      invalid: [[], ["mon", "someday"], null, "mon", ["Mon"], ["monday"]],
    },
    from: TIME,
    to: TIME,
    target: TARGET,
  },
  window: { topic: TOPIC, field: TEXT, open: WINDOW_VALUE, closed: WINDOW_VALUE },
  boiler: {
    valve_travel: duration("0s", "1h"),
    overrun: duration("0s", "1h"),
    min_on: SETTINGS.min_on,
    min_off: SETTINGS.min_off,
  },
} satisfies Record<string, KeyTable>;

/** The keys of a zone that hold a mapping or a list. */
export const ZONE_SECTIONS: KeyTable = {
  relay: { valid: [], invalid: ["valve", [], null] },
  sensors: { valid: [], invalid: [[], { topic: "hall" }, null] },
  schedule: { valid: [], invalid: ["always", { from: "06:00", to: "07:00", target: 20 }, null] },
  windows: { valid: [], invalid: ["door", { topic: "door" }, null] },
};

/** Gives every key of a table its least (0) or its greatest (1) value. */
export function atEnd(table: KeyTable, end: 0 | 1): Mapping {
  return Object.fromEntries(Object.entries(table).map(([key, { valid }]) => [key, valid[end]]));
}
