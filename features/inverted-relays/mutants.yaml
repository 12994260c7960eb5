version: 1
mutants:
  - id: inverted-is-only-accepted
    fault: An inverted valve is switched like any other, so the boiler fires against it while it is shut.
    clauses: [IV1]
    targets: [normally-open]
    edits:
      - file: src/config/parse.ts
        find: "{ ...readAddress(relay), inverted }"
        replace: "{ ...readAddress(relay), inverted: false }"

  - id: inverted-output-is-read-as-it-is
    fault: Requests are inverted, but the output in a status is not.
    clauses: [IV1]
    targets: [normally-open]
    edits:
      - file: src/core/relay.ts
        find: closed !== this.address.inverted
        replace: closed

  - id: whole-device-is-inverted
    fault: Every channel of a device is inverted if one of them is.
    clauses: [IV1]
    targets: [normally-open]
    edits:
      - file: src/config/parse.ts
        find: "  return config;"
        replace: |2-
            const relays = config.zones.flatMap((zone) => zone.relays);
            for (const relay of relays) relay.inverted = relays.some((other) => other.prefix === relay.prefix && other.inverted);
            return config;

  - id: open-inverted-valve-has-no-timer
    fault: The request that opens an inverted valve has no timer, so a dead controller leaves it open.
    clauses: [IV2]
    targets: [dead-controller]
    edits:
      - file: src/core/shelly.ts
        find: const timer = order.on &&
        replace: const timer = order.on && !inverted &&

  - id: timer-opens-the-inverted-valve
    fault: "The request that closes an inverted valve has a timer, as any other `on: true` does."
    clauses: [IV2]
    targets: [dead-controller]
    edits:
      - file: src/core/shelly.ts
        find: "on: order.on !== inverted, ...timer"
        replace: "on: order.on !== inverted, ...(inverted && !order.on ? { toggle_after: 900 } : timer)"

  - id: inverted-needs-no-boiler
    fault: An inverted relay is accepted where no boiler can stop the heat.
    clauses: [IV3]
    targets: [inverted-relays-configs]
    edits:
      - file: src/config/parse.ts
        find: if (inverted && direct)
        replace: if (false)

  - id: pause-shuts-an-inverted-valve
    fault: A pause keeps every valve shut, which closes an inverted relay onto its overload.
    clauses: [IV1, TR2]
    targets: [tripped]
    edits:
      - file: src/core/relay.ts
        find: 'return this.#isClosedWhen(this.#output) || this.#failed === "set" ? open : undefined;'
        replace: "return { on: false };"

  - id: inverted-timer-not-renewed-after-reboot
    fault: An open inverted valve gets no new timer when its device has rebooted.
    clauses: [IV2, E3]
    targets: [disturbed]
    edits:
      - file: src/core/relay.ts
        find: |-
          this.#lastAsk = undefined;
              this.#lastSet = undefined;
        replace: |-
          this.#lastAsk = undefined;
              if (this.address.inverted && this.#wanted) return;
              this.#lastSet = undefined;

  - id: inverted-attempt-is-the-opening
    fault: The attempt of a tripped inverted relay is taken to be the request that opens its valve.
    clauses: [IV1, TR3]
    targets: [attempts]
    edits:
      - file: src/core/relay.ts
        find: |-
          if (this.#isClosedWhen(order.on)) this.trip.closing(id);
        replace: |-
          if (order.on) this.trip.closing(id);
