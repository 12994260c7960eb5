version: 1
house:
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 9s
    max_jump: 6.5
    fallback_period: 9s
    max_on_rest: 3s
    frost_temperature: 12
    away_target: 17
  zones:
    - name: hall
      target: 21.5
      sensors:
        - topic: zigbee2mqtt/landing
          field: floor.temp
        - shelly: shellyhtg3-0
          channel: 0
      relay:
        shelly: manifold
        channel: 0
      relay_timer: 24s
      fallback_duty: 0.3
      max_on: 10s
      frost_temperature: 15
      release_band: 2.5
      away_target: 23.5
    - name: Bath_2
      target: 18.7
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: manifold
        channel: 1
      windows:
        - topic: contacts/1
      hysteresis: 0.5
      min_on: 0s
      jump_confirm: 5s
      max_on_rest: 7s
      frost_temperature: 0
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 0s
    overrun: 3.5s
    min_off: 5s
clock: 2027-01-13T06:29:48.000Z
seconds: 60
events:
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 22.7 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 22.7 }
  - { at: 0, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":19.9,\"tF\":70}}}", retain: true }
  - { at: 6.7, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 6.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 16.7 }
  - { at: 7.2, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 18.5 }
  - { at: 7.2, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 18.5 }
  - { at: 9.4, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 11.6, do: "broker-outage", for: 0.3 }
  - { at: 12.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":22.7}" }
  - { at: 12.4, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 22.7 }
  - { at: 14.6, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 14.6, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 14.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.7 }
  - { at: 19.6, do: "fault", device: "manifold", fault: "loses-replies", for: 5 }
  - { at: 22.3, do: "switch", zone: "Bath_2", on: false }
  - { at: 22.6, do: "publish", topic: "contacts/1", payload: "open" }
  - { at: 29.1, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 29.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 16.7 }
  - { at: 31.3, do: "fault", device: "boiler", fault: "loses-network", for: 5 }
  - { at: 36.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.2 }
  - { at: 38.5, do: "fault", device: "boiler", fault: "loses-power", for: 5 }
  - { at: 38.5, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 18.5 }
  - { at: 38.5, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 18.5 }
  - { at: 42.3, do: "status" }
  - { at: 43.5, do: "switch", zone: "hall", on: false }
  - { at: 46.2, do: "fault", device: "boiler", fault: "goes-silent", for: 8 }
  - { at: 46.5, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}", retain: true }
  - { at: 53, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 53, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 20 }
  - { at: 53, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 20 }
  - { at: 55.7, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
