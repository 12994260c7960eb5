version: 1
mutants:
  - id: on-has-no-timer
    fault: A relay is switched on with no timer.
    clauses: [E1]
    targets: [every-on-carries-the-timer]
    edits:
      - file: src/core/shelly.ts
        find: "const timer = order.on && Number.isFinite(order.timerMs) ? { toggle_after: Math.floor(order.timerMs) / 1000 } : {};"
        replace: const timer = {};

  - id: timer-is-in-milliseconds
    fault: The timer is sent in milliseconds, so it runs a thousand times too long.
    clauses: [E1]
    targets: [dead-controller-means-heating-off, every-on-carries-the-timer]
    edits:
      - file: src/core/shelly.ts
        find: Math.floor(order.timerMs) / 1000
        replace: Math.floor(order.timerMs)

  - id: renewal-cancels-the-timer
    fault: A relay that is already on is sent a plain on, which cancels its timer.
    clauses: [E1]
    targets: [random-mishaps-break-no-invariant]
    edits:
      - file: src/core/relay.ts
        find: switchSet(this.address, order)
        replace: "switchSet(this.address, this.#output ? { on: order.on } : order)"

  - id: timer-is-never-renewed
    fault: The timer is left to run out while a zone still calls for heat.
    clauses: [E2]
    targets: [timer-is-renewed-in-time]
    edits:
      - file: src/core/relay.ts
        find: return order.on && now.ms >= (this.#timer?.renewAtMs ?? LONG_AGO);
        replace: return order.on && !this.#timer;

  - id: return-from-a-power-cut-is-ignored
    fault: A relay that comes back off is left off.
    clauses: [E3]
    targets: [relay-is-switched-on-again-after-a-power-cut]
    edits:
      - file: src/core/relay.ts
        find: this.#lastSet = undefined;
        replace: this.settled = true;
      - file: src/core/relay.ts
        find: if (this.#pending.includes(last) && !this.#isUndone) return false;
        replace: |-
          if (this.settled) return false;
              if (this.#pending.includes(last)) return false;

  - id: wall-switch-wins
    fault: A relay that was switched on by hand is left on.
    clauses: [E3]
    targets: [wall-switch-is-corrected]
    edits:
      - file: src/core/relay.ts
        find: if (this.#output !== order.on ||
        replace: if ((order.on && !this.#output) ||

  - id: reboot-keeps-the-old-timer
    fault: After a relay's reboot, the timer that it lost is still counted on.
    clauses: [E3]
    targets: [rebooted-relay-gets-a-new-timer]
    edits:
      - file: src/core/relay.ts
        find: |-
          this.#lastSet = undefined;
              this.#timer = undefined;
        replace: ""

  - id: orders-to-an-offline-device-count-as-done
    fault: What was decided while a device was offline is not sent when it returns.
    clauses: [E3]
    targets: [change-while-offline-is-made-up-for]
    edits:
      - file: src/core/relay.ts
        find: const last = this.#lastSet;
        replace: |-
          const last = this.#lastSet;
              if (this.#offline) this.assumed = order.on;
              if (this.assumed === order.on) return false;

  - id: relays-are-not-polled
    fault: A relay is never asked for its state again.
    clauses: [E4]
    targets: [unannounced-change-is-found-by-polling]
    edits:
      - file: src/core/relay.ts
        find: return now.ms - last.sentAt.ms >= this.#pollIntervalMs;
        replace: return false;

  - id: no-longest-run
    fault: A zone may heat without end.
    clauses: [E5]
    targets: [longest-run-is-followed-by-a-rest]
    edits:
      - file: src/core/decide.ts
        find: "ranTooLong ? nowMs + settings.maxOnRestMs : previous.restUntilMs"
        replace: previous.restUntilMs

  - id: upper-limit-has-no-band
    fault: Heating resumes as soon as the room is back at its limit.
    clauses: [E6]
    targets: [upper-limit-overrules-the-target]
    edits:
      - file: src/core/decide.ts
        find: " - (previous.overheated ? settings.releaseBand : 0)"
        replace: ""

  - id: frost-yields-to-mode-off
    fault: A zone that is switched off may freeze.
    clauses: [E7]
    targets: [frost-protection-overrules-everything]
    edits:
      - file: src/core/decide.ts
        find: if (conditions.freezing) return
        replace: if (conditions.freezing && mode !== "off") return

  - id: sigterm-leaves-relays-on
    fault: On SIGTERM it ends without switching anything off.
    clauses: [E8, H8]
    targets: [sigterm-switches-everything-off, sigterm-stops-the-boiler-first]
    edits:
      - file: src/io/daemon.ts
        find: house.stop(now());
        replace: process.exit(0);

  - id: sigterm-waits-for-ever
    fault: A stop waits without limit for every relay to confirm off.
    clauses: [E8, H8]
    targets: [sigterm-needs-no-broker, sigterm-does-not-wait-for-a-silent-boiler]
    edits:
      - file: src/io/daemon.ts
        find: " && now().realMs < giveUpAtRealMs"
        replace: ""
      - file: src/core/house.ts
        find: "!this.#connected || "
        replace: ""

  - id: clean-stop-exits-one
    fault: A clean stop ends with exit code 1.
    clauses: [E9]
    targets: [clean-stop-exits-zero]
    edits:
      - file: src/io/daemon.ts
        find: lock.release();
        replace: |-
          lock.release();
            process.exit(1);

  # Written blind: its target was changed or added to catch it.
  - id: longest-run-restarts-with-reason
    fault: The longest run counts afresh whenever the reason changes, although the zone called without a break.
    clauses: [E5]
    targets: [nothing-else-moves-the-end-of-a-zones-duration]
    edits:
      - file: src/core/decide.ts
        find: (previous.callingSinceMs ?? situation.nowMs)
        replace: "((call.reason === previous.reason ? previous.callingSinceMs : undefined) ?? situation.nowMs)"

  # Written blind: its target was changed or added to catch it.
  - id: limits-outlive-temperature
    fault: The frost and over-temperature conditions do not end when the zone loses its temperature.
    clauses: [E6, E7, I3]
    targets: [limits-end-when-the-temperature-does]
    edits:
      - file: src/core/decide.ts
        find: "{ overheated: false, freezing: false, restUntilMs,"
        replace: "{ overheated: previous.overheated, freezing: previous.freezing, restUntilMs,"

  - id: return-by-reply-keeps-the-timer
    fault: A device that returns from offline by a reply or a delta gets no new "on".
    clauses: [E3]
    targets: [corpus]
    tryFirst: scenario-02
    edits:
      - file: src/core/relay.ts
        find: "    if (this.#offline) this.#startAfresh();"
        replace: "    this.#offline = false;"
