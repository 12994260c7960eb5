version: 1
accepts:
  - about: a list of one relay, and a list of eight
    clause: SR5
    zones:
      - relay: [&one { shelly: loops, channel: 10 }]
      - relay:
          - &a { shelly: loops, channel: 0 }
          - &b { shelly: loops, channel: 1 }
          - &c { shelly: loops, channel: 2 }
          - &d { shelly: loops, channel: 3 }
          - &e { shelly: more, channel: 0 }
          - &f { shelly: more, channel: 1 }
          - &g { shelly: more, channel: 2 }
          - &h { shelly: more, channel: 3 }
refuses:
  - { about: a relay twice in one list, clause: SR5.AC1, key: relay, zones: [{ relay: [*a, *b, *a] }] }
  - { about: a relay in a list and in another zone, clause: SR5.AC1, key: relay, zones: [{ relay: [*a, *b] }, { relay: *b }] }
  - { about: a relay in two lists, clause: SR5.AC1, key: relay, zones: [{ relay: [*a, *b] }, { relay: [*c, *b] }] }
  - { about: the boiler's relay in a list, clause: SR5.AC1, key: relay, house: { boiler: { relay: *b } }, zones: [{ relay: [*a, *b] }] }
  - { about: an empty list, clause: SR5.AC2, key: relay, zones: [{ relay: [] }] }
  - { about: a list of nine, clause: SR5.AC2, key: relay, zones: [{ relay: [*a, *b, *c, *d, *e, *f, *g, *h, *one] }] }
  - { about: a list as the boiler's relay, clause: SR5.AC2, key: relay, house: { boiler: { relay: [*a] } } }
  - { about: a bad channel in a list, clause: SR5, key: channel, zones: [{ relay: [*a, { shelly: loops, channel: -1 }] }] }
