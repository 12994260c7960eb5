// No test may find a real model key, endpoint or coding client's settings.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|CLAUDE)_/.test(name)) delete process.env[name];
}
