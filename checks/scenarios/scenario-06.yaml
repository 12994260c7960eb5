version: 1
house:
  timezone: Europe/Berlin
  defaults:
    hysteresis: 0.2
    min_on: 8000ms
    min_off: 0s
    relay_timer: 9s
    poll_interval: 3s
    jump_confirm: 5s
    fallback_period: 12s
    max_on_rest: 5s
    max_temperature: 24.5
    frost_temperature: 15
    override_duration: 4s
  zones:
    - name: hall
      target: 20
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
      relay:
        shelly: house/hall floor/relay
        channel: 0
      schedule:
        - days:
            - sun
          from: 01:00
          to: 04:00
          target: 19
        - days:
            - sat
            - mon
          from: 02:00
          to: 03:30
          target: 22.5
        - days:
            - sat
            - mon
          from: 01:30
          to: 02:00
          target: 17.5
      min_on: 0s
      min_off: 0s
      relay_timer: 0.25m
      jump_confirm: 4s
      max_on_rest: 5s
    - name: Bath_2
      target: 18.7
      sensors:
        - shelly: shellyhtg3-1
          channel: 0
      relay:
        shelly: manifold
        channel: 1
      schedule:
        - days:
            - sun
          from: 02:00
          to: 22:00
          target: 19
      hysteresis: 0.2
      min_on: 0s
      min_off: 6s
      relay_timer: 12.5s
      max_jump: 100
      release_band: 2.5
      override_duration: 6s
  boiler:
    relay:
      shelly: manifold
      channel: 5
    valve_travel: 1s
    overrun: 3.5s
clock: 2027-10-31T00:59:43.200Z
seconds: 55
events:
  - { at: -1, do: "switch", zone: "hall", on: true }
  - { at: -1, do: "publish", topic: "heating/Bath_2/set/target", payload: "28", retain: true }
  - { at: -1, do: "fault", device: "manifold", fault: "loses-power-unnoticed", for: 14 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20.2 }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 16 }
  - { at: 0.2, do: "fault", device: "manifold", fault: "loses-network", for: 5 }
  - { at: 3.2, do: "network-outage", for: 1 }
  - { at: 3.6, do: "switch", zone: "Bath_2", on: true }
  - { at: 3.6, do: "switch", on: true }
  - { at: 9.2, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":20.5,\"tF\":70}}}" }
  - { at: 9.2, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 9.2, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 9.2, do: "publish", topic: "shellyhtg3-landing/status/temperature:0", payload: "{\"tC\":17,\"tF\":70}" }
  - { at: 9.5, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 14, do: "network-outage", for: 0.2 }
  - { at: 15, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off", retain: true }
  - { at: 16, do: "publish", topic: "heating/Bath_2/set/mode", payload: "auto", retain: true }
  - { at: 16, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 17 }
  - { at: 19.7, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20.2 }
  - { at: 31, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 24.51 }
  - { at: 37.5, do: "publish", topic: "shellyhtg3-1/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":12.5,\"temperature:0\":{\"tC\":17,\"tF\":70}}}" }
  - { at: 40.7, do: "fault", device: "manifold", fault: "goes-silent", for: 4 }
  - { at: 46.4, do: "broker-outage", for: 1 }
  - { at: 46.7, do: "read", sensor: "shelly:shellyhtg3-1:0", value: 20.2 }
  - { at: 46.8, do: "switch", zone: "Bath_2", on: true }
  - { at: 46.8, do: "switch", on: true }
  - { at: 52.5, do: "publish", topic: "heating/Bath_2/set/mode", payload: "off" }
