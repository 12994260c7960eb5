import type { Config } from "../config/config.ts";
import { TARGET_RANGE } from "../values.ts";

/** Home Assistant's description of each zone as a thermostat, by topic (I7). */
export function discoveryMessages({ baseTopic, homeAssistant, zones }: Config): [topic: string, payload: string][] {
  if (!homeAssistant.discovery) return [];
  return zones.map(({ name }) => {
    const id = `${baseTopic}_${name}`.replace(/[^\w-]/gu, "_");
    const stateTopic = `${baseTopic}/${name}/state`;
    const climate = {
      unique_id: id,
      name,
      device: { identifiers: [baseTopic], name: "Heating" },
      availability_topic: `${baseTopic}/availability`,
      current_temperature_topic: stateTopic,
      current_temperature_template: "{{ value_json.temperature }}",
      temperature_state_topic: stateTopic,
      temperature_state_template: "{{ value_json.target }}",
      temperature_command_topic: `${baseTopic}/${name}/set/target`,
      mode_state_topic: stateTopic,
      mode_state_template: "{{ 'off' if value_json.mode == 'off' else 'auto' }}",
      mode_command_topic: `${baseTopic}/${name}/set/mode`,
      modes: ["auto", "off"],
      // Home Assistant's modes are a fixed list without away, so away is a preset. It adds the preset "none" itself.
      preset_modes: ["away"],
      preset_mode_state_topic: stateTopic,
      preset_mode_value_template: "{{ 'away' if value_json.mode == 'away' else 'none' }}",
      preset_mode_command_topic: `${baseTopic}/${name}/set/mode`,
      preset_mode_command_template: "{{ 'away' if value == 'away' else 'auto' }}",
      action_topic: stateTopic,
      action_template: "{{ 'heating' if value_json.heating else 'idle' }}",
      min_temp: TARGET_RANGE.min,
      max_temp: TARGET_RANGE.max,
      temp_step: 0.5,
      temperature_unit: "C",
    };
    return [`${homeAssistant.prefix}/climate/${id}/config`, JSON.stringify(climate)];
  });
}
