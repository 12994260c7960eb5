version: 1
house:
  defaults:
    min_off: 0s
    max_jump: 100
    jump_confirm: 200ms
    fallback_period: 12s
    max_on: 5s
    max_on_rest: 3s
    max_temperature: 24.5
    frost_temperature: 15
    away_target: 5
  zones:
    - name: hall
      target: 21.5
      sensors:
        - shelly: house/Probes
          channel: 100
          poll: false
      relay:
        shelly: manifold
        channel: 0
      schedule:
        - days:
            - wed
          from: 06:00
          to: 07:00
          target: 19
        - days:
            - thu
          from: 06:00
          to: 07:00
          target: 22.5
      min_off: 0s
      poll_interval: 3s
      fallback_period: 12s
      release_band: 2.5
      away_target: 23.5
      override_duration: 720h
    - name: Bath_2
      target: 20
      sensors:
        - shelly: shellyhtg3-1
          channel: 0
      relay:
        shelly: house/Bath_2 floor/relay
        channel: 0
      windows:
        - topic: doors/1
          open: 1
          closed: "0"
      schedule:
        - from: 06:00
          to: 07:00
          target: 19
        - from: 06:30
          to: 02:30
          target: 22.5
        - days:
            - tue
          from: 07:30
          to: 06:30
          target: 17.5
      min_on: 0s
      poll_interval: 9s
      fallback_period: 9s
      max_on_rest: 5s
      release_band: 2.5
  boiler:
    relay:
      shelly: boiler
      channel: 0
    valve_travel: 1s
    overrun: 2.5s
    min_on: 0s
    min_off: 5s
clock: 2027-01-13T06:29:42.300Z
stateFile: '{"version":1,"zones":{"attic":{"mode":"off","override":null,"readings":{}},"hall":{"mode":"auto","override":{"target":15,"until_ms":1799821789300},"readings":{"shelly:house/Probes:100":{"value":0,"at_ms":1799821782300}}}},"written_by":"another"}'
seconds: 55
events:
  - { at: -1, do: "fault", device: "house/Probes", fault: "goes-silent", for: 10 }
  - { at: -1, do: "switch", on: true }
  - { at: -1, do: "fault", device: "boiler", fault: "loses-switching", for: 6 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 18.7 }
  - { at: 0, do: "publish", topic: "doors/1", payload: "0", retain: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 16 }
  - { at: 3.7, do: "publish", topic: "doors/1", payload: "1" }
  - { at: 5.9, do: "network-outage", for: 1 }
  - { at: 6.3, do: "switch", zone: "Bath_2", on: true }
  - { at: 6.3, do: "switch", on: true }
  - { at: 7, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 9.2, do: "publish", topic: "doors/1", payload: "0", retain: true }
  - { at: 9.2, do: "publish", topic: "shellyhtg3-1/status/temperature:0", payload: "{\"tC\":14.5,\"tF\":70}" }
  - { at: 9.6, do: "fault", device: "house/Bath_2 floor/relay", fault: "reboots-unnoticed", for: 8 }
  - { at: 12.4, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
  - { at: 15.2, do: "publish", topic: "heating/hall/set/mode", payload: "auto", retain: true }
  - { at: 15.2, do: "publish", topic: "heating/hall/set/override", payload: "clear", retain: true }
  - { at: 15.2, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":1500000000,\"temperature:100\":{\"tC\":16,\"tF\":70}}}" }
  - { at: 17.9, do: "status" }
  - { at: 18.1, do: "switch", on: true }
  - { at: 18.4, do: "publish", topic: "heating/Bath_2/set/override", payload: "{\"target\":5,\"duration\":\"1h\"}" }
  - { at: 21.4, do: "publish", topic: "heating/hall/set/mode", payload: "off", retain: true }
  - { at: 26.9, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto" }
  - { at: 26.9, do: "publish", topic: "heating/Bath_2/set/override", payload: "clear" }
  - { at: 26.9, do: "publish", topic: "doors/1", payload: "0", retain: true }
  - { at: 26.9, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 21 }
  - { at: 27.4, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 27.4, do: "read", sensor: "shelly:house/Probes:100", value: 17 }
  - { at: 29, do: "broker-outage", for: 0.2 }
  - { at: 30.6, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 23.7 }
  - { at: 33.6, do: "read", sensor: "shelly:house/Probes:100", value: 20.5 }
  - { at: 39.1, do: "publish", topic: "doors/1", payload: "0", retain: true }
  - { at: 39.1, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 21 }
  - { at: 42.8, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 23.7 }
  - { at: 45, do: "publish", topic: "house/Probes/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:100\":{\"tC\":17.5,\"tF\":70}}}" }
  - { at: 46.6, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 50, do: "fault", device: "manifold", fault: "loses-power", for: 5 }
