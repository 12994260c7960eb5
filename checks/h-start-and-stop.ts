import { check, EARLY_MS, type Moment } from "heating-harness/checks";
import { leadMs, startBoiler, TWO_ROOMS, withBoiler } from "./support.ts";

check(
  "start-up-stops-a-running-boiler-first",
  ["H7", "H7.AC1"],
  { config: withBoiler({ valve_travel: "1m", min_on: "5m" }), startsItself: true, expectedSeconds: 5 },
  async ({ bathroom, boiler, broker, controller }) => {
    async function windsDownOn(connection: () => Promise<Moment>): Promise<void> {
      await bathroom.relay.isSwitchedByHand("on");
      await boiler.isSwitchedByHand("on");
      const off = await boiler.turnsOff({ by: (await connection()) + 2000 });
      await bathroom.stopsHeating({ at: off + 1000 });
    }
    await windsDownOn(() => controller.starts());
    await broker.stops();
    await windsDownOn(async () => {
      const up = await broker.returns();
      return controller.isOnline(up, { by: up + 3000 });
    });
  },
);

check(
  "start-up-closes-a-valve-once-the-boiler-is-known-off",
  ["H7", "H7.AC2"],
  { coveredByCorpus: true, config: withBoiler({ overrun: "1m" }), startsItself: true, expectedSeconds: 4 },
  async ({ bathroom, boiler, controller }) => {
    await bathroom.relay.isSwitchedByHand("on");
    const online = await controller.starts();
    await bathroom.relay.turnsOff({ by: online + 2000 });
    await controller.isKilled();

    await bathroom.relay.isSwitchedByHand("on");
    await boiler.stopsAnswering();
    const again = await controller.starts();
    await bathroom.shows({ relay: "on" }, { by: again + 2000 });
    // The valve must stay open past the longest RPC time-out, because a silent boiler is not known to be off.
    await bathroom.relay.staysOn({ until: again + 2500 });
  },
);

check(
  "valve-waits-for-the-boiler-on-a-later-connection",
  ["H7"],
  {
    config: withBoiler(
      { overrun: "0s" },
      { zones: { bathroom: { relay_timer: "6s" }, kitchen: { relay_timer: "2s" } } },
    ),
    expectedSeconds: 11,
  },
  async ({ bathroom, boiler, broker, controller, at, now }) => {
    await bathroom.shows({ relay: "off" });
    // The wait of the first connection runs out, so that only a new one can keep the valve open.
    await at(now() + 5000);
    await broker.stops();
    await boiler.losesPower();
    await bathroom.relay.isSwitchedByHand("on");
    const back = await broker.returns();
    const online = await controller.isOnline(back, { by: back + 3000 });
    await bathroom.relay.staysOn({ until: online + 5000 });
    await boiler.returns();
    await bathroom.relay.turnsOff({ by: now() + 3000 });
  },
);

check(
  "sigterm-stops-the-boiler-first",
  ["H8"],
  { config: withBoiler({ min_on: "5m" }, { zones: TWO_ROOMS }), expectedSeconds: 3 },
  async (scene) => {
    const { zones, bathroom, kitchen, boiler, controller, eventually } = scene;
    await kitchen.sensor.reports(18);
    await kitchen.heats();
    await bathroom.sensor.reports(18);
    await bathroom.heats();
    await boiler.turnsOn();
    await scene.beat();
    const signalled = await controller.isTerminated();
    const off = await boiler.turnsOff();
    const allClosed = () => zones.every(({ relay }) => !relay.isOn);
    await eventually("the last valve closes", allClosed, { at: off + 1000, by: signalled + 3000 });
    await controller.ends({ by: signalled + 6000 });
  },
);

check(
  "sigterm-does-not-wait-for-a-silent-boiler",
  ["H8", "H8.AC3"],
  // The overrun lasts 200 ms of real time, and the 5 s that follow it are real on any clock.
  { config: withBoiler({ overrun: "12s" }), clock: { reaches: "2027-01-13T12:00Z", rate: 60 }, expectedSeconds: 5 },
  async (scene) => {
    const { bathroom, boiler, controller, expect, graceMs } = scene;
    await startBoiler(scene, bathroom);
    await boiler.stopsAnswering();
    await bathroom.relay.staysOn(async () => {
      const signalled = await controller.isTerminated();
      await boiler.isAsked("off", signalled);
      await controller.ends({ by: signalled + 5200 });
    });
    const lead = leadMs(boiler, bathroom.relay) / 60;
    const seen = `it ends ${Math.round(lead)} ms after it`;
    expect("the valve's timer ends an overrun after the boiler's", lead >= 200 - EARLY_MS - graceMs, seen);
  },
);
