version: 1
house:
  timezone: Europe/Berlin
  defaults:
    min_on: 0s
    min_off: 6s
    relay_timer: 12.5s
    jump_confirm: 200ms
    fallback_duty: 1
    fallback_period: 12s
    max_on_rest: 3s
    max_temperature: 20
    frost_temperature: 15
    release_band: 0.1
    override_duration: 6s
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: shellyhtg3-0
          channel: 0
          stale_after: 2h
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 0
          field: tilt
          open: "true"
          closed: "false"
      schedule:
        - days:
            - sat
          from: 04:00
          to: 02:00
          target: 19
      min_on: 0s
      jump_confirm: 200ms
      release_band: 0.5
      override_duration: 6s
    - name: Bath_2
      target: 21.5
      sensors:
        - shelly: shellyhtg3-1
          channel: 0
          stale_after: 2h
      relay:
        shelly: manifold
        channel: 1
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      frost_temperature: 12
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 1s
    overrun: 2.5s
    min_on: 0s
    min_off: 5s
clock: 2027-10-31T00:59:52.400Z
seconds: 60
events:
  - { at: -1, do: "publish", topic: "heating/hall/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "switch", on: true }
  - { at: -1, do: "fault", device: "boiler", fault: "reboots", for: 6 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 23 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 23 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 22.7 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20 }
  - { at: 0.8, do: "switch", on: false }
  - { at: 3.2, do: "fault", device: "boiler", fault: "answers-with-errors", for: 8 }
  - { at: 6.2, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 23 }
  - { at: 8.4, do: "network-outage", for: 1 }
  - { at: 8.8, do: "switch", zone: "Bath_2", on: true }
  - { at: 8.8, do: "switch", on: true }
  - { at: 11.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 11.7, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 19.5 }
  - { at: 14.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}", retain: true }
  - { at: 15, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 23 }
  - { at: 15.4, do: "broker-outage", for: 1 }
  - { at: 17.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 17.6, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 17.6, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 19.5 }
  - { at: 21.6, do: "publish", topic: "shellyhtg3-1/status/temperature:0", payload: "{\"tC\":23,\"tF\":70}" }
  - { at: 27.1, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 27.1, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 19.5 }
  - { at: 27.1, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":19.5,\"tF\":70}}}" }
  - { at: 30.3, do: "fault", device: "boiler", fault: "loses-replies", for: 4 }
  - { at: 33.3, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 22.7 }
  - { at: 33.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 22.7 }
  - { at: 33.6, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 33.6, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 19.5 }
  - { at: 33.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 34.1, do: "status" }
  - { at: 35.5, do: "broker-outage", for: 1 }
  - { at: 35.9, do: "switch", zone: "hall", on: true }
  - { at: 35.9, do: "switch", on: true }
  - { at: 37.6, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 43.1, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 43.1, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 18.5 }
  - { at: 43.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18.5 }
  - { at: 46.3, do: "fault", device: "house/hall floor/relay", fault: "reboots-unnoticed", for: 8 }
  - { at: 52.3, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 22.7 }
  - { at: 52.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 22.7 }
  - { at: 57.8, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 57.8, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":19.5,\"tF\":70}}}" }
