version: 1
house:
  timezone: America/New_York
  defaults:
    min_on: 0s
    min_off: 6s
    relay_timer: 1.5h
    poll_interval: 6s
    max_jump: 6.5
    jump_confirm: 5s
    fallback_period: 12s
    max_on_rest: 5s
    max_temperature: 27
    frost_temperature: 12
  zones:
    - name: hall
      target: 21.5
      sensors:
        - topic: sensors/0/temperature
      relay:
        shelly: manifold
        channel: 0
      schedule:
        - days:
            - sun
          from: 01:00
          to: 21:00
          target: 19
      stale_after: 5s
      relay_timer: 9s
      max_jump: 4
      jump_confirm: 5s
      max_temperature: 24.5
      override_duration: 720h
clock: 2027-11-07T05:59:46.300Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"away","override":null,"readings":{"topic:sensors/0/temperature":{"value":4,"at_ms":1825480786300}}}},"written_by":"another"}'
seconds: 55
events:
  - { at: -1, do: "switch", zone: "hall", on: true }
  - { at: 0, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 0, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 0, do: "publish", topic: "sensors/0/temperature", payload: "24.51" }
  - { at: 2.2, do: "read", sensor: "topic:sensors/0/temperature", value: 23.51 }
  - { at: 4.8, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 5.1, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 7, do: "read", sensor: "topic:sensors/0/temperature", value: 23.5 }
  - { at: 9.2, do: "publish", topic: "heating/hall/set/override", payload: "clear", retain: true }
  - { at: 9.2, do: "publish", topic: "heating/hall/set/override", payload: "{\"target\":30,\"duration\":\"11s\"}" }
  - { at: 9.2, do: "read", sensor: "topic:sensors/0/temperature", value: 24.51 }
  - { at: 11.4, do: "publish", topic: "sensors/0/temperature", payload: "23.51" }
  - { at: 13.6, do: "fault", device: "manifold", fault: "loses-replies", for: 10 }
  - { at: 13.9, do: "read", sensor: "topic:sensors/0/temperature", value: -30.01 }
  - { at: 14.2, do: "publish", topic: "sensors/0/temperature", payload: "{\"temperature\":15}" }
  - { at: 16.4, do: "read", sensor: "topic:sensors/0/temperature", value: 23.5 }
  - { at: 18.6, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 18.6, do: "publish", topic: "sensors/0/temperature", payload: " 19.66\n" }
  - { at: 18.6, do: "publish", topic: "sensors/0/temperature", payload: "15.83" }
  - { at: 18.6, do: "publish", topic: "sensors/0/temperature", payload: " 11.99\n", retain: true }
  - { at: 21.6, do: "publish", topic: "sensors/0/temperature", payload: "{\"temperature\":15}" }
  - { at: 26.1, do: "read", sensor: "topic:sensors/0/temperature", value: -30.01 }
  - { at: 28.8, do: "publish", topic: "sensors/0/temperature", payload: " 16\n" }
  - { at: 31.4, do: "publish", topic: "sensors/0/temperature", payload: " 20.2\n" }
  - { at: 31.4, do: "read", sensor: "topic:sensors/0/temperature", value: 85 }
  - { at: 36.2, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 38.4, do: "read", sensor: "topic:sensors/0/temperature", value: -99.5 }
  - { at: 38.4, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 40.6, do: "publish", topic: "sensors/0/temperature", payload: " 11\n" }
  - { at: 41.2, do: "publish", topic: "heating/hall/set/mode", payload: "auto", retain: true }
  - { at: 44.4, do: "publish", topic: "heating/hall/set/mode", payload: " away\n" }
  - { at: 46.6, do: "publish", topic: "sensors/0/temperature", payload: "24.51" }
  - { at: 47.3, do: "broker-outage", for: 0.2 }
  - { at: 47.4, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 52.8, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
