version: 1
house:
  timezone: Europe/Berlin
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 9s
    fallback_period: 9s
    max_on_rest: 3s
    frost_temperature: 0
    override_duration: 4s
  zones:
    - name: hall
      target: 20
      sensors:
        - topic: sensors/0/temperature
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      hysteresis: 0.05
      min_on: 0s
      max_jump: 100
      fallback_duty: 0.5
      max_on_rest: 5s
      away_target: 17
    - name: Bath_2
      target: 21.5
      sensors:
        - topic: sensors/1/temperature
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      schedule:
        - days:
            - sun
          from: 05:00
          to: 09:00
          target: 19
        - days:
            - sat
            - mon
          from: 05:30
          to: 07:00
          target: 22.5
      min_off: 0.125m
      fallback_duty: 0.5
      max_temperature: 20
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 3s
    overrun: 3.5s
    min_on: 0s
    min_off: 0s
clock: 2027-03-28T04:59:50.100Z
seconds: 55
events:
  - { at: -1, do: "switch", on: true }
  - { at: -1, do: "fault", device: "manifold", fault: "loses-notifications", for: 4 }
  - { at: 2.4, do: "read", sensor: "topic:sensors/1/temperature", value: true }
  - { at: 2.4, do: "publish", topic: "heating/Bath_2/set/mode", payload: " away\n" }
  - { at: 3.8, do: "fault", device: "manifold", fault: "answers-with-errors", for: 14 }
  - { at: 5.4, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 6.9, do: "publish", topic: "heating/hall/set/mode", payload: "off", retain: true }
  - { at: 11.2, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "read", sensor: "topic:sensors/0/temperature", value: 17 }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "read", sensor: "topic:sensors/1/temperature", value: 17 }
  - { at: 11.5, do: "read", sensor: "topic:sensors/1/temperature", value: null }
  - { at: 13.7, do: "read", sensor: "topic:sensors/1/temperature", value: -30 }
  - { at: 14, do: "publish", topic: "sensors/0/temperature", payload: " -0.01\n" }
  - { at: 15.9, do: "read", sensor: "topic:sensors/1/temperature", value: 17 }
  - { at: 16.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 16.4, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-replies", for: 7.5 }
  - { at: 18.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 18.4, do: "publish", topic: "sensors/0/temperature", payload: " 18\n" }
  - { at: 18.9, do: "fault", device: "manifold", fault: "loses-replies", for: 7.5 }
  - { at: 26.1, do: "read", sensor: "topic:sensors/1/temperature", value: 17 }
  - { at: 26.6, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-replies", for: 7.5 }
  - { at: 28.6, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 28.6, do: "publish", topic: "sensors/0/temperature", payload: " 18\n" }
  - { at: 28.6, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 29.4, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 31.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 33.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 35.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 35.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 35.9, do: "read", sensor: "topic:sensors/0/temperature", value: -0.01 }
  - { at: 36.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"ajar\",\"battery\":80}" }
  - { at: 36.3, do: "read", sensor: "topic:sensors/1/temperature", value: 17 }
  - { at: 38.1, do: "read", sensor: "topic:sensors/0/temperature", value: 0.99 }
  - { at: 38.5, do: "read", sensor: "topic:sensors/1/temperature", value: 20.2 }
  - { at: 40.5, do: "read", sensor: "topic:sensors/1/temperature", value: 17 }
  - { at: 40.9, do: "read", sensor: "topic:sensors/0/temperature", value: 30.01 }
  - { at: 43.1, do: "read", sensor: "topic:sensors/0/temperature", value: 29.964 }
  - { at: 44.2, do: "fault", device: "house/Bath_2 floor/relay", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 45.3, do: "read", sensor: "topic:sensors/0/temperature", value: 1 }
  - { at: 47.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 47.5, do: "read", sensor: "topic:sensors/0/temperature", value: 21.5 }
  - { at: 48.9, do: "read", sensor: "topic:sensors/1/temperature", value: 17.5 }
  - { at: 49.4, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-switching", for: 7.5 }
  - { at: 50.5, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 52, do: "publish", topic: "manifold/status/switch:0", payload: "{\"id\":0,\"output\":false}" }
