"""Home Assistant's discovery message for a zone (I7)."""

import re

from heating.core.messages import Message, json_message


def discovery_message(prefix: str, base: str, zone: str) -> Message:
    unique_id = re.sub(r"[^A-Za-z0-9_-]", "_", f"{base}_{zone}")
    state_topic = f"{base}/{zone}/state"
    mode_topic = f"{base}/{zone}/set/mode"
    body = {
        "unique_id": unique_id,
        "name": zone,
        "device": {"identifiers": [base], "name": "Heating"},
        "availability_topic": f"{base}/availability",
        "min_temp": 5,
        "max_temp": 30,
        "temperature_unit": "C",
        "current_temperature_topic": state_topic,
        "current_temperature_template": "{{ value_json.temperature }}",
        "temperature_command_topic": f"{base}/{zone}/set/target",
        "temperature_state_topic": state_topic,
        "temperature_state_template": "{{ value_json.target }}",
        "modes": ["auto", "off"],
        "mode_command_topic": mode_topic,
        "mode_state_topic": state_topic,
        "mode_state_template": _choose("value_json.mode", "off", otherwise="auto"),
        "preset_modes": ["away"],
        "preset_mode_command_topic": mode_topic,
        "preset_mode_command_template": _choose("value", "away", otherwise="auto"),
        "preset_mode_state_topic": state_topic,
        "preset_mode_value_template": _choose("value_json.mode", "away", otherwise="none"),
    }
    return json_message(f"{prefix}/climate/{unique_id}/config", body, retained=True)


def _choose(variable: str, word: str, *, otherwise: str) -> str:
    return f"{{% if {variable} == '{word}' %}}{word}{{% else %}}{otherwise}{{% endif %}}"
