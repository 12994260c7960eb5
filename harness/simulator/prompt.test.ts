import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Broker, Clock, House, ThermalModel } from "../../sim-devices/index.ts";
import { FIVE_ROOM_HOUSE } from "../house-config/five-rooms.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { bundled } from "../paths.ts";
import { narrate } from "./narrator.ts";
import { BadLine, Prompt } from "./prompt.ts";

const until = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 5 });
const EVERY_FEATURE = readFileSync(bundled("builds/examples/every-feature.yaml"), "utf8");
const ON = 'publish cellar/boiler/rpc {"id":1, "src":"me", "method":"Switch.Set", "params":{"id":0,"on":true}}';

async function setUp(text = FIVE_ROOM_HOUSE) {
  const broker = await Broker.start();
  const house = new House(parseHouseConfig(text), { endpoint: broker, clock: Clock.startingAt(2e12) });
  const simulation = { broker, house, thermal: new ThermalModel(house) };
  onTestFinished(() => house.close().then(() => broker.close()));
  await house.start();
  const told = [];
  narrate(simulation, (line) => told.push(line), { traffic: true });
  const prompt = new Prompt(simulation);
  const type = async (...lines) => {
    for (const line of lines) await prompt.run(line);
  };
  return { ...simulation, told, type };
}

test.each([
  [["set kitchen 12.5"], /sensor\/temperature 12.5$/],
  [["window living-room open"], /terrace-door {"contact":false}$/],
  [["window bedroom close"], /windows\/bedroom closed$/],
  [["  wall   study on "], /^study goes on \(switch\), with no timer$/],
  [[ON], /^boiler goes on \(MQTT\)/],
  [["reading bathroom.1 null"], /"temperature:100":.*"tC":null/],
  [["reading kitchen.1 not a number"], /sensor\/temperature not a number$/],
  [["reading kitchen.1 85", "set kitchen 7", "mend kitchen.1"], /sensor\/temperature 7$/],
  [["wall boiler on", "power boiler off"], /^boiler goes off \(power_loss\)$/],
  [["power boiler off", "power boiler on"], /boiler\/online \(retained\) true$/],
  [["reboot boiler"], /scheduled_restart/],
  [["lie boiler", ON], /status\/switch:0 .*"output":false/],
  [["skew boiler -500h", "wall boiler on"], /"ts":1998200/],
  [["hang boiler", "silence boiler", "power boiler off", "mend boiler", ON], /me\/rpc .*"was_on":false/],
  [["duplicate boiler", ON], /me\/rpc .*"was_on":true/],
  [["broker stop", "broker start"], /boiler\/online \(retained\) true$/],
])("%j", async (lines, expected) => {
  const { told, type } = await setUp();
  await type(...lines);
  await until(() => expect(told).toContainEqual(expect.stringMatching(expected)));
});

test.each([
  ["set Große Küche 12,5", /sensor\/temperature 12.5$/],
  ['wall "grosse kuche" on', /^Große Küche goes on/],
  ["reading große küche.1 21.5", /sensor\/temperature 21.5$/],
  ["window Room 2 open", /windows\/bedroom open$/],
  ["wall Boiler on", /^boiler goes on/],
])("rooms go by the names that people typed: %s", async (line, expected) => {
  const text = FIVE_ROOM_HOUSE.replace("name: kitchen", "name: Große Küche").replace("name: bedroom", "name: Room 2");
  const { told, type } = await setUp(text);
  await type(line);
  await until(() => expect(told).toContainEqual(expect.stringMatching(expected)));
});

test.each([
  [["floor lounge 31"], /"temperature:100":.*"tC":31,/],
  [["reading Lounge.floor 85"], /"temperature:100":.*"tC":85,/],
  [["kill lounge.floor"], /"temperature:100":.*"tC":null/],
  [["set lounge 18"], /"temperature:0":{"id":0,"tC":17.4,/],
  [["set shower 12"], /"bthomesensor:202":.*"value":12}/],
  [["set garage 3.5"], /SENSOR {"AM2301":{"Temperature":3.5}}$/],
  [["wall nursery on"], /^nursery goes on .*so its valve closes$/],
  [["wall lounge.relay3 on", "trip lounge.relay3"], /^lounge.relay3 goes off \(overpower\)$/],
  [["trip boiler overtemp refuses", ON], /me\/rpc .*"error".*overtemp/],
  [["trip boiler stays-off", "relieve boiler", ON], /^boiler goes on/],
  [["trip boiler refuses", "mend boiler", ON], /^boiler goes on/],
])("in a house with every feature, %j", async (lines, expected) => {
  const { told, type } = await setUp(EVERY_FEATURE);
  await type(...lines);
  await until(() => expect(told).toContainEqual(expect.stringMatching(expected)));
});

test("a stuck relay heats its room while it says that it is off, until it is mended", async () => {
  const { house, thermal, type } = await setUp();
  const { channel } = house.room("study").relay;
  let nowMs = 2e12;
  vi.spyOn(house.clock, "now").mockImplementation(() => nowMs);
  onTestFinished(() => thermal.stop());
  await thermal.start();
  const gainIn3Hours = () => {
    const before = thermal.temperatureOf("study");
    nowMs += 3 * 3_600_000;
    return thermal.temperatureOf("study") - before;
  };
  await type("wall boiler on", "stick study");
  expect(channel.status()).toMatchObject({ output: false, apower: 46 });
  expect(gainIn3Hours()).toBeGreaterThan(1);
  await type("mend study");
  expect(channel.status()).toMatchObject({ output: false, apower: 0 });
  expect(gainIn3Hours()).toBeLessThan(0);
});

test.each(["silence kitchen.1", "drop kitchen.1 1", "power kitchen.1 off", "reading kitchen.1 85"])(
  "after %s, the room's temperature is not heard",
  async (line) => {
    const { told, type } = await setUp();
    await type(line, "set kitchen 12");
    expect(told).not.toContainEqual(expect.stringMatching(/temperature 12$/));
  },
);

test.each([
  ["fly", 'There is no command "fly"'],
  ["set kitchen", "Usage: set ROOM CELSIUS"],
  ["set kitchen 1e999", "not a temperature"],
  ["set attic 20", "Rooms: living-room, kitchen"],
  ["window kitchen open", "no window"],
  ["wall kitchen maybe", "Usage: wall RELAY on|off"],
  ["wall kitchen.1 on", 'no relay "kitchen.1"'],
  ["reading kitchen 20", "Choose from: living-room.1, living-room.2, kitchen.1"],
  ["drop boiler -1", "not a number of messages"],
  ["delay boiler 5", "not a duration"],
  ["skew kitchen.1 1h", "no timestamps"],
  ["floor kitchen 30", "no floor"],
  ["send energy/price 1", "The house has none."],
  ["resend study.1", "has no bridge"],
  ["trip", "Usage: trip RELAY [ERROR] [ANSWER]"],
  ["publish a/# x", "no + or #"],
])("%s is refused", async (line, message) => {
  const { told, type } = await setUp();
  const error = await type(line).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BadLine);
  expect(error.message).toContain(message);
  expect(told).toEqual([]);
});
