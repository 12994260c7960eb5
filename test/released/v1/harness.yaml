version: 1
spec: spec
checks: checks
agent: native
models:
  default: { model: scripted-model, endpoint: "http://127.0.0.1:35129", keyEnv: MODEL_KEY }
prices:
  scripted-model: { input: 2, output: 10, cacheRead: 0.2, cacheWrite5m: 2.5, cacheWrite1h: 4 }
limits:
  build: { usd: 5, minutes: 30, turns: 100 }
  session: { usd: 2, minutes: 10, turns: 40 }
loop: { rounds: 3, reviews: 1, parallel: 1 }
network:
  presets: []
  allow: [{ host: docs.example.org, port: 443, methods: [GET], path: /manual }]
  deny: [{ host: "*.example.net" }]
  closed: [example.org/my-heating-blog]
  houseHosts: [heating.example]
grade: { runs: 3, jobs: 2 }
house:
  engine: local
  usernameEnv: HOUSE_USER
  passwordEnv: HOUSE_PASSWORD
  webhook: https://alerts.example.org/heating
  recordingMiB: 64
  healthSeconds: 120
  memoryMiB: 256
