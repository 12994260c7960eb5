version: 1
house:
  timezone: Australia/Sydney
  defaults:
    min_on: 0s
    min_off: 0s
    max_jump: 4
    jump_confirm: 4s
    fallback_duty: 0
    fallback_period: 12s
    max_on_rest: 3s
    frost_temperature: 15
    override_duration: 6s
    relay_timer: 12s
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: manifold
          channel: 100
        - topic: zigbee2mqtt/Room 0
          field: temperature
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: contacts/0
      min_on: 0s
      min_off: 0s
      relay_timer: 12.5s
      fallback_period: 12s
    - name: Bath_2
      target: 18.7
      sensors:
        - shelly: manifold
          channel: 1
        - topic: sensors/1/temperature
      relay:
        shelly: manifold
        channel: 1
      min_on: 0s
      poll_interval: 6s
      jump_confirm: 5s
      max_temperature: 27
      release_band: 0.1
    - name: hall-2
      target: 18.7
      sensors:
        - topic: zigbee2mqtt/Room 2
          field: temperature
      relay:
        shelly: house/hall-2 floor/relay
        channel: 0
      min_on: 6s
      jump_confirm: 5s
      release_band: 0.1
      away_target: 23.5
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 5s
    overrun: 5s
    min_on: 0s
    min_off: 5s
clock: 2027-03-28T00:59:42.400Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"auto","override":{"target":30,"until_ms":1806199182400},"readings":{"shelly:manifold:100":{"value":18,"at_ms":1806195578400},"topic:zigbee2mqtt/Room 0#temperature":{"value":-30,"at_ms":1806195582400}}},"hall-2":{"mode":"auto","override":null,"readings":{"topic:zigbee2mqtt/Room 2#temperature":{"value":0,"at_ms":1806195581400}}}},"written_by":"another"}'
seconds: 60
events:
  - { at: -1, do: "switch", zone: "hall", on: true }
  - { at: -1, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "publish", topic: "sensors/1/temperature", payload: "9", retain: true }
  - { at: -1, do: "switch", zone: "hall-2", on: true }
  - { at: -1, do: "fault", device: "house/hall-2 floor/relay", fault: "repeats-messages", for: 1.5 }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: 21.2 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 21.2 }
  - { at: 0, do: "read", sensor: "shelly:manifold:1", value: 20.2 }
  - { at: 0, do: "publish", topic: "sensors/1/temperature", payload: " 20.2\n" }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 19.9 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 16.7 }
  - { at: 2.3, do: "fault", device: "manifold", fault: "goes-silent", for: 4 }
  - { at: 7.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 31 }
  - { at: 16.9, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 17.2, do: "publish", topic: "heating/hall-2/set/mode", payload: "off" }
  - { at: 25.2, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 25.2, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":16.7}" }
  - { at: 26.4, do: "switch", on: true }
  - { at: 30.7, do: "read", sensor: "shelly:manifold:1", value: 16.7 }
  - { at: 30.7, do: "publish", topic: "sensors/1/temperature", payload: " 16.7\n" }
  - { at: 32.9, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 27.4 }
  - { at: 32.9, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 23.8 }
  - { at: 32.9, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 20.2 }
  - { at: 35.1, do: "switch", zone: "hall-2", on: true }
  - { at: 38.7, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 46.7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 16.7 }
  - { at: 49.6, do: "broker-outage", for: 4.5 }
  - { at: 53.1, do: "status" }
  - { at: 53.9, do: "switch", zone: "hall-2", on: true }
