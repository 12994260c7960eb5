version: 1
house:
  base_topic: home/heat
  timezone: America/New_York
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 1.5h
    poll_interval: 6s
    max_jump: 6.5
    jump_confirm: 5s
    fallback_period: 12s
    max_on_rest: 5s
    max_temperature: 27
    frost_temperature: 12
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 0
          field: contact
          open: false
          closed: true
        - topic: doors/0
          open: 1
          closed: "0"
      schedule:
        - days:
            - sun
          from: 01:00
          to: 02:30
          target: 19
        - from: 01:00
          to: 02:30
          target: 22.5
      min_on: 6s
      min_off: 0s
      max_jump: 100
      fallback_period: 9s
      max_on_rest: 3s
    - name: Bath_2
      target: 21.5
      sensors:
        - topic: sensors/1/temperature
      relay:
        shelly: manifold
        channel: 1
      min_on: 0s
      min_off: 0s
      relay_timer: 24s
      jump_confirm: 5s
      fallback_period: 12s
      frost_temperature: 12
    - name: hall-2
      target: 18.7
      sensors:
        - shelly: manifold
          channel: 2
          poll: true
      relay:
        shelly: manifold
        channel: 2
      windows:
        - topic: doors/2
          open: 1
          closed: "0"
      schedule:
        - days:
            - sat
            - mon
          from: 01:00
          to: 02:30
          target: 19
      hysteresis: 0.5
      min_off: 0.125m
      max_jump: 100
      max_temperature: 20
      frost_temperature: 12
      release_band: 0.5
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 0s
    overrun: 2.5s
    min_on: 0s
    min_off: 0s
clock: 2027-11-07T05:59:43.900Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "doors/2", payload: "1", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:2\":{\"tC\":9,\"tF\":70}}}", retain: true }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 23.7 }
  - { at: 0, do: "read", sensor: "shelly:manifold:2", value: 20.2 }
  - { at: 5.7, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 5.7, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 5.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.5 }
  - { at: 7.9, do: "switch", zone: "hall", on: false }
  - { at: 10.4, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 10.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 23.7 }
  - { at: 10.9, do: "network-outage", for: 1 }
  - { at: 14.3, do: "network-outage", for: 0.2 }
  - { at: 16.4, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 16.4, do: "read", sensor: "shelly:manifold:2", value: 15.7 }
  - { at: 18.6, do: "fault", device: "manifold", fault: "loses-switching", for: 8 }
  - { at: 23.3, do: "fault", device: "boiler", fault: "reboots", for: 4 }
  - { at: 23.6, do: "read", sensor: "shelly:manifold:2", value: 20.2 }
  - { at: 26.5, do: "network-outage", for: 4.5 }
  - { at: 29.1, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 29.1, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 29.1, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 29.1, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":20.5,\"tF\":70}" }
  - { at: 30, do: "status" }
  - { at: 31.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 23.7 }
  - { at: 37.3, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 37.3, do: "read", sensor: "shelly:manifold:2", value: 17.2 }
  - { at: 40, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "off" }
  - { at: 45.5, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "auto", retain: true }
  - { at: 45.5, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 45.5, do: "read", sensor: "shelly:manifold:2", value: 15.7 }
  - { at: 47.7, do: "switch", zone: "hall-2", on: false }
  - { at: 50.5, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto" }
  - { at: 50.5, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 50.5, do: "read", sensor: "topic:sensors/1/temperature", value: 18.5 }
  - { at: 52.7, do: "read", sensor: "shelly:manifold:2", value: 20.2 }
