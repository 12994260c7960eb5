version: 1
house:
  base_topic: home/heat
  timezone: Europe/Berlin
  defaults:
    hysteresis: 1
    min_on: 0s
    min_off: 0s
    relay_timer: 0.25m
    max_jump: 4
    jump_confirm: 5s
    fallback_period: 9s
    max_on_rest: 5s
    away_target: 17
    override_duration: 4s
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 0
        - shelly: manifold
          channel: 100
          stale_after: 11s
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: doors/0
          open: 1
          closed: "0"
        - topic: contacts/front door
      schedule:
        - days:
            - sun
            - tue
          from: 00:00
          to: 00:00
          target: 19
        - from: 00:00
          to: 00:00
          target: 22.5
        - days:
            - sun
          from: 22:30
          to: 00:00
          target: 17.5
      min_off: 0s
      max_jump: 100
      jump_confirm: 200ms
      fallback_period: 9s
      max_on_rest: 5s
      away_target: 23.5
    - name: Bath_2
      target: 20
      sensors:
        - topic: sensors/1/temperature
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/window 1
          field: contact
          open: false
          closed: true
        - topic: contacts/1
      schedule:
        - days:
            - sun
          from: 00:00
          to: 00:00
          target: 19
        - days:
            - mon
          from: 00:00
          to: 00:00
          target: 22.5
        - from: 22:30
          to: 00:00
          target: 17.5
      hysteresis: 0.05
      min_on: 0s
      max_temperature: 24.5
      release_band: 0.1
      away_target: 17
    - name: hall-2
      target: 20
      sensors:
        - topic: sensors/2/temperature
      relay:
        shelly: manifold
        channel: 2
      windows:
        - topic: zigbee2mqtt/window 2
          field: contact
          open: false
          closed: true
        - topic: contacts/2
      schedule:
        - days:
            - mon
          from: 23:30
          to: 00:30
          target: 19
        - days:
            - sat
            - mon
          from: 22:30
          to: 00:00
          target: 22.5
      min_on: 0s
      poll_interval: 3s
      fallback_duty: 1
      fallback_period: 9s
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 5s
    overrun: 5s
    min_on: 7s
    min_off: 5s
clock: 2027-03-28T21:59:46.000Z
seconds: 60
events:
  - { at: -1, do: "publish", topic: "manifold/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:0\":{\"tC\":9,\"tF\":70},\"temperature:100\":{\"tC\":19.5}}}", retain: true }
  - { at: -1, do: "switch", zone: "hall-2", on: true }
  - { at: -1, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":false,\"battery\":80}", retain: true }
  - { at: -1, do: "publish", topic: "home/heat/hall-2/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "fault", device: "manifold", fault: "loses-notifications", for: 4 }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "publish", topic: "manifold/status/temperature:0", payload: "{\"tC\":19,\"tF\":70}" }
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: 19 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19 }
  - { at: 0, do: "read", sensor: "topic:sensors/1/temperature", value: 18.7 }
  - { at: 0, do: "read", sensor: "topic:sensors/2/temperature", value: 21.2 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 0, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 0, do: "read", sensor: "topic:sensors/2/temperature", value: 18 }
  - { at: 7.4, do: "switch", on: true }
  - { at: 7.7, do: "read", sensor: "topic:sensors/2/temperature", value: 21.2 }
  - { at: 13.6, do: "network-outage", for: 4.5 }
  - { at: 17.1, do: "status" }
  - { at: 20, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 20, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 20, do: "publish", topic: "sensors/1/temperature", payload: " 19.5\n" }
  - { at: 24.9, do: "fault", device: "boiler", fault: "contradicts-itself", for: 4 }
  - { at: 27.2, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 27.3, do: "publish", topic: "sensors/1/temperature", payload: "21.35" }
  - { at: 27.3, do: "read", sensor: "topic:sensors/1/temperature", value: 24 }
  - { at: 27.7, do: "broker-outage", for: 1 }
  - { at: 40, do: "publish", topic: "zigbee2mqtt/window 2", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 40, do: "publish", topic: "contacts/2", payload: "closed", retain: true }
  - { at: 40, do: "read", sensor: "topic:sensors/2/temperature", value: 19.1 }
  - { at: 40, do: "read", sensor: "topic:sensors/2/temperature", value: 17 }
  - { at: 40.4, do: "fault", device: "manifold", fault: "loses-network", for: 4 }
  - { at: 47.2, do: "network-outage", for: 0.3 }
  - { at: 47.5, do: "read", sensor: "topic:sensors/2/temperature", value: 19.1 }
  - { at: 47.5, do: "read", sensor: "topic:sensors/2/temperature", value: 21.2 }
  - { at: 49.7, do: "publish", topic: "home/heat/Bath_2/set/override", payload: "clear" }
  - { at: 49.7, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 49.7, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 49.7, do: "publish", topic: "sensors/1/temperature", payload: " 21\n", retain: true }
  - { at: 50, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":false,\"battery\":80}" }
  - { at: 50.5, do: "network-outage", for: 4.5 }
  - { at: 50.6, do: "fault", device: "manifold", fault: "goes-silent", for: 4 }
  - { at: 54, do: "status" }
