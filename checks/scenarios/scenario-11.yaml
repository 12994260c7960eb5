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
  - { at: 0, do: "read", sensor: "shelly:manifold:100", value: -30 }
  - { at: 8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 8, do: "publish", topic: "shellyhtg3-landing/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"ts\":4000000000,\"temperature:0\":{\"tC\":19.5,\"tF\":70}}}" }
  - { at: 8, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}" }
  - { at: 11, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 15.1 }
  - { at: 11, do: "read", sensor: "shelly:manifold:100", value: 15.1 }
  - { at: 13.2, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}" }
  - { at: 15.4, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 15.4, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.5 }
  - { at: 15.4, do: "read", sensor: "shelly:manifold:100", value: 20.5 }
  - { at: 15.4, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}", retain: true }
  - { at: 16.2, do: "restart", signal: "SIGTERM", for: 2 }
  - { at: 17.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 14 }
  - { at: 17.6, do: "read", sensor: "shelly:manifold:100", value: 14 }
  - { at: 19.8, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 22, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 22, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 22, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 22, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}", retain: true }
  - { at: 24.1, do: "publish", topic: "heating/hall/set/mode", payload: "away" }
  - { at: 24.1, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":true,\"battery\":80}" }
  - { at: 24.4, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}" }
  - { at: 26.3, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 26.9, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 28.5, do: "publish", topic: "heating/hall/set/mode", payload: "auto" }
  - { at: 28.5, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 28.5, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 19.5 }
  - { at: 28.5, do: "read", sensor: "shelly:manifold:100", value: 19.5 }
  - { at: 30.7, do: "fault", device: "house/hall floor/relay", fault: "repeats-messages", for: 6.5 }
  - { at: 31.1, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.5 }
  - { at: 31.1, do: "read", sensor: "shelly:manifold:100", value: 20.5 }
  - { at: 33.5, do: "publish", topic: "house/hall floor/relay/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:0\":null}}" }
  - { at: 37.6, do: "restart", signal: "SIGTERM", for: 0 }
  - { at: 40.6, do: "publish", topic: "zigbee2mqtt/Room 0", payload: "{\"window_open\":false,\"battery\":80}", retain: true }
  - { at: 40.6, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 20.5 }
  - { at: 40.6, do: "read", sensor: "shelly:manifold:100", value: 20.5 }
  - { at: 42.8, do: "fault", device: "house/hall floor/relay", fault: "loses-power-unnoticed", for: 6.5 }
  - { at: 43.2, do: "read", sensor: "shelly:shellyhtg3-landing:0", value: 23.7 }
  - { at: 43.2, do: "read", sensor: "shelly:manifold:100", value: 23.7 }
  - { at: 48.2, do: "restart", signal: "SIGKILL", for: 0 }
  - { at: 48.6, do: "publish", topic: "house/hall floor/relay/events/rpc", payload: "{\"method\":\"NotifyStatus\",\"params\":{\"switch:0\":null}}" }
