/** Home Assistant's own MQTT climate integration, against the reference controller (I7). */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { bundled } from "../harness/paths.ts";
import { Broker, ShellyRelay } from "../sim-devices/index.ts";
import { folderWith } from "./support/folders.ts";
import { installHomeAssistant, noHomeAssistant, startHomeAssistant } from "./support/home-assistant/index.ts";
import { until } from "./support/sim-bench.ts";

const BATHROOM = "heating_bathroom";
const KITCHEN = "heating_kitchen";

/** Starts the reference with these rooms, and returns the function that stops it. */
function startReference(url, rooms) {
  const config = {
    broker: { url },
    state_dir: "state",
    home_assistant: { discovery: true },
    defaults: { min_on: "0s", min_off: "0s" },
    zones: rooms.map((name, channel) => ({
      name,
      target: 20,
      sensors: [{ topic: `sensors/${name}` }],
      relay: { shelly: "manifold", channel },
    })),
  };
  const file = join(folderWith({ "house.yaml": JSON.stringify(config) }), "house.yaml");
  const args = ["--import", "tsx", "checks/reference/src/start.ts", file];
  const child = spawn(process.execPath, args, { cwd: bundled(), stdio: ["ignore", "ignore", "inherit"] });
  const closed = once(child, "close");
  const stop = async () => {
    child.kill();
    await closed;
  };
  onTestFinished(stop);
  return stop;
}

/** A bathroom at 18.5 °C, a kitchen whose sensor has said nothing, and a Home Assistant that has found both. */
async function startHouse(units) {
  const broker = await Broker.start();
  onTestFinished(() => broker.close());
  const { url, port } = await broker.listen({ owner: "test" });
  const manifold = new ShellyRelay({ endpoint: broker, prefix: "manifold", channels: 2 });
  onTestFinished(() => manifold.close());
  await manifold.start();
  const stop = startReference(url, ["bathroom", "kitchen"]);
  const assistant = await startHomeAssistant(port, units);
  const shows = (id, fields) => until(() => expect(assistant.thermostats[id]).toMatchObject(fields));
  await shows(BATHROOM, { state: "auto" });
  await shows(KITCHEN, { state: "auto" });
  await broker.publish("sensors/bathroom", "18.5");
  await shows(BATHROOM, { hvac_action: "heating" });
  const valveIs = (on) => until(() => expect(manifold.channels.get(0).output).toBe(on));
  return { broker, url, assistant, shows, valveIs, stop };
}

describe.skipIf(noHomeAssistant)("Home Assistant", () => {
  beforeAll(installHomeAssistant, 600_000);

  it("shows and sets each room, under one device, until the room's topics are cleared", async () => {
    const { broker, url, assistant, shows, valveIs, stop } = await startHouse("metric");
    await shows(BATHROOM, { current_temperature: 18.5, temperature: 20, min_temp: 5, max_temp: 30 });
    await shows(BATHROOM, { entity_id: "climate.heating_bathroom", device: { name: "Heating" } });
    await shows(KITCHEN, { current_temperature: null, device: assistant.thermostats[BATHROOM].device });
    await valveIs(true);

    assistant.call("set_preset_mode", BATHROOM, { preset_mode: "away" });
    await shows(BATHROOM, { state: "auto", preset_mode: "away", temperature: 12 });
    await valveIs(false);
    assistant.call("set_preset_mode", BATHROOM, { preset_mode: "none" });
    await shows(BATHROOM, { state: "auto", preset_mode: "none", temperature: 20 });
    await valveIs(true);
    assistant.call("set_hvac_mode", BATHROOM, { hvac_mode: "off" });
    await shows(BATHROOM, { state: "off", preset_mode: "none" });
    await valveIs(false);
    assistant.call("set_hvac_mode", BATHROOM, { hvac_mode: "auto" });
    assistant.call("set_temperature", BATHROOM, { temperature: 21.5 });
    await shows(BATHROOM, { state: "auto", temperature: 21.5 });

    await broker.publish("heating/kitchen/set/mode", "away");
    await shows(KITCHEN, { state: "auto", preset_mode: "away", temperature: 12 });

    await stop();
    await shows(KITCHEN, { state: "unavailable" });
    // The kitchen is gone from the config, but its retained topics bring it back as if it were live.
    startReference(url, ["bathroom"]);
    await shows(KITCHEN, { state: "auto", temperature: 12 });
    await broker.publish(`homeassistant/climate/${KITCHEN}/config`, "", { retain: true });
    await broker.publish("heating/kitchen/state", "", { retain: true });
    await until(() => expect(Object.keys(assistant.thermostats)).toEqual([BATHROOM]));
    await shows(BATHROOM, { state: "auto", temperature: 20, device: { name: "Heating" } });
    expect(assistant.problems).toEqual([]);
  });

  it("converts both ways in an installation that uses °F", async () => {
    const { assistant, shows, valveIs } = await startHouse("us_customary");
    await shows(BATHROOM, { current_temperature: 65, temperature: 68, min_temp: 41, max_temp: 86 });
    for (const temperature of [41, 86, 70, 64]) {
      assistant.call("set_temperature", BATHROOM, { temperature });
      await shows(BATHROOM, { temperature });
      await valveIs(temperature > 65);
    }
    expect(assistant.problems).toEqual([]);
  });
});
