// No test may find a real model key, endpoint or coding client's settings.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|CLAUDE)_/.test(name)) delete process.env[name];
}

// Nor the login of the user's own house.
for (const name of ["HEATING_MQTT_USERNAME", "HEATING_MQTT_PASSWORD", "HEATING_CLOCK"]) delete process.env[name];
