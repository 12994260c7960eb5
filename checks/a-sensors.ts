import { check } from "heating-harness/checks";
import { notification, SHARED, whileRepeating } from "./support.ts";

check(
  "shelly-reading-is-taken-in-every-form",
  ["A6.AC1", "A6.AC3"],
  { coveredByCorpus: true, config: { zones: { bathroom: { sensors: [{ shelly: "shellyplus1-0001", channel: 0 }] } } } },
  async ({ bathroom, broker }) => {
    const forms = [
      (status: object) => ["events/rpc", notification({ "temperature:0": status })] as const,
      (status: object) => ["events/rpc", notification({ "temperature:0": status }, "NotifyFullStatus")] as const,
      (status: object) => ["status/temperature:0", status] as const,
    ];
    let tC = 17;
    for (const form of forms) {
      for (const id of [{ id: 0 }, {}]) {
        const [topic, payload] = form({ ...id, tC, tF: Math.round(tC * 18 + 320) / 10 });
        await broker.carries(`shellyplus1-0001/${topic}`, payload);
        await bathroom.shows({ temperature: tC });
        tC += 0.5;
      }
    }
    await bathroom.heats();
  },
);

check(
  "probes-on-one-device-are-told-apart",
  ["A6.AC2"],
  {
    coveredByCorpus: true,
    config: {
      zones: {
        bathroom: { sensors: [{ shelly: SHARED, channel: 100 }] },
        kitchen: { sensors: [{ shelly: SHARED, channel: 101 }] },
      },
    },
  },
  async ({ bathroom, kitchen }) => {
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.keeps({ temperature: 18 }, async () => {
      await kitchen.sensor.reports(22);
      await kitchen.shows({ temperature: 22, heating: false });
    });
  },
);

check(
  "only-the-configured-component-is-a-reading",
  ["A6.AC4", "A6.AC5"],
  {
    config: {
      defaults: { stale_after: "1500ms" },
      zones: {
        bathroom: { sensors: [{ shelly: SHARED, channel: 0 }] },
        kitchen: { sensors: [{ shelly: SHARED, channel: 100, poll: false }] },
        bedroom: { sensors: [{ shelly: SHARED, channel: 100 }] },
      },
    },
    expectedSeconds: 2,
  },
  async (scene) => {
    const { bathroom, kitchen, bedroom, step } = scene;
    await kitchen.sensor.reports(22);
    // A notification reaches each user of its component, whether or not that one polls it.
    await Promise.all([kitchen, bedroom].map((zone) => zone.shows({ temperature: 22 })));
    const { channel, device } = bathroom.relay;
    const read = await bathroom.sensor.reports(21);
    await bathroom.shows({ temperature: 21 });
    const chatter = () =>
      step("the device reports its own heat, humidity, another probe and a delta without tC", async () => {
        await channel.reportsOwnTemperature(26);
        await device.notify({ "humidity:0": { id: 0, rh: 25 }, "temperature:1": { id: 1, tC: 24 } });
        await device.notify({ "temperature:0": { id: 0, errors: null } });
      });
    await whileRepeating(scene, chatter, bathroom.shows({ temperature: null }, { at: read + 1500 }));
    for (const temperature of [24, 25, 26]) bathroom.neverShowed({ temperature });
  },
);

check(
  "plain-sensors-are-read",
  ["A7"],
  {
    coveredByCorpus: true,
    config: {
      zones: {
        bathroom: { sensors: [{ topic: "shellies/ht/sensor/temperature" }] },
        kitchen: { sensors: [{ topic: "zigbee2mqtt/kitchen", field: "temperature" }] },
        bedroom: { sensors: [{ topic: "zigbee2mqtt/bedroom", field: "air.celsius" }] },
      },
    },
  },
  async ({ bathroom, kitchen, bedroom, controller }) => {
    await bathroom.sensor.sends("18.5");
    await kitchen.sensor.sends('{"battery": 90, "temperature": 18.5}');
    await bedroom.sensor.sends('{"air": {"celsius": 25}, "air.celsius": 19}');
    await controller.shows({
      bathroom: { temperature: 18.5 },
      kitchen: { temperature: 18.5 },
      bedroom: { temperature: 19 },
    });
    await bathroom.heats();
    await bathroom.sensor.sends("2.1e1");
    await bathroom.shows({ temperature: 21 });
  },
);

check("sleeping-sensor-keeps-its-reading", ["A8"], async ({ bathroom, broker }) => {
  bathroom.sensor.runsOnUsb();
  await bathroom.sensor.reports(18);
  await bathroom.heats();
  await bathroom.keeps({ temperature: 18, faults: [] }, () =>
    broker.carries("shellyhtg3-0001/online", "false", { retain: true }),
  );
});
