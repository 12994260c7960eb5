version: 1
mutants:
  - id: notify-event-no-sign-of-life
    fault: "A NotifyEvent does not bring an offline device back."
    clauses: [A4]
    witness: "With poll_interval 1m, a relay device publishes false on P/online but keeps working, and a few seconds later sends a NotifyEvent. Any notification ends the offline state, so relay_offline must go and the relay be controlled again. The mutant shows it offline until the next poll."
    edits:
      - file: internal/shelly/device.go
        find: "\tcase \"NotifyEvent\":\n\t\td.markOnline()\n"
        replace: ""
  - id: refused-status-request-not-repeated
    fault: "An error reply to Switch.GetStatus is treated as a finished poll, not as a failure."
    clauses: [A5]
    witness: "With poll_interval 1m and a warm zone, the device answers the first Switch.GetStatus with an error and later ones normally. The spec demands relay_unresponsive and another request within 3 s. The mutant raises no fault and leaves the relay unknown until the next poll."
    edits:
      - file: internal/shelly/relay_requests.go
        find: "\tr.runs.refused(req)\n"
        replace: "\tr.runs.refused(req)\n\tif req.Method == switchGetStatus {\n\t\tr.get.succeed(req) // the device did answer\n\t\treturn\n\t}\n"
  - id: ignored-jump-clears-implausible
    fault: "Any plausible reading clears sensor_implausible, even one that is ignored as a jump."
    clauses: [B2, I3]
    witness: "A sensor sends 21, then 85, then 0, which is an unconfirmed jump. sensor_implausible must hold until the next accepted reading. The mutant drops the fault at the 0."
    edits:
      - file: internal/control/sensor.go
        find: "\t\ts.implausible = true\n\t\treturn false\n\t}\n"
        replace: "\t\ts.implausible = true\n\t\treturn false\n\t}\n\ts.implausible = false\n"
  - id: implausible-restarts-jump-wait
    fault: "An implausible reading makes the sensor forget its pending jump."
    clauses: [B3]
    witness: "With jump_confirm 2s, a sensor sends 21, 8, one second later 85, and 8 again 2.5 s after the first 8. That 8 must be accepted. The mutant counts it as a new first jump and stays at 21."
    edits:
      - file: internal/control/sensor.go
        find: "\t\ts.implausible = true\n"
        replace: "\t\ts.implausible, s.firstJump = true, time.Time{}\n"
  - id: probe-polling-ends-after-error
    fault: "A probe whose poll is answered with an error is not polled again on that connection."
    clauses: [B7]
    witness: "A probe on channel 100 with poll_interval 500ms answers one Temperature.GetStatus with an error and then works again. It must still be asked every poll_interval. The mutant waits for ever for that request, and the sensor goes stale."
    edits:
      - file: internal/shelly/probe.go
        find: "refused(clock.Instant, *request) { p.waiting = false }"
        replace: "refused(clock.Instant, *request) {}"
  - id: min-off-skipped-after-rest
    fault: "min_off is skipped for a zone that comes straight out of its max_on rest."
    clauses: [C4, E5]
    witness: "With max_on 2s, max_on_rest 500ms and min_off 5s, a zone stays cold. After the rest it must stay off with reason min_off until 5 s after the switch off. The mutant heats again as soon as the rest ends."
    edits:
      - file: internal/control/zone.go
        find: "case !z.calling && calling && z.relay"
        replace: "case !z.calling && calling && z.reason != reasonMaxOn && z.relay"
  - id: fallback-period-restarts-in-mode-off
    fault: "The fallback period starts anew when a zone without a temperature leaves mode off."
    clauses: [C7]
    witness: "With fallback_duty 0.3, fallback_period 10s and no reading, the mode is set to off at 1 s and to auto at 5 s. Periods count from the start, so the zone must stay off until 10 s. The mutant heats from 5 s to 8 s and is off at 10 s."
    edits:
      - file: internal/control/zone.go
        find: "\t\treturn false, reasonNoTemperature\n"
        replace: "\t\tz.blindSince = now.Steady\n\t\treturn false, reasonNoTemperature\n"
  - id: equal-from-to-slot-never-active
    fault: "A slot whose to equals its from is empty instead of lasting until the next day."
    clauses: [D2]
    witness: "A zone with target 20 has a slot for mon from \"06:00\" to \"06:00\" with target 23. On Monday at noon and Tuesday at 05:00 the target must be 23. The mutant shows 20."
    edits:
      - file: internal/control/target.go
        find: "if slot.From < slot.To {"
        replace: "if slot.From <= slot.To {"
  - id: non-string-duration-uses-default
    fault: "An override whose duration is not a string is accepted with the default duration."
    clauses: [D5]
    witness: "The payload {\"target\": 25, \"duration\": 3600}, or one with a null duration, arrives on set/override. It must be refused whole. The mutant sets an override to 25 for override_duration."
    edits:
      - file: internal/control/commands.go
        find: "if raw, given := fields[\"duration\"]; given {\n\t\ttext, _ := payload.String(raw)\n"
        replace: "if text, given := payload.String(fields[\"duration\"]); given {\n"
  - id: windows-reset-on-disconnect
    fault: "Windows are taken as closed again when the broker connection is lost."
    clauses: [G2, D7]
    witness: "A cold zone is off because its window reported open, not retained. The broker goes away and returns empty. The window must still count as open. The mutant calls for heat and switches the relay on."
    edits:
      - file: internal/control/controller.go
        find: "\tc.send = nil\n"
        replace: "\tc.send = nil\n\tfor _, z := range c.zones {\n\t\tfor _, w := range z.windows {\n\t\t\tw.open = false // the broker will tell us again\n\t\t}\n\t}\n"
  - id: longest-run-restarts-on-reason-change
    fault: "The max_on count starts again whenever the reason changes, although the call is unbroken."
    clauses: [E5]
    witness: "With max_on 5s and max_jump 100, a zone reads 4 and heats for frost, and 3 s later reads 10 and heats for demand. It must rest 5 s after it began to call. The mutant heats until 8 s."
    edits:
      - file: internal/control/zone.go
        find: "\tif calling != z.calling {"
        replace: "\tif calling != z.calling || why != z.reason {"
  - id: limit-latch-survives-no-temperature
    fault: "The frost and over-temperature conditions are not ended when the zone loses its temperature."
    clauses: [E6, E7, I3]
    witness: "In mode off with stale_after 2s, a zone reads 4, goes stale, and then reads 5.5. The frost condition must end with the temperature, and 5.5 must not start it. The mutant lists frost while there is no temperature and heats again at 5.5."
    edits:
      - file: internal/control/zone.go
        find: "z.temperature, z.tooHot, z.frost = nil, false, false"
        replace: "z.temperature = nil"
  - id: boiler-poll-follows-first-zone
    fault: "The boiler's relay is polled at the first zone's poll_interval instead of the shortest."
    clauses: [E4, H1]
    witness: "With a boiler, the first zone has poll_interval 1m and the second 500ms, and both are warm. The boiler relay is switched on without a notification. It must be set off within 1.5 s. The mutant leaves it on for up to a minute."
    edits:
      - file: internal/control/boiler.go
        find: "\t\tpollInterval = min(pollInterval, z.cfg.PollInterval)\n"
        replace: ""
  - id: timer-room-skips-builtin-default
    fault: "The relay_timer check against the overrun is skipped when the timer is the built-in default."
    clauses: [F4, F1]
    witness: "A config has a boiler with overrun 10m and sets relay_timer nowhere, so it is 15m, less than 20m2s. Validate must report relay_timer and exit non-zero. The mutant exits 0."
    edits:
      - file: internal/config/zone.go
        find: "if z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {"
        replace: "configured := m.has(\"relay_timer\") || r.defaults.RelayTimer != builtinSettings.RelayTimer\n\tif configured && z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {"
  - id: unchanged-reading-not-saved
    fault: "A reading with the same value as the last is not written to the state file."
    clauses: [G8]
    witness: "With stale_after 6s, a sensor sends 18 every second for 10 s, and the controller is killed and restarted. The file must hold the time of the last 18, so that the zone heats at once. The mutant kept the time of the first, and the zone has no temperature."
    edits:
      - file: internal/control/sensor.go
        find: "\t\tif s.offer(now, celsius.From(degrees)) {"
        replace: "\t\tbefore := s.last\n\t\tif s.offer(now, celsius.From(degrees)) && (before == nil || before.Value != s.last.Value) {"
  - id: offline-remembered-across-reconnect
    fault: "A device that was offline is still taken as offline after a new broker connection."
    clauses: [G2]
    witness: "A relay device publishes false on P/online and falls silent. The broker goes away and returns empty, and the device stays away. The controller must forget that it was offline, and show unknown with relay_unresponsive. The mutant goes on showing offline and relay_offline."
    edits:
      - file: internal/shelly/hub.go
        find: "\t\td.offline = false\n"
        replace: ""
  - id: boiler-min-on-outlasts-stale-sensor
    fault: "The boiler's min_on is cut short only by a window, mode off or over-temperature, not by a lost temperature or a max_on rest."
    clauses: [H5, H3]
    witness: "With the boiler's min_on at 1m, the only calling zone's sensor goes stale, or the zone reaches max_on, a few seconds after the boiler started. The zone is not under rule 5, so the boiler must go off at once. The mutant runs it until min_on is up."
    edits:
      - file: internal/control/zone.go
        find: "return r == reasonMinOn || r == reasonMinOff || r == reasonDemand || r == reasonSatisfied"
        replace: "return r != reasonWindowOpen && r != reasonModeOff && r != reasonOverTemperature"
  - id: found-state-kept-across-reconnect
    fault: "The state in which each relay was found is recorded only on the first connection."
    clauses: [H7]
    witness: "With a boiler and overrun 5s, the controller starts with everything off and no zone calling. While the broker is away, a valve and the boiler are switched on by hand. After the reconnection the boiler must go off first and the valve be held for 5 s. The mutant closes the valve at once."
    edits:
      - file: internal/shelly/hub.go
        find: "\tfor _, r := range h.relays {\n\t\tr.found = Unknown\n\t}\n"
        replace: ""
  - id: unknown-boiler-wait-uses-shortest-timer
    fault: "Valves wait for an unknown boiler only for the shortest relay_timer instead of the longest."
    clauses: [H7]
    witness: "Two warm zones have relay_timer 4s and 30s, with overrun 1s. At start the valve of the second is on and the boiler does not answer. No valve may be switched off for 30 s. The mutant switches it off after 4 s."
    edits:
      - file: internal/control/boiler.go
        find: "\t\tb.longestTimer = max(b.longestTimer, z.cfg.RelayTimer)\n"
        replace: ""
      - file: internal/control/boiler.go
        find: "\tb.timer = shortestTimer*6/10 - cfg.Overrun\n"
        replace: "\tb.longestTimer = shortestTimer\n\tb.timer = shortestTimer*6/10 - cfg.Overrun\n"
  - id: state-topic-misses-new-expiry
    fault: "The state topic is not published again when only the override's expiry changes."
    clauses: [I5]
    witness: "An override to 22 for 1h is replaced by one to 22 for 3h, and nothing else changes. B/Z/state must be published with the new until_ms. The mutant keeps the old one retained, so it differs from Status."
    edits:
      - file: internal/control/announce.go
        find: "\t\tif all || (!reflect.DeepEqual(z.published, &status) &&"
        replace: "\t\tcompared := status\n\t\tif old := z.published; old != nil && old.Override != nil && status.Override != nil && old.Override.Target == status.Override.Target {\n\t\t\tcompared.Override = old.Override // the same override\n\t\t}\n\t\tif all || (!reflect.DeepEqual(z.published, &compared) &&"
