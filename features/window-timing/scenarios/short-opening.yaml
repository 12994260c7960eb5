version: 1
about: A door that is open for ten seconds does not make the boiler cycle.
clauses: [WT1.AC1]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: hall
      target: 20
      sensors: [{ topic: hall }]
      windows: [{ topic: door, delay: 1m }]
      relay: { shelly: manifold, channel: 0 }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 0s, overrun: 1s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 17
events:
  - { at: 0, do: read, sensor: "topic:hall", value: 18 }
  - { at: 4, do: publish, topic: door, payload: open }
  - { at: 14, do: publish, topic: door, payload: closed }
  - { at: 2, do: expect, zone: hall, relay: on, shows: { reason: demand }, boiler: on, for: 15 }
