version: 1
house:
  base_topic: h
  timezone: Europe/Berlin
  defaults:
    hysteresis: 0.2
    min_on: 0s
    min_off: 0s
    jump_confirm: 5s
    fallback_period: 12s
    max_on: 10s
    max_on_rest: 5s
    max_temperature: 20
    frost_temperature: 0
    release_band: 0.5
    relay_timer: 9s
  zones:
    - name: hall
      target: 20
      sensors:
        - topic: zigbee2mqtt/Room 0
          field: temperature
        - topic: sensors/0/temperature
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 0
          field: contact
          open: false
          closed: true
      schedule:
        - days:
            - mon
          from: 00:00
          to: 00:00
          target: 19
      hysteresis: 0.2
      min_on: 0s
      min_off: 0s
      relay_timer: 24s
      release_band: 0.1
      away_target: 23.5
    - name: Bath_2
      target: 18.7
      sensors:
        - topic: sensors/1/temperature
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 1
          field: tilt
          open: "true"
          closed: "false"
      schedule:
        - days:
            - sun
          from: 00:00
          to: 00:00
          target: 19
      min_off: 0s
      relay_timer: 1.5h
      poll_interval: 1.5s
      fallback_period: 12s
      max_on_rest: 3s
    - name: hall-2
      target: 18.7
      sensors:
        - topic: zigbee2mqtt/Room 2
          field: temperature
        - shelly: shellyhtg3-2
          channel: 0
      relay:
        shelly: manifold
        channel: 2
      schedule:
        - days:
            - sun
          from: 22:00
          to: 02:00
          target: 19
        - days:
            - sun
          from: 23:30
          to: 00:30
          target: 22.5
        - from: 22:00
          to: 02:00
          target: 17.5
      min_on: 0s
      max_jump: 6.5
      jump_confirm: 5s
      frost_temperature: 15
      override_duration: 4s
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 3s
    overrun: 2.5s
    min_on: 10s
    min_off: 0s
clock: 2027-03-28T21:59:51.300Z
stateFile: ""
seconds: 55
events:
  - { at: -1, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: -1, do: "publish", topic: "h/hall/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "publish", topic: "h/Bath_2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "sensors/1/temperature", payload: "9", retain: true }
  - { at: -1, do: "publish", topic: "h/hall-2/set/target", payload: "28", retain: true }
  - { at: -1, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-power", for: 4 }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 21.2 }
  - { at: 0, do: "read", sensor: "topic:sensors/0/temperature", value: 21.2 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 19 }
  - { at: 0, do: "publish", topic: "shellyhtg3-2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":19,\"tF\":70}}}" }
  - { at: 0, do: "publish", topic: "h/Bath_2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "h/Bath_2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "topic:sensors/1/temperature", value: 17.5 }
  - { at: 3.5, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 16 }
  - { at: 3.5, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 16 }
  - { at: 5.7, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 7.9, do: "publish", topic: "h/Bath_2/set/mode", payload: "off", retain: true }
  - { at: 10.9, do: "publish", topic: "h/hall-2/set/mode", payload: "off" }
  - { at: 16.4, do: "publish", topic: "h/hall-2/set/mode", payload: "auto" }
  - { at: 16.4, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":14.5}" }
  - { at: 16.4, do: "publish", topic: "shellyhtg3-2/status/temperature:0", payload: "{\"tC\":14.5,\"tF\":70}" }
  - { at: 17.7, do: "switch", zone: "hall-2", on: false }
  - { at: 17.7, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 21.6, do: "fault", device: "boiler", fault: "contradicts-itself", for: 1.5 }
  - { at: 24.6, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 19 }
  - { at: 24.6, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 19 }
  - { at: 26.8, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 26.8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":17}" }
  - { at: 26.8, do: "read", sensor: "topic:sensors/0/temperature", value: 17 }
  - { at: 27.1, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 20.2 }
  - { at: 27.1, do: "read", sensor: "topic:sensors/0/temperature", value: 20.2 }
  - { at: 29.3, do: "publish", topic: "h/Bath_2/set/mode", payload: "auto" }
  - { at: 29.3, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 29.3, do: "read", sensor: "topic:sensors/1/temperature", value: 16.7 }
  - { at: 34.5, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-network", for: 0.5 }
  - { at: 39.8, do: "publish", topic: "h/hall-2/set/mode", payload: "auto" }
  - { at: 39.8, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 16 }
  - { at: 39.8, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 16 }
  - { at: 41.5, do: "publish", topic: "h/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 41.6, do: "read", sensor: "topic:sensors/1/temperature", value: 19.9 }
  - { at: 42, do: "network-outage", for: 1 }
  - { at: 44.5, do: "publish", topic: "h/hall-2/set/mode", payload: "off", retain: true }
  - { at: 45.8, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":19}" }
  - { at: 45.8, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 19 }
  - { at: 51.3, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 14.5 }
  - { at: 51.3, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 14.5 }
