version: 1
house:
  base_topic: home/heat
  timezone: America/New_York
  defaults:
    min_on: 0s
    min_off: 0s
    jump_confirm: 4s
    fallback_period: 12s
    max_on_rest: 3s
    away_target: 23.5
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 100
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/Room 0
          field: window_open
          open: true
          closed: false
      schedule:
        - days:
            - mon
          from: 19:00
          to: 20:30
          target: 19
        - days:
            - sun
          from: 17:30
          to: 19:00
          target: 22.5
      hysteresis: 0.5
      poll_interval: 9s
      jump_confirm: 5s
      fallback_duty: 0.5
      fallback_period: 12s
      max_on: 10s
      frost_temperature: 0
      override_duration: 720h
    - name: Bath_2
      target: 20
      sensors:
        - shelly: manifold
          channel: 1
      relay:
        shelly: manifold
        channel: 1
      windows:
        - topic: contacts/1
        - topic: zigbee2mqtt/Room 1
          field: window_open
          open: true
          closed: false
      jump_confirm: 4s
      fallback_duty: 0
      max_temperature: 24.5
      release_band: 0.1
    - name: hall-2
      target: 18.7
      sensors:
        - topic: zigbee2mqtt/Room 2
          field: temperature
      relay:
        shelly: manifold
        channel: 2
      schedule:
        - days:
            - fri
            - sun
          from: 20:00
          to: 19:00
          target: 19
        - days:
            - sun
          from: 19:00
          to: 15:00
          target: 22.5
      min_on: 0s
      min_off: 0s
      max_on: 168h
      max_temperature: 24.5
      release_band: 2.5
      override_duration: 6s
    - name: study
      target: 20
      sensors:
        - shelly: manifold
          channel: 103
      relay:
        shelly: house/study floor/relay
        channel: 0
      schedule:
        - days:
            - sat
            - mon
          from: 19:00
          to: 15:00
          target: 19
        - days:
            - sat
          from: 20:00
          to: 19:00
          target: 22.5
      min_on: 6s
      stale_after: 12s
      relay_timer: 1.5h
      jump_confirm: 200ms
      fallback_duty: 0
      max_temperature: 24.5
      frost_temperature: 0
      away_target: 23.5
    - name: kids-room
      target: 21.5
      sensors:
        - topic: zigbee2mqtt/landing
          field: temperature
          stale_after: 11s
      relay:
        shelly: manifold/2
        channel: 0
      schedule:
        - from: 17:00
          to: 21:00
          target: 19
        - days:
            - sun
          from: 19:00
          to: 19:00
          target: 22.5
      min_on: 0s
      relay_timer: 24s
      max_on: 5s
      max_on_rest: 3s
      max_temperature: 27
      away_target: 5
      override_duration: 720h
    - name: loft
      target: 20
      sensors:
        - shelly: manifold
          channel: 105
        - topic: sensors/5/temperature
          stale_after: 2h
      relay:
        shelly: manifold/2
        channel: 1
      windows:
        - topic: contacts/front door
      min_off: 0s
      relay_timer: 12.5s
      poll_interval: 6s
      max_on: 5s
      frost_temperature: 15
      override_duration: 6s
    - name: "0"
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 6
          poll: true
          stale_after: 2h
        - shelly: house/Probes
          channel: 106
          poll: false
      relay:
        shelly: house/0 floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 6
          field: tilt
          open: "true"
          closed: "false"
        - topic: contacts/front door
          open: closed
          closed: open
      min_on: 0s
      min_off: 6s
      stale_after: 5s
      relay_timer: 1.5h
      release_band: 0.5
      override_duration: 720h
    - name: WC
      target: 21.5
      sensors:
        - shelly: house/Probes
          channel: 110
        - shelly: shellyhtg3-landing
          channel: 0
        - topic: zigbee2mqtt/Room 7
          field: temperature
      relay:
        shelly: manifold/2
        channel: 3
      windows:
        - topic: contacts/7
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      schedule:
        - days:
            - sat
            - mon
          from: 19:00
          to: 19:00
          target: 19
        - days:
            - sat
            - mon
          from: 18:30
          to: 19:30
          target: 22.5
      min_on: 0s
      min_off: 0s
      relay_timer: 0.25m
      poll_interval: 3s
      jump_confirm: 5s
      fallback_duty: 0.3
      fallback_period: 9s
      max_on_rest: 3s
clock: 2027-01-17T23:59:49.900Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "home/heat/hall/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/hall/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":9,\"window\":\"OPEN\"}", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/loft/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:106\":{\"tC\":9,\"tF\":70}}}", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/WC/set/target", payload: "28", retain: true }
  - { at: 0, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:100\":{\"tC\":19.5},\"temperature:103\":{\"tC\":19.5},\"temperature:105\":{\"tC\":19.5},\"temperature:6\":{\"tC\":19.5},\"temperature:1\":{\"tC\":17,\"tF\":70}}}" }
  - { at: 0, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/hall-2/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "home/heat/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":24.51}" }
  - { at: 0, do: "publish", topic: "home/heat/study/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/study/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "shelly:manifold:103", value: 19.5 }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 27.01 }
  - { at: 0, do: "publish", topic: "home/heat/0/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/0/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:6", value: 20 }
  - { at: 0, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:110\":{\"tC\":19.5},\"temperature:106\":{\"tC\":20,\"tF\":70}}}" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 2, do: "read", sensor: "shelly:manifold:103", value: 23.7 }
  - { at: 2, do: "read", sensor: "shelly:manifold:6", value: 8 }
  - { at: 2.2, do: "fault", device: "manifold", fault: "answers-with-errors", for: 6.5 }
  - { at: 2.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 22.01 }
  - { at: 2.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 26.01 }
  - { at: 2.6, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:1\":{\"tC\":18,\"tF\":70},\"temperature:6\":{\"tC\":19.5}}}" }
  - { at: 3, do: "read", sensor: "shelly:manifold:105", value: 50.01 }
  - { at: 4.2, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 4.4, do: "read", sensor: "shelly:manifold:103", value: 24.5 }
  - { at: 4.4, do: "read", sensor: "shelly:house/Probes:110", value: 85 }
  - { at: 5.1, do: "publish", topic: "home/heat/kids-room/set/mode", payload: "off" }
  - { at: 5.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 5.2, do: "read", sensor: "shelly:manifold:105", value: 40.41 }
  - { at: 5.2, do: "read", sensor: "shelly:manifold:105", value: 30.8 }
  - { at: 5.2, do: "read", sensor: "shelly:manifold:105", value: 21.2 }
  - { at: 5.2, do: "publish", topic: "sensors/5/temperature", payload: "21.2", retain: true }
  - { at: 5.2, do: "publish", topic: "home/heat/loft/set/override", payload: "{\"target\":16,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 5.4, do: "publish", topic: "home/heat/kids-room/set/mode", payload: "auto" }
  - { at: 6, do: "read", sensor: "shelly:manifold:6", value: 8 }
  - { at: 6.4, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 6.5, do: "read", sensor: "shelly:manifold:1", value: 21.2 }
  - { at: 6.6, do: "publish", topic: "home/heat/WC/set/target", payload: "5" }
  - { at: 7.1, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":22}" }
  - { at: 7.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"temperature\":26}", retain: true }
  - { at: 7.9, do: "publish", topic: "home/heat/loft/set/override", payload: "{\"target\":24,\"duration\":\"\"}" }
  - { at: 8.6, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 8.6, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 8.6, do: "read", sensor: "shelly:manifold:6", value: 14 }
  - { at: 8.6, do: "read", sensor: "shelly:manifold:6", value: 20 }
  - { at: 8.6, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:106\":{\"tC\":20,\"tF\":70},\"temperature:110\":{\"tC\":19.5}}}" }
  - { at: 8.7, do: "switch", zone: "Bath_2", on: false }
  - { at: 9.3, do: "publish", topic: "home/heat/hall-2/set/override", payload: "clear" }
  - { at: 9.3, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.7 }
  - { at: 9.5, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 9.5, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 20.2 }
  - { at: 9.5, do: "publish", topic: "home/heat/kids-room/set/target", payload: "24" }
  - { at: 9.6, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 8.69 }
  - { at: 10.2, do: "publish", topic: "home/heat/hall/set/mode", payload: "off", retain: true }
  - { at: 11.2, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 11.2, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:house/Probes:110", value: 20 }
  - { at: 11.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 11.2, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 20 }
  - { at: 11.2, do: "publish", topic: "contacts/7", payload: "open", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 11.3, do: "publish", topic: "home/heat/study/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 11.3, do: "read", sensor: "shelly:manifold:103", value: 24.51 }
  - { at: 11.6, do: "publish", topic: "house/0 floor/relay/online", payload: "false", retain: true }
  - { at: 11.9, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 85 }
  - { at: 13.1, do: "publish", topic: "house/0 floor/relay/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:20\":{\"id\":0,\"output\":false}}}" }
  - { at: 13.5, do: "read", sensor: "shelly:manifold:103", value: 23.51 }
  - { at: 13.8, do: "publish", topic: "home/heat/kids-room/set/override", payload: "{\"target\":24,\"note\":\"for a guest\"}", retain: true }
  - { at: 13.8, do: "read", sensor: "shelly:house/Probes:110", value: null }
  - { at: 13.9, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 13.9, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 13.9, do: "read", sensor: "shelly:manifold:1", value: 17 }
  - { at: 13.9, do: "publish", topic: "contacts/1", payload: "open", retain: true }
  - { at: 13.9, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":true,\"battery\":80}", retain: true }
  - { at: 13.9, do: "publish", topic: "home/heat/loft/set/override", payload: "clear" }
  - { at: 13.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 13.9, do: "read", sensor: "shelly:manifold:105", value: 18 }
  - { at: 13.9, do: "read", sensor: "topic:sensors/5/temperature", value: 18 }
  - { at: 14.2, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 14.2, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 14.2, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 14.2, do: "read", sensor: "shelly:manifold:100", value: 30.01 }
  - { at: 14.4, do: "fault", device: "manifold/2", fault: "loses-replies", for: 9.25 }
  - { at: 15.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 8.69 }
  - { at: 15.5, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 8.69 }
  - { at: 16, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 16.4, do: "read", sensor: "shelly:manifold:100", value: 29.01 }
  - { at: 16.4, do: "read", sensor: "shelly:manifold:103", value: 23.51 }
  - { at: 16.7, do: "read", sensor: "shelly:manifold:103", value: 25.5 }
  - { at: 16.8, do: "network-outage", for: 0.2 }
  - { at: 16.9, do: "read", sensor: "shelly:manifold:1", value: "18" }
  - { at: 17.6, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 17.6, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 17.6, do: "read", sensor: "shelly:manifold:6", value: 21.5 }
  - { at: 17.6, do: "read", sensor: "shelly:house/Probes:106", value: 21.5 }
  - { at: 17.7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 13.7 }
  - { at: 17.7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.7 }
  - { at: 17.9, do: "read", sensor: "shelly:manifold:6", value: 8.5 }
  - { at: 18, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 43.7 }
  - { at: 18.2, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 18.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 12.6 }
  - { at: 18.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 4.99 }
  - { at: 18.2, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 18.9, do: "read", sensor: "shelly:manifold:103", value: 23.5 }
  - { at: 19.1, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 19.3, do: "fault", device: "house/hall floor/relay", fault: "reboots", for: 0.3 }
  - { at: 20.2, do: "read", sensor: "shelly:manifold:6", value: 8.5 }
  - { at: 20.3, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.7 }
  - { at: 20.4, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 20.4, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 20.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 20.4, do: "publish", topic: "home/heat/WC/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 20.4, do: "read", sensor: "shelly:house/Probes:110", value: 30.01 }
  - { at: 20.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 25.01 }
  - { at: 20.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 30.01 }
  - { at: 20.4, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":25.01}" }
  - { at: 20.4, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":30.01}" }
  - { at: 21.1, do: "publish", topic: "home/heat/study/set/override", payload: "clear" }
  - { at: 21.1, do: "read", sensor: "shelly:manifold:103", value: 24.5 }
  - { at: 21.1, do: "publish", topic: "home/heat/kids-room/set/mode", payload: "off" }
  - { at: 21.3, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 21.5, do: "read", sensor: "shelly:manifold:100", value: 29 }
  - { at: 22.6, do: "read", sensor: "shelly:house/Probes:110", value: 29.01, quietly: true }
  - { at: 22.6, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":29.01,\"tF\":70}}}", retain: true }
  - { at: 22.6, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 29.01 }
  - { at: 23.5, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 23.5, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 23.5, do: "read", sensor: "shelly:manifold:1", value: 17 }
  - { at: 23.5, do: "publish", topic: "contacts/1", payload: "open" }
  - { at: 23.5, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":true,\"battery\":80}" }
  - { at: 23.5, do: "read", sensor: "shelly:manifold:6", value: 8.5 }
  - { at: 23.6, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 8.69 }
  - { at: 23.7, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 23.7, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 23.7, do: "read", sensor: "shelly:manifold:100", value: 23.75 }
  - { at: 23.7, do: "read", sensor: "shelly:manifold:100", value: 18.5 }
  - { at: 23.7, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}", retain: true }
  - { at: 23.8, do: "read", sensor: "shelly:manifold:6", value: 22.5 }
  - { at: 23.9, do: "publish", topic: "home/heat/study/set/mode", payload: "off" }
  - { at: 25.5, do: "read", sensor: "shelly:manifold:1", value: 85 }
  - { at: 25.5, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 29.01 }
  - { at: 25.8, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 5.699999999999999 }
  - { at: 25.9, do: "publish", topic: "home/heat/hall/set/mode", payload: "off" }
  - { at: 25.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 25.9, do: "read", sensor: "shelly:manifold:105", value: 18 }
  - { at: 25.9, do: "read", sensor: "topic:sensors/5/temperature", value: 18 }
  - { at: 26, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 26, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 26, do: "read", sensor: "shelly:manifold:6", value: 20 }
  - { at: 26, do: "read", sensor: "shelly:house/Probes:106", value: 20 }
  - { at: 27.7, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":false,\"battery\":80}" }
  - { at: 27.7, do: "read", sensor: "shelly:house/Probes:110", value: 29 }
  - { at: 27.7, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":29,\"tF\":70}" }
  - { at: 27.7, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 29 }
  - { at: 28, do: "publish", topic: "home/heat/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 28, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 15.11 }
  - { at: 28, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 24.51 }
  - { at: 28.1, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 28.2, do: "read", sensor: "shelly:manifold:6", value: 22.7 }
  - { at: 28.2, do: "read", sensor: "shelly:house/Probes:106", value: 22.7 }
  - { at: 28.7, do: "switch", zone: "loft", on: true }
  - { at: 29.9, do: "publish", topic: "contacts/1", payload: "closed" }
  - { at: 29.9, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 29.9, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 29.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 29.9, do: "publish", topic: "home/heat/WC/set/mode", payload: "away" }
  - { at: 29.9, do: "read", sensor: "shelly:house/Probes:110", value: 21 }
  - { at: 29.9, do: "read", sensor: "shelly:house/Probes:110", value: 12.99 }
  - { at: 29.9, do: "read", sensor: "shelly:house/Probes:110", value: 4.99 }
  - { at: 29.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.67 }
  - { at: 29.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.33 }
  - { at: 29.9, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":4.99,\"tF\":70}}}" }
  - { at: 29.9, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 21 }
  - { at: 29.9, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":12.99}" }
  - { at: 29.9, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 4.99 }
  - { at: 30.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 22.01 }
  - { at: 30.2, do: "read", sensor: "shelly:manifold:6", value: 19.5 }
  - { at: 30.2, do: "read", sensor: "shelly:house/Probes:106", value: 19.5 }
  - { at: 30.2, do: "publish", topic: "home/heat/WC/set/mode", payload: "auto", retain: true }
  - { at: 30.3, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 30.3, do: "read", sensor: "shelly:manifold:100", value: 18.5 }
  - { at: 30.6, do: "read", sensor: "shelly:manifold:100", value: null }
  - { at: 30.9, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 31.7, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 12.33 }
  - { at: 31.7, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 19.67 }
  - { at: 31.7, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 27.01 }
  - { at: 32.1, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 32.1, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 32.1, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "off" }
  - { at: 32.1, do: "read", sensor: "shelly:manifold:1", value: 4.99 }
  - { at: 32.1, do: "read", sensor: "shelly:house/Probes:110", value: 5.99 }
  - { at: 32.1, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":5.99,\"tF\":70}}}", retain: true }
  - { at: 32.1, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":5.99}" }
  - { at: 32.3, do: "publish", topic: "home/heat/0/set/target", payload: "26" }
  - { at: 32.4, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 32.6, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 32.7, do: "switch", zone: "hall-2", on: true }
  - { at: 32.8, do: "fault", device: "manifold/2", fault: "reboots", for: 0.3 }
  - { at: 34.2, do: "publish", topic: "home/heat/kids-room/set/mode", payload: "auto" }
  - { at: 34.2, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 34.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"temperature\":19.5}", retain: true }
  - { at: 34.3, do: "read", sensor: "shelly:manifold:1", value: 5.09 }
  - { at: 34.7, do: "fault", device: "manifold/2", fault: "loses-switching", for: 15 }
  - { at: 34.9, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 22 }
  - { at: 34.9, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: null }
  - { at: 35.1, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 35.1, do: "read", sensor: "shelly:manifold:100", value: 18.5 }
  - { at: 35.4, do: "read", sensor: "shelly:manifold:100", value: 85 }
  - { at: 35.4, do: "read", sensor: "shelly:manifold:103", value: 24.51 }
  - { at: 37, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 37, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 37, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 37, do: "read", sensor: "shelly:manifold:6", value: 18.5 }
  - { at: 37, do: "read", sensor: "shelly:house/Probes:106", value: 18.5 }
  - { at: 37.1, do: "publish", topic: "home/heat/hall-2/set/override", payload: "clear" }
  - { at: 37.1, do: "publish", topic: "home/heat/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 37.1, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 24.51 }
  - { at: 37.1, do: "read", sensor: "shelly:house/Probes:110", value: 6 }
  - { at: 37.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 6 }
  - { at: 37.1, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":13.75}" }
  - { at: 37.1, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 6 }
  - { at: 37.2, do: "publish", topic: "home/heat/Bath_2/set/target", payload: "0x15" }
  - { at: 37.3, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 37.3, do: "read", sensor: "shelly:manifold:105", value: 20 }
  - { at: 37.3, do: "read", sensor: "topic:sensors/5/temperature", value: 20 }
  - { at: 37.5, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "away" }
  - { at: 37.6, do: "publish", topic: "house/study floor/relay/online", payload: "false", retain: true }
  - { at: 37.6, do: "read", sensor: "shelly:manifold:105", value: 7 }
  - { at: 37.7, do: "publish", topic: "home/heat/hall/set/override", payload: "clear", retain: true }
  - { at: 39, do: "status" }
  - { at: 39.2, do: "fault", device: "house/0 floor/relay", fault: "loses-power-unnoticed", for: 6.5 }
  - { at: 39.3, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 22.01 }
  - { at: 39.3, do: "publish", topic: "home/heat/WC/set/override", payload: "clear", retain: true }
  - { at: 39.3, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 39.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 39.3, do: "read", sensor: "shelly:house/Probes:110", value: 13 }
  - { at: 39.3, do: "read", sensor: "shelly:house/Probes:110", value: 20 }
  - { at: 39.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13 }
  - { at: 39.3, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":20,\"tF\":70}" }
  - { at: 39.3, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":13}", retain: true }
  - { at: 39.3, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 20 }
  - { at: 39.6, do: "read", sensor: "shelly:manifold:6", value: 22.7 }
  - { at: 39.6, do: "read", sensor: "shelly:house/Probes:106", value: 22.7 }
  - { at: 39.7, do: "read", sensor: "shelly:manifold:1", value: 5.1 }
  - { at: 39.8, do: "publish", topic: "home/heat/study/set/mode", payload: "auto", retain: true }
  - { at: 39.8, do: "read", sensor: "shelly:manifold:103", value: 18 }
  - { at: 39.8, do: "read", sensor: "shelly:manifold:105", value: 7 }
  - { at: 39.8, do: "fault", device: "manifold/2", fault: "loses-replies", for: 10.5 }
  - { at: 39.9, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 39.9, do: "read", sensor: "shelly:manifold:100", value: 21.5 }
  - { at: 40.2, do: "read", sensor: "shelly:manifold:100", value: 11.49 }
  - { at: 40.5, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto" }
  - { at: 41.3, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "15" }
  - { at: 41.9, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 41.9, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 41.9, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 41.9, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "off" }
  - { at: 41.9, do: "read", sensor: "shelly:manifold:1", value: 4.99 }
  - { at: 42, do: "read", sensor: "shelly:manifold:103", value: 20.29 }
  - { at: 42.2, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto" }
  - { at: 43.1, do: "read", sensor: "shelly:manifold:105", value: 7 }
  - { at: 43.2, do: "publish", topic: "house/0 floor/relay/events/rpc", payload: "\"21\"" }
  - { at: 43.2, do: "fault", device: "house/0 floor/relay", fault: "loses-switching", for: 1.5 }
  - { at: 43.4, do: "read", sensor: "shelly:manifold:105", value: 7 }
  - { at: 43.5, do: "read", sensor: "shelly:manifold:100", value: 85 }
  - { at: 43.5, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":22}" }
  - { at: 44.1, do: "read", sensor: "shelly:manifold:1", value: 5.09 }
  - { at: 44.6, do: "fault", device: "house/study floor/relay", fault: "goes-silent", for: 4 }
  - { at: 45.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 45.6, do: "read", sensor: "shelly:manifold:105", value: 14.25 }
  - { at: 45.6, do: "read", sensor: "shelly:manifold:105", value: 21.5 }
  - { at: 45.6, do: "read", sensor: "topic:sensors/5/temperature", value: 21.5 }
  - { at: 45.6, do: "read", sensor: "shelly:manifold:105", value: 14.99 }
  - { at: 45.6, do: "read", sensor: "topic:sensors/5/temperature", value: 14.99 }
  - { at: 45.7, do: "publish", topic: "home/heat/hall-2/set/override", payload: "clear" }
  - { at: 45.7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 23.7 }
  - { at: 45.7, do: "publish", topic: "home/heat/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 46.8, do: "read", sensor: "shelly:manifold:100", value: 11.49 }
  - { at: 46.8, do: "read", sensor: "shelly:manifold:103", value: 23.51 }
  - { at: 47.1, do: "read", sensor: "shelly:manifold:1", value: 85 }
  - { at: 47.1, do: "switch", zone: "Bath_2", on: true }
  - { at: 47.8, do: "read", sensor: "shelly:manifold:105", value: 15.99 }
  - { at: 47.8, do: "read", sensor: "topic:sensors/5/temperature", value: 15.99 }
  - { at: 48.8, do: "publish", topic: "home/heat/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 49, do: "read", sensor: "shelly:manifold:100", value: 11.49 }
  - { at: 49, do: "read", sensor: "shelly:manifold:103", value: 20.3 }
  - { at: 49.1, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 49.1, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 49.1, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 49.1, do: "read", sensor: "shelly:manifold:6", value: 23 }
  - { at: 49.1, do: "read", sensor: "shelly:house/Probes:106", value: 23 }
  - { at: 49.3, do: "read", sensor: "shelly:manifold:1", value: 5.1 }
  - { at: 50.8, do: "publish", topic: "home/heat/loft/set/override", payload: "{\"target\":26,\"duration\":\"200ms\",\"note\":\"for a guest\"}", retain: true }
  - { at: 51, do: "publish", topic: "home/heat/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 51.1, do: "read", sensor: "shelly:manifold:105", value: 15.99 }
  - { at: 51.1, do: "publish", topic: "sensors/5/temperature", payload: "15.99" }
  - { at: 51.2, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 51.2, do: "read", sensor: "shelly:manifold:100", value: 20 }
  - { at: 51.2, do: "publish", topic: "home/heat/study/set/mode", payload: "away" }
  - { at: 51.2, do: "publish", topic: "home/heat/study/set/override", payload: "{\"target\":17.55,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 51.3, do: "fault", device: "house/0 floor/relay", fault: "loses-replies", for: 6.5 }
  - { at: 51.5, do: "read", sensor: "shelly:manifold:100", value: -30.01 }
  - { at: 51.5, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear", retain: true }
  - { at: 51.5, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 51.5, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 51.5, do: "publish", topic: "contacts/1", payload: "open" }
  - { at: 51.5, do: "read", sensor: "shelly:manifold:1", value: 4.99 }
  - { at: 51.7, do: "read", sensor: "shelly:manifold:6", value: 23 }
  - { at: 51.7, do: "publish", topic: "house/Probes/status/temperature:106", payload: "{\"tC\":23,\"tF\":70}" }
  - { at: 51.9, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear", retain: true }
  - { at: 51.9, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 20.5 }
  - { at: 52.4, do: "fault", device: "manifold/2", fault: "loses-switching", for: 15 }
  - { at: 52.5, do: "publish", topic: "home/heat/WC/set/override", payload: "clear", retain: true }
  - { at: 52.5, do: "publish", topic: "contacts/7", payload: "closed", retain: true }
  - { at: 52.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 52.5, do: "read", sensor: "shelly:house/Probes:110", value: 19.5, quietly: true }
  - { at: 52.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 52.5, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 19.5 }
