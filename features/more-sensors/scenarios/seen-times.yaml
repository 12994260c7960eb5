version: 1
about: The time at which a bridge heard a reading decides jumps, order and age, also after a restart.
clauses: [MS3, B3, B8, G8]
house:
  timezone: Europe/Berlin
  defaults: { min_on: 0s, min_off: 0s, stale_after: 30m, jump_confirm: 6s }
  zones:
    - { name: repeated, target: 20, sensors: [{ topic: z/repeated, field: t, seen_field: seen }], relay: { shelly: manifold, channel: 0 } }
    - { name: backlog, target: 20, sensors: [{ topic: z/backlog, field: t, seen_field: seen }], relay: { shelly: manifold, channel: 1 } }
    - { name: same, target: 20, sensors: [{ topic: z/same, field: t, seen_field: seen }], relay: { shelly: manifold, channel: 2 } }
    - { name: ahead, target: 20, sensors: [{ topic: z/ahead, field: t, seen_field: seen }], relay: { shelly: manifold, channel: 3 } }
    - { name: ignored, target: 20, sensors: [{ topic: z/ignored, field: t, seen_field: seen }], relay: { shelly: annex, channel: 0 } }
    - { name: brief, target: 20, sensors: [{ topic: z/shared, field: t, seen_field: seen, stale_after: 8s }], relay: { shelly: annex, channel: 1 } }
    - { name: patient, target: 20, sensors: [{ topic: z/shared, field: t, seen_field: seen, offset: 1 }], relay: { shelly: annex, channel: 2 } }
    - { name: forms, target: 20, sensors: [{ topic: z/forms, field: t, seen_field: seen }], relay: { shelly: annex, channel: 3 } }
    - { name: stored, target: 20, sensors: [{ topic: z/stored, field: t, seen_field: seen, stale_after: 60s }], relay: { shelly: wing, channel: 0 } }
    - { name: retained, target: 20, sensors: [{ topic: z/retained, field: t, seen_field: seen }], relay: { shelly: wing, channel: 1 } }
clock: 2027-01-13T12:00:00Z
seconds: 36
events:
  - { at: 20, do: restart, signal: SIGKILL, for: 0 }

  # A jump that the bridge only repeats has not lasted.
  - { at: 1, do: publish, topic: z/repeated, payload: '{"t": 21, "seen": "2027-01-13T11:59:00Z"}' }
  - { at: 3, do: publish, topic: z/repeated, payload: '{"t": 8, "seen": "2027-01-13T11:59:30Z"}', every: 3, for: 12 }
  - { at: 1, do: expect, zone: repeated, relay: off, shows: { temperature: 21 }, for: 17, clause: MS3 }

  # Two that were heard far enough apart have, although they arrive together.
  - { at: 1, do: publish, topic: z/backlog, payload: '{"t": 21, "seen": "2027-01-13T11:58:00Z"}' }
  - { at: 4, do: publish, topic: z/backlog, payload: '{"t": 8, "seen": "2027-01-13T11:58:30Z"}' }
  - { at: 4.5, do: publish, topic: z/backlog, payload: '{"t": 8, "seen": "2027-01-13T11:59:00Z"}' }
  - { at: 4.5, do: expect, zone: backlog, relay: on, shows: { temperature: 8 }, for: 4, clause: MS3 }

  # The same time is not an earlier one, and a fraction of a second counts.
  - { at: 1, do: publish, topic: z/same, payload: '{"t": 22, "seen": "2027-01-13T11:59:00.500Z"}' }
  - { at: 4, do: publish, topic: z/same, payload: '{"t": 18, "seen": "2027-01-13T11:59:00.500Z"}' }
  - { at: 8, do: publish, topic: z/same, payload: '{"t": 23, "seen": "2027-01-13T11:59:00.250Z"}' }
  - { at: 4, do: expect, zone: same, relay: on, shows: { temperature: 18 }, for: 8, clause: MS3 }

  # A time in the future counts as the arrival. So it shuts out no later reading, confirms no jump, and survives the restart.
  - { at: 1, do: read, sensor: "topic:z/ahead#t", value: 22, seenAgo: -3600 }
  - { at: 5, do: read, sensor: "topic:z/ahead#t", value: 18 }
  - { at: 8, do: read, sensor: "topic:z/ahead#t", value: 5 }
  - { at: 9, do: read, sensor: "topic:z/ahead#t", value: 5, seenAgo: -3600 }
  - { at: 5, do: expect, zone: ahead, relay: on, shows: { temperature: 18 }, for: 7, clause: MS3 }
  - { at: 13, do: read, sensor: "topic:z/ahead#t", value: 19, seenAgo: -3600 }
  - { at: 25, do: expect, zone: ahead, shows: { temperature: 19 }, for: 3, clause: MS3 }

  # Only an accepted reading shuts out earlier ones, and an earlier one does not end a fault.
  - { at: 1, do: publish, topic: z/ignored, payload: '{"t": 22, "seen": "2027-01-13T11:57:00Z"}' }
  - { at: 3, do: publish, topic: z/ignored, payload: '{"t": 85, "seen": "2027-01-13T11:59:00Z"}' }
  - { at: 5, do: publish, topic: z/ignored, payload: '{"t": 21, "seen": "2027-01-13T11:56:00Z"}' }
  - { at: 3, do: expect, zone: ignored, shows: { temperature: 22, faults: [sensor_implausible] }, for: 5, clause: MS3 }
  - { at: 9, do: publish, topic: z/ignored, payload: '{"t": 18, "seen": "2027-01-13T11:58:00Z"}' }
  - { at: 9, do: expect, zone: ignored, relay: on, shows: { temperature: 18, faults: [] }, for: 4, clause: MS3 }

  # Each zone judges "stale already" by its own limit, and before plausibility.
  - { at: 1, do: read, sensor: "topic:z/shared#t", value: 18, seenAgo: 30, seenAs: epoch }
  - { at: 1, do: expect, zone: patient, relay: on, shows: { temperature: 19 }, for: 3, clause: MS3 }
  - { at: 5, do: read, sensor: "topic:z/shared#t", value: 85, seenAgo: 20 }
  - { at: 1, do: expect, zone: brief, relay: off, shows: { temperature: null }, withoutFaults: [sensor_implausible], for: 9, clause: MS3 }

  # Unix seconds are a time in 1970. The others are no time, or not at the top level.
  - { at: 1, do: publish, topic: z/forms, payload: '{"t": 18, "seen": 1799841600}' }
  - { at: 2, do: publish, topic: z/forms, payload: '{"t": 18, "seen": "1799841600000"}' }
  - { at: 3, do: publish, topic: z/forms, payload: '{"t": 18, "seen": true}' }
  - { at: 4, do: publish, topic: z/forms, payload: '{"t": 18, "seen": "2027-01-14"}' }
  - { at: 5, do: publish, topic: z/forms, payload: '{"t": 18, "seen": "2027-01-13T13:00:05"}' }
  - { at: 6, do: publish, topic: z/forms, payload: '{"t": 18, "device": {"seen": 1799841600000}}' }
  - { at: 7, do: publish, topic: z/forms, payload: '{"t": 85}' }
  - { at: 1, do: expect, zone: forms, relay: off, shows: { faults: [no_temperature] }, for: 9, clause: MS3 }
  - { at: 11, do: publish, topic: z/forms, payload: '{"t": 18, "seen": "2027-01-13T17:29:00.123456+05:30"}' }
  - { at: 11, do: expect, zone: forms, relay: on, for: 4, clause: MS3 }
  # This one was heard half a minute later.
  - { at: 16, do: publish, topic: z/forms, payload: '{"t": 22, "seen": "2027-01-13T11:59:30Z"}' }
  - { at: 16, do: expect, zone: forms, shows: { temperature: 22 }, for: 3, clause: MS3 }

  # The state file holds the time at which it was heard. That shuts out earlier readings, and makes it stale at 32 s.
  - { at: 2, do: read, sensor: "topic:z/stored#t", value: 18, seenAgo: 30 }
  - { at: 26, do: read, sensor: "topic:z/stored#t", value: 22, seenAgo: 57 }
  - { at: 25, do: expect, zone: stored, relay: on, shows: { temperature: 18 }, for: 5, clause: MS3 }
  - { at: 32, do: expect, zone: stored, relay: off, shows: { temperature: null }, for: 4, clause: MS3 }

  # A retained reading is ignored, even with a good time.
  - { at: -1, do: publish, topic: z/retained, payload: '{"t": 18, "seen": "2027-01-13T11:59:50Z"}', retain: true }
  - { at: 0, do: expect, zone: retained, relay: off, for: 30, clause: MS3 }
