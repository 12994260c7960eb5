version: 1
house:
  base_topic: h
  timezone: America/New_York
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 12.5s
    max_jump: 100
    fallback_period: 12s
    max_on_rest: 3s
    max_temperature: 27
    frost_temperature: 15
    release_band: 0.5
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: shellyhtg3-0
          channel: 0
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
      min_on: 0s
      min_off: 0s
      jump_confirm: 4s
      max_on_rest: 7s
      max_temperature: 27
      away_target: 17
    - name: Bath_2
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 1
        - shelly: shellyhtg3-1
          channel: 0
          stale_after: 6s
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: manifold
        channel: 1
      schedule:
        - days:
            - sat
            - mon
          from: 22:45
          to: 23:45
          target: 19
      hysteresis: 0.5
      min_on: 0s
      min_off: 0s
      max_jump: 100
      fallback_period: 9s
      frost_temperature: 15
      release_band: 0.1
      away_target: 17
      override_duration: 4s
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 3s
    overrun: 2.5s
    min_off: 0s
clock: 2027-11-08T04:14:44.300Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "h/Bath_2/set/mode", payload: "off", retain: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 21.2 }
  - { at: 0, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:1\":{\"tC\":23,\"tF\":70}}}" }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 23 }
  - { at: 0, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":23,\"tF\":70}}}" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 18.5 }
  - { at: 5.7, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 21.2 }
  - { at: 7.2, do: "network-outage", for: 0.2 }
  - { at: 7.3, do: "fault", device: "manifold", fault: "repeats-messages", for: 14 }
  - { at: 17, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 22.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 22.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 22.5, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 18.5 }
  - { at: 24.1, do: "switch", zone: "hall", on: true }
  - { at: 27.7, do: "fault", device: "manifold", fault: "loses-network", for: 0.5 }
  - { at: 34.9, do: "broker-outage", for: 1 }
  - { at: 35.2, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 21.5 }
  - { at: 35.3, do: "switch", zone: "hall", on: true }
  - { at: 35.3, do: "switch", on: true }
  - { at: 39.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 45, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 45, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 45, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 18 }
  - { at: 50.2, do: "fault", device: "manifold", fault: "loses-network", for: 0.5 }
