version: 1
title: Bluetooth sensors, nested JSON, a bridge's last-seen time, and offsets
keys:
  sensor:
    offset: { type: celsius, min: -10, max: 10, default: 0, about: It is added to every reading. }
  plainSensor:
    path:
      type: path
      replaces: [field]
      about: The keys that lead to the temperature in nested JSON, such as [DS18B20, Temperature].
    seen_field:
      type: text
      about: The key that tells when a bridge last heard the sensor, such as last_seen.
  shellySensor:
    bthome:
      type: whole
      min: 200
      max: 299
      replaces: [channel, poll]
      about: The id of a Bluetooth sensor's temperature on this gateway, as in bthomesensor:202.
