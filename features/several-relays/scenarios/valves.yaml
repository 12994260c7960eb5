version: 1
about: Any one of a room's valves lets the boiler run, and all of them wait out its overrun.
clauses: [SR4.AC1, SR4.AC2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: living
      target: 20
      sensors: [{ topic: living }]
      relay: [{ shelly: manifold, channel: 0 }, { shelly: annex, channel: 0 }]
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 2s, overrun: 5s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 38
events:
  # The boiler starts behind the second valve. Later it runs on behind the first.
  - { at: 1, do: fault, device: manifold, fault: loses-power, for: 6 }
  - { at: 2, do: read, sensor: "topic:living", value: 18 }
  - { at: 5, do: expect, boiler: on, for: 18, clause: SR4.AC1 }
  - { at: 13, do: fault, device: annex, fault: loses-power, for: 4 }

  - { at: 23, do: read, sensor: "topic:living", value: 22 }
  - { at: 23, do: expect, zone: living, relay: [on, on], boiler: off, for: 4.8, clause: SR4.AC2 }
  - { at: 29, do: expect, zone: living, relay: [off, off], clause: SR4.AC2 }

  # It runs again when the controller is stopped at the end.
  - { at: 32, do: read, sensor: "topic:living", value: 18 }
  - { at: 35, do: expect, zone: living, relay: [on, on], boiler: on }
