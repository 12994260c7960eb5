# yaml-language-server: $schema=./harness.schema.json
# Every key is optional. A value that is commented out is the default, unless it says "for example".
version: 1

# Your own spec and checks, in place of the bundled ones. `harness init --custom` copies both for editing.
# spec: spec
# checks: checks

# What drives the model: native or claude-code.
# agent: native

# The key is read from the environment, and never enters a sandbox. It must be an API key: a Claude subscription will
# not do. `harness doctor` tries it. Each of author, checker, builder, reviewer, fixer and reader can have its own
# settings. Without a reader, READMEs are read with no model.
# models:
#   default:
#     model: claude-sonnet-5-5
#     keyEnv: ANTHROPIC_API_KEY
#     effort: medium # or low, high, xhigh, max
#     workspaceId: wrkspc_01AbC # for example; only for a key that is not scoped to one workspace
#   reader: { model: my-local-model, endpoint: "http://127.0.0.1:8080" } # for example

# US dollars for a million tokens. A model with no price, here or in the bundled table, does not start.
# prices:
#   my-local-model: 0 # for example
#   another-model: { input: 1, output: 5, cacheRead: 0.1 } # for example

# No call is admitted that could pass a limit. The work so far is kept, and `harness build --resume` goes on.
# limits:
#   build: { usd: 20, minutes: 360, turns: 2000 }
#   session: { usd: 10, minutes: 90, turns: 400 }

# The most rounds of review and fix; independent reviews in each; builds made side by side.
# With `kit`, the agents get simulated devices and a scenario player, and need not write their own.
# loop: { rounds: 5, reviews: 1, parallel: 2, kit: true, mends: 3, witnessSeconds: 120 }

# What a sandbox may reach. Everything else is refused, and so is this project's own repository.
# network:
#   presets: [npm, apt, go, pip, github]
#   allow: [{ host: docs.example.org }] # for example
#   closed: [example.org/my-heating-blog] # for example

# Runs of each check. The majority decides.
# grade: { runs: 3 }

# The real house. Alerts go to ntfy, Telegram, Pushover or a webhook, and `harness house test-alert` tries them.
# Its config is the house.yaml beside this file, unless you name another. The broker's login comes from
# HEATING_MQTT_USERNAME and HEATING_MQTT_PASSWORD.
# house:
#   config: cottage.yaml # for example
#   engine: ssh://pi@heating.local # for example
#   alertAfter: 5m # how long trouble lasts before you are told
#   alerts: [{ type: ntfy, urlEnv: NTFY_URL }] # for example
#   heartbeat: https://monitor.example/ping/heating # for example
