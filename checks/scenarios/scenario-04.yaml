version: 1
house:
  timezone: America/New_York
  defaults:
    min_off: 6s
    max_jump: 100
    fallback_period: 9s
    max_on_rest: 5s
    frost_temperature: 15
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: pair 0
          channel: 100
      relay:
        shelly: pair 0
        channel: 0
      min_off: 0s
      release_band: 0.1
      away_target: 23.5
      override_duration: 4s
      poll_interval: 1m
      relay_timer: 15m
    - name: Bath_2
      target: 21.5
      sensors:
        - shelly: pair 0
          channel: 100
      relay:
        shelly: pair 0
        channel: 1
      schedule:
        - from: 01:00
          to: 02:30
          target: 19
        - days:
            - sat
            - mon
          from: 00:30
          to: 01:00
          target: 22.5
      min_off: 6s
      poll_interval: 1m
      max_on: 5s
      frost_temperature: 15
      away_target: 23.5
      relay_timer: 15m
    - name: hall-2
      target: 18.7
      sensors:
        - topic: sensors/2/temperature
      relay:
        shelly: pair 1
        channel: 0
      windows:
        - topic: doors/2
          open: 1
          closed: "0"
      schedule:
        - from: 00:00
          to: 03:00
          target: 19
      relay_timer: 12.5s
      max_jump: 4
      jump_confirm: 5s
      frost_temperature: 12
      release_band: 0.1
      poll_interval: 1m
    - name: study
      target: 21.5
      sensors:
        - shelly: pair 1
          channel: 100
      relay:
        shelly: pair 1
        channel: 1
      windows:
        - topic: contacts/front door
        - topic: zigbee2mqtt/Room 3
          field: window_open
          open: true
          closed: false
      jump_confirm: 200ms
      poll_interval: 1.5s
      relay_timer: 18s
    - name: kids-room
      target: 18.7
      sensors:
        - shelly: pair 2
          channel: 100
      relay:
        shelly: pair 2
        channel: 0
      hysteresis: 0.5
      stale_after: 5s
      poll_interval: 1m
      jump_confirm: 5s
      fallback_period: 9s
      release_band: 2.5
      away_target: 5
      override_duration: 4s
      relay_timer: 15s
    - name: loft
      target: 20
      sensors:
        - shelly: pair 2
          channel: 100
        - topic: sensors/5/temperature
      relay:
        shelly: pair 2
        channel: 1
      schedule:
        - days:
            - sat
            - mon
          from: 01:00
          to: 02:30
          target: 19
        - days:
            - sun
          from: 00:30
          to: 01:00
          target: 22.5
        - days:
            - sat
          from: 03:00
          to: 01:00
          target: 17.5
      min_on: 0s
      min_off: 0s
      relay_timer: 15m
      max_jump: 6.5
      max_on_rest: 7s
      poll_interval: 1m
    - name: "0"
      target: 21.5
      sensors:
        - shelly: pair 3
          channel: 100
      relay:
        shelly: pair 3
        channel: 0
      schedule:
        - days:
            - sun
          from: 01:00
          to: 02:30
          target: 19
        - days:
            - mon
          from: 00:30
          to: 01:00
          target: 22.5
      hysteresis: 1
      min_on: 0s
      min_off: 0.125m
      jump_confirm: 5s
      max_on_rest: 3s
      max_temperature: 20
      away_target: 5
      override_duration: 720h
      poll_interval: 1.5s
    - name: WC
      target: 18.7
      sensors:
        - shelly: pair 3
          channel: 100
        - topic: sensors/7/temperature
      relay:
        shelly: pair 3
        channel: 1
      windows:
        - topic: zigbee2mqtt/window 7
          field: contact
          open: false
          closed: true
      hysteresis: 0.05
      min_on: 0s
      min_off: 0s
      max_jump: 100
      jump_confirm: 5s
      max_temperature: 27
      away_target: 17
      override_duration: 4s
      poll_interval: 700ms
      relay_timer: 15m
clock: 2027-11-07T05:59:44.900Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "heating/hall/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/hall-2/set/mode", payload: "off", retain: true }
  - { at: -1, do: "switch", zone: "study", on: true }
  - { at: -1, do: "publish", topic: "heating/study/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "pair 2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:100\":{\"tC\":9,\"tF\":70}}}", retain: true }
  - { at: -1, do: "switch", zone: "loft", on: true }
  - { at: 0, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "shelly:pair 0:100", value: 18.5 }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 0, do: "read", sensor: "shelly:pair 0:100", value: 30.01 }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 0, do: "read", sensor: "topic:sensors/2/temperature", value: 17 }
  - { at: 0, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "heating/loft/set/mode", payload: "away" }
  - { at: 0, do: "read", sensor: "shelly:pair 2:100", value: 14.99 }
  - { at: 0, do: "read", sensor: "topic:sensors/5/temperature", value: 14.99 }
  - { at: 0, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/0/set/override", payload: "clear", retain: true }
  - { at: 0, do: "read", sensor: "shelly:pair 3:100", value: 17, quietly: true }
  - { at: 0, do: "publish", topic: "heating/WC/set/mode", payload: "auto", retain: true }
  - { at: 0, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:pair 3:100", value: 16.7 }
  - { at: 0, do: "read", sensor: "topic:sensors/7/temperature", value: 16.7 }
  - { at: 2.2, do: "fault", device: "pair 0", fault: "loses-notifications", for: 6.5 }
  - { at: 2.2, do: "read", sensor: "shelly:pair 0:100", value: 29.01 }
  - { at: 2.2, do: "fault", device: "pair 1", fault: "loses-notifications", for: 6.5 }
  - { at: 2.2, do: "publish", topic: "heating/kids-room/set/mode", payload: "off" }
  - { at: 2.2, do: "read", sensor: "shelly:pair 2:100", value: 15.99 }
  - { at: 2.2, do: "read", sensor: "topic:sensors/5/temperature", value: 15.99 }
  - { at: 2.2, do: "fault", device: "pair 3", fault: "refuses-switching", for: 6.5 }
  - { at: 2.4, do: "publish", topic: "pair 3/online", payload: "false", retain: true }
  - { at: 2.6, do: "read", sensor: "shelly:pair 0:100", value: 18 }
  - { at: 2.6, do: "publish", topic: "sensors/2/temperature", payload: " 20.5\n" }
  - { at: 2.6, do: "read", sensor: "shelly:pair 3:100", value: 17 }
  - { at: 3, do: "publish", topic: "pair 3/online", payload: "false", retain: true }
  - { at: 3.2, do: "fault", device: "pair 3", fault: "loses-replies", for: 1.5 }
  - { at: 3.8, do: "publish", topic: "pair 1/online", payload: "0" }
  - { at: 4.5, do: "publish", topic: "pair 3/online", payload: "" }
  - { at: 4.9, do: "read", sensor: "shelly:pair 2:100", value: 21.5 }
  - { at: 4.9, do: "publish", topic: "sensors/5/temperature", payload: "21.5", retain: true }
  - { at: 5, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto", retain: true }
  - { at: 5, do: "read", sensor: "shelly:pair 2:100", value: 15.7 }
  - { at: 5.2, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 5.8, do: "publish", topic: "heating/hall-2/set/mode", payload: " away\n", retain: true }
  - { at: 5.8, do: "read", sensor: "topic:sensors/2/temperature", value: 17 }
  - { at: 6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 6, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 6, do: "read", sensor: "shelly:pair 1:100", value: 18.5, quietly: true }
  - { at: 6.6, do: "fault", device: "pair 0", fault: "reboots", for: 0.3 }
  - { at: 6.9, do: "publish", topic: "heating/hall/set/target", payload: "+21" }
  - { at: 7.1, do: "read", sensor: "shelly:pair 2:100", value: 16 }
  - { at: 7.1, do: "read", sensor: "topic:sensors/5/temperature", value: 16 }
  - { at: 7.2, do: "fault", device: "pair 2", fault: "refuses-switching", for: 6.5 }
  - { at: 7.4, do: "read", sensor: "shelly:pair 0:100", value: 29 }
  - { at: 7.4, do: "publish", topic: "pair 2/online", payload: "false", retain: true }
  - { at: 7.6, do: "read", sensor: "shelly:pair 2:100", value: 19.9 }
  - { at: 8.2, do: "read", sensor: "shelly:pair 1:100", value: 22.7 }
  - { at: 9, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 9, do: "read", sensor: "shelly:pair 3:100", value: 17.2 }
  - { at: 9, do: "read", sensor: "topic:sensors/7/temperature", value: 17.2 }
  - { at: 9.3, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 9.3, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 9.3, do: "read", sensor: "shelly:pair 2:100", value: 20.67 }
  - { at: 9.3, do: "read", sensor: "shelly:pair 2:100", value: 25.34 }
  - { at: 9.3, do: "read", sensor: "shelly:pair 2:100", value: 30.01 }
  - { at: 9.3, do: "read", sensor: "topic:sensors/5/temperature", value: 20.67 }
  - { at: 9.3, do: "read", sensor: "topic:sensors/5/temperature", value: 25.34 }
  - { at: 9.3, do: "read", sensor: "topic:sensors/5/temperature", value: 30.01 }
  - { at: 9.6, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 9.6, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 9.6, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 9.6, do: "read", sensor: "shelly:pair 0:100", value: 14.99 }
  - { at: 10.2, do: "read", sensor: "shelly:pair 1:100", value: 19.5, quietly: true }
  - { at: 11.2, do: "fault", device: "pair 3", fault: "refuses-switching", for: 6.5 }
  - { at: 11.4, do: "publish", topic: "pair 3/online", payload: "false", retain: true }
  - { at: 11.5, do: "read", sensor: "shelly:pair 2:100", value: 29.01 }
  - { at: 11.5, do: "publish", topic: "sensors/5/temperature", payload: " 29.01\n" }
  - { at: 11.6, do: "read", sensor: "shelly:pair 3:100", value: 16.7 }
  - { at: 11.6, do: "read", sensor: "topic:sensors/7/temperature", value: 16.7 }
  - { at: 11.8, do: "read", sensor: "shelly:pair 0:100", value: 15.99 }
  - { at: 12.1, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 12.1, do: "read", sensor: "shelly:pair 0:100", value: 18.5 }
  - { at: 12.1, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 12.1, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 12.1, do: "read", sensor: "topic:sensors/2/temperature", value: 16 }
  - { at: 12.1, do: "read", sensor: "shelly:pair 3:100", value: 20.5 }
  - { at: 13.1, do: "read", sensor: "shelly:pair 2:100", value: 16.7 }
  - { at: 13.2, do: "fault", device: "pair 1", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 13.7, do: "publish", topic: "pair 2/online", payload: "false", retain: true }
  - { at: 14.3, do: "fault", device: "pair 1", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 14.3, do: "fault", device: "pair 3", fault: "goes-silent", for: 6.5 }
  - { at: 14.5, do: "publish", topic: "pair 1/online", payload: "false", retain: true }
  - { at: 14.7, do: "publish", topic: "sensors/2/temperature", payload: " 18.1\n" }
  - { at: 14.7, do: "read", sensor: "topic:sensors/2/temperature", value: 20.2 }
  - { at: 14.7, do: "read", sensor: "shelly:pair 3:100", value: 20.5 }
  - { at: 14.8, do: "read", sensor: "shelly:pair 0:100", value: 0 }
  - { at: 14.9, do: "switch", zone: "hall-2", on: false }
  - { at: 14.9, do: "broker-outage", for: 4.5 }
  - { at: 15, do: "fault", device: "pair 2", fault: "reboots", for: 1.5 }
  - { at: 15.1, do: "publish", topic: "pair 0/online", payload: "false", retain: true }
  - { at: 15.9, do: "read", sensor: "shelly:pair 2:100", value: 24.01 }
  - { at: 15.9, do: "read", sensor: "shelly:pair 2:100", value: 19 }
  - { at: 15.9, do: "read", sensor: "shelly:pair 2:100", value: 14 }
  - { at: 15.9, do: "read", sensor: "topic:sensors/5/temperature", value: 24.67 }
  - { at: 15.9, do: "read", sensor: "topic:sensors/5/temperature", value: 19.34 }
  - { at: 15.9, do: "read", sensor: "topic:sensors/5/temperature", value: 14 }
  - { at: 17, do: "read", sensor: "shelly:pair 0:100", value: 16 }
  - { at: 17.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 17.9, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 17.9, do: "read", sensor: "shelly:pair 1:100", value: 18.5 }
  - { at: 18.1, do: "read", sensor: "shelly:pair 2:100", value: 19 }
  - { at: 18.1, do: "read", sensor: "shelly:pair 2:100", value: 24 }
  - { at: 18.1, do: "read", sensor: "shelly:pair 2:100", value: 29 }
  - { at: 18.1, do: "read", sensor: "topic:sensors/5/temperature", value: 19 }
  - { at: 18.1, do: "read", sensor: "topic:sensors/5/temperature", value: 24 }
  - { at: 18.1, do: "read", sensor: "topic:sensors/5/temperature", value: 29 }
  - { at: 18.3, do: "read", sensor: "shelly:pair 2:100", value: 16.7 }
  - { at: 18.4, do: "fault", device: "pair 1", fault: "loses-switching", for: 12 }
  - { at: 18.4, do: "status" }
  - { at: 19.2, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 19.2, do: "read", sensor: "shelly:pair 0:100", value: 20.5 }
  - { at: 19.2, do: "read", sensor: "shelly:pair 0:100", value: 14.99 }
  - { at: 20.1, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 20.1, do: "read", sensor: "topic:sensors/2/temperature", value: 17.5 }
  - { at: 20.3, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 20.3, do: "read", sensor: "shelly:pair 2:100", value: 25.25 }
  - { at: 20.3, do: "read", sensor: "shelly:pair 2:100", value: 21.5 }
  - { at: 20.3, do: "read", sensor: "topic:sensors/5/temperature", value: 25.25 }
  - { at: 20.3, do: "read", sensor: "topic:sensors/5/temperature", value: 21.5 }
  - { at: 20.5, do: "fault", device: "pair 2", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 20.9, do: "read", sensor: "shelly:pair 2:100", value: 17.2 }
  - { at: 21.1, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 21.1, do: "read", sensor: "shelly:pair 0:100", value: 18.5 }
  - { at: 21.1, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 21.1, do: "read", sensor: "shelly:pair 3:100", value: 16.7 }
  - { at: 21.1, do: "read", sensor: "topic:sensors/7/temperature", value: 16.7 }
  - { at: 21.4, do: "read", sensor: "shelly:pair 0:100", value: 15.99 }
  - { at: 22.3, do: "fault", device: "pair 1", fault: "repeats-messages", for: 6.5 }
  - { at: 22.5, do: "publish", topic: "pair 1/online", payload: "false", retain: true }
  - { at: 22.5, do: "fault", device: "pair 2", fault: "loses-network", for: 6.5 }
  - { at: 22.7, do: "read", sensor: "topic:sensors/2/temperature", value: 20.2 }
  - { at: 22.9, do: "read", sensor: "shelly:pair 2:100", value: 18 }
  - { at: 22.9, do: "read", sensor: "topic:sensors/5/temperature", value: 18 }
  - { at: 23.3, do: "fault", device: "pair 0", fault: "reboots", for: 0.3 }
  - { at: 23.3, do: "fault", device: "pair 3", fault: "loses-power", for: 6.5 }
  - { at: 23.4, do: "read", sensor: "shelly:pair 0:100", value: -99.5 }
  - { at: 23.4, do: "read", sensor: "shelly:pair 0:100", value: -41.75 }
  - { at: 23.4, do: "read", sensor: "shelly:pair 0:100", value: 16 }
  - { at: 23.7, do: "read", sensor: "shelly:pair 0:100", value: 21.2 }
  - { at: 23.7, do: "read", sensor: "shelly:pair 3:100", value: 17.2 }
  - { at: 23.7, do: "publish", topic: "sensors/7/temperature", payload: " 17.2\n" }
  - { at: 23.9, do: "read", sensor: "shelly:pair 0:100", value: 21.2 }
  - { at: 24.2, do: "read", sensor: "shelly:pair 2:100", value: 15.7 }
  - { at: 24.2, do: "read", sensor: "shelly:pair 3:100", value: 20.2, quietly: true }
  - { at: 24.7, do: "fault", device: "pair 2", fault: "loses-replies", for: 10.5 }
  - { at: 25.6, do: "read", sensor: "shelly:pair 0:100", value: 16 }
  - { at: 26.3, do: "read", sensor: "shelly:pair 2:100", value: 21.2 }
  - { at: 26.3, do: "read", sensor: "topic:sensors/5/temperature", value: 21.2 }
  - { at: 26.4, do: "fault", device: "pair 3", fault: "repeats-messages", for: 6.5 }
  - { at: 26.6, do: "publish", topic: "pair 3/online", payload: "false", retain: true }
  - { at: 26.8, do: "read", sensor: "shelly:pair 3:100", value: 16 }
  - { at: 27.8, do: "read", sensor: "shelly:pair 0:100", value: 14.99 }
  - { at: 28.5, do: "publish", topic: "pair 2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:1\":{\"apower\":12.5}}}" }
  - { at: 28.7, do: "broker-outage", for: 0.2 }
  - { at: 28.8, do: "fault", device: "pair 3", fault: "loses-power-unnoticed", for: 10 }
  - { at: 29.1, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 29.1, do: "read", sensor: "shelly:pair 0:100", value: 21.2 }
  - { at: 30.6, do: "publish", topic: "heating/Bath_2/set/target", payload: "30" }
  - { at: 30.9, do: "read", sensor: "shelly:pair 0:100", value: 20.2 }
  - { at: 31.3, do: "fault", device: "pair 0", fault: "loses-network", for: 6.5 }
  - { at: 31.7, do: "read", sensor: "shelly:pair 0:100", value: 21.2 }
  - { at: 32.2, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 32.2, do: "read", sensor: "topic:sensors/2/temperature", value: 17 }
  - { at: 32.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 32.6, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 32.6, do: "read", sensor: "shelly:pair 1:100", value: 20 }
  - { at: 33.1, do: "fault", device: "pair 1", fault: "loses-switching", for: 12 }
  - { at: 33.2, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 33.2, do: "read", sensor: "shelly:pair 3:100", value: 19.9 }
  - { at: 33.2, do: "publish", topic: "sensors/7/temperature", payload: "19.9" }
  - { at: 33.7, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 33.7, do: "read", sensor: "shelly:pair 2:100", value: 25.61 }
  - { at: 33.7, do: "read", sensor: "shelly:pair 2:100", value: 30.01 }
  - { at: 33.7, do: "read", sensor: "topic:sensors/5/temperature", value: 25.61 }
  - { at: 33.7, do: "publish", topic: "sensors/5/temperature", payload: "30.01" }
  - { at: 34.4, do: "fault", device: "pair 1", fault: "goes-silent", for: 6.5 }
  - { at: 34.8, do: "read", sensor: "topic:sensors/2/temperature", value: 20.2 }
  - { at: 35.4, do: "fault", device: "pair 3", fault: "loses-power-unnoticed", for: 6.5 }
  - { at: 35.8, do: "read", sensor: "shelly:pair 3:100", value: 15.7 }
  - { at: 35.8, do: "read", sensor: "topic:sensors/7/temperature", value: 15.7 }
  - { at: 35.9, do: "read", sensor: "shelly:pair 2:100", value: 29.01 }
  - { at: 35.9, do: "publish", topic: "sensors/5/temperature", payload: "29.01" }
  - { at: 36.1, do: "read", sensor: "shelly:pair 0:100", value: 16 }
  - { at: 36.3, do: "read", sensor: "shelly:pair 3:100", value: 17.5 }
  - { at: 37.4, do: "read", sensor: "shelly:pair 2:100", value: 15.7 }
  - { at: 37.9, do: "fault", device: "pair 2", fault: "loses-switching", for: 10.5 }
  - { at: 37.9, do: "fault", device: "pair 3", fault: "reboots-unnoticed", for: 1.5 }
  - { at: 38.5, do: "fault", device: "pair 3", fault: "reboots", for: 0.3 }
  - { at: 38.6, do: "publish", topic: "heating/loft/set/mode", payload: "off", retain: true }
  - { at: 38.7, do: "publish", topic: "pair 3/online", payload: "false", retain: true }
  - { at: 38.9, do: "read", sensor: "shelly:pair 3:100", value: 16 }
  - { at: 39.1, do: "read", sensor: "shelly:pair 3:100", value: 20.2 }
  - { at: 40.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear", retain: true }
  - { at: 40.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 40.5, do: "read", sensor: "shelly:pair 0:100", value: 30.01 }
  - { at: 40.8, do: "read", sensor: "shelly:pair 2:100", value: 29 }
  - { at: 40.8, do: "read", sensor: "topic:sensors/5/temperature", value: 29 }
  - { at: 41.2, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 41.2, do: "read", sensor: "shelly:pair 0:100", value: 21.2 }
  - { at: 41.3, do: "switch", zone: "0", on: true }
  - { at: 41.6, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 42.7, do: "read", sensor: "shelly:pair 0:100", value: 29.01 }
  - { at: 43, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 43, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 43, do: "read", sensor: "shelly:pair 2:100", value: 30.01 }
  - { at: 43, do: "read", sensor: "topic:sensors/5/temperature", value: 30.01 }
  - { at: 43.4, do: "fault", device: "pair 0", fault: "goes-silent", for: 6.5 }
  - { at: 43.8, do: "read", sensor: "shelly:pair 0:100", value: 18.5 }
  - { at: 44.3, do: "publish", topic: "doors/2", payload: "0", retain: true }
  - { at: 44.3, do: "read", sensor: "topic:sensors/2/temperature", value: 17 }
  - { at: 44.8, do: "read", sensor: "shelly:pair 0:100", value: 29.01 }
  - { at: 45.2, do: "read", sensor: "shelly:pair 2:100", value: 29.01 }
  - { at: 45.2, do: "read", sensor: "topic:sensors/5/temperature", value: 29.01 }
  - { at: 45.3, do: "publish", topic: "zigbee2mqtt/window 7", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 45.3, do: "read", sensor: "shelly:pair 3:100", value: 16.7, quietly: true }
  - { at: 45.3, do: "publish", topic: "sensors/7/temperature", payload: " 16.7\n" }
  - { at: 46.5, do: "fault", device: "pair 1", fault: "loses-replies", for: 6.5 }
  - { at: 46.5, do: "read", sensor: "shelly:pair 3:100", value: 17, quietly: true }
  - { at: 46.9, do: "read", sensor: "topic:sensors/2/temperature", value: 17 }
  - { at: 47, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":16,\"duration\":\"720h\",\"note\":\"for a guest\"}", retain: true }
  - { at: 47.3, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 47.3, do: "publish", topic: "zigbee2mqtt/Room 3", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 47.3, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 47.3, do: "read", sensor: "shelly:pair 1:100", value: 30.01, quietly: true }
  - { at: 48, do: "fault", device: "pair 2", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 48.3, do: "publish", topic: "pair 3/online", payload: "false", retain: true }
  - { at: 48.7, do: "fault", device: "pair 3", fault: "refuses-switching", for: 6.5 }
  - { at: 49.1, do: "read", sensor: "shelly:pair 3:100", value: 20.5 }
  - { at: 49.2, do: "read", sensor: "shelly:pair 0:100", value: 29 }
  - { at: 49.5, do: "read", sensor: "shelly:pair 1:100", value: 29.01 }
  - { at: 50.2, do: "read", sensor: "topic:sensors/5/temperature", value: 2 }
  - { at: 50.6, do: "read", sensor: "shelly:pair 2:100", value: 20.2 }
  - { at: 51.1, do: "publish", topic: "pair 1/online", payload: "false", retain: true }
  - { at: 51.4, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 51.4, do: "read", sensor: "shelly:pair 0:100", value: 17 }
  - { at: 51.6, do: "read", sensor: "shelly:pair 1:100", value: 19.5 }
  - { at: 52.4, do: "read", sensor: "shelly:pair 2:100", value: 29 }
  - { at: 52.4, do: "read", sensor: "topic:sensors/5/temperature", value: 29 }
  - { at: 52.8, do: "fault", device: "pair 2", fault: "repeats-messages", for: 6.5 }
