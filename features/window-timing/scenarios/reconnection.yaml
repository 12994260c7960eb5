version: 1
about: A retained value counts if it is news, and changes nothing if it is not. Times run on without a connection.
clauses: [WT1, WT2, D7, G2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: found
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: found, delay: 5s, stale_after: 9s }]
      relay: { shelly: manifold, channel: 0 }
    - name: reopened
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: reopened, stale_after: 7s }]
      relay: { shelly: manifold, channel: 1 }
    - name: delayed
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: delayed, delay: 6s, stale_after: 14s }]
      relay: { shelly: manifold, channel: 2 }
    - { name: closed, target: 20, sensors: [{ topic: air }], windows: [{ topic: closed, stale_after: 4s }], relay: { shelly: manifold, channel: 3 } }
    - { name: waiting, target: 20, sensors: [{ topic: air }], windows: [{ topic: waiting, delay: 14s }], relay: { shelly: annex, channel: 0 } }
    - { name: ageing, target: 20, sensors: [{ topic: air }], windows: [{ topic: ageing, stale_after: 14s }], relay: { shelly: annex, channel: 1 } }
    - { name: alive, target: 20, sensors: [{ topic: air }], windows: [{ topic: alive, stale_after: 12s }], relay: { shelly: annex, channel: 2 } }
    - { name: unseen, target: 20, sensors: [{ topic: air }], windows: [{ topic: unseen, delay: 4s }], relay: { shelly: annex, channel: 3 } }
    - name: emptied
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: emptied, delay: 9s, stale_after: 14s }]
      relay: { shelly: wing, channel: 0 }
clock: 2027-01-13T12:00:00Z
seconds: 44
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  # The controller is back between 14 s and 16 s, and between 31 s and 33 s.
  - { at: 11, do: network-outage, for: 3 }
  - { at: 30, do: broker-outage, for: 1 }

  # A retained "open" at the start begins both times. It stays stale through both outages.
  - { at: -1, do: publish, topic: found, payload: open, retain: true }
  - { at: 5, do: expect, zone: found, relay: off, clause: WT1 }
  - { at: 17, do: expect, zone: found, relay: on, withFaults: [window_stale], for: 10, clause: WT2 }
  - { at: 35, do: expect, zone: found, relay: on, withFaults: [window_stale], for: 4, clause: WT2 }

  # Two windows open for the second time during the outage. Their times begin when the controller hears of it.
  - { at: 1, do: publish, topic: reopened, payload: open, retain: true }
  - { at: 3, do: publish, topic: reopened, payload: closed, retain: true }
  - { at: 12, do: publish, topic: reopened, payload: open, retain: true }
  - { at: 16.5, do: expect, zone: reopened, relay: off, shows: { faults: [] }, for: 3, clause: WT2 }
  - { at: 24, do: expect, zone: reopened, relay: on, withFaults: [window_stale], for: 4, clause: WT2 }
  - { at: 1, do: publish, topic: delayed, payload: open, retain: true }
  - { at: 3, do: publish, topic: delayed, payload: closed, retain: true }
  - { at: 12, do: publish, topic: delayed, payload: open, retain: true }
  - { at: 1, do: expect, zone: delayed, relay: on, for: 17, clause: WT1 }
  - { at: 22, do: expect, zone: delayed, relay: off, shows: { faults: [] }, for: 4, clause: WT1 }

  # A stale window closes during the outage.
  - { at: 1, do: publish, topic: closed, payload: open, retain: true }
  - { at: 12, do: publish, topic: closed, payload: closed, retain: true }
  - { at: 17, do: expect, zone: closed, relay: on, shows: { faults: [] }, for: 8, clause: WT2 }

  # The retained "open" neither restarts a delay, nor ends it, nor refreshes a window that is not yet stale.
  - { at: 8, do: publish, topic: waiting, payload: open, retain: true }
  - { at: 8, do: expect, zone: waiting, relay: on, for: 12, clause: WT1 }
  - { at: 22, do: expect, zone: waiting, relay: off, for: 4, clause: WT1 }
  - { at: 8, do: publish, topic: ageing, payload: open, retain: true }
  - { at: 8, do: expect, zone: ageing, relay: off, for: 12, clause: WT2 }
  - { at: 22, do: expect, zone: ageing, relay: on, withFaults: [window_stale], for: 4, clause: WT2 }

  # A contact that retains each report is still heard live.
  - { at: 1, do: publish, topic: alive, payload: open, retain: true, every: 3 }
  - { at: 1, do: expect, zone: alive, relay: off, for: 43, clause: WT2 }

  # A delay ends during the outage.
  - { at: 8, do: publish, topic: unseen, payload: open }
  - { at: 17, do: expect, zone: unseen, relay: off, shows: { reason: window_open }, for: 4, clause: WT1 }

  # A broker that returns empty changes neither time.
  - { at: 27, do: publish, topic: emptied, payload: open }
  - { at: 36, do: expect, zone: emptied, relay: off, clause: WT1 }
  - { at: 41, do: expect, zone: emptied, relay: on, withFaults: [window_stale], for: 3, clause: WT2 }
