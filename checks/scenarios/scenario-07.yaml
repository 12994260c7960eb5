version: 1
house:
  defaults:
    min_on: 0s
    min_off: 0.125m
    poll_interval: 9s
    jump_confirm: 4s
    fallback_period: 9s
    max_on_rest: 3s
    frost_temperature: 12
    release_band: 0.1
    override_duration: 6s
    relay_timer: 9s
  zones:
    - name: hall
      target: 20
      sensors:
        - topic: sensors/0/temperature
        - shelly: manifold
          channel: 0
          stale_after: 2h
      relay:
        shelly: house/hall floor/relay
        channel: 0
      schedule:
        - days:
            - tue
          from: 07:30
          to: 06:30
          target: 19
      min_on: 8000ms
      min_off: 0s
      away_target: 23.5
      override_duration: 720h
    - name: Bath_2
      target: 20
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
          stale_after: 6s
      relay:
        shelly: manifold
        channel: 1
      windows:
        - topic: contacts/1
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      schedule:
        - days:
            - mon
            - wed
          from: 07:30
          to: 06:30
          target: 19
        - from: 06:30
          to: 06:30
          target: 22.5
        - days:
            - wed
          from: 07:30
          to: 06:30
          target: 17.5
      min_on: 0s
      relay_timer: 1.5h
      poll_interval: 9s
      max_jump: 100
      fallback_duty: 0.3
      frost_temperature: 15
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 0s
    overrun: 3.5s
    min_on: 0s
    min_off: 5s
clock: 2027-01-13T06:29:47.500Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":9,\"tF\":70}", retain: true }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "read", sensor: "topic:sensors/0/temperature", value: 20.5 }
  - { at: 0, do: "read", sensor: "shelly:manifold:0", value: 20.5 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 24 }
  - { at: 6.7, do: "read", sensor: "topic:sensors/0/temperature", value: 17.5 }
  - { at: 6.7, do: "publish", topic: "manifold/status/temperature:0", payload: "{\"tC\":17.5,\"tF\":70}", retain: true }
  - { at: 7.2, do: "fault", device: "house/hall floor/relay", fault: "refuses-switching", for: 9 }
  - { at: 14, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 14, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 14, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21 }
  - { at: 15.7, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 15.9, do: "network-outage", for: 1 }
  - { at: 16.2, do: "read", sensor: "topic:sensors/0/temperature", value: 21.2 }
  - { at: 16.2, do: "read", sensor: "shelly:manifold:0", value: 21.2 }
  - { at: 16.3, do: "switch", zone: "hall", on: true }
  - { at: 16.3, do: "switch", on: true }
  - { at: 19.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 24 }
  - { at: 25.7, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 25.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 25.7, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":21,\"tF\":70}}}" }
  - { at: 26.2, do: "read", sensor: "topic:sensors/0/temperature", value: 18.5 }
  - { at: 26.2, do: "read", sensor: "shelly:manifold:0", value: 18.5 }
  - { at: 27.9, do: "switch", zone: "Bath_2", on: false }
  - { at: 28.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 24 }
  - { at: 31.4, do: "read", sensor: "topic:sensors/0/temperature", value: 24.26 }
  - { at: 31.4, do: "read", sensor: "topic:sensors/0/temperature", value: 30.01 }
  - { at: 31.4, do: "read", sensor: "shelly:manifold:0", value: 24.26 }
  - { at: 31.4, do: "read", sensor: "shelly:manifold:0", value: 30.01 }
  - { at: 36, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 37.9, do: "read", sensor: "topic:sensors/0/temperature", value: 23.51 }
  - { at: 37.9, do: "read", sensor: "topic:sensors/0/temperature", value: 17 }
  - { at: 37.9, do: "read", sensor: "shelly:manifold:0", value: 23.51 }
  - { at: 37.9, do: "read", sensor: "shelly:manifold:0", value: 17 }
  - { at: 40.6, do: "publish", topic: "heating/hall/set/mode", payload: "off", retain: true }
  - { at: 40.9, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 40.9, do: "read", sensor: "topic:sensors/0/temperature", value: 18.5 }
  - { at: 40.9, do: "read", sensor: "shelly:manifold:0", value: 18.5 }
  - { at: 42.8, do: "broker-outage", for: 1 }
  - { at: 43.2, do: "switch", zone: "hall", on: true }
  - { at: 43.2, do: "switch", on: true }
  - { at: 43.9, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 46.1, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 46.1, do: "read", sensor: "topic:sensors/0/temperature", value: 18 }
  - { at: 46.1, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":18,\"tF\":70}}}" }
  - { at: 49.4, do: "fault", device: "house/hall floor/relay", fault: "refuses-switching", for: 9 }
