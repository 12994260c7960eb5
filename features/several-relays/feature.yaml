version: 1
title: Several loops in one room
keys:
  zone:
    relay:
      type: list
      of: { type: relay }
      min: 1
      max: 8
      about: The relays of the room's loops, which are switched together.
