version: 1
title: Rooms that the boiler does not heat
keys:
  zone:
    boiler:
      type: boolean
      default: true
      about: Set it to false if the room's relay switches a heater of its own, and not a valve of the boiler.
