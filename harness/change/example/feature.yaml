version: 1
title: Lower targets while nobody is home
changes: [D1]
keys:
  house:
    nobody_home:
      type: map
      about: Limits every room's target while nobody is home.
      keys:
        topic:
          type: input
          required: true
          about: Gives a JSON object whose state is home or not_home.
          samples:
            - '{"state": "home"}'
            - '{"state": "home"}'
            - '{"state": "not_home"}'
            - '{"state": "not_home"}'
            - '{"state": "home"}'
            - '{"state": "home"}'
          every: 4h
        after: { type: duration, min: 0s, max: 24h, default: 30m, about: How long the house has to be empty first. }
        stale_after: { type: duration, min: 200ms, max: 168h, default: 12h, about: How long a not_home counts. }
        at_most: { type: celsius, min: 5, max: 30, required: true, about: The highest target in an empty house. }
