version: 1
about: The boiler waits for the valve, and the valve waits for the boiler's overrun.
house:
  defaults: { min_on: 0s, min_off: 0s }
  boiler: { relay: { shelly: cellar, channel: 0 }, valve_travel: 4s, overrun: 4s, min_on: 0s, min_off: 0s }
  zones:
    - name: study
      target: 21
      sensors: [{ topic: air/study, field: temperature }]
      windows: [{ topic: window/study }]
      relay: { shelly: landing, channel: 2 }
clock: "2027-02-01T09:00:00Z"
seconds: 14
events:
  - { at: 0, do: read, sensor: "topic:air/study#temperature", value: 17.5 }
  - { at: 0, do: expect, zone: study, relay: "on", boiler: "off", for: 3.5, clause: H1 }
  - { at: 4.5, do: expect, boiler: "on", clause: H1 }
  - { at: 7, do: publish, topic: window/study, payload: open }
  - { at: 7, do: expect, zone: study, shows: { reason: window_open }, relay: "on", boiler: "off", for: 3.5, clause: H3 }
  - { at: 11.5, do: expect, zone: study, relay: "off", clause: H3 }
