/** Brings about the faults of a soak's plan. */
import {
  BluSensor,
  type HouseRelay,
  type HouseSensor,
  isHeating,
  PlainSensor,
  type ThermalModel,
} from "../../sim-devices/index.ts";
import type { Breach } from "../judge/invariants.ts";
import type { ConformanceMonitor } from "./conformance.ts";
import type { Fault } from "./fault-plan.ts";
import { expectOnline, type HouseTestbed, startController } from "./shared-clock.ts";

/**
 * Begins a fault, and returns a function that ends it. That function settles once the controller is back. A house that
 * lacks the fault's subject is left as it is.
 */
export async function injectFault(
  fault: Fault,
  testbed: HouseTestbed,
  model: ThermalModel,
  monitor: ConformanceMonitor | undefined,
): Promise<() => Promise<unknown>> {
  const { house } = testbed;
  const room = house.rooms.find(({ name }) => name === fault.subject);
  const window = room?.windows[fault.index ?? 0];
  switch (fault.kind) {
    case "broker-restart":
      monitor?.note({ kind: "broker-stopped" });
      await testbed.stopBroker();
      return async () => {
        await testbed.startBroker();
        monitor?.note({ kind: "broker-started" });
        await expectOnline(testbed, "the broker came back");
      };
    case "power-cut":
      await Promise.all(house.relays.map((relay) => relay.losePower()));
      return () => Promise.all(house.relays.map((relay) => relay.restorePower()));
    case "killed-controller":
      monitor?.note({ kind: "signalled", signal: "SIGKILL" });
      await testbed.signal("SIGKILL");
      await testbed.controller.exited;
      testbed.noteBreaches(overlongTimers(testbed));
      return async () => {
        const stateFile = await testbed.sandbox.readFile(`${testbed.stateDir}/state.json`);
        monitor?.note({ kind: "started", stateFile: stateFile?.toString() });
        await startController(testbed);
      };
    case "open-window":
      await window?.opens({ retain: true });
      return async () => window?.closes({ retain: true });
    case "silent-window": {
      await window?.opens({ retain: true });
      const mend = window?.goSilent();
      // The window is shut again, and nobody hears of it.
      await window?.closes();
      return async () => {
        mend?.();
        await window?.closes({ retain: true });
      };
    }
    case "silent-input": {
      const input = house.inputs.find(({ topic }) => topic === fault.subject);
      input?.stopPlaying();
      return async () => input?.play();
    }
    case "trip": {
      const relay = fault.subject === undefined ? house.boiler : room?.relays[fault.index ?? 0];
      await relay?.channel.trip("overpower", { answers: fault.answers });
      return async () => relay?.channel.relieve();
    }
    case "dead-sensor": {
      const sensor = house.sensors.find(({ key }) => key === fault.subject);
      if (sensor) await kill(sensor, model);
      return async () => sensor && model.attach(sensor);
    }
  }
}

/** A gateway or a bridge goes on giving a dead sensor's last value. Any other sensor says that it has none. */
async function kill(sensor: HouseSensor, model: ThermalModel): Promise<unknown> {
  const { thermometer } = sensor;
  const bridgeResends = thermometer instanceof PlainSensor && thermometer.seenField !== undefined;
  if (bridgeResends || thermometer instanceof BluSensor) return model.kill(sensor, { bridgeResends });
  model.detach(sensor);
  return thermometer.failsToRead();
}

/** Returns a breach for each relay that a dead controller left on for longer than `relay_timer` (E1). */
function overlongTimers({ house }: HouseTestbed): Breach[] {
  const limits = house.rooms.flatMap(({ relays, config }) =>
    relays.map((relay) => ({ name: config.label, relay, limitMs: config.relayTimerMs })),
  );
  const limitMs = Math.max(...limits.map((each) => each.limitMs));
  if (house.boiler) limits.push({ name: "the boiler", relay: house.boiler, limitMs });
  return limits
    .filter(({ relay, limitMs }) => heatsForS(relay) > Math.ceil(limitMs / 1000))
    .map(({ name }) => ({
      atMs: performance.now(),
      invariant: "timer",
      text: `When the controller was killed, the relay of ${name} was left on for longer than relay_timer.`,
      timing: false,
    }));
}

/** An inverted valve that is open with no timer may have tripped or lost its power, which is not the controller's doing. */
function heatsForS(relay: HouseRelay): number {
  if (!isHeating(relay)) return 0;
  return relay.channel.timer?.durationS ?? (relay.inverted ? 0 : Infinity);
}
