import { check, type Relay, type Scene, type Zone } from "heating-harness/checks";
import { ownDevice, RETRY_MS } from "./support.ts";

check(
  "silent-probe-is-polled",
  ["B7"],
  {
    coveredByCorpus: true,
    config: {
      defaults: { poll_interval: "400ms", stale_after: "1600ms" },
      zones: { bathroom: { sensors: [{ shelly: "shellyplus1-0001", channel: 100 }] } },
    },
    startsItself: true,
    expectedSeconds: 3,
  },
  async ({ bathroom, controller }) => {
    await bathroom.sensor.changesSilently(21);
    const online = await controller.starts();
    const read = await bathroom.shows({ temperature: 21 }, { by: online + 2000 });
    await bathroom.keeps({ temperature: 21 }, { until: read + 2000 });
    const changed = await bathroom.sensor.changesSilently(18);
    await bathroom.heats({ by: changed + 1400 });
  },
);

check(
  "probe-is-asked-on-every-connection",
  ["B7"],
  {
    coveredByCorpus: true,
    config: {
      defaults: { poll_interval: "1h" },
      zones: { bathroom: { sensors: [{ shelly: "shellyplus1-0001", channel: 100 }] } },
    },
    expectedSeconds: 2,
  },
  async ({ broker, controller, traffic, eventually, now }) => {
    // Look for the request itself, because a device that reconnects sends its readings without being asked.
    const asks = () =>
      traffic.requests.filter(({ prefix, method }) => prefix === "shellyplus1-0001" && /\.GetStatus$/.test(method))
        .length;
    await eventually("the probe is asked", () => asks() > 0, { by: now() + 2000 });
    await broker.stops();
    const before = asks();
    const up = await broker.returns();
    const online = await controller.isOnline(up, { by: up + 3000 });
    await eventually("the probe is asked again", () => asks() > before, { by: online + 2000 });
  },
);

/** As when its will comes late. This goes over the device's connection, so that no earlier reply comes after it. */
async function isSaidToBeOffline({ device }: Relay, { beat, step }: Scene): Promise<unknown> {
  await beat();
  const topic = `${device.prefix}/online`;
  return step(`${topic} says false`, () => device.publish(topic, "false", { retain: true }));
}

const TROUBLES: Record<string, (relay: Relay, scene: Scene) => Promise<unknown>> = {
  silence: (relay) => relay.stopsAnswering(),
  errors: (relay) => relay.answersWithErrors(),
  offline: (relay) => relay.losesNetwork(),
  "power-cut": (relay) => relay.losesPower({ unnoticed: true }),
  "offline-with-errors": (relay, scene) => relay.answersWithErrors().then(() => isSaidToBeOffline(relay, scene)),
  "offline-and-silent": (relay, scene) => relay.stopsAnswering().then(() => isSaidToBeOffline(relay, scene)),
};

/** Ends the trouble, and then changes the probe and the relay in a way that only a poll can find. */
async function isPolledAgain(zone: Zone, { beat }: Scene, temperature: number): Promise<void> {
  const { sensor, relay } = zone;
  await relay.answersAgain();
  const back = await relay.returns();
  await beat();
  await sensor.changesSilently(temperature);
  await zone.shows({ temperature, relay: "off", faults: [] }, { by: back + RETRY_MS });
  const notify = relay.device.disturb({ effect: "drop", only: ({ topic }) => topic.endsWith("/events/rpc") });
  await sensor.changesSilently(temperature + 1);
  const on = await relay.isSwitchedByHand("on");
  await zone.shows({ temperature: temperature + 1 }, { by: on + RETRY_MS });
  await relay.turnsOff({ by: on + RETRY_MS });
  notify();
}

const TROUBLED_ZONES = Object.keys(TROUBLES).map((name, index) => {
  const device = ownDevice(index + 1);
  return [name, { ...device, sensors: [{ shelly: device.relay.shelly, channel: 100 }] }];
});

check(
  "polling-goes-on-after-any-trouble",
  ["B7", "E4", "A4", "G2"],
  {
    config: { defaults: { poll_interval: "700ms" }, zones: Object.fromEntries(TROUBLED_ZONES) },
    startsItself: true,
    expectedSeconds: 10,
  },
  async (scene) => {
    const { zones, broker, controller, at, now } = scene;
    const trouble = () => Promise.all(zones.map((zone) => TROUBLES[zone.name]?.(zone.relay, scene)));
    for (const { sensor } of zones) await sensor.changesSilently(21);
    await controller.starts();
    await Promise.all(zones.map((zone) => zone.shows({ relay: "off" })));
    await trouble();
    await at(now() + 3000);
    const offline = zones.filter(({ name }) => name.startsWith("offline-"));
    await Promise.all(offline.map((zone) => zone.shows({ relay: "offline" })));
    await Promise.all(zones.map((zone) => isPolledAgain(zone, scene, 22)));

    // This time, the connection is lost while a poll waits for its reply.
    await trouble();
    await at(now() + 900);
    await broker.stops();
    const up = await broker.returns();
    await controller.isOnline(up, { by: up + 3000 });
    await Promise.all(zones.map((zone) => isPolledAgain(zone, scene, 24)));
  },
);

const SHARED_PROBE = { sensors: [{ shelly: "shellyplus1-0001", channel: 100 }] };

check(
  "what-is-shared-is-polled-at-the-shortest-interval",
  ["B7", "E4"],
  {
    // The shortest interval is neither the first nor the last, nor the one under `defaults`.
    config: {
      boiler: {},
      defaults: { poll_interval: "1h" },
      zones: { bathroom: SHARED_PROBE, kitchen: { ...SHARED_PROBE, poll_interval: "500ms" }, bedroom: SHARED_PROBE },
    },
    expectedSeconds: 2,
  },
  async ({ kitchen, boiler }) => {
    await kitchen.shows({ relay: "off" });
    await boiler.stopsNotifying();
    for (const temperature of [21, 22]) {
      const changed = await kitchen.sensor.changesSilently(temperature);
      await kitchen.shows({ temperature }, { by: changed + 1500 });
    }
    await boiler.turnsOff({ by: (await boiler.isSwitchedByHand("on")) + 1500 });
  },
);
