import { describe, type Moment, REACTION_MS, type Relay, type Scene, type Zone } from "heating-harness/checks";

export const HOUR_MS = 3_600_000;

/** A request that was lost in some trouble is repeated within this time of the trouble's end (A5). */
export const RETRY_MS = 3000 + REACTION_MS;

/** On this clock, the default durations last a few seconds. */
export const FAST_CLOCK = { reaches: "2027-01-13T12:00Z", rate: 50 };
/** In real time, on that clock. */
export const FAST_MINUTE_MS = 60_000 / FAST_CLOCK.rate;

/** The device that holds every zone's relay, unless a check says otherwise. */
export const SHARED = "shellypro4pm-0001";

/** Two rooms on the shared device. */
export const TWO_ROOMS = { bathroom: {}, kitchen: {} };
export const THREE_ROOMS = { ...TWO_ROOMS, bedroom: {} };

/** A relay on a device that no other zone uses. */
export function ownDevice(number: number) {
  return { relay: { shelly: `shellyplus1-000${number}`, channel: 0 } };
}

export const LONG_MINIMUM_TIMES = { min_on: "5m", min_off: "5m" };

export const ALL_DAY = { from: "00:00", to: "00:00" };

export const WITH_WINDOW = { windows: [{ topic: "contacts/window" }] };

export const TWO_SENSORS = {
  sensors: [
    { shelly: "shellyhtg3-0001", channel: 0 },
    { shelly: "shellyhtg3-0002", channel: 0 },
  ],
};

export function notification(params: object, method = "NotifyStatus"): object {
  return { src: "shellyplus1-a8032ab12345", method, params: { ts: 1790000000.25, ...params } };
}

/** Makes the content of a state file with these zones. A field that a zone leaves out gets its empty value. */
export function savedState(zones: Record<string, object>, version = 1): Record<string, unknown> {
  const whole = Object.entries(zones).map(([name, zone]) => [
    name,
    { mode: "auto", override: null, readings: {}, ...zone },
  ]);
  return { version, zones: Object.fromEntries(whole) };
}

/** Makes a zone's `readings` for a state file, with its usual sensor. `place` counts the config's zones from 1. */
export function savedReading(place: number, value: unknown, atMs: unknown): { readings: object } {
  return { readings: { [`shelly:shellyhtg3-000${place}:0`]: { value, at_ms: atMs } } };
}

/** Takes a step again and again until an expectation is settled. */
export async function whileRepeating<T>(
  { beat }: Scene,
  step: () => Promise<unknown>,
  expectation: Promise<T>,
): Promise<T> {
  let settled = false;
  const repeat = async (): Promise<void> => {
    while (!settled) {
      await step();
      await beat();
    }
  };
  const settle = (): void => {
    settled = true;
  };
  const [result] = await Promise.all([expectation.finally(settle), repeat()]);
  return result;
}

/** Takes the steps one after another, with time for the controller to see each. */
export async function inTurn({ beat }: Scene, ...steps: (() => Promise<unknown>)[]): Promise<void> {
  for (const step of steps) {
    await step();
    await beat();
  }
}

export function expectNone({ expect }: Pick<Scene, "expect">, expected: string, offenders: readonly unknown[]): void {
  expect(expected, offenders.length === 0, offenders.length === 0 ? "so it is" : describe(offenders[0]));
}

const METHODS = ["Switch.Set", "Switch.GetStatus", "Temperature.GetStatus", "Shelly.GetStatus", "Shelly.GetDeviceInfo"];

/** Expects that all that the controller has sent is allowed by A1. It assumes the default base topic. */
export function expectOnlyAllowedMessages({ config, traffic, expect }: Scene): void {
  const malformed = traffic.requests.filter(
    ({ id, src, method }) =>
      !["number", "string"].includes(typeof id) ||
      !(typeof src === "string" && src.startsWith("heating/")) ||
      !METHODS.includes(method),
  );
  expectNone({ expect }, "every request has an id, a src under heating/ and one of the five methods", malformed);
  const devices = config.zones.flatMap(({ relay, sensors }) => [relay, sensors].flat());
  const own = (topic: string) =>
    /^(heating|homeassistant)\//.test(topic) || devices.some(({ shelly }) => topic === `${shelly}/rpc`);
  const strays = traffic.published.filter(({ topic }) => !own(topic));
  expectNone({ expect }, "the controller publishes only on its own topics", strays);
}

/** Makes a config with a boiler. By default its valves open at once, and its overrun lasts a second. */
export function withBoiler(boiler: object, rest: object = {}) {
  return { boiler: { valve_travel: "0s", overrun: "1s", ...boiler }, ...rest };
}

/** Makes a room cold, and returns the moment when the boiler went on. It waits for the controller to learn of that. */
export async function startBoiler({ boiler, beat }: Scene, room: Zone, travelMs = 0): Promise<number> {
  await room.sensor.reports(18);
  const on = await boiler.turnsOn({ at: (await room.heats()) + travelMs });
  await beat();
  return on;
}

/** Returns when a minimum time may end. A controller may count it from its request or from the confirmation. */
export function minimumTime(relay: Relay, switched: Moment, durationMs: number): { at: Moment; by: Moment } {
  const asked = relay.requests.findLast(({ atMs }) => atMs <= switched)?.atMs ?? switched;
  return { at: asked + durationMs, by: switched + durationMs + REACTION_MS };
}

/** Returns how long a valve would stay open after the boiler stopped, if the controller died now. */
export function leadMs(boiler: Relay, valve: Relay): number {
  return (valve.timerEndsMs ?? Number.NEGATIVE_INFINITY) - (boiler.timerEndsMs ?? Number.POSITIVE_INFINITY);
}
