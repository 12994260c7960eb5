version: 1
about: Every rule uses the corrected reading, and a path takes nothing but the number at its end.
clauses: [MS1, MS2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: porch, target: 20, sensors: [{ topic: air/porch, offset: -2 }], relay: { shelly: manifold, channel: 0 } }
    - { name: attic, target: 28, sensors: [{ topic: air/attic, offset: 10 }], relay: { shelly: manifold, channel: 1 } }
    - { name: jumping, target: 20, sensors: [{ topic: air/jumping, offset: 6 }], relay: { shelly: manifold, channel: 2 } }
    - { name: rounded, target: 20, sensors: [{ topic: air/rounded, offset: -0.296 }], relay: { shelly: manifold, channel: 3 } }
    - { name: probe, target: 20, poll_interval: 1s, sensors: [{ shelly: probes, channel: 100, offset: 1.5 }], relay: { shelly: annex, channel: 0 } }
    - name: mean
      target: 20
      sensors: [{ topic: pair, path: [0], offset: 2, stale_after: 6s }, { topic: pair, path: [1], offset: -1 }]
      relay: { shelly: annex, channel: 1 }
    - { name: deep, target: 20, sensors: [{ topic: deep, path: [a, 0, b, 1, c, d, e, f] }], relay: { shelly: annex, channel: 2 } }
    - { name: length, target: 20, sensors: [{ topic: odd, path: [t, length] }], relay: { shelly: annex, channel: 3 } }
    - { name: item, target: 20, sensors: [{ topic: odd, path: [t, 0] }], relay: { shelly: wing, channel: 0 } }
    - { name: slash, target: 20, sensors: [{ topic: odd, path: [a/b, "~t"] }], relay: { shelly: wing, channel: 1 } }
clock: 2027-01-13T12:00:00Z
seconds: 29
events:
  - { at: 18, do: restart, signal: SIGTERM, for: 0 }

  # Frost begins and ends by the corrected reading, and a reading of 0 is corrected too.
  - { at: 0, do: publish, topic: heating/porch/set/mode, payload: "off" }
  - { at: 1, do: read, sensor: "topic:air/porch", value: 6.9 }
  - { at: 1, do: expect, zone: porch, relay: on, shows: { reason: frost }, for: 3, clause: MS1 }
  - { at: 5, do: read, sensor: "topic:air/porch", value: 8 }
  - { at: 5, do: expect, zone: porch, relay: off, for: 3, clause: MS1 }
  - { at: 9, do: read, sensor: "topic:air/porch", value: 0 }
  - { at: 9, do: expect, zone: porch, shows: { temperature: -2 }, for: 3, clause: MS1 }

  # So does the upper limit. A reading that only its offset takes past 50 is plausible, also when it is restored.
  - { at: 0, do: read, sensor: "topic:air/attic", value: 20.1 }
  - { at: 0, do: expect, zone: attic, relay: off, shows: { reason: over_temperature }, for: 3, clause: MS1 }
  - { at: 4, do: read, sensor: "topic:air/attic", value: 30 }
  - { at: 6, do: read, sensor: "topic:air/attic", value: 39 }
  - { at: 8, do: read, sensor: "topic:air/attic", value: 45 }
  - { at: 8, do: expect, zone: attic, shows: { temperature: 55, faults: [over_temperature] }, for: 3, clause: MS1 }
  - { at: 23, do: expect, zone: attic, shows: { temperature: 55 }, for: 3, clause: MS1 }

  # A jump is measured between readings as they were sent.
  - { at: 0, do: read, sensor: "topic:air/jumping", value: 20 }
  - { at: 3, do: read, sensor: "topic:air/jumping", value: 10 }
  - { at: 3, do: expect, zone: jumping, shows: { temperature: 16 }, for: 3, clause: MS1 }
  - { at: 7, do: read, sensor: "topic:air/jumping", value: 21 }
  - { at: 7, do: expect, zone: jumping, shows: { temperature: 16 }, for: 4, clause: MS1 }
  - { at: 25, do: read, sensor: "topic:air/jumping", value: 1 }
  - { at: 25, do: expect, zone: jumping, shows: { temperature: 7 }, for: 3, clause: MS1 }

  # The reading and the offset are each rounded before they are added.
  - { at: 0, do: read, sensor: "topic:air/rounded", value: 20.004 }
  - { at: 0, do: expect, zone: rounded, relay: on, shows: { temperature: 19.7 }, for: 3, clause: MS1 }

  # A polled reading is corrected once, however often it comes.
  - { at: 0, do: read, sensor: "shelly:probes:100", value: 19, quietly: true }
  - { at: 2, do: expect, zone: probe, relay: off, shows: { temperature: 20.5 }, for: 8, clause: MS1 }

  # Two paths into one list are two sensors, and the offset of a stale one goes with it.
  - { at: 0, do: publish, topic: pair, payload: "[18, 19]" }
  - { at: 0, do: expect, zone: mean, shows: { temperature: 19 }, for: 3, clause: MS2 }
  - { at: 4, do: publish, topic: pair, payload: "[null, 22]" }
  - { at: 6, do: expect, zone: mean, shows: { temperature: 21, faults: [sensor_stale] }, for: 4, clause: MS1 }

  # A path of eight steps. The retained reading is none, and nor is a boolean, a list or what is not JSON.
  - { at: -1, do: publish, topic: deep, payload: '{"a": [{"b": [0, {"c": {"d": {"e": {"f": 17}}}}]}]}', retain: true }
  - { at: 0, do: expect, zone: deep, shows: { temperature: null }, for: 3, clause: MS2 }
  - { at: 4, do: publish, topic: deep, payload: '{"a": [{"b": [0, {"c": {"d": {"e": {"f": 0}}}}]}]}' }
  - { at: 6, do: publish, topic: deep, payload: '{"a": [{"b": [0, {"c": {"d": {"e": {"f": true}}}}]}]}' }
  - { at: 8, do: publish, topic: deep, payload: '{"a": [{"b": [0, {"c": {"d": {"e": {"f": [8]}}}}]}]}' }
  - { at: 10, do: publish, topic: deep, payload: '{"a": [' }
  - { at: 12, do: publish, topic: deep, payload: "8" }
  - { at: 4, do: expect, zone: deep, shows: { temperature: 0 }, for: 12, clause: MS2 }

  # A list has no keys, a string has neither keys nor items, and a number is not the end of a longer path.
  - { at: 1, do: publish, topic: odd, payload: '{"t": "18"}' }
  - { at: 3, do: publish, topic: odd, payload: '{"t": [[18]]}' }
  - { at: 5, do: publish, topic: odd, payload: '{"t": {"0": 18}}' }
  - { at: 7, do: publish, topic: odd, payload: '{"t": 18}' }
  - { at: 9, do: publish, topic: odd, payload: '{"t": []}' }
  - { at: 1, do: expect, zone: length, shows: { temperature: null }, for: 12, clause: MS2 }
  - { at: 1, do: expect, zone: item, shows: { temperature: null }, for: 12, clause: MS2 }

  # Nothing in the key of the state file is escaped.
  - { at: 11, do: publish, topic: odd, payload: '{"a/b": {"~t": 18}}' }
  - { at: 23, do: expect, zone: slash, relay: on, shows: { temperature: 18 }, for: 3, clause: MS2 }
