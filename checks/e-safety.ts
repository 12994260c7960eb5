import { check, without } from "heating-harness/checks";
import { expectNone, LONG_MINIMUM_TIMES, SHARED, THREE_ROOMS, TWO_ROOMS, WITH_WINDOW } from "./support.ts";

check(
  "every-on-carries-the-timer",
  ["E1.AC1", "E1.AC3"],
  {
    coveredByCorpus: true,
    config: { zones: { bathroom: { relay_timer: "15m" }, kitchen: { relay_timer: "90500ms" } } },
  },
  async ({ bathroom, kitchen, expect }) => {
    for (const [room, seconds] of [
      [bathroom, 900],
      [kitchen, 90.5],
    ] as const) {
      await room.sensor.reports(18);
      await room.heats();
      await room.relay.isSwitchedByHand("off");
      await room.heats();
      await room.sensor.reports(22);
      await room.stopsHeating();
      const wrong = room.relay.requests.filter(({ on, timerS }) => timerS !== (on ? seconds : undefined));
      expectNone({ expect }, `every "on" has toggle_after ${seconds}, and no "off" has one`, wrong);
    }
  },
);

check(
  "dead-controller-means-heating-off",
  ["E1.AC2"],
  {
    verification: "When the controller is killed, the relays go off by their own timers.",
    config: { defaults: { relay_timer: "2s" } },
    expectedSeconds: 3,
  },
  async ({ bathroom, controller }) => {
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    const killed = await controller.isKilled();
    await bathroom.relay.turnsOff({ by: killed + 2000 });
  },
);

check(
  "timer-is-renewed-in-time",
  ["E2", "E1.AC1"],
  { coveredByCorpus: true, config: { defaults: { relay_timer: "2s" } }, expectedSeconds: 5 },
  async ({ bathroom, expect }) => {
    await bathroom.sensor.reports(18);
    const on = await bathroom.heats();
    await bathroom.relay.staysOn({ until: on + 4200 });
    const wrong = bathroom.relay.requests.filter(({ on, timerS }) => on && timerS !== 2);
    expectNone({ expect }, "every renewal has toggle_after 2", wrong);
  },
);

check(
  "relay-is-switched-on-again-after-a-power-cut",
  ["E3.AC1"],
  { coveredByCorpus: true, config: { defaults: LONG_MINIMUM_TIMES } },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    for (const unnoticed of [false, true]) {
      await bathroom.relay.losesPower({ unnoticed });
      const back = await bathroom.relay.returns();
      await bathroom.heats({ by: back + 2000 });
    }
  },
);

check(
  "wall-switch-is-corrected",
  ["E3.AC2"],
  { coveredByCorpus: true, config: { defaults: LONG_MINIMUM_TIMES, zones: TWO_ROOMS } },
  async ({ bathroom, kitchen }) => {
    await bathroom.sensor.reports(22);
    await bathroom.shows({ temperature: 22, relay: "off" });
    await bathroom.relay.isSwitchedByHand("on");
    await bathroom.stopsHeating();
    await kitchen.sensor.reports(18);
    await kitchen.heats();
    await kitchen.relay.isSwitchedByHand("off");
    await kitchen.heats();
  },
);

const ON_ONE_DEVICE = Object.fromEntries(
  Object.keys(THREE_ROOMS).map((name, index) => [
    name,
    { sensors: [{ shelly: SHARED, channel: 100 + index, poll: false }] },
  ]),
);

check(
  "rebooted-relay-gets-a-new-timer",
  ["E3", "E3.AC3", "A2", "A6"],
  { config: { zones: ON_ONE_DEVICE }, expectedSeconds: 2 },
  async ({ zones, bathroom, step, beat }) => {
    const relays = zones.map(({ relay }) => relay);
    await Promise.all(zones.map((zone) => zone.sensor.reports(18)));
    await Promise.all(zones.map((zone) => zone.heats()));
    const rebooted = await bathroom.relay.reboots({ fullStatus: false });
    await Promise.all(relays.map((relay) => relay.hasNewTimer(rebooted, { by: rebooted + 2100 })));
    await beat();
    // One message tells of every relay and every probe of the device.
    await step("the relays lose their timers", () =>
      Promise.all(relays.map(({ channel }) => channel.set(true, { source: "init" }))),
    );
    for (const { sensor } of zones) await sensor.changesSilently(17);
    const announced = await bathroom.relay.sendsFullStatus();
    await Promise.all(zones.flatMap((zone) => [zone.relay.hasNewTimer(announced), zone.shows({ temperature: 17 })]));
    await beat();
    const { device } = bathroom.relay;
    await step("all the relays go off, and one notification says so", async () => {
      const notifyAgain = device.disturb({ effect: "drop", only: ({ topic }) => topic.endsWith("/events/rpc") });
      await Promise.all(relays.map(({ channel }) => channel.wallSwitch(false)));
      notifyAgain();
      await device.notify(
        Object.fromEntries(relays.map(({ channel: { id } }) => [`switch:${id}`, { id, output: false }])),
      );
    });
    await Promise.all(relays.map((relay) => relay.turnsOn()));
  },
);

check(
  "change-while-offline-is-made-up-for",
  ["E3.AC4"],
  { coveredByCorpus: true, config: { zones: TWO_ROOMS } },
  async ({ bathroom, kitchen, controller }) => {
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await bathroom.relay.losesNetwork();
    await bathroom.shows({ relay: "offline" });
    await bathroom.sensor.reports(22);
    await kitchen.sensor.reports(18);
    await controller.shows({ bathroom: { heating: false }, kitchen: { heating: true } });
    const back = await bathroom.relay.returns();
    await bathroom.stopsHeating({ by: back + 2000 });
    await kitchen.heats({ by: back + 2000 });
  },
);

check(
  "unannounced-change-is-found-by-polling",
  ["E4"],
  { coveredByCorpus: true, config: { defaults: { poll_interval: "500ms" } }, expectedSeconds: 2 },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(22);
    await bathroom.shows({ temperature: 22, relay: "off" });
    await bathroom.relay.stopsNotifying();
    const on = await bathroom.relay.isSwitchedByHand("on");
    await bathroom.relay.turnsOff({ by: on + 1500 });
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    const off = await bathroom.relay.isSwitchedByHand("off");
    await bathroom.relay.turnsOn({ by: off + 1500 });
  },
);

check(
  "longest-run-is-followed-by-a-rest",
  ["E5"],
  {
    coveredByCorpus: true,
    config: { defaults: { max_on: "1500ms", max_on_rest: "1500ms", min_on: "5m" }, zones: TWO_ROOMS },
    expectedSeconds: 5,
  },
  async ({ bathroom, kitchen }) => {
    // The call for heat begins after the reading and before the switch, so these two bound when its time is up.
    const cold = await bathroom.sensor.reports(18);
    await kitchen.sensor.reports(3);
    const [on, frostOn] = await Promise.all([bathroom.heats(), kitchen.heats()]);
    const [off] = await Promise.all([
      bathroom.stopsHeating({ at: cold + 1500, by: on + 2500 }),
      kitchen.stopsHeating({ at: cold + 1500, by: frostOn + 2500 }),
    ]);
    await bathroom.shows({ reason: "max_on", faults: ["max_on"] });
    const again = await bathroom.heats({ at: cold + 3000, by: off + 2500 });
    await bathroom.shows({ reason: "demand", faults: [] });
    await bathroom.stopsHeating({ at: cold + 4500, by: again + 2500 });
  },
);

check(
  "limits-end-when-the-temperature-does",
  ["E6", "E7"],
  { config: { defaults: { stale_after: "1500ms" }, zones: TWO_ROOMS }, expectedSeconds: 2 },
  async ({ bathroom, kitchen, controller }) => {
    await bathroom.sensor.reports(31);
    const read = await kitchen.sensor.reports(3);
    await controller.shows({ bathroom: { faults: ["over_temperature"] }, kitchen: { faults: ["frost"] } });
    const unknown = { faults: ["no_temperature", "sensor_stale"] };
    await controller.shows({ bathroom: unknown, kitchen: unknown }, { by: read + 2500 });
    // These readings lie inside the release bands, where a wrongly remembered condition would still hold.
    await Promise.all([bathroom.sensor.reports(29.5), kitchen.sensor.reports(5.5)]);
    await controller.shows({ bathroom: { temperature: 29.5, faults: [] }, kitchen: { temperature: 5.5, faults: [] } });
  },
);

check(
  "upper-limit-overrules-the-target",
  ["E6"],
  {
    coveredByCorpus: true,
    config: { defaults: { max_temperature: 24, min_on: "5m" }, zones: { bathroom: { target: 28 } } },
  },
  async ({ bathroom }) => {
    const tooHot = { heating: false, reason: "over_temperature", faults: ["over_temperature"] };
    await bathroom.sensor.reports(24);
    await bathroom.heats();
    await bathroom.sensor.reports(24.1);
    await bathroom.stopsHeating();
    await bathroom.shows(tooHot);
    await bathroom.keeps(tooHot, () => bathroom.sensor.reports(23.1));
    await bathroom.sensor.reports(23);
    await bathroom.heats();
    await bathroom.shows({ faults: [] });
  },
);

check(
  "frost-protection-overrules-everything",
  ["E7"],
  { coveredByCorpus: true, config: { defaults: LONG_MINIMUM_TIMES, zones: { bathroom: WITH_WINDOW } } },
  async ({ bathroom }) => {
    const freezing = { heating: true, reason: "frost", faults: ["frost"] };
    await bathroom.sensor.reports(10);
    await bathroom.heats();
    await bathroom.isTold("mode", "off");
    await bathroom.window.opens();
    await bathroom.stopsHeating();
    await bathroom.sensor.reports(5);
    await bathroom.shows({ temperature: 5, heating: false, faults: without("frost") });
    await bathroom.sensor.reports(4.9);
    await bathroom.heats();
    await bathroom.shows(freezing);
    await bathroom.keeps(freezing, () => bathroom.sensor.reports(5.9));
    await bathroom.sensor.reports(6);
    await bathroom.stopsHeating();
    await bathroom.shows({ reason: "mode_off", faults: [] });
  },
);
