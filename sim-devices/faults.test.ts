import { describe, expect, test } from "vitest";
import { BROKERS, bench, forSuite, observe, until } from "../test/support/sim-bench.ts";
import { Clock, ShellyHT, ShellyRelay } from "./index.ts";

const ON = { id: 0, on: true, toggle_after: 600 };

describe.each(BROKERS)("on %s", (_name, start, unavailable) => {
  const server = forSuite(start, unavailable);
  const relay = (options) => bench(server, ShellyRelay, options);

  test.each([
    ["match_input", false],
    ["off", false],
    ["restore_last", true],
    ["on", true],
  ])("after a power cut, initial_state %s gives output %s and no timer", async (initial_state, output) => {
    const { device, peer, switches } = await relay({ config: { initial_state } });
    await peer.call("Switch.Set", ON);
    await device.losePower();
    expect(switches.at(-1)).toMatchObject({ output: false, source: "power_loss", timer: null });
    await peer.send("command/switch:0", "toggle");
    await device.restorePower();
    const { result } = await peer.call("Switch.GetStatus", { id: 0 });
    expect(result).toEqual({
      id: 0,
      output,
      source: "init",
      tag: null,
      counts: expect.any(Object),
      temperature: expect.any(Object),
    });
    expect(peer.on("online")).toEqual([true, false, true]);
  });

  test("a dead device can stay online until the broker gives up", async () => {
    const { device, peer, prefix, commands } = await relay();
    await device.losePower({ willAfterMs: Number.POSITIVE_INFINITY });
    await peer.ask("Switch.Set", ON);
    const late = await observe(server, prefix);
    await until(() => expect(late.on("online")).toEqual([true]));
    await device.losePower({ willAfterMs: 10 });
    await until(() => expect(peer.on("online")).toEqual([true, false]));
    expect(commands).toEqual([]);
  });

  test("a timer runs on without the network", async () => {
    const { device, peer, switches } = await relay();
    await device.disconnect();
    expect(await device.channel().set(true, { toggleAfterS: 0.02 })).toBe(false);
    await until(() => expect(switches[1]).toMatchObject({ output: false, source: "timer" }));
    await device.reconnect();
    await peer.settle();
    expect(peer.deltas("switch:0")).toEqual([]);
  });

  test("a reboot is announced, keeps the output and loses the timer", async () => {
    const { device, peer, switches } = await relay({ clock: Clock.startingAt(Date.now(), 100) });
    await peer.call("Switch.Set", { ...ON, toggle_after: 86_400 });
    await device.reboot();
    await peer.settle();
    expect(peer.notified("NotifyEvent")).toMatchObject([{ events: [{ event: "scheduled_restart" }] }]);
    expect(peer.on("online")).toEqual([true, false, true]);
    expect(peer.notified("NotifyFullStatus")[1]).toMatchObject({
      "switch:0": { output: true },
      sys: { reset_reason: 3 },
    });
    expect(switches.at(-1)).toMatchObject({ output: true, flipped: false, timer: null });
  });

  test("the wall switch turns it on with no timer, unless it is detached", async () => {
    const { device, peer } = await relay({ channels: 2 });
    device.channel(1).configure({ in_mode: "detached" });
    await device.channel(0).wallSwitch(true);
    await device.channel(1).wallSwitch(true);
    await peer.settle();
    expect(peer.deltas("switch:0")).toEqual([{ output: true, source: "switch" }]);
    expect(peer.deltas("switch:1")).toEqual([]);
    expect(peer.deltas("input:1")).toEqual([{ state: true }]);
  });

  test("a relay that stops answering stays online and switches nothing", async () => {
    const { device, peer, commands, switches } = await relay();
    device.stopAnswering();
    const id = await peer.ask("Switch.Set", ON);
    await until(() => expect(commands).toMatchObject([{ method: "Switch.Set", ignored: true }]));
    device.resumeAnswering();
    await peer.settle();
    expect([peer.replies(id), switches, peer.on("online")]).toEqual([[], [], [true]]);
  });

  test.each([true, false])("status/switch:0 can contradict the rest (status_ntf %s)", async (statusNotifications) => {
    const { device, peer } = await relay({ statusNotifications });
    await peer.settle();
    peer.heard.length = 0;
    device.contradictStatus();
    await peer.call("Switch.Set", ON);
    expect((await peer.call("Switch.GetStatus", { id: 0 })).result.output).toBe(true);
    expect(peer.deltas("switch:0")).toMatchObject([{ output: true }]);
    expect(peer.on("status/switch:0")).toMatchObject([{ output: false }]);
  });

  test("readings can be dropped, doubled, late or silenced", async () => {
    const { device, peer } = await relay({ probes: [100] });
    const probe = device.probe();
    device.disturb({ effect: "drop", count: 1 });
    expect(await probe.reports(1)).toBe(false);
    device.disturb({ effect: "duplicate", count: 1 });
    expect(await probe.reports(2)).toBe(true);
    device.disturb({ effect: "delay", delayMs: 30, count: 1 });
    await Promise.all([probe.reports(3), probe.reports(4)]);
    const speak = device.goSilent();
    await probe.reports(5);
    speak();
    await peer.settle();
    expect(peer.deltas("temperature:100").map(({ tC }) => tC)).toEqual([2, 2, 4, 3]);
  });

  test("a command can arrive twice, and a reply can be lost", async () => {
    const { device, peer, switches } = await relay();
    device.disturb({ effect: "duplicate", direction: "in", count: 1 });
    device.disturb({ effect: "drop", direction: "out", count: 1, only: ({ topic }) => topic.endsWith("/caller/rpc") });
    const id = await peer.ask("Switch.Toggle", { id: 0 });
    await peer.settle();
    expect(switches.map(({ output }) => output)).toEqual([true, false]);
    expect(peer.replies(id)).toMatchObject([{ result: { was_on: true } }]);
  });

  test("ts can be wrong", async () => {
    const { device, peer } = await relay();
    device.skewClock(-98 * 60_000);
    await device.notify({ "switch:0": { apower: 1 } });
    await peer.settle();
    expect((Date.now() / 1000 - peer.notified("NotifyStatus").at(-1).ts) / 60).toBeCloseTo(98, 0);
  });

  test("when the broker returns empty, a relay comes back and an H&T does not repeat itself", async () => {
    const { device, peer, prefix } = await relay();
    const ht = await bench(server, ShellyHT, { awakeMs: 600_000 });
    await ht.device.reports(20);
    await peer.call("Switch.Set", ON);
    await device.publish(`${prefix}/kept`, "1", { retain: true });
    await server.restart();
    const after = await observe(server, prefix);
    await until(() => expect(after.on("online")).toContain(true));
    expect((await after.call("Switch.GetStatus", { id: 0 })).result).toMatchObject({ output: true });
    expect(after.on("kept")).toEqual([]);
    expect(ht.device.connected).toBe(false);
    expect(await ht.device.reports(21)).toBe(true);
  });

  test("a device with the wrong password does not get in", async () => {
    const endpoint = { url: server.url, login: { username: "house", password: "wrong" } };
    const { device } = await relay({ endpoint });
    expect(await device.channel().set(true)).toBe(false);
    expect(device.connected).toBe(false);
  });
});
