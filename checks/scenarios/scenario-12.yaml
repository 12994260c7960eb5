version: 1
house:
  base_topic: h
  timezone: Europe/Berlin
  defaults:
    hysteresis: 1
    min_on: 0s
    min_off: 0s
    relay_timer: 1.5h
    poll_interval: 1.5s
    jump_confirm: 4s
    max_on_rest: 3s
    max_temperature: 27
    override_duration: 6s
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 100
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: contacts/front door
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      schedule:
        - from: 00:00
          to: 01:30
          target: 19
        - days:
            - tue
          from: 00:00
          to: 01:30
          target: 22.5
        - from: 00:00
          to: 00:00
          target: 17.5
      hysteresis: 0.5
      relay_timer: 24s
      poll_interval: 6s
      fallback_period: 12s
      away_target: 17
      override_duration: 720h
    - name: Bath_2
      target: 20
      sensors:
        - topic: sensors/1/temperature
      relay:
        shelly: manifold
        channel: 1
      windows:
        - topic: zigbee2mqtt/window 1
          field: contact
          open: false
          closed: true
      schedule:
        - days:
            - sun
          from: 22:00
          to: 02:00
          target: 19
      hysteresis: 0.5
      min_on: 0s
      min_off: 0s
      away_target: 5
      override_duration: 720h
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 5s
    overrun: 5s
    min_on: 7s
    min_off: 0s
clock: 2027-03-28T21:59:53.500Z
seconds: 60
events:
  - { at: -1, do: "publish", topic: "h/hall/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "read", sensor: "topic:sensors/1/temperature", value: 20.5 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "sensors/1/temperature", payload: "17.5" }
  - { at: 7.7, do: "publish", topic: "h/Bath_2/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 9.9, do: "switch", on: false }
  - { at: 20, do: "publish", topic: "h/Bath_2/set/override", payload: "clear" }
  - { at: 20, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 20, do: "read", sensor: "topic:sensors/1/temperature", value: 16 }
  - { at: 24.9, do: "fault", device: "manifold", fault: "loses-network", for: 4 }
  - { at: 26.1, do: "status" }
  - { at: 27.7, do: "read", sensor: "topic:sensors/1/temperature", value: 20.2 }
  - { at: 28, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 28, do: "read", sensor: "topic:sensors/1/temperature", value: 17.5 }
  - { at: 36, do: "read", sensor: "topic:sensors/1/temperature", value: 20.2 }
  - { at: 38.2, do: "publish", topic: "h/hall/set/mode", payload: "auto", retain: true }
  - { at: 38.2, do: "publish", topic: "h/hall/set/override", payload: "clear" }
  - { at: 38.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 38.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 38.2, do: "read", sensor: "shelly:manifold:100", value: 14.5 }
  - { at: 41.9, do: "network-outage", for: 1 }
  - { at: 42.3, do: "switch", zone: "hall", on: true }
  - { at: 42.3, do: "switch", on: true }
  - { at: 45.9, do: "read", sensor: "shelly:manifold:100", value: 18.7 }
  - { at: 48.1, do: "fault", device: "manifold", fault: "goes-silent", for: 1.5 }
  - { at: 51.9, do: "status" }
