version: 1
about: A relay that overheats is left off for its pause, and heats again once it has cooled.
house:
  defaults: { min_on: 0s, min_off: 0s }
  trip_pause: 4s
  zones:
    - { name: study, target: 21, sensors: [{ topic: air/study }], relay: { shelly: landing, channel: 2 } }
clock: "2027-02-01T09:00:00Z"
seconds: 9
events:
  - { at: 0, do: read, sensor: "topic:air/study", value: 17.5 }
  - { at: 2, do: trip, zone: study, error: overtemp }
  - { at: 2, do: expect, zone: study, withFaults: [trip_overtemp], relay: "off", for: 3.5, clause: TR2 }
  - { at: 3, do: relieve, zone: study }
  - { at: 6.5, do: expect, zone: study, withoutFaults: [trip_overtemp], relay: "on", clause: TR3 }
