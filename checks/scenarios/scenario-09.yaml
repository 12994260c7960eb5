version: 1
house:
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 24s
    poll_interval: 1.5s
    max_jump: 4
    jump_confirm: 5s
    fallback_period: 9s
    max_on_rest: 3s
    override_duration: 4s
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: shellyhtg3-0
          channel: 0
          stale_after: 11s
        - topic: zigbee2mqtt/Room 0
          field: temperature
      relay:
        shelly: house/hall floor/relay
        channel: 0
      poll_interval: 6s
    - name: Bath_2
      target: 20
      sensors:
        - shelly: house/Probes
          channel: 101
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      schedule:
        - days:
            - sat
            - mon
          from: 01:00
          to: 00:00
          target: 19
        - days:
            - sun
          from: 01:00
          to: 00:00
          target: 22.5
      stale_after: 1h
      fallback_duty: 0.3
      max_on_rest: 5s
      max_temperature: 27
      frost_temperature: 15
    - name: hall-2
      target: 20
      sensors:
        - shelly: manifold
          channel: 102
        - shelly: house/Probes
          channel: 102
          poll: false
      relay:
        shelly: manifold
        channel: 2
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      schedule:
        - days:
            - sun
          from: 22:00
          to: 02:00
          target: 19
      fallback_period: 12s
      max_on_rest: 5s
      max_temperature: 24.5
      frost_temperature: 12
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 3s
    overrun: 3.5s
    min_on: 10s
    min_off: 0s
clock: 2027-01-17T23:59:52.100Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "heating/hall/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "manifold/status/temperature:102", payload: "{\"tC\":9,\"tF\":70}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 22.7 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 22.7 }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:101", value: 24, quietly: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 20.6 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 18.5 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 20.6 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 18.5 }
  - { at: 0.5, do: "network-outage", for: 1 }
  - { at: 0.9, do: "switch", zone: "hall", on: true }
  - { at: 0.9, do: "switch", on: true }
  - { at: 5.2, do: "fault", device: "house/hall floor/relay", fault: "loses-network", for: 0.5 }
  - { at: 7.5, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 7.5, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 7.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 7.5, do: "read", sensor: "shelly:manifold:102", value: 17 }
  - { at: 7.5, do: "read", sensor: "shelly:house/Probes:102", value: 17 }
  - { at: 12.7, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 20.75 }
  - { at: 12.7, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 23 }
  - { at: 12.7, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 20.75 }
  - { at: 12.7, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 23 }
  - { at: 14.8, do: "fault", device: "boiler", fault: "goes-silent", for: 4 }
  - { at: 14.9, do: "network-outage", for: 0.3 }
  - { at: 16, do: "read", sensor: "shelly:manifold:102", value: 20.2 }
  - { at: 16, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:102\":{\"tC\":20.2,\"tF\":70}}}" }
  - { at: 22.5, do: "publish", topic: "shellyhtg3-0/status/temperature:0", payload: "{\"tC\":20,\"tF\":70}" }
  - { at: 22.5, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":20}" }
  - { at: 25.5, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 27.7, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}", retain: true }
  - { at: 27.8, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 23 }
  - { at: 27.8, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 23 }
  - { at: 28.2, do: "network-outage", for: 1 }
  - { at: 29.9, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 36.1, do: "network-outage", for: 4.5 }
  - { at: 39.6, do: "status" }
  - { at: 42, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 42, do: "read", sensor: "shelly:manifold:102", value: 17, quietly: true }
  - { at: 42, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:101\":{\"tC\":19.5},\"temperature:102\":{\"tC\":17,\"tF\":70}}}" }
  - { at: 47.1, do: "fault", device: "boiler", fault: "reboots", for: 5 }
  - { at: 47.2, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 47.2, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 47.3, do: "read", sensor: "shelly:manifold:102", value: 20.2 }
  - { at: 47.3, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:101\":{\"tC\":19.5},\"temperature:102\":{\"tC\":20.2,\"tF\":70}}}" }
  - { at: 47.7, do: "broker-outage", for: 1 }
  - { at: 49.9, do: "read", sensor: "shelly:house/Probes:101", value: 21.25 }
  - { at: 49.9, do: "read", sensor: "shelly:house/Probes:101", value: 18.5 }
