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
        - topic: zigbee2mqtt/window 2
          field: contact
          open: false
          closed: true
        - topic: contacts/front door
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
        - topic: contacts/front door
        - topic: zigbee2mqtt/window 3
          field: contact
          open: false
          closed: true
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
stateFile: '{"version":1,"zones":{"0":{"mode":"away","override":{"target":24.55,"until_ms":1827464389300},"readings":{"shelly:house/Probes:110":{"value":21.55,"at_ms":1824857989300},"shelly:manifold:6":{"value":21.55,"at_ms":1824944388300},"shelly:shellyhtg3-landing:0":{"value":-30,"at_ms":1824947989300}}},"attic":{"mode":"off","override":null,"readings":{}},"Bath_2":{"mode":"away","override":{"target":99,"until_ms":1824944384300},"readings":{"topic:sensors/1/temperature":{"value":null,"at_ms":1824944385300}}},"hall-2":{"mode":"auto","override":null,"readings":{"shelly:house/Probes:110":{"value":-31,"at_ms":1824944409300}}},"study":{"mode":"OFF","override":{"target":30.5,"until_ms":1824947989300},"readings":{"shelly:house/Probes:103":{"value":-31,"at_ms":1824944329300}}},"kids-room":{"mode":"auto","override":null,"readings":{"shelly:manifold:104":{"value":18,"at_ms":1824944385300}}},"loft":{"mode":"away","override":null,"readings":{}},"WC":{"mode":"auto","override":null,"readings":{"shelly:manifold:107":{"value":0,"at_ms":1824857989300}}}},"written_by":"another"}'
seconds: 55
events:
  - { at: -1, do: "publish", topic: "home/heat/hall-2/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/study/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: 0, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 0, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: " away\n" }
  - { at: 0, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "{\"target\":16,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 0, do: "publish", topic: "home/heat/study/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/study/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:110\":{\"tC\":19.5},\"temperature:103\":{\"tC\":14.5,\"tF\":70}}}" }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:104", value: 20 }
  - { at: 0, do: "publish", topic: "home/heat/loft/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/loft/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "home/heat/loft/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 25.01 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 30.01 }
  - { at: 0, do: "read", sensor: "shelly:manifold:6", value: -5 }
  - { at: 0.3, do: "read", sensor: "shelly:manifold:104", value: 13.49 }
  - { at: 2.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.91 }
  - { at: 2.3, do: "publish", topic: "home/heat/hall/set/mode", payload: "away" }
  - { at: 2.4, do: "fault", device: "manifold", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 2.4, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:110\":{\"tC\":19.5},\"temperature:103\":{\"tC\":14.17,\"tF\":70}}}" }
  - { at: 2.4, do: "read", sensor: "shelly:house/Probes:103", value: 9.63 }
  - { at: 2.4, do: "publish", topic: "house/Probes/status/temperature:103", payload: "{\"tC\":5.1,\"tF\":70}" }
  - { at: 2.6, do: "read", sensor: "shelly:manifold:104", value: 85 }
  - { at: 3.8, do: "publish", topic: "home/heat/WC/set/override", payload: "{\"target\":26,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 4, do: "fault", device: "house/kids-room floor/relay", fault: "repeats-messages", for: 1.5 }
  - { at: 4.3, do: "switch", zone: "loft", on: false }
  - { at: 4.6, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}" }
  - { at: 5, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto" }
  - { at: 5.9, do: "read", sensor: "shelly:manifold:104", value: 10.5 }
  - { at: 6, do: "publish", topic: "house/WC floor/relay/events/rpc", payload: "{\"method\":\"NotifyEvent\",\"params\":{\"switch:0\":{\"output\":true}}}" }
  - { at: 6.2, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "heat" }
  - { at: 6.2, do: "read", sensor: "shelly:manifold:104", value: 21 }
  - { at: 6.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.9 }
  - { at: 6.8, do: "publish", topic: "contacts/front door", payload: "closed" }
  - { at: 8, do: "read", sensor: "shelly:house/Probes:110", value: 21.2 }
  - { at: 8, do: "read", sensor: "shelly:manifold:6", value: 21.2 }
  - { at: 8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.2 }
  - { at: 8.2, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 8.2, do: "read", sensor: "shelly:manifold:107", value: 21 }
  - { at: 8.4, do: "read", sensor: "shelly:manifold:104", value: 20 }
  - { at: 8.5, do: "read", sensor: "shelly:manifold:107", value: null }
  - { at: 8.7, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 8.7, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 21.2 }
  - { at: 8.7, do: "read", sensor: "topic:sensors/1/temperature", value: 21.2 }
  - { at: 8.7, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 21.2 }
  - { at: 8.7, do: "publish", topic: "home/heat/Bath_2/set/target", payload: "17.55" }
  - { at: 8.7, do: "read", sensor: "shelly:manifold:104", value: 13.49 }
  - { at: 8.7, do: "publish", topic: "home/heat/loft/set/override", payload: "clear" }
  - { at: 8.7, do: "publish", topic: "home/heat/loft/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 8.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 30.01 }
  - { at: 9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 9, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 9, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 9, do: "read", sensor: "shelly:house/Probes:103", value: 4.99 }
  - { at: 9.3, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":null,\"battery\":80}" }
  - { at: 10.2, do: "fault", device: "manifold/2", fault: "loses-notifications", for: 6.5 }
  - { at: 10.4, do: "publish", topic: "manifold/2/online", payload: "false", retain: true }
  - { at: 10.6, do: "read", sensor: "shelly:house/Probes:110", value: 18 }
  - { at: 10.6, do: "read", sensor: "shelly:manifold:6", value: 18 }
  - { at: 10.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18 }
  - { at: 10.9, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":29.91,\"tF\":70}}}" }
  - { at: 11, do: "read", sensor: "shelly:manifold:104", value: 85 }
  - { at: 11, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 11.2, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 11.2, do: "publish", topic: "home/heat/hall/set/mode", payload: "off", retain: true }
  - { at: 11.2, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":17.55,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 11.2, do: "publish", topic: "home/heat/hall-2/set/mode", payload: "auto" }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 11.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 11.2, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:110\":{\"tC\":18.7,\"tF\":70}}}" }
  - { at: 11.2, do: "read", sensor: "shelly:house/Probes:103", value: 5.09 }
  - { at: 11.5, do: "read", sensor: "shelly:house/Probes:110", value: 12.19 }
  - { at: 12.5, do: "fault", device: "house/Probes", fault: "loses-replies", for: 6 }
  - { at: 12.8, do: "publish", topic: "manifold/2/online", payload: "false", retain: true }
  - { at: 13, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 8 }
  - { at: 13.2, do: "read", sensor: "shelly:manifold:107", value: 20.5 }
  - { at: 13.4, do: "read", sensor: "shelly:house/Probes:103", value: 0 }
  - { at: 13.5, do: "read", sensor: "shelly:manifold:107", value: null }
  - { at: 13.7, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 24.14 }
  - { at: 13.7, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 27.07 }
  - { at: 13.7, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 30.01 }
  - { at: 13.7, do: "read", sensor: "topic:sensors/1/temperature", value: 24.14 }
  - { at: 13.7, do: "read", sensor: "topic:sensors/1/temperature", value: 27.07 }
  - { at: 13.7, do: "read", sensor: "topic:sensors/1/temperature", value: 30.01 }
  - { at: 13.7, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 24.14 }
  - { at: 13.7, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":27.07}" }
  - { at: 13.7, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 30.01 }
  - { at: 13.8, do: "read", sensor: "shelly:house/Probes:110", value: 85 }
  - { at: 14.3, do: "publish", topic: "home/heat/hall/set/target", payload: "{\"params\":7}", retain: true }
  - { at: 14.3, do: "read", sensor: "shelly:manifold:104", value: 13.49 }
  - { at: 14.5, do: "broker-outage", for: 4.5 }
  - { at: 15, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 8 }
  - { at: 15.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 29.9 }
  - { at: 15.6, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 15.7, do: "read", sensor: "shelly:manifold:107", value: 19.99 }
  - { at: 15.9, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "{\"target\":24,\"duration\":\"1.5h\",\"note\":\"for a guest\"}" }
  - { at: 16.5, do: "read", sensor: "shelly:manifold:104", value: 13.49 }
  - { at: 17.1, do: "read", sensor: "shelly:house/Probes:110", value: 12.19 }
  - { at: 17.4, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:110\":{\"tC\":19.7,\"tF\":70}}}" }
  - { at: 17.4, do: "publish", topic: "home/heat/loft/set/override", payload: "clear" }
  - { at: 17.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 24.95 }
  - { at: 17.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 17.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.49 }
  - { at: 17.8, do: "read", sensor: "shelly:house/Probes:103", value: 5.1 }
  - { at: 17.9, do: "publish", topic: "home/heat/WC/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 17.9, do: "read", sensor: "shelly:manifold:107", value: 25 }
  - { at: 17.9, do: "read", sensor: "shelly:manifold:107", value: 30.01 }
  - { at: 18, do: "status" }
  - { at: 18.7, do: "read", sensor: "shelly:manifold:104", value: 17 }
  - { at: 19.6, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 19.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 19.6, do: "read", sensor: "shelly:house/Probes:110", value: 15.45 }
  - { at: 19.6, do: "read", sensor: "shelly:house/Probes:110", value: 18.7 }
  - { at: 19.9, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 19.9, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 19.9, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 19.9, do: "publish", topic: "shellyhtg3-0/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":24.51,\"tF\":70}}}" }
  - { at: 19.9, do: "read", sensor: "shelly:house/Probes:110", value: 85 }
  - { at: 20, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 20, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 20, do: "read", sensor: "shelly:house/Probes:103", value: 10.9 }
  - { at: 20, do: "read", sensor: "shelly:house/Probes:103", value: 16.7 }
  - { at: 20, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 20, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: 20, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.49 }
  - { at: 20.1, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:110\":{\"tC\":18,\"tF\":70}}}" }
  - { at: 20.1, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:104\":{\"tC\":19.5},\"temperature:6\":{\"tC\":18,\"tF\":70}}}", retain: true }
  - { at: 20.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18 }
  - { at: 20.1, do: "read", sensor: "shelly:manifold:107", value: 29.91 }
  - { at: 20.3, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 20.3, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: " away\n" }
  - { at: 20.3, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":4.99,\"tF\":70}}}" }
  - { at: 20.3, do: "read", sensor: "topic:sensors/1/temperature", value: 4.99 }
  - { at: 20.3, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 4.99 }
  - { at: 20.4, do: "read", sensor: "shelly:manifold:6", value: null }
  - { at: 20.9, do: "fault", device: "house/kids-room floor/relay", fault: "answers-with-errors", for: 6.5 }
  - { at: 21.1, do: "publish", topic: "house/kids-room floor/relay/online", payload: "false", retain: true }
  - { at: 21.3, do: "read", sensor: "shelly:manifold:104", value: 20.2 }
  - { at: 22.1, do: "publish", topic: "shellyhtg3-0/status/temperature:0", payload: "{\"tC\":24.41,\"tF\":70}" }
  - { at: 22.1, do: "fault", device: "manifold", fault: "loses-power-unnoticed", for: 4 }
  - { at: 22.2, do: "read", sensor: "shelly:house/Probes:110", value: 43.7 }
  - { at: 22.5, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 5.09 }
  - { at: 22.5, do: "read", sensor: "topic:sensors/1/temperature", value: 5.09 }
  - { at: 22.5, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 5.09 }
  - { at: 22.6, do: "read", sensor: "shelly:manifold:107", value: 0 }
  - { at: 22.6, do: "read", sensor: "shelly:manifold:107", value: 34 }
  - { at: 23, do: "read", sensor: "shelly:manifold:6", value: true }
  - { at: 23.3, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":10.5,\"tF\":70}}}", retain: true }
  - { at: 23.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21 }
  - { at: 24, do: "switch", zone: "kids-room", on: true }
  - { at: 24.3, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 24.7, do: "fault", device: "manifold", fault: "reboots", for: 0.3 }
  - { at: 24.8, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"note\":\"for a guest\"}" }
  - { at: 24.8, do: "read", sensor: "shelly:manifold:107", value: 29.9 }
  - { at: 25.2, do: "publish", topic: "home/heat/0/set/mode", payload: " away\n", retain: true }
  - { at: 25.2, do: "read", sensor: "shelly:house/Probes:110", value: 14.99 }
  - { at: 25.2, do: "publish", topic: "manifold/status/temperature:6", payload: "{\"tC\":14.99,\"tF\":70}", retain: true }
  - { at: 25.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 14.99 }
  - { at: 25.5, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:110\":{\"tC\":12.19,\"tF\":70},\"temperature:103\":{\"tC\":19.5}}}" }
  - { at: 25.5, do: "publish", topic: "home/heat/0/set/mode", payload: "auto" }
  - { at: 25.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 26.1, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":10.5,\"tF\":70}" }
  - { at: 26.2, do: "switch", zone: "kids-room", on: true }
  - { at: 26.5, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 26.6, do: "read", sensor: "shelly:manifold:107", value: 34 }
  - { at: 26.9, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 5.1 }
  - { at: 26.9, do: "read", sensor: "topic:sensors/1/temperature", value: 5.1 }
  - { at: 26.9, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 5.1 }
  - { at: 27, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 24.4 }
  - { at: 27, do: "publish", topic: "home/heat/WC/set/override", payload: "clear" }
  - { at: 27, do: "read", sensor: "shelly:manifold:107", value: 25.2 }
  - { at: 27, do: "read", sensor: "shelly:manifold:107", value: 20.5 }
  - { at: 27, do: "fault", device: "manifold/2", fault: "reboots-unnoticed", for: 4 }
  - { at: 27.4, do: "read", sensor: "shelly:house/Probes:110", value: 15.49 }
  - { at: 27.4, do: "read", sensor: "shelly:manifold:6", value: 15.49 }
  - { at: 27.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.49 }
  - { at: 27.7, do: "read", sensor: "shelly:house/Probes:110", value: 19.7 }
  - { at: 28.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 85 }
  - { at: 28.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 28.7, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 28.7, do: "read", sensor: "shelly:house/Probes:103", value: 19.9 }
  - { at: 28.7, do: "publish", topic: "home/heat/study/set/target", payload: "16" }
  - { at: 29, do: "network-outage", for: 0.2 }
  - { at: 29.1, do: "publish", topic: "home/heat/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 29.1, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 29.1, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20 }
  - { at: 29.1, do: "read", sensor: "topic:sensors/1/temperature", value: 20 }
  - { at: 29.1, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":20}" }
  - { at: 29.2, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 29.2, do: "publish", topic: "shellyhtg3-0/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":18.5,\"tF\":70}}}" }
  - { at: 29.2, do: "read", sensor: "shelly:manifold:107", value: 23.49 }
  - { at: 29.4, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20 }
  - { at: 29.7, do: "publish", topic: "home/heat/0/set/target", payload: "24", retain: true }
  - { at: 29.9, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 29.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 29.9, do: "read", sensor: "shelly:house/Probes:110", value: 19.9 }
  - { at: 31.4, do: "fault", device: "manifold", fault: "goes-silent", for: 6.5 }
  - { at: 31.4, do: "read", sensor: "shelly:manifold:104", value: 16 }
  - { at: 31.7, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":20,\"tF\":70}}}", retain: true }
  - { at: 31.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 10.5 }
  - { at: 31.8, do: "publish", topic: "shellyhtg3-0/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":18.5,\"tF\":70}}}" }
  - { at: 31.9, do: "read", sensor: "shelly:house/Probes:110", value: 15.5 }
  - { at: 31.9, do: "read", sensor: "shelly:manifold:6", value: 15.5 }
  - { at: 31.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.5 }
  - { at: 32, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":10.5,\"tF\":70}" }
  - { at: 32.1, do: "fault", device: "house/hall-2 floor/relay", fault: "contradicts-itself", for: 6.5 }
  - { at: 32.2, do: "read", sensor: "shelly:manifold:107", value: 23.7 }
  - { at: 32.2, do: "publish", topic: "home/heat/WC/set/mode", payload: " away\n" }
  - { at: 32.3, do: "publish", topic: "house/hall-2 floor/relay/online", payload: "false", retain: true }
  - { at: 32.5, do: "read", sensor: "shelly:house/Probes:110", value: 17.2 }
  - { at: 32.8, do: "read", sensor: "shelly:house/Probes:103", value: 33 }
  - { at: 33.6, do: "fault", device: "house/kids-room floor/relay", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 34, do: "read", sensor: "shelly:manifold:104", value: 16 }
  - { at: 34.1, do: "publish", topic: "home/heat/0/set/override", payload: "clear", retain: true }
  - { at: 34.1, do: "publish", topic: "home/heat/0/set/mode", payload: " away\n" }
  - { at: 34.1, do: "read", sensor: "shelly:house/Probes:110", value: 14.99 }
  - { at: 34.1, do: "read", sensor: "shelly:manifold:6", value: 14.99 }
  - { at: 34.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 14.99 }
  - { at: 34.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.25 }
  - { at: 34.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 34.4, do: "read", sensor: "shelly:manifold:107", value: 23.5 }
  - { at: 34.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 35, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 15.99 }
  - { at: 35.3, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":15.99,\"tF\":70}}}", retain: true }
  - { at: 35.4, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 21.5 }
  - { at: 36.3, do: "read", sensor: "shelly:house/Probes:110", value: 15.49 }
  - { at: 36.3, do: "read", sensor: "shelly:manifold:6", value: 15.49 }
  - { at: 36.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.49 }
  - { at: 36.6, do: "publish", topic: "home/heat/WC/set/mode", payload: "auto" }
  - { at: 36.6, do: "read", sensor: "shelly:manifold:107", value: 21.5 }
  - { at: 36.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 85 }
  - { at: 36.9, do: "read", sensor: "shelly:manifold:107", value: 14.99 }
  - { at: 36.9, do: "status" }
  - { at: 37.3, do: "read", sensor: "shelly:manifold:104", value: 20.2 }
  - { at: 37.3, do: "read", sensor: "shelly:manifold:104", value: 16.1 }
  - { at: 37.3, do: "read", sensor: "shelly:manifold:104", value: 11.99 }
  - { at: 37.4, do: "publish", topic: "home/heat/study/set/override", payload: "clear" }
  - { at: 37.4, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 37.4, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 37.4, do: "read", sensor: "shelly:house/Probes:103", value: 27.23 }
  - { at: 37.4, do: "read", sensor: "shelly:house/Probes:103", value: 21.47 }
  - { at: 37.4, do: "read", sensor: "shelly:house/Probes:103", value: 15.7 }
  - { at: 37.5, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 37.5, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 18 }
  - { at: 37.5, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20 }
  - { at: 37.5, do: "read", sensor: "topic:sensors/1/temperature", value: 20 }
  - { at: 37.5, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":20}" }
  - { at: 37.6, do: "fault", device: "manifold", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 37.6, do: "fault", device: "house/hall-2 floor/relay", fault: "loses-switching", for: 1.5 }
  - { at: 37.7, do: "read", sensor: "shelly:house/Probes:103", value: true }
  - { at: 37.8, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 13 }
  - { at: 37.9, do: "read", sensor: "shelly:manifold:107", value: 12 }
  - { at: 39.3, do: "read", sensor: "shelly:house/Probes:110", value: 15.49 }
  - { at: 39.3, do: "read", sensor: "shelly:manifold:6", value: 15.49 }
  - { at: 39.3, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":15.49,\"tF\":70}" }
  - { at: 39.5, do: "read", sensor: "shelly:manifold:104", value: 12.09 }
  - { at: 39.7, do: "read", sensor: "shelly:house/Probes:103", value: 19.9 }
  - { at: 40.1, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 85 }
  - { at: 40.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.49 }
  - { at: 41.2, do: "read", sensor: "shelly:manifold:107", value: 12 }
  - { at: 41.5, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"humidity:0\":{\"rh\":19}}}" }
  - { at: 41.5, do: "read", sensor: "shelly:manifold:107", value: 22.5 }
  - { at: 41.8, do: "publish", topic: "home/heat/kids-room/set/override", payload: "{\"target\":30,\"note\":\"for a guest\"}" }
  - { at: 41.9, do: "publish", topic: "home/heat/study/set/override", payload: "clear", retain: true }
  - { at: 41.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 41.9, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 41.9, do: "read", sensor: "shelly:house/Probes:103", value: 15.7 }
  - { at: 42.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21 }
  - { at: 42.8, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 42.8, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 21.5 }
  - { at: 42.8, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":24,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 42.8, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 42.8, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 42.8, do: "read", sensor: "shelly:house/Probes:110", value: 17.2 }
  - { at: 42.8, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: 42.8, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 43.4, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 13 }
  - { at: 43.7, do: "read", sensor: "shelly:house/Probes:110", value: 15.5 }
  - { at: 43.7, do: "read", sensor: "shelly:manifold:6", value: 15.5 }
  - { at: 43.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.5 }
  - { at: 43.7, do: "read", sensor: "shelly:manifold:107", value: 20.5 }
  - { at: 44, do: "read", sensor: "shelly:manifold:104", value: 12.1 }
  - { at: 44, do: "read", sensor: "shelly:manifold:107", value: 50.01 }
  - { at: 44.1, do: "read", sensor: "shelly:house/Probes:103", value: 19.69 }
  - { at: 44.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 44.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.49 }
  - { at: 45.1, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":24,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 45.4, do: "publish", topic: "home/heat/hall/set/mode", payload: "away" }
  - { at: 45.6, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 15.99 }
  - { at: 45.7, do: "publish", topic: "home/heat/hall-2/set/override", payload: "{\"target\":16,\"duration\":\"1.5h\",\"note\":\"for a guest\"}" }
  - { at: 45.9, do: "publish", topic: "home/heat/0/set/mode", payload: "auto", retain: true }
  - { at: 45.9, do: "publish", topic: "home/heat/0/set/override", payload: "clear" }
  - { at: 45.9, do: "read", sensor: "shelly:house/Probes:110", value: 21.2 }
  - { at: 45.9, do: "read", sensor: "shelly:manifold:6", value: 21.2 }
  - { at: 45.9, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":21.2,\"tF\":70}" }
  - { at: 46, do: "publish", topic: "house/hall-2 floor/relay/online", payload: "false", retain: true }
  - { at: 46.2, do: "publish", topic: "home/heat/kids-room/set/override", payload: "clear" }
  - { at: 46.2, do: "publish", topic: "home/heat/kids-room/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 46.2, do: "read", sensor: "shelly:manifold:104", value: 18.07 }
  - { at: 46.2, do: "read", sensor: "shelly:manifold:104", value: 24.04 }
  - { at: 46.2, do: "read", sensor: "shelly:manifold:104", value: 30.01 }
  - { at: 46.6, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:3\":{\"apower\":12.5}}}" }
  - { at: 46.8, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:107\":{\"temperature\":{\"tC\":44}}}}" }
  - { at: 47.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 10.5 }
  - { at: 47.8, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 47.8, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 18 }
  - { at: 47.8, do: "read", sensor: "topic:sensors/1/temperature", value: 18 }
  - { at: 47.8, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":18}" }
  - { at: 48.1, do: "read", sensor: "shelly:house/Probes:110", value: 19.01 }
  - { at: 48.1, do: "read", sensor: "shelly:manifold:6", value: 19.01 }
  - { at: 48.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.01 }
  - { at: 48.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 48.4, do: "read", sensor: "shelly:manifold:104", value: 29.91 }
  - { at: 48.8, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 49, do: "read", sensor: "shelly:manifold:107", value: 20.5 }
  - { at: 49.1, do: "network-outage", for: 4.5 }
  - { at: 49.3, do: "read", sensor: "shelly:manifold:107", value: 50.01 }
  - { at: 50, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20.99 }
  - { at: 50, do: "read", sensor: "topic:sensors/1/temperature", value: 20.99 }
  - { at: 50, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":18.49}" }
  - { at: 50, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":20.99}" }
  - { at: 50.2, do: "fault", device: "manifold/2", fault: "repeats-messages", for: 1.5 }
  - { at: 50.4, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 50.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 13.49 }
  - { at: 51, do: "read", sensor: "shelly:house/Probes:103", value: 19.7 }
  - { at: 51.2, do: "read", sensor: "shelly:manifold:104", value: 23.94 }
  - { at: 51.2, do: "read", sensor: "shelly:manifold:104", value: 17.96 }
  - { at: 51.2, do: "read", sensor: "shelly:manifold:104", value: 11.99 }
  - { at: 51.3, do: "read", sensor: "shelly:manifold:107", value: true }
  - { at: 51.3, do: "read", sensor: "shelly:manifold:107", value: -99.5 }
  - { at: 51.5, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 51.5, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 51.5, do: "read", sensor: "shelly:shellyhtg3-0:0", value: 18.5 }
  - { at: 51.8, do: "read", sensor: "shelly:shellyhtg3-0:0", value: [ 18 ] }
  - { at: 52.4, do: "read", sensor: "shelly:house/Probes:110", value: 31 }
  - { at: 52.4, do: "read", sensor: "shelly:manifold:6", value: 31 }
  - { at: 52.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 31 }
  - { at: 52.6, do: "publish", topic: "home/heat/hall-2/set/override", payload: "clear" }
  - { at: 52.6, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 52.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 52.6, do: "read", sensor: "shelly:house/Probes:110", value: 15.7 }
  - { at: 52.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21 }
  - { at: 52.6, do: "status" }
  - { at: 52.7, do: "fault", device: "manifold", fault: "loses-power", for: 4 }
