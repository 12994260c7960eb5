version: 1
house:
  defaults:
    min_on: 0s
    min_off: 0s
    max_jump: 6.5
    fallback_period: 9s
    max_on_rest: 5s
    override_duration: 4s
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 0
        - topic: zigbee2mqtt/landing
          field: temperature
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 0
          field: contact
          open: false
          closed: true
        - topic: zigbee2mqtt/Room 0
          field: window_open
          open: true
          closed: false
      schedule:
        - days:
            - mon
          from: 22:30
          to: 00:00
          target: 19
        - days:
            - sun
          from: 22:30
          to: 00:00
          target: 22.5
      hysteresis: 1
      poll_interval: 3s
      max_jump: 4
      jump_confirm: 200ms
      max_temperature: 24.5
      frost_temperature: 15
      away_target: 23.5
    - name: Bath_2
      target: 20
      sensors:
        - shelly: shellyhtg3-1
          channel: 0
      relay:
        shelly: manifold
        channel: 1
      schedule:
        - days:
            - sun
          from: 22:30
          to: 00:00
          target: 19
        - days:
            - sat
            - mon
          from: 22:00
          to: 02:00
          target: 22.5
        - days:
            - mon
          from: 00:00
          to: 01:30
          target: 17.5
      hysteresis: 0.5
      min_off: 0s
      poll_interval: 6s
      fallback_period: 9s
      override_duration: 720h
    - name: hall-2
      target: 18.7
      sensors:
        - shelly: manifold
          channel: 102
      relay:
        shelly: manifold
        channel: 2
      windows:
        - topic: contacts/front door
        - topic: doors/2
          open: 1
          closed: "0"
      schedule:
        - days:
            - sun
          from: 22:00
          to: 02:00
          target: 19
      min_on: 0s
      min_off: 0s
      relay_timer: 12.5s
      poll_interval: 6s
      jump_confirm: 4s
      max_on_rest: 3s
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 1s
    overrun: 3.5s
clock: 2027-01-17T23:59:52.800Z
seconds: 55
events:
  - { at: -1, do: "switch", zone: "hall", on: true }
  - { at: -1, do: "switch", zone: "Bath_2", on: true }
  - { at: -1, do: "fault", device: "boiler", fault: "contradicts-itself", for: 10 }
  - { at: 0, do: "read", sensor: "shelly:manifold:0", value: 23.7 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":23.7}" }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20.2 }
  - { at: 6.7, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto", retain: true }
  - { at: 6.7, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 6.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 6.7, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 6.7, do: "read", sensor: "shelly:manifold:102", value: 16 }
  - { at: 10.4, do: "read", sensor: "shelly:manifold:102", value: 20.5 }
  - { at: 21.7, do: "read", sensor: "shelly:manifold:102", value: 25.26 }
  - { at: 21.7, do: "read", sensor: "shelly:manifold:102", value: 30.01 }
  - { at: 23.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 23.9, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 23.9, do: "read", sensor: "shelly:manifold:102", value: 25.34 }
  - { at: 23.9, do: "read", sensor: "shelly:manifold:102", value: 20.67 }
  - { at: 23.9, do: "read", sensor: "shelly:manifold:102", value: 16 }
  - { at: 25.4, do: "fault", device: "manifold", fault: "refuses-switching", for: 12.5 }
  - { at: 37.9, do: "read", sensor: "shelly:manifold:102", value: 20.5 }
  - { at: 38.9, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 40.1, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 40.1, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 40.1, do: "read", sensor: "shelly:manifold:0", value: 21.6 }
  - { at: 40.1, do: "read", sensor: "shelly:manifold:0", value: 19.5 }
  - { at: 40.1, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 19.5 }
  - { at: 40.4, do: "read", sensor: "shelly:manifold:0", value: 23 }
  - { at: 40.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23 }
  - { at: 46.9, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 15.5 }
  - { at: 47.4, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 47.4, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 47.4, do: "read", sensor: "shelly:manifold:102", value: 17.5 }
  - { at: 50.6, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 19 }
