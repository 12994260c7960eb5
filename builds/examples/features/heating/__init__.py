"""A room-by-room heating controller for Shelly relays over MQTT."""
