/** The config of the bundled house, which `sim` and `soak` use if they are given no other. */
export const FIVE_ROOM_HOUSE = `# Five rooms behind one boiler, with every kind of sensor.
broker:
  url: mqtt://127.0.0.1:1883
state_dir: ./state
timezone: Europe/Berlin
boiler:
  relay: { shelly: cellar/boiler, channel: 0 }
zones:
  - name: living-room
    target: 18
    sensors:
      - { shelly: shellyhtg3-0001, channel: 0 }
      - { topic: zigbee2mqtt/living-room, field: temperature, stale_after: 1h }
    relay: { shelly: shellypro4pm-0001, channel: 0 }
    windows:
      - { topic: zigbee2mqtt/terrace-door, field: contact, open: false, closed: true }
    schedule:
      - { days: [mon, tue, wed, thu, fri], from: "06:00", to: "22:00", target: 20.5 }
      - { days: [sat, sun], from: "08:00", to: "01:00", target: 21 }
  - name: kitchen
    target: 18
    sensors:
      - { topic: shellies/shellyht-0001/sensor/temperature, stale_after: 13h } # It may sleep for 12 h.
    relay: { shelly: shellypro4pm-0001, channel: 1 }
    schedule:
      - { from: "06:00", to: "21:00", target: 19.5 }
  - name: bedroom
    target: 17
    sensors:
      - { shelly: shellyhtg3-0002, channel: 0 }
    relay: { shelly: shellypro4pm-0001, channel: 2 }
    windows:
      - { topic: windows/bedroom }
    schedule:
      - { from: "20:00", to: "02:00", target: 18.5 }
  - name: study
    target: 17
    sensors:
      - { shelly: shellyhtg3-0003, channel: 0 }
    relay: { shelly: shellypro4pm-0001, channel: 3 }
    schedule:
      - { days: [mon, tue, wed, thu, fri], from: "07:00", to: "18:00", target: 20 }
  - name: bathroom
    target: 21
    hysteresis: 0.2
    fallback_duty: 0.2 # Its pipes could freeze.
    sensors:
      - { shelly: shellyplus1-0001, channel: 100, stale_after: 30m }
    relay: { shelly: shellyplus1-0001, channel: 0 }
`;
