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
        - topic: contacts/front door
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
        - topic: zigbee2mqtt/window 1
          field: contact
          open: false
          closed: true
        - topic: contacts/front door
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
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
        - topic: zigbee2mqtt/window 5
          field: tilt
          open: "true"
          closed: "false"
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
        - topic: doors/7
          open: 1
          closed: "0"
        - topic: zigbee2mqtt/window 7
          field: tilt
          open: "true"
          closed: "false"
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
stateFile: '{"version":1,"zones":{"0":{"mode":"away","override":null,"readings":{"shelly:manifold:6":{"value":4,"at_ms":1800143989900},"shelly:house/Probes:106":{"value":50.5,"at_ms":1800143989900}}},"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"OFF","override":null,"readings":{"shelly:manifold:100":{"value":23.05,"at_ms":1800230409900}}},"Bath_2":{"mode":"off","override":{"target":24.55,"until_ms":1800230396900},"readings":{}},"hall-2":{"mode":"OFF","override":null,"readings":{}},"study":{"mode":"away","override":{"target":24.55,"until_ms":1800230396900},"readings":{}},"kids-room":{"mode":"off","override":null,"readings":{"topic:zigbee2mqtt/landing#temperature":{"value":21.5,"at_ms":1800230389900}}},"loft":{"mode":"auto","override":null,"readings":{"shelly:manifold:105":{"value":-31,"at_ms":1800230385900},"topic:sensors/5/temperature":{"value":20,"at_ms":1800230409900}}}},"written_by":"another"}'
seconds: 60
events:
  - { at: -1, do: "publish", topic: "home/heat/hall/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/hall/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/Bath_2/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/WC/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":9}", retain: true }
  - { at: 0, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: 20.5 }
  - { at: 0, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/hall-2/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 15.7 }
  - { at: 0, do: "publish", topic: "home/heat/study/set/mode", payload: "auto", retain: true }
  - { at: 0, do: "publish", topic: "home/heat/study/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "shelly:manifold:103", value: 20.5 }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 21.5 }
  - { at: 0, do: "publish", topic: "home/heat/0/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:6", value: 19.5 }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:106", value: 19.5 }
  - { at: 0, do: "publish", topic: "home/heat/0/set/target", payload: "30" }
  - { at: 0.3, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: [ 18 ] }
  - { at: 0.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":85,\"window\":\"OPEN\"}" }
  - { at: 2, do: "read", sensor: "shelly:manifold:103", value: 23.7 }
  - { at: 2.2, do: "fault", device: "house/hall floor/relay", fault: "contradicts-itself", for: 6.5 }
  - { at: 2.4, do: "publish", topic: "house/hall floor/relay/online", payload: "false", retain: true }
  - { at: 2.6, do: "read", sensor: "shelly:manifold:100", value: 24 }
  - { at: 2.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 85 }
  - { at: 3.5, do: "read", sensor: "shelly:manifold:1", value: 34 }
  - { at: 4, do: "publish", topic: "sensors/5/temperature", payload: " 8\n" }
  - { at: 4, do: "publish", topic: "home/heat/0/set/target", payload: "\"21\"" }
  - { at: 4.5, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 20.01 }
  - { at: 4.8, do: "publish", topic: "home/heat/WC/set/mode", payload: "away" }
  - { at: 5, do: "switch", zone: "study", on: false }
  - { at: 5.5, do: "read", sensor: "shelly:manifold:1", value: 34 }
  - { at: 5.7, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 5.9, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 11.49 }
  - { at: 6, do: "publish", topic: "sensors/5/temperature", payload: "8" }
  - { at: 6.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 6.2, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 6.2, do: "read", sensor: "shelly:manifold:105", value: 17 }
  - { at: 6.2, do: "read", sensor: "topic:sensors/5/temperature", value: 17 }
  - { at: 6.2, do: "publish", topic: "home/heat/0/set/override", payload: "{\"target\":5,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 6.5, do: "read", sensor: "shelly:manifold:1", value: 20 }
  - { at: 6.7, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":17.2}" }
  - { at: 7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 85 }
  - { at: 7.8, do: "publish", topic: "home/heat/WC/set/mode", payload: "auto", retain: true }
  - { at: 7.9, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 7.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 7.9, do: "read", sensor: "shelly:manifold:1", value: 26.25 }
  - { at: 7.9, do: "read", sensor: "shelly:manifold:1", value: 18.5 }
  - { at: 7.9, do: "publish", topic: "home/heat/Bath_2/set/target", payload: "5", retain: true }
  - { at: 8.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":11.49,\"window\":\"SHUT\"}" }
  - { at: 8.4, do: "fault", device: "manifold/2", fault: "loses-network", for: 6.5 }
  - { at: 8.8, do: "read", sensor: "shelly:manifold:105", value: 18 }
  - { at: 8.8, do: "read", sensor: "topic:sensors/5/temperature", value: 18 }
  - { at: 9.6, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: [ 18 ] }
  - { at: 9.7, do: "publish", topic: "home/heat/study/set/mode", payload: "off" }
  - { at: 9.7, do: "publish", topic: "home/heat/study/set/target", payload: "24" }
  - { at: 10.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 18.75 }
  - { at: 10.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 26 }
  - { at: 10.6, do: "publish", topic: "home/heat/Bath_2/set/target", payload: "+21" }
  - { at: 10.6, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 10.6, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 10.6, do: "read", sensor: "shelly:manifold:6", value: 23 }
  - { at: 10.6, do: "read", sensor: "shelly:house/Probes:106", value: 23 }
  - { at: 10.6, do: "publish", topic: "home/heat/0/set/override", payload: "{\"target\":26,\"duration\":\"1.5h\",\"note\":\"for a guest\"}", retain: true }
  - { at: 11.2, do: "publish", topic: "doors/7", payload: "0", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:house/Probes:110", value: 20 }
  - { at: 11.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":20}" }
  - { at: 11.2, do: "publish", topic: "doors/7", payload: "1", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 11.5, do: "read", sensor: "shelly:manifold:105", value: 24 }
  - { at: 11.5, do: "read", sensor: "shelly:manifold:105", value: 30 }
  - { at: 11.5, do: "read", sensor: "topic:sensors/5/temperature", value: 24 }
  - { at: 11.5, do: "publish", topic: "sensors/5/temperature", payload: " 30\n" }
  - { at: 11.7, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}" }
  - { at: 11.8, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.7 }
  - { at: 12.1, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 12.1, do: "read", sensor: "shelly:manifold:100", value: 18.5 }
  - { at: 12.1, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 12.1, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":null}" }
  - { at: 13.8, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 14.4, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 85 }
  - { at: 14.4, do: "fault", device: "house/study floor/relay", fault: "repeats-messages", for: 4 }
  - { at: 14.7, do: "publish", topic: "home/heat/study/set/mode", payload: "auto" }
  - { at: 14.7, do: "fault", device: "house/study floor/relay", fault: "repeats-messages", for: 4 }
  - { at: 14.9, do: "read", sensor: "shelly:manifold:100", value: 8.75 }
  - { at: 14.9, do: "read", sensor: "shelly:manifold:100", value: -1 }
  - { at: 15.2, do: "read", sensor: "shelly:manifold:100", value: 6.9 }
  - { at: 15.2, do: "read", sensor: "shelly:manifold:100", value: 14.8 }
  - { at: 15.2, do: "read", sensor: "shelly:manifold:100", value: 22.7 }
  - { at: 15.2, do: "publish", topic: "home/heat/0/set/override", payload: "{\"target\":31}" }
  - { at: 16, do: "publish", topic: "home/heat/WC/set/override", payload: "{\"target\":24,\"note\":\"for a guest\"}" }
  - { at: 16.6, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 16.6, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 16.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 16.6, do: "read", sensor: "shelly:manifold:1", value: 21.2 }
  - { at: 17.3, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 17.4, do: "publish", topic: "contacts/front door", payload: "closed" }
  - { at: 17.4, do: "publish", topic: "home/heat/0/set/mode", payload: "off" }
  - { at: 17.7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 8.69 }
  - { at: 17.8, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 18, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 19.7 }
  - { at: 18.2, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 18.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 18.3, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 18.3, do: "read", sensor: "shelly:manifold:105", value: 20 }
  - { at: 18.3, do: "read", sensor: "topic:sensors/5/temperature", value: 20 }
  - { at: 18.6, do: "read", sensor: "topic:sensors/5/temperature", value: 9.99 }
  - { at: 18.8, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:1\":{\"tC\":19.71,\"tF\":70},\"temperature:103\":{\"tC\":19.5},\"temperature:105\":{\"tC\":19.5}}}", retain: true }
  - { at: 19.1, do: "publish", topic: "home/heat/study/set/override", payload: "clear", retain: true }
  - { at: 19.1, do: "read", sensor: "shelly:manifold:103", value: 17 }
  - { at: 19.1, do: "publish", topic: "home/heat/study/set/override", payload: "{\"target\":17.55,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 19.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 19.6, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 19.6, do: "read", sensor: "shelly:manifold:100", value: 30.01 }
  - { at: 20.2, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "away", retain: true }
  - { at: 20.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 12.35 }
  - { at: 20.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 4.99 }
  - { at: 20.4, do: "publish", topic: "doors/7", payload: "0", retain: true }
  - { at: 20.5, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "auto" }
  - { at: 20.9, do: "read", sensor: "topic:sensors/5/temperature", value: 9.99 }
  - { at: 21.5, do: "switch", zone: "Bath_2", on: true }
  - { at: 21.5, do: "publish", topic: "home/heat/study/set/mode", payload: "off", retain: true }
  - { at: 21.8, do: "read", sensor: "shelly:manifold:100", value: 29.01 }
  - { at: 21.8, do: "publish", topic: "home/heat/0/set/mode", payload: "auto" }
  - { at: 21.8, do: "publish", topic: "home/heat/0/set/override", payload: "clear", retain: true }
  - { at: 21.8, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 21.8, do: "read", sensor: "shelly:manifold:6", value: 19.5 }
  - { at: 21.8, do: "read", sensor: "shelly:house/Probes:106", value: 19.5 }
  - { at: 21.8, do: "publish", topic: "home/heat/0/set/override", payload: "{\"target\":16,\"duration\":\"1.5h\",\"note\":\"for a guest\"}" }
  - { at: 22.4, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":7.49}" }
  - { at: 22.6, do: "publish", topic: "home/heat/WC/set/override", payload: "clear", retain: true }
  - { at: 22.6, do: "publish", topic: "doors/7", payload: "0", retain: true }
  - { at: 22.6, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 22.6, do: "read", sensor: "shelly:house/Probes:110", value: 20 }
  - { at: 22.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 22.6, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 20 }
  - { at: 22.6, do: "publish", topic: "doors/7", payload: "1" }
  - { at: 22.6, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 23.7, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 24.2, do: "publish", topic: "sensors/5/temperature", payload: "9.99", retain: true }
  - { at: 24.5, do: "publish", topic: "sensors/5/temperature", payload: " 9.99\n" }
  - { at: 24.7, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:100\":{\"temperature\":{\"tC\":44}}}}" }
  - { at: 25.1, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":20.01,\"tF\":70}", retain: true }
  - { at: 25.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 11.83 }
  - { at: 25.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.66 }
  - { at: 25.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 25.5 }
  - { at: 25.9, do: "publish", topic: "manifold/status/temperature:1", payload: "{\"tC\":19.7,\"tF\":70}" }
  - { at: 26.2, do: "status" }
  - { at: 26.5, do: "publish", topic: "home/heat/study/set/mode", payload: "auto" }
  - { at: 26.7, do: "publish", topic: "contacts/front door", payload: "" }
  - { at: 26.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 26.7, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 26.7, do: "read", sensor: "shelly:manifold:105", value: 18 }
  - { at: 26.7, do: "publish", topic: "sensors/5/temperature", payload: "18" }
  - { at: 26.8, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 26.9, do: "read", sensor: "shelly:manifold:100", value: -5 }
  - { at: 27.3, do: "publish", topic: "doors/7", payload: "0" }
  - { at: 27.4, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "21." }
  - { at: 27.6, do: "switch", zone: "kids-room", on: false }
  - { at: 27.8, do: "publish", topic: "home/heat/study/set/override", payload: "clear" }
  - { at: 27.8, do: "read", sensor: "shelly:manifold:103", value: 20 }
  - { at: 28.1, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 28.1, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 28.1, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 28.1, do: "read", sensor: "shelly:manifold:1", value: 18.5 }
  - { at: 28.1, do: "read", sensor: "shelly:manifold:103", value: 7 }
  - { at: 28.9, do: "read", sensor: "shelly:manifold:105", value: 20.29 }
  - { at: 28.9, do: "read", sensor: "topic:sensors/5/temperature", value: 15.14 }
  - { at: 28.9, do: "publish", topic: "sensors/5/temperature", payload: "20.29" }
  - { at: 29.1, do: "read", sensor: "shelly:manifold:100", value: 29 }
  - { at: 29.1, do: "read", sensor: "shelly:manifold:103", value: 45 }
  - { at: 29.5, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"false\",\"battery\":80}" }
  - { at: 29.6, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 16.5 }
  - { at: 29.6, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 7.5 }
  - { at: 29.8, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 19 }
  - { at: 29.8, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 11.99 }
  - { at: 29.8, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 4.99 }
  - { at: 30.3, do: "fault", device: "manifold", fault: "loses-power-unnoticed", for: 6.5 }
  - { at: 30.5, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 30.7, do: "read", sensor: "shelly:manifold:1", value: 21.2 }
  - { at: 31.1, do: "switch", zone: "loft", on: false }
  - { at: 31.2, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 31.2, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 31.2, do: "read", sensor: "shelly:manifold:6", value: 18.5 }
  - { at: 31.2, do: "read", sensor: "shelly:house/Probes:106", value: 18.5 }
  - { at: 31.2, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 31.3, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 31.3, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 31.3, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 31.6, do: "read", sensor: "shelly:manifold:100", value: null }
  - { at: 31.7, do: "publish", topic: "doors/7", payload: "0", retain: true }
  - { at: 31.7, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 31.7, do: "read", sensor: "shelly:house/Probes:110", value: 19.5 }
  - { at: 31.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 31.7, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":19.5}" }
  - { at: 31.8, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 14.25 }
  - { at: 31.8, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 21 }
  - { at: 32.4, do: "read", sensor: "shelly:manifold:103", value: 9.99 }
  - { at: 32.4, do: "fault", device: "manifold/2", fault: "reboots", for: 0.3 }
  - { at: 32.7, do: "read", sensor: "shelly:manifold:103", value: 7 }
  - { at: 33.3, do: "read", sensor: "shelly:manifold:105", value: 20.3 }
  - { at: 33.3, do: "read", sensor: "topic:sensors/5/temperature", value: 20.3 }
  - { at: 33.9, do: "fault", device: "manifold/2", fault: "loses-power", for: 6.5 }
  - { at: 34, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 22.79 }
  - { at: 34, do: "read", sensor: "shelly:manifold:6", value: 21.79 }
  - { at: 34, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:106\":{\"tC\":21.79,\"tF\":70},\"temperature:110\":{\"tC\":19.5}}}" }
  - { at: 34.3, do: "read", sensor: "shelly:house/Probes:110", value: 19.5, quietly: true }
  - { at: 34.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 34.3, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 19.5 }
  - { at: 34.4, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 34.7, do: "read", sensor: "shelly:manifold:100", value: 85 }
  - { at: 34.8, do: "publish", topic: "manifold/status/switch:1", payload: "{\"id\":1,\"output\":true}" }
  - { at: 34.9, do: "publish", topic: "home/heat/study/set/override", payload: "clear" }
  - { at: 34.9, do: "read", sensor: "shelly:manifold:103", value: 12.75 }
  - { at: 34.9, do: "read", sensor: "shelly:manifold:103", value: 18.5 }
  - { at: 35.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 35.5, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 35.5, do: "read", sensor: "shelly:manifold:105", value: 17 }
  - { at: 35.5, do: "read", sensor: "topic:sensors/5/temperature", value: 17 }
  - { at: 35.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 35.5, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 36.2, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 36.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 36.9, do: "read", sensor: "shelly:manifold:100", value: 18.5 }
  - { at: 36.9, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 37, do: "switch", zone: "hall-2", on: true }
  - { at: 37.5, do: "fault", device: "house/study floor/relay", fault: "loses-notifications", for: 0.3 }
  - { at: 38.1, do: "publish", topic: "manifold/2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:21\":{\"id\":1,\"output\":false}}}" }
  - { at: 38.4, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 38.4, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 38.4, do: "read", sensor: "shelly:manifold:6", value: 19.5 }
  - { at: 38.4, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:106\":{\"tC\":19.5,\"tF\":70}}}" }
  - { at: 38.4, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 39.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 22.8 }
  - { at: 39.6, do: "publish", topic: "house/hall floor/relay/online", payload: "false", retain: true }
  - { at: 39.9, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 40.2, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 40.2, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 40.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 40.2, do: "read", sensor: "shelly:manifold:1", value: 18 }
  - { at: 40.2, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 40.2, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 40.3, do: "publish", topic: "home/heat/loft/set/override", payload: "{\"target\":26,\"note\":\"for a guest\"}" }
  - { at: 41.1, do: "read", sensor: "shelly:manifold:6", value: 19.5 }
  - { at: 41.1, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:106\":{\"tC\":19.5,\"tF\":70},\"temperature:110\":{\"tC\":19.5}}}" }
  - { at: 41.4, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 19.5 }
  - { at: 41.7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: null }
  - { at: 41.8, do: "publish", topic: "contacts/front door", payload: "closed" }
  - { at: 42.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}" }
  - { at: 43.2, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:100\":{\"tC\":19.5},\"temperature:105\":{\"tC\":19.5},\"temperature:1\":{\"tC\":22.35,\"tF\":70}}}", retain: true }
  - { at: 43.3, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 43.5, do: "publish", topic: "home/heat/kids-room/set/override", payload: "{\"target\":5,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 43.8, do: "publish", topic: "doors/7", payload: "0", retain: true }
  - { at: 43.8, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 43.8, do: "read", sensor: "shelly:house/Probes:110", value: 22.7 }
  - { at: 43.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 22.7 }
  - { at: 43.8, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 22.7 }
  - { at: 44, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 44, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 44, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 44.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 34 }
  - { at: 44.7, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}" }
  - { at: 45.4, do: "publish", topic: "contacts/front door", payload: "closed" }
  - { at: 45.5, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 45.5, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 45.5, do: "read", sensor: "shelly:manifold:6", value: 19.5 }
  - { at: 45.5, do: "read", sensor: "shelly:house/Probes:106", value: 19.5 }
  - { at: 45.7, do: "publish", topic: "home/heat/kids-room/set/mode", payload: " away\n" }
  - { at: 45.8, do: "read", sensor: "shelly:manifold:6", value: -30.01 }
  - { at: 46, do: "publish", topic: "home/heat/kids-room/set/mode", payload: "auto" }
  - { at: 46, do: "fault", device: "manifold/2", fault: "loses-network", for: 6.5 }
  - { at: 46.4, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 27.5 }
  - { at: 46.4, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":21}" }
  - { at: 46.4, do: "read", sensor: "shelly:house/Probes:110", value: 22.7 }
  - { at: 46.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 22.7 }
  - { at: 46.4, do: "publish", topic: "zigbee2mqtt/Room 7", payload: "{\"temperature\":22.7}" }
  - { at: 46.5, do: "read", sensor: "shelly:manifold:100", value: 0 }
  - { at: 46.7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: -30.01 }
  - { at: 46.9, do: "publish", topic: "home/heat/loft/set/override", payload: "clear" }
  - { at: 46.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 46.9, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 46.9, do: "read", sensor: "shelly:manifold:105", value: 18 }
  - { at: 46.9, do: "read", sensor: "topic:sensors/5/temperature", value: 18 }
  - { at: 47.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.7 }
  - { at: 47.2, do: "read", sensor: "topic:sensors/5/temperature", value: 85 }
  - { at: 47.6, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}" }
  - { at: 47.8, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"true\",\"battery\":80}", retain: true }
  - { at: 47.9, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear", retain: true }
  - { at: 47.9, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 13 }
  - { at: 47.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"temperature\":21}" }
  - { at: 48.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 85 }
  - { at: 48.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 49.1, do: "fault", device: "manifold", fault: "reboots", for: 0.3 }
  - { at: 49.8, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 49.8, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 49.8, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 49.8, do: "read", sensor: "shelly:manifold:1", value: 17 }
  - { at: 49.8, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 49.8, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 49.9, do: "publish", topic: "sensors/5/temperature", payload: "" }
  - { at: 50, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 50, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 50, do: "read", sensor: "shelly:manifold:6", value: 19.5 }
  - { at: 50, do: "read", sensor: "shelly:house/Probes:106", value: 19.5 }
  - { at: 50.5, do: "fault", device: "manifold/2", fault: "loses-replies", for: 4 }
  - { at: 50.6, do: "publish", topic: "house/study floor/relay/online", payload: "false", retain: true }
  - { at: 50.6, do: "publish", topic: "home/heat/study/set/mode", payload: "off" }
  - { at: 50.8, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 50.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 50.9, do: "read", sensor: "shelly:manifold:100", value: 9.25 }
  - { at: 50.9, do: "read", sensor: "shelly:manifold:100", value: 18.5 }
  - { at: 50.9, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 51.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 34 }
  - { at: 51.3, do: "publish", topic: "home/heat/hall-2/set/override", payload: "clear" }
  - { at: 52.1, do: "publish", topic: "home/heat/loft/set/target", payload: "30" }
  - { at: 52.2, do: "read", sensor: "shelly:manifold:6", value: 23 }
  - { at: 52.2, do: "read", sensor: "shelly:house/Probes:106", value: 23 }
  - { at: 52.3, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 52.7, do: "publish", topic: "home/heat/kids-room/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 52.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":27.01,\"window\":\"SHUT\"}" }
  - { at: 52.8, do: "publish", topic: "home/heat/study/set/override", payload: "clear" }
  - { at: 52.8, do: "read", sensor: "shelly:manifold:103", value: 9.24 }
  - { at: 52.8, do: "read", sensor: "shelly:manifold:103", value: -0.01 }
  - { at: 53.1, do: "read", sensor: "shelly:manifold:100", value: 9.74 }
  - { at: 53.1, do: "read", sensor: "shelly:manifold:100", value: 0.99 }
  - { at: 53.5, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.7 }
  - { at: 53.8, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 8.69 }
  - { at: 54.2, do: "read", sensor: "shelly:manifold:6", value: 19.5 }
  - { at: 54.2, do: "publish", topic: "house/Probes/status/temperature:106", payload: "{\"tC\":19.5,\"tF\":70}" }
  - { at: 54.3, do: "publish", topic: "home/heat/loft/set/override", payload: "clear" }
  - { at: 54.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 54.3, do: "publish", topic: "zigbee2mqtt/window 5", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 54.3, do: "publish", topic: "home/heat/loft/set/mode", payload: "away" }
  - { at: 54.3, do: "publish", topic: "home/heat/loft/set/override", payload: "{\"target\":24,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 54.5, do: "publish", topic: "manifold/status/switch:1", payload: "{\"id\":1,\"output\":true}" }
  - { at: 54.9, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 26.01 }
  - { at: 55.3, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 55.6, do: "publish", topic: "home/heat/study/set/mode", payload: "auto" }
  - { at: 55.9, do: "publish", topic: "doors/7", payload: "0", retain: true }
  - { at: 55.9, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 55.9, do: "read", sensor: "shelly:house/Probes:110", value: 21.5, quietly: true }
  - { at: 55.9, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":21.5,\"tF\":70}}}" }
  - { at: 55.9, do: "read", sensor: "topic:zigbee2mqtt/Room 7#temperature", value: 21.5 }
  - { at: 56.1, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.7 }
  - { at: 56.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 85 }
  - { at: 56.7, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}" }
  - { at: 56.7, do: "publish", topic: "home/heat/0/set/target", payload: "17.55" }
  - { at: 56.9, do: "publish", topic: "home/heat/kids-room/set/target", payload: "30" }
  - { at: 57.5, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 57.5, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 57.5, do: "read", sensor: "shelly:manifold:100", value: 10.66 }
  - { at: 57.5, do: "read", sensor: "shelly:manifold:100", value: 20.34 }
  - { at: 57.5, do: "read", sensor: "shelly:manifold:100", value: 30.01 }
  - { at: 57.9, do: "publish", topic: "home/heat/loft/set/mode", payload: "off" }
