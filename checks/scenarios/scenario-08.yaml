version: 1
house:
  timezone: Europe/Berlin
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 9s
    poll_interval: 9s
    fallback_period: 9s
    max_on_rest: 3s
    frost_temperature: 12
    away_target: 5
    override_duration: 4s
  zones:
    - name: hall
      target: 18.7
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
        - shelly: manifold
          channel: 0
          poll: true
      relay:
        shelly: house/hall floor/relay
        channel: 0
      min_on: 0s
      min_off: 0s
    - name: Bath_2
      target: 21.5
      sensors:
        - shelly: house/Probes
          channel: 101
        - topic: sensors/1/temperature
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      min_on: 0s
      max_on_rest: 5s
      frost_temperature: 15
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 1s
    overrun: 3.5s
    min_on: 10s
    min_off: 0s
clock: 2027-03-28T04:59:43.600Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:101\":{\"tC\":9,\"tF\":70}}}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:house/Probes:101", value: 22.7 }
  - { at: 0, do: "read", sensor: "topic:sensors/1/temperature", value: 22.7 }
  - { at: 5, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 6.7, do: "read", sensor: "shelly:house/Probes:101", value: 20 }
  - { at: 6.7, do: "read", sensor: "topic:sensors/1/temperature", value: 20 }
  - { at: 8.2, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 8.2, do: "publish", topic: "heating/hall/set/override", payload: "clear", retain: true }
  - { at: 8.2, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":15.7,\"tF\":70}", retain: true }
  - { at: 8.2, do: "read", sensor: "shelly:manifold:0", value: 15.7 }
  - { at: 10.4, do: "read", sensor: "shelly:house/Probes:101", value: 22.7 }
  - { at: 10.4, do: "publish", topic: "sensors/1/temperature", payload: "22.7" }
  - { at: 12.6, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 15.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.9 }
  - { at: 15.6, do: "read", sensor: "shelly:manifold:0", value: 19.9 }
  - { at: 17.8, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 17.8, do: "read", sensor: "shelly:house/Probes:101", value: 18.5 }
  - { at: 17.8, do: "read", sensor: "topic:sensors/1/temperature", value: 18.5 }
  - { at: 21.5, do: "read", sensor: "shelly:house/Probes:101", value: 22.7 }
  - { at: 21.5, do: "read", sensor: "topic:sensors/1/temperature", value: 22.7 }
  - { at: 35.3, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 16.7 }
  - { at: 35.3, do: "read", sensor: "shelly:manifold:0", value: 16.7 }
  - { at: 39, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.2 }
  - { at: 39, do: "read", sensor: "shelly:manifold:0", value: 20.2 }
  - { at: 41.2, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 47, do: "status" }
  - { at: 47.7, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 47.7, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 16.7 }
  - { at: 47.7, do: "read", sensor: "shelly:manifold:0", value: 16.7 }
  - { at: 50.9, do: "network-outage", for: 1 }
  - { at: 51.3, do: "switch", zone: "hall", on: true }
  - { at: 51.3, do: "switch", on: true }
