# One room. The values under `defaults` are those that apply when it is left out.
broker:
  url: mqtt://127.0.0.1:1883
state_dir: ./state
defaults:
  hysteresis: 0.3
  min_on: 5m
  min_off: 5m
  stale_after: 150m
  relay_timer: 15m
zones:
  - name: bathroom
    target: 20
    sensors:
      - { shelly: shellyhtg3-0001, channel: 0 }
    relay: { shelly: shellypro4pm-0001, channel: 0 }
