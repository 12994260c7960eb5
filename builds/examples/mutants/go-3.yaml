version: 1
mutants:
  - id: failed-renewal-not-repeated
    fault: "A failed request only keeps an existing need alive, so a timer renewal that fails is not repeated until the next regular renewal."
    clauses: [A5]
    witness: "One cold zone with relay_timer 30s is on. The renewal at 10 s is lost or answered with an error, and everything else is answered. The spec demands another Switch.Set within 3 s. The faulty controller sends the next one at 20 s."
    edits:
      - file: internal/shelly/relay_requests.go
        find: "e.due, e.failed = true, true"
        replace: "e.failed = true"
  - id: offline-device-polled-only-once
    fault: "A poll that fails while the device is offline stays marked as outstanding, so the relay is never polled again while it is offline."
    clauses: [A4, E4]
    witness: "One warm zone with poll_interval 500ms. Its device publishes online false and answers nothing for 4 s, then answers again, without a notification or online true. The spec demands that polls go on and that the first answer ends relay_offline. The faulty controller sends one poll and no more, and the zone stays offline even when it gets cold."
    edits:
      - file: internal/shelly/relay_requests.go
        find: "\te.abandon()\n\tr.get.due = false"
        replace: "\tr.get.due = false"
  - id: jump-filter-uses-zone-stale-after
    fault: "The jump filter judges whether a sensor is fresh by the zone's stale_after instead of the sensor's own."
    clauses: [B3, B5]
    witness: "A zone with default settings has one sensor with its own stale_after of 2s. It reports 21, goes stale, and at 4 s reports 8. A sensor that is not fresh has any plausible reading accepted, so the zone must show 8 and heat. The faulty controller ignores the 8 as a jump, and the zone stays off without a temperature."
    edits:
      - file: internal/control/sensor.go
        find: "\tif s.fresh(now) && max("
        replace: "\trecent := s.last != nil && !now.Reached(s.receivedAt.Add(s.settings.StaleAfter))\n\tif recent && max("
  - id: implausible-reading-forgets-pending-jump
    fault: "An implausible reading clears the time of the first jump, so the confirmation of a jump starts over."
    clauses: [B3, B2]
    witness: "With jump_confirm 3s a sensor sends 21, then 8 at 0 s, 85 at 1 s and 8 at 4 s. The last 8 comes more than jump_confirm after the first jump since the accepted 21, so it must be accepted and the zone must heat. The faulty controller takes it for a first jump and stays at 21, off, with sensor_implausible."
    edits:
      - file: internal/control/sensor.go
        find: "\t\ts.implausible = true\n"
        replace: "\t\ts.firstJump, s.implausible = time.Time{}, true\n"
  - id: fallback-period-restarts-after-mode-off
    fault: "The fallback period's origin is moved along while the mode is off, so periods count from the return to auto."
    clauses: [C7]
    witness: "A zone with fallback_duty 0.4 and fallback_period 10s never gets a reading. Mode off is set at 2 s and auto at 6 s. Periods count from the start, so the zone must stay off until 10 s and call from 10 s to 14 s. The faulty controller calls from 6 s to 10 s and is off from 10 s to 16 s."
    edits:
      - file: internal/control/zone.go
        find: "\t\treturn false, reasonNoTemperature\n"
        replace: "\t\tz.blindSince = now.Steady // no period is running\n\t\treturn false, reasonNoTemperature\n"
  - id: replaced-timer-restarts-min-on
    fault: "The new on that follows a reboot, a return from offline or a reconnection is booked as a switch, so it restarts min_on."
    clauses: [C5, C3]
    witness: "With min_on 8s a zone reads 18 and is confirmed on at 0 s. At 5 s its device sends NotifyFullStatus with output true, and at 6 s the zone reads 22. The relay must go off at 8 s. The faulty controller keeps it on with reason min_on until 13 s."
    edits:
      - file: internal/shelly/relay.go
        find: "func (r *Relay) distrustTimer() {\n\tif r.wanted {\n"
        replace: "func (r *Relay) distrustTimer() {\n\tif r.wanted {\n\t\tr.switches.pending = true // it has to be confirmed anew\n"
  - id: override-duration-sticks
    fault: "An override's explicit duration is stored in the zone's settings, so later overrides without one inherit it instead of override_duration."
    clauses: [D4]
    witness: "With the default override_duration of 2h, send {\"target\": 22, \"duration\": \"2s\"} on set/override, and later 23 on set/target of the same zone. The second override must last 2 h. In the faulty controller its until_ms is 2 s away and it expires then."
    edits:
      - file: internal/control/commands.go
        find: "\tduration := z.cfg.OverrideDuration\n\tif raw"
        replace: "\tif raw"
      - file: internal/control/commands.go
        find: "\t\tduration = d\n"
        replace: "\t\tz.cfg.OverrideDuration = d\n"
      - file: internal/control/commands.go
        find: "fields[\"target\"], duration)"
        replace: "fields[\"target\"], z.cfg.OverrideDuration)"
  - id: yesterday-is-24-hours-ago
    fault: "For a slot that crosses midnight, yesterday's weekday is found by going back 24 hours, which is wrong for an hour after a day of 23 hours."
    clauses: [D2, D3]
    witness: "The timezone is Europe/Berlin, the base target 17, and a slot for sun from 22:00 to 02:00 has target 22. HEATING_CLOCK puts the controller at Monday 2026-03-30 00:30 local time, the night after the clocks went forward. The target must be 22. The faulty controller takes Saturday for yesterday, and has 17 from 00:00 to 01:00."
    edits:
      - file: internal/control/target.go
        find: "(local.Weekday()+6)%7"
        replace: "local.Add(-24*time.Hour).Weekday()"
  - id: max-on-counts-relay-time
    fault: "The longest run is measured by how long the relay has been confirmed on, not by how long the zone has called, so any break at the relay restarts it."
    clauses: [E5]
    witness: "With max_on 6s a zone is cold from 0 s. At 4 s a wall switch turns the relay off and the controller corrects that. The zone has called without a break, so it must rest at 6 s with reason max_on. The faulty controller heats until 10 s."
    edits:
      - file: internal/control/zone.go
        find: "now.Reached(z.callingSince.Add(z.cfg.MaxOn))"
        replace: "z.relay.OnFor(now, z.cfg.MaxOn)"
  - id: limit-conditions-outlive-lost-temperature
    fault: "Without a temperature the frost and over-temperature conditions are only hidden from the status, not ended, so they return with a reading inside the release band."
    clauses: [E6, E7]
    witness: "A zone in mode off with stale_after 2s reads 4.9 and heats for frost. The sensor goes stale, which ends the condition, and then reports 5.5. The zone must stay off with reason mode_off and no frost fault. The faulty controller switches on with frost as reason and fault."
    edits:
      - file: internal/control/zone.go
        find: "z.temperature, z.tooHot, z.frost = nil, false, false"
        replace: "z.temperature = nil"
      - file: internal/control/status.go
        find: "\"over_temperature\", z.tooHot)"
        replace: "\"over_temperature\", z.temperature != nil && z.tooHot)"
      - file: internal/control/status.go
        find: "\"frost\", z.frost)"
        replace: "\"frost\", z.temperature != nil && z.frost)"
  - id: zero-fallback-duty-taken-as-unset
    fault: "A zone's fallback_duty of 0 is taken for not set, so the zone inherits the duty from defaults."
    clauses: [F7, C6]
    witness: "defaults has fallback_duty 0.5, and one zone sets fallback_duty 0. No reading comes. That zone must stay off with reason no_temperature. The faulty controller switches its relay on with reason fallback."
    edits:
      - file: internal/config/settings.go
        find: "\t\"time\"\n"
        replace: "\t\"cmp\"\n\t\"time\"\n"
      - file: internal/config/settings.go
        find: "m.optional(\"fallback_duty\").number(0, 1, base.FallbackDuty)"
        replace: "cmp.Or(m.optional(\"fallback_duty\").number(0, 1, 0), base.FallbackDuty)"
  - id: null-list-accepted
    fault: "A list key whose value is null is read as an empty list instead of being reported."
    clauses: [F1, F5]
    witness: "An otherwise valid config has `schedule:` or `windows: null` in a zone. Null is invalid as a value, so Validate and Start must report the key and exit non-zero. The faulty Validate exits 0 and Start runs."
    edits:
      - file: internal/config/tree.go
        find: "func (v value) list() []value {\n\tif !v.present() {"
        replace: "func (v value) list() []value {\n\tif !v.present() || v.node.ShortTag() == \"!!null\" {"
  - id: saved-readings-shared-between-zones
    fault: "One map of readings is used for all zones when the state file is written, so a shared sensor is saved with the last zone's view of it."
    clauses: [G8, G9]
    witness: "Zones a (max_jump 20) and b (max_jump 5), in that order, share a sensor. It reports 21 and then 12, which a accepts and b ignores. The state file must hold 12 for a, and a must heat after a SIGKILL and restart. The faulty file holds 21 for both, and after the restart a shows 21 and is off."
    edits:
      - file: internal/control/persist.go
        find: "\tfor _, z := range c.zones {\n\t\treadings := map[string]reading{}\n"
        replace: "\treadings := map[string]reading{}\n\tfor _, z := range c.zones {\n"
  - id: restored-reading-saved-with-start-time
    fault: "A restored reading ages correctly in memory but is stamped with the time of the start, which the next write puts into the state file."
    clauses: [G8, G9]
    witness: "With stale_after 12s a zone reads 18 at 0 s. The controller is killed and restarted at 6 s, and a mode command at 7 s rewrites the state file. at_ms must still be that of 0 s, and after a second restart at 8 s the reading must go stale at 12 s. The faulty file has at_ms of 6 s, and the zone heats until 18 s."
    edits:
      - file: internal/control/persist.go
        find: "&reading{Value: value, AtMS: atMS}"
        replace: "&reading{Value: value, AtMS: now.Wall.UnixMilli()}"
  - id: boiler-wait-counts-from-first-connection
    fault: "The time for which valves wait for the boiler's state is counted from the first connection only, so it has run out on later ones."
    clauses: [H7]
    witness: "With a boiler, overrun 1s and relay_timer 6s, the controller runs for 8 s with a warm zone. The broker goes away, the valve is switched on by hand, and the boiler's device stops answering. After the reconnection the valve must not be switched off until the boiler is known or 6 s have passed. The faulty controller switches it off as soon as it is found on."
    edits:
      - file: internal/control/boiler.go
        find: "\tb.connectedAt = now.Steady\n"
        replace: "\tif b.connectedAt.IsZero() {\n\t\tb.connectedAt = now.Steady\n\t}\n"
  - id: valve-timer-trusted-when-sent
    fault: "A relay's timer is taken as renewed when the on is sent instead of when it succeeds, so the boiler's timer is based on renewals that failed."
    clauses: [H6]
    witness: "With relay_timer 10s, overrun 2s and valve_travel 0s, the only valve is confirmed on at 0 s and the boiler runs. From 1 s the valve's device answers every Switch.Set with an error, so its timer ends at 10 s. No boiler timer may end after 8 s. The faulty controller goes on renewing the boiler for 4 s at a time, and the boiler is still on when the valve closes at 10 s."
    edits:
      - file: internal/shelly/relay_requests.go
        find: "\t\tr.runs.sentOn(req)\n"
        replace: "\t\tr.timerEnd = req.timerEnd\n\t\tr.runs.sentOn(req)\n"
      - file: internal/shelly/relay_requests.go
        find: "\tif req.ID > r.lastOff {\n\t\tr.timerEnd = req.timerEnd\n\t}\n"
        replace: ""
  - id: boiler-min-on-outlasts-over-temperature
    fault: "Rule 5 is recognised by a list of the reasons that are not rule 5, and over_temperature is missing from it, so the boiler finishes its min_on into an overheated room."
    clauses: [H5]
    witness: "The boiler has min_on 1m, valve_travel 0s and overrun 1s. The only zone has target 28 and max_temperature 24. It reads 23, the boiler starts, and then it reads 24.1. The zone is under rule 2, so the boiler must go off at once. The faulty controller keeps boiler and valve on for the rest of the minute."
    edits:
      - file: internal/control/zone.go
        find: "return r == reasonMinOn || r == reasonMinOff || r == reasonDemand || r == reasonSatisfied"
        replace: "forced := []reason{reasonMaxOn, reasonFallback, reasonNoTemperature, reasonFrost, reasonModeOff, reasonWindowOpen}\n\treturn !slices.Contains(forced, r)"
  - id: stop-patience-on-scaled-clock
    fault: "The real-time allowance for confirmations after SIGTERM is put on the controller's clock unscaled, so with a fast clock the process ends before the hold does."
    clauses: [H8]
    witness: "HEATING_CLOCK has rate 60, overrun is 2m, relay_timer 15m, and the boiler's device answers and notifies after 300 ms of real time. SIGTERM comes while the boiler runs. Every relay must be off within 4 s of real time. The faulty controller exits after 2.05 s, before the hold ends at 2.3 s, and the valve stays on for about 8 s more at least, until its timer ends."
    edits:
      - file: internal/control/shutdown.go
        find: "now.Steady.Add(now.Scale(stopPatience))"
        replace: "now.Steady.Add(stopPatience)"
  - id: override-changed-in-place
    fault: "A new override is written into the old one's struct, which the last published state also points to, so a change of only its expiry is not published."
    clauses: [I5]
    witness: "Send {\"target\": 22, \"duration\": \"1h\"} on set/override, let the state settle, and send {\"target\": 22, \"duration\": \"3h\"}. The state topic must be published with the new until_ms. In the faulty controller Status and the state file have the new value, while the retained state keeps the old one."
    edits:
      - file: internal/control/commands.go
        find: "\tz.override = &override{Target: target,"
        replace: "\tif z.override == nil {\n\t\tz.override = new(override)\n\t}\n\t*z.override = override{Target: target,"
  - id: rate-limited-state-marked-published
    fault: "A state that the rate limit holds back is recorded as published, so the last state of a burst never reaches the state topic."
    clauses: [I5]
    witness: "A single warm zone gets ten readings, 21.0 to 21.9, within 50 ms, and then no more. The retained state must show 21.9 within the reaction bound, as Status does. The faulty controller publishes only the first four, and the topic stays at 21.3 until something else changes."
    edits:
      - file: internal/control/announce.go
        find: "\t\tif all || (!reflect.DeepEqual(z.published, &status) && z.publishLimit.Allow(now.Real)) {\n\t\t\tz.published = &status\n"
        replace: "\t\tchanged := !reflect.DeepEqual(z.published, &status)\n\t\tz.published = &status\n\t\tif all || (changed && z.publishLimit.Allow(now.Real)) {\n"
