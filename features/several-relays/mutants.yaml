version: 1
mutants:
  - id: list-of-relays-is-refused
    fault: A zone with two relays is refused.
    clauses: [SR5]
    targets: [several-relays-configs]
    edits:
      - file: src/config/parse.ts
        find: const MOST_RELAYS = 8;
        replace: const MOST_RELAYS = 1;

  - id: only-the-first-loop-heats
    fault: A zone that calls opens only the first of its loops.
    clauses: [SR1]
    targets: [loops]
    edits:
      - file: src/core/house.ts
        find: zone.order(zone.decision.calling)
        replace: zone.order(zone.decision.calling && relay === zone.relays[0])
      - file: src/core/boiler.ts
        find: zone.order(role !== "closed")
        replace: zone.order(role !== "closed" && relay === zone.relays[0])

  - id: late-relay-restarts-the-minimum-time
    fault: A relay that catches up starts its zone's minimum time again.
    clauses: [SR2]
    targets: [loops]
    edits:
      - file: src/core/relay.ts
        find: if (this.#switches.last.on !== this.#wanted) this.#switches.last =
        replace: this.#switches.last =

  - id: zone-shows-its-first-relay
    fault: A zone shows the state of its first relay, whatever has become of the others.
    clauses: [SR3]
    targets: [loops]
    edits:
      - file: src/core/zone.ts
        find: this.relays.some((relay) => relay.state === state)
        replace: this.relays[0].state === state

  - id: every-loop-shows-the-fault
    fault: One relay's fault is listed for every relay of its zone.
    clauses: [SR3]
    targets: [loops]
    edits:
      - file: src/core/zone.ts
        find: this.relays.map(relayStatus)
        replace: |-
          this.relays.map((relay) => ({
                  ...relayStatus(relay),
                  faults: [...new Set(this.relays.flatMap((each) => each.faults))],
                }))

  - id: boiler-needs-every-loop
    fault: The boiler stops when one of a calling zone's valves is lost, although another is ready.
    clauses: [SR4]
    targets: [valves]
    edits:
      - file: src/core/boiler.ts
        find: ready.some(({ zone }) => zone.decision.calling);
        replace: |-
          ready.some(
                ({ zone }) => zone.decision.calling && zone.relays.every((relay) => ready.some((valve) => valve.relay === relay)),
              );

  - id: later-loops-may-be-shared
    fault: Only the first relay of a list is compared with the others.
    clauses: [SR5]
    targets: [several-relays-configs]
    edits:
      - file: src/config/parse.ts
        find: relays.map((relay, item)
        replace: relays.slice(0, 1).map((relay, item)

  - id: inverted-leaks-down-relay-list
    fault: A relay of a list is inverted if the one before it is.
    clauses: [SR1, IV1]
    targets: [mixed]
    edits:
      - file: src/config/parse.ts
        find: |-
          return config;
        replace: |-
          for (const { relays } of config.zones) relays.forEach((relay, at) => (relay.inverted ||= relays[at - 1]?.inverted ?? false));
            return config;

  - id: unknown-outranks-offline
    fault: A zone shows unknown although one of its relays is offline.
    clauses: [SR3]
    targets: [states]
    edits:
      - file: src/core/zone.ts
        find: |-
          WORST_FIRST.find(
        replace: |-
          ["unknown", ...WORST_FIRST].find(

  - id: lost-valve-ends-hold-of-its-zone
    fault: When one held valve is found off, the other valves of its zone are closed too.
    clauses: [SR4]
    targets: [held]
    edits:
      - file: src/core/boiler.ts
        find: |-
          this.#roles.set(relay, role);
        replace: |-
          this.#roles.set(relay, role);
                if (role === "held" && relay.state === "off") for (const each of zone.relays) this.#roles.set(each, "closed");
