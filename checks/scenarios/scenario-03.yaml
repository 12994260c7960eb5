version: 1
house:
  timezone: Europe/Berlin
  defaults:
    min_off: 0s
    relay_timer: 12.5s
    poll_interval: 3s
    jump_confirm: 5s
    fallback_period: 9s
    max_on_rest: 7s
    release_band: 0.1
    away_target: 5
    override_duration: 720h
  zones:
    - name: hall
      target: 21.5
      sensors:
        - topic: zigbee2mqtt/landing
          field: temperature
        - topic: sensors/0/temperature
      relay:
        shelly: house/hall floor/relay
        channel: 0
      schedule:
        - days:
            - sun
          from: 07:00
          to: 07:00
          target: 19
        - from: 05:30
          to: 07:00
          target: 23
      hysteresis: 1
      relay_timer: 1.5h
      poll_interval: 6s
      max_jump: 100
      max_on: 7s
      max_on_rest: 5s
      max_temperature: 23.5
      frost_temperature: 12
      release_band: 0.1
      away_target: 5
      override_duration: 4s
    - name: Bath_2
      target: 20
      sensors:
        - shelly: shellyhtg3-1
          channel: 0
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      schedule:
        - days:
            - sat
            - mon
          from: 07:00
          to: 03:00
          target: 23
      min_off: 0.125m
      stale_after: 5s
      fallback_duty: 1
      max_temperature: 23.5
      frost_temperature: 12
      override_duration: 720h
    - name: hall-2
      target: 20
      sensors:
        - shelly: house/Probes
          channel: 110
      relay:
        shelly: manifold
        channel: 2
      hysteresis: 1
      stale_after: 12s
      relay_timer: 24s
      max_jump: 100
      jump_confirm: 5s
      fallback_duty: 0.3
      max_on: 7s
      max_on_rest: 7s
      override_duration: 720h
    - name: study
      target: 20
      sensors:
        - topic: sensors/3/temperature
          stale_after: 11s
      relay:
        shelly: manifold
        channel: 3
      schedule:
        - days:
            - sun
          from: 07:00
          to: 03:00
          target: 23
        - days:
            - sun
          from: 07:00
          to: 03:00
          target: 23
        - days:
            - sun
          from: 07:00
          to: 03:00
          target: 16
      min_off: 0.125m
      stale_after: 5s
      poll_interval: 6s
      max_jump: 100
      jump_confirm: 5s
      fallback_duty: 1
    - name: kids-room
      target: 18.7
      sensors:
        - shelly: manifold
          channel: 4
      relay:
        shelly: house/kids-room floor/relay
        channel: 0
      windows:
        - topic: contacts/4
        - topic: contacts/front door
      hysteresis: 0.2
      min_on: 0s
      poll_interval: 1.5s
      jump_confirm: 5s
      fallback_duty: 0.5
      max_on: 7s
      frost_temperature: 15
      release_band: 0.1
      override_duration: 6s
    - name: loft
      target: 18.7
      sensors:
        - topic: zigbee2mqtt/landing
          field: temperature
      relay:
        shelly: house/loft floor/relay
        channel: 0
      windows:
        - topic: doors/5
          open: 1
          closed: "0"
      schedule:
        - days:
            - sat
            - mon
          from: 07:00
          to: 07:00
          target: 19
        - days:
            - sun
          from: 06:30
          to: 07:30
          target: 25
      min_on: 0s
      poll_interval: 6s
      jump_confirm: 4s
      fallback_duty: 0.5
      fallback_period: 12s
      max_temperature: 24.5
      release_band: 0.5
      override_duration: 6s
    - name: "0"
      target: 21.5
      sensors:
        - shelly: house/Probes
          channel: 106
          poll: false
      relay:
        shelly: manifold/2
        channel: 2
      windows:
        - topic: contacts/front door
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      hysteresis: 0.2
      min_off: 0s
      max_on_rest: 5s
      away_target: 5
      override_duration: 6s
    - name: WC
      target: 20
      sensors:
        - topic: sensors/7/temperature
        - shelly: shellyhtg3-7
          channel: 0
      relay:
        shelly: house/WC floor/relay
        channel: 0
      min_on: 0s
      min_off: 0.125m
      stale_after: 1h
      poll_interval: 1.5s
      max_jump: 6.5
      jump_confirm: 4s
      fallback_duty: 0.5
      max_temperature: 23.5
      frost_temperature: 12
      override_duration: 4s
clock: 2027-11-07T05:59:46.700Z
stateFile: '{"version":1,"zones":{"0":{"mode":"away","override":null,"readings":{"shelly:house/Probes:106":{"value":4,"at_ms":1825567182700}}},"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"auto","override":{"target":15,"until_ms":1828087186700},"readings":{"topic:zigbee2mqtt/landing#temperature":{"value":21.5,"at_ms":1825567182700},"topic:sensors/0/temperature":{"value":19.5,"at_ms":1825567182700}}},"Bath_2":{"mode":"away","override":null,"readings":{}},"hall-2":{"mode":"auto","override":null,"readings":{"shelly:house/Probes:110":{"value":0,"at_ms":1825570786700}}},"kids-room":{"mode":"auto","override":{"target":24.55,"until_ms":1828087186700},"readings":{}},"loft":{"mode":"off","override":null,"readings":{}},"WC":{"mode":"off","override":null,"readings":{"topic:sensors/7/temperature":{"value":-30,"at_ms":1825480786700}}}},"written_by":"another"}'
seconds: 60
events:
  - { at: -1, do: "publish", topic: "heating/hall-2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/kids-room/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: -1, do: "publish", topic: "heating/WC/set/mode", payload: "off", retain: true }
  - { at: 0, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:106", value: 22.7 }
  - { at: 0, do: "publish", topic: "heating/0/set/target", payload: "26" }
  - { at: 2.8, do: "publish", topic: "heating/hall/set/target", payload: "24" }
  - { at: 3.1, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":26,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 3.7, do: "publish", topic: "heating/0/set/mode", payload: "away", retain: true }
  - { at: 4, do: "publish", topic: "heating/study/set/mode", payload: "off", retain: true }
  - { at: 5, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":24,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 5.3, do: "read", sensor: "shelly:manifold:4", value: 50.01 }
  - { at: 6.3, do: "network-outage", for: 0.2 }
  - { at: 6.4, do: "fault", device: "house/hall floor/relay", fault: "loses-notifications", for: 1.5 }
  - { at: 7.2, do: "publish", topic: "heating/hall/set/override", payload: "clear", retain: true }
  - { at: 7.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 20 }
  - { at: 7.2, do: "read", sensor: "topic:sensors/0/temperature", value: 20 }
  - { at: 7.6, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 8.7, do: "publish", topic: "heating/Bath_2/set/mode", payload: " away\n" }
  - { at: 8.7, do: "publish", topic: "heating/0/set/mode", payload: "auto", retain: true }
  - { at: 8.7, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 8.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 8.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 8.7, do: "read", sensor: "shelly:house/Probes:106", value: 22.7 }
  - { at: 8.7, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":5,\"duration\":\"1.5h\",\"note\":\"for a guest\"}", retain: true }
  - { at: 8.8, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 85 }
  - { at: 9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 9.8, do: "switch", zone: "hall-2", on: true }
  - { at: 11.2, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 11.2, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 23.51 }
  - { at: 11.2, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 11.2, do: "publish", topic: "heating/study/set/mode", payload: " away\n" }
  - { at: 11.2, do: "publish", topic: "heating/study/set/target", payload: "24", retain: true }
  - { at: 11.2, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 11.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:manifold:4", value: 16.7 }
  - { at: 11.2, do: "read", sensor: "topic:sensors/7/temperature", value: 20 }
  - { at: 11.2, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 20 }
  - { at: 11.5, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 20 }
  - { at: 12, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 12, do: "read", sensor: "shelly:house/Probes:110", value: 17, quietly: true }
  - { at: 12, do: "publish", topic: "heating/hall-2/set/target", payload: "16" }
  - { at: 13.2, do: "fault", device: "house/hall floor/relay", fault: "reboots", for: 0.3 }
  - { at: 13.4, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 23.41 }
  - { at: 13.5, do: "fault", device: "house/hall floor/relay", fault: "reboots", for: 0.3 }
  - { at: 13.8, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":5,\"duration\":\"1.5h\",\"note\":\"for a guest\"}", retain: true }
  - { at: 13.8, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 85 }
  - { at: 14.2, do: "publish", topic: "heating/loft/set/override", payload: "clear", retain: true }
  - { at: 14.2, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 14.2, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 14.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 24.51 }
  - { at: 14.3, do: "read", sensor: "shelly:manifold:4", value: 18.7 }
  - { at: 14.7, do: "publish", topic: "heating/hall-2/set/target", payload: "16" }
  - { at: 14.7, do: "publish", topic: "heating/hall-2/set/mode", payload: "off" }
  - { at: 15.9, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:0\":{\"temperature\":{\"tC\":44}}}}" }
  - { at: 15.9, do: "publish", topic: "heating/study/set/mode", payload: " away\n" }
  - { at: 15.9, do: "fault", device: "manifold", fault: "loses-replies", for: 1.5 }
  - { at: 16.2, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 23.4 }
  - { at: 16.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 24.01 }
  - { at: 17.1, do: "publish", topic: "shellyhtg3-7/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":13.49,\"tF\":70}}}", retain: true }
  - { at: 17.1, do: "fault", device: "house/WC floor/relay", fault: "loses-network", for: 1.5 }
  - { at: 18.2, do: "publish", topic: "heating/0/set/override", payload: "clear", retain: true }
  - { at: 18.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 18.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 18.2, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:106\":{\"tC\":18.5,\"tF\":70}}}" }
  - { at: 18.3, do: "switch", zone: "hall", on: true }
  - { at: 18.4, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 23.4 }
  - { at: 18.5, do: "read", sensor: "shelly:house/Probes:106", value: 85 }
  - { at: 18.9, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 19.3, do: "publish", topic: "house/loft floor/relay/online", payload: "null" }
  - { at: 19.3, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 13.49 }
  - { at: 20.3, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 20.3, do: "read", sensor: "topic:sensors/3/temperature", value: 18.5 }
  - { at: 20.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 20.6, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 18.5 }
  - { at: 20.7, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 20.7, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 20.7, do: "publish", topic: "heating/hall-2/set/mode", payload: "off" }
  - { at: 20.7, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":16,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 21.5, do: "publish", topic: "house/loft floor/relay/online", payload: "null" }
  - { at: 21.5, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"humidity:0\":{\"rh\":19}}}" }
  - { at: 21.5, do: "publish", topic: "sensors/7/temperature", payload: " 18.5\n" }
  - { at: 21.5, do: "publish", topic: "shellyhtg3-7/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":18.5,\"tF\":70}}}" }
  - { at: 21.5, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":24,\"duration\":\"1.5h\",\"note\":\"for a guest\"}" }
  - { at: 21.8, do: "read", sensor: "shelly:house/Probes:106", value: 34 }
  - { at: 22.5, do: "read", sensor: "topic:sensors/3/temperature", value: 21.5 }
  - { at: 22.8, do: "read", sensor: "shelly:house/Probes:106", value: 21.5 }
  - { at: 22.9, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 22.9, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 22.9, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.51 }
  - { at: 22.9, do: "read", sensor: "topic:sensors/0/temperature", value: 23.51 }
  - { at: 22.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "OFF" }
  - { at: 23.2, do: "read", sensor: "shelly:manifold:4", value: 15 }
  - { at: 23.7, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 24 }
  - { at: 24, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 24, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 24, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 24, do: "read", sensor: "shelly:house/Probes:106", value: 28.5 }
  - { at: 24, do: "read", sensor: "shelly:house/Probes:106", value: 23 }
  - { at: 24.2, do: "publish", topic: "heating/hall-2/set/mode", payload: " away\n" }
  - { at: 24.5, do: "publish", topic: "sensors/3/temperature", payload: "18.5" }
  - { at: 25.1, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.41 }
  - { at: 25.1, do: "read", sensor: "topic:sensors/0/temperature", value: 23.41 }
  - { at: 25.3, do: "publish", topic: "heating/WC/set/mode", payload: "off" }
  - { at: 25.8, do: "read", sensor: "shelly:house/Probes:106", value: 34 }
  - { at: 25.9, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 25.9, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 25.9, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 15.7 }
  - { at: 26.2, do: "read", sensor: "shelly:house/Probes:106", value: 21.31 }
  - { at: 27.5, do: "publish", topic: "heating/study/set/mode", payload: "away" }
  - { at: 27.6, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 27.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 27.6, do: "read", sensor: "shelly:manifold:4", value: 18.7 }
  - { at: 27.9, do: "publish", topic: "manifold/status/temperature:4", payload: "{\"tC\":8.69,\"tF\":70}", retain: true }
  - { at: 28, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 24.5 }
  - { at: 28, do: "read", sensor: "topic:sensors/0/temperature", value: 24.5 }
  - { at: 28.1, do: "fault", device: "house/loft floor/relay", fault: "loses-replies", for: 5.5 }
  - { at: 28.3, do: "publish", topic: "heating/WC/set/mode", payload: "auto" }
  - { at: 28.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":15.7,\"window\":\"OPEN\"}" }
  - { at: 29, do: "fault", device: "house/hall floor/relay", fault: "answers-with-errors", for: 1.5 }
  - { at: 29.1, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 29.4, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 29.4, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 29.4, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 29.4, do: "read", sensor: "shelly:house/Probes:110", value: 30.01 }
  - { at: 29.4, do: "publish", topic: "house/Probes/status/temperature:106", payload: "{\"tC\":20,\"tF\":70}" }
  - { at: 30.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.4 }
  - { at: 30.2, do: "publish", topic: "sensors/0/temperature", payload: " 23.4\n" }
  - { at: 30.2, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 30.2, do: "read", sensor: "topic:sensors/7/temperature", value: 18 }
  - { at: 30.2, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 18 }
  - { at: 30.2, do: "publish", topic: "heating/WC/set/target", payload: "24" }
  - { at: 31.2, do: "read", sensor: "shelly:manifold:4", value: null }
  - { at: 31.6, do: "read", sensor: "shelly:house/Probes:110", value: 29.91 }
  - { at: 31.6, do: "read", sensor: "shelly:house/Probes:106", value: 21.3 }
  - { at: 32.3, do: "fault", device: "house/loft floor/relay", fault: "reboots", for: 0.3 }
  - { at: 32.4, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 32.4, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 32.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.51 }
  - { at: 32.4, do: "publish", topic: "sensors/0/temperature", payload: "23.51", retain: true }
  - { at: 32.5, do: "publish", topic: "heating/study/set/mode", payload: "auto", retain: true }
  - { at: 32.5, do: "publish", topic: "heating/study/set/override", payload: "clear", retain: true }
  - { at: 32.5, do: "publish", topic: "heating/study/set/mode", payload: "off" }
  - { at: 32.5, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":26,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 33.8, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 33.8, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 33.8, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 33.8, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 33.8, do: "read", sensor: "shelly:house/Probes:106", value: 30.01 }
  - { at: 34.3, do: "read", sensor: "shelly:house/Probes:110", value: 21.2, quietly: true }
  - { at: 34.3, do: "publish", topic: "heating/hall-2/set/mode", payload: "off", retain: true }
  - { at: 34.5, do: "read", sensor: "shelly:manifold:4", value: 5.699999999999999 }
  - { at: 34.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.41 }
  - { at: 34.6, do: "read", sensor: "topic:sensors/0/temperature", value: 23.41 }
  - { at: 35.2, do: "publish", topic: "heating/WC/set/mode", payload: " away\n", retain: true }
  - { at: 36, do: "read", sensor: "shelly:house/Probes:106", value: 29.91 }
  - { at: 36.3, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 36.5, do: "read", sensor: "shelly:house/Probes:110", value: 29.9 }
  - { at: 36.7, do: "read", sensor: "shelly:manifold:4", value: 8.69 }
  - { at: 36.8, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 36.8, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 18.5 }
  - { at: 37.2, do: "read", sensor: "topic:sensors/0/temperature", value: 23.364 }
  - { at: 37.4, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":26,\"duration\":\"1.5h\",\"note\":\"for a guest\"}", retain: true }
  - { at: 37.5, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 37.5, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 37.5, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 16.7 }
  - { at: 38.2, do: "publish", topic: "heating/WC/set/mode", payload: "auto" }
  - { at: 38.5, do: "publish", topic: "heating/0/set/mode", payload: "off", retain: true }
  - { at: 38.7, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 38.7, do: "read", sensor: "shelly:house/Probes:110", value: 18.5, quietly: true }
  - { at: 38.9, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 38.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 38.9, do: "publish", topic: "heating/kids-room/set/mode", payload: "off" }
  - { at: 38.9, do: "publish", topic: "heating/kids-room/set/target", payload: "24" }
  - { at: 39.3, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 39.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.4 }
  - { at: 39.4, do: "read", sensor: "topic:sensors/0/temperature", value: 23.4 }
  - { at: 39.6, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 39.6, do: "read", sensor: "topic:sensors/7/temperature", value: 18.5 }
  - { at: 39.6, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 18.5 }
  - { at: 39.7, do: "fault", device: "house/loft floor/relay", fault: "loses-replies", for: 5.5 }
  - { at: 40, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 15.7 }
  - { at: 40.7, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"temperature:7\":{\"id\":0,\"tC\":9}}}" }
  - { at: 40.7, do: "read", sensor: "shelly:house/Probes:106", value: 29.9 }
  - { at: 41.6, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 41.6, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 41.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.51 }
  - { at: 41.6, do: "publish", topic: "sensors/0/temperature", payload: "23.51" }
  - { at: 41.8, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 41.8, do: "read", sensor: "topic:sensors/3/temperature", value: 18.5 }
  - { at: 41.8, do: "fault", device: "house/WC floor/relay", fault: "answers-with-errors", for: 5.5 }
  - { at: 42.1, do: "read", sensor: "topic:sensors/3/temperature", value: null }
  - { at: 42.1, do: "read", sensor: "topic:sensors/7/temperature", value: 21.5 }
  - { at: 42.1, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 21.5 }
  - { at: 42.6, do: "read", sensor: "shelly:house/Probes:110", value: 85 }
  - { at: 42.9, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 42.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 42.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 42.9, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:106\":{\"tC\":21.5,\"tF\":70}}}" }
  - { at: 43.2, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:106\":{\"tC\":21.5,\"tF\":70}}}" }
  - { at: 43.5, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 43.8, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.41 }
  - { at: 43.8, do: "read", sensor: "topic:sensors/0/temperature", value: 23.41 }
  - { at: 44.1, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 24 }
  - { at: 44.1, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 16.7 }
  - { at: 44.3, do: "publish", topic: "heating/kids-room/set/override", payload: "clear", retain: true }
  - { at: 44.5, do: "read", sensor: "topic:sensors/3/temperature", value: null }
  - { at: 44.8, do: "read", sensor: "shelly:house/Probes:110", value: 4.99, quietly: true }
  - { at: 45.2, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 45.2, do: "fault", device: "house/WC floor/relay", fault: "reboots", for: 0.3 }
  - { at: 46.2, do: "read", sensor: "topic:sensors/0/temperature", value: 19.99 }
  - { at: 46.5, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 46.5, do: "publish", topic: "heating/kids-room/set/target", payload: "24" }
  - { at: 46.5, do: "read", sensor: "shelly:house/Probes:106", value: null }
  - { at: 46.7, do: "read", sensor: "topic:sensors/3/temperature", value: -5 }
  - { at: 48.7, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 23.4 }
  - { at: 48.7, do: "read", sensor: "topic:sensors/0/temperature", value: 23.4 }
  - { at: 48.9, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 48.9, do: "read", sensor: "topic:sensors/3/temperature", value: 21.5 }
  - { at: 48.9, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":30,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 49.3, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 49.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 19.9 }
  - { at: 49.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 12.45 }
  - { at: 49.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 4.99 }
  - { at: 49.5, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 49.8, do: "read", sensor: "shelly:house/Probes:106", value: 11.49 }
  - { at: 50.4, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 50.4, do: "read", sensor: "topic:sensors/7/temperature", value: 20 }
  - { at: 50.4, do: "read", sensor: "shelly:shellyhtg3-7:0", value: 20 }
  - { at: 50.7, do: "read", sensor: "topic:sensors/7/temperature", value: 13.49 }
  - { at: 50.9, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 50.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":20,\"window\":\"SHUT\"}" }
  - { at: 50.9, do: "read", sensor: "topic:sensors/0/temperature", value: 20 }
  - { at: 50.9, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto", retain: true }
  - { at: 50.9, do: "publish", topic: "heating/kids-room/set/override", payload: "clear", retain: true }
  - { at: 50.9, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 50.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 50.9, do: "read", sensor: "shelly:manifold:4", value: 14.29 }
  - { at: 50.9, do: "read", sensor: "shelly:manifold:4", value: 19.9 }
  - { at: 50.9, do: "publish", topic: "manifold/status/temperature:4", payload: "{\"tC\":14.99,\"tF\":70}", retain: true }
  - { at: 51.2, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 85 }
  - { at: 51.5, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 5.49 }
  - { at: 51.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":24,\"duration\":\"1m5s\"}" }
  - { at: 52, do: "read", sensor: "shelly:house/Probes:106", value: 11.49 }
  - { at: 52.3, do: "publish", topic: "heating/study/set/override", payload: "clear", retain: true }
  - { at: 52.6, do: "publish", topic: "sensors/3/temperature", payload: " 18\n", retain: true }
  - { at: 53, do: "read", sensor: "topic:sensors/7/temperature", value: 85 }
  - { at: 53.1, do: "read", sensor: "shelly:manifold:4", value: 15.09 }
  - { at: 53.6, do: "publish", topic: "doors/5", payload: "1", retain: true }
  - { at: 53.9, do: "publish", topic: "doors/5", payload: "0", retain: true }
  - { at: 54.1, do: "fault", device: "house/hall floor/relay", fault: "reboots", for: 0.3 }
  - { at: 54.1, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 54.1, do: "publish", topic: "heating/Bath_2/set/mode", payload: " away\n" }
  - { at: 54.1, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":11.99,\"tF\":70}}}" }
  - { at: 54.2, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 54.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 54.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 54.2, do: "read", sensor: "shelly:house/Probes:106", value: 16.5 }
  - { at: 54.2, do: "read", sensor: "shelly:house/Probes:106", value: 21.5 }
  - { at: 54.5, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:110\":{\"tC\":19.5},\"temperature:106\":{\"tC\":11.49,\"tF\":70}}}", retain: true }
  - { at: 55.5, do: "publish", topic: "heating/kids-room/set/mode", payload: "off" }
  - { at: 55.8, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 0 }
  - { at: 56.3, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 56.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":19.5,\"window\":\"SHUT\"}" }
  - { at: 56.3, do: "read", sensor: "topic:sensors/0/temperature", value: 19.5 }
  - { at: 56.3, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 12.09 }
  - { at: 56.3, do: "read", sensor: "topic:sensors/7/temperature", value: 13.49 }
  - { at: 56.6, do: "read", sensor: "topic:sensors/0/temperature", value: 85 }
  - { at: 57.6, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 57.6, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 57.6, do: "read", sensor: "shelly:house/Probes:110", value: 30.01 }
  - { at: 57.6, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 57.6, do: "read", sensor: "topic:sensors/3/temperature", value: 18.5 }
  - { at: 57.6, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":17.55,\"duration\":\"6500ms\",\"note\":\"for a guest\"}" }
  - { at: 57.7, do: "publish", topic: "manifold/status/temperature:4", payload: "{\"tC\":15.1,\"tF\":70}" }
  - { at: 57.8, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:110\":{\"tC\":19.5},\"temperature:106\":{\"tC\":8.5,\"tF\":70}}}" }
