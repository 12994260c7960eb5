version: 1
house:
  timezone: America/New_York
  defaults:
    min_on: 6s
    min_off: 6s
    stale_after: 5s
    relay_timer: 9s
    max_jump: 100
    jump_confirm: 4s
    fallback_duty: 0
    fallback_period: 9s
    max_on_rest: 5s
    frost_temperature: 15
    away_target: 5
    override_duration: 4s
  zones:
    - name: hall
      target: 20
      sensors:
        - topic: zigbee2mqtt/landing
          field: temperature
          stale_after: 6s
      relay:
        shelly: manifold
        channel: 0
      windows:
        - topic: doors/0
          open: 1
          closed: "0"
        - topic: zigbee2mqtt/window 0
          field: contact
          open: false
          closed: true
      min_off: 0s
      stale_after: 5s
      max_jump: 100
      max_temperature: 27
      frost_temperature: 15
      release_band: 2.5
      away_target: 5
    - name: Bath_2
      target: 18.7
      sensors:
        - topic: zigbee2mqtt/Room 1
          field: temperature
        - shelly: house/Probes
          channel: 101
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      stale_after: 12s
      max_jump: 100
      fallback_period: 12s
      max_on: 10s
      release_band: 0.5
      away_target: 17
    - name: hall-2
      target: 20
      sensors:
        - shelly: shellyhtg3-2
          channel: 0
          stale_after: 2h
      relay:
        shelly: manifold
        channel: 2
      windows:
        - topic: zigbee2mqtt/window 2
          field: tilt
          open: "true"
          closed: "false"
      min_on: 8000ms
      fallback_duty: 0
      max_on: 5s
      away_target: 23.5
    - name: study
      target: 20
      sensors:
        - shelly: manifold
          channel: 103
      relay:
        shelly: house/study floor/relay
        channel: 0
      windows:
        - topic: doors/3
          open: 1
          closed: "0"
        - topic: zigbee2mqtt/window 3
          field: tilt
          open: "true"
          closed: "false"
      min_on: 0s
      fallback_duty: 0.3
      fallback_period: 9s
      away_target: 23.5
    - name: kids-room
      target: 20
      sensors:
        - shelly: manifold
          channel: 4
        - shelly: manifold
          channel: 104
      relay:
        shelly: manifold/2
        channel: 0
      windows:
        - topic: contacts/4
      schedule:
        - from: 19:00
          to: 15:00
          target: 19
      hysteresis: 1
      min_on: 8000ms
      min_off: 0s
      relay_timer: 24s
      max_jump: 4
      fallback_duty: 0.5
      max_on_rest: 3s
      max_temperature: 27
      override_duration: 4s
    - name: loft
      target: 21.5
      sensors:
        - topic: zigbee2mqtt/landing
          field: floor.temp
          stale_after: 2h
        - topic: zigbee2mqtt/Room 5
          field: temperature
      relay:
        shelly: manifold/2
        channel: 1
      windows:
        - topic: zigbee2mqtt/window 5
          field: tilt
          open: "true"
          closed: "false"
        - topic: doors/5
          open: 1
          closed: "0"
      hysteresis: 0.2
      relay_timer: 1.5h
      poll_interval: 9s
      jump_confirm: 200ms
      fallback_duty: 0
      away_target: 23.5
    - name: "0"
      target: 20
      sensors:
        - topic: sensors/6/temperature
      relay:
        shelly: manifold/2
        channel: 2
      windows:
        - topic: contacts/front door
        - topic: doors/6
          open: 1
          closed: "0"
      schedule:
        - days:
            - sat
            - mon
          from: 17:00
          to: 21:00
          target: 19
        - from: 18:30
          to: 19:30
          target: 22.5
        - days:
            - sat
            - mon
          from: 17:00
          to: 21:00
          target: 17.5
      min_on: 0s
      max_jump: 100
      jump_confirm: 200ms
      max_on: 7s
      max_temperature: 27
      frost_temperature: 15
    - name: WC
      target: 20
      sensors:
        - shelly: manifold
          channel: 7
      relay:
        shelly: house/WC floor/relay
        channel: 0
      stale_after: 1h
      relay_timer: 12.5s
      fallback_period: 9s
      max_temperature: 20
clock: 2027-01-17T23:59:42.800Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "heating/WC/set/target", payload: "28", retain: true }
  - { at: 0, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 21.2 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":14.99}" }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 16.7 }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:101", value: 16.7 }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 18.5 }
  - { at: 0, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 0, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 0, do: "read", sensor: "topic:sensors/6/temperature", value: 19.5 }
  - { at: 0.3, do: "read", sensor: "shelly:house/Probes:101", value: [ 18 ] }
  - { at: 0.3, do: "read", sensor: "shelly:shellyhtg3-2:0", value: null }
  - { at: 2.1, do: "network-outage", for: 0.2 }
  - { at: 2.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 17.49 }
  - { at: 2.2, do: "read", sensor: "topic:sensors/6/temperature", value: 23.7 }
  - { at: 2.2, do: "fault", device: "house/Probes", fault: "answers-with-errors", for: 1.5 }
  - { at: 2.4, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 29.51 }
  - { at: 2.4, do: "read", sensor: "shelly:house/Probes:101", value: 29.51 }
  - { at: 2.6, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 3.5, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":5,\"duration\":\"6500ms\",\"note\":\"for a guest\"}" }
  - { at: 3.8, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":24,\"note\":\"for a guest\"}" }
  - { at: 4, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 21.5 }
  - { at: 4, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 21.5 }
  - { at: 4.2, do: "read", sensor: "topic:sensors/6/temperature", value: 19.5 }
  - { at: 4.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 4.6, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 16.7 }
  - { at: 4.6, do: "read", sensor: "shelly:house/Probes:101", value: 16.7 }
  - { at: 4.8, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 28 }
  - { at: 4.8, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 4.8, do: "publish", topic: "heating/hall-2/set/mode", payload: " away\n" }
  - { at: 4.8, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 14.99 }
  - { at: 5.1, do: "read", sensor: "shelly:manifold:103", value: null }
  - { at: 5.3, do: "fault", device: "manifold/2", fault: "loses-notifications", for: 4 }
  - { at: 6, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 6, do: "read", sensor: "shelly:manifold:7", value: 18 }
  - { at: 6.2, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 6.2, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 6.2, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 18.5 }
  - { at: 6.2, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 18.5 }
  - { at: 6.6, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"\",\"battery\":80}" }
  - { at: 6.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 7, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 17.5 }
  - { at: 7, do: "publish", topic: "shellyhtg3-2/status/temperature:0", payload: "{\"tC\":15.99,\"tF\":70}" }
  - { at: 7.1, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 7.5, do: "read", sensor: "shelly:manifold:4", value: 21.2 }
  - { at: 7.5, do: "read", sensor: "shelly:manifold:104", value: 21.2 }
  - { at: 8, do: "read", sensor: "shelly:manifold:7", value: 21.2 }
  - { at: 8.4, do: "fault", device: "manifold/2", fault: "refuses-switching", for: 6.5 }
  - { at: 8.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":\"\",\"battery\":80}" }
  - { at: 8.6, do: "publish", topic: "manifold/2/online", payload: "false", retain: true }
  - { at: 8.8, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 20 }
  - { at: 8.8, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 20 }
  - { at: 9, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":17.55,\"note\":\"for a guest\"}" }
  - { at: 9.1, do: "fault", device: "house/Bath_2 floor/relay", fault: "reboots", for: 0.3 }
  - { at: 9.2, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 9.2, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 9.2, do: "publish", topic: "heating/hall/set/mode", payload: " away\n", retain: true }
  - { at: 9.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 14.99 }
  - { at: 10.5, do: "read", sensor: "shelly:manifold:7", value: 14 }
  - { at: 11.2, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 16 }
  - { at: 11.2, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:manifold:103", value: 18.5 }
  - { at: 11.2, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:manifold:4", value: 23.61 }
  - { at: 11.2, do: "read", sensor: "shelly:manifold:4", value: 26.01 }
  - { at: 11.2, do: "read", sensor: "shelly:manifold:104", value: 23.61 }
  - { at: 11.2, do: "read", sensor: "shelly:manifold:104", value: 26.01 }
  - { at: 11.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":17.49,\"floor.temp\":19.5}" }
  - { at: 11.8, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 11.8, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 11.8, do: "read", sensor: "topic:sensors/6/temperature", value: 21 }
  - { at: 12.1, do: "read", sensor: "topic:sensors/6/temperature", value: null }
  - { at: 13.1, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 13.4, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto", retain: true }
  - { at: 13.4, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 13.4, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 13.4, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 18 }
  - { at: 13.4, do: "read", sensor: "shelly:manifold:103", value: 21.5 }
  - { at: 14.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":2,\"floor.temp\":19.5}", retain: true }
  - { at: 14.1, do: "switch", zone: "hall", on: false }
  - { at: 14.6, do: "fault", device: "manifold/2", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 14.7, do: "read", sensor: "topic:sensors/6/temperature", value: 8 }
  - { at: 15.1, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 45 }
  - { at: 15.2, do: "read", sensor: "shelly:manifold:7", value: 21.2 }
  - { at: 15.2, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":30,\"duration\":\"6500ms\",\"note\":\"for a guest\"}" }
  - { at: 15.4, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 21.2 }
  - { at: 15.4, do: "read", sensor: "shelly:manifold:103", value: 18 }
  - { at: 16.1, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 2 }
  - { at: 16.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 17.5 }
  - { at: 16.8, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 16.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 16.9, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 16.9, do: "read", sensor: "topic:sensors/6/temperature", value: 21 }
  - { at: 17.2, do: "read", sensor: "topic:sensors/6/temperature", value: true }
  - { at: 17.4, do: "read", sensor: "shelly:manifold:103", value: 14.99 }
  - { at: 17.5, do: "publish", topic: "heating/Bath_2/set/mode", payload: " away\n" }
  - { at: 18.3, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 18.3, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 18.3, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 18.5 }
  - { at: 18.3, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 18.5 }
  - { at: 18.5, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 18.5, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 18.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 18.5, do: "publish", topic: "heating/hall/set/mode", payload: "away", retain: true }
  - { at: 18.5, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 14.99 }
  - { at: 18.9, do: "read", sensor: "shelly:manifold:7", value: 21.2 }
  - { at: 19, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 34 }
  - { at: 19.3, do: "publish", topic: "manifold/2/online", payload: "false", retain: true }
  - { at: 20, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 20 }
  - { at: 20.3, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 23 }
  - { at: 20.3, do: "publish", topic: "zigbee2mqtt/Room 5", payload: "{\"temperature\":23}" }
  - { at: 20.7, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 17.49 }
  - { at: 21.5, do: "publish", topic: "manifold/2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:2\":{\"apower\":12.5}}}" }
  - { at: 21.7, do: "read", sensor: "topic:sensors/6/temperature", value: 8 }
  - { at: 21.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 21.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 21.9, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 15.7 }
  - { at: 21.9, do: "read", sensor: "shelly:house/Probes:101", value: 15.7 }
  - { at: 22.1, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 22.1, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 22.1, do: "read", sensor: "shelly:manifold:103", value: 18 }
  - { at: 22.3, do: "publish", topic: "manifold/2/online", payload: "false", retain: true }
  - { at: 23, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: 23.5, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 23.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 23.7, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 23.7, do: "read", sensor: "topic:sensors/6/temperature", value: 20.5 }
  - { at: 23.7, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 23.7, do: "publish", topic: "doors/6", payload: "1" }
  - { at: 23.9, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 23.9, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 17 }
  - { at: 23.9, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 23.9, do: "read", sensor: "shelly:manifold:7", value: 17 }
  - { at: 24.2, do: "read", sensor: "shelly:manifold:7", value: -99.5 }
  - { at: 24.5, do: "fault", device: "manifold/2", fault: "answers-with-errors", for: 4 }
  - { at: 25.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 17.5 }
  - { at: 25.9, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 21.5 }
  - { at: 26, do: "publish", topic: "shellyhtg3-2/status/temperature:0", payload: "{\"tC\":34,\"tF\":70}" }
  - { at: 26.1, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"temperature:103\":{\"tF\":50}}}" }
  - { at: 26.1, do: "read", sensor: "shelly:manifold:103", value: 21.2 }
  - { at: 26.3, do: "publish", topic: "heating/0/set/mode", payload: " away\n" }
  - { at: 26.3, do: "fault", device: "house/WC floor/relay", fault: "reboots", for: 0.3 }
  - { at: 27, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 27.4, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 27.4, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 27.4, do: "publish", topic: "doors/0", payload: "1" }
  - { at: 27.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 14.99 }
  - { at: 27.6, do: "read", sensor: "shelly:manifold:4", value: -30.01 }
  - { at: 27.9, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 19.9 }
  - { at: 27.9, do: "read", sensor: "shelly:house/Probes:101", value: 19.9 }
  - { at: 27.9, do: "publish", topic: "heating/kids-room/set/target", payload: "24" }
  - { at: 28.5, do: "publish", topic: "contacts/front door", payload: "closed" }
  - { at: 28.5, do: "read", sensor: "shelly:manifold:7", value: -40.75 }
  - { at: 28.5, do: "read", sensor: "shelly:manifold:7", value: 18 }
  - { at: 29.2, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 29.2, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 29.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":19.5,\"floor.temp\":19.5}", retain: true }
  - { at: 29.2, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 19.5 }
  - { at: 29.3, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 29.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 17.49 }
  - { at: 29.9, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":17.2}" }
  - { at: 29.9, do: "read", sensor: "shelly:house/Probes:101", value: 17.2 }
  - { at: 30, do: "publish", topic: "heating/hall-2/set/mode", payload: "off", retain: true }
  - { at: 30.2, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 30.2, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 30.2, do: "read", sensor: "shelly:manifold:4", value: 20.2 }
  - { at: 30.2, do: "read", sensor: "shelly:manifold:104", value: 23.11 }
  - { at: 30.2, do: "read", sensor: "shelly:manifold:104", value: 20.2 }
  - { at: 30.7, do: "publish", topic: "doors/6", payload: "0" }
  - { at: 30.7, do: "fault", device: "house/WC floor/relay", fault: "loses-power", for: 6.5 }
  - { at: 31.1, do: "read", sensor: "shelly:manifold:7", value: 21.5 }
  - { at: 31.2, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 23 }
  - { at: 31.2, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 23 }
  - { at: 31.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":19.5,\"temperature\":24.51}", retain: true }
  - { at: 32.4, do: "read", sensor: "shelly:manifold:4", value: 18.01 }
  - { at: 32.4, do: "read", sensor: "shelly:manifold:104", value: 18.01 }
  - { at: 32.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 32.9, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 32.9, do: "read", sensor: "topic:sensors/6/temperature", value: 19.5 }
  - { at: 33.1, do: "publish", topic: "heating/study/set/target", payload: "21,5" }
  - { at: 33.3, do: "publish", topic: "manifold/2/online", payload: "false", retain: true }
  - { at: 33.4, do: "publish", topic: "doors/0", payload: "ajar" }
  - { at: 34.1, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 34.5, do: "publish", topic: "heating/Bath_2/set/target", payload: "5" }
  - { at: 34.7, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 34.7, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 34.7, do: "publish", topic: "heating/hall-2/set/mode", payload: "away", retain: true }
  - { at: 34.7, do: "publish", topic: "heating/hall-2/set/target", payload: "16" }
  - { at: 34.7, do: "fault", device: "manifold/2", fault: "contradicts-itself", for: 4 }
  - { at: 34.8, do: "switch", zone: "WC", on: true }
  - { at: 35, do: "read", sensor: "shelly:manifold:4", value: 21.01 }
  - { at: 35, do: "read", sensor: "shelly:manifold:4", value: 24 }
  - { at: 35, do: "read", sensor: "shelly:manifold:4", value: 27 }
  - { at: 35, do: "read", sensor: "shelly:manifold:104", value: 21.01 }
  - { at: 35, do: "read", sensor: "shelly:manifold:104", value: 24 }
  - { at: 35, do: "read", sensor: "shelly:manifold:104", value: 27 }
  - { at: 35.6, do: "read", sensor: "topic:sensors/6/temperature", value: 19.5 }
  - { at: 36.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":19.5,\"temperature\":17.5}" }
  - { at: 37, do: "switch", zone: "WC", on: false }
  - { at: 37, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 37.2, do: "read", sensor: "shelly:manifold:4", value: 24 }
  - { at: 37.2, do: "read", sensor: "shelly:manifold:4", value: 21 }
  - { at: 37.2, do: "read", sensor: "shelly:manifold:4", value: 18 }
  - { at: 37.2, do: "read", sensor: "shelly:manifold:104", value: 24 }
  - { at: 37.2, do: "read", sensor: "shelly:manifold:104", value: 21 }
  - { at: 37.2, do: "read", sensor: "shelly:manifold:104", value: 18 }
  - { at: 37.7, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 38, do: "publish", topic: "shellyhtg3-2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"temperature:7\":{\"id\":0,\"tC\":9}}}" }
  - { at: 38, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 38, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 38, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 19.5 }
  - { at: 38, do: "publish", topic: "zigbee2mqtt/Room 5", payload: "{\"temperature\":19.5}" }
  - { at: 38.5, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 38.5, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 38.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 38.5, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 38.5, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 14.99 }
  - { at: 39.2, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 39.2, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 14.99 }
  - { at: 39.2, do: "read", sensor: "shelly:house/Probes:101", value: 14.99 }
  - { at: 39.4, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 39.4, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 39.4, do: "read", sensor: "shelly:manifold:4", value: 17.5 }
  - { at: 39.4, do: "read", sensor: "shelly:manifold:104", value: 17.5 }
  - { at: 39.5, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 39.5, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 39.5, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 39.5, do: "read", sensor: "shelly:manifold:103", value: 18 }
  - { at: 39.8, do: "read", sensor: "shelly:manifold:103", value: 50.01 }
  - { at: 40, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":19.5,\"floor.temp\":22.7}" }
  - { at: 40, do: "publish", topic: "zigbee2mqtt/Room 5", payload: "{\"temperature\":22.7}" }
  - { at: 40.7, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 17.49 }
  - { at: 41.3, do: "publish", topic: "heating/0/set/target", payload: "24" }
  - { at: 41.6, do: "read", sensor: "shelly:manifold:4", value: 19.99 }
  - { at: 41.6, do: "read", sensor: "shelly:manifold:104", value: 19.99 }
  - { at: 42.2, do: "read", sensor: "shelly:manifold:7", value: 18.5 }
  - { at: 42.8, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"humidity:0\":{\"rh\":19}}}" }
  - { at: 42.8, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 14.99 }
  - { at: 42.8, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 14.99 }
  - { at: 43.1, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 43.4, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 43.4, do: "publish", topic: "heating/hall-2/set/override", payload: "clear", retain: true }
  - { at: 43.4, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 43.4, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 21.2 }
  - { at: 43.4, do: "publish", topic: "heating/hall-2/set/target", payload: "17.55" }
  - { at: 43.5, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 43.5, do: "publish", topic: "heating/0/set/mode", payload: " away\n", retain: true }
  - { at: 43.8, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 44, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 18.99 }
  - { at: 44, do: "read", sensor: "shelly:house/Probes:101", value: 18.99 }
  - { at: 44.1, do: "fault", device: "manifold/2", fault: "reboots", for: 0.3 }
  - { at: 44.1, do: "switch", zone: "kids-room", on: true }
  - { at: 44.4, do: "fault", device: "house/WC floor/relay", fault: "answers-with-errors", for: 6.5 }
  - { at: 44.8, do: "read", sensor: "shelly:manifold:7", value: 18 }
  - { at: 45, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 45, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 45, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 45, do: "read", sensor: "shelly:manifold:103", value: 18 }
  - { at: 45, do: "publish", topic: "doors/3", payload: "1" }
  - { at: 45, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 45.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 17.5 }
  - { at: 45.7, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 45.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 45.7, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 45.7, do: "read", sensor: "topic:sensors/6/temperature", value: 19.5 }
  - { at: 45.7, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 45.7, do: "publish", topic: "doors/6", payload: "1", retain: true }
  - { at: 46, do: "publish", topic: "heating/hall-2/set/target", payload: "17.55" }
  - { at: 46.2, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 46.3, do: "read", sensor: "shelly:manifold:4", value: 20 }
  - { at: 46.3, do: "read", sensor: "shelly:manifold:104", value: 20 }
  - { at: 47.5, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 47.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 47.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 47.5, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 14.99 }
  - { at: 47.5, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 47.5, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 47.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":18.5}" }
  - { at: 47.5, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 18.5 }
  - { at: 47.5, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 47.5, do: "publish", topic: "doors/5", payload: "1", retain: true }
  - { at: 47.7, do: "publish", topic: "heating/study/set/mode", payload: "off", retain: true }
  - { at: 47.8, do: "publish", topic: "heating/0/set/mode", payload: "off" }
  - { at: 48.2, do: "publish", topic: "heating/hall-2/set/mode", payload: "off" }
  - { at: 48.5, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 48.5, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 48.5, do: "read", sensor: "shelly:manifold:4", value: 17.5 }
  - { at: 48.5, do: "read", sensor: "shelly:manifold:104", value: 17.5 }
  - { at: 48.8, do: "read", sensor: "shelly:manifold:4", value: null }
  - { at: 49.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":17.49}" }
  - { at: 49.9, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"tilt\":\"false\",\"battery\":80}" }
  - { at: 50, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 50.4, do: "publish", topic: "doors/5", payload: "1", retain: true }
  - { at: 50.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":30}" }
  - { at: 50.7, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 30 }
  - { at: 51.2, do: "fault", device: "manifold/2", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 51.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}" }
  - { at: 52.1, do: "publish", topic: "doors/3", payload: "0" }
  - { at: 52.2, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 52.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 14.944 }
  - { at: 52.6, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 52.6, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 52.6, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 52.6, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 30.01 }
  - { at: 52.8, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 19.9 }
  - { at: 52.8, do: "read", sensor: "shelly:house/Probes:101", value: 19.9 }
  - { at: 52.8, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 52.9, do: "publish", topic: "doors/5", payload: "0", retain: true }
