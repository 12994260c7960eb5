version: 1
title: A probe in the floor limits the heating
keys:
  zone:
    floor:
      type: sensor
      about: A probe in the floor. The room is not heated while the floor is above max, or while the probe is silent.
      keys:
        max: { type: celsius, min: 15, max: 45, required: true }
