version: 1
house:
  base_topic: home/heat
  timezone: Europe/Berlin
  defaults:
    hysteresis: 1
    min_on: 0s
    min_off: 0s
    max_jump: 6.5
    jump_confirm: 4s
    fallback_period: 9s
    max_on_rest: 5s
    release_band: 0.1
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: shellyhtg3-0
          channel: 0
      relay:
        shelly: manifold
        channel: 0
      schedule:
        - days:
            - sun
          from: 01:30
          to: 02:00
          target: 19
        - from: 01:30
          to: 02:00
          target: 22.5
      min_off: 0s
      poll_interval: 9s
      fallback_duty: 0.5
      max_temperature: 24.5
      override_duration: 4s
    - name: Bath_2
      target: 20
      sensors:
        - shelly: shellyhtg3-1
          channel: 0
        - topic: sensors/1/temperature
          stale_after: 2h
        - topic: zigbee2mqtt/Room 1
          field: temperature
      relay:
        shelly: manifold
        channel: 1
      schedule:
        - days:
            - sat
            - mon
          from: 01:00
          to: 04:00
          target: 19
        - days:
            - fri
            - sun
          from: 04:00
          to: 02:00
          target: 22.5
      min_on: 0s
      relay_timer: 24s
      poll_interval: 9s
      max_jump: 4
      fallback_period: 9s
      max_on_rest: 3s
      release_band: 0.1
      away_target: 5
    - name: hall-2
      target: 18.7
      sensors:
        - shelly: house/Probes
          channel: 110
          poll: false
      relay:
        shelly: house/hall-2 floor/relay
        channel: 0
      windows:
        - topic: contacts/front door
        - topic: zigbee2mqtt/window 2
          field: tilt
          open: "true"
          closed: "false"
      schedule:
        - days:
            - mon
          from: 02:00
          to: 02:00
          target: 19
        - days:
            - sun
          from: 02:30
          to: 02:30
          target: 22.5
      hysteresis: 1
      min_on: 8000ms
      relay_timer: 0.25m
      fallback_duty: 1
      override_duration: 4s
    - name: study
      target: 18.7
      sensors:
        - shelly: house/Probes
          channel: 103
          poll: false
      relay:
        shelly: manifold
        channel: 3
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
        - topic: zigbee2mqtt/Room 3
          field: window_open
          open: true
          closed: false
      schedule:
        - days:
            - fri
            - sun
          from: 04:00
          to: 02:00
          target: 19
        - days:
            - sun
          from: 01:30
          to: 02:00
          target: 22.5
        - days:
            - sun
          from: 02:30
          to: 02:30
          target: 17.5
      jump_confirm: 5s
      max_on_rest: 3s
      max_temperature: 24.5
      override_duration: 720h
    - name: kids-room
      target: 20
      sensors:
        - shelly: manifold
          channel: 104
      relay:
        shelly: house/kids-room floor/relay
        channel: 0
      schedule:
        - from: 02:00
          to: 22:00
          target: 19
        - days:
            - sat
            - mon
          from: 02:00
          to: 22:00
          target: 22.5
        - days:
            - mon
          from: 01:30
          to: 02:00
          target: 17.5
      poll_interval: 6s
      fallback_duty: 0
      fallback_period: 9s
      max_on_rest: 5s
      frost_temperature: 12
      override_duration: 6s
    - name: loft
      target: 20
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: manifold/2
        channel: 1
      hysteresis: 1
      min_on: 0s
      min_off: 0s
      stale_after: 5s
      poll_interval: 6s
      frost_temperature: 12
      away_target: 23.5
    - name: "0"
      target: 20
      sensors:
        - shelly: house/Probes
          channel: 110
          poll: false
        - shelly: manifold
          channel: 6
          stale_after: 6s
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: manifold/2
        channel: 2
      min_on: 0s
      max_jump: 100
      max_on: 168h
      frost_temperature: 15
      release_band: 0.5
      away_target: 23.5
    - name: WC
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 107
      relay:
        shelly: house/WC floor/relay
        channel: 0
      schedule:
        - days:
            - sun
          from: 02:00
          to: 02:00
          target: 19
        - days:
            - sun
          from: 02:00
          to: 02:00
          target: 22.5
        - days:
            - mon
          from: 01:00
          to: 04:00
          target: 17.5
      min_off: 0.125m
      stale_after: 1h
      poll_interval: 6s
      jump_confirm: 200ms
      fallback_period: 9s
clock: 2027-10-31T00:59:49.300Z
stateFile: '{"version":1,"zones":{"0":{"mode":"off","override":{"target":30,"until_ms":1824944401645},"readings":{"shelly:house/Probes:110":{"value":21.55,"at_ms":1824944385300},"shelly:manifold:6":{"value":85,"at_ms":1824944409300},"shelly:shellyhtg3-landing:0":{"value":4,"at_ms":1824857989300}}},"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"heat","override":{"target":4,"until_ms":1824947989300},"readings":{}},"Bath_2":{"mode":"OFF","override":{"target":24.55,"until_ms":1824944396300},"readings":{"shelly:shellyhtg3-1:0":{"value":4,"at_ms":1824947989300},"topic:sensors/1/temperature":{"value":null,"at_ms":1824944385300},"topic:zigbee2mqtt/Room 1#temperature":{"value":-31,"at_ms":1824944388300}}},"hall-2":{"mode":"OFF","override":{"target":5,"until_ms":1827464389300},"readings":{"shelly:house/Probes:110":{"value":85,"at_ms":1824944388300}}},"study":{"mode":"heat","override":null,"readings":{"shelly:house/Probes:103":{"value":85,"at_ms":1824944409300}}},"loft":{"mode":"auto","override":null,"readings":{"shelly:shellyhtg3-landing:0":{"value":85,"at_ms":1824944385300}}},"WC":{"mode":"auto","override":{"target":"22","until_ms":1824947989300},"readings":{"shelly:manifold:107":{"value":19.5,"at_ms":1824947989300}}}},"written_by":"another"}'
seconds: 55
events:
  - { at: -1, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear", retain: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 4.99 }
  - { at: 0, do: "read", sensor: "topic:sensors/1/temperature", value: 4.99 }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 4.99 }
  - { at: 0, do: "publish", topic: "home/heat/study/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/study/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:103", value: 16 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "shelly:manifold:104", value: 20.5 }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/target", payload: "24" }
  - { at: 0, do: "publish", topic: "home/heat/loft/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/loft/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.01 }
  - { at: 0, do: "publish", topic: "home/heat/WC/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "shelly:manifold:107", value: 24 }
  - { at: 0, do: "publish", topic: "home/heat/WC/set/target", payload: "17.55" }
  - { at: 0.3, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":10.5,\"tF\":70}}}" }
  - { at: 2.2, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 5.09 }
  - { at: 2.2, do: "read", sensor: "topic:sensors/1/temperature", value: 5.09 }
  - { at: 2.2, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 5.09 }
  - { at: 2.3, do: "publish", topic: "home/heat/hall/set/mode", payload: "away" }
  - { at: 2.4, do: "publish", topic: "house/Probes/status/temperature:103", payload: "{\"tC\":10.55,\"tF\":70}" }
  - { at: 2.4, do: "read", sensor: "shelly:house/Probes:103", value: 5.09 }
  - { at: 2.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 85 }
  - { at: 4.3, do: "publish", topic: "home/heat/kids-room/set/target", payload: "{\"params\":7}" }
  - { at: 4.6, do: "publish", topic: "home/heat/study/set/mode", payload: "off" }
  - { at: 5.1, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 5.09 }
  - { at: 5.1, do: "read", sensor: "topic:sensors/1/temperature", value: 5.09 }
  - { at: 5.1, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 5.09 }
  - { at: 5.4, do: "publish", topic: "home/heat/WC/set/override", payload: "{\"target\":5,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 5.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 10.5 }
  - { at: 6.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21 }
  - { at: 6.8, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 6.8, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 7.3, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":5.1,\"tF\":70}}}" }
  - { at: 7.3, do: "read", sensor: "topic:sensors/1/temperature", value: 5.1 }
  - { at: 7.3, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 5.1 }
  - { at: 8, do: "read", sensor: "shelly:house/Probes:110", value: 21.5 }
  - { at: 8, do: "read", sensor: "shelly:manifold:6", value: 21.5 }
  - { at: 8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.5 }
  - { at: 8.4, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":18,\"tF\":70}" }
  - { at: 8.7, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 8.7, do: "publish", topic: "home/heat/kids-room/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 8.7, do: "read", sensor: "shelly:manifold:104", value: 25.26 }
  - { at: 8.7, do: "read", sensor: "shelly:manifold:104", value: 30.01 }
  - { at: 8.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: null }
  - { at: 9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 9.5, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "off" }
  - { at: 9.5, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 4.99 }
  - { at: 9.5, do: "publish", topic: "sensors/1/temperature", payload: "4.99" }
  - { at: 9.5, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":4.99}" }
  - { at: 9.6, do: "publish", topic: "home/heat/study/set/mode", payload: "auto" }
  - { at: 9.8, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 9.8, do: "read", sensor: "shelly:manifold:107", value: 19.5 }
  - { at: 10.2, do: "read", sensor: "shelly:house/Probes:110", value: 19.01 }
  - { at: 10.2, do: "read", sensor: "shelly:manifold:6", value: 19.01 }
  - { at: 10.2, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":19.01,\"tF\":70}}}" }
  - { at: 10.9, do: "read", sensor: "shelly:manifold:104", value: 29.91 }
  - { at: 11.2, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 11.2, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 11.2, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 24.51 }
  - { at: 11.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:house/Probes:110", value: 15.7 }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 11.2, do: "publish", topic: "home/heat/study/set/mode", payload: "off" }
  - { at: 11.2, do: "publish", topic: "home/heat/study/set/override", payload: "{\"target\":17.55,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 11.5, do: "read", sensor: "shelly:house/Probes:110", value: -99.5 }
  - { at: 11.7, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 5.09 }
  - { at: 11.7, do: "publish", topic: "sensors/1/temperature", payload: "5.09" }
  - { at: 11.7, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":5.09}" }
  - { at: 12, do: "read", sensor: "shelly:manifold:107", value: 23.7 }
  - { at: 12.5, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto" }
  - { at: 12.8, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":null,\"battery\":80}" }
  - { at: 12.8, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"humidity:0\":{\"rh\":19}}}" }
  - { at: 13.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 17 }
  - { at: 13.4, do: "publish", topic: "shellyhtg3-0/status/temperature:0", payload: "{\"tC\":24.41,\"tF\":70}" }
  - { at: 14, do: "read", sensor: "shelly:manifold:107", value: 19.5 }
  - { at: 14.1, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "off" }
  - { at: 14.1, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 5.1 }
  - { at: 14.1, do: "publish", topic: "home/heat/hall-2/set/override", payload: "clear" }
  - { at: 14.2, do: "publish", topic: "home/heat/study/set/mode", payload: "auto" }
  - { at: 14.2, do: "publish", topic: "home/heat/study/set/mode", payload: "heat" }
  - { at: 15, do: "read", sensor: "shelly:house/Probes:110", value: 19 }
  - { at: 15, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:104\":{\"tC\":19.5},\"temperature:6\":{\"tC\":19,\"tF\":70}}}" }
  - { at: 15, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":19,\"tF\":70}}}" }
  - { at: 15.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.99 }
  - { at: 15.5, do: "read", sensor: "shelly:manifold:104", value: 29.9 }
  - { at: 16.3, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 24.52 }
  - { at: 16.3, do: "publish", topic: "shellyhtg3-1/status/temperature:0", payload: "{\"tC\":5.1,\"tF\":70}" }
  - { at: 16.3, do: "publish", topic: "sensors/1/temperature", payload: " 5.1\n", retain: true }
  - { at: 16.3, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 5.1 }
  - { at: 16.3, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 16.3, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 16.3, do: "read", sensor: "shelly:house/Probes:110", value: 17.2 }
  - { at: 16.6, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 34 }
  - { at: 16.8, do: "fault", device: "house/hall-2 floor/relay", fault: "refuses-switching", for: 10.5 }
  - { at: 16.9, do: "read", sensor: "shelly:manifold:107", value: 14.33 }
  - { at: 16.9, do: "read", sensor: "shelly:manifold:107", value: 9.17 }
  - { at: 16.9, do: "read", sensor: "shelly:manifold:107", value: 4 }
  - { at: 17.1, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto" }
  - { at: 17.2, do: "publish", topic: "home/heat/0/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 17.2, do: "read", sensor: "shelly:house/Probes:110", value: 30.01 }
  - { at: 17.2, do: "read", sensor: "shelly:manifold:6", value: 30.01 }
  - { at: 17.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 30.01 }
  - { at: 17.6, do: "read", sensor: "shelly:shellyhtg3-0:0", value: null }
  - { at: 17.7, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear", retain: true }
  - { at: 17.7, do: "read", sensor: "shelly:manifold:104", value: 23.7 }
  - { at: 17.7, do: "read", sensor: "shelly:manifold:104", value: 17.5 }
  - { at: 17.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: -30.01 }
  - { at: 18.5, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 4.99 }
  - { at: 18.5, do: "publish", topic: "sensors/1/temperature", payload: "4.99" }
  - { at: 18.5, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 4.99 }
  - { at: 18.8, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 29.2 }
  - { at: 18.8, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 24.4 }
  - { at: 19.4, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:110\":{\"tC\":29.51,\"tF\":70},\"temperature:103\":{\"tC\":19.5}}}" }
  - { at: 19.4, do: "read", sensor: "shelly:manifold:6", value: 29.51 }
  - { at: 19.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.51 }
  - { at: 19.9, do: "publish", topic: "home/heat/study/set/mode", payload: "auto", retain: true }
  - { at: 19.9, do: "publish", topic: "home/heat/study/set/override", payload: "clear" }
  - { at: 19.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 19.9, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 19.9, do: "read", sensor: "shelly:house/Probes:103", value: 10.03 }
  - { at: 19.9, do: "read", sensor: "shelly:house/Probes:103", value: 14.96 }
  - { at: 19.9, do: "read", sensor: "shelly:house/Probes:103", value: 19.9 }
  - { at: 19.9, do: "publish", topic: "home/heat/study/set/override", payload: "{\"target\":5,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 19.9, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":21,\"tF\":70}}}" }
  - { at: 20.7, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 5.09 }
  - { at: 20.7, do: "read", sensor: "topic:sensors/1/temperature", value: 5.09 }
  - { at: 20.7, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 5.09 }
  - { at: 20.7, do: "publish", topic: "house/kids-room floor/relay/online", payload: "false", retain: true }
  - { at: 21, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 21, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 20 }
  - { at: 21.3, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 10.5 }
  - { at: 21.4, do: "fault", device: "manifold/2", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 22, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 22, do: "read", sensor: "shelly:manifold:107", value: 23.7 }
  - { at: 22, do: "read", sensor: "shelly:manifold:107", value: 17.46 }
  - { at: 22, do: "read", sensor: "shelly:manifold:107", value: 11.23 }
  - { at: 22, do: "read", sensor: "shelly:manifold:107", value: 4.99 }
  - { at: 22.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
  - { at: 22.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 16.6 }
  - { at: 22.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 11.99 }
  - { at: 22.8, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "{\"target\":26,\"duration\":\"1.5h\",\"note\":\"for a guest\"}" }
  - { at: 23.4, do: "read", sensor: "shelly:house/Probes:103", value: 85 }
  - { at: 23.6, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 34 }
  - { at: 23.6, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 13.49 }
  - { at: 23.6, do: "publish", topic: "house/Probes/status/temperature:110", payload: "{\"tC\":29.5,\"tF\":70}" }
  - { at: 23.6, do: "read", sensor: "shelly:manifold:6", value: 29.5 }
  - { at: 23.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.5 }
  - { at: 24.2, do: "read", sensor: "shelly:manifold:107", value: 5.09 }
  - { at: 24.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 12.09 }
  - { at: 25, do: "publish", topic: "shellyhtg3-1/status/temperature:0", payload: "{\"tC\":5.1,\"tF\":70}" }
  - { at: 25, do: "publish", topic: "sensors/1/temperature", payload: " 5.1\n" }
  - { at: 25, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 5.1 }
  - { at: 25.2, do: "fault", device: "manifold/2", fault: "loses-switching", for: 14 }
  - { at: 25.6, do: "publish", topic: "home/heat/study/set/mode", payload: "OFF" }
  - { at: 25.8, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 25.8, do: "publish", topic: "home/heat/0/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 25.8, do: "read", sensor: "shelly:house/Probes:110", value: 30.01 }
  - { at: 25.8, do: "read", sensor: "shelly:manifold:6", value: 30.01 }
  - { at: 25.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 30.01 }
  - { at: 26.7, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear", retain: true }
  - { at: 26.7, do: "read", sensor: "shelly:manifold:104", value: 17 }
  - { at: 26.9, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 13.49 }
  - { at: 27, do: "read", sensor: "shelly:manifold:104", value: "18" }
  - { at: 27, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 16.65 }
  - { at: 27, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
  - { at: 27, do: "publish", topic: "manifold/2/status/switch:1", payload: "{\"id\":1,\"output\":false}" }
  - { at: 27.2, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 27.2, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 18.5 }
  - { at: 27.2, do: "read", sensor: "topic:sensors/1/temperature", value: 18.5 }
  - { at: 27.2, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 18.5 }
  - { at: 27.7, do: "fault", device: "manifold", fault: "loses-replies", for: 15 }
  - { at: 28, do: "read", sensor: "shelly:house/Probes:110", value: 29.51 }
  - { at: 28, do: "read", sensor: "shelly:manifold:6", value: 29.51 }
  - { at: 28, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.51 }
  - { at: 29.1, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 13.49 }
  - { at: 29.1, do: "read", sensor: "shelly:manifold:107", value: 5.1 }
  - { at: 29.2, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":16.65,\"tF\":70}}}" }
  - { at: 29.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 12.1 }
  - { at: 29.5, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 29.5, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 29.5, do: "publish", topic: "house/Probes/status/temperature:110", payload: "{\"tC\":17.2,\"tF\":70}" }
  - { at: 29.7, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:104\":{\"temperature\":{\"tC\":44}}}}" }
  - { at: 30, do: "fault", device: "house/hall-2 floor/relay", fault: "loses-switching", for: 10.5 }
  - { at: 30, do: "publish", topic: "home/heat/study/set/mode", payload: "auto" }
  - { at: 30, do: "publish", topic: "home/heat/study/set/override", payload: "clear" }
  - { at: 30, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 30, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 30, do: "read", sensor: "shelly:house/Probes:103", value: 18.7 }
  - { at: 30, do: "publish", topic: "home/heat/0/set/target", payload: "31" }
  - { at: 30.3, do: "read", sensor: "shelly:house/Probes:103", value: 85 }
  - { at: 31.3, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 31.3, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 19 }
  - { at: 31.3, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 24.51 }
  - { at: 31.3, do: "publish", topic: "home/heat/WC/set/override", payload: "clear", retain: true }
  - { at: 31.3, do: "read", sensor: "shelly:manifold:107", value: 11.4 }
  - { at: 31.3, do: "read", sensor: "shelly:manifold:107", value: 17.7 }
  - { at: 31.3, do: "read", sensor: "shelly:manifold:107", value: 24 }
  - { at: 31.3, do: "read", sensor: "shelly:manifold:107", value: 17.66 }
  - { at: 31.3, do: "read", sensor: "shelly:manifold:107", value: 11.33 }
  - { at: 31.3, do: "read", sensor: "shelly:manifold:107", value: 4.99 }
  - { at: 31.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18.5 }
  - { at: 31.9, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear", retain: true }
  - { at: 31.9, do: "read", sensor: "shelly:manifold:104", value: 16 }
  - { at: 32.2, do: "read", sensor: "shelly:house/Probes:110", value: 85 }
  - { at: 33.5, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 24.41 }
  - { at: 33.5, do: "read", sensor: "shelly:manifold:107", value: 5.09 }
  - { at: 33.6, do: "read", sensor: "shelly:house/Probes:103", value: 85 }
  - { at: 33.6, do: "fault", device: "manifold/2", fault: "goes-silent", for: 6.5 }
  - { at: 33.8, do: "publish", topic: "manifold/2/online", payload: "false", retain: true }
  - { at: 34, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 17 }
  - { at: 34.4, do: "read", sensor: "shelly:house/Probes:110", value: 29.5 }
  - { at: 34.4, do: "read", sensor: "shelly:manifold:6", value: 29.5 }
  - { at: 34.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.5 }
  - { at: 34.9, do: "publish", topic: "house/kids-room floor/relay/online", payload: "false", retain: true }
  - { at: 35.8, do: "read", sensor: "shelly:manifold:107", value: -30.01 }
  - { at: 36.1, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 8 }
  - { at: 36.6, do: "publish", topic: "home/heat/0/set/override", payload: "clear", retain: true }
  - { at: 36.6, do: "publish", topic: "home/heat/0/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 36.6, do: "read", sensor: "shelly:house/Probes:110", value: 30.01 }
  - { at: 36.6, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:6\":{\"tC\":30.01,\"tF\":70}}}", retain: true }
  - { at: 36.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 30.01 }
  - { at: 36.9, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:110\":{\"tC\":19.5},\"temperature:103\":{\"tC\":12.19,\"tF\":70}}}" }
  - { at: 37.1, do: "publish", topic: "shellyhtg3-0/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":85,\"tF\":70}}}" }
  - { at: 37.2, do: "read", sensor: "shelly:house/Probes:103", value: 12.19 }
  - { at: 38, do: "read", sensor: "shelly:manifold:107", value: 5.1 }
  - { at: 38.1, do: "publish", topic: "shellyhtg3-0/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":8,\"tF\":70}}}" }
  - { at: 38.3, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 13.47 }
  - { at: 38.3, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 18.93 }
  - { at: 38.3, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 24.4 }
  - { at: 38.8, do: "read", sensor: "shelly:house/Probes:110", value: 29.51 }
  - { at: 38.8, do: "read", sensor: "shelly:manifold:6", value: 29.51 }
  - { at: 38.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.51 }
  - { at: 39.3, do: "fault", device: "manifold/2", fault: "reboots", for: 0.3 }
  - { at: 39.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 39.4, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 39.4, do: "read", sensor: "shelly:house/Probes:103", value: 16.04 }
  - { at: 39.4, do: "read", sensor: "shelly:house/Probes:103", value: 19.9 }
  - { at: 39.4, do: "read", sensor: "shelly:house/Probes:103", value: 14.93 }
  - { at: 39.4, do: "read", sensor: "shelly:house/Probes:103", value: 9.96 }
  - { at: 39.4, do: "read", sensor: "shelly:house/Probes:103", value: 4.99 }
  - { at: 40.2, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 40.2, do: "publish", topic: "home/heat/WC/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 40.2, do: "read", sensor: "shelly:manifold:107", value: 30.01 }
  - { at: 40.5, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 40.5, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 20.7 }
  - { at: 40.5, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 17 }
  - { at: 40.9, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 40.9, do: "read", sensor: "shelly:manifold:104", value: 20.5 }
  - { at: 40.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.52 }
  - { at: 41.6, do: "read", sensor: "shelly:house/Probes:103", value: 5.09 }
  - { at: 42.4, do: "read", sensor: "shelly:manifold:107", value: 29.91 }
  - { at: 42.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 42.7, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 42.7, do: "read", sensor: "shelly:house/Probes:110", value: 19.9 }
  - { at: 43.1, do: "read", sensor: "shelly:house/Probes:110", value: 29.5 }
  - { at: 43.1, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:107\":{\"tC\":19.5},\"temperature:6\":{\"tC\":29.5,\"tF\":70}}}" }
  - { at: 43.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.5 }
  - { at: 43.5, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 43.9, do: "publish", topic: "house/kids-room floor/relay/online", payload: "false", retain: true }
  - { at: 44.1, do: "read", sensor: "shelly:house/Probes:103", value: 11.15 }
  - { at: 44.1, do: "read", sensor: "shelly:house/Probes:103", value: 17.2 }
  - { at: 44.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18 }
  - { at: 44.9, do: "publish", topic: "shellyhtg3-1/status/temperature:0", payload: "{\"tC\":18.5,\"tF\":70}" }
  - { at: 44.9, do: "read", sensor: "topic:sensors/1/temperature", value: 18.5 }
  - { at: 44.9, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 18.5 }
  - { at: 44.9, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "{\"target\":24,\"duration\":\"6500ms\",\"note\":\"for a guest\"}" }
  - { at: 45.1, do: "publish", topic: "home/heat/WC/set/override", payload: "{\"target\":26,\"duration\":\"720h\",\"note\":\"for a guest\"}", retain: true }
  - { at: 45.3, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 45.3, do: "read", sensor: "shelly:house/Probes:110", value: 18.5 }
  - { at: 45.3, do: "read", sensor: "shelly:manifold:6", value: 18.5 }
  - { at: 45.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18.5 }
  - { at: 45.6, do: "read", sensor: "shelly:house/Probes:110", value: null }
  - { at: 45.7, do: "publish", topic: "house/hall-2 floor/relay/online", payload: "false", retain: true }
  - { at: 46.2, do: "fault", device: "house/kids-room floor/relay", fault: "goes-silent", for: 1.5 }
  - { at: 46.3, do: "read", sensor: "shelly:house/Probes:103", value: 11.15 }
  - { at: 46.3, do: "read", sensor: "shelly:house/Probes:103", value: 5.1 }
  - { at: 46.7, do: "fault", device: "manifold/2", fault: "answers-with-errors", for: 6.5 }
  - { at: 47.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
  - { at: 47.3, do: "read", sensor: "shelly:manifold:107", value: 29.9 }
  - { at: 48.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: null }
  - { at: 48.4, do: "switch", zone: "Bath_2", on: false }
  - { at: 48.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 48.5, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 48.5, do: "publish", topic: "home/heat/study/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 48.5, do: "read", sensor: "shelly:house/Probes:103", value: 11.57 }
  - { at: 48.5, do: "read", sensor: "shelly:house/Probes:103", value: 18.04 }
  - { at: 48.5, do: "read", sensor: "shelly:house/Probes:103", value: 24.51 }
  - { at: 49.5, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 11 }
  - { at: 49.5, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 4.99 }
  - { at: 49.5, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 49.5, do: "read", sensor: "shelly:manifold:107", value: 25.7 }
  - { at: 49.5, do: "read", sensor: "shelly:manifold:107", value: 21.5 }
  - { at: 49.8, do: "read", sensor: "shelly:manifold:107", value: null }
  - { at: 49.9, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 49.9, do: "publish", topic: "home/heat/kids-room/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 49.9, do: "read", sensor: "shelly:manifold:104", value: 25.26 }
  - { at: 49.9, do: "read", sensor: "shelly:manifold:104", value: 30.01 }
  - { at: 50.3, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:6\":{\"temperature\":{\"tC\":44}}}}" }
  - { at: 50.7, do: "read", sensor: "shelly:house/Probes:103", value: 24.41 }
  - { at: 50.8, do: "read", sensor: "shelly:manifold:107", value: 12 }
  - { at: 51.4, do: "fault", device: "manifold/2", fault: "reboots", for: 0.3 }
  - { at: 51.7, do: "publish", topic: "shellyhtg3-0/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":5.09,\"tF\":70}}}", retain: true }
  - { at: 51.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 51.7, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 51.7, do: "read", sensor: "shelly:house/Probes:110", value: 16.7 }
  - { at: 51.7, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 51.7, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"tilt\":\"true\",\"battery\":80}" }
  - { at: 52.1, do: "read", sensor: "shelly:manifold:104", value: 29.91 }
  - { at: 52.5, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 52.5, do: "publish", topic: "home/heat/0/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 52.5, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:110\":{\"tC\":30.01,\"tF\":70}}}" }
  - { at: 52.5, do: "read", sensor: "shelly:manifold:6", value: 30.01 }
  - { at: 52.5, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":30.01,\"tF\":70}" }
