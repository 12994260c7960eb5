import {
  between,
  check,
  describe,
  Matcher,
  matches,
  parseObject,
  renderTemplate,
  type Scene,
  type Zone,
} from "heating-harness/checks";
import { expectNone, TWO_ROOMS } from "./support.ts";

const BASE = "my/heat";
const SOME_TEXT = new Matcher("some text", (value) => typeof value === "string" && value !== "");
const NO_PRESET = new Matcher("none", (text) => text === "none" || text === "None");

/** The key of each topic that Home Assistant reads, and the key of its template. */
const SHOWN = {
  temperature: ["current_temperature_topic", "current_temperature_template"],
  target: ["temperature_state_topic", "temperature_state_template"],
  mode: ["mode_state_topic", "mode_state_template"],
  preset: ["preset_mode_state_topic", "preset_mode_value_template"],
} as const;

type Thermostat = Record<keyof typeof SHOWN, string | Matcher>;

function degrees(celsius: number): Matcher {
  const near = between(celsius - 0.05, celsius + 0.05);
  return new Matcher(`${celsius}, to a tenth or better`, (text) => near.test(Number(text)));
}

function configTopic({ name }: Zone): string {
  return `hass/climate/my_heat_${name}/config`;
}

function announced({ traffic }: Scene, zone: Zone): Record<string, unknown> {
  return parseObject(traffic.retained.get(configTopic(zone))?.payload ?? "") ?? {};
}

function wantedKeys({ name }: Zone): Record<string, unknown> {
  return {
    unique_id: `my_heat_${name}`,
    name: SOME_TEXT,
    availability_topic: `${BASE}/availability`,
    temperature_command_topic: `${BASE}/${name}/set/target`,
    mode_command_topic: `${BASE}/${name}/set/mode`,
    modes: ["auto", "off"],
    min_temp: 5,
    max_temp: 30,
    temperature_unit: "C",
    ...Object.fromEntries(Object.values(SHOWN).map(([topic]) => [topic, `${BASE}/${name}/state`])),
    preset_modes: ["away"],
    preset_mode_command_topic: `${BASE}/${name}/set/mode`,
    device: { identifiers: [BASE], name: SOME_TEXT },
  };
}

function expectRenders(scene: Scene, zone: Zone, key: string, value: string, wanted: string | Matcher): void {
  const template = announced(scene, zone)[key];
  const rendering = renderTemplate(template, { value, value_json: parseObject(value) });
  const met = "text" in rendering && matches(rendering.text, wanted);
  const outcome = "text" in rendering ? `gives ${describe(rendering.text)}` : `fails: ${rendering.problem}`;
  scene.expect(
    `${zone.name}'s ${key} gives ${describe(wanted)}`,
    met,
    `${describe(template)} ${outcome}, for ${value}`,
  );
}

/** Renders each of the zone's templates against the last message on its state topic. */
function expectThermostat(scene: Scene, zone: Zone, wanted: Thermostat): void {
  const state = scene.traffic.published.findLast(({ topic }) => topic === `${BASE}/${zone.name}/state`)?.payload ?? "";
  for (const [field, [, key]] of Object.entries(SHOWN)) {
    expectRenders(scene, zone, key, state, wanted[field as keyof Thermostat]);
  }
}

check(
  "home-assistant-finds-each-zone",
  ["I7.AC1", "I7.AC2", "I7.AC4", "I7.AC5"],
  { config: { base_topic: BASE, home_assistant: { discovery: true, prefix: "hass" }, zones: TWO_ROOMS } },
  async (scene) => {
    const { zones, bathroom, traffic, eventually, expect } = scene;
    for (const zone of zones) {
      await eventually(`${configTopic(zone)} is retained`, () => traffic.retained.has(configTopic(zone)));
      const found = announced(scene, zone);
      const wrong = Object.entries(wantedKeys(zone)).filter(([key, value]) => !matches(found[key], value));
      expectNone(scene, `${configTopic(zone)} has every key, with its value`, wrong);
    }
    const devices = zones.map((zone) => announced(scene, zone).device);
    const same = devices.every((device) => matches(device, devices[0]) && matches(devices[0], device));
    expect("every zone has the same device", same, describe(devices));

    for (const zone of zones) {
      expectRenders(scene, zone, "preset_mode_command_template", "away", "away");
      expectRenders(scene, zone, "preset_mode_command_template", "none", "auto");
      await zone.shows({ temperature: null });
      expectThermostat(scene, zone, { temperature: "None", target: degrees(20), mode: "auto", preset: NO_PRESET });
    }

    const temperature = degrees(18.37);
    await bathroom.sensor.reports(18.37);
    await bathroom.isTold("mode", "away");
    await bathroom.shows({ temperature: 18.37, mode: "away", target: 12 });
    expectThermostat(scene, bathroom, { temperature, target: degrees(12), mode: "auto", preset: "away" });
    await bathroom.isTold("mode", "off");
    await bathroom.isTold("target", 21.5);
    await bathroom.shows({ mode: "off", target: 21.5 });
    expectThermostat(scene, bathroom, { temperature, target: degrees(21.5), mode: "off", preset: NO_PRESET });
    await bathroom.isTold("mode", "auto");
    await bathroom.heats();
    expectThermostat(scene, bathroom, { temperature, target: degrees(21.5), mode: "auto", preset: NO_PRESET });
  },
);

check("home-assistant-is-off-by-default", ["I7.AC3"], async ({ bathroom, traffic, expect }) => {
  await bathroom.sensor.reports(18);
  await bathroom.heats();
  const messages = traffic.published.filter(({ topic }) => topic.startsWith("homeassistant/"));
  expectNone({ expect }, "nothing is published under homeassistant/", messages);
});
