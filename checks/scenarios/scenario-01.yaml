version: 1
house:
  timezone: Asia/Kathmandu
  defaults:
    hysteresis: 0.05
    min_on: 6s
    min_off: 0.125m
    stale_after: 5s
    max_on_rest: 3s
    away_target: 5
    override_duration: 720h
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: manifold
        channel: 0
      schedule:
        - days:
            - sun
          from: 06:45
          to: 08:15
          target: 16
        - days:
            - sun
          from: 06:15
          to: 07:15
          target: 19
        - days:
            - sun
          from: 06:45
          to: 02:45
          target: 25
      min_on: 0s
      min_off: 6s
      relay_timer: 0.25m
      max_jump: 6.5
      fallback_duty: 1
      max_on_rest: 5s
      max_temperature: 20
      override_duration: 720h
    - name: Bath_2
      target: 20
      sensors:
        - topic: zigbee2mqtt/landing
          field: floor.temp
        - topic: zigbee2mqtt/Room 1
          field: temperature
        - topic: sensors/1/temperature
      relay:
        shelly: manifold
        channel: 1
      min_on: 6s
      max_temperature: 27
      release_band: 0.1
    - name: hall-2
      target: 20
      sensors:
        - topic: sensors/2/temperature
      relay:
        shelly: house/hall-2 floor/relay
        channel: 0
      windows:
        - topic: doors/2
          open: 1
          closed: "0"
        - topic: contacts/2
      schedule:
        - days:
            - sun
          from: 07:45
          to: 06:45
          target: 16
        - days:
            - mon
          from: 06:15
          to: 07:15
          target: 25
        - from: 06:45
          to: 06:45
          target: 23
      stale_after: 5s
      relay_timer: 24s
      jump_confirm: 4s
      fallback_duty: 0.5
      max_on: 7s
      release_band: 0.5
      override_duration: 4s
    - name: study
      target: 18.7
      sensors:
        - topic: sensors/3/temperature
          stale_after: 11s
      relay:
        shelly: manifold
        channel: 3
      windows:
        - topic: zigbee2mqtt/window 3
          field: contact
          open: false
          closed: true
        - topic: doors/3
          open: 1
          closed: "0"
      schedule:
        - days:
            - sun
          from: 05:15
          to: 06:45
          target: 25
        - days:
            - sat
          from: 07:45
          to: 06:45
          target: 16
      max_on_rest: 3s
      release_band: 0.5
      away_target: 5
      override_duration: 6s
    - name: kids-room
      target: 21.5
      sensors:
        - shelly: house/Probes
          channel: 104
      relay:
        shelly: house/kids-room floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 4
          field: contact
          open: false
          closed: true
      schedule:
        - days:
            - sat
            - mon
          from: 06:15
          to: 07:15
          target: 23
        - days:
            - mon
          from: 06:45
          to: 02:45
          target: 19
      hysteresis: 0.5
      min_on: 6s
      min_off: 6s
      max_jump: 6.5
      max_on: 7s
      release_band: 2.5
    - name: loft
      target: 21.5
      sensors:
        - topic: sensors/5/temperature
          stale_after: 2h
      relay:
        shelly: house/loft floor/relay
        channel: 0
      stale_after: 1h
      jump_confirm: 5s
      max_on_rest: 3s
      release_band: 0.5
    - name: "0"
      target: 18.7
      sensors:
        - shelly: house/Probes
          channel: 110
      relay:
        shelly: house/0 floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 6
          field: tilt
          open: "true"
          closed: "false"
        - topic: doors/6
          open: 1
          closed: "0"
      min_on: 8000ms
      fallback_duty: 0.3
      fallback_period: 9s
      max_on: 7s
      frost_temperature: 15
    - name: WC
      target: 20
      sensors:
        - shelly: shellyhtg3-7
          channel: 0
        - shelly: house/Probes
          channel: 107
          stale_after: 6s
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: house/WC floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      schedule:
        - days:
            - sun
          from: 06:45
          to: 08:15
          target: 25
      min_off: 0s
      stale_after: 8s
      fallback_duty: 1
      fallback_period: 9s
      override_duration: 6s
clock: 2027-10-31T00:59:44.400Z
seconds: 60
events:
  - { at: -1, do: "publish", topic: "heating/hall/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "switch", zone: "loft", on: true }
  - { at: -1, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: 0, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/study/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 0, do: "read", sensor: "topic:sensors/3/temperature", value: 17.2 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "doors/3", payload: "1", retain: true }
  - { at: 0, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:104", value: 16 }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:104", value: 10.49 }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:104", value: 4.99 }
  - { at: 0, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "heating/loft/set/mode", payload: "away", retain: true }
  - { at: 0, do: "read", sensor: "topic:sensors/5/temperature", value: 13.25 }
  - { at: 0, do: "read", sensor: "topic:sensors/5/temperature", value: 4.99 }
  - { at: 0.3, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 2.1, do: "read", sensor: "topic:sensors/3/temperature", value: 11.1 }
  - { at: 2.1, do: "publish", topic: "sensors/3/temperature", payload: " 5\n" }
  - { at: 2.2, do: "read", sensor: "topic:sensors/5/temperature", value: 5.49 }
  - { at: 2.3, do: "switch", zone: "kids-room", on: false }
  - { at: 2.5, do: "publish", topic: "sensors/2/temperature", payload: "0x15" }
  - { at: 2.6, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 19.95 }
  - { at: 2.6, do: "read", sensor: "shelly:house/Probes:107", value: 19.95 }
  - { at: 2.6, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":19.95,\"tF\":70}}}" }
  - { at: 2.7, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: -30.01 }
  - { at: 4.3, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 4.3, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 4.9, do: "read", sensor: "topic:sensors/5/temperature", value: 12 }
  - { at: 4.9, do: "read", sensor: "topic:sensors/5/temperature", value: 18.5 }
  - { at: 5, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 18.5 }
  - { at: 5, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 18.5 }
  - { at: 5, do: "read", sensor: "topic:sensors/1/temperature", value: 18.5 }
  - { at: 5, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 5, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 5, do: "read", sensor: "topic:sensors/2/temperature", value: 18.5 }
  - { at: 5.3, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: -99.5 }
  - { at: 5.3, do: "read", sensor: "topic:sensors/2/temperature", value: -99.5 }
  - { at: 6.5, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 6.5, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":26,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 6.5, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 7.1, do: "read", sensor: "topic:sensors/5/temperature", value: 12 }
  - { at: 7.1, do: "read", sensor: "topic:sensors/5/temperature", value: 5.5 }
  - { at: 8.1, do: "publish", topic: "sensors/1/temperature", payload: " 0\n" }
  - { at: 8.2, do: "publish", topic: "heating/hall-2/set/mode", payload: "away" }
  - { at: 8.2, do: "publish", topic: "sensors/2/temperature", payload: "" }
  - { at: 8.7, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 8.7, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 8.7, do: "publish", topic: "heating/study/set/mode", payload: "off" }
  - { at: 8.7, do: "read", sensor: "topic:sensors/3/temperature", value: 4.99 }
  - { at: 8.7, do: "publish", topic: "heating/kids-room/set/mode", payload: "off", retain: true }
  - { at: 8.7, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 9, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto" }
  - { at: 9.3, do: "publish", topic: "sensors/5/temperature", payload: " 4.99\n" }
  - { at: 9.5, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 10.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":17,\"window\":\"OPEN\"}" }
  - { at: 10.3, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":17}" }
  - { at: 10.3, do: "publish", topic: "sensors/1/temperature", payload: "17" }
  - { at: 10.4, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 10.4, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 10.4, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 10.4, do: "read", sensor: "topic:sensors/2/temperature", value: 18 }
  - { at: 10.4, do: "publish", topic: "doors/2", payload: "1" }
  - { at: 10.4, do: "publish", topic: "contacts/2", payload: "open" }
  - { at: 10.6, do: "read", sensor: "topic:sensors/1/temperature", value: -99.5 }
  - { at: 10.9, do: "read", sensor: "topic:sensors/3/temperature", value: 5.49 }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:house/Probes:110", value: 17.2 }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "publish", topic: "doors/6", payload: "1", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 18.5 }
  - { at: 11.2, do: "read", sensor: "shelly:house/Probes:107", value: 18.5 }
  - { at: 11.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18.5 }
  - { at: 11.5, do: "read", sensor: "topic:sensors/5/temperature", value: 5.49 }
  - { at: 11.7, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"ajar\",\"battery\":80}" }
  - { at: 12, do: "publish", topic: "manifold/status/switch:0", payload: "{\"id\":0,\"output\":false}" }
  - { at: 12.6, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":24,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 12.9, do: "publish", topic: "heating/hall-2/set/mode", payload: " away\n" }
  - { at: 12.9, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":16,\"duration\":\"6500ms\",\"note\":\"for a guest\"}" }
  - { at: 13.1, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 13.1, do: "read", sensor: "shelly:house/Probes:104", value: 9.49 }
  - { at: 13.1, do: "read", sensor: "shelly:house/Probes:104", value: 14 }
  - { at: 13.1, do: "read", sensor: "shelly:house/Probes:104", value: 18.5 }
  - { at: 13.3, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":16,\"note\":\"for a guest\"}" }
  - { at: 13.4, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 2 }
  - { at: 13.4, do: "read", sensor: "shelly:house/Probes:104", value: -30.01 }
  - { at: 13.4, do: "fault", device: "house/WC floor/relay", fault: "loses-replies", for: 5.5 }
  - { at: 13.7, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 21.2 }
  - { at: 13.7, do: "read", sensor: "shelly:house/Probes:107", value: 21.2 }
  - { at: 13.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
  - { at: 13.8, do: "read", sensor: "topic:sensors/5/temperature", value: 5.444 }
  - { at: 14.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 2 }
  - { at: 15.1, do: "publish", topic: "contacts/2", payload: "closed" }
  - { at: 15.1, do: "publish", topic: "sensors/3/temperature", payload: " 5.5\n", retain: true }
  - { at: 15.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":2,\"window\":\"OPEN\"}" }
  - { at: 15.5, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 15.6, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 2 }
  - { at: 15.7, do: "broker-outage", for: 4.5 }
  - { at: 15.9, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 16, do: "read", sensor: "shelly:house/Probes:104", value: null }
  - { at: 16, do: "read", sensor: "topic:sensors/5/temperature", value: 5.5 }
  - { at: 16.1, do: "fault", device: "house/WC floor/relay", fault: "reboots", for: 4 }
  - { at: 16.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 2 }
  - { at: 16.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 17.3, do: "publish", topic: "doors/2", payload: "0" }
  - { at: 17.3, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 17.3, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 17.3, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 17.3, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 17.3, do: "read", sensor: "topic:sensors/3/temperature", value: 11.1 }
  - { at: 17.3, do: "read", sensor: "topic:sensors/3/temperature", value: 16.7 }
  - { at: 17.7, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 17.8, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"floor.temp\":10}" }
  - { at: 17.8, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 18 }
  - { at: 17.8, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 18 }
  - { at: 17.8, do: "publish", topic: "sensors/1/temperature", payload: "18" }
  - { at: 18.1, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: true }
  - { at: 18.2, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 18.2, do: "publish", topic: "heating/kids-room/set/mode", payload: "off" }
  - { at: 18.2, do: "publish", topic: "heating/kids-room/set/target", payload: "24" }
  - { at: 18.2, do: "publish", topic: "sensors/5/temperature", payload: "12" }
  - { at: 18.2, do: "publish", topic: "sensors/5/temperature", payload: "18.5" }
  - { at: 18.2, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":30,\"duration\":\"3s\",\"note\":\"for a guest\"}", retain: true }
  - { at: 18.6, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 18.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 7 }
  - { at: 18.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 12 }
  - { at: 18.6, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":17,\"tF\":70}}}" }
  - { at: 18.6, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":16,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 19.2, do: "status" }
  - { at: 19.5, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 19.5, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 19.5, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 19.5, do: "read", sensor: "topic:sensors/2/temperature", value: 17 }
  - { at: 19.5, do: "fault", device: "manifold", fault: "loses-notifications", for: 5.5 }
  - { at: 19.8, do: "publish", topic: "sensors/3/temperature", payload: "20.2" }
  - { at: 19.9, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 19.9, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 19.9, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 19.9, do: "read", sensor: "shelly:house/Probes:110", value: 16.7 }
  - { at: 21.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"floor.temp\":8}" }
  - { at: 21.1, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 21.2, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto", retain: true }
  - { at: 21.8, do: "publish", topic: "heating/hall/set/override", payload: "clear", retain: true }
  - { at: 21.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 21.9, do: "publish", topic: "shellyhtg3-7/status/temperature:0", payload: "{\"tC\":21.2,\"tF\":70}" }
  - { at: 21.9, do: "read", sensor: "shelly:house/Probes:107", value: 21.2 }
  - { at: 21.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
  - { at: 21.9, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 13.1 }
  - { at: 21.9, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 4.99 }
  - { at: 21.9, do: "read", sensor: "shelly:house/Probes:107", value: 13.1 }
  - { at: 21.9, do: "read", sensor: "shelly:house/Probes:107", value: 4.99 }
  - { at: 21.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.1 }
  - { at: 21.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 4.99 }
  - { at: 22.3, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":24,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 22.6, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 22.8, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 23.3, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 18 }
  - { at: 23.3, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 18 }
  - { at: 23.3, do: "read", sensor: "topic:sensors/1/temperature", value: 18 }
  - { at: 23.3, do: "publish", topic: "heating/kids-room/set/target", payload: "16", retain: true }
  - { at: 23.6, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: [ 18 ] }
  - { at: 23.8, do: "publish", topic: "heating/0/set/mode", payload: "heat" }
  - { at: 24.1, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 5.99 }
  - { at: 24.1, do: "read", sensor: "shelly:house/Probes:107", value: 5.99 }
  - { at: 24.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 5.99 }
  - { at: 24.7, do: "network-outage", for: 0.2 }
  - { at: 25, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:3\":null}}" }
  - { at: 25.5, do: "read", sensor: "topic:sensors/2/temperature", value: 21.5 }
  - { at: 25.8, do: "publish", topic: "manifold/online", payload: "0" }
  - { at: 26.1, do: "fault", device: "house/WC floor/relay", fault: "loses-replies", for: 4 }
  - { at: 27, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 27, do: "read", sensor: "topic:sensors/5/temperature", value: 13.67 }
  - { at: 27, do: "read", sensor: "topic:sensors/5/temperature", value: 21.84 }
  - { at: 27, do: "publish", topic: "sensors/5/temperature", payload: " 30.01\n" }
  - { at: 27.3, do: "publish", topic: "heating/hall/set/mode", payload: "away" }
  - { at: 27.3, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 27.5, do: "publish", topic: "sensors/2/temperature", payload: " 18.5\n", retain: true }
  - { at: 27.7, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 27.7, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 27.7, do: "read", sensor: "shelly:house/Probes:104", value: 23 }
  - { at: 28, do: "publish", topic: "heating/Bath_2/set/mode", payload: "away" }
  - { at: 28, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":16,\"note\":\"for a guest\"}" }
  - { at: 28.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":8,\"window\":\"SHUT\"}" }
  - { at: 28.3, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 50.01 }
  - { at: 28.8, do: "read", sensor: "shelly:house/Probes:110", value: -30.01 }
  - { at: 29.2, do: "read", sensor: "topic:sensors/5/temperature", value: 29.51 }
  - { at: 29.6, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 29.9, do: "read", sensor: "shelly:house/Probes:104", value: 21.01 }
  - { at: 30.2, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 30.2, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 30.2, do: "read", sensor: "topic:sensors/3/temperature", value: 16.7 }
  - { at: 30.2, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: 30.2, do: "publish", topic: "doors/3", payload: "1", retain: true }
  - { at: 30.4, do: "read", sensor: "topic:sensors/2/temperature", value: 30 }
  - { at: 30.5, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 6 }
  - { at: 30.5, do: "read", sensor: "shelly:house/Probes:107", value: 6 }
  - { at: 30.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 6 }
  - { at: 31.6, do: "publish", topic: "heating/loft/set/mode", payload: "away", retain: true }
  - { at: 31.8, do: "publish", topic: "heating/hall/set/override", payload: "{\"duration\":\"5s\"}" }
  - { at: 32.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 32.7, do: "publish", topic: "heating/WC/set/mode", payload: " away\n" }
  - { at: 32.7, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 4.99 }
  - { at: 32.7, do: "read", sensor: "shelly:house/Probes:107", value: 4.99 }
  - { at: 32.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 4.99 }
  - { at: 32.8, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":16,\"note\":\"for a guest\"}" }
  - { at: 32.8, do: "read", sensor: "shelly:house/Probes:104", value: 21.02 }
  - { at: 33, do: "publish", topic: "heating/study/set/mode", payload: "away" }
  - { at: 33.8, do: "read", sensor: "topic:sensors/5/temperature", value: 29.5 }
  - { at: 34.6, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 34.9, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 5.99 }
  - { at: 34.9, do: "read", sensor: "shelly:house/Probes:107", value: 5.99 }
  - { at: 34.9, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":5.99,\"tF\":70}}}" }
  - { at: 35, do: "read", sensor: "shelly:house/Probes:104", value: 21 }
  - { at: 35.2, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 35.5, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 35.5, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 35.5, do: "read", sensor: "topic:sensors/2/temperature", value: 24 }
  - { at: 35.5, do: "read", sensor: "topic:sensors/2/temperature", value: 18 }
  - { at: 36, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 36, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 36, do: "read", sensor: "topic:sensors/5/temperature", value: 24 }
  - { at: 36, do: "read", sensor: "topic:sensors/5/temperature", value: 18.5 }
  - { at: 36.2, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 36.2, do: "publish", topic: "heating/hall/set/override", payload: "clear", retain: true }
  - { at: 36.2, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":17,\"tF\":70}" }
  - { at: 36.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: null }
  - { at: 37.2, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 37.2, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear", retain: true }
  - { at: 37.2, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off", retain: true }
  - { at: 37.2, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"6500ms\",\"note\":\"for a guest\"}" }
  - { at: 37.2, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 37.2, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 37.2, do: "read", sensor: "shelly:house/Probes:104", value: 19.5 }
  - { at: 37.2, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: 37.2, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 37.2, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 37.2, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 37.2, do: "read", sensor: "shelly:house/Probes:110", value: 16.7 }
  - { at: 37.2, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":26,\"duration\":\"1.5h\",\"note\":\"for a guest\"}" }
  - { at: 37.2, do: "read", sensor: "shelly:house/Probes:107", value: 22.35 }
  - { at: 37.4, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 37.5, do: "read", sensor: "topic:sensors/2/temperature", value: 21.5 }
  - { at: 37.7, do: "publish", topic: "heating/WC/set/mode", payload: "auto" }
  - { at: 38.7, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:0\":{\"temperature\":{\"tC\":44}}}}" }
  - { at: 38.9, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 39, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 50.01 }
  - { at: 39.4, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 13.6 }
  - { at: 39.4, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 21.2 }
  - { at: 39.4, do: "read", sensor: "shelly:house/Probes:107", value: 21.2 }
  - { at: 39.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.1 }
  - { at: 39.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
  - { at: 39.5, do: "switch", zone: "hall-2", on: false }
  - { at: 39.5, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 39.6, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 39.6, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 39.6, do: "read", sensor: "topic:sensors/3/temperature", value: 15.7 }
  - { at: 39.8, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":\"ajar\",\"battery\":80}" }
  - { at: 40.2, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 41.2, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":21.2,\"tF\":70}}}" }
  - { at: 41.4, do: "publish", topic: "house/0 floor/relay/online", payload: "false", retain: true }
  - { at: 41.4, do: "publish", topic: "heating/0/set/target", payload: "16" }
  - { at: 41.6, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 13.6 }
  - { at: 41.6, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 6 }
  - { at: 41.6, do: "read", sensor: "shelly:house/Probes:107", value: 13.6 }
  - { at: 41.6, do: "read", sensor: "shelly:house/Probes:107", value: 6 }
  - { at: 41.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.6 }
  - { at: 41.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 6 }
  - { at: 41.7, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 42, do: "read", sensor: "topic:sensors/5/temperature", value: 23 }
  - { at: 42.1, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":24,\"duration\":null}" }
  - { at: 43.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.96 }
  - { at: 43.8, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 43.8, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 43.8, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 4.99 }
  - { at: 43.8, do: "read", sensor: "shelly:house/Probes:107", value: 4.99 }
  - { at: 43.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 4.99 }
  - { at: 43.9, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 43.9, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 43.9, do: "publish", topic: "heating/kids-room/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 43.9, do: "read", sensor: "shelly:house/Probes:104", value: 24.76 }
  - { at: 43.9, do: "read", sensor: "shelly:house/Probes:104", value: 30.01 }
  - { at: 44, do: "read", sensor: "topic:sensors/5/temperature", value: 19.5 }
  - { at: 44.2, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 44.2, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 44.2, do: "read", sensor: "topic:sensors/2/temperature", value: 17 }
  - { at: 45.6, do: "switch", zone: "hall", on: false }
  - { at: 45.6, do: "read", sensor: "topic:sensors/3/temperature", value: 19.9 }
  - { at: 45.9, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 45.9, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 45.9, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 45.9, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 45.9, do: "read", sensor: "shelly:house/Probes:110", value: 14.99 }
  - { at: 46, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 5.99 }
  - { at: 46, do: "read", sensor: "shelly:house/Probes:107", value: 5.99 }
  - { at: 46, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 5.99 }
  - { at: 46.1, do: "read", sensor: "shelly:house/Probes:104", value: 27.51 }
  - { at: 46.2, do: "publish", topic: "sensors/2/temperature", payload: "21.2", retain: true }
  - { at: 46.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 46.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"floor.temp\":17}" }
  - { at: 46.5, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":17}" }
  - { at: 46.5, do: "read", sensor: "topic:sensors/1/temperature", value: 17 }
  - { at: 46.8, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: null }
  - { at: 47, do: "publish", topic: "heating/loft/set/mode", payload: " away\n" }
  - { at: 47.3, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 47.6, do: "read", sensor: "topic:sensors/3/temperature", value: 17.2 }
  - { at: 47.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.95 }
  - { at: 47.8, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}" }
  - { at: 48.1, do: "read", sensor: "shelly:house/Probes:110", value: 15.99 }
  - { at: 48.1, do: "read", sensor: "shelly:shellyhtg3-7:0", value: -30 }
  - { at: 49, do: "publish", topic: "sensors/2/temperature", payload: "21.2", retain: true }
  - { at: 49, do: "publish", topic: "heating/kids-room/set/override", payload: "{\"target\":30,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 50, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 14.96 }
  - { at: 50, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 9.98 }
  - { at: 50, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 4.99 }
  - { at: 50, do: "read", sensor: "topic:sensors/3/temperature", value: 23.6 }
  - { at: 50, do: "read", sensor: "topic:sensors/3/temperature", value: 30 }
  - { at: 50.3, do: "publish", topic: "shellyhtg3-7/status/temperature:0", payload: "{\"tC\":6,\"tF\":70}" }
  - { at: 50.3, do: "read", sensor: "shelly:house/Probes:107", value: 6 }
  - { at: 50.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 6 }
  - { at: 50.4, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 51, do: "publish", topic: "house/0 floor/relay/online", payload: "" }
  - { at: 51.2, do: "switch", zone: "hall-2", on: false }
  - { at: 51.2, do: "read", sensor: "shelly:house/Probes:104", value: 27.5 }
  - { at: 51.3, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 11.55 }
  - { at: 51.3, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 5.1 }
  - { at: 51.3, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 12.55 }
  - { at: 51.3, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 5.1 }
  - { at: 51.3, do: "read", sensor: "topic:sensors/1/temperature", value: 11.05 }
  - { at: 51.3, do: "read", sensor: "topic:sensors/1/temperature", value: 5.1 }
  - { at: 52, do: "read", sensor: "topic:sensors/5/temperature", value: 21.5 }
  - { at: 52.3, do: "publish", topic: "sensors/5/temperature", payload: " 85\n" }
  - { at: 52.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 52.5, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 18 }
  - { at: 52.5, do: "read", sensor: "shelly:house/Probes:107", value: 12 }
  - { at: 52.5, do: "read", sensor: "shelly:house/Probes:107", value: 18 }
  - { at: 52.5, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":12,\"tF\":70}}}" }
  - { at: 52.5, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":18,\"tF\":70}}}" }
  - { at: 53.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 50.01 }
  - { at: 53.2, do: "read", sensor: "shelly:house/Probes:110", value: 16 }
  - { at: 53.4, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 53.4, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 53.4, do: "read", sensor: "shelly:house/Probes:104", value: 23 }
  - { at: 53.4, do: "read", sensor: "shelly:house/Probes:104", value: 18.5 }
  - { at: 53.5, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 13.15 }
  - { at: 53.5, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 21.2 }
  - { at: 53.5, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 13.15 }
  - { at: 53.5, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 21.2 }
  - { at: 53.5, do: "read", sensor: "topic:sensors/1/temperature", value: 13.15 }
  - { at: 53.5, do: "read", sensor: "topic:sensors/1/temperature", value: 21.2 }
  - { at: 53.7, do: "read", sensor: "shelly:house/Probes:104", value: [ 18 ] }
  - { at: 54.5, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 21.5 }
  - { at: 54.5, do: "read", sensor: "shelly:house/Probes:107", value: 21.5 }
  - { at: 54.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.75 }
  - { at: 54.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.5 }
  - { at: 55.4, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 55.4, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 55.4, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 55.4, do: "read", sensor: "shelly:house/Probes:110", value: 16.7 }
  - { at: 55.6, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 55.6, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 55.6, do: "read", sensor: "topic:sensors/3/temperature", value: 23.35 }
  - { at: 55.6, do: "read", sensor: "topic:sensors/3/temperature", value: 16.7 }
  - { at: 55.6, do: "publish", topic: "sensors/5/temperature", payload: "8.5" }
  - { at: 55.7, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 19.96 }
  - { at: 55.7, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 19.96 }
  - { at: 55.7, do: "publish", topic: "sensors/1/temperature", payload: " 19.96\n", retain: true }
  - { at: 55.9, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 55.9, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 55.9, do: "read", sensor: "topic:sensors/2/temperature", value: 18.5 }
  - { at: 56, do: "read", sensor: "shelly:house/Probes:104", value: 20 }
  - { at: 57.4, do: "read", sensor: "shelly:house/Probes:110", value: 20.2 }
  - { at: 57.5, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 13.25 }
  - { at: 57.5, do: "publish", topic: "shellyhtg3-7/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":5,\"tF\":70}}}", retain: true }
  - { at: 57.5, do: "read", sensor: "shelly:house/Probes:107", value: 13.25 }
  - { at: 57.5, do: "read", sensor: "shelly:house/Probes:107", value: 5 }
  - { at: 57.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.25 }
  - { at: 57.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 5 }
  - { at: 57.6, do: "read", sensor: "topic:sensors/3/temperature", value: 19.9 }
  - { at: 57.7, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 27 }
  - { at: 57.7, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 27 }
  - { at: 57.7, do: "read", sensor: "topic:sensors/1/temperature", value: 27 }
