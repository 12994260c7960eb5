version: 1
accepts:
  - about: each time at both ends of its range
    clause: WT3
    zones:
      - windows:
          - { topic: east, delay: 0s, stale_after: 200ms }
          - { topic: west, delay: 1h, stale_after: 168h }
          - { topic: north, delay: 1m, stale_after: 60001ms }
          - { topic: south, delay: 1h }
        stale_after: 1m
refuses:
  - { about: a window that goes stale as its delay ends, clause: WT3.AC1, key: stale_after, zones: [{ windows: [{ topic: door, delay: 1m, stale_after: 60s }] }] }
  - { about: a delay of 61 minutes, clause: WT3, key: delay, zones: [{ windows: [{ topic: door, delay: 61m }] }] }
  - { about: a delay without a unit, clause: WT3, key: delay, zones: [{ windows: [{ topic: door, delay: 30 }] }] }
  - { about: a window that goes stale after 199 ms, clause: WT3, key: stale_after, zones: [{ windows: [{ topic: door, stale_after: 199ms }] }] }
  - { about: a window that goes stale after 169 hours, clause: WT3, key: stale_after, zones: [{ windows: [{ topic: door, stale_after: 169h }] }] }
