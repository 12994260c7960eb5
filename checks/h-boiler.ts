import { check, EARLY_MS, type Moment, REACTION_MS, type Zone } from "heating-harness/checks";
import { minimumTime, ownDevice, startBoiler, TWO_ROOMS, WITH_WINDOW, withBoiler } from "./support.ts";

check(
  "boiler-waits-for-the-valve",
  ["H1.AC1", "I1.AC1"],
  {
    coveredByCorpus: true,
    needs: ["start", "status"],
    config: withBoiler({ valve_travel: "1500ms" }),
    expectedSeconds: 3,
  },
  async ({ bathroom, boiler, commands }) => {
    await bathroom.sensor.reports(18);
    const opened = await bathroom.heats();
    await boiler.turnsOn({ at: opened + 1500 });
    await commands.statusPrints({ boiler: { relay: "on", faults: [] } });
  },
);

check(
  "boiler-needs-a-confirmed-valve",
  ["H1.AC2"],
  {
    coveredByCorpus: true,
    config: withBoiler({}, { zones: { bathroom: {}, kitchen: ownDevice(2), bedroom: ownDevice(3) } }),
    expectedSeconds: 2,
  },
  async ({ zones, bathroom, kitchen, bedroom, boiler }) => {
    for (const zone of zones) await zone.shows({ relay: "off" });
    await bathroom.relay.stopsAnswering();
    await kitchen.relay.answersWithErrors("Switch.Set");
    await bedroom.relay.losesPower();
    await boiler.staysOff(async () => {
      for (const zone of zones) await zone.sensor.reports(18);
      for (const zone of zones) await zone.shows({ heating: true });
    });
    const back = await bedroom.relay.returns();
    await boiler.turnsOn({ at: await bedroom.heats({ by: back + 2000 }) });
  },
);

check(
  "unwanted-boiler-is-switched-off",
  ["H1.AC3"],
  { config: withBoiler({ min_on: "5m" }) },
  async ({ bathroom, boiler, beat }) => {
    await bathroom.sensor.reports(22);
    await bathroom.shows({ temperature: 22, relay: "off" });
    await beat();
    await boiler.isSwitchedByHand("on");
    await boiler.turnsOff();
  },
);

check(
  "boiler-runs-on-for-another-zone",
  ["H2.AC1"],
  { coveredByCorpus: true, config: withBoiler({ overrun: "1m" }, { zones: TWO_ROOMS }) },
  async (scene) => {
    const { bathroom, kitchen, boiler } = scene;
    await startBoiler(scene, bathroom);
    await boiler.staysOn(async () => {
      await kitchen.sensor.reports(18);
      await kitchen.heats();
      await bathroom.sensor.reports(22);
      await bathroom.stopsHeating();
    });
  },
);

check(
  "boiler-pauses-until-the-next-valve-is-ready",
  ["H2.AC2", "H3"],
  {
    coveredByCorpus: true,
    config: withBoiler({ valve_travel: "1800ms", overrun: "1m" }, { zones: TWO_ROOMS }),
    expectedSeconds: 5,
  },
  async (scene) => {
    const { bathroom, kitchen, boiler } = scene;
    await startBoiler(scene, bathroom, 1800);
    await kitchen.sensor.reports(18);
    const ready = (await kitchen.relay.turnsOn()) + 1800;
    await bathroom.sensor.reports(22);
    await boiler.turnsOff();
    await Promise.all([boiler.turnsOn({ at: ready }), bathroom.relay.turnsOff({ at: ready })]);
  },
);

check(
  "boiler-stops-before-the-last-valve",
  ["H3.AC1"],
  {
    verification: "When the last zone is warm the boiler stops first, and the valve waits out the overrun.",
    config: withBoiler({ overrun: "1500ms" }),
    expectedSeconds: 3,
  },
  async (scene) => {
    const { bathroom, boiler } = scene;
    await startBoiler(scene, bathroom);
    await bathroom.sensor.reports(22);
    const off = await boiler.turnsOff();
    await bathroom.shows({ heating: false, relay: "on" });
    await bathroom.stopsHeating({ at: off + 1500 });
  },
);

/** A zone for each rule above the thermostat's: its settings, and how its call comes to end. */
const URGENT_STOPS: Record<string, { settings: object; stop(zone: Zone, on: Moment): Promise<Moment> }> = {
  window: { settings: WITH_WINDOW, stop: (zone) => zone.window.opens() },
  "mode-off": { settings: {}, stop: (zone) => zone.isTold("mode", "off") },
  overheated: { settings: { max_jump: 100 }, stop: (zone) => zone.sensor.reports(31) },
  stale: { settings: { stale_after: "2500ms" }, stop: async (_, on) => on + 2500 },
  rest: { settings: { max_on: "2500ms" }, stop: async (_, on) => on + 2500 },
};
const URGENT_ZONES = Object.entries(URGENT_STOPS).map(([name, { settings }], index) => [
  name,
  { ...ownDevice(index + 1), ...settings },
]);

check(
  "urgent-stop-still-waits-out-the-overrun",
  ["H3.AC2", "H5", "H5.AC2"],
  {
    config: withBoiler(
      { overrun: "600ms", min_on: "5m" },
      { zones: { bathroom: {}, ...Object.fromEntries(URGENT_ZONES) } },
    ),
    expectedSeconds: 11,
  },
  async (scene) => {
    const { zones, bathroom, boiler } = scene;
    // This zone is under rule 5 throughout, which must not keep the boiler on for another.
    await bathroom.sensor.reports(22);
    for (const zone of zones.slice(1)) {
      const on = await startBoiler(scene, zone);
      const stopped = (await URGENT_STOPS[zone.name]?.stop(zone, on)) ?? on;
      await zone.stopsHeating({ at: (await boiler.turnsOff({ by: stopped + REACTION_MS })) + 600 });
    }
  },
);

check(
  "valve-outlasts-a-boiler-that-does-not-answer",
  ["H3.AC3"],
  { config: withBoiler({}, { defaults: { relay_timer: "6s" } }), expectedSeconds: 4 },
  async (scene) => {
    const { bathroom, boiler, graceMs, now } = scene;
    await startBoiler(scene, bathroom);
    await boiler.stopsAnswering();
    await boiler.stopsNotifying();
    await bathroom.relay.staysOn(async () => {
      await boiler.isAsked("off", await bathroom.sensor.reports(22));
      const off = await boiler.turnsOff({ by: now() + 6000 });
      // The controller counts the timer from when it sent the request, which may be well before the relay got it.
      await bathroom.relay.staysOn({ until: off + 1000 - EARLY_MS - graceMs });
    });
  },
);

check(
  "losing-the-last-valve-stops-the-boiler",
  ["H4.AC1", "H4.AC2"],
  { coveredByCorpus: true, config: withBoiler({ valve_travel: "1200ms", min_on: "5m" }), expectedSeconds: 5 },
  async (scene) => {
    const { bathroom, boiler, beat } = scene;
    await startBoiler(scene, bathroom, 1200);
    await bathroom.relay.losesPower();
    await boiler.turnsOff();
    const back = await bathroom.relay.returns();
    await boiler.turnsOn({ at: (await bathroom.relay.turnsOn({ by: back + 2000 })) + 1200 });
    await beat();
    await bathroom.relay.isSwitchedByHand("off");
    await boiler.turnsOff();
    await boiler.turnsOn({ at: (await bathroom.relay.turnsOn()) + 1200 });
  },
);

check(
  "silent-valve-stops-the-boiler",
  ["H4.AC1"],
  { config: withBoiler({ min_on: "5m" }, { defaults: { poll_interval: "300ms" } }), expectedSeconds: 3 },
  async (scene) => {
    const { bathroom, boiler } = scene;
    await startBoiler(scene, bathroom);
    const silent = await bathroom.relay.stopsAnswering();
    const unknown = await bathroom.shows({ relay: "unknown" }, { by: silent + 3300 });
    await boiler.turnsOff({ by: unknown + 1000 });
  },
);

check(
  "boiler-keeps-its-minimum-on-time",
  ["H5.AC1"],
  { coveredByCorpus: true, config: withBoiler({ min_on: "2s", overrun: "600ms" }), expectedSeconds: 3 },
  async (scene) => {
    const { bathroom, boiler } = scene;
    const on = await startBoiler(scene, bathroom);
    await bathroom.sensor.reports(22);
    const off = await boiler.turnsOff(minimumTime(boiler, on, 2000));
    await bathroom.relay.turnsOff({ at: off + 600 });
  },
);

check(
  "boiler-keeps-its-minimum-off-time",
  ["H5", "H5.AC3"],
  { coveredByCorpus: true, config: withBoiler({ min_off: "2s" }, { zones: TWO_ROOMS }), expectedSeconds: 3 },
  async (scene) => {
    const { bathroom, kitchen, boiler, beat } = scene;
    await startBoiler(scene, bathroom);
    await bathroom.sensor.reports(22);
    const off = await boiler.turnsOff();
    await beat();
    await kitchen.sensor.reports(3);
    await kitchen.heats();
    await boiler.turnsOn(minimumTime(boiler, off, 2000));
  },
);
