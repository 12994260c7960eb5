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
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
        - topic: zigbee2mqtt/Room 0
          field: window_open
          open: true
          closed: false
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
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"auto","override":null,"readings":{"topic:zigbee2mqtt/Room 0#temperature":{"value":-30,"at_ms":1824947991700}}}},"written_by":"another"}'
seconds: 55
events:
  - { at: -1, do: "publish", topic: "home/heat/hall/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":9,\"window_open\":false}", retain: true }
  - { at: 2.3, do: "fault", device: "manifold", fault: "loses-power-unnoticed", for: 1.5 }
  - { at: 5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 5, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 5, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 16.7 }
  - { at: 7.2, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 18.99 }
  - { at: 10.2, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 18.41 }
  - { at: 10.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 12.7, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":19,\"window_open\":false}" }
  - { at: 14.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 14.9, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 14.9, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 19.9 }
  - { at: 14.9, do: "publish", topic: "home/heat/hall/set/target", payload: "26" }
  - { at: 15.1, do: "broker-outage", for: 4.5 }
  - { at: 15.2, do: "fault", device: "manifold", fault: "contradicts-itself", for: 4 }
  - { at: 16.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 18.3, do: "publish", topic: "home/heat/hall/set/mode", payload: "off" }
  - { at: 18.3, do: "publish", topic: "home/heat/hall/set/mode", payload: " away\n" }
  - { at: 18.6, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto", retain: true }
  - { at: 18.6, do: "status" }
  - { at: 23.3, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 23.6, do: "publish", topic: "home/heat/hall/set/override", payload: "clear", retain: true }
  - { at: 23.6, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 23.6, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 23.6, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 19.9 }
  - { at: 24.7, do: "status" }
  - { at: 25.8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"temperature\":18.41}" }
  - { at: 28.4, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"temperature\":20.01}" }
  - { at: 30.6, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 18.4 }
  - { at: 32.8, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 32.8, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 32.8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 32.8, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 17.2 }
  - { at: 35.8, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 39.9, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 41.8, do: "publish", topic: "home/heat/hall/set/override", payload: "clear", retain: true }
  - { at: 41.8, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 41.8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 41.8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}", retain: true }
  - { at: 41.8, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 14.99 }
  - { at: 44, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 15.99 }
  - { at: 46.4, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}" }
  - { at: 46.7, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 22.35 }
  - { at: 47.5, do: "restart", signal: "SIGKILL", for: 2 }
  - { at: 48.9, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 16 }
  - { at: 50.4, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}" }
  - { at: 51.1, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 51.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 51.1, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 51.1, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 17.2 }
  - { at: 51.6, do: "fault", device: "manifold", fault: "loses-switching", for: 15 }
