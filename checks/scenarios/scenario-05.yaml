version: 1
house:
  timezone: Europe/Berlin
  defaults:
    hysteresis: 0.05
    min_on: 0s
    min_off: 0s
    relay_timer: 12.5s
    fallback_duty: 0.3
    fallback_period: 12s
    max_on_rest: 5s
    frost_temperature: 15
    away_target: 17
  zones:
    - name: hall
      target: 20
      sensors:
        - topic: zigbee2mqtt/Room 0
          field: temperature
        - topic: sensors/0/temperature
          stale_after: 2h
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: doors/0
          open: 1
          closed: "0"
      schedule:
        - days:
            - sun
          from: 03:00
          to: 03:00
          target: 19
        - days:
            - mon
          from: 00:30
          to: 03:00
          target: 22.5
        - days:
            - mon
          from: 03:00
          to: 03:00
          target: 17.5
      min_on: 6s
      min_off: 0s
      relay_timer: 12.5s
      fallback_duty: 1
      fallback_period: 12s
      max_on_rest: 3s
    - name: Bath_2
      target: 18.7
      sensors:
        - shelly: shellyhtg3-1
          channel: 0
        - topic: zigbee2mqtt/Room 1
          field: temperature
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      schedule:
        - days:
            - sun
          from: 01:30
          to: 03:30
          target: 19
        - days:
            - sun
          from: 00:30
          to: 03:00
          target: 22.5
        - days:
            - sun
          from: 03:00
          to: 03:00
          target: 17.5
      hysteresis: 1
      min_on: 0s
      min_off: 0s
      max_jump: 100
      fallback_period: 9s
      frost_temperature: 0
      override_duration: 720h
    - name: hall-2
      target: 20
      sensors:
        - shelly: manifold
          channel: 2
          stale_after: 11s
      relay:
        shelly: manifold
        channel: 2
      windows:
        - topic: contacts/front door
          open: closed
          closed: open
      schedule:
        - from: 00:00
          to: 05:00
          target: 19
      min_on: 0s
      min_off: 0.125m
      relay_timer: 24s
      fallback_period: 12s
      frost_temperature: 12
      override_duration: 720h
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 3s
    overrun: 2.5s
    min_on: 0s
    min_off: 5s
clock: 2027-03-28T00:59:44.400Z
seconds: 60
events:
  - { at: -1, do: "publish", topic: "sensors/0/temperature", payload: "9", retain: true }
  - { at: -1, do: "publish", topic: "heating/hall-2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "fault", device: "house/hall floor/relay", fault: "loses-network", for: 1.5 }
  - { at: -1, do: "switch", on: true }
  - { at: -1, do: "fault", device: "boiler", fault: "refuses-switching", for: 4 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 21.2 }
  - { at: 0, do: "read", sensor: "topic:sensors/0/temperature", value: 21.2 }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 0, do: "publish", topic: "manifold/status/temperature:2", payload: "{\"tC\":16,\"tF\":70}" }
  - { at: 3.5, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 3.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear", retain: true }
  - { at: 3.5, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 21 }
  - { at: 3.5, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 21 }
  - { at: 5.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 7.9, do: "broker-outage", for: 1 }
  - { at: 8.3, do: "switch", zone: "hall-2", on: true }
  - { at: 8.3, do: "switch", on: true }
  - { at: 9.5, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 15, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 15, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":18}" }
  - { at: 15, do: "read", sensor: "topic:sensors/0/temperature", value: 18 }
  - { at: 18.5, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 18.5, do: "read", sensor: "shelly:manifold:2", value: 16 }
  - { at: 20.2, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 20.3, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 20.2 }
  - { at: 20.3, do: "read", sensor: "topic:sensors/0/temperature", value: 20.2 }
  - { at: 20.7, do: "network-outage", for: 1 }
  - { at: 20.7, do: "read", sensor: "shelly:manifold:2", value: 20.2 }
  - { at: 22.9, do: "switch", zone: "hall", on: true }
  - { at: 22.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 22.9, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 14.5 }
  - { at: 22.9, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 14.5 }
  - { at: 23.4, do: "publish", topic: "heating/hall/set/override", payload: "clear", retain: true }
  - { at: 23.4, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 23.4, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 17.5 }
  - { at: 23.4, do: "publish", topic: "sensors/0/temperature", payload: " 17.5\n" }
  - { at: 28.6, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 18.7 }
  - { at: 28.6, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":18.7}", retain: true }
  - { at: 31.6, do: "publish", topic: "doors/0", payload: "1" }
  - { at: 37.1, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 37.1, do: "read", sensor: "shelly:manifold:2", value: 16 }
  - { at: 38.3, do: "broker-outage", for: 1 }
  - { at: 38.7, do: "switch", zone: "hall-2", on: true }
  - { at: 38.7, do: "switch", on: true }
  - { at: 42.3, do: "fault", device: "manifold", fault: "reboots-unnoticed", for: 4 }
  - { at: 45.3, do: "publish", topic: "heating/hall-2/set/mode", payload: "off" }
  - { at: 47.5, do: "switch", on: true }
  - { at: 50.8, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 50.8, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 16 }
  - { at: 50.8, do: "read", sensor: "topic:sensors/0/temperature", value: 16 }
  - { at: 50.9, do: "switch", on: false }
  - { at: 56, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}", retain: true }
  - { at: 56.1, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 20.2 }
  - { at: 56.1, do: "read", sensor: "topic:sensors/0/temperature", value: 20.2 }
  - { at: 56.5, do: "broker-outage", for: 1 }
