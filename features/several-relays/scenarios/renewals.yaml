version: 1
about: The boiler runs on behind one of a room's valves while the renewals of the other fail, in each way.
clauses: [SR1, SR3, SR4.AC1]
house:
  defaults: { min_on: 0s, min_off: 0s, relay_timer: 10s }
  zones:
    - name: living
      target: 20
      sensors: [{ topic: living }]
      relay: [{ shelly: manifold, channel: 0 }, { shelly: annex, channel: 0 }]
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 1s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 42
events:
  - { at: 0, do: read, sensor: "topic:living", value: 18 }
  - { at: 3, do: expect, boiler: on, for: 39, clause: SR4.AC1 }
  - { at: 4, do: fault, device: manifold, fault: refuses-switching, for: 14 }
  - { at: 27, do: fault, device: annex, fault: goes-silent, for: 15 }
