version: 1
about: A bridge goes on sending the values of dead sensors. A reading is as old as the bridge says that it is.
clauses: [MS3.AC1, MS3.AC2, MS3.AC3, MS3.AC4]
house:
  defaults: { min_on: 0s, min_off: 0s, stale_after: 10s }
  zones:
    - { name: dead, target: 20, sensors: [{ topic: z/dead, field: t, seen_field: last_seen }], relay: { shelly: manifold, channel: 0 } }
    - { name: aged, target: 20, sensors: [{ topic: z/aged, field: t, seen_field: last_seen }], relay: { shelly: manifold, channel: 1 } }
    - { name: ahead, target: 20, sensors: [{ topic: z/ahead, field: t, seen_field: last_seen }], relay: { shelly: manifold, channel: 2 } }
    - { name: vague, target: 20, sensors: [{ topic: z/vague, field: t, seen_field: last_seen }], relay: { shelly: manifold, channel: 3 } }
    - { name: older, target: 20, sensors: [{ topic: z/older, path: [air, t], seen_field: heard }], relay: { shelly: annex, channel: 0 } }
    - name: abroad
      target: 20
      stale_after: 30m
      sensors: [{ topic: z/abroad, field: t, seen_field: last_seen }]
      relay: { shelly: annex, channel: 1 }
clock: 2027-01-13T12:00:00Z
seconds: 17
events:
  # A room at 23, and the bridge resends a 16 that it saw nine days ago.
  - { at: 0, do: read, sensor: "topic:z/dead#t", value: 23 }
  - { at: 2, do: read, sensor: "topic:z/dead#t", value: 16, seenAgo: 777600, every: 2 }
  - { at: 0, do: expect, zone: dead, shows: { temperature: 23 }, for: 9.5, clause: MS3.AC1 }
  - { at: 0, do: expect, zone: dead, relay: off, for: 17, clause: MS3.AC1 }
  - { at: 10, do: expect, zone: dead, shows: { temperature: null }, withFaults: [sensor_stale], for: 7, clause: MS3.AC1 }

  - { at: 1, do: read, sensor: "topic:z/aged#t", value: 18, seenAgo: 6 }
  - { at: 1, do: expect, zone: aged, relay: on, for: 3.7, clause: MS3.AC2 }
  - { at: 4, do: read, sensor: "topic:z/aged#t", value: 18, seenAgo: 9 }
  - { at: 5, do: expect, zone: aged, relay: off, shows: { temperature: null }, clause: MS3.AC2 }

  - { at: 1, do: read, sensor: "topic:z/ahead#t", value: 18, seenAgo: -3600, seenAs: epoch }
  - { at: 1, do: expect, zone: ahead, relay: on, for: 9.5, clause: MS3.AC3 }
  - { at: 11, do: expect, zone: ahead, relay: off, shows: { temperature: null }, clause: MS3.AC3 }

  - { at: 1, do: publish, topic: z/vague, payload: '{"t": 18}' }
  - { at: 1, do: publish, topic: z/vague, payload: '{"t": 18, "last_seen": null}' }
  - { at: 1, do: publish, topic: z/vague, payload: '{"t": 18, "last_seen": "yesterday"}' }
  - { at: 1, do: publish, topic: z/vague, payload: '{"t": 18, "last_seen": "2027-01-13T12:00:05"}' }
  - { at: 1, do: expect, zone: vague, relay: off, shows: { temperature: null }, for: 5, clause: MS3.AC4 }

  # A reading from before the last accepted one is ignored, and raises no fault even if it is implausible.
  - { at: 1, do: read, sensor: "topic:z/older#/air/t", value: 22, seenAs: epoch }
  - { at: 4, do: read, sensor: "topic:z/older#/air/t", value: 18, seenAgo: 6, seenAs: epoch }
  - { at: 5, do: read, sensor: "topic:z/older#/air/t", value: 85, seenAgo: 60 }
  - { at: 1, do: expect, zone: older, relay: off, shows: { temperature: 22, faults: [] }, for: 9, clause: MS3 }

  # A time's offset counts: the first is an hour old, and the second ten minutes.
  - { at: 1, do: publish, topic: z/abroad, payload: '{"t": 23, "last_seen": "2027-01-13T12:00:00+01:00"}' }
  - { at: 1, do: expect, zone: abroad, shows: { temperature: null }, for: 4, clause: MS3 }
  - { at: 5, do: publish, topic: z/abroad, payload: '{"t": 18, "last_seen": "2027-01-13T06:50:00.250-05:00"}' }
  - { at: 5, do: expect, zone: abroad, relay: on, shows: { temperature: 18 }, clause: MS3 }
