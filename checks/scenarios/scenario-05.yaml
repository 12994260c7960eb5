version: 1
house:
  timezone: Europe/Berlin
  defaults:
    min_on: 8000ms
    min_off: 0s
    jump_confirm: 5s
    max_on_rest: 5s
    frost_temperature: 0
    away_target: 23.5
    override_duration: 720h
  zones:
    - name: hall
      target: 18.7
      sensors:
        - shelly: house/Probes
          channel: 100
          poll: false
      relay:
        shelly: manifold
        channel: 0
      min_on: 0s
      min_off: 6s
      max_on: 5s
      max_temperature: 20
      release_band: 0.1
      away_target: 23.5
    - name: Bath_2
      target: 20
      sensors:
        - topic: zigbee2mqtt/landing
          field: temperature
          stale_after: 11s
      relay:
        shelly: manifold
        channel: 1
      schedule:
        - days:
            - sun
          from: 03:00
          to: 04:30
          target: 19
        - days:
            - sun
          from: 00:30
          to: 03:00
          target: 22.5
        - days:
            - sat
            - mon
          from: 01:30
          to: 03:30
          target: 17.5
      min_off: 0s
      relay_timer: 0.25m
      jump_confirm: 4s
      fallback_period: 12s
      away_target: 5
    - name: hall-2
      target: 20
      sensors:
        - shelly: shellyhtg3-2
          channel: 0
        - shelly: manifold
          channel: 102
      relay:
        shelly: manifold
        channel: 2
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      min_on: 0s
      release_band: 0.5
      away_target: 5
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 5s
    overrun: 5s
    min_on: 7s
    min_off: 8s
clock: 2027-03-28T00:59:48.500Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"off","override":null,"readings":{}},"Bath_2":{"mode":"auto","override":{"target":30,"until_ms":1806195583500},"readings":{"topic:zigbee2mqtt/landing#temperature":{"value":null,"at_ms":1806195587500}}},"hall-2":{"mode":"auto","override":null,"readings":{"shelly:shellyhtg3-2:0":{"value":21.55,"at_ms":1806195588500},"shelly:manifold:102":{"value":50.5,"at_ms":1806199188500}}}},"written_by":"another"}'
seconds: 55
events:
  - { at: -1, do: "switch", zone: "hall", on: true }
  - { at: -1, do: "publish", topic: "heating/hall/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/target", payload: "28", retain: true }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 21.2 }
  - { at: 0, do: "read", sensor: "shelly:manifold:102", value: 21.2 }
  - { at: 5.9, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 8.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 8.2, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 18.5 }
  - { at: 8.2, do: "read", sensor: "shelly:manifold:102", value: 18.5 }
  - { at: 15.4, do: "broker-outage", for: 1 }
  - { at: 15.8, do: "switch", zone: "hall-2", on: true }
  - { at: 15.8, do: "switch", on: true }
  - { at: 25.4, do: "publish", topic: "heating/hall-2/set/mode", payload: "off" }
  - { at: 25.4, do: "publish", topic: "heating/hall/set/mode", payload: "auto", retain: true }
  - { at: 25.4, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 25.4, do: "read", sensor: "shelly:house/Probes:100", value: 17.2 }
  - { at: 27.6, do: "network-outage", for: 1 }
  - { at: 28, do: "switch", zone: "hall-2", on: true }
  - { at: 28, do: "switch", on: true }
  - { at: 29.2, do: "restart", signal: "SIGTERM", for: 2 }
  - { at: 33.4, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 40, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 41.4, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 41.4, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 41.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 17.5 }
  - { at: 49.1, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 20.2 }
