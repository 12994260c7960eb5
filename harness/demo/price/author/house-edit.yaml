peak_price:
  topic: energy/price
  above: 0.40
  from: "17:00"
  to: "20:00"
  lower_by: 2
  never_below: 16
