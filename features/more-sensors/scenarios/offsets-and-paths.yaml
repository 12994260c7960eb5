version: 1
about: An offset corrects one sensor in one zone, and a path finds a reading in nested JSON.
clauses: [MS1.AC1, MS1.AC2, MS1.AC3, MS2.AC1, MS2.AC2, MS2.AC3]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: landing, offset: -0.4 }], relay: { shelly: manifold, channel: 0 } }
    - name: stairs
      target: 20
      sensors: [{ topic: landing, offset: 1 }, { shelly: shellyhtg3-1, channel: 0 }]
      relay: { shelly: manifold, channel: 1 }
    - { name: sauna, target: 20, sensors: [{ shelly: manifold, channel: 100, offset: -5 }], relay: { shelly: manifold, channel: 2 } }
    - name: shed
      target: 20
      stale_after: 9s
      sensors: [{ topic: tele/shed/SENSOR, path: [DS18B20, Temperature] }]
      relay: { shelly: annex, channel: 0 }
    - { name: barn, target: 20, sensors: [{ topic: barn, path: [probes, 1, t] }], relay: { shelly: annex, channel: 1 } }
    - { name: loft, target: 20, sensors: [{ topic: loft, path: [a.b, "0"] }], relay: { shelly: annex, channel: 2 } }
clock: 2027-01-13T12:00:00Z
seconds: 22
events:
  - { at: 0, do: read, sensor: "topic:landing", value: 20.1 }
  - { at: 0, do: read, sensor: "shelly:shellyhtg3-1:0", value: 20.5 }
  - { at: 0, do: expect, zone: hall, relay: on, shows: { temperature: 19.7 }, clause: MS1.AC1 }
  - { at: 0, do: expect, zone: stairs, relay: off, shows: { temperature: 20.8 }, clause: MS1.AC2 }

  # A reading is plausible or not as it was sent.
  - { at: 0, do: read, sensor: "shelly:manifold:100", value: 52 }
  - { at: 0, do: expect, zone: sauna, shows: { temperature: null }, withFaults: [sensor_implausible], clause: MS1.AC3 }
  - { at: 3, do: read, sensor: "shelly:manifold:100", value: -28 }
  - { at: 3, do: expect, zone: sauna, shows: { temperature: -33, faults: [frost] }, clause: MS1 }

  # Tasmota's nested JSON at 3.5, and then payloads that hold no reading.
  - { at: 0, do: publish, topic: tele/shed/SENSOR, payload: '{"Time": "2027-01-13T12:00:00", "DS18B20": {"Id": "01", "Temperature": 3.5}}' }
  - { at: 0, do: expect, zone: shed, relay: on, shows: { temperature: 3.5, reason: frost }, for: 8.5, clause: MS2.AC1 }
  - { at: 5, do: publish, topic: tele/shed/SENSOR, payload: '{"Temperature": 8}' }
  - { at: 5.5, do: publish, topic: tele/shed/SENSOR, payload: '{"DS18B20": null}' }
  - { at: 6, do: publish, topic: tele/shed/SENSOR, payload: '{"DS18B20": {"Temperature": "8"}}' }
  - { at: 6.5, do: publish, topic: tele/shed/SENSOR, payload: '{"DS18B20": 8}' }
  - { at: 9, do: expect, zone: shed, relay: off, shows: { temperature: null }, clause: MS2.AC3 }

  # A number takes an item of a list, and a string a key of an object. Neither does the other's job.
  - { at: 0, do: publish, topic: barn, payload: '{"probes": [{"t": 30}, {"t": 18}]}' }
  - { at: 0, do: expect, zone: barn, relay: on, shows: { temperature: 18 }, for: 9, clause: MS2.AC2 }
  - { at: 3, do: publish, topic: barn, payload: '{"probes": {"1": {"t": 23}}}' }
  - { at: 5, do: publish, topic: barn, payload: '{"probes": [{"t": 23}]}' }
  - { at: 0, do: publish, topic: loft, payload: '{"a.b": {"0": 18}, "a": {"b": {"0": 23}}}' }
  - { at: 0, do: expect, zone: loft, shows: { temperature: 18 }, for: 9, clause: MS2 }
  - { at: 3, do: publish, topic: loft, payload: '{"a.b": [23]}' }

  # The state file holds readings as they were sent, so an offset is not added twice.
  - { at: 12, do: restart, signal: SIGKILL, for: 0 }
  - { at: 17, do: expect, zone: hall, shows: { temperature: 19.7 }, clause: MS1.AC1 }
  - { at: 17, do: expect, zone: barn, shows: { temperature: 18 }, clause: MS2 }
