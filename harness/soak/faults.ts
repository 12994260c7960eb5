import { sensorKey, type ThermalModel } from "../../sim-devices/index.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import type { Breach } from "../judge/invariants.ts";
import { seededRandom } from "../testbed/random.ts";
import type { ConformanceMonitor } from "./conformance.ts";
import { expectOnline, type HouseTestbed, startController } from "./shared-clock.ts";

const MINUTE_MS = 60_000;

export interface Fault {
  readonly kind: "broker-restart" | "power-cut" | "dead-sensor" | "killed-controller" | "open-window";
  /** A sensor's key, or a room. */
  readonly subject?: string;
  /** Simulated, from the start of the soak. */
  readonly afterMs: number;
  readonly forMs: number;
}

/** Plans each fault once, in an order and at times that the seed picks. None overlap, and a short soak shortens them. */
export function planFaults({ zones }: HouseConfig, durationMs: number, seed: number): Fault[] {
  const random = seededRandom(seed, "soak");
  const sensor = random.pick(zones.flatMap((zone) => zone.sensors));
  const windowed = zones.filter(({ windows }) => windows.length > 0);
  const longestTimerMs = Math.max(...zones.map(({ relayTimerMs }) => relayTimerMs));
  const left: Omit<Fault, "afterMs">[] = [
    { kind: "broker-restart", forMs: 10 * MINUTE_MS },
    { kind: "power-cut", forMs: 30 * MINUTE_MS },
    { kind: "dead-sensor", subject: sensorKey(sensor), forMs: sensor.staleAfterMs + 120 * MINUTE_MS },
    { kind: "killed-controller", forMs: longestTimerMs + 10 * MINUTE_MS },
  ];
  if (windowed.length > 0)
    left.push({ kind: "open-window", subject: random.pick(windowed).name, forMs: 20 * MINUTE_MS });

  // The first third is left alone, so that even a short soak shows whether the rooms get heated.
  const slotMs = (0.6 * durationMs) / left.length;
  return Array.from({ length: left.length }, (_, slot) => {
    const [fault] = left.splice(random.below(left.length), 1) as [Fault];
    const afterMs = durationMs / 3 + slotMs * (slot + random.below(1000) / 4000);
    return { ...fault, afterMs: Math.round(afterMs), forMs: Math.round(Math.min(fault.forMs, slotMs / 2)) };
  });
}

/** Begins a fault, and returns a function that ends it. That function settles once the controller is back. */
export async function injectFault(
  fault: Fault,
  testbed: HouseTestbed,
  model: ThermalModel,
  monitor: ConformanceMonitor | undefined,
): Promise<() => Promise<unknown>> {
  const { house } = testbed;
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
    case "open-window": {
      const [window] = house.room(fault.subject ?? "").windows;
      await window?.opens({ retain: true });
      return async () => window?.closes({ retain: true });
    }
    case "dead-sensor": {
      const sensors = house.sensors.filter(({ key }) => key === fault.subject);
      for (const sensor of sensors) model.detach(sensor);
      // A probe that is polled would go on answering with its last value.
      await Promise.all(sensors.map(({ thermometer }) => thermometer.failsToRead()));
      return () => Promise.all(sensors.map((sensor) => model.attach(sensor)));
    }
  }
}

/** Returns a breach for each relay that a dead controller left on for longer than `relay_timer` (E1). */
function overlongTimers({ house }: HouseTestbed): Breach[] {
  const limits = house.rooms.map(({ relay, config }) => ({ name: config.label, relay, limitMs: config.relayTimerMs }));
  const limitMs = Math.max(...limits.map((each) => each.limitMs));
  if (house.boiler) limits.push({ name: "the boiler", relay: house.boiler, limitMs });
  return limits
    .filter(
      ({ relay: { channel }, limitMs }) =>
        channel.output && (channel.timer?.durationS ?? Infinity) > Math.ceil(limitMs / 1000),
    )
    .map(({ name }) => ({
      atMs: performance.now(),
      invariant: "timer",
      text: `When the controller was killed, the relay of ${name} was left on for longer than relay_timer.`,
      timing: false,
    }));
}
