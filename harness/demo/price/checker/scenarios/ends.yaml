version: 1
about: The usual target comes back when the price goes stale, and when the hours end.
clauses: [PP1.AC2, PP2.AC2]
house:
  peak_price:
    { topic: energy/price, above: 0.4, from: "17:00", to: "20:00", lower_by: 2, never_below: 16, stale_after: 3s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: air/hall }], relay: { shelly: valves, channel: 0 } }
clock: "2025-01-17T19:59:51Z"
events:
  - { at: 0, do: input, topic: energy/price, payload: "0.45" }
  - { at: 0, do: expect, zone: hall, shows: { target: 18 }, clause: PP2 }
  - { at: 3, do: expect, zone: hall, shows: { target: 20 }, clause: PP1 }
  - { at: 5.5, do: input, topic: energy/price, payload: "0.45", every: 1 }
  - { at: 5.5, do: expect, zone: hall, shows: { target: 18 }, for: 2.5, clause: PP2 }
  - { at: 9, do: expect, zone: hall, shows: { target: 20 }, for: 2.5, clause: PP2 }
seconds: 11.5
