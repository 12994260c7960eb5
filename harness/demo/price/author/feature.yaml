version: 1
title: Lower targets while energy is dear
changes: [D1]
keys:
  house:
    peak_price:
      type: map
      about: Lowers every room's target while the price is high, in certain hours.
      keys:
        topic:
          type: input
          required: true
          about: Gives the price as a bare number.
          samples: ["0.28", "0.47", "0.52", "0.45", "0.33"]
          every: 1h
        above: { type: number, min: -1000, max: 1000, required: true, about: A price above this is high. }
        from: { type: time, required: true }
        to: { type: time, required: true }
        lower_by: { type: number, min: 0.1, max: 10, required: true, about: In degrees. }
        never_below: { type: celsius, min: 5, max: 30, required: true }
        stale_after: { type: duration, min: 200ms, max: 48h, default: 2h, about: How long a price counts. }
