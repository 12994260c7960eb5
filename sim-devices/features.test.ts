import { describe, expect, test } from "vitest";
import { BROKERS, bench, forSuite, until } from "../test/support/sim-bench.ts";
import { Clock, PlainSensor, ShellyRelay } from "./index.ts";

const server = forSuite(BROKERS[0][1]);
const ON = { id: 0, on: true, toggle_after: 600 };

describe("a relay that trips", () => {
  async function tripped(answers) {
    const lab = await bench(server, ShellyRelay, { channels: 2 });
    await lab.peer.call("Switch.Set", ON);
    await lab.device.channel(0).trip("overpower", { answers });
    await lab.peer.settle();
    const status = async (id = 0) => (await lab.peer.call("Switch.GetStatus", { id })).result;
    return { ...lab, channel: lab.device.channel(0), status, later: () => lab.peer.deltas("switch:0").slice(2) };
  }

  test("drops its output and its timer, and has errors only until it is relieved", async () => {
    const { peer, channel, status, later } = await tripped();
    const dropped = { output: false, source: "overpower", errors: ["overpower"] };
    expect(peer.deltas("switch:0")[1]).toEqual({ ...dropped, timer_started_at: null, timer_duration: null });
    expect(await status()).toMatchObject({ ...dropped, tag: null, counts: { switch_on: 1 } });
    expect(await status(1)).not.toHaveProperty("errors");
    await channel.relieve();
    expect(await status()).not.toHaveProperty("errors");
    expect(later()).toEqual([{ errors: null }]);
  });

  test.each([
    ["refuses", { error: { code: -109 } }],
    ["stays-off", { result: { was_on: false } }],
  ])("and %s says nothing but its reply", async (answers, reply) => {
    const { peer, status, later } = await tripped(answers);
    expect(await peer.call("Switch.Set", ON)).toMatchObject(reply);
    expect(await status()).toMatchObject({ output: false, errors: ["overpower"] });
    expect(later()).toEqual([]);
  });

  test("and drops again closes first", async () => {
    const { peer, later } = await tripped("drops-again");
    await peer.call("Switch.Set", ON);
    const expected = [
      { output: true, errors: null },
      { output: false, errors: ["overpower"] },
    ];
    await until(() => expect(later()).toMatchObject(expected));
  });

  test("may keep its errors until the next on", async () => {
    const { peer, channel, status } = await tripped("refuses");
    await channel.relieve({ clearsErrors: false });
    expect((await status()).errors).toEqual(["overpower"]);
    await peer.call("Switch.Set", ON);
    expect([channel.output, channel.errors]).toEqual([true, []]);
  });

  test("forgets its errors at a reboot, but not their cause", async () => {
    const { device, peer, channel } = await tripped("stays-off");
    await device.reboot({ downMs: 1 });
    expect(channel.errors).toEqual([]);
    await peer.call("Switch.Set", ON);
    expect([channel.output, channel.errors]).toEqual([false, ["overpower"]]);
  });
});

test("a reboot may go without the full status, once", async () => {
  const { device, peer } = await bench(server, ShellyRelay);
  const fullStatusesAfter = async (options) => {
    await device.reboot({ downMs: 1, ...options });
    await peer.settle();
    return peer.notified("NotifyFullStatus").length;
  };
  expect([await fullStatusesAfter({ fullStatus: false }), await fullStatusesAfter({})]).toEqual([1, 2]);
});

test("a meter tells the energy of the last three minutes", async () => {
  const { device } = await bench(server, ShellyRelay, { metered: true, clock: Clock.startingAt(0) });
  await device.channel().set(true);
  await device.channel().reportsEnergy();
  expect(device.channel().status().aenergy.by_minute).toEqual([766.667, 0, 0]);
});

describe("a gateway", () => {
  test("notifies a value only when it changes, and each broadcast with a time of its own", async () => {
    const { device, peer } = await bench(server, ShellyRelay, { blu: [202] });
    const sensor = device.blu(202);
    for (const tC of [18, 18, 19]) await sensor.reports(tC);
    await sensor.reports(20, { broadcast: "never" });
    expect((await peer.call("BTHomeSensor.GetStatus", { id: 202 })).result).toMatchObject({ id: 202, value: 20 });
    expect(peer.deltas("bthomesensor:202").map(({ value }) => value)).toEqual([18, 19, 20]);
    const times = peer.deltas(`bthomedevice:${sensor.deviceId}`).map(({ last_updated_ts }) => last_updated_ts);
    expect(new Set(times).size).toBe(3);
  });

  test("stamps a broadcast with the same time as the last, or an earlier one", async () => {
    const { device, peer } = await bench(server, ShellyRelay, { blu: [202] });
    const sensor = device.blu(202);
    for (const stamp of ["later", "same", "earlier"] as const) await sensor.broadcasts(stamp);
    await peer.call("BTHomeSensor.GetStatus", { id: 202 });
    const times = peer.deltas(`bthomedevice:${sensor.deviceId}`).map(({ last_updated_ts }) => last_updated_ts);
    expect(times.map((time) => time - times[0])).toEqual([0, 0, -3600]);
  });

  test("tells whose sensor is whose, and lists every component a page at a time", async () => {
    const { device, peer } = await bench(server, ShellyRelay, { blu: [202, 200] });
    const ask = async (method, params) => (await peer.call(method, params)).result;
    const temperatureOf = async ({ deviceId: id }) =>
      (await ask("BTHomeDevice.GetKnownObjects", { id })).objects.find(({ obj_id }) => obj_id === 69).component;
    expect(await temperatureOf(device.blu(200))).toBe("bthomesensor:200");
    expect(await temperatureOf(device.neighbourBlu)).toBe("bthomesensor:208");
    const pages = await Promise.all(
      [0, 5, 10].map((offset) => ask("Shelly.GetComponents", { dynamic_only: true, offset })),
    );
    const keys = pages.flatMap(({ components }) => components.map(({ key }) => key));
    expect([keys.length, new Set(keys).size, pages[0].total]).toEqual([12, 12, 12]);
    expect((await peer.call("BTHomeSensor.GetStatus", { id: 250 })).error.code).toBe(-105);
  });
});

test("a plain sensor nests its reading, and says when it was seen", async () => {
  const options = { path: ["probes", 1, "t"], seenField: "seen", clock: Clock.startingAt(2e12) };
  const { device, peer } = await bench(server, PlainSensor, options);
  await device.reports(18, { seenAgoMs: 1e12, seenAs: "epoch" });
  await until(() => expect(peer.on("state")).toEqual([{ probes: [null, { t: 18 }], seen: expect.closeTo(1e12, -6) }]));
});
