import { check, including, without } from "heating-harness/checks";
import { expectOnlyAllowedMessages, notification, ownDevice, SHARED, TWO_ROOMS } from "./support.ts";

check(
  "relays-are-switched-by-rpc",
  ["A1.AC1", "A1.AC3", "A1.AC4"],
  { verification: "A cold room is heated, a warm one is not, and nothing else is touched.", startsItself: true },
  async (scene) => {
    const { bathroom, controller, step, expect } = scene;
    const lamp = bathroom.relay.device.channel(3);
    await step("a lamp on channel 3 is on", () => lamp.set(true));
    await controller.starts();
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.sensor.reports(22);
    await bathroom.stopsHeating();

    expect("the lamp is still on", lamp.output, lamp.output ? "on" : "off");
    expectOnlyAllowedMessages(scene);
  },
);

check(
  "any-topic-prefix-works",
  ["A1.AC2"],
  {
    coveredByCorpus: true,
    config: {
      zones: {
        bathroom: {
          sensors: [{ shelly: "house/ground floor/sensor (1)", channel: 0 }],
          relay: { shelly: "house/ground floor/relay", channel: 2 },
        },
      },
    },
  },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.relay.isSwitchedByHand("off");
    await bathroom.heats();
    await bathroom.relay.losesPower();
    await bathroom.shows({ relay: "offline" });
  },
);

check(
  "zones-on-one-device-are-independent",
  ["A2"],
  { coveredByCorpus: true, config: { defaults: { min_off: "5m" }, zones: TWO_ROOMS }, expectedSeconds: 2 },
  async ({ bathroom, kitchen }) => {
    await kitchen.sensor.reports(22);
    await kitchen.shows({ temperature: 22, relay: "off" });
    await kitchen.keeps({ heating: false, relay: "off" }, async () => {
      await bathroom.sensor.reports(18);
      await bathroom.heats();
      await bathroom.sensor.reports(22);
      await bathroom.stopsHeating();
    });
    await bathroom.keeps({ heating: false, relay: "off" }, async () => {
      await kitchen.sensor.reports(18);
      await kitchen.heats();
    });
  },
);

check("delta-without-output-changes-nothing", ["A3.AC1"], { coveredByCorpus: true }, async ({ bathroom, step }) => {
  const { channel, device } = bathroom.relay;
  await bathroom.sensor.reports(18);
  await bathroom.heats();
  await bathroom.keeps({ relay: "on" }, async () => {
    await step("the relay reports its energy", () => channel.reportsEnergy());
    await step("the relay reports no power drawn", () => device.notify({ "switch:0": { id: 0, apower: 0 } }));
    await step("the relay reports something else", () => device.notify({ sys: { uptime: 60 } }));
  });
});

check(
  "contradicting-status-topic-is-ignored",
  ["A3.AC2"],
  { coveredByCorpus: true },
  async ({ bathroom, broker, step }) => {
    await step("the status topic starts to lie", () => bathroom.relay.device.contradictStatus());
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.keeps({ relay: "on" }, () => broker.carries(`${SHARED}/status/switch:0`, { id: 0, output: false }));
    await bathroom.sensor.reports(22);
    await bathroom.stopsHeating();
  },
);

check("reply-alone-confirms-even-twice", ["A3", "A3.AC3"], { coveredByCorpus: true }, async ({ bathroom, step }) => {
  await step("every message of the relay's arrives twice", () =>
    bathroom.relay.device.disturb({ effect: "duplicate", direction: "out" }),
  );
  await bathroom.sensor.reports(18);
  await bathroom.heats();
  await bathroom.keeps({ relay: "on", faults: [] });
  await bathroom.relay.stopsNotifying();
  await bathroom.sensor.reports(22);
  await bathroom.stopsHeating();
});

/** A zone for each kind of notification, with its relay and its sensor on a device of its own. */
const NOTIFIED = Object.fromEntries(
  ["NotifyStatus", "NotifyFullStatus"].map((method, index) => {
    const { relay } = ownDevice(index + 1);
    return [method, { relay, sensors: [{ shelly: relay.shelly, channel: 0 }] }];
  }),
);

check(
  "retained-notification-confirms-nothing",
  ["A3", "A5", "B8"],
  { config: { zones: NOTIFIED }, startsItself: true, expectedSeconds: 3 },
  async ({ zones, broker, controller }) => {
    for (const { name, relay } of zones) {
      await relay.stopsAnswering();
      const frame = notification({ "switch:0": { output: true }, "temperature:0": { tC: 17 } }, name);
      await broker.carries(`${relay.device.prefix}/events/rpc`, frame, { retain: true });
    }
    await controller.starts();
    const recoveries = zones.map(async (zone) => {
      await zone.shows({ relay: "unknown" });
      await zone.keeps({ relay: "unknown", temperature: null });
      const answering = await zone.relay.answersAgain();
      await zone.shows({ relay: "off", faults: without("relay_unresponsive") }, { by: answering + 4000 });
      zone.neverShowed({ relay: "on" });
    });
    await Promise.all(recoveries);
  },
);

check(
  "offline-device-is-shown-and-recovers",
  ["A4.AC1", "A4.AC2"],
  {
    verification: "Two zones on one device both show it offline, and both recover.",
    config: { zones: { ...TWO_ROOMS, bedroom: ownDevice(3) } },
  },
  async ({ bathroom, kitchen, bedroom, controller }) => {
    for (const room of [bathroom, kitchen]) {
      await room.sensor.reports(18);
      await room.heats();
    }
    await bathroom.relay.losesPower();
    const offline = { relay: "offline", faults: including("relay_offline") } as const;
    await controller.shows({ bathroom: offline, kitchen: offline });
    await bedroom.sensor.reports(18);
    await bedroom.heats();
    await bedroom.shows({ faults: [] });

    const back = await bathroom.relay.returns();
    for (const room of [bathroom, kitchen]) {
      await room.heats({ by: back + 2000 });
      await room.shows({ faults: without("relay_offline") });
    }
  },
);

check(
  "device-marked-offline-is-controlled-again",
  ["A4.AC3", "E4"],
  { coveredByCorpus: true, config: { zones: { bathroom: {}, kitchen: { ...ownDevice(2), poll_interval: "500ms" } } } },
  async ({ bathroom, kitchen, broker, controller, step, beat }) => {
    await controller.shows({ bathroom: { relay: "off" }, kitchen: { relay: "off" } });
    await broker.carries(`${SHARED}/online`, "false", { retain: true });
    const marked = await broker.carries("shellyplus1-0002/online", "false", { retain: true });
    await beat();
    await step("the bathroom's device sends a notification", () => bathroom.relay.channel.reportsEnergy());
    await bathroom.shows({ faults: without("relay_offline") });
    await kitchen.shows({ relay: "off", faults: without("relay_offline") }, { by: marked + 1500 });
    for (const room of [bathroom, kitchen]) {
      await room.sensor.reports(18);
      await room.heats();
    }
  },
);

check(
  "lost-request-is-repeated",
  ["A5.AC1", "A3"],
  { coveredByCorpus: true, expectedSeconds: 3 },
  async ({ bathroom }) => {
    await bathroom.shows({ relay: "off" });
    await bathroom.relay.losesNextSet();
    const cold = await bathroom.sensor.reports(18);
    const asked = await bathroom.relay.isAsked("on", cold);
    const switched = await bathroom.heats({ by: asked + 3000 });
    bathroom.neverShowed({ relay: "on" }, switched);
  },
);

check(
  "silent-device-is-shown-and-delays-nobody",
  ["A5.AC2", "A5.AC4"],
  { coveredByCorpus: true, config: { zones: { bathroom: {}, kitchen: ownDevice(2) } }, expectedSeconds: 4 },
  async ({ bathroom, kitchen }) => {
    await bathroom.shows({ relay: "off" });
    await bathroom.relay.stopsAnswering();
    const asked = await bathroom.relay.isAsked("on", await bathroom.sensor.reports(18));
    await kitchen.sensor.reports(18);
    await kitchen.heats();
    await bathroom.shows({ relay: "unknown", faults: including("relay_unresponsive") }, { by: asked + 3000 });
    await kitchen.shows({ relay: "on", faults: [] });
    const answering = await bathroom.relay.answersAgain();
    await bathroom.heats({ by: answering + 3000 });
    await bathroom.shows({ faults: [] });
  },
);

check(
  "error-reply-confirms-nothing",
  ["A5.AC3", "A1.AC5"],
  { coveredByCorpus: true, expectedSeconds: 4 },
  async ({ bathroom, now }) => {
    await bathroom.shows({ relay: "off" });
    await bathroom.relay.answersWithErrors();
    await bathroom.relay.isAsked("on", await bathroom.sensor.reports(18));
    await bathroom.shows({ faults: including("relay_unresponsive") });
    // This lasts long enough for a controller that retries without a pause to exceed the broker's rate limit.
    await bathroom.keeps({ faults: including("relay_unresponsive") }, { until: now() + 1800 });
    bathroom.neverShowed({ relay: "on" });
    const answering = await bathroom.relay.answersAgain();
    await bathroom.heats({ by: answering + 3000 });
  },
);

check("device-that-is-offline-at-start-is-shown", ["A4"], { startsItself: true }, async ({ bathroom, controller }) => {
  await bathroom.relay.losesPower();
  await controller.starts();
  await bathroom.shows({ relay: "offline", faults: including("relay_offline") });
  await bathroom.sensor.reports(18);
  await bathroom.heats({ by: (await bathroom.relay.returns()) + 2000 });
});

check(
  "failed-poll-is-repeated",
  ["A5"],
  // The interval is long, so that the next regular poll cannot be mistaken for the repeat.
  { config: { defaults: { poll_interval: "5s" } }, expectedSeconds: 6 },
  async ({ bathroom }) => {
    await bathroom.shows({ relay: "off" });
    const refusing = await bathroom.relay.answersWithErrors();
    await bathroom.shows({ faults: including("relay_unresponsive") }, { by: refusing + 7000 });
    const answering = await bathroom.relay.answersAgain();
    await bathroom.shows({ faults: without("relay_unresponsive") }, { by: answering + 3000 });
  },
);

check(
  "failed-renewal-is-repeated-although-polls-succeed",
  ["A5", "E2"],
  {
    // The timer is long, so that the next regular renewal cannot be mistaken for the repeat.
    config: {
      defaults: { relay_timer: "13s", poll_interval: "500ms" },
      zones: { bathroom: {}, kitchen: ownDevice(2) },
    },
    expectedSeconds: 7,
  },
  async ({ zones, bathroom, kitchen, now }) => {
    await Promise.all(zones.map((zone) => zone.sensor.reports(18)));
    await Promise.all(zones.map((zone) => zone.heats()));
    await kitchen.relay.answersWithErrors("Switch.Set");
    const failing = await bathroom.relay.losesNextSet();
    const renewals = zones.map(async ({ relay }) => {
      const failed = await relay.isAsked("on", failing, { by: now() + 13_000 });
      await relay.isAsked("on", failed, { by: failed + 3000 });
    });
    await Promise.all(renewals);
  },
);
