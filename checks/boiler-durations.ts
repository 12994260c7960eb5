/** Nothing but its own rule moves the end of one of the boiler's durations. Each has its default length. */
import { check, type Moment, REACTION_MS } from "heating-harness/checks";
import { FAST_CLOCK, FAST_MINUTE_MS, inTurn, minimumTime, TWO_ROOMS } from "./support.ts";

const TRAVEL_MS = 3 * FAST_MINUTE_MS;
const OVERRUN_MS = 2 * FAST_MINUTE_MS;
const MINIMUM_MS = 5 * FAST_MINUTE_MS;
/** An end that counted anew from this far into the duration would miss its bound. */
const DISTURBED_AFTER_MS = 1800;

check(
  "nothing-else-moves-the-end-of-a-boilers-duration",
  ["H1", "H3", "H5", "H8", "F7"],
  // The zones' minimum times are zero, which the boiler must not inherit.
  {
    config: { boiler: { min_on: undefined, min_off: undefined }, zones: TWO_ROOMS },
    clock: FAST_CLOCK,
    expectedSeconds: 20,
  },
  async (scene) => {
    const { bathroom, kitchen, boiler, controller, step, at } = scene;
    async function disturb(began: Moment, ...steps: (() => Promise<unknown>)[]): Promise<void> {
      await at(began + DISTURBED_AFTER_MS);
      await inTurn(scene, ...steps);
    }
    const ofTheDevice = [() => boiler.sendsFullStatus(), () => boiler.losesNetwork(), () => boiler.returns()];

    await bathroom.sensor.reports(18);
    const opened = await bathroom.heats();
    await disturb(
      opened,
      () => bathroom.relay.sendsFullStatus(),
      () => bathroom.isTold("target", 21),
    );
    const on = await boiler.turnsOn({ at: opened + TRAVEL_MS });
    const minOn = minimumTime(boiler, on, MINIMUM_MS);

    await at(on + REACTION_MS);
    await bathroom.sensor.reports(22);
    await boiler.staysOn(() => disturb(on, ...ofTheDevice));
    const off = await boiler.turnsOff(minOn);
    const minOff = minimumTime(boiler, off, MINIMUM_MS);

    // Frost overrules a zone's minimum time, but not the boiler's.
    await kitchen.sensor.reports(3);
    await disturb(off, () => boiler.sendsFullStatus());
    await bathroom.relay.turnsOff({ at: off + OVERRUN_MS });
    await inTurn(scene, ...ofTheDevice);
    const again = await boiler.turnsOn(minOff);

    await at(again + REACTION_MS);
    await step("the boiler gets slow", () => boiler.device.disturb({ effect: "delay", direction: "in", delayMs: 300 }));
    const signalled = await controller.isTerminated();
    const stopped = await boiler.turnsOff({ by: signalled + REACTION_MS + 300 });
    await kitchen.relay.turnsOff({ at: stopped + OVERRUN_MS });
    await controller.ends({ by: signalled + OVERRUN_MS + 5000 });
  },
);
