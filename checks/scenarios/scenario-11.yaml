version: 1
house:
  timezone: Asia/Kathmandu
  defaults:
    min_on: 0s
    min_off: 0s
    relay_timer: 9s
    jump_confirm: 4s
    fallback_period: 12s
    max_on_rest: 5s
    frost_temperature: 15
    away_target: 17
    override_duration: 6s
  zones:
    - name: hall
      target: 18.7
      sensors:
        - shelly: shellyhtg3-landing
          channel: 0
        - shelly: manifold
          channel: 100
      relay:
        shelly: house/hall floor/relay
        channel: 0
      windows:
        - topic: zigbee2mqtt/Room 0
          field: window_open
          open: true
          closed: false
      schedule:
        - days:
            - sat
            - mon
          from: 00:00
          to: 20:00
          target: 19
        - from: 00:00
          to: 20:00
          target: 22.5
        - days:
            - sat
          from: 01:00
          to: 00:00
          target: 17.5
      hysteresis: 0.05
      fallback_duty: 0
      frost_temperature: 15
      release_band: 0.1
clock: 2027-07-03T18:14:53.700Z
seconds: 55
events:
  - { at: -1, do: "publish", topic: "heating/hall/set/mode", payload: "off", retain: true }
  - { at: -1, do: "publish", topic: "heating/hall/set/target", payload: "28", retain: true }
  - { at: 0, do: "publish", topic: "heating/hall/set/mode", payload: "auto", retain: true }
  - { at: 0, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 0, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.5 }
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: 15.5 }
  - { at: 0, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}", retain: true }
  - { at: 2.2, do: "read", sensor: "shelly:manifold:100", value: 22.35 }
  - { at: 4.4, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 6.6, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 6.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.5 }
  - { at: 6.6, do: "read", sensor: "shelly:manifold:100", value: 20.5 }
  - { at: 7.1, do: "fault", device: "house/hall floor/relay", fault: "refuses-switching", for: 7.5 }
  - { at: 16.2, do: "restart", signal: "SIGTERM", for: 2 }
  - { at: 16.8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 16.8, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 16.8, do: "publish", topic: "heating/hall/set/target", payload: "5", retain: true }
  - { at: 17.1, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 20.9, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 25.5, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 25.5, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 25.5, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 25.5, do: "publish", topic: "heating/hall/set/target", payload: "30" }
  - { at: 26.9, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 29, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 29, do: "fault", device: "house/hall floor/relay", fault: "loses-network", for: 1.5 }
  - { at: 34.2, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 34.2, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 34.2, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 34.2, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}" }
  - { at: 34.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 14.99 }
  - { at: 34.2, do: "read", sensor: "shelly:manifold:100", value: 14.99 }
  - { at: 36.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.09 }
  - { at: 36.4, do: "read", sensor: "shelly:manifold:100", value: 15.09 }
  - { at: 37.2, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}" }
  - { at: 37.6, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 38.5, do: "read", sensor: "shelly:manifold:100", value: 17.25 }
  - { at: 40.7, do: "publish", topic: "heating/hall/set/mode", payload: "off" }
  - { at: 41, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 42.9, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.1 }
  - { at: 42.9, do: "read", sensor: "shelly:manifold:100", value: 15.1 }
  - { at: 45.1, do: "publish", topic: "heating/hall/set/override", payload: "clear" }
  - { at: 45.1, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 45.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 18.7 }
  - { at: 45.1, do: "read", sensor: "shelly:manifold:100", value: 18.7 }
  - { at: 45.4, do: "read", sensor: "shelly:manifold:100", value: 8.69 }
  - { at: 47.7, do: "read", sensor: "shelly:manifold:100", value: 85 }
  - { at: 48.2, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 51, do: "read", sensor: "shelly:manifold:100", value: 8.69 }
