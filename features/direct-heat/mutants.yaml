version: 1
mutants:
  - id: direct-zone-fires-the-boiler
    fault: A direct zone's relay is taken for a valve, so the boiler fires with every real valve shut.
    clauses: [DH1]
    targets: [towel-rail]
    edits:
      - file: src/core/boiler.ts
        find: zones.filter((zone) => !zone.config.direct)
        replace: zones
      - file: src/core/house.ts
        find: ({ config }) => config.direct
        replace: () => !this.#boiler

  - id: direct-zone-takes-over-from-the-last-valve
    fault: The last valve is closed without an overrun while a direct zone calls.
    clauses: [DH1]
    targets: [towel-rail]
    edits:
      - file: src/core/boiler.ts
        find: "needsOutlet: hot && !relieved"
        replace: "needsOutlet: hot && !relieved && !this.zones.some((zone) => zone.decision.calling && zone.config.direct)"
      - file: src/core/boiler.ts
        find: this.#config = config;
        replace: |-
          this.#config = config;
              this.zones = zones;

  - id: direct-timer-shortens-the-boilers
    fault: A direct zone's short timer counts towards the boiler's, which then cannot run.
    clauses: [DH1]
    targets: [towel-rail]
    edits:
      - file: src/core/boiler.ts
        find: const valveTimersMs = served.map(
        replace: const valveTimersMs = zones.map(

  - id: direct-zone-waits-out-the-overrun
    fault: A direct zone that stops calling stays on while the boiler may be on.
    clauses: [DH2]
    targets: [towel-rail]
    edits:
      - file: src/core/house.ts
        find: zone.order(zone.decision.calling)
        replace: |-
          zone.order(
                  zone.decision.calling || (relay.state === "on" && now.ms < this.#boiler?.relay.mayBeOnUntilMs),
                )

  - id: direct-zone-waits-for-the-boilers-state
    fault: A direct zone's relay is left as it is while the boiler's state is unknown.
    clauses: [DH2]
    targets: [boiler-trouble]
    edits:
      - file: src/core/house.ts
        find: ({ config }) => config.direct
        replace: ({ config }) => config.direct && this.#boiler?.relay.state !== "unknown"

  - id: direct-timer-is-held-to-the-overrun
    fault: A direct zone's timer is refused if it is too short for a valve.
    clauses: [DH1]
    targets: [direct-heat-configs]
    edits:
      - file: src/config/parse.ts
        find: "!direct && settings"
        replace: settings

  - id: boiler-needs-no-valve
    fault: A boiler is accepted although every zone is direct.
    clauses: [DH3]
    targets: [direct-heat-configs]
    edits:
      - file: src/config/parse.ts
        find: "...idleBoiler(config), "
        replace: ""

  - id: direct-zone-waits-for-an-offline-boiler
    fault: A direct zone stays on while the boiler is offline.
    clauses: [DH2]
    targets: [boiler-trouble]
    edits:
      - file: src/core/house.ts
        find: |-
          zone.order(zone.decision.calling)
        replace: |-
          zone.order(zone.decision.calling || (relay.state === "on" && this.#boiler?.relay.state === "offline"))
