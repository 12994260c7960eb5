version: 1
house:
  timezone: Europe/Berlin
  defaults:
    min_on: 8000ms
    relay_timer: 9s
    jump_confirm: 5s
    fallback_period: 12s
    max_on_rest: 3s
    frost_temperature: 0
    away_target: 23.5
    override_duration: 4s
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: manifold
          channel: 0
        - topic: zigbee2mqtt/Room 0
          field: temperature
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 0
          field: contact
          open: false
          closed: true
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      schedule:
        - days:
            - sun
          from: 00:30
          to: 03:00
          target: 19
        - days:
            - mon
          from: 01:30
          to: 03:30
          target: 22.5
        - days:
            - sat
          from: 03:00
          to: 03:00
          target: 17.5
      stale_after: 1h
      release_band: 0.5
      away_target: 23.5
    - name: Bath_2
      target: 20
      sensors:
        - topic: sensors/1/temperature
          stale_after: 2h
        - shelly: manifold
          channel: 101
      relay:
        shelly: manifold
        channel: 1
      windows:
        - topic: zigbee2mqtt/window 1
          field: tilt
          open: "true"
          closed: "false"
      schedule:
        - days:
            - sun
          from: 00:30
          to: 03:00
          target: 19
        - days:
            - sat
            - mon
          from: 03:00
          to: 23:00
          target: 22.5
      hysteresis: 0.5
      poll_interval: 9s
      max_on: 7s
      frost_temperature: 15
      override_duration: 6s
    - name: hall-2
      target: 20
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
          stale_after: 11s
        - shelly: house/Probes
          channel: 110
          stale_after: 11s
      relay:
        shelly: house/hall-2 floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 2
          field: tilt
          open: "true"
          closed: "false"
        - topic: contacts/front door
      schedule:
        - days:
            - sat
            - mon
          from: 00:00
          to: 05:00
          target: 19
        - days:
            - sun
          from: 03:00
          to: 04:30
          target: 22.5
      min_on: 0s
      min_off: 0s
      poll_interval: 6s
      fallback_duty: 0.5
      fallback_period: 9s
      max_on_rest: 7s
      max_temperature: 27
      release_band: 0.1
  boiler:
    relay:
      shelly: boiler
      channel: 0
    overrun: 3.5s
    min_on: 0s
    min_off: 0s
clock: 2027-03-28T00:59:51.900Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"away","override":null,"readings":{"shelly:manifold:0":{"value":18,"at_ms":1806195591900},"topic:zigbee2mqtt/Room 0#temperature":{"value":0,"at_ms":1806199191900}}},"hall-2":{"mode":"away","override":{"target":15,"until_ms":1806195604245},"readings":{"shelly:shellyhtg3-landing:0":{"value":18,"at_ms":1806199191900},"shelly:house/Probes:110":{"value":18,"at_ms":1806195531900}}}},"written_by":"another"}'
seconds: 55
events:
  - { at: -1, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: -1, do: "publish", topic: "heating/hall-2/set/target", payload: "28", retain: true }
  - { at: -1, do: "fault", device: "boiler", fault: "loses-notifications", for: 1.5 }
  - { at: -1, do: "fault", device: "boiler", fault: "loses-network", for: 6 }
  - { at: 0, do: "read", sensor: "shelly:manifold:0", value: 19 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 19 }
  - { at: 0, do: "read", sensor: "topic:sensors/1/temperature", value: 20.5 }
  - { at: 0, do: "read", sensor: "shelly:manifold:101", value: 20.5 }
  - { at: 6.7, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 6.7, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 6.7, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 6.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 6.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18 }
  - { at: 6.7, do: "read", sensor: "shelly:house/Probes:110", value: 18 }
  - { at: 8.9, do: "fault", device: "house/hall-2 floor/relay", fault: "loses-network", for: 8 }
  - { at: 13.9, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":23.7,\"tF\":70}" }
  - { at: 13.9, do: "read", sensor: "shelly:house/Probes:110", value: 23.7 }
  - { at: 14.2, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 14.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 14.2, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":19.5,\"tF\":70}}}" }
  - { at: 14.2, do: "read", sensor: "shelly:house/Probes:110", value: 19.5 }
  - { at: 17.2, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":23.7,\"tF\":70}" }
  - { at: 17.2, do: "read", sensor: "shelly:house/Probes:110", value: 23.7 }
  - { at: 23.7, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 23.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 23.7, do: "read", sensor: "shelly:manifold:0", value: 18.5 }
  - { at: 23.7, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 18.5 }
  - { at: 25.9, do: "read", sensor: "shelly:manifold:0", value: 9.49 }
  - { at: 25.9, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":0.49,\"tF\":70}}}" }
  - { at: 25.9, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 9.49 }
  - { at: 25.9, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"temperature\":0.49}" }
  - { at: 26.7, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 26.7, do: "read", sensor: "topic:sensors/1/temperature", value: 18.5 }
  - { at: 26.7, do: "read", sensor: "shelly:manifold:101", value: 18.5 }
  - { at: 28.4, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 28.5, do: "read", sensor: "shelly:manifold:0", value: 15.35 }
  - { at: 28.5, do: "read", sensor: "shelly:manifold:0", value: 21.2 }
  - { at: 28.5, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 15.35 }
  - { at: 28.5, do: "read", sensor: "topic:zigbee2mqtt/Room 0#temperature", value: 21.2 }
  - { at: 28.9, do: "network-outage", for: 1 }
  - { at: 31.1, do: "fault", device: "house/hall floor/relay", fault: "loses-power-unnoticed", for: 8 }
  - { at: 31.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 34.1, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 34.1, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 34.1, do: "read", sensor: "topic:sensors/1/temperature", value: 17 }
  - { at: 34.1, do: "read", sensor: "shelly:manifold:101", value: 17 }
  - { at: 36.3, do: "broker-outage", for: 1 }
  - { at: 36.3, do: "switch", zone: "Bath_2", on: false }
  - { at: 36.6, do: "read", sensor: "topic:sensors/1/temperature", value: 21.5 }
  - { at: 36.6, do: "read", sensor: "shelly:manifold:101", value: 21.5 }
  - { at: 36.7, do: "switch", zone: "Bath_2", on: true }
  - { at: 36.7, do: "switch", on: true }
  - { at: 38.7, do: "broker-outage", for: 0.2 }
  - { at: 38.8, do: "fault", device: "boiler", fault: "loses-network", for: 10 }
  - { at: 43.1, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 43.1, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 43.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 43.1, do: "read", sensor: "shelly:house/Probes:110", value: 19.5 }
  - { at: 45.8, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 48, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 48, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 48, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":19.5,\"tF\":70}" }
  - { at: 48, do: "read", sensor: "shelly:house/Probes:110", value: 19.5 }
  - { at: 51, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 24 }
  - { at: 51, do: "read", sensor: "shelly:house/Probes:110", value: 24 }
