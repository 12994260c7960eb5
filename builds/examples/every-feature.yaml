# A house that uses every bundled feature. A build that is made for it can run any house.
broker:
  url: mqtt://127.0.0.1:1883
state_dir: ./state
timezone: Europe/Vienna
trip_pause: 20m
boiler:
  relay: { shelly: cellar/boiler, channel: 0 }
zones:
  - name: lounge
    target: 20.5
    sensors:
      - { shelly: shellyhtg3-0101, channel: 0, offset: 0.6 } # It hangs on an outside wall, and reads low.
    relay: # The floor has three loops.
      - { shelly: shellypro4pm-0101, channel: 0 }
      - { shelly: shellypro4pm-0101, channel: 1 }
      - { shelly: shellyplus1-0101, channel: 0 }
    floor: { shelly: shellyplus1-0101, channel: 100, max: 28 } # The parquet must not get warmer.
    windows:
      - { topic: zigbee2mqtt/garden-door, field: contact, open: false, closed: true, delay: 2m, stale_after: 4h }
  - name: shower
    target: 22
    boiler: false # An electric panel heats it.
    sensors:
      - { shelly: shelly1pmg3-0101, bthome: 202 } # A BLU H&T, which the panel's relay hears.
    relay: { shelly: shelly1pmg3-0101, channel: 0 }
  - name: nursery
    target: 19
    sensors:
      - { topic: zigbee2mqtt/nursery, field: temperature, seen_field: last_seen }
    relay: { shelly: shellypro4pm-0101, channel: 2, inverted: true } # Power closes this valve.
  - name: garage
    target: 10
    sensors:
      - { topic: tele/garage/SENSOR, path: [AM2301, Temperature] } # A Tasmota device.
    relay: { shelly: shellypro4pm-0101, channel: 3 }
