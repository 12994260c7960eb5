version: 1
about: Heating goes on after the relay's device loses power, after the broker stops, and after a crash.
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: study, target: 21, sensors: [{ topic: air/study }], relay: { shelly: landing, channel: 2 } }
clock: "2027-02-01T09:00:00Z"
seconds: 19
events:
  - { at: 0, do: read, sensor: "topic:air/study", value: 17.5 }
  - { at: 1, do: fault, device: landing, fault: loses-power, for: 3 }
  - { at: 1, do: expect, zone: study, withFaults: [relay_offline], clause: A4 }
  - { at: 4.5, do: expect, zone: study, withoutFaults: [relay_offline], relay: "on", clause: A4 }
  - { at: 7, do: broker-outage, for: 1 }
  - { at: 11, do: publish, topic: heating/study/set/target, payload: "23" }
  - { at: 13, do: restart, signal: SIGKILL, for: 0 }
  - { at: 17, do: expect, zone: study, shows: { target: 23, temperature: 17.5 }, relay: "on" }
