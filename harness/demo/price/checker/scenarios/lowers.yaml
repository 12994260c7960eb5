version: 1
about: A high price lowers each target as far as it may, and leaves an override alone.
clauses: [PP1.AC1, PP2.AC1, PP2.AC3]
house:
  defaults: { min_on: 0s, min_off: 0s }
  peak_price: { topic: energy/price, above: 0.4, from: "17:00", to: "20:00", lower_by: 2, never_below: 16 }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: air/hall }], relay: { shelly: valves, channel: 0 } }
    - { name: bedroom, target: 17, sensors: [{ topic: air/bedroom }], relay: { shelly: valves, channel: 1 } }
    - { name: cellar, target: 12, sensors: [{ topic: air/cellar }], relay: { shelly: valves, channel: 2 } }
clock: "2025-01-17T18:00:00Z"
events:
  - { at: 0, do: read, sensor: "topic:air/hall", value: 19 }
  - { at: 0, do: input, topic: energy/price, payload: "0.4" }
  - { at: 0, do: expect, zone: hall, shows: { target: 20 }, relay: "on", clause: PP1 }
  - { at: 2.5, do: input, topic: energy/price, payload: "0.45" }
  - { at: 2.5, do: expect, zone: hall, shows: { target: 18 }, relay: "off", clause: PP2 }
  - { at: 2.5, do: expect, zone: bedroom, shows: { target: 16 }, clause: PP2 }
  - { at: 2.5, do: expect, zone: cellar, shows: { target: 12 }, clause: PP2 }
  - { at: 5, do: publish, topic: heating/hall/set/target, payload: "22" }
  - { at: 5, do: expect, zone: hall, shows: { target: 22 }, relay: "on", clause: PP2 }
seconds: 7
