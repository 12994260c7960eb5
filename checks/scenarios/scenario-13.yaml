version: 1
house:
  base_topic: home/heat
  timezone: Europe/Berlin
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 24s
    max_jump: 6.5
    fallback_period: 9s
    max_on_rest: 3s
    override_duration: 6s
  zones:
    - name: hall
      target: 18.7
      sensors:
        - topic: zigbee2mqtt/Room 0
          field: temperature
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 0
          field: contact
          open: false
          closed: true
      schedule:
        - days:
            - sat
            - mon
          from: 02:00
          to: 22:00
          target: 19
        - days:
            - mon
          from: 02:00
          to: 22:00
          target: 22.5
        - days:
            - mon
          from: 01:00
          to: 04:00
          target: 17.5
      min_on: 0s
      min_off: 6s
      relay_timer: 24s
      poll_interval: 6s
      jump_confirm: 200ms
      max_on: 5s
      max_on_rest: 3s
      max_temperature: 20
      frost_temperature: 15
      away_target: 5
      override_duration: 720h
clock: 2027-10-31T00:59:51.700Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"OFF","override":null,"readings":{}}},"written_by":"another"}'
seconds: 60
events:
  - { at: -1, do: "publish", topic: "home/heat/hall/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":9}", retain: true }
  - { at: 0, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":18.7}" }
  - { at: 0.3, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: null }
  - { at: 1.3, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 85 }
  - { at: 4.6, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 9.2 }
  - { at: 6.4, do: "fault", device: "manifold", fault: "contradicts-itself", for: 4 }
  - { at: 6.8, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 12.19 }
  - { at: 9, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 9, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 15.45 }
  - { at: 9, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 18.7 }
  - { at: 9.3, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 85 }
  - { at: 10.3, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":9.2}", retain: true }
  - { at: 13.6, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":9.2}" }
  - { at: 13.9, do: "network-outage", for: 0.2 }
  - { at: 15.8, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 12.19 }
  - { at: 18, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 18, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":15.45}" }
  - { at: 18, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 18.7 }
  - { at: 18.3, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: null }
  - { at: 19.3, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 85 }
  - { at: 22.6, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 12.19 }
  - { at: 24.8, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 9.2 }
  - { at: 27, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 27, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 15.7 }
  - { at: 27.3, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: [ 18 ] }
  - { at: 29.9, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 8 }
  - { at: 32.1, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 32.1, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 14.1 }
  - { at: 32.1, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 20.2 }
  - { at: 32.1, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"note\":\"for a guest\"}", retain: true }
  - { at: 35.7, do: "status" }
  - { at: 36.7, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 36.9, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 8 }
  - { at: 37, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"duration\":\"5s\"}" }
  - { at: 41.4, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 41.4, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 41.4, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 18.7 }
  - { at: 41.7, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 18.7 }
  - { at: 42.7, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 85 }
  - { at: 46, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 12.19 }
  - { at: 48.2, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":12.19}" }
  - { at: 50.4, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 50.4, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 50.4, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 16.1 }
  - { at: 50.4, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 20.01 }
  - { at: 50.9, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 52.6, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 19.01 }
  - { at: 55.6, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":2}", retain: true }
  - { at: 57.8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":7.67}" }
  - { at: 57.8, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 13.33 }
  - { at: 57.8, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 19 }
