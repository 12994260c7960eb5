import { check, including } from "heating-harness/checks";
import { minimumTime, savedReading, savedState, TWO_ROOMS } from "./support.ts";

check(
  "hysteresis-band-holds",
  ["C1", "C1.AC1", "C1.AC2"],
  { coveredByCorpus: true, expectedSeconds: 2 },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(19.71);
    await bathroom.shows({ temperature: 19.71, heating: false });
    await bathroom.sensor.reports(19.7);
    await bathroom.heats();
    await bathroom.relay.staysOn(async () => {
      await bathroom.sensor.reports(20.29);
      await bathroom.shows({ temperature: 20.29, heating: true });
    });
    await bathroom.sensor.reports(20.3);
    await bathroom.stopsHeating();
    await bathroom.relay.staysOff(async () => {
      await bathroom.sensor.reports(19.8);
      await bathroom.shows({ temperature: 19.8, heating: false });
    });

    // Inside the hysteresis band, a zone stays as it was, even if another rule switched it off.
    await bathroom.sensor.reports(19.7);
    await bathroom.heats();
    await bathroom.sensor.reports(20);
    await bathroom.isTold("mode", "off");
    await bathroom.stopsHeating();
    await bathroom.isTold("mode", "auto");
    await bathroom.shows({ temperature: 20, mode: "auto", heating: false });
  },
);

check(
  "band-keeps-another-rules-call",
  ["C1"],
  { coveredByCorpus: true, config: { zones: { bathroom: { target: 10 } } }, expectedSeconds: 2 },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(4);
    await bathroom.heats();
    await bathroom.shows({ reason: "frost" });
    await bathroom.relay.staysOn(async () => {
      await bathroom.sensor.reports(10);
      await bathroom.shows({ temperature: 10, heating: true });
    });
  },
);

check(
  "temperatures-are-compared-in-hundredths",
  ["C2"],
  {
    config: {
      zones: {
        bathroom: { target: 18.7, hysteresis: 0.2 },
        kitchen: {},
        // In binary floating point 20.2 − 0.1 is below 20.1, and 20.2 + 0.1 is not 20.3.
        bedroom: { target: 20.2, hysteresis: 0.1 },
      },
    },
  },
  async ({ bathroom, kitchen, bedroom }) => {
    for (const [room, cold, warm] of [
      [bathroom, 18.5, 18.9],
      [kitchen, 19.704, 20.296],
      [bedroom, 20.1, 20.3],
    ] as const) {
      await room.sensor.reports(cold);
      await room.heats();
      await room.sensor.reports(warm);
      await room.stopsHeating();
    }
    await kitchen.shows({ temperature: 20.3 });
  },
);

check(
  "mean-is-rounded-before-it-is-compared",
  ["C2"],
  { config: { zones: { bathroom: { sensors: ["a", "b", "c"].map((name) => ({ topic: `sensors/${name}` })) } } } },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(25.7);
    for (const place of [1, 2]) await bathroom.sensorAt(place).reports(19.7);
    await bathroom.shows({ temperature: 21.7, heating: false });
    await bathroom.sensor.reports(19.71);
    await bathroom.heats();
    await bathroom.shows({ temperature: 19.7 });
  },
);

check(
  "minimum-on-time-is-kept",
  ["C3"],
  {
    coveredByCorpus: true,
    config: { defaults: { min_on: "2s" }, zones: TWO_ROOMS },
    expectedSeconds: 3,
  },
  async ({ bathroom, kitchen }) => {
    await Promise.all([bathroom.sensor.reports(18), kitchen.sensor.reports(18)]);
    const [on, kitchenOn] = await Promise.all([bathroom.heats(), kitchen.heats()]);
    await kitchen.relay.staysOn(async () => {
      await Promise.all([bathroom.sensor.reports(22), kitchen.sensor.reports(22)]);
      await bathroom.shows({ heating: true, reason: "min_on" });
      await kitchen.sensor.reports(18);
      await bathroom.stopsHeating(minimumTime(bathroom.relay, on, 2000));
      await kitchen.keeps({ heating: true }, { until: kitchenOn + 2500 });
    });
  },
);

check(
  "minimum-off-time-is-kept",
  ["C4", "D6.AC3"],
  { coveredByCorpus: true, config: { defaults: { min_off: "2s" }, zones: TWO_ROOMS }, expectedSeconds: 3 },
  async ({ bathroom, kitchen, controller }) => {
    await Promise.all([bathroom.sensor.reports(18), kitchen.sensor.reports(18)]);
    await Promise.all([bathroom.heats(), kitchen.heats()]);
    await Promise.all([bathroom.sensor.reports(22), kitchen.isTold("mode", "off")]);
    const [off, kitchenOff] = await Promise.all([bathroom.stopsHeating(), kitchen.stopsHeating()]);
    await Promise.all([bathroom.sensor.reports(18), kitchen.isTold("mode", "auto")]);
    const waiting = { heating: false, reason: "min_off" };
    await controller.shows({ bathroom: waiting, kitchen: waiting });
    await Promise.all([
      bathroom.heats(minimumTime(bathroom.relay, off, 2000)),
      kitchen.heats(minimumTime(kitchen.relay, kitchenOff, 2000)),
    ]);
  },
);

check(
  "renewals-leave-the-minimum-time-alone",
  ["C5.AC1"],
  { coveredByCorpus: true, config: { defaults: { min_on: "3s", relay_timer: "2s" } }, expectedSeconds: 4 },
  async ({ bathroom }) => {
    await bathroom.sensor.reports(18);
    const on = await bathroom.heats();
    await bathroom.sensor.reports(22);
    await bathroom.stopsHeating(minimumTime(bathroom.relay, on, 3000));
  },
);

check("no-temperature-means-off", ["C6.AC1"], { coveredByCorpus: true }, async ({ bathroom, now, expect }) => {
  const unknown = { temperature: null, heating: false, reason: "no_temperature", faults: ["no_temperature"] };
  await bathroom.shows(unknown);
  await bathroom.keeps(unknown, { until: now() + 1000 });
  const asked = bathroom.relay.requests.some(({ on }) => on === true);
  expect('no "on" was sent', !asked, asked ? "one was" : "none was");
  await bathroom.sensor.reports(18);
  await bathroom.heats();
});

check(
  "fallback-duty-cycles",
  ["C7.AC1", "C7.AC3"],
  {
    coveredByCorpus: true,
    config: { defaults: { fallback_duty: 0.3, fallback_period: "4s", stale_after: "1200ms", min_off: "5m" } },
    expectedSeconds: 6,
  },
  async ({ bathroom, at }) => {
    await bathroom.shows({ reason: "fallback" });
    const lost = (await bathroom.sensor.reports(22)) + 1200;
    await bathroom.shows({ temperature: 22, heating: false, reason: "satisfied" });
    // Wait first, because an "on" that the fallback sent at start-up may still be on its way to the relay.
    await at(lost - 700);
    await bathroom.stopsHeating();
    await bathroom.heats({ at: lost });
    await bathroom.stopsHeating({ at: lost + 1200 });
    await bathroom.shows({ reason: "fallback", faults: including("no_temperature") });
    await bathroom.heats({ at: lost + 4000 });
  },
);

check(
  "start-up-owes-no-minimum-time",
  ["C8.AC1", "C8.AC2", "C8.AC4"],
  {
    coveredByCorpus: true,
    config: { defaults: { min_on: "5m", min_off: "5m" }, zones: TWO_ROOMS },
    startsItself: true,
  },
  async ({ bathroom, kitchen, controller }) => {
    await bathroom.relay.isSwitchedByHand("on");
    const online = await controller.starts();
    await bathroom.stopsHeating({ by: online + 2000 });
    await kitchen.shows({ relay: "off" }, { by: online + 2000 });
    await kitchen.sensor.reports(20);
    await kitchen.shows({ temperature: 20, heating: false });
    for (const room of [bathroom, kitchen]) {
      await room.sensor.reports(18);
      await room.heats();
    }
  },
);

check(
  "start-up-adopts-a-relay-that-should-be-on",
  ["C8.AC3"],
  { coveredByCorpus: true, startsItself: true },
  async ({ bathroom, controller, stateFile, now }) => {
    await stateFile.isReplacedBy(savedState({ bathroom: savedReading(1, 18, await controller.unixMsAt(now())) }));
    const found = await bathroom.relay.isSwitchedByHand("on");
    await bathroom.relay.staysOn(async () => {
      const online = await controller.starts();
      await bathroom.relay.hasNewTimer(found, { by: online + 2000 });
      await bathroom.heats();
    });
  },
);

check("switches-are-logged", ["C9"], async ({ bathroom, output }) => {
  await bathroom.sensor.reports(18);
  await output.hasLineWith("bathroom", "demand");
  await bathroom.isTold("mode", "off");
  await output.hasLineWith("bathroom", "mode_off");
});
