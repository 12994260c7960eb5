version: 1
house:
  timezone: Australia/Sydney
  defaults:
    min_on: 8000ms
    min_off: 0s
    poll_interval: 6s
    max_jump: 100
    fallback_duty: 0.3
    fallback_period: 12s
    max_on_rest: 5s
    max_temperature: 27
    frost_temperature: 0
    away_target: 23.5
    override_duration: 4s
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: house/Probes
          channel: 110
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: doors/0
          open: 1
          closed: "0"
        - topic: zigbee2mqtt/window 0
          field: contact
          open: false
          closed: true
      min_on: 0s
      relay_timer: 24s
      fallback_duty: 0
      max_on: 7s
      release_band: 0.1
      away_target: 17
      override_duration: 720h
    - name: Bath_2
      target: 20
      sensors:
        - shelly: house/Probes
          channel: 101
      relay:
        shelly: manifold
        channel: 1
      schedule:
        - from: 09:30
          to: 11:00
          target: 16
      hysteresis: 0.2
      min_off: 6s
      poll_interval: 6s
      fallback_duty: 0.5
      fallback_period: 9s
      max_on: 7s
      max_on_rest: 3s
      frost_temperature: 15
    - name: hall-2
      target: 21.5
      sensors:
        - topic: zigbee2mqtt/Room 2
          field: temperature
        - shelly: manifold
          channel: 102
      relay:
        shelly: manifold
        channel: 2
      hysteresis: 0.5
      min_on: 0s
      min_off: 6s
      jump_confirm: 5s
      max_on: 7s
    - name: study
      target: 20
      sensors:
        - shelly: shellyhtg3-3
          channel: 0
      relay:
        shelly: manifold
        channel: 3
      windows:
        - topic: contacts/3
      hysteresis: 0.05
      poll_interval: 3s
      fallback_period: 12s
      max_on: 7s
      max_on_rest: 7s
    - name: kids-room
      target: 20
      sensors:
        - topic: sensors/4/temperature
      relay:
        shelly: house/kids-room floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 4
          field: contact
          open: false
          closed: true
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      hysteresis: 0.2
      relay_timer: 1.5h
      release_band: 2.5
    - name: loft
      target: 20
      sensors:
        - shelly: manifold
          channel: 105
      relay:
        shelly: manifold/2
        channel: 1
      windows:
        - topic: zigbee2mqtt/landing
          field: window
          open: OPEN
          closed: SHUT
      schedule:
        - days:
            - mon
          from: 10:30
          to: 11:30
          target: 25
      min_on: 6s
      fallback_duty: 0.3
      max_on: 168h
      max_temperature: 20
      frost_temperature: 12
      release_band: 0.1
    - name: "0"
      target: 21.5
      sensors:
        - shelly: house/Probes
          channel: 110
        - topic: zigbee2mqtt/Room 6
          field: temperature
        - shelly: shellyhtg3-6
          channel: 0
      relay:
        shelly: manifold/2
        channel: 2
      windows:
        - topic: contacts/front door
      schedule:
        - days:
            - sun
          from: 12:00
          to: 11:00
          target: 25
      hysteresis: 1
      fallback_duty: 0.5
      max_temperature: 23.5
      override_duration: 4s
    - name: WC
      target: 20
      sensors:
        - shelly: manifold
          channel: 7
        - shelly: manifold
          channel: 107
      relay:
        shelly: manifold/2
        channel: 3
      windows:
        - topic: contacts/front door
      jump_confirm: 5s
      max_on_rest: 7s
clock: 2027-01-17T23:59:44.100Z
seconds: 60
events:
  - { at: -1, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":9}", retain: true }
  - { at: -1, do: "publish", topic: "heating/study/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/kids-room/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/loft/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: -1, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: 0, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:110", value: 18 }
  - { at: 0, do: "publish", topic: "doors/0", payload: "1" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall-2/set/override", payload: "clear" }
  - { at: 0, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.5 }
  - { at: 0, do: "read", sensor: "shelly:manifold:102", value: 18.5 }
  - { at: 0, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 17 }
  - { at: 0, do: "publish", topic: "contacts/3", payload: "open" }
  - { at: 0, do: "publish", topic: "heating/loft/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "heating/loft/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 0, do: "read", sensor: "shelly:manifold:105", value: 20.01 }
  - { at: 0.3, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 85 }
  - { at: 2.2, do: "read", sensor: "shelly:manifold:105", value: 19.91 }
  - { at: 2.9, do: "read", sensor: "shelly:house/Probes:110", value: null }
  - { at: 2.9, do: "publish", topic: "heating/study/set/target", payload: "26", retain: true }
  - { at: 3.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 85 }
  - { at: 3.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 85.024 }
  - { at: 3.8, do: "restart", signal: "SIGTERM", for: 2 }
  - { at: 4.5, do: "publish", topic: "contacts/front door", payload: "open" }
  - { at: 5, do: "read", sensor: "shelly:manifold:105", value: 34 }
  - { at: 5.1, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 5.1, do: "publish", topic: "contacts/3", payload: "closed" }
  - { at: 5.2, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 5.4, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 20 }
  - { at: 5.4, do: "read", sensor: "shelly:manifold:102", value: 20 }
  - { at: 5.7, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: "18" }
  - { at: 5.9, do: "publish", topic: "heating/0/set/mode", payload: "away" }
  - { at: 5.9, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: "18" }
  - { at: 7.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 7.3, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}" }
  - { at: 7.3, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 7.3, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 7.3, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 18.5 }
  - { at: 8, do: "read", sensor: "shelly:manifold:105", value: 85 }
  - { at: 8.6, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 20.01 }
  - { at: 8.9, do: "publish", topic: "heating/kids-room/set/mode", payload: " away\n", retain: true }
  - { at: 9.3, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 21.2 }
  - { at: 9.4, do: "read", sensor: "shelly:manifold:105", value: 19.9 }
  - { at: 9.5, do: "publish", topic: "doors/0", payload: "0" }
  - { at: 10.5, do: "publish", topic: "contacts/front door", payload: "" }
  - { at: 10.8, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"temperature:102\":{\"tF\":50}}}" }
  - { at: 10.9, do: "publish", topic: "heating/0/set/mode", payload: "auto", retain: true }
  - { at: 11.2, do: "read", sensor: "shelly:house/Probes:101", value: 17 }
  - { at: 11.5, do: "read", sensor: "shelly:house/Probes:101", value: 85 }
  - { at: 11.6, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 11.6, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 11.6, do: "read", sensor: "shelly:manifold:105", value: 17 }
  - { at: 11.6, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 11.7, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 11.7, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 11.7, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 11.7, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 11.7, do: "read", sensor: "shelly:house/Probes:110", value: 27.01 }
  - { at: 11.7, do: "publish", topic: "heating/study/set/mode", payload: "off" }
  - { at: 11.9, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto" }
  - { at: 12, do: "publish", topic: "heating/study/set/mode", payload: "auto" }
  - { at: 12, do: "read", sensor: "shelly:manifold:105", value: 34 }
  - { at: 13, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 20 }
  - { at: 13, do: "read", sensor: "shelly:manifold:102", value: 20 }
  - { at: 13.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}" }
  - { at: 13.3, do: "read", sensor: "shelly:manifold:102", value: -99.5 }
  - { at: 13.6, do: "read", sensor: "shelly:house/Probes:101", value: 85 }
  - { at: 13.6, do: "read", sensor: "shelly:house/Probes:101", value: 8 }
  - { at: 13.9, do: "read", sensor: "shelly:house/Probes:110", value: 26.91 }
  - { at: 14, do: "publish", topic: "heating/loft/set/target", payload: "1e999", retain: true }
  - { at: 14.2, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 14.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 14.2, do: "publish", topic: "heating/kids-room/set/mode", payload: "off", retain: true }
  - { at: 14.2, do: "publish", topic: "sensors/4/temperature", payload: " -0.01\n" }
  - { at: 14.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 14.2, do: "read", sensor: "shelly:house/Probes:110", value: 22.7 }
  - { at: 14.2, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 22.7 }
  - { at: 14.2, do: "read", sensor: "shelly:shellyhtg3-6:0", value: 22.7 }
  - { at: 14.2, do: "publish", topic: "heating/0/set/target", payload: "30" }
  - { at: 14.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 14.2, do: "read", sensor: "shelly:manifold:7", value: 18.5 }
  - { at: 14.2, do: "read", sensor: "shelly:manifold:107", value: 18.5 }
  - { at: 14.2, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":30,\"duration\":\"3s\",\"note\":\"for a guest\"}", retain: true }
  - { at: 15.3, do: "publish", topic: "heating/hall-2/set/mode", payload: "away" }
  - { at: 15.8, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 15.8, do: "read", sensor: "shelly:house/Probes:101", value: 27.01 }
  - { at: 16.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 16.4, do: "read", sensor: "topic:sensors/4/temperature", value: 2.49 }
  - { at: 16.6, do: "read", sensor: "shelly:house/Probes:101", value: 85 }
  - { at: 16.8, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 17, do: "publish", topic: "manifold/2/status/switch:3", payload: "{\"id\":3,\"output\":true}" }
  - { at: 17.1, do: "read", sensor: "shelly:house/Probes:110", value: 85 }
  - { at: 17.5, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.5 }
  - { at: 17.5, do: "read", sensor: "shelly:manifold:102", value: -40.5 }
  - { at: 17.5, do: "read", sensor: "shelly:manifold:102", value: 18.5 }
  - { at: 17.8, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 17.8, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 17.8, do: "publish", topic: "heating/study/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 17.8, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 27.01 }
  - { at: 18, do: "read", sensor: "shelly:house/Probes:101", value: 26.01 }
  - { at: 18.4, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 18.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 18.4, do: "read", sensor: "shelly:manifold:105", value: 18.5 }
  - { at: 18.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 18.5, do: "publish", topic: "heating/0/set/override", payload: "clear", retain: true }
  - { at: 18.7, do: "publish", topic: "sensors/4/temperature", payload: " 17.25\n" }
  - { at: 18.8, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":16,\"note\":\"for a guest\"}" }
  - { at: 19.3, do: "read", sensor: "shelly:house/Probes:110", value: 26.9 }
  - { at: 19.7, do: "fault", device: "manifold", fault: "loses-power", for: 5.5 }
  - { at: 20, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 23 }
  - { at: 20, do: "read", sensor: "shelly:manifold:102", value: 23 }
  - { at: 20, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 26.01 }
  - { at: 20.3, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 20.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 20.6, do: "read", sensor: "shelly:house/Probes:101", value: 8 }
  - { at: 20.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 20.7, do: "publish", topic: "manifold/2/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:1\":null}}" }
  - { at: 20.9, do: "read", sensor: "topic:sensors/4/temperature", value: 2.5 }
  - { at: 21, do: "read", sensor: "shelly:house/Probes:101", value: 26 }
  - { at: 21.5, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 21.5, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 21.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 21.5, do: "read", sensor: "shelly:house/Probes:110", value: 18.5 }
  - { at: 21.8, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 22, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 85 }
  - { at: 22, do: "publish", topic: "shellyhtg3-3/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"temperature:0\":{\"tF\":50}}}" }
  - { at: 22.5, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 22.9, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}" }
  - { at: 22.9, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 22.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 22.9, do: "read", sensor: "shelly:manifold:7", value: 18 }
  - { at: 22.9, do: "read", sensor: "shelly:manifold:107", value: 18 }
  - { at: 23.1, do: "publish", topic: "heating/kids-room/set/mode", payload: "auto" }
  - { at: 23.1, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 23.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 23.1, do: "publish", topic: "heating/kids-room/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 23.1, do: "read", sensor: "topic:sensors/4/temperature", value: 27.01 }
  - { at: 23.2, do: "read", sensor: "shelly:house/Probes:101", value: 26 }
  - { at: 23.2, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 23.2, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 23.2, do: "read", sensor: "shelly:house/Probes:110", value: 19.5 }
  - { at: 23.2, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 19.5 }
  - { at: 23.2, do: "publish", topic: "shellyhtg3-6/status/temperature:0", payload: "{\"tC\":19.5,\"tF\":70}" }
  - { at: 23.2, do: "publish", topic: "heating/0/set/target", payload: "30", retain: true }
  - { at: 23.2, do: "read", sensor: "shelly:manifold:7", value: -99.5 }
  - { at: 24.2, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 26 }
  - { at: 25.1, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 25.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 25.1, do: "read", sensor: "shelly:manifold:105", value: 18.5 }
  - { at: 25.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 25.2, do: "read", sensor: "shelly:manifold:107", value: null }
  - { at: 25.3, do: "read", sensor: "topic:sensors/4/temperature", value: 24.51 }
  - { at: 25.4, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 25.4, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 25.4, do: "read", sensor: "shelly:house/Probes:101", value: 27.01 }
  - { at: 25.5, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 26.4, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 26.4, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 26.4, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 21.2 }
  - { at: 26.8, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"temperature:110\":{\"tF\":50}}}" }
  - { at: 27.3, do: "read", sensor: "shelly:manifold:105", value: 19.91 }
  - { at: 27.4, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"temperature:114\":{\"id\":107,\"tC\":9}}}" }
  - { at: 27.6, do: "read", sensor: "shelly:house/Probes:101", value: 26.01 }
  - { at: 27.7, do: "switch", zone: "kids-room", on: false }
  - { at: 28.2, do: "publish", topic: "heating/hall-2/set/mode", payload: "off", retain: true }
  - { at: 28.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: -0.01 }
  - { at: 28.2, do: "read", sensor: "shelly:manifold:102", value: -0.01 }
  - { at: 28.5, do: "read", sensor: "shelly:house/Probes:110", value: -1 }
  - { at: 28.5, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":-1}" }
  - { at: 28.5, do: "publish", topic: "shellyhtg3-6/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":-1,\"tF\":70}}}" }
  - { at: 28.6, do: "fault", device: "manifold", fault: "loses-network", for: 5.5 }
  - { at: 28.9, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 21.5 }
  - { at: 29.5, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}" }
  - { at: 29.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 29.6, do: "publish", topic: "heating/WC/set/mode", payload: "off", retain: true }
  - { at: 29.6, do: "publish", topic: "heating/WC/set/target", payload: "30" }
  - { at: 29.9, do: "read", sensor: "topic:sensors/4/temperature", value: 24.5 }
  - { at: 30.4, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 0.99 }
  - { at: 30.4, do: "read", sensor: "shelly:manifold:102", value: 0.99 }
  - { at: 30.5, do: "read", sensor: "shelly:house/Probes:101", value: 25.964 }
  - { at: 31.7, do: "publish", topic: "heating/loft/set/override", payload: "clear", retain: true }
  - { at: 31.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 31.7, do: "read", sensor: "shelly:manifold:105", value: 17 }
  - { at: 31.7, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 32.1, do: "publish", topic: "heating/kids-room/set/override", payload: "clear" }
  - { at: 32.1, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 32.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 32.1, do: "read", sensor: "topic:sensors/4/temperature", value: 18.5 }
  - { at: 32.3, do: "publish", topic: "manifold/online", payload: "false", retain: true }
  - { at: 32.7, do: "read", sensor: "shelly:house/Probes:101", value: 26 }
  - { at: 32.8, do: "read", sensor: "shelly:manifold:102", value: 8 }
  - { at: 32.9, do: "read", sensor: "shelly:house/Probes:110", value: 18.5 }
  - { at: 32.9, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 32.9, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 32.9, do: "read", sensor: "shelly:house/Probes:110", value: 18.5 }
  - { at: 32.9, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 18.5 }
  - { at: 32.9, do: "read", sensor: "shelly:shellyhtg3-6:0", value: 18.5 }
  - { at: 33, do: "read", sensor: "shelly:manifold:102", value: 8 }
  - { at: 33.2, do: "publish", topic: "heating/hall-2/set/mode", payload: "auto" }
  - { at: 33.2, do: "read", sensor: "shelly:shellyhtg3-6:0", value: 85 }
  - { at: 33.8, do: "publish", topic: "heating/loft/set/mode", payload: "off" }
  - { at: 34.2, do: "publish", topic: "heating/WC/set/override", payload: "clear", retain: true }
  - { at: 34.3, do: "read", sensor: "topic:sensors/4/temperature", value: 20.19 }
  - { at: 34.5, do: "publish", topic: "shellyhtg3-3/status/temperature:0", payload: "{\"tC\":17,\"tF\":70}" }
  - { at: 34.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 34.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 34.9, do: "read", sensor: "shelly:house/Probes:101", value: 27.01 }
  - { at: 35, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":1}", retain: true }
  - { at: 35, do: "read", sensor: "shelly:manifold:102", value: 1 }
  - { at: 36, do: "switch", zone: "loft", on: false }
  - { at: 36, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":8}" }
  - { at: 36.8, do: "publish", topic: "heating/loft/set/mode", payload: "auto", retain: true }
  - { at: 37.1, do: "read", sensor: "shelly:house/Probes:101", value: 26.01 }
  - { at: 37.2, do: "publish", topic: "zigbee2mqtt/Room 2", payload: "{\"temperature\":-0.01}" }
  - { at: 37.2, do: "read", sensor: "shelly:manifold:102", value: -0.01 }
  - { at: 37.3, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 37.3, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 37.3, do: "read", sensor: "shelly:house/Probes:110", value: 17 }
  - { at: 37.3, do: "publish", topic: "house/kids-room floor/relay/online", payload: "" }
  - { at: 37.6, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 38.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 38.2, do: "publish", topic: "shellyhtg3-6/status/temperature:0", payload: "{\"tC\":34,\"tF\":70}" }
  - { at: 38.6, do: "publish", topic: "heating/WC/set/mode", payload: "auto" }
  - { at: 38.6, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 38.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 38.6, do: "read", sensor: "shelly:manifold:7", value: -40.75 }
  - { at: 38.6, do: "read", sensor: "shelly:manifold:7", value: 18 }
  - { at: 38.6, do: "read", sensor: "shelly:manifold:107", value: 18 }
  - { at: 39, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":21.5}", retain: true }
  - { at: 39.4, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 0.99 }
  - { at: 39.4, do: "read", sensor: "shelly:manifold:102", value: 0.99 }
  - { at: 39.6, do: "read", sensor: "shelly:house/Probes:101", value: 26.01 }
  - { at: 39.7, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 39.7, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 39.7, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 18.5 }
  - { at: 39.8, do: "read", sensor: "topic:sensors/4/temperature", value: 20.2 }
  - { at: 40, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 8 }
  - { at: 40.4, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 40.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 40.4, do: "read", sensor: "shelly:manifold:105", value: 18 }
  - { at: 40.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}", retain: true }
  - { at: 40.4, do: "publish", topic: "heating/0/set/override", payload: "clear" }
  - { at: 40.4, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 40.4, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 40.4, do: "read", sensor: "shelly:house/Probes:110", value: 23.51 }
  - { at: 40.4, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 23.51 }
  - { at: 40.4, do: "read", sensor: "shelly:shellyhtg3-6:0", value: 23.51 }
  - { at: 40.8, do: "read", sensor: "shelly:manifold:7", value: 20.29 }
  - { at: 40.8, do: "read", sensor: "shelly:manifold:107", value: 20.29 }
  - { at: 41.7, do: "publish", topic: "shellyhtg3-3/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":21.5,\"tF\":70}}}", retain: true }
  - { at: 41.8, do: "read", sensor: "shelly:house/Probes:101", value: 26 }
  - { at: 42, do: "read", sensor: "shelly:manifold:102", value: 1 }
  - { at: 42, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 42, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 42, do: "read", sensor: "topic:sensors/4/temperature", value: 17 }
  - { at: 42, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 42, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 42.6, do: "read", sensor: "shelly:house/Probes:110", value: 22.51 }
  - { at: 42.6, do: "publish", topic: "zigbee2mqtt/Room 6", payload: "{\"temperature\":22.51}" }
  - { at: 42.6, do: "read", sensor: "shelly:shellyhtg3-6:0", value: 22.51 }
  - { at: 42.9, do: "fault", device: "house/hall floor/relay", fault: "reboots", for: 0.3 }
  - { at: 42.9, do: "read", sensor: "shelly:manifold:105", value: 21.5 }
  - { at: 43.5, do: "publish", topic: "heating/WC/set/target", payload: "5" }
  - { at: 43.6, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}" }
  - { at: 44, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 44, do: "read", sensor: "shelly:house/Probes:101", value: 17 }
  - { at: 44.2, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 1 }
  - { at: 44.2, do: "read", sensor: "shelly:manifold:102", value: 1 }
  - { at: 44.3, do: "read", sensor: "shelly:house/Probes:101", value: [ 18 ] }
  - { at: 44.8, do: "publish", topic: "heating/kids-room/set/override", payload: "{\"target\":26,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 45, do: "fault", device: "manifold/2", fault: "answers-with-errors", for: 0.3 }
  - { at: 45.1, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 45.2, do: "read", sensor: "shelly:shellyhtg3-6:0", value: 34 }
  - { at: 45.4, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 27.01 }
  - { at: 45.7, do: "publish", topic: "heating/WC/set/override", payload: "{\"target\":17.55,\"duration\":\"720h\",\"note\":\"for a guest\"}" }
  - { at: 46.4, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 18.5 }
  - { at: 46.4, do: "read", sensor: "shelly:manifold:102", value: 18.5 }
  - { at: 46.5, do: "status" }
  - { at: 47, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}" }
  - { at: 47.2, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":26,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 47.3, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"temperature:108\":{\"id\":101,\"tC\":9}}}" }
  - { at: 47.3, do: "read", sensor: "shelly:house/Probes:101", value: 17.25 }
  - { at: 47.3, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 47.3, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 47.3, do: "read", sensor: "shelly:manifold:105", value: 18 }
  - { at: 47.6, do: "read", sensor: "shelly:manifold:105", value: "18" }
  - { at: 47.9, do: "read", sensor: "shelly:manifold:7", value: 20.3 }
  - { at: 47.9, do: "read", sensor: "shelly:manifold:107", value: 20.3 }
  - { at: 48.1, do: "publish", topic: "heating/hall/set/target", payload: "26", retain: true }
  - { at: 48.6, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 22.7 }
  - { at: 48.6, do: "read", sensor: "shelly:manifold:102", value: 22.7 }
  - { at: 49.2, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}" }
  - { at: 49.4, do: "read", sensor: "shelly:house/Probes:110", value: 22.5 }
  - { at: 49.4, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 22.5 }
  - { at: 49.4, do: "publish", topic: "shellyhtg3-6/status/temperature:0", payload: "{\"tC\":22.5,\"tF\":70}" }
  - { at: 49.5, do: "read", sensor: "shelly:house/Probes:101", value: 18 }
  - { at: 50, do: "read", sensor: "shelly:manifold:105", value: 21.5 }
  - { at: 50, do: "read", sensor: "shelly:manifold:105", value: 8 }
  - { at: 50.1, do: "publish", topic: "heating/WC/set/override", payload: "clear" }
  - { at: 50.1, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 50.1, do: "read", sensor: "shelly:manifold:7", value: 21.2 }
  - { at: 50.1, do: "read", sensor: "shelly:manifold:107", value: 21.2 }
  - { at: 50.2, do: "publish", topic: "heating/study/set/override", payload: "clear" }
  - { at: 50.2, do: "publish", topic: "contacts/3", payload: "closed", retain: true }
  - { at: 50.2, do: "read", sensor: "shelly:shellyhtg3-3:0", value: 17 }
  - { at: 50.6, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 20 }
  - { at: 50.6, do: "read", sensor: "shelly:manifold:102", value: 20 }
  - { at: 51.4, do: "publish", topic: "heating/kids-room/set/override", payload: "clear", retain: true }
  - { at: 51.4, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 51.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 51.4, do: "read", sensor: "topic:sensors/4/temperature", value: 18.5 }
  - { at: 51.4, do: "publish", topic: "zigbee2mqtt/window 4", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 51.4, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"OPEN\",\"battery\":80}" }
  - { at: 51.5, do: "read", sensor: "shelly:house/Probes:101", value: 21.2 }
  - { at: 51.6, do: "publish", topic: "heating/0/set/override", payload: "clear", retain: true }
  - { at: 51.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 51.6, do: "read", sensor: "shelly:house/Probes:110", value: 22.7 }
  - { at: 51.6, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 22.7 }
  - { at: 51.6, do: "read", sensor: "shelly:shellyhtg3-6:0", value: 22.7 }
  - { at: 51.6, do: "publish", topic: "heating/0/set/override", payload: "{\"target\":5,\"duration\":\"3s\",\"note\":\"for a guest\"}" }
  - { at: 52, do: "read", sensor: "shelly:manifold:105", value: 8 }
  - { at: 52.2, do: "publish", topic: "shellyhtg3-3/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":21.2,\"tF\":70}}}" }
  - { at: 52.2, do: "publish", topic: "heating/loft/set/override", payload: "clear" }
  - { at: 52.2, do: "publish", topic: "zigbee2mqtt/landing", payload: "{\"window\":\"SHUT\",\"battery\":80}", retain: true }
  - { at: 52.2, do: "read", sensor: "shelly:manifold:105", value: 18.5 }
  - { at: 52.3, do: "read", sensor: "shelly:manifold:7", value: 19.71 }
  - { at: 52.3, do: "read", sensor: "shelly:manifold:107", value: 19.71 }
  - { at: 52.5, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 52.5, do: "publish", topic: "doors/0", payload: "0", retain: true }
  - { at: 52.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 52.5, do: "read", sensor: "shelly:house/Probes:110", value: 17 }
  - { at: 52.5, do: "publish", topic: "doors/0", payload: "1" }
  - { at: 52.5, do: "publish", topic: "zigbee2mqtt/window 0", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 53, do: "read", sensor: "shelly:manifold:105", value: 45 }
  - { at: 53.1, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"humidity:0\":{\"rh\":19}}}" }
  - { at: 53.8, do: "read", sensor: "shelly:house/Probes:110", value: 18.5 }
  - { at: 53.8, do: "read", sensor: "topic:zigbee2mqtt/Room 6#temperature", value: 18.5 }
  - { at: 53.8, do: "publish", topic: "shellyhtg3-6/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":18.5,\"tF\":70}}}" }
  - { at: 54.3, do: "fault", device: "house/kids-room floor/relay", fault: "reboots", for: 1.5 }
  - { at: 54.4, do: "read", sensor: "shelly:manifold:105", value: 20.29 }
  - { at: 55.1, do: "switch", zone: "WC", on: false }
  - { at: 55.4, do: "read", sensor: "shelly:house/Probes:110", value: 0.09 }
  - { at: 55.4, do: "publish", topic: "heating/study/set/target", payload: "{" }
  - { at: 55.4, do: "publish", topic: "heating/WC/set/mode", payload: " away\n" }
  - { at: 55.7, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":26,\"duration\":\"200ms\",\"note\":\"for a guest\"}" }
  - { at: 56.5, do: "publish", topic: "heating/kids-room/set/mode", payload: "off" }
  - { at: 56.8, do: "read", sensor: "shelly:manifold:105", value: 20.01 }
  - { at: 57.6, do: "publish", topic: "doors/0", payload: "0" }
  - { at: 57.6, do: "read", sensor: "shelly:manifold:7", value: 19.7 }
  - { at: 57.6, do: "read", sensor: "shelly:manifold:107", value: 19.7 }
  - { at: 57.8, do: "read", sensor: "topic:zigbee2mqtt/Room 2#temperature", value: 19.5 }
  - { at: 57.8, do: "read", sensor: "shelly:manifold:102", value: 19.5 }
  - { at: 57.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":5,\"duration\":\"720h\",\"note\":\"for a guest\"}", retain: true }
