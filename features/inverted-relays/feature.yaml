version: 1
title: Valves that are open without power
keys:
  relay:
    inverted:
      type: boolean
      default: false
      about: Set it to true if the valve is open while the relay is off.
