version: 1
house:
  timezone: America/New_York
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 9s
    fallback_period: 12s
    max_on_rest: 3s
    max_temperature: 23.5
    away_target: 17
    override_duration: 4s
  zones:
    - name: hall
      target: 18.7
      sensors:
        - shelly: house/Probes
          channel: 100
      relay:
        shelly: house/hall floor/relay
        channel: 0
      schedule:
        - from: 19:00
          to: 15:00
          target: 19
      relay_timer: 24s
      away_target: 5
      override_duration: 6s
    - name: Bath_2
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 101
        - shelly: manifold
          channel: 1
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 1
          field: tilt
          open: "true"
          closed: "false"
      hysteresis: 1
      override_duration: 4s
    - name: hall-2
      target: 21.5
      sensors:
        - shelly: shellyhtg3-2
          channel: 0
      relay:
        shelly: house/hall-2 floor/relay
        channel: 0
      windows:
        - topic: doors/2
          open: 1
          closed: "0"
      schedule:
        - days:
            - mon
          from: 19:00
          to: 20:30
          target: 23
        - from: 17:30
          to: 19:00
          target: 16
      min_on: 0s
      min_off: 0s
      fallback_period: 12s
      max_temperature: 27
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 1s
    overrun: 0s
    min_on: 0s
    min_off: 0s
clock: 2027-01-17T23:59:42.900Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"Bath_2":{"mode":"auto","override":null,"readings":{"shelly:manifold:101":{"value":4,"at_ms":1800230402900},"shelly:manifold:1":{"value":23.05,"at_ms":1800230322900}}},"hall-2":{"mode":"away","override":null,"readings":{"shelly:shellyhtg3-2:0":{"value":0,"at_ms":1800230378900}}}},"written_by":"another"}'
seconds: 60
events:
  - { at: 0, do: "read", sensor: "shelly:house/Probes:100", value: 19.9 }
  - { at: 0, do: "read", sensor: "shelly:manifold:101", value: 22.7 }
  - { at: 0, do: "read", sensor: "shelly:manifold:1", value: 22.7 }
  - { at: 3.2, do: "read", sensor: "shelly:house/Probes:100", value: 16.7 }
  - { at: 3.7, do: "fault", device: "boiler", fault: "loses-network", for: 4 }
  - { at: 6.4, do: "fault", device: "house/hall floor/relay", fault: "loses-network", for: 8 }
  - { at: 6.7, do: "read", sensor: "shelly:house/Probes:100", value: 20.2 }
  - { at: 7.5, do: "status" }
  - { at: 9.7, do: "read", sensor: "shelly:house/Probes:100", value: 17.2 }
  - { at: 10.1, do: "fault", device: "house/hall floor/relay", fault: "loses-notifications", for: 1.5 }
  - { at: 12.9, do: "broker-outage", for: 0.3 }
  - { at: 18.9, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 21, do: "fault", device: "boiler", fault: "loses-network", for: 4 }
  - { at: 21.1, do: "broker-outage", for: 0.3 }
  - { at: 21.9, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 21.9, do: "read", sensor: "shelly:manifold:101", value: 19.5 }
  - { at: 21.9, do: "read", sensor: "shelly:manifold:1", value: 19.5 }
  - { at: 25.6, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 27.8, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 28.6, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto", retain: true }
  - { at: 28.6, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 28.6, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 28.6, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 18.5 }
  - { at: 31.8, do: "switch", zone: "hall-2", on: false }
  - { at: 36.9, do: "status" }
  - { at: 37.5, do: "publish", topic: "heating/hall-2/set/mode", payload: " away\n", retain: true }
  - { at: 37.8, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 23 }
  - { at: 40.8, do: "publish", topic: "heating/hall/set/mode", payload: "auto", retain: true }
  - { at: 40.8, do: "read", sensor: "shelly:house/Probes:100", value: 15.7 }
  - { at: 41.5, do: "read", sensor: "shelly:house/Probes:100", value: 23.51 }
  - { at: 44.5, do: "read", sensor: "shelly:house/Probes:100", value: 20.2 }
  - { at: 46.6, do: "fault", device: "boiler", fault: "reboots", for: 4 }
  - { at: 46.7, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 47.5, do: "read", sensor: "shelly:house/Probes:100", value: 16.7 }
  - { at: 48.3, do: "switch", zone: "hall", on: false }
  - { at: 48.6, do: "status" }
  - { at: 51.2, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 53.4, do: "switch", zone: "hall", on: false }
  - { at: 54.2, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 54.2, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 54.2, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 20 }
  - { at: 57.4, do: "fault", device: "boiler", fault: "contradicts-itself", for: 1.5 }
