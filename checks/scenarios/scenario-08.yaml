version: 1
house:
  defaults:
    min_on: 0s
    min_off: 0s
    stale_after: 12s
    fallback_period: 9s
    max_on_rest: 3s
    max_temperature: 20
    frost_temperature: 15
    away_target: 23.5
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 0
        - topic: zigbee2mqtt/landing
          field: temperature
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: zigbee2mqtt/Room 0
          field: window_open
          open: true
          closed: false
      schedule:
        - days:
            - mon
            - wed
          from: 07:30
          to: 06:30
          target: 19
        - days:
            - tue
            - thu
          from: 04:30
          to: 08:30
          target: 22.5
      hysteresis: 1
      min_on: 0s
      jump_confirm: 5s
      fallback_duty: 1
      max_temperature: 27
      release_band: 0.5
    - name: Bath_2
      target: 18.7
      sensors:
        - shelly: shellyhtg3-1
          channel: 0
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      schedule:
        - days:
            - mon
            - wed
          from: 07:30
          to: 06:30
          target: 19
        - from: 07:30
          to: 06:30
          target: 22.5
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 1s
    overrun: 5s
    min_on: 0s
    min_off: 0s
clock: 2027-01-13T06:29:48.300Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "heating/hall/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":9,\"tF\":70}}}", retain: true }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:0", value: 23 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 24 }
  - { at: 8.2, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20.5 }
  - { at: 11.9, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20.2 }
  - { at: 14.5, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 19.9, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 15.7 }
  - { at: 20.6, do: "switch", on: false }
  - { at: 21.4, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 21.4, do: "read", sensor: "shelly:manifold:0", value: 20 }
  - { at: 21.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 20 }
  - { at: 23.1, do: "switch", zone: "hall", on: false }
  - { at: 23.1, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 23.2, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20.2 }
  - { at: 23.6, do: "network-outage", for: 1 }
  - { at: 25.7, do: "fault", device: "boiler", fault: "loses-power-unnoticed", for: 8 }
  - { at: 25.8, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 26.6, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}" }
  - { at: 34.6, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 34.6, do: "read", sensor: "shelly:manifold:0", value: 18.5 }
  - { at: 34.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 18.5 }
  - { at: 37.8, do: "fault", device: "boiler", fault: "loses-replies", for: 4 }
  - { at: 38.3, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}", retain: true }
  - { at: 38.6, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 38.6, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 38.6, do: "read", sensor: "shelly:manifold:0", value: 20 }
  - { at: 38.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 20 }
  - { at: 41.6, do: "status" }
  - { at: 42.6, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 46.7, do: "status" }
  - { at: 50.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 50.6, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 16.7 }
