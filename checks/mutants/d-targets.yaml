version: 1
mutants:
  - id: away-beats-an-override
    fault: In away mode an override has no effect.
    clauses: [D1]
    targets: [target-in-force-follows-its-order]
    edits:
      - file: src/core/zone.ts
        find: if (this.#override) return
        replace: if (this.#override && this.#mode !== "away") return

  - id: slot-runs-every-day
    fault: A slot's days are not looked at.
    clauses: [D2]
    targets: [slot-starts-and-ends-on-its-days]
    edits:
      - file: src/core/schedule.ts
        find: "days.includes(day) && "
        replace: ""

  - id: week-does-not-wrap
    fault: A slot that starts on Sunday ends at midnight.
    clauses: [D2]
    targets: [slot-runs-from-sunday-into-monday]
    edits:
      - file: src/core/schedule.ts
        find: (day + 6) % 7
        replace: day - 1

  - id: offset-is-fixed-at-midnight
    fault: The day's offset from UTC is that of its midnight, so slots are an hour out when clocks change.
    clauses: [D3]
    targets: [slot-keeps-local-time-on-clock-change-days]
    edits:
      - file: src/core/schedule.ts
        find: "minute: Number(parts.hour) * 60 + Number(parts.minute) } };"
        replace: "minute: minuteAt(unixMs - sinceMidnight * 60_000) + sinceMidnight } };"
      - file: src/core/schedule.ts
        find: last = { unixMinute,
        replace: |-
          const sinceMidnight = unixMinute % DAY_MINUTES;
              const minuteAt = (ms: number) => Number(format.format(ms).match(/(\d+):/)[1]) * 60;
              last = { unixMinute,

  - id: slot-needs-its-first-minute
    fault: A slot starts only if its first minute is seen, so one in the skipped hour never does.
    clauses: [D3]
    targets: [slot-in-the-skipped-hour-starts-at-the-jump]
    edits:
      - file: src/core/schedule.ts
        find: minute >= fromMinute &&
        replace: begun.has(fromMinute) && minute >= fromMinute &&
      - file: src/core/schedule.ts
        find: const endMinute =
        replace: |-
          begun.add(minute);
            const endMinute =
      - file: src/core/schedule.ts
        find: const DAY_MINUTES = 24 * 60;
        replace: |-
          const DAY_MINUTES = 24 * 60;
          const begun = new Set<number>();

  - id: wall-clock-never-goes-back
    fault: The repeated hour is not lived a second time.
    clauses: [D3]
    targets: [slot-in-the-repeated-hour-happens-twice]
    edits:
      - file: src/core/schedule.ts
        find: last = { unixMinute,
        replace: |-
          if (last?.time.day === day && last.time.minute > Number(parts.hour) * 60 + Number(parts.minute)) return last.time;
              last = { unixMinute,

  - id: override-never-expires
    fault: An override outlasts its duration.
    clauses: [D4]
    targets: [override-is-set-and-expires]
    edits:
      - file: src/core/zone.ts
        find: if (this.#override && now.ms >= this.#override.untilMs) this.#override = undefined;
        replace: ""

  - id: target-may-be-nan
    fault: Whatever is sent as a target is converted to a number and used, NaN included.
    clauses: [D5]
    targets: [bad-target-is-refused]
    edits:
      - file: src/core/commands.ts
        find: return overrideOf(bareNumber(text), defaultDurationMs);
        replace: 'return { kind: "override", target: Number(text) * 100, durationMs: defaultDurationMs };'

  - id: bad-duration-gets-the-default
    fault: An override with an invalid duration is taken, with the default one.
    clauses: [D5]
    targets: [bad-override-or-mode-is-refused]
    edits:
      - file: src/core/commands.ts
        find: OVERRIDE_DURATION.read(duration)
        replace: OVERRIDE_DURATION.read(duration) ?? defaultDurationMs

  - id: mode-off-is-only-shown
    fault: Mode off does not stop the heating.
    clauses: [D6]
    targets: [mode-off-stops-the-heating]
    edits:
      - file: src/core/decide.ts
        find: 'if (mode === "off") return { calling: false, reason: "mode_off" };'
        replace: ""

  - id: window-waits-for-the-minimum-time
    fault: An open window does not cut the minimum on-time short.
    clauses: [D7]
    targets: [open-window-stops-the-heating]
    edits:
      - file: src/core/decide.ts
        find: if (situation.windowOpen)
        replace: if (situation.windowOpen && !isKept(true, situation.lastSwitch, settings, nowMs))

  - id: closed-window-waits-for-a-reading
    fault: After a window closes, heating resumes only at the next reading.
    clauses: [D7]
    targets: [open-window-stops-the-heating]
    edits:
      - file: src/core/zone.ts
        find: "windowOpen: this.windows.some((window) => window.isOpen(now.ms)),"
        replace: "windowOpen: (this.aired ||= this.windows.some((window) => window.isOpen(now.ms))),"
      - file: src/core/zone.ts
        find: if (!sensor || celsius === undefined) return;
        replace: |-
          if (!sensor || celsius === undefined) return;
              this.aired = false;

  - id: retained-window-is-ignored
    fault: A window's retained state is not taken.
    clauses: [D7]
    targets: [retained-window-state-counts]
    edits:
      - file: src/core/routes.ts
        find: |-
          topic: window.config.topic,
              takesRetained: true,
        replace: "topic: window.config.topic,"

  - id: retained-command-is-obeyed
    fault: A retained command is obeyed at every start.
    clauses: [D8]
    targets: [retained-command-is-ignored]
    edits:
      - file: src/core/routes.ts
        find: |-
          handle: (text, now) => {
                  const command
        replace: |-
          takesRetained: true,
                handle: (text, now) => {
                  const command

  - id: refuses-in-silence
    fault: A refused command is not logged.
    clauses: [D9]
    targets: [refusals-are-logged]
    edits:
      - file: src/core/routes.ts
        find: 'if (command.kind === "refused") log(`${topic}: refused, ${command.why}`);'
        replace: ""
