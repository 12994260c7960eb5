version: 1
title: A pause after a relay's protection has switched it off
everyBuild: true
keys:
  house:
    trip_pause:
      type: duration
      min: 1s
      max: 24h
      default: 15m
      about: How long a relay stays off after it has tripped. Each further trip doubles it.
    trip_memory:
      type: duration
      min: 1s
      max: 720h
      default: 24h
      about: After this long without a trip, the next one counts as the first.
