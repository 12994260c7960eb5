import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Broker, Clock, House, ThermalModel } from "../../sim-devices/index.ts";
import { FIVE_ROOM_HOUSE } from "../house-config/five-rooms.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { bundled } from "../paths.ts";

const MINUTE = 60_000;
const EVERY_FEATURE = readFileSync(bundled("builds/examples/every-feature.yaml"), "utf8");

/** The real devices and broker under a faked passage of time. */
async function setUp(yaml = FIVE_ROOM_HOUSE, options = {}, more = {}) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date", "performance"] });
  const broker = await Broker.start();
  const clock = Clock.startingAt(Date.UTC(2027, 0, 4), 300);
  const house = new House({ ...parseHouseConfig(yaml), ...more }, { endpoint: broker, clock });
  const thermal = new ThermalModel(house, options);
  onTestFinished(async () => {
    thermal.stop();
    await house.close();
    await broker.close();
    vi.useRealTimers();
  });
  const sent = [];
  broker.tap(
    ({ kind, topic, payload }) => kind === "publish" && sent.push({ topic, text: `${payload}`, at: clock.now() }),
  );
  expect(await house.start()).toBe(true);
  await thermal.start();
  const pass = async (minutes) => {
    for (let n = 0; n < minutes; n++) {
      vi.advanceTimersByTime(MINUTE / clock.rate);
      for (let turn = 0; turn < 40; turn++) await new Promise(setImmediate);
    }
  };
  const wakes = (prefix) =>
    sent
      .filter(({ topic, text }) => topic === `${prefix}/events/rpc` && text.includes("NotifyFullStatus"))
      .map(({ text, at }) => ({ minute: (at - sent[0].at) / MINUTE, tC: JSON.parse(text).params["temperature:0"].tC }));
  return { house, thermal, sent, pass, wakes };
}

test("a house has one device for each thing that its config names, however often", async () => {
  const { house, sent } = await setUp(`
    broker: { url: "mqtt://localhost" }
    state_dir: s
    zones:
      - name: a
        target: 20
        relay: { shelly: r, channel: 2 }
        sensors: [{ shelly: r, channel: 0 }, { shelly: ht, channel: 0 }, { shelly: addon, channel: 100 }]
        windows: [{ topic: z, field: contact }]
      - name: b
        target: 10
        relay: { shelly: r, channel: 0 }
        sensors: [{ shelly: ht, channel: 0 }, { topic: z, field: temperature }]
        windows: [{ topic: z, field: contact }]`);
  expect(house.devices.map((device) => [device.constructor.name, device.prefix ?? device.topic])).toEqual([
    ["ShellyRelay", "r"],
    ["ShellyRelay", "addon"],
    ["ShellyHT", "ht"],
    ["PlainSensor", "z"],
    ["WindowContact", "z"],
  ]);
  const spoke = (topic, part) => sent.some((message) => message.topic === topic && message.text.includes(part));
  expect(spoke("r/events/rpc", '"tC":20'), "a probe that nobody polls speaks").toBe(true);
  expect(spoke("addon/events/rpc", '"tC":20'), "a polled probe does not").toBe(false);
  expect(spoke("ht/events/rpc", '"tC":20'), "a shared sensor is in the first room").toBe(true);
  expect(spoke("z", '{"temperature":10}')).toBe(true);
});

test("a room warms only with its valve open and the boiler on, and its probe follows", async () => {
  const { house, thermal, pass } = await setUp();
  await house.room("bathroom").relay.channel.set(true);
  await pass(60);
  const unheated = thermal.temperatureOf("bathroom");
  expect(unheated).toBeLessThan(20.7);
  await house.boiler.channel.set(true);
  await pass(120);
  expect(thermal.temperatureOf("bathroom")).toBeGreaterThan(unheated + 1);
  expect(thermal.temperatureOf("kitchen")).toBeLessThan(17);
  expect(house.room("bathroom").sensors[0].thermometer.status().tC).toBeCloseTo(thermal.temperatureOf("bathroom"), 0);
});

test("a switch between two measurements counts from its own moment", async () => {
  const { house, thermal } = await setUp();
  vi.advanceTimersByTime(50);
  await house.room("study").relay.channel.set(true);
  vi.advanceTimersByTime(60);
  expect(thermal.stateOf("study").valve).toBeCloseTo(18 / 180, 5);
});

test("an H&T reports every two hours in a steady room, and each half degree once the window is open", async () => {
  const weather = () => 17;
  const { house, thermal, pass, wakes } = await setUp(FIVE_ROOM_HOUSE, { weather });
  await pass(245);
  expect(wakes("shellyhtg3-0002").map(({ minute }) => minute)).toEqual([0, 120, 240]);
  await house.room("bedroom").windows[0].opens();
  await thermal.setTemperature("bedroom", 25);
  await pass(50);
  const readings = wakes("shellyhtg3-0002").map(({ tC }) => tC);
  expect(readings.slice(3, 6)).toEqual([25, 24.5, 24]);
});

test("a direct room needs no boiler, an inverted valve is open while off, and each loop gives its share", async () => {
  const { house, thermal, pass } = await setUp(EVERY_FEATURE);
  const radiators = () => house.rooms.map(({ name }) => thermal.stateOf(name).radiator.toFixed(1)).join(" ");
  await house.room("shower").relay.channel.set(true);
  await house.room("lounge").relays[2].channel.set(true);
  await pass(60);
  expect(radiators()).toBe("0.0 1.0 0.0 0.0");
  await house.boiler.channel.set(true);
  await pass(60);
  expect(radiators()).toBe("0.3 1.0 1.0 0.0");
  const { floorC, temperatureC } = thermal.stateOf("lounge");
  expect(floorC).toBeGreaterThan(temperatureC + 2);
  expect(house.room("lounge").floor.thermometer.status().tC).toBeCloseTo(floorC, 0);
});

test("in a steady room a BLU H&T only broadcasts, and once it is dead only its neighbour does", async () => {
  const { house, thermal, sent, pass } = await setUp(EVERY_FEATURE, { weather: () => 22 });
  const count = (key) => sent.filter(({ text }) => text.includes(`"${key}"`)).length;
  await pass(5);
  await thermal.kill(house.room("shower").sensors[0]);
  await pass(5);
  expect(["bthomesensor:202", "bthomedevice:201", "bthomedevice:200"].map(count)).toEqual([1, 6, 11]);
});

test("a bridge resends a dead sensor's last message until the sensor is back", async () => {
  const { house, thermal, sent, pass } = await setUp(EVERY_FEATURE, { weather: () => 19 });
  const [sensor] = house.room("nursery").sensors;
  await thermal.kill(sensor, { bridgeResends: true });
  await pass(2);
  await thermal.attach(sensor);
  await pass(2);
  const seen = sent
    .filter(({ topic }) => topic === "zigbee2mqtt/nursery")
    .map(({ text }) => JSON.parse(text).last_seen);
  expect(seen).toEqual([0, 0, 0, 2].map((minute) => `2027-01-04T00:0${minute}:00.000Z`));
});

test("an input is silent until it plays, and then the time picks its sample", async () => {
  const inputs = [{ topic: "price", samples: ["low", "high"], everyMs: 2 * MINUTE }];
  const { house, sent, pass } = await setUp(FIVE_ROOM_HOUSE, {}, { inputs });
  await pass(3);
  await house.input("price").play();
  await pass(4);
  house.input("price").stopPlaying();
  await pass(2);
  expect(sent.filter(({ topic }) => topic === "price").map(({ text }) => text)).toEqual(["high", "low", "high"]);
});

test("a detached sensor is silent until it is attached again", async () => {
  const { house, thermal, pass, wakes } = await setUp();
  const [sensor] = house.room("study").sensors;
  thermal.detach(sensor);
  await pass(130);
  expect(wakes("shellyhtg3-0003")).toHaveLength(1);
  await thermal.attach(sensor);
  expect(wakes("shellyhtg3-0003")[1].tC).toBeCloseTo(thermal.temperatureOf("study"), 0);
});
