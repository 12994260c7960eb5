import { check, type Scene, type Zone } from "heating-harness/checks";
import { expectOnlyAllowedMessages, ownDevice } from "./support.ts";

// These checks make few assertions. They rely on the safety invariants, which are watched in every run.

const STEPS = 16;
const ZONES = {
  bathroom: { windows: [{ topic: "contacts/bathroom" }] },
  kitchen: { windows: [{ topic: "contacts/kitchen" }] },
  bedroom: { ...ownDevice(3), windows: [{ topic: "contacts/bedroom" }] },
};
const BOILER = { valve_travel: "200ms", overrun: "400ms" };

function possibleSteps({ random }: Scene, zone: Zone): (() => Promise<unknown>)[] {
  const reading = () => zone.sensor.reports(random.pick([17, 18, 19.7, 22, 23]));
  return [
    reading,
    reading,
    reading,
    () => zone.sensor.reports(random.pick([null, 85, -99.5, "18"])),
    () => (zone.window.device.isOpen ? zone.window.closes() : zone.window.opens()),
    () => zone.isTold("mode", random.pick(["auto", "away", "off"])),
    () => zone.isTold("target", random.pick([5, 24, "NaN"])),
    () => zone.relay.isSwitchedByHand(random.pick(["on", "off"] as const)),
    () => (zone.relay.device.powered ? zone.relay.losesPower() : zone.relay.returns()),
    () => zone.relay.reboots(),
  ];
}

async function heatUp({ zones }: Scene): Promise<void> {
  await Promise.all(zones.map((zone) => zone.sensor.reports(18)));
  await Promise.all(zones.map((zone) => zone.heats()));
}

async function takeRandomSteps(scene: Scene, steps: number, more: (() => Promise<unknown>)[] = []): Promise<void> {
  const { zones, random, beat } = scene;
  for (let step = 0; step < steps; step++) {
    await random.pick([...possibleSteps(scene, random.pick(zones)), ...more])();
    await beat();
  }
}

/** Ends every fault, and expects only the one cold room to be heated. The deadline allows a retry and an overrun. */
async function recovers({ zones, bathroom, now }: Scene): Promise<void> {
  for (const zone of zones) {
    if (!zone.relay.device.powered) await zone.relay.returns();
    await zone.window.closes();
    await zone.isTold("mode", "auto");
    await zone.isTold("override", "clear");
    await zone.sensor.reports(zone === bathroom ? 18 : 22);
  }
  const by = now() + 5000;
  for (const zone of zones) {
    const heating = zone === bathroom;
    await zone.shows({ heating, relay: heating ? "on" : "off", faults: [] }, { by });
    await (heating ? zone.relay.turnsOn({ by }) : zone.relay.turnsOff({ by }));
  }
}

check(
  "random-mishaps-break-no-invariant",
  ["E1", "E3", "A1"],
  { coveredByCorpus: true, config: { defaults: { relay_timer: "3s" }, zones: ZONES }, expectedSeconds: 5 },
  async (scene) => {
    await heatUp(scene);
    await takeRandomSteps(scene, STEPS);
    await recovers(scene);
    expectOnlyAllowedMessages(scene);
  },
);

check(
  "random-mishaps-never-endanger-the-boiler",
  ["H1", "H3", "H4"],
  {
    coveredByCorpus: true,
    config: { boiler: BOILER, defaults: { relay_timer: "6s" }, zones: ZONES },
    expectedSeconds: 5,
  },
  async (scene) => {
    const { boiler, zones, random, now } = scene;
    const everyRoomReads = (reading: number) => () => Promise.all(zones.map((zone) => zone.sensor.reports(reading)));
    await heatUp(scene);
    await takeRandomSteps(scene, STEPS, [
      everyRoomReads(18),
      everyRoomReads(22),
      () => boiler.isSwitchedByHand(random.pick(["on", "off"] as const)),
      () => boiler.reboots(),
    ]);
    await recovers(scene);
    await boiler.turnsOn({ by: now() + 3000 });
  },
);

check(
  "random-mishaps-around-restarts-break-no-invariant",
  ["G2", "H7", "E3"],
  { config: { boiler: BOILER, zones: ZONES }, expectedSeconds: 6 },
  async (scene) => {
    const { boiler, broker, controller, now } = scene;
    await heatUp(scene);
    await takeRandomSteps(scene, STEPS / 4);
    await controller.isKilled();
    await takeRandomSteps(scene, 2);
    await controller.starts();
    await takeRandomSteps(scene, STEPS / 4);
    await broker.stops();
    const up = await broker.returns();
    await controller.isOnline(up, { by: up + 3000 });
    await takeRandomSteps(scene, STEPS / 4);
    await recovers(scene);
    await boiler.turnsOn({ by: now() + 3000 });
  },
);
