version: 1
house:
  timezone: Australia/Sydney
  defaults:
    min_on: 0s
    min_off: 0s
    poll_interval: 6s
    fallback_period: 12s
    max_on_rest: 7s
    frost_temperature: 12
    away_target: 23.5
    override_duration: 720h
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: manifold
          channel: 0
        - shelly: house/Probes
          channel: 110
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
        - topic: contacts/0
      min_on: 0s
      poll_interval: 6s
      max_jump: 100
      jump_confirm: 200ms
      fallback_period: 9s
      max_on_rest: 3s
      frost_temperature: 12
    - name: Bath_2
      target: 20
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: manifold
        channel: 1
      schedule:
        - days:
            - sun
            - tue
          from: 16:00
          to: 16:00
          target: 25
        - days:
            - sun
            - tue
          from: 16:00
          to: 16:00
          target: 19
      min_off: 0s
      jump_confirm: 4s
      fallback_period: 12s
      max_on: 10s
      max_on_rest: 7s
      max_temperature: 24.5
      frost_temperature: 12
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 0s
    overrun: 5s
    min_on: 0s
    min_off: 0s
clock: 2027-01-18T04:59:47.800Z
seconds: 60
events:
  - { at: -1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:0", value: 21.5 }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:110", value: 21.5 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
  - { at: 8.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 17 }
  - { at: 10.9, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":21.2,\"tF\":70}}}" }
  - { at: 13.1, do: "fault", device: "manifold", fault: "contradicts-itself", for: 8 }
  - { at: 13.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 13.1, do: "publish", topic: "contacts/0", payload: "closed", retain: true }
  - { at: 13.1, do: "read", sensor: "shelly:manifold:0", value: 18.5 }
  - { at: 13.1, do: "read", sensor: "shelly:house/Probes:110", value: 18.5 }
  - { at: 15.8, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 18, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 18, do: "publish", topic: "contacts/0", payload: "closed", retain: true }
  - { at: 18, do: "read", sensor: "shelly:manifold:0", value: 18 }
  - { at: 18, do: "read", sensor: "shelly:house/Probes:110", value: 18 }
  - { at: 21, do: "read", sensor: "shelly:manifold:0", value: 21.2 }
  - { at: 21, do: "read", sensor: "shelly:house/Probes:110", value: 21.2 }
  - { at: 29, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 29, do: "publish", topic: "contacts/0", payload: "closed", retain: true }
  - { at: 29, do: "read", sensor: "shelly:manifold:0", value: 17 }
  - { at: 29, do: "read", sensor: "shelly:house/Probes:110", value: 17 }
  - { at: 31.7, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 33.8, do: "fault", device: "manifold", fault: "loses-power-unnoticed", for: 8 }
  - { at: 33.9, do: "network-outage", for: 0.3 }
  - { at: 39.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18.5 }
  - { at: 41.9, do: "fault", device: "manifold", fault: "loses-power-unnoticed", for: 4 }
  - { at: 44.5, do: "fault", device: "manifold", fault: "answers-with-errors", for: 5 }
  - { at: 44.6, do: "broker-outage", for: 0.3 }
  - { at: 44.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 52.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 52.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 17 }
  - { at: 55.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
