version: 1
about: A cold room is heated until it is warm, and then obeys an override.
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: study
      target: 21
      sensors: [{ shelly: shellyhtg3-study, channel: 0 }]
      relay: { shelly: landing, channel: 2 }
clock: "2027-02-01T09:00:00Z"
seconds: 7
events:
  - { at: 0, do: read, sensor: "shelly:shellyhtg3-study:0", value: 17.5 }
  - { at: 0, do: expect, zone: study, shows: { temperature: 17.5, reason: demand }, relay: "on", clause: C1 }
  - { at: 2.5, do: read, sensor: "shelly:shellyhtg3-study:0", value: 22 }
  - { at: 2.5, do: expect, zone: study, shows: { reason: satisfied }, relay: "off", clause: C1 }
  - { at: 5, do: publish, topic: heating/study/set/target, payload: "24" }
  - { at: 5, do: expect, zone: study, shows: { target: 24 }, relay: "on", clause: D4 }
  - { at: 6, do: status }
