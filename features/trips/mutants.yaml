version: 1
mutants:
  - id: tripped-relay-is-closed-again
    fault: A tripped relay is closed onto its overload at once and without end, with no fault.
    clauses: [TR1, TR2]
    targets: [overload]
    edits:
      - file: src/core/relay.ts
        find: if (errors) this.trip.reported(errors, now.ms);
        replace: ""

  - id: pause-does-not-grow
    fault: Every pause is as short as the first.
    clauses: [TR2]
    targets: [pauses]
    edits:
      - file: src/core/trip.ts
        find: 2 ** (this.#count - 1)
        replace: "1"

  - id: refused-attempt-is-repeated
    fault: An attempt that is answered with an error is repeated like any failed request.
    clauses: [TR3]
    targets: [pauses]
    edits:
      - file: src/core/trip.ts
        find: |-
          attemptFailed(nowMs: number): void {
              this.#pause(nowMs);
        replace: |-
          attemptFailed(nowMs: number): void {
              this.#attempt = undefined;

  - id: reset-keeps-the-count
    fault: After a reset, the next pause is as long as if there had been none.
    clauses: [TR4]
    targets: [overload]
    edits:
      - file: src/core/trip.ts
        find: |2
              this.#count = 0;
        replace: ""

  - id: renewal-stands-in-for-a-poll
    fault: A relay that is set often is never asked, so a trip whose notification is lost goes unseen.
    clauses: [TR5]
    targets: [pauses]
    edits:
      - file: src/core/relay.ts
        find: if (this.#isClosedWhen(order.on)) this.trip.closing(id);
        replace: |-
          this.#lastAsk = this.#lastSet;
              if (this.#isClosedWhen(order.on)) this.trip.closing(id);

  - id: restart-ends-the-pause
    fault: A trip is stored, and not restored.
    clauses: [TR6]
    targets: [overload]
    edits:
      - file: src/core/house.ts
        find: restoreTrip(relay, config.trips, saved, now)
        replace: "restoreTrip(relay, config.trips, { ...saved, state: {} }, now)"

  - id: trip-pause-may-be-zero
    fault: A trip_pause of nothing is accepted.
    clauses: [TR7]
    targets: [trips-configs]
    edits:
      - file: src/config/parse.ts
        find: '"trip_pause", kind.duration("1s"'
        replace: '"trip_pause", kind.duration("0s"'

  - id: reset-only-during-a-pause
    fault: A reset after the pause does not make the next trip a first one.
    clauses: [TR4]
    targets: [pauses]
    edits:
      - file: src/core/trip.ts
        find: |-
          reset(nowMs: number): void {
        replace: |-
          reset(nowMs: number): void {
              if (!this.isPaused(nowMs)) return;

  - id: attempt-outlasts-the-connection
    fault: An attempt that a lost connection has cut off is waited for without end.
    clauses: [TR3]
    targets: [cut-off]
    edits:
      - file: src/core/relay.ts
        find: this.trip.brokerLost();
        replace: this.#pending = [];
