version: 1
house:
  timezone: UTC
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 12.5s
    fallback_period: 12s
    max_on_rest: 5s
    frost_temperature: 15
    away_target: 17
    override_duration: 6s
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: manifold
          channel: 100
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: doors/0
          open: 1
          closed: "0"
      schedule:
        - days:
            - sat
          from: 02:00
          to: 01:00
          target: 19
        - from: 00:30
          to: 01:30
          target: 22.5
        - from: 23:00
          to: 03:00
          target: 17.5
      min_on: 8000ms
      min_off: 0s
      relay_timer: 24s
      max_jump: 100
      max_on_rest: 3s
      max_temperature: 27
      frost_temperature: 15
      away_target: 17
    - name: Bath_2
      target: 20
      sensors:
        - topic: zigbee2mqtt/landing
          field: temperature
      relay:
        shelly: manifold
        channel: 1
      schedule:
        - days:
            - sun
          from: 01:00
          to: 01:00
          target: 19
        - from: 00:30
          to: 01:30
          target: 22.5
        - from: 02:00
          to: 01:00
          target: 17.5
      hysteresis: 1
      relay_timer: 12.5s
      fallback_period: 9s
      away_target: 17
      override_duration: 4s
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 1s
    overrun: 3.5s
    min_on: 7s
    min_off: 0s
clock: 2027-03-28T00:59:50.300Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "heating/hall/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/hall/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/target", payload: "28", retain: true }
  - { at: -1, do: "fault", device: "manifold", fault: "repeats-messages", for: 1.5 }
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: 18.7 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":18.7}" }
  - { at: 0, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: 16 }
  - { at: 3.2, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 3.3, do: "read", sensor: "shelly:manifold:100", value: 18.7 }
  - { at: 3.4, do: "fault", device: "house/hall floor/relay", fault: "reboots-unnoticed", for: 1.5 }
  - { at: 3.7, do: "network-outage", for: 1 }
  - { at: 5.9, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 5.9, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 5.9, do: "read", sensor: "shelly:manifold:100", value: 16 }
  - { at: 11, do: "read", sensor: "shelly:manifold:100", value: 18.7 }
  - { at: 17.5, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 17.5, do: "read", sensor: "shelly:manifold:100", value: 16 }
  - { at: 21.2, do: "read", sensor: "shelly:manifold:100", value: 19 }
  - { at: 32, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 19.5 }
  - { at: 35.2, do: "fault", device: "manifold", fault: "contradicts-itself", for: 4 }
  - { at: 38.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.7 }
  - { at: 39, do: "status" }
  - { at: 40.4, do: "network-outage", for: 1 }
  - { at: 40.8, do: "switch", zone: "Bath_2", on: true }
  - { at: 40.8, do: "switch", on: true }
  - { at: 42.2, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 42.2, do: "read", sensor: "shelly:manifold:100", value: 16 }
  - { at: 45.9, do: "read", sensor: "shelly:manifold:100", value: 18.7 }
  - { at: 52.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":21}" }
