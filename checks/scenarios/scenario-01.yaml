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
        - topic: contacts/front door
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
        - topic: contacts/2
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
          field: contact
          open: false
          closed: true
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
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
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
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
        - topic: contacts/front door
          open: closed
          closed: open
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
  - { at: -1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":9,\"floor.temp\":19.5,\"window\":\"SHUT\"}", retain: true }
  - { at: -1, do: "publish", topic: "heating/kids-room/set/target", payload: "28", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/Room 5", payload: "{\"temperature\":9}", retain: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"floor.temp\":9,\"window\":\"SHUT\"}", retain: true }
  - { at: -1, do: "publish", topic: "heating/WC/set/mode", payload: "off", retain: true }
  - { at: 0, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 18 }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 16.7 }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:101", value: 16.7 }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/mode", payload: "off" }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 14.99 }
  - { at: 0, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto", retain: true }
  - { at: 0, do: "publish", topic: "heating/kids-room/set/override", payload: "clear", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:4", value: 20 }
  - { at: 0, do: "read", sensor: "shelly:manifold:104", value: 20 }
  - { at: 0, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 0, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 0, do: "read", sensor: "topic:sensors/6/temperature", value: 20.5 }
  - { at: 0, do: "publish", topic: "heating/WC/set/mode", payload: "auto", retain: true }
  - { at: 0, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:7", value: 20.01 }
  - { at: 0.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: true }
  - { at: 0.3, do: "read", sensor: "shelly:manifold:104", value: 20 }
  - { at: 2.2, do: "fault", device: "house/Bath_2 floor/relay", fault: "contradicts-itself", for: 6.5 }
  - { at: 2.2, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 15.99 }
  - { at: 2.2, do: "read", sensor: "shelly:manifold:7", value: 19.01 }
  - { at: 2.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: "18" }
  - { at: 2.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 8 }
  - { at: 2.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 8 }
  - { at: 2.6, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 17.2 }
  - { at: 2.6, do: "read", sensor: "shelly:house/Probes:101", value: 17.2 }
  - { at: 2.6, do: "read", sensor: "shelly:manifold:104", value: 15.99 }
  - { at: 2.6, do: "publish", topic: "heating/0/set/mode", payload: "off" }
  - { at: 4, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 21.5 }
  - { at: 4, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 21.5 }
  - { at: 4.2, do: "publish", topic: "heating/WC/set/mode", payload: "off" }
  - { at: 4.6, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 4.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 4.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 21.2 }
  - { at: 4.6, do: "read", sensor: "shelly:shellyhtg3-2:0", value: null }
  - { at: 5.1, do: "read", sensor: "shelly:manifold:103", value: null }
  - { at: 5.4, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 45 }
  - { at: 5.9, do: "read", sensor: "shelly:manifold:104", value: 15.99 }
  - { at: 6.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 6.2, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 6.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":19.5,\"window\":\"SHUT\",\"floor.temp\":19.5}", retain: true }
  - { at: 6.2, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 19.5 }
  - { at: 6.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 6.2, do: "publish", topic: "contacts/front door", payload: "closed" }
  - { at: 6.4, do: "read", sensor: "shelly:manifold:7", value: 14.99 }
  - { at: 6.8, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 15.7 }
  - { at: 6.8, do: "read", sensor: "shelly:house/Probes:101", value: 15.7 }
  - { at: 6.8, do: "fault", device: "house/Bath_2 floor/relay", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 6.8, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 16 }
  - { at: 7, do: "status" }
  - { at: 7.6, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 7.6, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 8.1, do: "read", sensor: "shelly:manifold:104", value: 15.99 }
  - { at: 8.4, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 8.4, do: "read", sensor: "topic:sensors/6/temperature", value: 19.5 }
  - { at: 8.6, do: "read", sensor: "shelly:manifold:7", value: 19 }
  - { at: 8.7, do: "publish", topic: "contacts/front door", payload: "ajar", retain: true }
  - { at: 9, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 9, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 9, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 18 }
  - { at: 9.1, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:20\":{\"id\":0,\"output\":false}}}" }
  - { at: 10.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 10.3, do: "read", sensor: "shelly:manifold:4", value: 18 }
  - { at: 10.3, do: "read", sensor: "shelly:manifold:104", value: 18 }
  - { at: 10.3, do: "publish", topic: "heating/kids-room/set/override", payload: "{\"target\":30,\"duration\":\"6500ms\",\"note\":\"for a guest\"}" }
  - { at: 10.6, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}" }
  - { at: 10.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 10.6, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 10.6, do: "read", sensor: "topic:sensors/6/temperature", value: 19.5 }
  - { at: 10.8, do: "publish", topic: "heating/WC/set/mode", payload: "auto", retain: true }
  - { at: 10.8, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 10.8, do: "read", sensor: "shelly:manifold:7", value: 21.2 }
  - { at: 11.2, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:manifold:103", value: 18 }
  - { at: 11.2, do: "publish", topic: "doors/3", payload: "1" }
  - { at: 11.2, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 11.9, do: "switch", zone: "hall-2", on: true }
  - { at: 12.1, do: "publish", topic: "zigbee2mqtt/Room 1", payload: "{\"temperature\":20.2}" }
  - { at: 12.1, do: "read", sensor: "shelly:house/Probes:101", value: 20.2 }
  - { at: 12.2, do: "publish", topic: "shellyhtg3-2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"humidity:0\":{\"rh\":19}}}" }
  - { at: 12.8, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 13.1, do: "publish", topic: "sensors/6/temperature", payload: "{\"temperature\":15}" }
  - { at: 13.6, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 13.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 13.6, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 18.5 }
  - { at: 13.8, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":26,\"duration\":\"1.5h\",\"note\":\"for a guest\"}" }
  - { at: 13.8, do: "publish", topic: "house/WC floor/relay/online", payload: "false", retain: true }
  - { at: 13.9, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: -99.5 }
  - { at: 14.3, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 18.41 }
  - { at: 14.3, do: "read", sensor: "shelly:house/Probes:101", value: 18.41 }
  - { at: 15, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 15, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 15, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 19.5 }
  - { at: 15, do: "publish", topic: "zigbee2mqtt/Room 5", payload: "{\"temperature\":19.5}" }
  - { at: 15.3, do: "publish", topic: "heating/kids-room/set/override", payload: "{\"target\":24,\"duration\":\"721h\"}" }
  - { at: 15.3, do: "publish", topic: "heating/kids-room/set/override", payload: "{\"target\":24,\"duration\":\"721h\"}" }
  - { at: 16, do: "publish", topic: "doors/3", payload: "0" }
  - { at: 16.4, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-network", for: 6 }
  - { at: 16.9, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 85 }
  - { at: 16.9, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 85 }
  - { at: 17, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-power-unnoticed", for: 0.3 }
  - { at: 17.2, do: "fault", device: "manifold/2", fault: "reboots-unnoticed", for: 0.3 }
  - { at: 17.6, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 22.7 }
  - { at: 17.6, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 22.7 }
  - { at: 17.8, do: "publish", topic: "shellyhtg3-2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":30.01,\"tF\":70}}}" }
  - { at: 17.8, do: "publish", topic: "contacts/2", payload: "open", retain: true }
  - { at: 17.8, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 23 }
  - { at: 17.8, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 23 }
  - { at: 18.1, do: "publish", topic: "contacts/2", payload: "null", retain: true }
  - { at: 18.2, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}" }
  - { at: 19, do: "switch", zone: "0", on: false }
  - { at: 19.1, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 19.1, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 19.1, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 19.1, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 27.01 }
  - { at: 19.2, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 18.4 }
  - { at: 19.2, do: "read", sensor: "shelly:house/Probes:101", value: 18.4 }
  - { at: 19.7, do: "publish", topic: "heating/kids-room/set/override", payload: "clear", retain: true }
  - { at: 19.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 19.7, do: "publish", topic: "heating/kids-room/set/mode", payload: " away\n" }
  - { at: 19.7, do: "publish", topic: "heating/kids-room/set/override", payload: "{\"target\":17.55,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 19.8, do: "read", sensor: "shelly:manifold:7", value: 21.2 }
  - { at: 20.4, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 20.4, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 20.4, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 20.4, do: "read", sensor: "shelly:manifold:103", value: 18.5 }
  - { at: 20.9, do: "fault", device: "house/study floor/relay", fault: "loses-replies", for: 7.5 }
  - { at: 21.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 21.2, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 21.2, do: "read", sensor: "topic:sensors/6/temperature", value: 20.5 }
  - { at: 21.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 24.51 }
  - { at: 21.4, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 21.4, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":24,\"duration\":\"200ms\",\"note\":\"for a guest\"}", retain: true }
  - { at: 22.2, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 22.2, do: "publish", topic: "shellyhtg3-2/status/temperature:0", payload: "{\"tC\":18.5,\"tF\":70}" }
  - { at: 22.2, do: "publish", topic: "contacts/2", payload: "open" }
  - { at: 22.8, do: "publish", topic: "house/WC floor/relay/online", payload: "false", retain: true }
  - { at: 23, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 23, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 23, do: "publish", topic: "heating/loft/set/mode", payload: " away\n" }
  - { at: 23, do: "publish", topic: "heating/loft/set/target", payload: "26", retain: true }
  - { at: 23.6, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"battery\":50}" }
  - { at: 24.5, do: "publish", topic: "heating/kids-room/set/override", payload: "{\"target\":true}" }
  - { at: 24.5, do: "read", sensor: "topic:sensors/6/temperature", value: "18" }
  - { at: 24.7, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":17.55,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 25, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 25.2, do: "publish", topic: "heating/loft/set/mode", payload: "heat" }
  - { at: 25.8, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 24.5 }
  - { at: 26.4, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 26.7, do: "publish", topic: "heating/kids-room/set/mode", payload: "away" }
  - { at: 26.9, do: "publish", topic: "contacts/2", payload: "closed" }
  - { at: 28, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 28, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 28, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 28, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 18.5 }
  - { at: 28.8, do: "read", sensor: "shelly:manifold:7", value: 18.5 }
  - { at: 29.1, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 29.1, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 29.1, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 18.5 }
  - { at: 29.2, do: "read", sensor: "topic:sensors/6/temperature", value: [ 18 ] }
  - { at: 29.5, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 30.1, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 20.2 }
  - { at: 30.1, do: "read", sensor: "shelly:house/Probes:101", value: 20.2 }
  - { at: 30.1, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 14.99 }
  - { at: 30.1, do: "read", sensor: "shelly:house/Probes:101", value: 14.99 }
  - { at: 30.6, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 30.6, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 30.6, do: "read", sensor: "shelly:manifold:103", value: 17 }
  - { at: 30.9, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:0\":null}}" }
  - { at: 31.1, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto", retain: true }
  - { at: 31.1, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 31.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 31.1, do: "read", sensor: "shelly:manifold:4", value: 16 }
  - { at: 31.1, do: "read", sensor: "shelly:manifold:104", value: 16 }
  - { at: 31.7, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 31.7, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 31.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 31.7, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 31.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 31.7, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 14.99 }
  - { at: 31.7, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 14.99 }
  - { at: 31.7, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 31.7, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 31.7, do: "read", sensor: "topic:sensors/6/temperature", value: 19.5 }
  - { at: 32, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 32.3, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 15.49 }
  - { at: 32.3, do: "read", sensor: "shelly:house/Probes:101", value: 15.49 }
  - { at: 32.8, do: "read", sensor: "shelly:manifold:103", value: 20.29 }
  - { at: 33.1, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 33.9, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 15.99 }
  - { at: 33.9, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 15.99 }
  - { at: 34, do: "publish", topic: "heating/0/set/mode", payload: "off" }
  - { at: 34, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":24,\"duration\":\"6500ms\",\"note\":\"for a guest\"}", retain: true }
  - { at: 34.1, do: "publish", topic: "manifold/2/online", payload: "false", retain: true }
  - { at: 34.8, do: "publish", topic: "house/Bath_2 floor/relay/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:20\":{\"id\":0,\"output\":false}}}" }
  - { at: 34.8, do: "read", sensor: "shelly:manifold:7", value: 21.2 }
  - { at: 35.1, do: "publish", topic: "doors/3", payload: "1" }
  - { at: 35.4, do: "publish", topic: "doors/3", payload: "0" }
  - { at: 36.5, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:0\":{\"apower\":12.5}}}" }
  - { at: 36.5, do: "publish", topic: "zigbee2mqtt/Room 5", payload: "{\"temperature\":2}" }
  - { at: 36.8, do: "read", sensor: "shelly:manifold:7", value: 18.5 }
  - { at: 37, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 14.99 }
  - { at: 37, do: "read", sensor: "shelly:house/Probes:101", value: 14.99 }
  - { at: 37.3, do: "read", sensor: "shelly:manifold:103", value: 20.3 }
  - { at: 38.2, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 18 }
  - { at: 38.7, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 16 }
  - { at: 38.7, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 16 }
  - { at: 38.8, do: "read", sensor: "shelly:manifold:7", value: 15.99 }
  - { at: 39, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 39, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 39, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 18.5 }
  - { at: 39.2, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 15.5 }
  - { at: 39.2, do: "read", sensor: "shelly:house/Probes:101", value: 15.5 }
  - { at: 39.5, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 39.5, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 39.5, do: "read", sensor: "shelly:manifold:103", value: 18 }
  - { at: 40.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 40.1, do: "read", sensor: "shelly:manifold:4", value: 16 }
  - { at: 40.1, do: "read", sensor: "shelly:manifold:104", value: 16 }
  - { at: 40.4, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":5,\"duration\":\"1.5h\",\"note\":\"for a guest\"}", retain: true }
  - { at: 40.6, do: "fault", device: "manifold/2", fault: "refuses-switching", for: 15 }
  - { at: 40.9, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 40.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 40.9, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 40.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"floor.temp\":22.7}" }
  - { at: 40.9, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 22.7 }
  - { at: 40.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":19.5,\"window\":\"OPEN\",\"floor.temp\":14.99}" }
  - { at: 40.9, do: "publish", topic: "zigbee2mqtt/Room 5", payload: "{\"temperature\":14.99}" }
  - { at: 41.4, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 20.2 }
  - { at: 41.4, do: "read", sensor: "shelly:house/Probes:101", value: 20.2 }
  - { at: 41.7, do: "read", sensor: "shelly:manifold:103", value: 20.29 }
  - { at: 42.6, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 42.6, do: "publish", topic: "heating/hall-2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 42.6, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 30.01 }
  - { at: 42.6, do: "publish", topic: "heating/0/set/mode", payload: "auto" }
  - { at: 42.6, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 42.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 42.6, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 42.6, do: "read", sensor: "topic:sensors/6/temperature", value: 23.7 }
  - { at: 42.6, do: "read", sensor: "topic:sensors/6/temperature", value: 14.99 }
  - { at: 43.1, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: -30.01 }
  - { at: 43.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":19.5,\"floor.temp\":15.99,\"window\":\"SHUT\"}" }
  - { at: 43.1, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 15.99 }
  - { at: 43.5, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 2 }
  - { at: 43.5, do: "publish", topic: "heating/WC/set/mode", payload: "away" }
  - { at: 43.5, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":17.55,\"duration\":\"6500ms\",\"note\":\"for a guest\"}" }
  - { at: 43.6, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-power", for: 6.5 }
  - { at: 43.8, do: "publish", topic: "house/Bath_2 floor/relay/online", payload: "false", retain: true }
  - { at: 44, do: "read", sensor: "topic:zigbee2mqtt/Room 1#temperature", value: 17.2 }
  - { at: 44, do: "read", sensor: "shelly:house/Probes:101", value: 17.2 }
  - { at: 44.3, do: "publish", topic: "heating/study/set/mode", payload: " away\n" }
  - { at: 44.8, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 29.01 }
  - { at: 44.8, do: "read", sensor: "topic:sensors/6/temperature", value: 15.99 }
  - { at: 45.5, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 30 }
  - { at: 45.5, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 30 }
  - { at: 46.3, do: "publish", topic: "heating/WC/set/mode", payload: "off" }
  - { at: 46.5, do: "read", sensor: "shelly:manifold:103", value: 20.3 }
  - { at: 46.5, do: "publish", topic: "heating/WC/set/mode", payload: "auto" }
  - { at: 46.6, do: "publish", topic: "heating/WC/set/mode", payload: "auto" }
  - { at: 47.6, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 47.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"floor.temp\":16}" }
  - { at: 47.7, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 16 }
  - { at: 47.8, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"note\":\"for a guest\"}" }
  - { at: 47.8, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 15.99 }
  - { at: 48.5, do: "publish", topic: "heating/WC/set/mode", payload: " away\n" }
  - { at: 48.7, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 48.7, do: "publish", topic: "doors/3", payload: "0", retain: true }
  - { at: 48.7, do: "publish", topic: "zigbee2mqtt/window 3", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 48.7, do: "read", sensor: "shelly:manifold:103", value: 17 }
  - { at: 48.8, do: "network-outage", for: 0.2 }
  - { at: 49, do: "read", sensor: "shelly:manifold:103", value: 85 }
  - { at: 49.8, do: "read", sensor: "topic:sensors/6/temperature", value: 16 }
  - { at: 49.9, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 49.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 49.9, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 49.9, do: "read", sensor: "topic:zigbee2mqtt/landing#floor.temp", value: 19.5 }
  - { at: 49.9, do: "read", sensor: "topic:zigbee2mqtt/Room 5#temperature", value: 19.5 }
  - { at: 49.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 49.9, do: "publish", topic: "contacts/front door", payload: "closed" }
  - { at: 50, do: "read", sensor: "shelly:shellyhtg3-2:0", value: 29 }
  - { at: 50.3, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 50.3, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 50.3, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 50.3, do: "read", sensor: "topic:zigbee2mqtt/landing#temperature", value: 18.5 }
  - { at: 51.2, do: "read", sensor: "shelly:manifold:103", value: 2 }
  - { at: 51.4, do: "read", sensor: "shelly:manifold:103", value: 2 }
  - { at: 52, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 52, do: "publish", topic: "doors/6", payload: "0", retain: true }
  - { at: 52, do: "read", sensor: "topic:sensors/6/temperature", value: 24 }
  - { at: 52, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":24,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 52.2, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 52.2, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 52.2, do: "publish", topic: "shellyhtg3-2/status/temperature:0", payload: "{\"tC\":17,\"tF\":70}" }
  - { at: 52.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"temperature\":21.5,\"floor.temp\":19.5,\"window\":\"SHUT\"}" }
  - { at: 52.4, do: "publish", topic: "heating/loft/set/target", payload: "5" }
  - { at: 52.9, do: "publish", topic: "heating/WC/set/mode", payload: "auto" }
  - { at: 52.9, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 52.9, do: "read", sensor: "shelly:manifold:7", value: 18.5 }
