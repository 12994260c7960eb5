version: 1
title: A delay for windows, and an end to one that is silent
keys:
  window:
    delay:
      type: duration
      min: 0s
      max: 1h
      default: 0s
      about: How long the window has to be open before the heating stops.
    stale_after:
      type: duration
      min: 200ms
      max: 168h
      about: If an open window says nothing for this long, the heating resumes and the room shows a fault.
