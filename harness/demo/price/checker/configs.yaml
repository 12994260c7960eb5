version: 1
accepts:
  - about: a peak price
    clause: PP3
    house:
      peak_price: { topic: energy/price, above: 0.4, from: "17:00", to: "20:00", lower_by: 2, never_below: 16 }
refuses:
  - about: a lower_by of 11
    clause: PP3.AC1
    key: lower_by
    house:
      peak_price: { topic: energy/price, above: 0.4, from: "17:00", to: "20:00", lower_by: 11, never_below: 16 }
