version: 1
house:
  timezone: UTC
  defaults:
    min_on: 0s
    min_off: 0s
    jump_confirm: 4s
    fallback_period: 9s
    max_on_rest: 3s
    frost_temperature: 15
    relay_timer: 9s
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: house/Probes
          channel: 100
      relay:
        shelly: house/hall floor/relay
        channel: 0
      hysteresis: 0.2
      min_on: 0s
      fallback_period: 9s
      frost_temperature: 15
      release_band: 0.5
      away_target: 5
    - name: Bath_2
      target: 18.7
      sensors:
        - topic: zigbee2mqtt/Room 1
          field: temperature
      relay:
        shelly: manifold
        channel: 1
      windows:
        - topic: zigbee2mqtt/window 1
          field: tilt
          open: "true"
          closed: "false"
      hysteresis: 0.05
      min_off: 0s
      stale_after: 12s
      relay_timer: 24s
      max_jump: 6.5
      fallback_duty: 0.3
      away_target: 23.5
      override_duration: 720h
    - name: hall-2
      target: 20
      sensors:
        - shelly: manifold
          channel: 2
      relay:
        shelly: manifold
        channel: 2
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      hysteresis: 0.2
      stale_after: 1h
      max_jump: 100
      fallback_duty: 0
      away_target: 5
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 1s
    overrun: 3.5s
    min_on: 0s
    min_off: 8s
clock: 2027-01-18T04:59:45.100Z
seconds: 60
events:
  - { at: -1, do: "switch", zone: "Bath_2", on: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off", retain: true }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:100", value: 21.2 }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":16.7}" }
  - { at: 0.7, do: "switch", zone: "Bath_2", on: false }
  - { at: 3.7, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 19.9 }
  - { at: 10.2, do: "read", sensor: "shelly:house/Probes:100", value: 18.5 }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":15.7}" }
  - { at: 14, do: "fault", device: "manifold", fault: "contradicts-itself", for: 8 }
  - { at: 14.1, do: "broker-outage", for: 0.3 }
  - { at: 14.4, do: "read", sensor: "shelly:house/Probes:100", value: 21.5 }
  - { at: 15.4, do: "network-outage", for: 4.5 }
  - { at: 17.4, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 19.9 }
  - { at: 18.9, do: "status" }
  - { at: 23.9, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 23.9, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 17.2 }
  - { at: 27.5, do: "fault", device: "manifold", fault: "loses-power", for: 5 }
  - { at: 27.6, do: "broker-outage", for: 0.3 }
  - { at: 33.6, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 20.2 }
  - { at: 33.9, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 33.9, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 15.7 }
  - { at: 35.8, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 37.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 39.8, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"ajar\",\"battery\":80}", retain: true }
  - { at: 44.4, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 44.4, do: "publish", topic: "heating/hall-2/set/override", payload: "clear", retain: true }
  - { at: 44.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 44.4, do: "read", sensor: "shelly:manifold:2", value: 18.5 }
  - { at: 48.4, do: "status" }
  - { at: 48.6, do: "read", sensor: "shelly:manifold:2", value: 21.5 }
  - { at: 50.8, do: "switch", on: false }
  - { at: 55.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 55.1, do: "read", sensor: "shelly:manifold:2", value: 18.5 }
