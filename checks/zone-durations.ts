/** Nothing but its own rule moves the end of a duration. Each zone runs one, twice, and is disturbed while it does. */
import { check, type Moment, REACTION_MS, type Scene, type Zone, type ZoneState } from "heating-harness/checks";
import { FAST_CLOCK, FAST_MINUTE_MS, inTurn, minimumTime, ownDevice, RETRY_MS, whileRepeating } from "./support.ts";

interface End {
  readonly shows: ZoneState;
  readonly at: Moment;
  readonly by?: Moment;
  /** A step to repeat, for an end that shows only when something happens. */
  readonly probe?: () => Promise<unknown>;
}

interface Duration {
  /** They make it last five minutes. */
  readonly settings: object;
  prepare?(zone: Zone, scene: Scene): Promise<unknown>;
  begin(zone: Zone): Promise<End>;
  /** What a user or a sensor may do to this zone without changing the end. */
  disturb(zone: Zone, scene: Scene): Promise<unknown>;
}

const FIVE_MINUTES_MS = 5 * FAST_MINUTE_MS;
/** An end that counted anew from this far into the duration would miss its bound. */
const DISTURBED_AFTER_MS = 2000;
/** What "25s" comes to on the fast clock. */
const MOMENT_MS = 500;
const NO_MINIMUM_TIMES = { min_on: "0s", min_off: "0s" };

async function warmUp(zone: Zone, { now }: Scene): Promise<void> {
  await zone.sensor.reports(22);
  await zone.shows({ reason: "satisfied" }, { by: now() + RETRY_MS });
  await zone.stopsHeating({ by: now() + RETRY_MS });
}

function freezesBriefly(zone: Zone, scene: Scene, thenC: number): Promise<void> {
  return inTurn(scene, ...[3, thenC].map((tC) => () => zone.sensor.reports(tC)));
}

function isToldModes(zone: Zone, scene: Scene, ...modes: string[]): Promise<void> {
  return inTurn(scene, ...modes.map((mode) => () => zone.isTold("mode", mode)));
}

const DURATIONS: Record<string, Duration> = {
  "min-on": {
    settings: { min_off: "0s", max_jump: 100 },
    prepare: warmUp,
    async begin(zone) {
      await zone.sensor.reports(18);
      const on = await zone.heats();
      await zone.sensor.reports(22);
      return { shows: { heating: false }, ...minimumTime(zone.relay, on, FIVE_MINUTES_MS) };
    },
    async disturb(zone, scene) {
      await zone.isTold("target", 20.5);
      await freezesBriefly(zone, scene, 22);
      await zone.isTold("override", "clear");
    },
  },
  "min-off": {
    settings: { min_on: "0s" },
    async prepare(zone, { now }) {
      await zone.sensor.reports(18);
      await zone.heats({ by: now() + RETRY_MS });
    },
    async begin(zone) {
      await zone.sensor.reports(22);
      const off = await zone.stopsHeating();
      await zone.sensor.reports(18);
      return { shows: { heating: true }, ...minimumTime(zone.relay, off, FIVE_MINUTES_MS) };
    },
    async disturb(zone, scene) {
      await zone.window.opens();
      await isToldModes(zone, scene, "off", "auto");
      await zone.window.closes();
    },
  },
  "longest-run": {
    settings: { ...NO_MINIMUM_TIMES, max_on: "5m", max_on_rest: "125s", max_jump: 100 },
    prepare: warmUp,
    async begin(zone) {
      // The call begins after the reading and before the switch, so these two bound when its time is up.
      const cold = await zone.sensor.reports(18);
      const on = await zone.heats();
      return { shows: { reason: "max_on" }, at: cold + FIVE_MINUTES_MS, by: on + FIVE_MINUTES_MS + REACTION_MS };
    },
    disturb: (zone, scene) => freezesBriefly(zone, scene, 18),
  },
  rest: {
    settings: { ...NO_MINIMUM_TIMES, max_on: "25s", max_on_rest: "5m", max_jump: 100 },
    prepare: warmUp,
    async begin(zone) {
      const due = (await zone.sensor.reports(18)) + MOMENT_MS;
      const resting = await zone.shows({ reason: "max_on" }, { at: due, by: due + 2 * REACTION_MS });
      await zone.sensor.reports(22);
      const by = resting + FIVE_MINUTES_MS + REACTION_MS;
      return { shows: { reason: "satisfied" }, at: due + FIVE_MINUTES_MS, by };
    },
    async disturb(zone, scene) {
      await Promise.all([freezesBriefly(zone, scene, 22), isToldModes(zone, scene, "off", "auto")]);
    },
  },
  "fallback-period": {
    settings: { stale_after: "25s", fallback_duty: 0.4, fallback_period: "5m" },
    async begin(zone) {
      // The room is overheated, so that no minimum time keeps up an earlier call.
      const lost = (await zone.sensor.reports(35)) + MOMENT_MS;
      return { shows: { heating: true, reason: "fallback" }, at: lost + FIVE_MINUTES_MS };
    },
    async disturb(zone) {
      await zone.window.opens();
      await zone.isTold("mode", "off");
      await zone.shows({ heating: false, reason: "no_temperature" });
      await zone.isTold("mode", "auto");
    },
  },
  freshness: {
    settings: { ...NO_MINIMUM_TIMES, stale_after: "5m" },
    begin: async (zone) => ({ shows: { temperature: null }, at: (await zone.sensor.reports(18)) + FIVE_MINUTES_MS }),
    disturb: (zone) => zone.sensor.reports(3),
  },
  jump: {
    settings: { ...NO_MINIMUM_TIMES, jump_confirm: "5m" },
    async prepare(zone) {
      if (typeof zone.state?.temperature !== "number") await zone.sensor.reports(21);
    },
    async begin(zone) {
      const temperature = zone.state?.temperature === 8 ? 21 : 8;
      const probe = () => zone.sensor.reports(temperature);
      const at = (await probe()) + FIVE_MINUTES_MS;
      return { shows: { temperature }, at, by: at + REACTION_MS + 300, probe };
    },
    disturb: (zone) => zone.sensor.reports(-10),
  },
  override: {
    settings: { ...NO_MINIMUM_TIMES, override_duration: "5m" },
    prepare: warmUp,
    begin: async (zone) => ({ shows: { override: null }, at: (await zone.isTold("target", 25)) + FIVE_MINUTES_MS }),
    async disturb(zone, scene) {
      await zone.isTold("target", 31);
      await zone.isTold("override", { target: 25, duration: "soon" });
      await isToldModes(zone, scene, "away", "off", "auto");
    },
  },
};

function durationOf({ name }: Zone): Duration {
  return DURATIONS[name] as Duration;
}

/** The device is silent for long enough to be unknown, and then comes back in each way that it can. */
async function troubleDevice({ relay }: Zone, scene: Scene, began: Moment): Promise<void> {
  await relay.stopsAnswering();
  await scene.at(began + 3500);
  await relay.answersAgain();
  await inTurn(
    scene,
    () => relay.isSwitchedByHand(relay.isOn ? "off" : "on"),
    () => relay.sendsFullStatus(),
    () => relay.reboots(),
    () => relay.losesNetwork(),
    () => relay.returns(),
  );
}

async function disturb(zone: Zone, scene: Scene, began: Moment): Promise<void> {
  await scene.at(began + DISTURBED_AFTER_MS + MOMENT_MS);
  for (const junk of [85, null]) await zone.sensor.reports(junk);
  await durationOf(zone).disturb(zone, scene);
}

/** Runs every duration once. An end is not due before `meanwhile` is over, since that may hide it. */
async function runAll(scene: Scene, meanwhile: (began: Moment) => Promise<unknown>): Promise<void> {
  const { zones, now } = scene;
  await Promise.all(zones.map((zone) => durationOf(zone).prepare?.(zone, scene)));
  const began = now();
  const ends = await Promise.all(zones.map(async (zone) => ({ zone, ...(await durationOf(zone).begin(zone)) })));
  await meanwhile(began);
  const visible = now();
  const endings = ends.map(async ({ zone, shows, at, by = at + REACTION_MS, probe }) => {
    await scene.at(at - REACTION_MS);
    const ended = zone.shows(shows, { at, by: Math.max(by, visible + REACTION_MS) });
    await (probe ? whileRepeating(scene, probe, ended) : ended);
  });
  await Promise.all(endings);
}

const ZONES = Object.entries(DURATIONS).map(([name, { settings }], index) => [
  name,
  {
    ...ownDevice(index + 1),
    sensors: [{ topic: `sensors/${name}` }],
    windows: [{ topic: `contacts/${name}` }],
    ...settings,
  },
]);

check(
  "nothing-else-moves-the-end-of-a-zones-duration",
  ["C5", "C5.AC2", "C3", "C4", "C7", "C7.AC2", "E5", "B3", "B5", "D4", "G2"],
  { config: { defaults: null, zones: Object.fromEntries(ZONES) }, clock: FAST_CLOCK, expectedSeconds: 16 },
  async (scene) => {
    const { zones, broker, controller, at } = scene;
    await runAll(scene, (began) =>
      Promise.all(zones.flatMap((zone) => [troubleDevice(zone, scene, began), disturb(zone, scene, began)])),
    );
    await runAll(scene, async (began) => {
      await at(began + DISTURBED_AFTER_MS);
      await broker.stops();
      const up = await broker.returns();
      await controller.isOnline(up, { by: up + 3000 });
    });
  },
);
