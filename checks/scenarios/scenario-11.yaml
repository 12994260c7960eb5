version: 1
house:
  timezone: Europe/Berlin
  defaults:
    min_on: 0s
    min_off: 6s
    poll_interval: 9s
    max_jump: 4
    fallback_period: 12s
    max_on_rest: 3s
    away_target: 5
    override_duration: 6s
    relay_timer: 9s
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: manifold
          channel: 100
        - shelly: shellyhtg3-landing
          channel: 0
        - shelly: manifold
          channel: 0
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: contacts/front door
      schedule:
        - days:
            - sun
          from: 07:00
          to: 08:30
          target: 19
        - days:
            - sun
          from: 07:00
          to: 03:00
          target: 22.5
      min_on: 0s
      poll_interval: 9s
      jump_confirm: 5s
      fallback_period: 9s
      max_temperature: 20
      override_duration: 4s
    - name: Bath_2
      target: 21.5
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
          stale_after: 11s
        - shelly: manifold
          channel: 101
        - shelly: house/Probes
          channel: 110
          poll: false
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      windows:
        - topic: contacts/1
        - topic: zigbee2mqtt/window 1
          field: contact
          open: false
          closed: true
      schedule:
        - days:
            - mon
          from: 07:00
          to: 08:30
          target: 19
        - days:
            - sat
            - mon
          from: 07:00
          to: 08:30
          target: 22.5
        - days:
            - sun
          from: 05:00
          to: 09:00
          target: 17.5
      hysteresis: 0.05
      min_off: 0s
      fallback_period: 12s
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 0s
    overrun: 0s
    min_on: 0s
    min_off: 0s
clock: 2027-03-28T04:59:48.900Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"away","override":{"target":5,"until_ms":1806210001245},"readings":{"shelly:manifold:100":{"value":23.05,"at_ms":1806209984900},"shelly:manifold:0":{"value":-30,"at_ms":1806209987900}}},"Bath_2":{"mode":"off","override":{"target":5,"until_ms":1808729988900},"readings":{"shelly:shellyhtg3-landing:0":{"value":23.05,"at_ms":1806209984900},"shelly:house/Probes:110":{"value":21.5,"at_ms":1806123588900}}}},"written_by":"another"}'
seconds: 60
events:
  - { at: -1, do: "publish", topic: "manifold/status/temperature:100", payload: "{\"tC\":9,\"tF\":70}", retain: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":27,\"duration\":\"1h\"}", retain: true }
  - { at: -1, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":9,\"tF\":70}", retain: true }
  - { at: -1, do: "switch", on: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: 22.7 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 22.7 }
  - { at: 0, do: "read", sensor: "shelly:manifold:0", value: 22.7 }
  - { at: 0, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: 20 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20 }
  - { at: 0, do: "read", sensor: "shelly:manifold:0", value: 20 }
  - { at: 0, do: "switch", zone: "hall", on: true }
  - { at: 2.2, do: "fault", device: "boiler", fault: "reboots", for: 5 }
  - { at: 2.5, do: "read", sensor: "shelly:manifold:100", value: 23 }
  - { at: 2.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 23 }
  - { at: 2.5, do: "read", sensor: "shelly:manifold:0", value: 23 }
  - { at: 5.5, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 5.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 5.5, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 5.5, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 5.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18 }
  - { at: 5.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 14.5 }
  - { at: 5.5, do: "read", sensor: "shelly:manifold:101", value: 18 }
  - { at: 5.5, do: "read", sensor: "shelly:manifold:101", value: 14.5 }
  - { at: 5.5, do: "read", sensor: "shelly:house/Probes:110", value: 18 }
  - { at: 5.5, do: "read", sensor: "shelly:house/Probes:110", value: 14.5 }
  - { at: 6, do: "status" }
  - { at: 7.7, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 7.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 16.6 }
  - { at: 7.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18.7 }
  - { at: 7.8, do: "read", sensor: "shelly:manifold:101", value: 16.6 }
  - { at: 7.8, do: "read", sensor: "shelly:manifold:101", value: 18.7 }
  - { at: 7.8, do: "publish", topic: "house/Probes/status/temperature:110", payload: "{\"tC\":16.6,\"tF\":70}", retain: true }
  - { at: 7.8, do: "read", sensor: "shelly:house/Probes:110", value: 18.7 }
  - { at: 8.2, do: "network-outage", for: 1 }
  - { at: 8.5, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear", retain: true }
  - { at: 8.5, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 8.5, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 8.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.5 }
  - { at: 8.5, do: "read", sensor: "shelly:manifold:101", value: 15.5 }
  - { at: 8.5, do: "read", sensor: "shelly:house/Probes:110", value: 15.5 }
  - { at: 11.5, do: "publish", topic: "contacts/1", payload: "open", retain: true }
  - { at: 14.5, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 14.5, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 14.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.5 }
  - { at: 14.5, do: "read", sensor: "shelly:manifold:101", value: 15.5 }
  - { at: 14.5, do: "publish", topic: "house/Probes/status/temperature:110", payload: "{\"tC\":15.5,\"tF\":70}" }
  - { at: 16.7, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 17, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":18.7,\"tF\":70}" }
  - { at: 17, do: "read", sensor: "shelly:manifold:101", value: 18.7 }
  - { at: 17, do: "read", sensor: "shelly:house/Probes:110", value: 18.7 }
  - { at: 20, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 20, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 20, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 20, do: "read", sensor: "shelly:manifold:0", value: 19.5 }
  - { at: 22.2, do: "fault", device: "house/hall floor/relay", fault: "reboots-unnoticed", for: 4 }
  - { at: 24.7, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"1s\"}" }
  - { at: 24.8, do: "read", sensor: "shelly:manifold:100", value: 21.75 }
  - { at: 24.8, do: "read", sensor: "shelly:manifold:100", value: 24 }
  - { at: 24.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.75 }
  - { at: 24.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 24 }
  - { at: 24.8, do: "read", sensor: "shelly:manifold:0", value: 21.75 }
  - { at: 24.8, do: "read", sensor: "shelly:manifold:0", value: 24 }
  - { at: 25.2, do: "broker-outage", for: 1 }
  - { at: 27.4, do: "switch", on: true }
  - { at: 28.1, do: "status" }
  - { at: 28.2, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 28.2, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 28.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 14.5 }
  - { at: 28.2, do: "read", sensor: "shelly:manifold:101", value: 16.6 }
  - { at: 28.2, do: "read", sensor: "shelly:manifold:101", value: 14.5 }
  - { at: 28.2, do: "read", sensor: "shelly:house/Probes:110", value: 16.6 }
  - { at: 28.2, do: "read", sensor: "shelly:house/Probes:110", value: 14.5 }
  - { at: 28.2, do: "fault", device: "house/Bath_2 floor/relay", fault: "loses-network", for: 5 }
  - { at: 30.4, do: "broker-outage", for: 0.3 }
  - { at: 30.7, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 32.9, do: "network-outage", for: 1 }
  - { at: 32.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 32.9, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 32.9, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 32.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 14.5 }
  - { at: 32.9, do: "read", sensor: "shelly:manifold:101", value: 14.5 }
  - { at: 32.9, do: "read", sensor: "shelly:house/Probes:110", value: 14.5 }
  - { at: 33.3, do: "switch", zone: "Bath_2", on: true }
  - { at: 33.3, do: "switch", on: true }
  - { at: 35.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 38.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 38.9, do: "publish", topic: "contacts/1", payload: "closed", retain: true }
  - { at: 38.9, do: "publish", topic: "zigbee2mqtt/window 1", payload: "{\"contact\":true,\"battery\":80}", retain: true }
  - { at: 38.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 16 }
  - { at: 38.9, do: "read", sensor: "shelly:manifold:101", value: 16 }
  - { at: 38.9, do: "read", sensor: "shelly:house/Probes:110", value: 16 }
  - { at: 38.9, do: "broker-outage", for: 0.3 }
  - { at: 40.1, do: "status" }
  - { at: 41.6, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 43.7, do: "fault", device: "boiler", fault: "reboots", for: 4 }
  - { at: 43.8, do: "broker-outage", for: 0.3 }
  - { at: 43.8, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 43.8, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 43.8, do: "read", sensor: "shelly:manifold:100", value: 21.75 }
  - { at: 43.8, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 43.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.75 }
  - { at: 43.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 43.8, do: "read", sensor: "shelly:manifold:0", value: 21.75 }
  - { at: 43.8, do: "read", sensor: "shelly:manifold:0", value: 19.5 }
  - { at: 46.8, do: "read", sensor: "shelly:manifold:100", value: 21.75 }
  - { at: 46.8, do: "read", sensor: "shelly:manifold:100", value: 24 }
  - { at: 46.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21.75 }
  - { at: 46.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 24 }
  - { at: 46.8, do: "read", sensor: "shelly:manifold:0", value: 21.75 }
  - { at: 46.8, do: "read", sensor: "shelly:manifold:0", value: 24 }
  - { at: 49.8, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 49.8, do: "read", sensor: "shelly:manifold:100", value: 21 }
  - { at: 49.8, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 21 }
  - { at: 49.8, do: "read", sensor: "shelly:manifold:0", value: 21 }
  - { at: 52, do: "fault", device: "boiler", fault: "repeats-messages", for: 8 }
  - { at: 52.3, do: "publish", topic: "contacts/front door", payload: "open", retain: true }
  - { at: 52.6, do: "publish", topic: "contacts/front door", payload: "closed", retain: true }
  - { at: 52.6, do: "read", sensor: "shelly:manifold:100", value: 20.5 }
  - { at: 52.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.5 }
  - { at: 52.6, do: "read", sensor: "shelly:manifold:0", value: 20.5 }
  - { at: 55.6, do: "read", sensor: "shelly:manifold:100", value: 23.7 }
  - { at: 55.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 23.7 }
  - { at: 55.6, do: "read", sensor: "shelly:manifold:0", value: 23.7 }
