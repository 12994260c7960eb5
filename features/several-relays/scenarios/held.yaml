version: 1
about: Each valve is held, lost and found by itself, and the boiler stops only with the last of them.
clauses: [SR1, SR4]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: living
      target: 20
      sensors: [{ topic: living }]
      relay: [{ shelly: manifold, channel: 0 }, { shelly: annex, channel: 0 }, { shelly: porch, channel: 0 }]
    - name: study
      target: 20
      sensors: [{ topic: study }]
      relay: [{ shelly: loft, channel: 0 }, { shelly: stairs, channel: 0 }]
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 8s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 42
events:
  # The boiler is found on behind the last valve of a list.
  - { at: -1, do: switch, on: true }
  - { at: -1, do: switch, zone: study, relay: 1, on: true }
  - { at: 0.5, do: expect, zone: study, relay: [off, on], boiler: off, for: 3, clause: SR4 }

  # In the overrun, a wall switch shuts the first valve and the last loses its power. The other stays open.
  - { at: 4, do: read, sensor: "topic:living", value: 18 }
  - { at: 9, do: read, sensor: "topic:living", value: 22 }
  - { at: 11, do: switch, zone: living, relay: 0, on: false }
  - { at: 13, do: fault, device: porch, fault: loses-power, for: 6 }

  # The study takes over with only its second valve. Then that is lost too.
  - { at: 20, do: read, sensor: "topic:living", value: 18 }
  - { at: 21, do: fault, device: loft, fault: loses-power, for: 13 }
  - { at: 23, do: read, sensor: "topic:study", value: 18 }
  - { at: 27, do: read, sensor: "topic:living", value: 22 }
  - { at: 27, do: expect, zone: living, relay: [off, off, off], boiler: on, clause: SR4 }
  - { at: 30, do: fault, device: stairs, fault: loses-power, for: 7 }
  - { at: 30, do: expect, boiler: off, for: 3, clause: SR4 }
  - { at: 38, do: expect, boiler: on, clause: SR4.AC1 }
