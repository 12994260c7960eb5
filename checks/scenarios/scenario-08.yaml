version: 1
house:
  base_topic: h
  timezone: Australia/Sydney
  defaults:
    min_on: 6s
    min_off: 0s
    relay_timer: 24s
    max_jump: 6.5
    jump_confirm: 5s
    fallback_period: 9s
    max_on_rest: 3s
    away_target: 17
    override_duration: 720h
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: house/Probes
          channel: 110
      relay:
        shelly: manifold
        channel: 0
      schedule:
        - days:
            - sun
          from: 12:00
          to: 11:00
          target: 23
      hysteresis: 0.05
      min_off: 0s
      jump_confirm: 5s
      fallback_period: 9s
      max_on: 7s
      max_on_rest: 3s
      override_duration: 6s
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
            - tue
          from: 11:00
          to: 07:00
          target: 16
        - days:
            - tue
          from: 09:30
          to: 11:00
          target: 25
      hysteresis: 0.5
      relay_timer: 12.5s
      poll_interval: 6s
      max_jump: 6.5
      frost_temperature: 0
    - name: hall-2
      target: 21.5
      sensors:
        - topic: zigbee2mqtt/Room 2
          field: temperature
        - shelly: manifold
          channel: 102
        - shelly: manifold
          channel: 2
      relay:
        shelly: manifold
        channel: 2
      relay_timer: 1.5h
      jump_confirm: 5s
      max_on_rest: 7s
      max_temperature: 24.5
      release_band: 0.5
      override_duration: 4s
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 0s
    overrun: 5s
    min_on: 0s
clock: 2027-01-17T23:59:46.400Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"Bath_2":{"mode":"auto","override":null,"readings":{"shelly:house/Probes:101":{"value":4,"at_ms":1800230382400}}},"hall-2":{"mode":"auto","override":null,"readings":{"topic:zigbee2mqtt/Room 2#temperature":{"value":23.05,"at_ms":1800233986400},"shelly:manifold:102":{"value":-30,"at_ms":1800230385400},"shelly:manifold:2":{"value":0,"at_ms":1800233986400}}}},"written_by":"another"}'
seconds: 60
events:
  - { at: -1, do: "fault", device: "boiler", fault: "goes-silent", for: 4 }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:110", value: 21.5 }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:101", value: 21.2 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 23 }
  - { at: 0, do: "read", sensor: "shelly:manifold:102", value: 23 }
  - { at: 0, do: "publish", topic: "manifold/status/temperature:2", payload: "{\"tC\":23,\"tF\":70}", retain: true }
  - { at: 2.1, do: "restart", signal: "SIGKILL", for: 2 }
  - { at: 8.2, do: "read", sensor: "shelly:house/Probes:110", value: 17 }
  - { at: 10.4, do: "fault", device: "manifold", fault: "loses-power-unnoticed", for: 5 }
  - { at: 10.7, do: "read", sensor: "shelly:house/Probes:110", value: 21.2 }
  - { at: 12.9, do: "fault", device: "manifold", fault: "contradicts-itself", for: 1.5 }
  - { at: 18.7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 20 }
  - { at: 18.7, do: "read", sensor: "shelly:manifold:102", value: 20 }
  - { at: 18.7, do: "read", sensor: "shelly:manifold:2", value: 20 }
  - { at: 21.4, do: "publish", topic: "h/hall-2/set/mode", payload: "off" }
  - { at: 23.6, do: "switch", on: true }
  - { at: 23.6, do: "read", sensor: "shelly:house/Probes:101", value: 18.5 }
  - { at: 26.6, do: "read", sensor: "shelly:house/Probes:101", value: 21.2 }
  - { at: 28.8, do: "publish", topic: "h/hall-2/set/mode", payload: "auto" }
  - { at: 28.8, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.5 }
  - { at: 28.8, do: "read", sensor: "shelly:manifold:102", value: 18.5 }
  - { at: 28.8, do: "read", sensor: "shelly:manifold:2", value: 18.5 }
  - { at: 31, do: "fault", device: "manifold", fault: "refuses-switching", for: 1.5 }
  - { at: 31.3, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":23}" }
  - { at: 31.3, do: "read", sensor: "shelly:manifold:102", value: 23 }
  - { at: 31.3, do: "read", sensor: "shelly:manifold:2", value: 23 }
  - { at: 33.5, do: "read", sensor: "shelly:house/Probes:101", value: 18 }
  - { at: 35.7, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-power-unnoticed", for: 1.5 }
  - { at: 38.5, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 19.5 }
  - { at: 38.5, do: "read", sensor: "shelly:manifold:102", value: 19.5 }
  - { at: 38.5, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:102\":{\"tC\":19.5},\"temperature:2\":{\"tC\":19.5,\"tF\":70}}}" }
  - { at: 39.5, do: "network-outage", for: 0.2 }
  - { at: 40.4, do: "switch", on: true }
  - { at: 40.7, do: "publish", topic: "h/Bath_2/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 43.7, do: "publish", topic: "h/hall-2/set/mode", payload: "off" }
  - { at: 51.6, do: "fault", device: "boiler", fault: "loses-network", for: 5 }
  - { at: 51.7, do: "publish", topic: "h/Bath_2/set/override", payload: "clear" }
  - { at: 51.7, do: "read", sensor: "shelly:house/Probes:101", value: 18 }
  - { at: 51.7, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 54.4, do: "read", sensor: "shelly:house/Probes:101", value: 21.5 }
  - { at: 56.6, do: "switch", on: false }
