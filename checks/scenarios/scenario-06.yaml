version: 1
house:
  defaults:
    min_on: 0s
    min_off: 0s
    stale_after: 5s
    relay_timer: 24s
    poll_interval: 1.5s
    jump_confirm: 5s
    fallback_period: 9s
    max_on_rest: 3s
    away_target: 5
    override_duration: 720h
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 100
        - shelly: shellyhtg3-landing
          channel: 0
        - shelly: house/Probes
          channel: 110
      relay:
        shelly: manifold
        channel: 0
      schedule:
        - days:
            - sun
          from: 01:00
          to: 01:00
          target: 16
      min_on: 0s
      stale_after: 5s
      relay_timer: 1.5h
      fallback_duty: 0.5
      max_on_rest: 5s
      release_band: 0.1
    - name: Bath_2
      target: 18.7
      sensors:
        - shelly: manifold
          channel: 1
      relay:
        shelly: manifold
        channel: 1
      windows:
        - topic: zigbee2mqtt/window 1
          field: contact
          open: false
          closed: true
        - topic: doors/1
          open: 1
          closed: "0"
      min_off: 0s
      poll_interval: 6s
      max_jump: 6.5
      frost_temperature: 15
      release_band: 2.5
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 3s
    overrun: 3.5s
    min_on: 0s
    min_off: 5s
clock: 2027-10-31T00:59:44.400Z
seconds: 60
events:
  - { at: -1, do: "switch", zone: "hall", on: true }
  - { at: -1, do: "fault", device: "house/Probes", fault: "contradicts-itself", for: 6 }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "doors/1", payload: "0", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:1", value: 16.7 }
  - { at: 5.7, do: "read", sensor: "shelly:manifold:1", value: 20.2 }
  - { at: 7.8, do: "fault", device: "boiler", fault: "loses-network", for: 1.5 }
  - { at: 7.9, do: "broker-outage", for: 0.3 }
  - { at: 12.2, do: "publish", topic: "heating/hall/set/mode", payload: "auto", retain: true }
  - { at: 12.2, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 12.2, do: "read", sensor: "shelly:manifold:100", value: 20 }
  - { at: 12.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 12.2, do: "read", sensor: "shelly:house/Probes:110", value: 20, quietly: true }
  - { at: 17.4, do: "fault", device: "manifold", fault: "refuses-switching", for: 5 }
  - { at: 23.2, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 23.2, do: "publish", topic: "doors/1", payload: "0", retain: true }
  - { at: 23.2, do: "read", sensor: "shelly:manifold:1", value: 16.7 }
  - { at: 25.4, do: "publish", topic: "heating/hall/set/mode", payload: "off", retain: true }
  - { at: 27.6, do: "switch", zone: "hall", on: false }
  - { at: 29.2, do: "publish", topic: "manifold/status/temperature:1", payload: "{\"tC\":20.2,\"tF\":70}" }
  - { at: 35.7, do: "publish", topic: "heating/hall/set/mode", payload: "auto", retain: true }
  - { at: 35.7, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 35.7, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":19.5,\"tF\":70}" }
  - { at: 35.7, do: "read", sensor: "shelly:house/Probes:110", value: 19.5 }
  - { at: 37.7, do: "fault", device: "manifold", fault: "reboots", for: 8 }
  - { at: 38, do: "status" }
  - { at: 40.9, do: "network-outage", for: 0.3 }
  - { at: 48.9, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 51.1, do: "switch", zone: "hall", on: false }
  - { at: 51.1, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 51.1, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 51.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 51.1, do: "read", sensor: "shelly:house/Probes:110", value: 19.5 }
  - { at: 57.1, do: "read", sensor: "shelly:manifold:100", value: 22.7, quietly: true }
  - { at: 57.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 22.7 }
  - { at: 57.1, do: "read", sensor: "shelly:house/Probes:110", value: 22.7 }
