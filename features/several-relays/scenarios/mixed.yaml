version: 1
about: Each relay of a list has its own sense and its own trip, and a reset is for all of them.
clauses: [SR1, SR3, IV1, TR4]
house:
  trip_pause: 60s
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: first
      target: 20
      sensors: [{ topic: air }]
      relay: [{ shelly: manifold, channel: 0, inverted: true }, { shelly: manifold, channel: 1 }]
    - name: last
      target: 20
      sensors: [{ topic: air }]
      relay: [{ shelly: manifold, channel: 2 }, { shelly: manifold, channel: 3, inverted: true }]
    - name: tripped
      target: 20
      sensors: [{ topic: cold }]
      relay: [{ shelly: annex, channel: 0 }, { shelly: annex, channel: 1 }, { shelly: annex, channel: 2 }]
    - name: heaters
      target: 20
      boiler: false
      sensors: [{ topic: air }]
      relay: [{ shelly: rail, channel: 0 }, { shelly: rail, channel: 1 }]
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 2s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 28
events:
  - { at: 0, do: read, sensor: "topic:cold", value: 18 }
  - { at: 3, do: read, sensor: "topic:air", value: 18 }
  - { at: 3, do: expect, zone: first, relay: [on, on], clause: IV1 }
  - { at: 3, do: expect, zone: last, relay: [on, on], clause: IV1 }
  - { at: 8, do: read, sensor: "topic:air", value: 22 }
  - { at: 8, do: expect, zone: heaters, relay: [off, off], clause: SR1 }

  # Two of three relays trip. The boiler runs on behind the other, and their pauses survive a restart.
  - { at: 5, do: trip, zone: tripped, relay: 0, error: overpower }
  - { at: 5, do: trip, zone: tripped, relay: 2, error: overtemp }
  - { at: 5, do: expect, zone: tripped, relay: [off, on, off], withFaults: [trip_overpower, trip_overtemp], boiler: on, for: 6, clause: SR3 }
  - { at: 13, do: restart, signal: SIGKILL, for: 0 }
  - { at: 20, do: relieve, zone: tripped }
  - { at: 22, do: reset, zone: tripped }
  - { at: 22, do: expect, zone: tripped, relay: [on, on, on], clause: TR4 }
