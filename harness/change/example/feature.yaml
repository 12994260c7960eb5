version: 1
title: Lower targets while nobody is home
keys:
  house:
    nobody_home:
      type: map
      about: Limits every room's target while nobody is home.
      keys:
        topic:
          type: input
          required: true
          about: Says home or not_home.
          samples: [home, not_home, not_home, home, home, home]
          every: 4h
        after: { type: duration, min: 0s, max: 24h, default: 30m, about: How long the house has to be empty first. }
        at_most: { type: celsius, min: 5, max: 30, required: true, about: The highest target in an empty house. }
