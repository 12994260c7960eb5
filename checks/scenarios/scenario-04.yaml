version: 1
house:
  timezone: Europe/Berlin
  defaults:
    hysteresis: 0.5
    min_on: 0s
    min_off: 0s
    relay_timer: 9s
    max_jump: 100
    jump_confirm: 5s
    fallback_period: 12s
    max_on_rest: 7s
    max_temperature: 20
    frost_temperature: 15
    override_duration: 6s
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: pair 0
          channel: 100
      relay:
        shelly: pair 0
        channel: 0
      windows:
        - topic: contacts/0
      relay_timer: 0.25m
      away_target: 23.5
      override_duration: 6s
      poll_interval: 1.5s
    - name: Bath_2
      target: 20
      sensors:
        - shelly: pair 0
          channel: 100
        - topic: sensors/1/temperature
      relay:
        shelly: pair 0
        channel: 1
      schedule:
        - from: 03:00
          to: 04:30
          target: 19
      hysteresis: 1
      relay_timer: 1.5h
      max_temperature: 23.5
      release_band: 0.1
      poll_interval: 1.5s
    - name: hall-2
      target: 20
      sensors:
        - shelly: pair 1
          channel: 100
        - topic: sensors/2/temperature
      relay:
        shelly: pair 1
        channel: 0
      windows:
        - topic: contacts/2
      schedule:
        - days:
            - sat
            - mon
          from: 00:00
          to: 05:00
          target: 19
        - days:
            - mon
          from: 03:00
          to: 03:00
          target: 22.5
        - days:
            - sun
          from: 00:30
          to: 03:00
          target: 17.5
      min_on: 0s
      min_off: 0s
      relay_timer: 1.5h
      max_on_rest: 3s
      away_target: 5
      poll_interval: 1.5s
    - name: study
      target: 21.5
      sensors:
        - shelly: pair 1
          channel: 100
      relay:
        shelly: pair 1
        channel: 1
      windows:
        - topic: doors/3
          open: 1
          closed: "0"
      relay_timer: 9s
      override_duration: 4s
      poll_interval: 1m
    - name: kids-room
      target: 20
      sensors:
        - topic: sensors/4/temperature
      relay:
        shelly: pair 2
        channel: 0
      windows:
        - topic: contacts/4
        - topic: contacts/front door
      relay_timer: 0.25m
      poll_interval: 1m
      max_jump: 100
      fallback_duty: 0
    - name: loft
      target: 20
      sensors:
        - topic: sensors/5/temperature
      relay:
        shelly: pair 2
        channel: 1
      windows:
        - topic: contacts/5
      schedule:
        - days:
            - sun
          from: 03:00
          to: 03:00
          target: 19
        - days:
            - sun
          from: 03:00
          to: 03:00
          target: 22.5
        - from: 01:30
          to: 03:30
          target: 17.5
      min_off: 6s
      relay_timer: 24s
      max_jump: 100
      jump_confirm: 4s
      override_duration: 6s
      poll_interval: 1.5s
    - name: "0"
      target: 20
      sensors:
        - topic: sensors/6/temperature
      relay:
        shelly: pair 3
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 6
          field: tilt
          open: "true"
          closed: "false"
      schedule:
        - days:
            - sun
          from: 03:00
          to: 04:30
          target: 19
        - days:
            - mon
          from: 00:30
          to: 03:00
          target: 22.5
      min_off: 0s
      poll_interval: 700ms
      max_temperature: 24.5
      away_target: 23.5
    - name: WC
      target: 21.5
      sensors:
        - shelly: pair 3
          channel: 100
      relay:
        shelly: pair 3
        channel: 1
      schedule:
        - from: 03:00
          to: 03:00
          target: 19
        - days:
            - sat
          from: 03:00
          to: 03:00
          target: 22.5
        - from: 00:00
          to: 05:00
          target: 17.5
      min_off: 0s
      jump_confirm: 5s
      max_on_rest: 7s
      max_temperature: 23.5
      frost_temperature: 0
      poll_interval: 1.5s
clock: 2027-03-28T00:59:46.800Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"auto","override":null,"readings":{"shelly:pair 0:100":{"value":0,"at_ms":1806195526800}}},"Bath_2":{"mode":"off","override":null,"readings":{"shelly:pair 0:100":{"value":0,"at_ms":1806195585800},"topic:sensors/1/temperature":{"value":0,"at_ms":1806109186800}}},"hall-2":{"mode":"off","override":{"target":30,"until_ms":1806195593800},"readings":{"topic:sensors/2/temperature":{"value":21.55,"at_ms":1806195582800}}},"kids-room":{"mode":"heat","override":{"target":5,"until_ms":1806195581800},"readings":{"topic:sensors/4/temperature":{"value":18,"at_ms":1806195585800}}},"loft":{"mode":"heat","override":{"target":24.55,"until_ms":1806195599145},"readings":{"topic:sensors/5/temperature":{"value":4,"at_ms":1806195585800}}},"WC":{"mode":"away","override":{"target":15,"until_ms":1806199186800},"readings":{"shelly:pair 3:100":{"value":23.05,"at_ms":1806195582800}}}},"written_by":"another"}'
seconds: 55
events:
  - { at: -1, do: "switch", zone: "Bath_2", on: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "sensors/1/temperature", payload: "9", retain: true }
  - { at: -1, do: "publish", topic: "heating/hall-2/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "sensors/2/temperature", payload: "9", retain: true }
  - { at: -1, do: "publish", topic: "heating/study/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "publish", topic: "sensors/5/temperature", payload: "9", retain: true }
  - { at: -1, do: "publish", topic: "heating/0/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "sensors/6/temperature", payload: "9", retain: true }
  - { at: -1, do: "publish", topic: "pair 3/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:100\":{\"tC\":9,\"tF\":70}}}", retain: true }
  - { at: 0, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "contacts/0", payload: "closed", retain: true }
  - { at: 0, do: "read", sensor: "shelly:pair 0:100", value: 21.2 }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 0, do: "read", sensor: "shelly:pair 1:100", value: 14.5, quietly: true }
  - { at: 0, do: "read", sensor: "topic:sensors/2/temperature", value: 14.5 }
  - { at: 0, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/study/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 0, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 0, do: "read", sensor: "shelly:pair 1:100", value: 20.01 }
  - { at: 0, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 0, do: "publish", topic: "sensors/4/temperature", payload: " 21.2\n" }
  - { at: 0, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/5", payload: "closed", retain: true }
  - { at: 0, do: "read", sensor: "topic:sensors/5/temperature", value: 19 }
  - { at: 0, do: "publish", topic: "heating/loft/set/target", payload: "24" }
  - { at: 0, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "topic:sensors/6/temperature", value: 18.5 }
  - { at: 2.2, do: "fault", device: "pair 0", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 2.2, do: "fault", device: "pair 1", fault: "loses-switching", for: 6.5 }
  - { at: 2.2, do: "read", sensor: "shelly:pair 1:100", value: 19.01 }
  - { at: 2.2, do: "fault", device: "pair 2", fault: "refuses-switching", for: 6.5 }
  - { at: 2.2, do: "fault", device: "pair 3", fault: "goes-silent", for: 6.5 }
  - { at: 2.4, do: "publish", topic: "pair 1/online", payload: "false", retain: true }
  - { at: 2.6, do: "read", sensor: "shelly:pair 0:100", value: 21.2 }
  - { at: 2.6, do: "read", sensor: "shelly:pair 1:100", value: 16, quietly: true }
  - { at: 2.6, do: "read", sensor: "topic:sensors/2/temperature", value: 16 }
  - { at: 2.6, do: "read", sensor: "topic:sensors/4/temperature", value: 18 }
  - { at: 2.6, do: "read", sensor: "topic:sensors/6/temperature", value: 18.5 }
  - { at: 2.8, do: "read", sensor: "shelly:pair 0:100", value: 2 }
  - { at: 3.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":31}" }
  - { at: 3.8, do: "read", sensor: "shelly:pair 0:100", value: null }
  - { at: 4.3, do: "read", sensor: "shelly:pair 1:100", value: 34 }
  - { at: 4.4, do: "publish", topic: "sensors/5/temperature", payload: "[]" }
  - { at: 4.5, do: "read", sensor: "shelly:pair 1:100", value: 34 }
  - { at: 5, do: "publish", topic: "heating/WC/set/mode", payload: "auto" }
  - { at: 5, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 5, do: "read", sensor: "shelly:pair 3:100", value: 19 }
  - { at: 5.7, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"0.15m\",\"note\":\"for a guest\"}" }
  - { at: 6.1, do: "broker-outage", for: 0.2 }
  - { at: 6.5, do: "read", sensor: "shelly:pair 1:100", value: 19 }
  - { at: 6.8, do: "read", sensor: "shelly:pair 0:100", value: 2 }
  - { at: 7.2, do: "fault", device: "pair 3", fault: "loses-power", for: 6.5 }
  - { at: 7.6, do: "read", sensor: "shelly:pair 3:100", value: 19 }
  - { at: 7.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 7.9, do: "read", sensor: "shelly:pair 0:100", value: 18, quietly: true }
  - { at: 7.9, do: "read", sensor: "topic:sensors/1/temperature", value: 18 }
  - { at: 8, do: "publish", topic: "contacts/0", payload: "closed", retain: true }
  - { at: 8, do: "read", sensor: "shelly:pair 0:100", value: 21.5 }
  - { at: 8.7, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 8.7, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 8.7, do: "read", sensor: "shelly:pair 1:100", value: 20 }
  - { at: 8.7, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":30,\"note\":\"for a guest\"}", retain: true }
  - { at: 8.8, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 8.8, do: "publish", topic: "contacts/5", payload: "closed", retain: true }
  - { at: 8.8, do: "publish", topic: "contacts/5", payload: "open" }
  - { at: 8.8, do: "read", sensor: "topic:sensors/5/temperature", value: 14.99 }
  - { at: 10.1, do: "fault", device: "pair 0", fault: "goes-silent", for: 6.5 }
  - { at: 10.2, do: "fault", device: "pair 0", fault: "loses-power-unnoticed", for: 6.5 }
  - { at: 10.4, do: "publish", topic: "pair 0/online", payload: "false", retain: true }
  - { at: 10.5, do: "read", sensor: "shelly:pair 0:100", value: 18, quietly: true }
  - { at: 10.5, do: "read", sensor: "topic:sensors/1/temperature", value: 18 }
  - { at: 10.6, do: "read", sensor: "shelly:pair 0:100", value: 17 }
  - { at: 11, do: "read", sensor: "topic:sensors/5/temperature", value: 15.99 }
  - { at: 11.5, do: "read", sensor: "shelly:pair 3:100", value: true }
  - { at: 12.1, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 12.1, do: "read", sensor: "shelly:pair 1:100", value: 18.7, quietly: true }
  - { at: 12.1, do: "read", sensor: "topic:sensors/2/temperature", value: 18.7 }
  - { at: 12.1, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 12.1, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 12.1, do: "publish", topic: "sensors/4/temperature", payload: " 18.5\n" }
  - { at: 12.1, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 12.1, do: "read", sensor: "topic:sensors/6/temperature", value: 21.2 }
  - { at: 12.8, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":31}" }
  - { at: 14, do: "publish", topic: "heating/loft/set/mode", payload: "off" }
  - { at: 14.3, do: "fault", device: "pair 1", fault: "goes-silent", for: 6.5 }
  - { at: 14.3, do: "fault", device: "pair 2", fault: "loses-power-unnoticed", for: 6.5 }
  - { at: 14.3, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 14.3, do: "fault", device: "pair 3", fault: "loses-power", for: 6.5 }
  - { at: 14.7, do: "read", sensor: "shelly:pair 1:100", value: 18 }
  - { at: 14.7, do: "read", sensor: "topic:sensors/2/temperature", value: 18 }
  - { at: 14.7, do: "read", sensor: "topic:sensors/4/temperature", value: 18 }
  - { at: 14.7, do: "read", sensor: "topic:sensors/6/temperature", value: 17 }
  - { at: 16.2, do: "publish", topic: "heating/loft/set/mode", payload: " away\n", retain: true }
  - { at: 17.1, do: "read", sensor: "shelly:pair 3:100", value: 18.7 }
  - { at: 17.4, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 17.4, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 17.4, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 17.4, do: "read", sensor: "shelly:pair 1:100", value: 20.01 }
  - { at: 17.5, do: "network-outage", for: 0.2 }
  - { at: 17.6, do: "fault", device: "pair 3", fault: "loses-power", for: 4 }
  - { at: 18.4, do: "read", sensor: "topic:sensors/5/temperature", value: 16 }
  - { at: 18.6, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":31}" }
  - { at: 18.9, do: "read", sensor: "shelly:pair 1:100", value: 21.5 }
  - { at: 18.9, do: "read", sensor: "topic:sensors/2/temperature", value: 21.5 }
  - { at: 19.3, do: "fault", device: "pair 3", fault: "loses-network", for: 6.5 }
  - { at: 19.6, do: "read", sensor: "shelly:pair 1:100", value: 19.01 }
  - { at: 19.7, do: "read", sensor: "shelly:pair 3:100", value: 15.5 }
  - { at: 20, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 20, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":24,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 20.1, do: "publish", topic: "contacts/0", payload: "closed", retain: true }
  - { at: 20.1, do: "read", sensor: "shelly:pair 0:100", value: 18 }
  - { at: 20.6, do: "publish", topic: "heating/loft/set/override", payload: "clear", retain: true }
  - { at: 20.6, do: "publish", topic: "contacts/5", payload: "closed", retain: true }
  - { at: 20.6, do: "read", sensor: "topic:sensors/5/temperature", value: 19 }
  - { at: 20.6, do: "read", sensor: "topic:sensors/5/temperature", value: 14.99 }
  - { at: 21.2, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 22, do: "publish", topic: "doors/3", payload: "1", retain: true }
  - { at: 22.3, do: "fault", device: "pair 0", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 22.5, do: "publish", topic: "pair 0/online", payload: "false", retain: true }
  - { at: 22.7, do: "read", sensor: "shelly:pair 0:100", value: 18, quietly: true }
  - { at: 22.8, do: "read", sensor: "topic:sensors/5/temperature", value: 15.99 }
  - { at: 24, do: "read", sensor: "shelly:pair 0:100", value: 15.09 }
  - { at: 24, do: "read", sensor: "topic:sensors/1/temperature", value: 15.09 }
  - { at: 24.2, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 24.2, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 24.2, do: "read", sensor: "shelly:pair 1:100", value: 18 }
  - { at: 24.2, do: "read", sensor: "topic:sensors/2/temperature", value: 18 }
  - { at: 24.2, do: "read", sensor: "shelly:pair 1:100", value: 14 }
  - { at: 24.2, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 24.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 24.2, do: "publish", topic: "sensors/4/temperature", payload: " 21.5\n", retain: true }
  - { at: 24.2, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 24.2, do: "read", sensor: "topic:sensors/6/temperature", value: 16 }
  - { at: 25.5, do: "read", sensor: "topic:sensors/5/temperature", value: 19 }
  - { at: 26, do: "publish", topic: "contacts/0", payload: "closed", retain: true }
  - { at: 26, do: "read", sensor: "shelly:pair 0:100", value: 17 }
  - { at: 26.2, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 26.4, do: "fault", device: "pair 1", fault: "loses-network", for: 6.5 }
  - { at: 26.4, do: "read", sensor: "shelly:pair 1:100", value: 19 }
  - { at: 26.4, do: "fault", device: "pair 2", fault: "reboots", for: 0.3 }
  - { at: 26.4, do: "fault", device: "pair 3", fault: "loses-network", for: 6.5 }
  - { at: 26.6, do: "publish", topic: "pair 1/online", payload: "false", retain: true }
  - { at: 26.8, do: "read", sensor: "shelly:pair 1:100", value: 18.5, quietly: true }
  - { at: 26.8, do: "read", sensor: "topic:sensors/2/temperature", value: 18.5 }
  - { at: 26.8, do: "read", sensor: "topic:sensors/4/temperature", value: 18 }
  - { at: 26.8, do: "publish", topic: "sensors/6/temperature", payload: " 16\n", retain: true }
  - { at: 27, do: "read", sensor: "topic:sensors/4/temperature", value: 18.5 }
  - { at: 27.7, do: "read", sensor: "topic:sensors/5/temperature", value: 16 }
  - { at: 28.2, do: "fault", device: "pair 0", fault: "loses-power", for: 6.5 }
  - { at: 28.6, do: "read", sensor: "shelly:pair 0:100", value: 21.5 }
  - { at: 28.6, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 28.6, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 28.6, do: "read", sensor: "shelly:pair 1:100", value: 20 }
  - { at: 28.9, do: "read", sensor: "shelly:pair 1:100", value: null }
  - { at: 29.2, do: "read", sensor: "topic:sensors/4/temperature", value: 8 }
  - { at: 29.2, do: "publish", topic: "pair 3/online", payload: "false", retain: true }
  - { at: 29.2, do: "read", sensor: "shelly:pair 3:100", value: 16, quietly: true }
  - { at: 29.4, do: "status" }
  - { at: 29.5, do: "read", sensor: "shelly:pair 3:100", value: true }
  - { at: 29.9, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 29.9, do: "publish", topic: "contacts/5", payload: "closed", retain: true }
  - { at: 29.9, do: "read", sensor: "topic:sensors/5/temperature", value: 16 }
  - { at: 29.9, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":24,\"note\":\"for a guest\"}" }
  - { at: 30.3, do: "publish", topic: "heating/hall-2/set/mode", payload: "" }
  - { at: 30.6, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 30.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 30.6, do: "publish", topic: "heating/Bath_2/set/mode", payload: " away\n", retain: true }
  - { at: 30.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 31, do: "read", sensor: "shelly:pair 1:100", value: 50 }
  - { at: 32.2, do: "read", sensor: "topic:sensors/4/temperature", value: 85 }
  - { at: 32.4, do: "publish", topic: "pair 3/status/switch:1", payload: "{\"id\":1,\"output\":false}" }
  - { at: 33.1, do: "publish", topic: "heating/Bath_2/set/target", payload: "21,5" }
  - { at: 33.2, do: "publish", topic: "heating/study/set/target", payload: "\"21\"" }
  - { at: 33.3, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 34.4, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 34.4, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 34.4, do: "read", sensor: "topic:sensors/4/temperature", value: 17 }
  - { at: 34.6, do: "read", sensor: "shelly:pair 3:100", value: 14.5 }
  - { at: 34.9, do: "read", sensor: "shelly:pair 3:100", value: null }
  - { at: 35.4, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 35.4, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 35.4, do: "read", sensor: "shelly:pair 1:100", value: 18.5 }
  - { at: 35.7, do: "read", sensor: "shelly:pair 1:100", value: 85 }
  - { at: 36.2, do: "read", sensor: "topic:sensors/4/temperature", value: 8 }
  - { at: 36.3, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 36.3, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 36.3, do: "read", sensor: "shelly:pair 1:100", value: 17 }
  - { at: 36.3, do: "publish", topic: "sensors/2/temperature", payload: "17" }
  - { at: 36.3, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 36.3, do: "read", sensor: "topic:sensors/6/temperature", value: 17.5 }
  - { at: 36.6, do: "fault", device: "pair 2", fault: "repeats-messages", for: 6.5 }
  - { at: 36.8, do: "publish", topic: "pair 2/online", payload: "false", retain: true }
  - { at: 37, do: "read", sensor: "topic:sensors/4/temperature", value: 18 }
  - { at: 37.2, do: "read", sensor: "shelly:pair 3:100", value: [ 18 ] }
  - { at: 38.1, do: "publish", topic: "contacts/0", payload: "closed", retain: true }
  - { at: 38.1, do: "read", sensor: "shelly:pair 0:100", value: 21.5 }
  - { at: 38.5, do: "fault", device: "pair 1", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 38.5, do: "fault", device: "pair 3", fault: "goes-silent", for: 6.5 }
  - { at: 38.5, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 38.6, do: "read", sensor: "shelly:pair 1:100", value: null }
  - { at: 38.6, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 38.6, do: "publish", topic: "contacts/5", payload: "closed", retain: true }
  - { at: 38.6, do: "read", sensor: "topic:sensors/5/temperature", value: 14.5 }
  - { at: 38.6, do: "publish", topic: "contacts/5", payload: "open", retain: true }
  - { at: 38.9, do: "read", sensor: "shelly:pair 1:100", value: 17 }
  - { at: 38.9, do: "read", sensor: "topic:sensors/2/temperature", value: 17 }
  - { at: 38.9, do: "read", sensor: "topic:sensors/6/temperature", value: 20.2 }
  - { at: 39.3, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 39.3, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 39.3, do: "read", sensor: "shelly:pair 0:100", value: 20.2 }
  - { at: 39.3, do: "read", sensor: "topic:sensors/1/temperature", value: 20.2 }
  - { at: 39.4, do: "read", sensor: "shelly:pair 3:100", value: 14.5 }
  - { at: 39.7, do: "read", sensor: "shelly:pair 3:100", value: 85 }
  - { at: 40.3, do: "fault", device: "pair 0", fault: "answers-with-errors", for: 6.5 }
  - { at: 40.7, do: "read", sensor: "shelly:pair 0:100", value: 17 }
  - { at: 40.8, do: "read", sensor: "shelly:pair 1:100", value: 0 }
  - { at: 41, do: "read", sensor: "topic:sensors/4/temperature", value: 2 }
  - { at: 41.5, do: "fault", device: "pair 0", fault: "loses-replies", for: 6.5 }
  - { at: 41.5, do: "publish", topic: "heating/loft/set/mode", payload: " away\n" }
  - { at: 41.7, do: "read", sensor: "shelly:pair 3:100", value: 20.01, quietly: true }
  - { at: 41.8, do: "publish", topic: "heating/loft/set/mode", payload: "off" }
  - { at: 41.9, do: "read", sensor: "shelly:pair 0:100", value: 17 }
  - { at: 41.9, do: "read", sensor: "topic:sensors/1/temperature", value: 17 }
  - { at: 42.2, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 42.2, do: "read", sensor: "shelly:pair 1:100", value: 18.5, quietly: true }
  - { at: 42.2, do: "read", sensor: "topic:sensors/2/temperature", value: 18.5 }
  - { at: 43, do: "publish", topic: "heating/study/set/override", payload: "clear", retain: true }
  - { at: 43, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 43, do: "read", sensor: "shelly:pair 1:100", value: 18.5 }
  - { at: 43, do: "publish", topic: "doors/3", payload: "1", retain: true }
  - { at: 43.9, do: "read", sensor: "shelly:pair 3:100", value: 2 }
  - { at: 44, do: "publish", topic: "contacts/5", payload: "closed", retain: true }
  - { at: 44.1, do: "read", sensor: "shelly:pair 3:100", value: 2 }
  - { at: 44.4, do: "fault", device: "pair 1", fault: "answers-with-errors", for: 6.5 }
  - { at: 44.8, do: "read", sensor: "shelly:pair 1:100", value: 21.2, quietly: true }
  - { at: 44.8, do: "read", sensor: "topic:sensors/2/temperature", value: 21.2 }
  - { at: 44.9, do: "read", sensor: "shelly:pair 3:100", value: 45 }
  - { at: 45, do: "read", sensor: "topic:sensors/4/temperature", value: 2 }
  - { at: 45.6, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":30,\"duration\":\"1.5h\",\"note\":\"for a guest\"}", retain: true }
  - { at: 45.9, do: "publish", topic: "heating/study/set/mode", payload: " away\n" }
  - { at: 46, do: "switch", zone: "hall", on: false }
  - { at: 46.1, do: "read", sensor: "shelly:pair 3:100", value: 16 }
  - { at: 46.2, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 46.2, do: "publish", topic: "contacts/5", payload: "closed", retain: true }
  - { at: 46.2, do: "publish", topic: "sensors/5/temperature", payload: "15.5" }
  - { at: 46.5, do: "publish", topic: "contacts/4", payload: "closed", retain: true }
  - { at: 46.5, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 46.5, do: "publish", topic: "sensors/4/temperature", payload: " 18.5\n" }
  - { at: 46.5, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 46.6, do: "switch", zone: "Bath_2", on: false }
  - { at: 46.8, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 47.5, do: "publish", topic: "heating/hall-2/set/mode", payload: "off" }
  - { at: 48.1, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 48.3, do: "fault", device: "pair 3", fault: "refuses-switching", for: 6.5 }
  - { at: 48.4, do: "fault", device: "pair 2", fault: "contradicts-itself", for: 6.5 }
  - { at: 48.4, do: "publish", topic: "zigbee2mqtt/window 6", payload: "{\"tilt\":\"false\",\"battery\":80}", retain: true }
  - { at: 48.4, do: "read", sensor: "topic:sensors/6/temperature", value: 17.5 }
  - { at: 48.6, do: "publish", topic: "pair 2/online", payload: "false", retain: true }
  - { at: 48.7, do: "fault", device: "pair 2", fault: "loses-power", for: 6.5 }
  - { at: 48.7, do: "read", sensor: "shelly:pair 3:100", value: 14.5 }
  - { at: 48.8, do: "read", sensor: "shelly:pair 0:100", value: 17.5 }
  - { at: 48.8, do: "read", sensor: "topic:sensors/1/temperature", value: 17.5 }
  - { at: 48.8, do: "publish", topic: "sensors/5/temperature", payload: "16" }
  - { at: 48.9, do: "publish", topic: "pair 2/online", payload: "false", retain: true }
  - { at: 49.1, do: "read", sensor: "topic:sensors/4/temperature", value: 18.5 }
  - { at: 49.7, do: "fault", device: "pair 1", fault: "loses-switching", for: 1.5 }
  - { at: 50.3, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 50.3, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 50.3, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 50.3, do: "read", sensor: "shelly:pair 1:100", value: 20.01 }
  - { at: 50.6, do: "fault", device: "pair 3", fault: "loses-power-unnoticed", for: 6.5 }
  - { at: 50.9, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 51, do: "read", sensor: "topic:sensors/6/temperature", value: 20.5 }
  - { at: 51.2, do: "publish", topic: "contacts/0", payload: "closed", retain: true }
  - { at: 51.2, do: "read", sensor: "shelly:pair 0:100", value: 21.2 }
  - { at: 51.6, do: "read", sensor: "topic:sensors/5/temperature", value: 19 }
  - { at: 51.9, do: "read", sensor: "topic:sensors/5/temperature", value: 15.5 }
  - { at: 52.5, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 52.5, do: "read", sensor: "shelly:pair 1:100", value: 19.01 }
