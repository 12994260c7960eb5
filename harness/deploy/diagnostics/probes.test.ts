import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { Broker, House, streamPair } from "../../../sim-devices/index.ts";
import { FEATURE_HOUSE } from "../../../test/support/feature-house.ts";
import { simulatedHouse } from "../../../test/support/simulated-house.ts";
import { messageOf } from "../../errors.ts";
import { FIVE_ROOM_HOUSE } from "../../house-config/five-rooms.ts";
import { parseHouseConfig } from "../../house-config/house-file.ts";
import { bundled } from "../../paths.ts";
import { BrokerFault, overStream } from "../machine/broker.ts";
import { askForComponents } from "./bluetooth.ts";
import { applyChanges, changesIn } from "./fix.ts";
import { Overheard } from "./overheard.ts";
import { probesOf } from "./probes.ts";
import { survey } from "./survey.ts";

it("says what is wrong with each device, having sent nothing but questions", async () => {
  const config = parseHouseConfig(readFileSync(bundled("spec/examples/house.yaml"), "utf8"));
  const broker = await Broker.start();
  const house = new House(config, { endpoint: broker });
  onTestFinished(() => house.close().then(() => broker.close()));
  await house.start();
  const safe = { initial_state: "off", auto_off: true, auto_off_delay: 3600 } as const;
  for (const { relay } of house.rooms) relay.channel.configure(safe);
  house.room("utility").relay.channel.configure({ initial_state: "restore_last", auto_off: false, auto_on: true });
  await house.room("bathroom").relay.device.probe(100).failsToRead();
  await house.boiler?.device.close();
  await broker.publish("zigbee2mqtt/living-room", '{"temperature":18.5}', { retain: true });
  await broker.publish("shellies/shellyht-0001/sensor/temperature", "warm", { retain: true });

  const methods = new Set<string>();
  broker.tap((event) => {
    if (event.kind === "publish" && event.owner === "doctor") methods.add(JSON.parse(`${event.payload}`).method);
  });
  const [ours, theirs] = streamPair();
  broker.accept(theirs, { owner: "doctor" });
  const probes = probesOf(config, await overStream(ours, undefined, messageOf, (line) => survey(line, config, 2000)));

  expect([...methods].sort()).toEqual([
    "Mqtt.GetConfig",
    "Shelly.GetStatus",
    "Switch.GetConfig",
    "Switch.GetStatus",
    "Temperature.GetStatus",
  ]);
  expect(probes.find(({ probe }) => probe.endsWith("zigbee2mqtt/living-room"))).toMatchObject({
    undecided: true,
    detail: expect.stringContaining("18.5 °C"),
  });
  expect(probes.filter(({ ok }) => !ok).map(({ probe }) => probe)).toEqual([
    "utility: relay initial_state",
    "utility: relay auto-off",
    "utility: relay auto-on",
    "boiler: relay cellar/boiler switch:0",
    "living-room: sensor shellyhtg3-0001 temperature:0",
    "living-room: sensor zigbee2mqtt/living-room",
    "living-room: window zigbee2mqtt/terrace-door",
    "bathroom: sensor shellyplus1-0001 temperature:100",
    "utility: sensor shellies/shellyht-0001/sensor/temperature",
  ]);
});

it("finds the name that a misspelt sensor was meant to have among the retained topics", async () => {
  const { connect } = await simulatedHouse();
  const config = parseHouseConfig(FIVE_ROOM_HOUSE.replace("shellyhtg3-0003", "shellyhgt3-0003"));
  const probes = probesOf(config, await connect((broker) => survey(broker, config, 1000)));
  expect(probes.filter(({ probe }) => /^(study|bedroom): sensor/.test(probe))).toMatchObject([
    { ok: true, detail: expect.stringContaining("asleep") },
    { ok: false, detail: expect.stringContaining('Did you mean "shellyhtg3-0003"?') },
  ]);
});

it("mends every relay of a list, and an inverted one in the mirror image", async () => {
  const { house, config, connect } = await simulatedHouse({ text: FEATURE_HOUSE, factory: true });
  const failures = () =>
    connect(async (broker) => probesOf(config, await survey(broker, config, 1000)).filter(({ fix }) => fix));
  const before = await failures();
  expect(before.map(({ probe }) => probe)).toEqual(
    expect.arrayContaining([
      "living: relay manifold switch:1 auto-off",
      "kids: relay auto-on",
      "kids: relay initial_state",
    ]),
  );
  await connect((broker) => applyChanges(broker, changesIn(before)));
  expect(await failures()).toEqual([]);
  const settingsOf = (room) => house.room(room).relays.map(({ channel }) => channel.config);
  expect(settingsOf("living")).toMatchObject(Array(2).fill({ initial_state: "off", auto_off: true, auto_on: false }));
  expect(settingsOf("kids")).toMatchObject([
    { initial_state: "on", auto_off: false, auto_on: true, auto_on_delay: 3600 },
  ]);
});

it("asks a gateway for every page of its components", async () => {
  const page = async (_shelly, _method, { offset }) => ({
    result: { components: [1, 2, 3].slice(offset, offset + 2), total: 3 },
  });
  expect(await askForComponents(page, "gateway")).toEqual({ result: { components: [1, 2, 3] } });
});

it.each([
  ["energy/price", /It last sent 0.4/],
  ["energy/prices", /Did you mean "energy\/prices"/],
  ["other", /may be misspelt/],
])("judges an input when %s was heard", (topic, detail) => {
  const heard = new Overheard();
  heard.take(topic, "0.4");
  const config = { ...parseHouseConfig(FIVE_ROOM_HOUSE), inputs: [{ topic: "energy/price" }] };
  expect(probesOf(config, { heard, replyTo() {} }).at(-1)).toMatchObject({
    probe: "input energy/price",
    detail: expect.stringMatching(detail),
  });
});

it("blames no device for a broker that goes away", async () => {
  const { broker, config, connect } = await simulatedHouse();
  broker.tap(({ kind, owner }) => kind === "publish" && owner === "harness" && void broker.stop());
  await expect(connect((connection) => survey(connection, config, 20_000))).rejects.toThrow(BrokerFault);
});
