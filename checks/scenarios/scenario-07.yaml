version: 1
house:
  timezone: America/New_York
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 9s
    jump_confirm: 5s
    max_on_rest: 7s
    frost_temperature: 15
    away_target: 23.5
    override_duration: 4s
  zones:
    - name: hall
      target: 20
      sensors:
        - topic: zigbee2mqtt/Room 0
          field: temperature
        - shelly: shellyhtg3-landing
          channel: 0
          stale_after: 11s
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 0
          field: tilt
          open: "true"
          closed: "false"
        - topic: zigbee2mqtt/window 0
          field: contact
          open: false
          closed: true
      schedule:
        - days:
            - sun
          from: 22:45
          to: 23:45
          target: 19
        - days:
            - sun
          from: 01:15
          to: 23:15
          target: 22.5
      min_on: 8000ms
      min_off: 0s
      fallback_duty: 0
      max_on_rest: 3s
    - name: Bath_2
      target: 18.7
      sensors:
        - shelly: manifold
          channel: 101
        - topic: zigbee2mqtt/landing
          field: floor.temp
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      schedule:
        - days:
            - sun
          from: 01:15
          to: 23:15
          target: 19
        - days:
            - mon
          from: 21:15
          to: 01:15
          target: 22.5
      min_off: 0s
      jump_confirm: 4s
      fallback_period: 12s
      max_on_rest: 7s
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 1s
    overrun: 2.5s
    min_on: 0s
    min_off: 0s
clock: 2027-11-08T04:14:45.500Z
seconds: 55
events:
  - { at: 0, do: "read", sensor: "shelly:manifold:101", value: 20.5 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":20.5}" }
  - { at: 4.4, do: "status" }
  - { at: 5.7, do: "read", sensor: "shelly:manifold:101", value: 16 }
  - { at: 5.7, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 16 }
  - { at: 8.8, do: "fault", device: "boiler", fault: "loses-network", for: 5 }
  - { at: 8.9, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 12.7, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 12.7, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 12.7, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 21 }
  - { at: 12.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21 }
  - { at: 14.5, do: "fault", device: "boiler", fault: "loses-replies", for: 4 }
  - { at: 14.6, do: "network-outage", for: 0.3 }
  - { at: 14.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 14.9, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 20.2 }
  - { at: 14.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.2 }
  - { at: 20.4, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 20.4, do: "read", sensor: "shelly:manifold:101", value: 15.7 }
  - { at: 20.4, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 15.7 }
  - { at: 24.1, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 24.4, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 24.4, do: "read", sensor: "shelly:manifold:101", value: 17.2 }
  - { at: 24.4, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 17.2 }
  - { at: 25.8, do: "fault", device: "house/Bath_2 floor/relay", fault: "goes-silent", for: 4 }
  - { at: 26.2, do: "fault", device: "boiler", fault: "goes-silent", for: 8 }
  - { at: 26.3, do: "network-outage", for: 0.3 }
  - { at: 28.4, do: "read", sensor: "shelly:manifold:101", value: 19.9 }
  - { at: 28.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":19.9}" }
  - { at: 30.6, do: "read", sensor: "shelly:manifold:101", value: 15.7 }
  - { at: 30.6, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 15.7 }
  - { at: 34, do: "network-outage", for: 1 }
  - { at: 34.3, do: "read", sensor: "shelly:manifold:101", value: 20.2 }
  - { at: 34.3, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 20.2 }
  - { at: 34.4, do: "switch", zone: "Bath_2", on: true }
  - { at: 34.4, do: "switch", on: true }
  - { at: 34.6, do: "read", sensor: "shelly:manifold:101", value: 17.2 }
  - { at: 34.6, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 17.2 }
  - { at: 38.6, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 44.1, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 44.1, do: "read", sensor: "shelly:manifold:101", value: 15.7 }
  - { at: 44.1, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 15.7 }
  - { at: 46.6, do: "broker-outage", for: 0.2 }
  - { at: 46.7, do: "fault", device: "boiler", fault: "contradicts-itself", for: 6 }
  - { at: 47.8, do: "read", sensor: "shelly:manifold:101", value: 19.9 }
  - { at: 47.8, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 19.9 }
