import { describe, expect, test } from "vitest";
import { BROKERS, bench, forSuite, observe, until } from "../test/support/sim-bench.ts";
import { Clock, PlainSensor, ShellyHT, ShellyRelay, WindowContact } from "./index.ts";

const NO_TIMER = { timer_started_at: null, timer_duration: null };
const fast = () => Clock.startingAt(Date.UTC(2027, 0, 4), 300);

describe.each(BROKERS)("on %s", (_name, start, unavailable) => {
  const server = forSuite(start, unavailable);
  const relay = (options) => bench(server, ShellyRelay, options);

  describe("a relay", () => {
    test("greets with online and its full status, at QoS 1", async () => {
      const { peer } = await relay({ channels: 2, probes: [100] });
      await peer.settle();
      expect(peer.heard.slice(0, 3)).toMatchObject([
        { topic: "online", body: true, qos: 1 },
        { topic: "events/rpc", body: { method: "NotifyFullStatus" }, qos: 1 },
        { topic: "events/rpc", body: { method: "NotifyStatus", params: { mqtt: { connected: true } } } },
      ]);
      expect(peer.notified("NotifyFullStatus")[0]).toMatchObject({
        "switch:0": { id: 0, output: false, source: "init", temperature: { tC: 48.5, tF: 119.3 } },
        "switch:1": { id: 1 },
        "temperature:100": { id: 100, tC: null },
        sys: { reset_reason: 1 },
      });
    });

    test("retains only online, and its will turns that false", async () => {
      const { device, peer, prefix } = await relay({ statusNotifications: true });
      await peer.call("Switch.Set", { id: 0, on: true });
      const late = await observe(server, prefix);
      await late.settle();
      expect(late.heard.filter(({ retain }) => retain)).toMatchObject([{ topic: "online", body: true }]);
      await device.losePower();
      await until(() => expect(peer.on("online")).toEqual([true, false]));
      const later = await observe(server, prefix);
      await until(() => expect(later.heard).toMatchObject([{ topic: "online", body: false, retain: true }]));
    });

    test("replies under its device id with the state before, and then notifies", async () => {
      const { device, peer, prefix, switches, commands } = await relay({ channels: 2 });
      const reply = await peer.call("switch.set", { id: 1, on: true });
      expect(reply).toEqual({ id: 1, src: device.deviceId, dst: `${prefix}/caller`, result: { was_on: false } });
      expect(device.deviceId).toMatch(/^shelly\w+-[0-9a-f]{12}$/);
      await peer.settle();
      expect(peer.heard[peer.heard.findIndex(({ body }) => body === reply) + 1].body).toEqual({
        src: device.deviceId,
        dst: `${prefix}/events`,
        method: "NotifyStatus",
        params: { ts: expect.any(Number), "switch:1": { output: true, source: "MQTT" } },
      });
      expect(peer.on("status/switch:1")).toEqual([]);
      expect(device.channel(0).output).toBe(false);
      expect(switches).toMatchObject([{ channel: 1, output: true, flipped: true, source: "MQTT", timer: null }]);
      expect(commands[0]).toMatchObject({ via: "rpc", method: "Switch.Set", params: { id: 1, on: true } });
      expect((await peer.call("Switch.Toggle", { id: 1 })).result).toEqual({ was_on: true });
      expect(device.channel(1).output).toBe(false);
    });

    test("answers bad calls with the real error codes, and does nothing", async () => {
      const { peer, switches } = await relay();
      for (const [method, params, code] of [
        ["Switch.Set", { on: true }, -103],
        ["Switch.Set", { id: 0, on: "true" }, -103],
        ["Switch.Set", { id: 0, on: true, toggle_after: 0 }, -103],
        ["Switch.Set", { id: 0, on: true, toggle_after: "60" }, -103],
        ["Switch.SetConfig", { id: 0, config: { initial_state: "maybe" } }, -103],
        ["Switch.Set", { id: 1, on: true }, -105],
        ["Temperature.GetStatus", { id: 0 }, -105],
        ["Switch.Explode", {}, 404],
        ["constructor", {}, 404],
      ]) {
        expect((await peer.call(method, params)).error?.code, JSON.stringify([method, params])).toBe(code);
      }
      expect(switches).toEqual([]);
    });

    test("drops junk and a call with no src, but obeys one with no id in silence", async () => {
      const { device, peer } = await relay();
      const set = { method: "Switch.Set", params: { id: 0, on: true } };
      for (const frame of ["{", "null", "[]", { id: 9, ...set }, { id: 9, src: "a/#", ...set }]) {
        await peer.send("rpc", frame);
      }
      await peer.settle();
      expect(device.channel().output).toBe(false);
      await peer.send("rpc", set);
      await peer.settle();
      expect(device.channel().output).toBe(true);
      expect(peer.on("caller/rpc")).toHaveLength(2);
    });

    test("obeys command topics", async () => {
      const { device, peer, switches, commands } = await relay();
      for (const text of ["on,600", "off", "toggle", "ON!", "status_update"]) await peer.send("command/switch:0", text);
      for (const text of ["status_update", "announce"]) await peer.send("command", text);
      await peer.settle();
      expect(switches).toMatchObject([
        { output: true, timer: { durationS: 600 } },
        { output: false, timer: null },
        { output: true, timer: null },
      ]);
      expect(commands[0]).toMatchObject({ via: "topic", method: "Switch.Set", params: { toggle_after: 600 } });
      expect(peer.on("error/switch:0")).toHaveLength(1);
      expect(peer.on("status/switch:0")).toMatchObject([{ id: 0, output: true }]);
      expect(peer.on("status")).toMatchObject([{ "switch:0": { output: true } }]);
      expect(peer.on("announce")).toMatchObject([{ id: device.deviceId, gen: 2 }]);
    });

    test.each([true, false])("flips back from on=%s when toggle_after runs out on its clock", async (on) => {
      const { peer, switches } = await relay({ clock: fast() });
      await peer.call("Switch.Set", { id: 0, on, toggle_after: 30 });
      await until(() => expect(peer.deltas("switch:0")[1]).toEqual({ output: !on, source: "timer", ...NO_TIMER }));
      expect(peer.deltas("switch:0")[0]).toMatchObject({ timer_duration: 30, timer_started_at: expect.any(Number) });
      expect(switches[1].atMs - switches[0].atMs).toBeGreaterThan(50);
    });

    test("replaces the timer on a second Set, and cancels it on a plain one", async () => {
      const { peer } = await relay();
      for (const params of [{ toggle_after: 600 }, { toggle_after: 900 }, {}, {}]) {
        await peer.call("Switch.Set", { id: 0, on: true, ...params });
      }
      expect((await peer.call("Switch.GetStatus", { id: 0 })).result).not.toHaveProperty("timer_duration");
      expect(peer.deltas("switch:0").slice(1)).toEqual([
        { timer_started_at: expect.any(Number), timer_duration: 900 },
        NO_TIMER,
      ]);
    });

    test("does not let a replaced timer fire", async () => {
      const { device } = await relay({ clock: fast() });
      void device.channel().set(true, { toggleAfterS: 3 });
      void device.channel().set(true);
      await device.clock.sleep(6000);
      expect(device.channel().output).toBe(true);
    });

    test("has the factory's config, and honours auto_off once it is set", async () => {
      const { peer, switches } = await relay({ clock: fast() });
      const config = async () => (await peer.call("Switch.GetConfig", { id: 0 })).result;
      expect(await config()).toMatchObject({ initial_state: "match_input", auto_off: false, auto_off_delay: 60 });
      await peer.call("Switch.SetConfig", { id: 0, config: { auto_off: true, auto_off_delay: 9 } });
      expect(await config()).toMatchObject({ initial_state: "match_input", auto_off: true, auto_off_delay: 9 });
      await peer.call("Switch.Set", { id: 0, on: true });
      await until(() => expect(switches[1]).toMatchObject({ output: false, source: "timer" }));
    });

    test("with a meter, sends deltas that have no output", async () => {
      const { device, peer } = await relay({ metered: true, clock: fast() });
      await peer.call("Switch.Set", { id: 0, on: true });
      await device.channel().reportsOwnTemperature(26);
      for (const delta of [
        { output: true, source: "MQTT" },
        { apower: 46, current: 0.2 },
        { temperature: { tC: 26, tF: 78.8 } },
        { aenergy: expect.any(Object) },
      ]) {
        await until(() => expect(peer.deltas("switch:0")).toContainEqual(delta));
      }
      await peer.call("Switch.Set", { id: 0, on: false });
      await peer.settle();
      expect(peer.deltas("switch:0")).toContainEqual({ output: false, source: "MQTT", apower: 0, current: 0 });
    });

    test("can be set up to use status topics alone", async () => {
      const { peer } = await relay({ statusNotifications: true, rpcNotifications: false });
      await peer.call("Switch.Set", { id: 0, on: true });
      await peer.settle();
      expect(peer.on("status/switch:0")).toMatchObject([{ output: false }, { id: 0, output: true }]);
      expect(peer.on("events/rpc")).toEqual([]);
    });

    test("reports its probe, null and 85 included, and tells a quiet change only when asked", async () => {
      const { device, peer } = await relay({ probes: [100] });
      await device.probe().reports(17);
      await device.probe().reports(85);
      await device.probe().failsToRead();
      await device.probe().measures(19.04);
      expect((await peer.call("Temperature.GetStatus", { id: 100 })).result).toEqual({ id: 100, tC: 19, tF: 66.2 });
      expect(peer.deltas("temperature:100")).toEqual([
        { tC: 17, tF: 62.6, errors: null },
        { tC: 85, tF: 185 },
        { tC: null, tF: null, errors: ["read"] },
      ]);
    });
  });

  describe("an H&T", () => {
    test("wakes, sends its full status, says that it sleeps, and then cannot be asked", async () => {
      const { device, peer } = await bench(server, ShellyHT, { clock: fast(), battery: { percent: 0, usb: true } });
      expect(device.connected).toBe(false);
      expect(await device.reports(21.5)).toBe(true);
      await until(() => expect(peer.on("online")).toEqual([true, false]));
      expect(peer.notified("NotifyFullStatus")).toMatchObject([
        {
          "temperature:0": { id: 0, tC: 21.5, tF: 70.7 },
          "devicepower:0": { battery: { percent: 0 }, external: { present: true } },
          sys: { unixtime: null, wakeup_period: 600 },
        },
      ]);
      expect(peer.notified("NotifyEvent")).toMatchObject([{ events: [{ component: "sys", event: "sleep" }] }]);
      await peer.ask("Temperature.GetStatus", { id: 0 });
      await device.failsToRead();
      await until(() => expect(peer.notified("NotifyEvent")).toHaveLength(2));
      expect(peer.notified("NotifyFullStatus")[1]["temperature:0"].tC).toBeNull();
      expect(peer.on("caller/rpc")).toEqual([]);
    });

    test("answers while awake, until Mqtt.EndOfQueue", async () => {
      const { device, peer } = await bench(server, ShellyHT, { awakeMs: 600_000 });
      await device.reports(19);
      expect((await peer.call("Temperature.GetStatus", { id: 0 })).result.tC).toBe(19);
      await peer.call("Mqtt.EndOfQueue");
      await until(() => expect(peer.on("online")).toEqual([true, false]));
    });

    test("keeps hurried reports in order", async () => {
      const { device, peer } = await bench(server, ShellyHT);
      await Promise.all([21, -99.5, 21.1].map((tC) => device.reports(tC)));
      const readings = () => peer.notified("NotifyFullStatus").map((status) => status["temperature:0"].tC);
      await until(() => expect(readings()).toEqual([21, -99.5, 21.1]));
    });
  });

  test.each([
    [{}, [20.5, null]],
    [{ field: "temperature", extra: { battery: 9 } }, [20.5, null].map((temperature) => ({ temperature, battery: 9 }))],
    [{ field: "a.b" }, [{ "a.b": 20.5 }, { "a.b": null }]],
  ])("a plain sensor with %j", async (options, payloads) => {
    const { device, peer } = await bench(server, PlainSensor, options);
    await device.reports(20.5);
    await device.failsToRead();
    await until(() => expect(peer.on("state")).toEqual(payloads));
  });

  test("a window contact sends its own words, and can retain them", async () => {
    const options = { field: "contact", open: false, closed: true };
    const { device, peer, prefix } = await bench(server, WindowContact, options);
    await device.opens({ retain: true });
    await device.closes();
    await until(() => expect(peer.on("state")).toEqual([{ contact: false }, { contact: true }]));
    const late = await observe(server, prefix);
    await until(() => expect(late.on("state")).toEqual([{ contact: false }]));
  });
});
