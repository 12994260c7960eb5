version: 1
house:
  timezone: America/New_York
  defaults:
    hysteresis: 0.5
    min_on: 0s
    min_off: 0s
    relay_timer: 9s
    max_jump: 6.5
    jump_confirm: 5s
    fallback_period: 9s
    max_on_rest: 7s
    max_temperature: 27
    frost_temperature: 15
    away_target: 5
    override_duration: 720h
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
          stale_after: 11s
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
        - topic: zigbee2mqtt/window 0
          field: tilt
          open: "true"
          closed: "false"
      schedule:
        - days:
            - sun
          from: 23:15
          to: 00:45
          target: 19
        - days:
            - sat
            - mon
          from: 21:15
          to: 01:15
          target: 22.5
      fallback_duty: 1
      fallback_period: 12s
      max_on_rest: 5s
      frost_temperature: 0
      release_band: 0.1
      away_target: 17
    - name: Bath_2
      target: 20
      sensors:
        - topic: zigbee2mqtt/Room 1
          field: temperature
          stale_after: 11s
      relay:
        shelly: manifold
        channel: 1
      schedule:
        - days:
            - sun
          from: 23:15
          to: 23:15
          target: 19
      hysteresis: 0.5
      min_off: 0s
      relay_timer: 12.5s
      frost_temperature: 15
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 3s
    overrun: 0s
    min_off: 5s
clock: 2027-11-08T04:14:48.500Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"OFF","override":{"target":99,"until_ms":1825647300845},"readings":{"shelly:shellyhtg3-landing:0":{"value":-30,"at_ms":1825560888500}}},"Bath_2":{"mode":"auto","override":{"target":5,"until_ms":1825647300845},"readings":{}}},"written_by":"another"}'
seconds: 55
events:
  - { at: -1, do: "switch", zone: "Bath_2", on: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "fault", device: "manifold", fault: "loses-switching", for: 14 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 21.5 }
  - { at: 3.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 3.2, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 3.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18.5 }
  - { at: 8.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 11.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 11.1, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 11.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18 }
  - { at: 17.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 20.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 20.1, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 20.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 17 }
  - { at: 25.5, do: "switch", on: false }
  - { at: 25.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.5 }
  - { at: 28.8, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 17 }
  - { at: 29.4, do: "switch", zone: "Bath_2", on: false }
  - { at: 34.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 36.7, do: "switch", zone: "Bath_2", on: true }
  - { at: 37.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear", retain: true }
  - { at: 37.5, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 17.5 }
  - { at: 42.7, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 42.8, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 20.2 }
  - { at: 43.2, do: "broker-outage", for: 1 }
  - { at: 43.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 43.5, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":16}" }
  - { at: 45.4, do: "fault", device: "manifold", fault: "refuses-switching", for: 8 }
  - { at: 49.5, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 20.2 }
  - { at: 52.5, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 17 }
