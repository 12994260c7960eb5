/** Nothing but its own rule moves the end of a duration. Each zone meets another disturbance while one runs. */
import { check, type Scene, type Zone } from "heating-harness/checks";
import { minimumTime, notification, ownDevice } from "./support.ts";

type Disturbances = Record<string, (zone: Zone, scene: Scene) => Promise<unknown>>;

const OF_THE_RELAY: Disturbances = {
  async "wall-switch"({ relay }) {
    await relay.isSwitchedByHand(relay.isOn ? "off" : "on");
  },
  reboot: ({ relay }) => relay.reboots(),
  "full-status"({ relay: { device } }, { broker }) {
    const frame = notification(device.status(), "NotifyFullStatus");
    return broker.carries(`${device.prefix}/events/rpc`, JSON.stringify(frame));
  },
  async offline({ relay }, { beat }) {
    await relay.losesNetwork();
    await beat();
    await relay.returns();
  },
};

/** None of these is in force for long enough to decide anything when the duration ends. */
const OF_THE_USER: Disturbances = {
  async override(zone, { beat }) {
    await zone.isTold("target", 20.5);
    await beat();
    await zone.isTold("override", "clear");
  },
  async "same-mode"(zone) {
    await zone.isTold("mode", "auto");
  },
};

/** A zone for each disturbance, with a device and a window of its own. */
function zonesFor(disturbances: Disturbances): Record<string, object> {
  const zones = Object.keys(disturbances).map((name, index) => [
    name,
    { ...ownDevice(index + 1), sensors: [{ topic: `sensors/${name}` }], windows: [{ topic: `contacts/${name}` }] },
  ]);
  return Object.fromEntries(zones);
}

const MINIMUM_MS = 4000;
const IN_A_MINIMUM_TIME = { ...OF_THE_RELAY, ...OF_THE_USER };

check(
  "readings-polls-and-corrections-leave-the-minimum-time-alone",
  ["C5", "C5.AC2", "C3", "C4"],
  {
    config: { defaults: { min_on: "4s", min_off: "4s", poll_interval: "1s" }, zones: zonesFor(IN_A_MINIMUM_TIME) },
    expectedSeconds: 9,
  },
  async (scene) => {
    /** Returns the moment of the switch that ends the minimum time. */
    async function waitOut(zone: Zone, switched: number, heating: boolean): Promise<number> {
      const end = minimumTime(zone.relay, switched, MINIMUM_MS);
      const disturb = async (): Promise<void> => {
        await zone.sensor.reports(heating ? 18 : 22);
        await scene.at(switched + MINIMUM_MS / 2);
        await IN_A_MINIMUM_TIME[zone.name]?.(zone, scene);
        await zone.sensor.reports(heating ? 18 : 22);
      };
      await Promise.all([zone.shows({ heating }, end), disturb()]);
      return heating ? zone.heats() : zone.stopsHeating();
    }
    const runs = scene.zones.map(async (zone) => {
      await zone.shows({ relay: "off" });
      await zone.sensor.reports(18);
      const off = await waitOut(zone, await zone.heats(), false);
      await waitOut(zone, off, true);
    });
    await Promise.all(runs);
  },
);

const IN_A_PERIOD: Disturbances = {
  ...OF_THE_RELAY,
  ...OF_THE_USER,
  window: (zone) => zone.window.opens(),
  implausible: (zone) => zone.sensor.reports(85),
  async "mode-off"(zone, { beat }) {
    await zone.isTold("mode", "off");
    await zone.shows({ heating: false, reason: "no_temperature" });
    await beat();
    await zone.isTold("mode", "auto");
  },
};

check(
  "fallback-yields-only-to-mode-off",
  ["C7", "C7.AC1", "C7.AC2"],
  {
    config: {
      defaults: { fallback_duty: 0.25, fallback_period: "6s", stale_after: "2s", min_on: "5m", min_off: "5m" },
      zones: zonesFor(IN_A_PERIOD),
    },
    expectedSeconds: 8,
  },
  async (scene) => {
    const runs = scene.zones.map(async (zone) => {
      // The room is overheated, so that no minimum time keeps up the fallback from the start.
      const lost = (await zone.sensor.reports(35)) + 2000;
      await zone.shows({ temperature: 35, heating: false });
      await zone.shows({ heating: true, reason: "fallback" }, { at: lost });
      await zone.shows({ heating: false, reason: "fallback" }, { at: lost + 1500 });
      await scene.at(lost + 3000);
      await Promise.all([IN_A_PERIOD[zone.name]?.(zone, scene), zone.shows({ heating: true }, { at: lost + 6000 })]);
      await zone.isTold("mode", "off");
      await zone.shows({ heating: false, reason: "no_temperature" });
    });
    await Promise.all(runs);
  },
);
