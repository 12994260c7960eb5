import { check } from "heating-harness/checks";

check(
  "silent-probe-is-polled",
  ["B7"],
  {
    coveredByCorpus: true,
    config: {
      defaults: { poll_interval: "400ms", stale_after: "1600ms" },
      zones: { bathroom: { sensors: [{ shelly: "shellyplus1-0001", channel: 100 }] } },
    },
    startsItself: true,
    expectedSeconds: 3,
  },
  async ({ bathroom, controller }) => {
    await bathroom.sensor.changesSilently(21);
    const online = await controller.starts();
    const read = await bathroom.shows({ temperature: 21 }, { by: online + 2000 });
    await bathroom.keeps({ temperature: 21 }, { until: read + 2000 });
    const changed = await bathroom.sensor.changesSilently(18);
    await bathroom.heats({ by: changed + 1400 });
  },
);

check(
  "probe-is-asked-on-every-connection",
  ["B7"],
  {
    coveredByCorpus: true,
    config: {
      defaults: { poll_interval: "1h" },
      zones: { bathroom: { sensors: [{ shelly: "shellyplus1-0001", channel: 100 }] } },
    },
    expectedSeconds: 2,
  },
  async ({ broker, controller, traffic, eventually, now }) => {
    // Look for the request itself, because a device that reconnects sends its readings without being asked.
    const asks = () =>
      traffic.requests.filter(({ prefix, method }) => prefix === "shellyplus1-0001" && /\.GetStatus$/.test(method))
        .length;
    await eventually("the probe is asked", () => asks() > 0, { by: now() + 2000 });
    await broker.stops();
    const before = asks();
    const up = await broker.returns();
    const online = await controller.isOnline(up, { by: up + 3000 });
    await eventually("the probe is asked again", () => asks() > before, { by: online + 2000 });
  },
);
