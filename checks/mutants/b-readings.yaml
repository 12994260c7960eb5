version: 1
mutants:
  - id: null-reads-as-zero
    fault: A tC of null is read as 0 °C.
    clauses: [B1]
    targets: [null-reading-is-ignored]
    edits:
      - file: src/core/shelly.ts
        find: return finiteNumber(tC);
        replace: "return tC === null ? 0 : finiteNumber(tC);"

  - id: null-keeps-a-sensor-alive
    fault: A message without a number makes the last reading fresh again.
    clauses: [B1]
    targets: [null-reading-is-no-sign-of-life]
    edits:
      - file: src/core/zone.ts
        find: if (!sensor || celsius === undefined) return;
        replace: |-
          if (sensor?.accepted) celsius ??= toCelsius(sensor.accepted.value);
              if (!sensor || celsius === undefined) return;

  - id: text-is-parsed-loosely
    fault: Any text that begins with a number is a reading.
    clauses: [B1]
    targets: [only-a-number-is-a-reading]
    edits:
      - file: src/core/sensor.ts
        find: "? bareNumber(text)"
        replace: "? finiteNumber(Number.parseFloat(text))"

  - id: no-reading-is-too-cold
    fault: A reading of −99.5 is believed.
    clauses: [B2]
    targets: [implausible-spike-is-ignored]
    edits:
      - file: src/core/sensor.ts
        find: "value >= LOWEST_PLAUSIBLE && "
        replace: ""

  - id: no-reading-is-too-hot
    fault: A reading of 85, or a bare 62.6, is believed.
    clauses: [B2]
    targets: [implausible-spike-is-ignored, fahrenheit-is-not-guessed]
    edits:
      - file: src/core/sensor.ts
        find: " && value <= HIGHEST_PLAUSIBLE"
        replace: ""

  - id: stuck-sensor-stays-fresh
    fault: An implausible reading makes the last good one fresh again.
    clauses: [B2]
    targets: [sensor-stuck-at-85-goes-stale]
    edits:
      - file: src/core/sensor.ts
        find: "return { ...sensor, implausible: true };"
        replace: "return { ...sensor, implausible: true, accepted: sensor.accepted && { ...sensor.accepted, atMs: nowMs } };"

  - id: jump-is-believed-at-once
    fault: A drop from 21 to 0 is believed at once.
    clauses: [B3]
    targets: [brief-jump-is-ignored]
    edits:
      - file: src/core/sensor.ts
        find: atMs - jumpedAtMs < settings.jumpConfirmMs
        replace: "false"

  - id: jump-is-never-believed
    fault: A jump is refused however long it lasts.
    clauses: [B3]
    targets: [lasting-jump-is-accepted]
    edits:
      - file: src/core/sensor.ts
        find: sensor.jumpedAtMs ?? atMs
        replace: atMs

  - id: coldest-sensor-wins
    fault: A zone's temperature is its lowest reading, not the mean.
    clauses: [B4]
    targets: [temperature-is-the-mean]
    edits:
      - file: src/core/sensor.ts
        find: Math.round(values.reduce((sum, value) => sum + value) / values.length)
        replace: Math.min(...values)

  - id: readings-never-age
    fault: A silent sensor's last reading is used for ever.
    clauses: [B5]
    targets: [silent-sensor-goes-stale]
    edits:
      - file: src/core/sensor.ts
        find: accepted && nowMs - accepted.atMs < config.staleAfterMs ?
        replace: accepted ?

  - id: same-value-is-no-news
    fault: A reading that repeats the last value does not keep its sensor fresh.
    clauses: [B5]
    targets: [repeated-value-keeps-a-sensor-fresh]
    edits:
      - file: src/core/sensor.ts
        find: const last = freshValue(sensor, nowMs);
        replace: |-
          const last = freshValue(sensor, nowMs);
            if (last === value) return sensor;

  - id: sensor-has-no-limit-of-its-own
    fault: A sensor's own stale_after is accepted and not used.
    clauses: [B5]
    targets: [each-sensor-goes-stale-at-its-own-time]
    edits:
      - file: src/config/sensors.ts
        find: sensor.optional("stale_after", kind.STALE_AFTER) ?? defaultStaleAfterMs
        replace: (sensor.optional("stale_after", kind.STALE_AFTER), defaultStaleAfterMs)

  - id: age-follows-the-device-clock
    fault: A reading's age is taken from the device's timestamp.
    clauses: [B6]
    targets: [age-counts-from-receipt]
    edits:
      - file: src/core/routes.ts
        find: zone.read(index, read(text), now)
        replace: "zone.read(index, read(text), { ...now, ms: jsonFields(text)?.params?.ts * 1000 || now.ms })"

  - id: probe-is-polled-once
    fault: A mains-powered probe is asked once and never again.
    clauses: [B7]
    targets: [silent-probe-is-polled]
    edits:
      - file: src/core/probes.ts
        find: this.#askedAtMs = now.ms;
        replace: this.#askedAtMs = Number.POSITIVE_INFINITY;

  - id: retained-reading-is-fresh
    fault: A dead sensor's retained reading counts as new.
    clauses: [B8]
    targets: [retained-reading-is-ignored]
    edits:
      - file: src/core/routes.ts
        find: "handle: (text, now) => zone.read("
        replace: |-
          takesRetained: true,
                handle: (text, now) => zone.read(

  # Written blind: its target was changed or added to catch it.
  - id: jump-wait-restarts
    fault: Each ignored jump restarts jump_confirm, so a lasting jump that is reported often is not accepted.
    clauses: [B3]
    targets: [further-jumps-do-not-restart-the-wait]
    edits:
      - file: src/core/sensor.ts
        find: return { ...sensor, jumpedAtMs };
        replace: "return { ...sensor, jumpedAtMs: atMs };"

  # Written blind: its target was changed or added to catch it.
  - id: probes-not-asked-on-reconnect
    fault: Polled sensors are not asked on a later connection, only when their old interval ends.
    clauses: [B7]
    targets: [probe-is-asked-on-every-connection]
    edits:
      - file: src/core/house.ts
        find: "[...this.#relays, ...this.#probes]) asker"
        replace: this.#relays) asker

  - id: retained-is-decided-by-topic
    fault: A sensor takes a retained reading if a window shares its topic.
    clauses: [B8]
    targets: [corpus]
    tryFirst: scenario-01
    edits:
      - file: src/core/house.ts
        find: (!retained || route.takesRetained)
        replace: (!retained || this.#routes.some((other) => other.topic === topic && other.takesRetained))

  - id: probe-waits-for-a-lost-reply
    fault: A probe is not asked while an earlier request waits, and that request is never given up.
    clauses: [B7]
    targets: [polling-goes-on-after-any-trouble]
    edits:
      - file: src/core/probes.ts
        find: this.#askedAtMs = now.ms;
        replace: |-
          if (this.#pending.length > 0) return;
              this.#askedAtMs = now.ms;

  - id: shared-probe-has-one-poller
    fault: A probe that zones share is polled only for the first of them.
    clauses: [B7]
    targets: [what-is-shared-is-polled-at-the-shortest-interval]
    edits:
      - file: src/core/house.ts
        find: this.#zones.flatMap(probesOf);
        replace: |-
          this.#zones
                .flatMap(probesOf)
                .filter(({ address }, index, all) =>
                  all.slice(0, index).every((other) => JSON.stringify(other.address) !== JSON.stringify(address)),
                );
