version: 1
house:
  base_topic: home/heat
  timezone: Europe/Berlin
  defaults:
    hysteresis: 0.2
    min_on: 6s
    min_off: 0.125m
    relay_timer: 1.5h
    poll_interval: 9s
    jump_confirm: 4s
    fallback_period: 9s
    away_target: 23.5
  zones:
    - name: hall
      target: 20
      sensors:
        - topic: sensors/0/temperature
        - shelly: manifold
          channel: 100
          stale_after: 6s
      relay:
        shelly: manifold
        channel: 0
      min_off: 0s
      stale_after: 1h
      max_temperature: 27
clock: 2027-01-17T22:59:48.400Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}}},"written_by":"another"}'
seconds: 60
events:
  - { at: 0, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "sensors/0/temperature", payload: " 18\n" }
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: 18 }
  - { at: 2.2, do: "fault", device: "manifold", fault: "answers-with-errors", for: 5.5 }
  - { at: 2.5, do: "read", sensor: "topic:sensors/0/temperature", value: 21.5 }
  - { at: 2.5, do: "read", sensor: "shelly:manifold:100", value: 21.5 }
  - { at: 5.5, do: "fault", device: "manifold", fault: "reboots", for: 0.3 }
  - { at: 7.7, do: "read", sensor: "topic:sensors/0/temperature", value: 13.25 }
  - { at: 7.7, do: "read", sensor: "topic:sensors/0/temperature", value: 5 }
  - { at: 7.7, do: "read", sensor: "shelly:manifold:100", value: 13.25 }
  - { at: 7.7, do: "read", sensor: "shelly:manifold:100", value: 5 }
  - { at: 12.9, do: "read", sensor: "topic:sensors/0/temperature", value: 13.1 }
  - { at: 12.9, do: "read", sensor: "topic:sensors/0/temperature", value: 21.2 }
  - { at: 12.9, do: "read", sensor: "shelly:manifold:100", value: 13.1 }
  - { at: 12.9, do: "read", sensor: "shelly:manifold:100", value: 21.2 }
  - { at: 15.1, do: "fault", device: "manifold", fault: "refuses-switching", for: 5.5 }
  - { at: 15.4, do: "publish", topic: "sensors/0/temperature", payload: "18.5" }
  - { at: 15.4, do: "read", sensor: "shelly:manifold:100", value: 18.5 }
  - { at: 17, do: "network-outage", for: 0.2 }
  - { at: 17.1, do: "fault", device: "manifold", fault: "reboots", for: 4 }
  - { at: 17.6, do: "fault", device: "manifold", fault: "reboots", for: 1.5 }
  - { at: 23.6, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 23.6, do: "read", sensor: "topic:sensors/0/temperature", value: 27.01 }
  - { at: 23.6, do: "read", sensor: "shelly:manifold:100", value: 27.01 }
  - { at: 25.8, do: "read", sensor: "topic:sensors/0/temperature", value: 26.01 }
  - { at: 25.8, do: "read", sensor: "shelly:manifold:100", value: 26.01 }
  - { at: 26, do: "network-outage", for: 0.2 }
  - { at: 26.1, do: "fault", device: "manifold", fault: "loses-replies", for: 10 }
  - { at: 30.6, do: "publish", topic: "sensors/0/temperature", payload: "26" }
  - { at: 30.6, do: "read", sensor: "shelly:manifold:100", value: 26 }
  - { at: 32.8, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 32.8, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 32.8, do: "read", sensor: "topic:sensors/0/temperature", value: 27.01 }
  - { at: 32.8, do: "read", sensor: "shelly:manifold:100", value: 27.01 }
  - { at: 35, do: "read", sensor: "topic:sensors/0/temperature", value: 26.01 }
  - { at: 35, do: "read", sensor: "shelly:manifold:100", value: 26.01 }
  - { at: 35.6, do: "broker-outage", for: 0.2 }
  - { at: 37.8, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 40, do: "read", sensor: "topic:sensors/0/temperature", value: 26 }
  - { at: 40, do: "read", sensor: "shelly:manifold:100", value: 26 }
  - { at: 42.2, do: "publish", topic: "home/heat/hall/set/mode", payload: "off" }
  - { at: 42.2, do: "read", sensor: "topic:sensors/0/temperature", value: 19 }
  - { at: 42.2, do: "read", sensor: "topic:sensors/0/temperature", value: 11.99 }
  - { at: 42.2, do: "read", sensor: "topic:sensors/0/temperature", value: 4.99 }
  - { at: 42.2, do: "read", sensor: "shelly:manifold:100", value: 19 }
  - { at: 42.2, do: "read", sensor: "shelly:manifold:100", value: 11.99 }
  - { at: 42.2, do: "read", sensor: "shelly:manifold:100", value: 4.99 }
  - { at: 44.4, do: "read", sensor: "topic:sensors/0/temperature", value: 5.99 }
  - { at: 44.4, do: "read", sensor: "shelly:manifold:100", value: 5.99 }
  - { at: 46.6, do: "publish", topic: "home/heat/hall/set/override", payload: "{\"target\":26,\"duration\":\"1.5h\",\"note\":\"for a guest\"}", retain: true }
  - { at: 48.8, do: "read", sensor: "topic:sensors/0/temperature", value: 6 }
  - { at: 48.8, do: "read", sensor: "shelly:manifold:100", value: 6 }
  - { at: 51, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto" }
  - { at: 51, do: "publish", topic: "home/heat/hall/set/override", payload: "clear" }
  - { at: 51, do: "publish", topic: "home/heat/hall/set/mode", payload: " away\n" }
  - { at: 51, do: "read", sensor: "topic:sensors/0/temperature", value: 4.99 }
  - { at: 51, do: "read", sensor: "shelly:manifold:100", value: 4.99 }
  - { at: 53.2, do: "publish", topic: "sensors/0/temperature", payload: " 5.99\n" }
  - { at: 53.2, do: "read", sensor: "shelly:manifold:100", value: 5.99 }
  - { at: 55.7, do: "read", sensor: "topic:sensors/0/temperature", value: 4.99 }
  - { at: 55.7, do: "read", sensor: "shelly:manifold:100", value: 4.99 }
  - { at: 56, do: "publish", topic: "home/heat/hall/set/mode", payload: "auto", retain: true }
  - { at: 57.9, do: "publish", topic: "sensors/0/temperature", payload: " 6\n" }
  - { at: 57.9, do: "read", sensor: "shelly:manifold:100", value: 6 }
