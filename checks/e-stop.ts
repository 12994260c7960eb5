import { check } from "heating-harness/checks";
import { expectNone, LONG_MINIMUM_TIMES, ownDevice, TWO_ROOMS } from "./support.ts";

check(
  "sigterm-switches-everything-off",
  ["E8", "E8.AC1", "E8.AC2"],
  {
    config: {
      defaults: LONG_MINIMUM_TIMES,
      zones: {
        ...TWO_ROOMS,
        bedroom: ownDevice(3),
        frost: ownDevice(4),
        fallback: { ...ownDevice(5), fallback_duty: 1 },
      },
    },
    expectedSeconds: 3,
  },
  async ({ zones, bathroom, controller, expect, now }) => {
    const heated = zones.map(async (zone) => {
      if (zone.name !== "fallback") await zone.sensor.reports(zone.name === "frost" ? 3 : 18);
      await zone.heats({ by: now() + 2000 });
    });
    await Promise.all(heated);
    await bathroom.relay.stopsAnswering();
    const signalled = await controller.isTerminated();
    const stopped = zones.map(async ({ relay }) => {
      const isSilent = relay.device === bathroom.relay.device;
      return { relay, off: await (isSilent ? relay.isAsked("off", signalled) : relay.turnsOff()) };
    });
    const stops = await Promise.all(stopped);
    await controller.ends({ by: signalled + 5000 });
    const late = stops.flatMap(({ relay, off }) => relay.requests.filter(({ atMs, on }) => on && atMs > off));
    expectNone({ expect }, 'no "on" follows an "off"', late);
  },
);

check("sigterm-needs-no-broker", ["E8.AC2"], { expectedSeconds: 3 }, async ({ bathroom, broker, controller, beat }) => {
  await bathroom.sensor.reports(18);
  await bathroom.heats();
  await broker.stops();
  await beat();
  const signalled = await controller.isTerminated();
  await controller.ends({ by: signalled + 5000 });
});

check("clean-stop-exits-zero", ["E9"], async ({ bathroom, controller, expect }) => {
  await bathroom.sensor.reports(18);
  await bathroom.heats();
  const exitCode = await controller.ends({ by: (await controller.isTerminated()) + 5000 });
  expect("the exit code is 0", exitCode === 0, `${exitCode}`);
});
