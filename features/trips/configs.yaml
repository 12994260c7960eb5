version: 1
accepts:
  - { about: the shortest pause and the longest memory, clause: TR7.AC1, house: { trip_pause: 1s, trip_memory: 720h } }
  - { about: the longest pause and the shortest memory, clause: TR7.AC1, house: { trip_pause: 24h, trip_memory: 1s } }
refuses:
  - { about: a pause of 999 ms, clause: TR7.AC1, key: trip_pause, house: { trip_pause: 999ms } }
  - { about: a pause of 25 hours, clause: TR7.AC1, key: trip_pause, house: { trip_pause: 25h } }
  - { about: a memory of 999 ms, clause: TR7.AC1, key: trip_memory, house: { trip_memory: 999ms } }
  - { about: a memory of 721 hours, clause: TR7.AC1, key: trip_memory, house: { trip_memory: 721h } }
