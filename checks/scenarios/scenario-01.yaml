version: 1
house:
  timezone: Europe/Berlin
  defaults:
    min_on: 6s
    min_off: 0.125m
    fallback_period: 9s
    max_on_rest: 3s
    max_temperature: 23.5
    release_band: 0.1
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: house/Probes
          channel: 110
        - shelly: manifold
          channel: 100
      relay:
        shelly: house/hall floor/relay
        channel: 0
      hysteresis: 0.5
      stale_after: 8s
      poll_interval: 6s
      max_on_rest: 3s
      max_temperature: 27
      release_band: 0.5
    - name: Bath_2
      target: 18.7
      sensors:
        - topic: sensors/1/temperature
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      windows:
        - topic: contacts/front door
          open: closed
          closed: open
      hysteresis: 1
      min_on: 0s
      min_off: 6s
      relay_timer: 0.25m
      fallback_duty: 0.5
      frost_temperature: 0
    - name: hall-2
      target: 21.5
      sensors:
        - topic: sensors/2/temperature
      relay:
        shelly: house/hall-2 floor/relay
        channel: 0
      windows:
        - topic: doors/2
          open: 1
          closed: "0"
      min_on: 0s
      min_off: 0s
      relay_timer: 1.5h
      fallback_duty: 0.5
      max_on: 7s
    - name: study
      target: 20
      sensors:
        - topic: sensors/3/temperature
          stale_after: 6s
        - shelly: shellyhtg3-3
          channel: 0
          stale_after: 6s
      relay:
        shelly: house/study floor/relay
        channel: 0
      windows:
        - topic: contacts/3
        - topic: contacts/front door
      schedule:
        - days:
            - mon
          from: 00:00
          to: 20:00
          target: 19
      min_on: 0s
      relay_timer: 9s
      max_jump: 4
      jump_confirm: 4s
      fallback_period: 12s
      override_duration: 720h
    - name: kids-room
      target: 20
      sensors:
        - topic: zigbee2mqtt/Room 4
          field: temperature
      relay:
        shelly: house/kids-room floor/relay
        channel: 0
      windows:
        - topic: contacts/front door
        - topic: doors/4
          open: 1
          closed: "0"
      min_off: 0s
      relay_timer: 9s
      max_jump: 4
      jump_confirm: 5s
      fallback_duty: 0.5
      frost_temperature: 15
    - name: loft
      target: 20
      sensors:
        - topic: sensors/5/temperature
      relay:
        shelly: manifold/2
        channel: 1
      min_on: 0s
      poll_interval: 6s
    - name: "0"
      target: 20
      sensors:
        - topic: zigbee2mqtt/Room 6
          field: temperature
        - shelly: house/Probes
          channel: 106
          poll: false
      relay:
        shelly: manifold/2
        channel: 2
      jump_confirm: 200ms
      fallback_duty: 0
      fallback_period: 12s
      max_on: 5s
      max_temperature: 23.5
    - name: WC
      target: 20
      sensors:
        - shelly: house/Probes
          channel: 110
      relay:
        shelly: manifold/2
        channel: 3
      windows:
        - topic: contacts/7
        - topic: zigbee2mqtt/window 7
          field: contact
          open: false
          closed: true
      schedule:
        - days:
            - sat
            - mon
          from: 22:00
          to: 02:00
          target: 19
      min_on: 6s
      relay_timer: 9s
      jump_confirm: 200ms
      max_on_rest: 3s
      max_temperature: 27
      override_duration: 4s
clock: 2027-03-28T21:59:50.200Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "heating/hall/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/target", payload: "28", retain: true }
  - { at: -1, do: "switch", zone: "study", on: true }
  - { at: -1, do: "publish", topic: "contacts/3", payload: "open", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/Room 4", payload: "{\"temperature\":9}", retain: true }
  - { at: -1, do: "switch", zone: "0", on: true }
  - { at: 0, do: "publish", topic: "sensors/3/temperature", payload: " -30\n" }
  - { at: 0, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/loft/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 0, do: "read", sensor: "topic:sensors/5/temperature", value: 23.51 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 20.01 }
  - { at: 2.2, do: "read", sensor: "topic:sensors/5/temperature", value: 23.41 }
  - { at: 2.5, do: "publish", topic: "heating/WC/set/mode", payload: " away\n" }
  - { at: 2.8, do: "read", sensor: "shelly:house/Probes:110", value: 23 }
  - { at: 2.8, do: "read", sensor: "shelly:manifold:100", value: 23 }
  - { at: 4.1, do: "publish", topic: "heating/hall-2/set/mode", payload: " away\n" }
  - { at: 4.3, do: "read", sensor: "topic:sensors/5/temperature", value: 23.434 }
  - { at: 5, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":24,\"duration\":\"6500ms\",\"note\":\"for a guest\"}" }
  - { at: 5, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 5, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 5, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 5, do: "read", sensor: "shelly:house/Probes:110", value: 27.01 }
  - { at: 5.5, do: "publish", topic: "heating/WC/set/mode", payload: "auto" }
  - { at: 6.5, do: "read", sensor: "topic:sensors/5/temperature", value: 23.4 }
  - { at: 7, do: "publish", topic: "heating/kids-room/set/mode", payload: "off" }
  - { at: 7.2, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 7.2, do: "read", sensor: "shelly:house/Probes:110", value: 19.5 }
  - { at: 7.2, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 7.2, do: "read", sensor: "shelly:house/Probes:110", value: 26.91 }
  - { at: 7.8, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":16,\"duration\":\"1.5h\",\"note\":\"for a guest\"}" }
  - { at: 8, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 8, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 8, do: "read", sensor: "topic:sensors/3/temperature", value: 20 }
  - { at: 8, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 20 }
  - { at: 8, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":20}" }
  - { at: 8, do: "read", sensor: "shelly:house/Probes:106", value: 20 }
  - { at: 8.3, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 85 }
  - { at: 8.3, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 7 }
  - { at: 8.7, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 8.7, do: "publish", topic: "sensors/5/temperature", payload: "21.2" }
  - { at: 8.7, do: "read", sensor: "topic:sensors/5/temperature", value: 14.2 }
  - { at: 8.7, do: "read", sensor: "topic:sensors/5/temperature", value: 4.99 }
  - { at: 9.1, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 9.3, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 7 }
  - { at: 9.4, do: "read", sensor: "shelly:house/Probes:110", value: 21.99 }
  - { at: 9.4, do: "read", sensor: "shelly:manifold:100", value: 21.99 }
  - { at: 10.2, do: "read", sensor: "shelly:house/Probes:110", value: 27 }
  - { at: 10.6, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 15.99 }
  - { at: 10.9, do: "read", sensor: "topic:sensors/5/temperature", value: 5.09 }
  - { at: 11.2, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 11.2, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 11.2, do: "read", sensor: "topic:sensors/1/temperature", value: 16.7 }
  - { at: 11.2, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 11.2, do: "read", sensor: "topic:sensors/2/temperature", value: 23 }
  - { at: 11.2, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto" }
  - { at: 11.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 11.2, do: "publish", topic: "doors/4", payload: "0", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/Room 4", payload: "{\"temperature\":18.5}", retain: true }
  - { at: 11.5, do: "publish", topic: "house/hall floor/relay/online", payload: "false", retain: true }
  - { at: 11.5, do: "read", sensor: "topic:sensors/1/temperature", value: 50.01 }
  - { at: 11.5, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: null }
  - { at: 12.4, do: "read", sensor: "shelly:house/Probes:110", value: 26.9 }
  - { at: 12.6, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":7}" }
  - { at: 13.4, do: "fault", device: "house/hall-2 floor/relay", fault: "loses-switching", for: 6.5 }
  - { at: 13.5, do: "read", sensor: "topic:sensors/5/temperature", value: 85 }
  - { at: 13.6, do: "publish", topic: "house/hall-2 floor/relay/online", payload: "false", retain: true }
  - { at: 13.7, do: "read", sensor: "shelly:house/Probes:110", value: 22 }
  - { at: 13.7, do: "read", sensor: "shelly:manifold:100", value: 22 }
  - { at: 13.8, do: "publish", topic: "heating/Bath_2/set/mode", payload: " away\n" }
  - { at: 13.8, do: "read", sensor: "topic:sensors/1/temperature", value: 85 }
  - { at: 13.8, do: "read", sensor: "topic:sensors/2/temperature", value: 20 }
  - { at: 13.9, do: "publish", topic: "shellyhtg3-3/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":15.99,\"tF\":70}}}" }
  - { at: 14.1, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 14.1, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 50 }
  - { at: 14.1, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: true }
  - { at: 14.2, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 13 }
  - { at: 14.6, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 14.6, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 14.6, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 14.6, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 14.6, do: "read", sensor: "shelly:house/Probes:110", value: 27.01 }
  - { at: 14.8, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":21}", retain: true }
  - { at: 15.7, do: "publish", topic: "heating/loft/set/mode", payload: " away\n", retain: true }
  - { at: 15.9, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 15.9, do: "read", sensor: "shelly:house/Probes:110", value: 27.01 }
  - { at: 15.9, do: "read", sensor: "shelly:manifold:100", value: 27.01 }
  - { at: 16, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 16, do: "read", sensor: "topic:sensors/1/temperature", value: 16.7 }
  - { at: 16, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 16.3, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 16.3, do: "publish", topic: "doors/4", payload: "0", retain: true }
  - { at: 16.3, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 20 }
  - { at: 16.4, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 16.4, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 16.4, do: "read", sensor: "topic:sensors/3/temperature", value: 20 }
  - { at: 16.4, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 16.5 }
  - { at: 16.4, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 20 }
  - { at: 16.6, do: "publish", topic: "zigbee2mqtt/Room 4", payload: "{\"temperature\":15.99}" }
  - { at: 16.7, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 15.99 }
  - { at: 16.8, do: "read", sensor: "shelly:house/Probes:110", value: 26.91 }
  - { at: 17, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 13.5 }
  - { at: 17, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 20 }
  - { at: 17, do: "publish", topic: "house/Probes/status/temperature:106", payload: "{\"tC\":20,\"tF\":70}", retain: true }
  - { at: 17.3, do: "read", sensor: "shelly:house/Probes:106", value: 9.99 }
  - { at: 17.9, do: "publish", topic: "sensors/5/temperature", payload: "5.1" }
  - { at: 18.1, do: "read", sensor: "shelly:house/Probes:110", value: 26.51 }
  - { at: 18.1, do: "read", sensor: "shelly:manifold:100", value: 26.51 }
  - { at: 18.3, do: "publish", topic: "house/Bath_2 floor/relay/online", payload: "false", retain: true }
  - { at: 18.3, do: "read", sensor: "shelly:house/Probes:106", value: 9.99 }
  - { at: 19, do: "publish", topic: "shellyhtg3-3/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":85,\"tF\":70}}}", retain: true }
  - { at: 19.6, do: "read", sensor: "shelly:house/Probes:110", value: 19.64 }
  - { at: 19.6, do: "read", sensor: "shelly:house/Probes:110", value: 12.37 }
  - { at: 19.6, do: "read", sensor: "shelly:house/Probes:110", value: 5.1 }
  - { at: 19.9, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: null }
  - { at: 20.1, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 20.1, do: "publish", topic: "heating/loft/set/mode", payload: " away\n" }
  - { at: 20.1, do: "publish", topic: "sensors/5/temperature", payload: " 4.99\n" }
  - { at: 20.4, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 20.5, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 21, do: "read", sensor: "shelly:manifold:100", value: 8 }
  - { at: 21.6, do: "read", sensor: "shelly:house/Probes:106", value: 9.99 }
  - { at: 21.8, do: "read", sensor: "shelly:house/Probes:110", value: 12.37 }
  - { at: 21.8, do: "read", sensor: "shelly:house/Probes:110", value: 19.63 }
  - { at: 21.8, do: "read", sensor: "shelly:house/Probes:110", value: 26.9 }
  - { at: 21.9, do: "read", sensor: "shelly:house/Probes:106", value: 21 }
  - { at: 22, do: "read", sensor: "shelly:manifold:100", value: 21.5 }
  - { at: 22.3, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 15.99 }
  - { at: 22.3, do: "read", sensor: "topic:sensors/5/temperature", value: 5.09 }
  - { at: 22.7, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 22.7, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 22.7, do: "read", sensor: "topic:sensors/1/temperature", value: 23.51 }
  - { at: 23.2, do: "read", sensor: "shelly:house/Probes:110", value: 26.5 }
  - { at: 23.2, do: "read", sensor: "shelly:manifold:100", value: 17.25 }
  - { at: 23.2, do: "read", sensor: "shelly:manifold:100", value: 26.5 }
  - { at: 23.2, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 15.99 }
  - { at: 23.3, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 23.3, do: "read", sensor: "topic:sensors/2/temperature", value: 12.5 }
  - { at: 23.3, do: "read", sensor: "topic:sensors/2/temperature", value: 4.99 }
  - { at: 23.5, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 21 }
  - { at: 24, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 24, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 24, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 24, do: "read", sensor: "shelly:house/Probes:110", value: 20 }
  - { at: 24.1, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":18.5}" }
  - { at: 24.1, do: "read", sensor: "shelly:house/Probes:106", value: 18.5 }
  - { at: 24.3, do: "read", sensor: "shelly:house/Probes:110", value: 9.99 }
  - { at: 24.4, do: "read", sensor: "shelly:house/Probes:106", value: 85 }
  - { at: 24.5, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 21 }
  - { at: 24.6, do: "publish", topic: "sensors/5/temperature", payload: "unavailable" }
  - { at: 24.9, do: "read", sensor: "topic:sensors/1/temperature", value: 23.41 }
  - { at: 25, do: "read", sensor: "shelly:manifold:100", value: 8 }
  - { at: 25.3, do: "read", sensor: "shelly:house/Probes:110", value: 45 }
  - { at: 25.4, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 25.4, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 25.4, do: "read", sensor: "shelly:house/Probes:110", value: 19.33 }
  - { at: 25.4, do: "read", sensor: "shelly:house/Probes:110", value: 12.16 }
  - { at: 25.4, do: "read", sensor: "shelly:house/Probes:110", value: 4.99 }
  - { at: 25.4, do: "read", sensor: "shelly:manifold:100", value: 19.33 }
  - { at: 25.4, do: "read", sensor: "shelly:manifold:100", value: 12.16 }
  - { at: 25.4, do: "read", sensor: "shelly:manifold:100", value: 4.99 }
  - { at: 25.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 25.7, do: "publish", topic: "doors/4", payload: "0", retain: true }
  - { at: 25.7, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 20 }
  - { at: 26, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 13 }
  - { at: 26.4, do: "read", sensor: "shelly:house/Probes:106", value: [ 18 ] }
  - { at: 26.7, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 26.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 26.7, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 26.7, do: "read", sensor: "topic:sensors/3/temperature", value: 23.51 }
  - { at: 26.7, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 23.51 }
  - { at: 26.8, do: "read", sensor: "topic:sensors/5/temperature", value: 5.1 }
  - { at: 27.2, do: "read", sensor: "topic:sensors/1/temperature", value: -99.5 }
  - { at: 27.2, do: "read", sensor: "topic:sensors/1/temperature", value: -99.5 }
  - { at: 27.6, do: "read", sensor: "shelly:house/Probes:110", value: 5.49 }
  - { at: 27.6, do: "read", sensor: "shelly:manifold:100", value: 5.49 }
  - { at: 27.8, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":5,\"duration\":\"1.5h\",\"note\":\"for a guest\"}" }
  - { at: 27.9, do: "restart", signal: "SIGKILL", for: 2 }
  - { at: 28.1, do: "read", sensor: "topic:sensors/2/temperature", value: 13.1 }
  - { at: 28.1, do: "read", sensor: "topic:sensors/2/temperature", value: 21.21 }
  - { at: 28.6, do: "publish", topic: "heating/0/set/mode", payload: " away\n" }
  - { at: 28.6, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":12.5}" }
  - { at: 28.6, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 4.99 }
  - { at: 28.6, do: "read", sensor: "shelly:house/Probes:106", value: 12.5 }
  - { at: 28.6, do: "read", sensor: "shelly:house/Probes:106", value: 4.99 }
  - { at: 28.6, do: "read", sensor: "shelly:house/Probes:110", value: 9.99 }
  - { at: 28.9, do: "read", sensor: "topic:sensors/3/temperature", value: 23.41 }
  - { at: 28.9, do: "publish", topic: "shellyhtg3-3/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":23.41,\"tF\":70}}}", retain: true }
  - { at: 28.9, do: "read", sensor: "shelly:house/Probes:110", value: 21 }
  - { at: 29, do: "publish", topic: "sensors/5/temperature", payload: "11.8" }
  - { at: 29, do: "read", sensor: "topic:sensors/5/temperature", value: 18.5 }
  - { at: 29.3, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: null }
  - { at: 29.4, do: "publish", topic: "sensors/1/temperature", payload: "23.4", retain: true }
  - { at: 30.4, do: "publish", topic: "heating/hall/set/target", payload: "24" }
  - { at: 30.7, do: "read", sensor: "shelly:house/Probes:110", value: 12 }
  - { at: 30.7, do: "read", sensor: "shelly:house/Probes:110", value: 18.5 }
  - { at: 30.7, do: "read", sensor: "shelly:manifold:100", value: 12 }
  - { at: 30.7, do: "read", sensor: "shelly:manifold:100", value: 18.5 }
  - { at: 30.8, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 5.09 }
  - { at: 30.8, do: "read", sensor: "shelly:house/Probes:106", value: 5.09 }
  - { at: 31.1, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 31.1, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 31.1, do: "read", sensor: "shelly:house/Probes:110", value: 20 }
  - { at: 31.2, do: "read", sensor: "topic:sensors/5/temperature", value: 20.29 }
  - { at: 31.4, do: "read", sensor: "shelly:house/Probes:110", value: 20 }
  - { at: 31.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 31.6, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 31.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 31.6, do: "read", sensor: "topic:sensors/1/temperature", value: 23.51 }
  - { at: 31.7, do: "read", sensor: "topic:sensors/3/temperature", value: 23.42 }
  - { at: 32.2, do: "read", sensor: "topic:sensors/2/temperature", value: 13.1 }
  - { at: 32.2, do: "read", sensor: "topic:sensors/2/temperature", value: 4.99 }
  - { at: 32.4, do: "read", sensor: "shelly:house/Probes:110", value: null }
  - { at: 32.6, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 13 }
  - { at: 32.9, do: "read", sensor: "shelly:house/Probes:110", value: 12 }
  - { at: 32.9, do: "read", sensor: "shelly:house/Probes:110", value: 5.5 }
  - { at: 32.9, do: "read", sensor: "shelly:manifold:100", value: 12 }
  - { at: 32.9, do: "read", sensor: "shelly:manifold:100", value: 5.5 }
  - { at: 32.9, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 13 }
  - { at: 33, do: "publish", topic: "manifold/2/status/switch:2", payload: "{\"id\":2,\"output\":false}" }
  - { at: 33.7, do: "switch", zone: "loft", on: false }
  - { at: 33.8, do: "read", sensor: "topic:sensors/1/temperature", value: 23.41 }
  - { at: 33.9, do: "read", sensor: "topic:sensors/3/temperature", value: 23.4 }
  - { at: 33.9, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 23.4 }
  - { at: 35.1, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 35.1, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 35.1, do: "read", sensor: "shelly:house/Probes:110", value: 4.99 }
  - { at: 35.1, do: "read", sensor: "shelly:manifold:100", value: 4.99 }
  - { at: 35.1, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 35.1, do: "publish", topic: "doors/4", payload: "0", retain: true }
  - { at: 35.1, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 17 }
  - { at: 35.2, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 5.1 }
  - { at: 35.2, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:110\":{\"tC\":19.5},\"temperature:106\":{\"tC\":5.1,\"tF\":70}}}" }
  - { at: 35.7, do: "read", sensor: "shelly:house/Probes:110", value: 9.99 }
  - { at: 35.9, do: "read", sensor: "topic:sensors/5/temperature", value: 20.3 }
  - { at: 36.1, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 36.1, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 36.1, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 36.1, do: "publish", topic: "sensors/3/temperature", payload: " 20\n", retain: true }
  - { at: 36.1, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 20 }
  - { at: 36.2, do: "publish", topic: "house/Bath_2 floor/relay/online", payload: "false", retain: true }
  - { at: 36.4, do: "publish", topic: "sensors/3/temperature", payload: " 15.99\n" }
  - { at: 36.6, do: "publish", topic: "heating/hall-2/set/override", payload: "clear", retain: true }
  - { at: 36.6, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 36.6, do: "publish", topic: "sensors/2/temperature", payload: "12.25" }
  - { at: 36.6, do: "read", sensor: "topic:sensors/2/temperature", value: 19.5 }
  - { at: 36.6, do: "publish", topic: "doors/2", payload: "1" }
  - { at: 37.3, do: "read", sensor: "shelly:house/Probes:110", value: 5.49 }
  - { at: 37.3, do: "read", sensor: "shelly:manifold:100", value: 5.49 }
  - { at: 37.3, do: "fault", device: "house/kids-room floor/relay", fault: "loses-network", for: 6.5 }
  - { at: 37.4, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 37.4, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 11.8 }
  - { at: 37.4, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 18.5 }
  - { at: 37.4, do: "read", sensor: "shelly:house/Probes:106", value: 11.8 }
  - { at: 37.4, do: "read", sensor: "shelly:house/Probes:106", value: 18.5 }
  - { at: 37.7, do: "publish", topic: "zigbee2mqtt/Room 4", payload: "{\"temperature\":17}", retain: true }
  - { at: 37.9, do: "read", sensor: "shelly:house/Probes:110", value: 21 }
  - { at: 38.1, do: "read", sensor: "topic:sensors/5/temperature", value: 18.5 }
  - { at: 38.4, do: "read", sensor: "topic:sensors/1/temperature", value: 23.4 }
  - { at: 38.4, do: "read", sensor: "topic:sensors/5/temperature", value: 50.01 }
  - { at: 38.6, do: "publish", topic: "doors/2", payload: "1" }
  - { at: 38.7, do: "read", sensor: "topic:sensors/3/temperature", value: 15.99 }
  - { at: 38.8, do: "fault", device: "house/hall-2 floor/relay", fault: "goes-silent", for: 14 }
  - { at: 39.5, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:110\":{\"temperature\":{\"tC\":44}}}}" }
  - { at: 39.8, do: "publish", topic: "heating/hall/set/target", payload: "26" }
  - { at: 40.1, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 40.1, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 40.1, do: "read", sensor: "shelly:house/Probes:110", value: 21.5 }
  - { at: 40.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 40.6, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 40.6, do: "publish", topic: "sensors/1/temperature", payload: "17.2", retain: true }
  - { at: 40.8, do: "publish", topic: "doors/2", payload: "0" }
  - { at: 40.8, do: "broker-outage", for: 0.2 }
  - { at: 40.9, do: "publish", topic: "zigbee2mqtt/Room 4", payload: "{\"temperature\":19.25}" }
  - { at: 40.9, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 21.5 }
  - { at: 41.2, do: "read", sensor: "topic:sensors/5/temperature", value: 18.5 }
  - { at: 42, do: "read", sensor: "shelly:house/Probes:110", value: 5.5 }
  - { at: 42, do: "read", sensor: "shelly:manifold:100", value: 5.5 }
  - { at: 42, do: "read", sensor: "topic:sensors/3/temperature", value: 13 }
  - { at: 42.3, do: "fault", device: "manifold/2", fault: "refuses-switching", for: 6.5 }
  - { at: 42.6, do: "publish", topic: "doors/2", payload: "ajar" }
  - { at: 42.7, do: "read", sensor: "shelly:house/Probes:110", value: 17 }
  - { at: 42.8, do: "read", sensor: "topic:sensors/1/temperature", value: 19.9 }
  - { at: 43, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 43, do: "read", sensor: "topic:sensors/2/temperature", value: 19.5 }
  - { at: 43, do: "publish", topic: "doors/2", payload: "1", retain: true }
  - { at: 43.4, do: "read", sensor: "topic:sensors/5/temperature", value: 21.2 }
  - { at: 43.4, do: "publish", topic: "sensors/5/temperature", payload: " 13.1\n" }
  - { at: 43.4, do: "read", sensor: "topic:sensors/5/temperature", value: 4.99 }
  - { at: 43.4, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":21.2}", retain: true }
  - { at: 43.4, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:106\":{\"tC\":21.2,\"tF\":70}}}" }
  - { at: 44.2, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 44.2, do: "read", sensor: "shelly:house/Probes:110", value: 12.5 }
  - { at: 44.2, do: "read", sensor: "shelly:house/Probes:110", value: 19.5 }
  - { at: 44.2, do: "read", sensor: "shelly:manifold:100", value: 12.5 }
  - { at: 44.2, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 44.2, do: "read", sensor: "topic:sensors/3/temperature", value: 15.99 }
  - { at: 44.8, do: "publish", topic: "sensors/1/temperature", payload: " 16.7\n" }
  - { at: 45.4, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 18.5 }
  - { at: 45.4, do: "read", sensor: "shelly:house/Probes:106", value: 18.5 }
  - { at: 45.6, do: "read", sensor: "topic:sensors/5/temperature", value: 5.09 }
  - { at: 46, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":5,\"duration\":\"0.15m\",\"note\":\"for a guest\"}", retain: true }
  - { at: 46, do: "publish", topic: "doors/2", payload: "1" }
  - { at: 46.4, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 46.4, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 46.4, do: "publish", topic: "sensors/3/temperature", payload: " 17\n" }
  - { at: 46.4, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 17 }
  - { at: 46.4, do: "publish", topic: "contacts/3", payload: "open", retain: true }
  - { at: 46.4, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 46.4, do: "publish", topic: "manifold/2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:23\":{\"id\":3,\"output\":false}}}" }
  - { at: 46.8, do: "publish", topic: "heating/Bath_2/set/mode", payload: " away\n" }
  - { at: 47.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 47.2, do: "publish", topic: "doors/4", payload: "0", retain: true }
  - { at: 47.2, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 19.25 }
  - { at: 47.2, do: "read", sensor: "topic:zigbee2mqtt/Room 4#temperature", value: 17 }
  - { at: 48.2, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 48.3, do: "read", sensor: "topic:sensors/5/temperature", value: 4.99 }
  - { at: 49.1, do: "read", sensor: "topic:sensors/3/temperature", value: 18.1 }
  - { at: 49.1, do: "read", sensor: "topic:sensors/3/temperature", value: 20.2 }
  - { at: 49.1, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 20.2 }
  - { at: 49.4, do: "fault", device: "house/kids-room floor/relay", fault: "repeats-messages", for: 6.5 }
  - { at: 49.6, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 23.5 }
  - { at: 49.6, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:110\":{\"tC\":19.5},\"temperature:106\":{\"tC\":23.5,\"tF\":70}}}", retain: true }
  - { at: 49.8, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 49.8, do: "publish", topic: "zigbee2mqtt/Room 4", payload: "{\"temperature\":18.5}" }
  - { at: 50.2, do: "read", sensor: "shelly:house/Probes:110", value: 23 }
  - { at: 50.2, do: "read", sensor: "shelly:manifold:100", value: 23 }
  - { at: 50.4, do: "publish", topic: "heating/hall-2/set/override", payload: "clear", retain: true }
  - { at: 50.4, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 50.4, do: "read", sensor: "topic:sensors/2/temperature", value: 18.5 }
  - { at: 50.4, do: "publish", topic: "doors/2", payload: "1" }
  - { at: 50.5, do: "read", sensor: "topic:sensors/5/temperature", value: 5.1 }
  - { at: 51.3, do: "fault", device: "house/study floor/relay", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 51.5, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 51.5, do: "read", sensor: "topic:sensors/1/temperature", value: 15.7 }
  - { at: 51.5, do: "publish", topic: "contacts/front door", payload: "closed" }
  - { at: 52.2, do: "read", sensor: "shelly:house/Probes:110", value: 20 }
  - { at: 52.2, do: "read", sensor: "shelly:manifold:100", value: 20 }
  - { at: 52.2, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 52.2, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 52.2, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 52.2, do: "read", sensor: "shelly:house/Probes:110", value: 22.01 }
  - { at: 52.2, do: "read", sensor: "shelly:house/Probes:110", value: 27.01 }
  - { at: 52.7, do: "read", sensor: "topic:sensors/5/temperature", value: 11.05 }
  - { at: 52.7, do: "publish", topic: "sensors/5/temperature", payload: " 17\n", retain: true }
