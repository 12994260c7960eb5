version: 1
mutants:
- id: status-error-not-repeated
  fault: An error reply to a request for a relay's state is treated as an answer, so it is neither repeated nor shown.
  clauses:
  - A5
  witness: With poll_interval 1m and a warm zone, the device answers the first Switch.GetStatus with an error. The spec demands relay_unresponsive and another request within 3 s. The mutant raises no fault and leaves the relay unknown until the next poll.
  edits:
  - file: internal/shelly/relay_requests.go
    find: "\tr.runs.refused(req)\n"
    replace: "\tr.runs.refused(req)\n\tif req.Method == switchGetStatus {\n\t\tr.get.succeed(req)\n\t\treturn\n\t}\n"
- id: notification-first-switch-only
  fault: Only the first configured switch with an output is taken from a notification.
  clauses:
  - A2
  - A3
  - E3
  witness: Two warm zones use channels 0 and 1 of one device, with poll_interval 1m. Both are switched on from outside, and one NotifyStatus carries both outputs. The spec demands that both are switched off at once. The mutant corrects channel 0 only, and shows channel 1 off until the next poll.
  edits:
  - file: internal/shelly/device.go
    find: "\t\t\tr.confirm(now, on)\n"
    replace: "\t\t\tr.confirm(now, on)\n\t\t\tbreak\n"
- id: implausible-resets-jump-wait
  fault: An implausible reading forgets the first jump, so jump_confirm starts again.
  clauses:
  - B3
  witness: With jump_confirm 2s, a sensor sends 21, then 8 at 0 s, 85 at 1 s and 8 at 2.5 s. The spec accepts the last 8, since it comes more than jump_confirm after the first jump since the accepted 21. The mutant ignores it and stays at 21.
  edits:
  - file: internal/control/sensor.go
    find: "\t\ts.implausible = true\n"
    replace: "\t\ts.firstJump, s.implausible = time.Time{}, true\n"
- id: shared-probe-first-interval
  fault: A probe that zones share is polled at the interval of the first zone that names it.
  clauses:
  - B7
  witness: Two zones share a silent probe on channel 100. The first has poll_interval 1m, the second 500ms. The spec demands a poll at least every 500 ms, and that the second zone shows a change within 1.5 s. The mutant polls once a minute.
  edits:
  - file: internal/shelly/probe.go
    find: len(p.pollers) == 0 || pollInterval < p.pollInterval
    replace: len(p.pollers) == 0
- id: retained-full-status-used
  fault: A retained NotifyFullStatus is taken as live.
  clauses:
  - B8
  - A3
  witness: A NotifyFullStatus with temperature:0 at 17 is left retained on the sensor's P/events/rpc before the start. The spec demands no temperature and no heating until a live reading. The mutant shows 17 and switches on.
  edits:
  - file: internal/shelly/device.go
    find: if m.Retained || components == nil {
    replace: if (m.Retained && kind != "NotifyFullStatus") || components == nil {
- id: fallback-period-restarts-on-mode
  fault: A change of mode restarts the fallback period.
  clauses:
  - C7
  witness: With fallback_duty 0.25, fallback_period 12s and no reading, the mode is set to away 5 s after the start. The spec counts periods from the start, so the zone stays off until 12 s. The mutant calls at once for 3 s and shifts every later period.
  edits:
  - file: internal/control/commands.go
    find: func (z *zone) commandMode(_ clock.Instant,
    replace: func (z *zone) commandMode(now clock.Instant,
  - file: internal/control/commands.go
    find: "\tz.mode = mode(body)\n"
    replace: "\tif z.mode != mode(body) {\n\t\tz.blindSince = now.Steady\n\t}\n\tz.mode = mode(body)\n"
- id: correction-restarts-minimum
  fault: The correction of an outside change restarts the minimum time.
  clauses:
  - C5
  witness: With min_on 6s, a zone goes on at 0 s and gets a reading of 22. At 4 s a wall switch turns the relay off, and the controller turns it on again. The spec demands off at 6 s. The mutant stays on until 10 s.
  edits:
  - file: internal/shelly/history.go
    find: "\tif s.pending && on == s.wanted {\n"
    replace: "\tif on != s.wanted && !s.lastAt.IsZero() {\n\t\ts.pending = true\n\t}\n\tif s.pending && on == s.wanted {\n"
- id: whole-day-slot-never-active
  fault: A slot whose to equals its from is empty instead of lasting until the next day.
  clauses:
  - D2
  witness: A zone with target 20 has a slot for mon from "06:00" to "06:00" with target 23. On Monday at noon and on Tuesday at 05:00 the spec demands target 23. The mutant shows and follows 20.
  edits:
  - file: internal/control/target.go
    find: if slot.From < slot.To {
    replace: if slot.From <= slot.To {
- id: null-duration-taken-as-default
  fault: An override whose duration is not a string is obeyed with the default duration.
  clauses:
  - D5
  witness: 'Send {"target": 25, "duration": 3600} or {"target": 25, "duration": null} on set/override. The spec refuses the command whole. The mutant sets an override of 25 for override_duration.'
  edits:
  - file: internal/control/commands.go
    find: "if raw, given := fields[\"duration\"]; given {\n\t\ttext, _ := payload.String(raw)\n"
    replace: 'if text, given := payload.String(fields["duration"]); given {

      '
- id: max-on-restarts-with-rule
  fault: The longest run counts afresh when a call passes between hysteresis and another rule.
  clauses:
  - E5
  witness: With max_on 6s, a zone gets 4 and heats for frost, and 4 s later gets 8 and heats on by demand. The spec demands the rest 6 s after the call began. The mutant heats until 10 s.
  edits:
  - file: internal/control/zone.go
    find: "\tz.calling, z.reason = calling, why\n"
    replace: "\tif why.byHysteresis() != z.reason.byHysteresis() {\n\t\tz.callingSince = now.Steady\n\t}\n\tz.calling, z.reason = calling, why\n"
- id: upper-limit-survives-gap
  fault: The upper-limit condition is only hidden, not ended, while the zone has no temperature.
  clauses:
  - E6
  witness: With max_temperature 24, target 28 and stale_after 2s, the sensor sends 24.5, goes stale, and then sends 23.5. The spec ended the condition when the temperature was lost, so the zone heats. The mutant stays off with over_temperature.
  edits:
  - file: internal/control/zone.go
    find: z.temperature, z.tooHot, z.frost = nil, false, false
    replace: z.temperature, z.frost = nil, false
  - file: internal/control/status.go
    find: f.add("over_temperature", z.tooHot)
    replace: f.add("over_temperature", z.temperature != nil && z.tooHot)
- id: timer-room-skips-builtin-default
  fault: The rule on relay_timer and overrun is checked only when the config writes a relay_timer.
  clauses:
  - F4
  - F5
  witness: A config has a boiler with overrun 10m and no relay_timer anywhere, so the default 15m applies. The spec demands that Validate and Start report relay_timer. The mutant accepts the config.
  edits:
  - file: internal/config/zone.go
    find: "\tminRelayTimer time.Duration\n"
    replace: "\tminRelayTimer time.Duration\n\tdefaultTimer  bool\n"
  - file: internal/config/zone.go
    find: if z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {
    replace: if (r.defaultTimer || m.has("relay_timer")) && z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {
  - file: internal/config/load.go
    find: "\tdefaults.refuseUnknown()\n"
    replace: "\tzones.defaultTimer = defaults.has(\"relay_timer\")\n\tdefaults.refuseUnknown()\n"
- id: plain-sensor-accepts-poll
  fault: The key poll is read for both kinds of sensor, so a plain sensor may have it.
  clauses:
  - F1
  - F2
  witness: 'A sensor is {topic: a/b, poll: true}. The spec allows a sensor only the keys of its kind, so Validate must report poll. The mutant exits 0.'
  edits:
  - file: internal/config/zone.go
    find: "\t\ts.Poll = m.optional(\"poll\").boolean(s.Shelly.Channel >= firstProbeChannel)\n\t}\n"
    replace: "\t}\n\ts.Poll = m.optional(\"poll\").boolean(s.Shelly.Channel >= firstProbeChannel)\n"
- id: windows-forgotten-on-reconnect
  fault: Every connection resets the windows to closed, trusting retained messages to restore them.
  clauses:
  - G2
  - D7
  witness: A cold zone is off because its window is open. The broker goes away and returns empty. The spec keeps the window open and the zone off. The mutant heats.
  edits:
  - file: internal/control/controller.go
    find: "\tc.hub.Connect()\n"
    replace: "\tc.hub.Connect()\n\tfor _, z := range c.zones {\n\t\tfor _, w := range z.windows {\n\t\t\tw.open = false\n\t\t}\n\t}\n"
- id: unchanged-reading-not-saved
  fault: A reading is saved only when its value differs from the last one.
  clauses:
  - G8
  witness: With stale_after 5s, a sensor sends 18 every second for 8 s, and the controller is killed and restarted. The spec demands that the file holds the last receipt time and that the zone heats with no new reading. The mutant keeps the first at_ms, so the restored reading is stale.
  edits:
  - file: internal/control/sensor.go
    find: "\t\tif s.offer(now, celsius.From(degrees)) {\n"
    replace: "\t\tbefore := s.last\n\t\tif s.offer(now, celsius.From(degrees)) && (before == nil || before.Value != s.last.Value) {\n"
- id: valve-travel-survives-offline
  fault: A valve's travel time restarts only after a confirmed off, not after offline or unknown.
  clauses:
  - H1
  - H4
  witness: With valve_travel 4s and boiler min_off 0s, the only serving valve's device goes offline and returns with its relay still on. The spec demands a whole valve_travel before the boiler starts again. The mutant starts it as soon as the valve is confirmed on.
  edits:
  - file: internal/shelly/relay.go
    find: if on && r.state != On {
    replace: if on && !r.runs.on {
- id: boiler-min-on-despite-overheat
  fault: The boiler finishes its min_on on a held valve whose zone is above its upper limit.
  clauses:
  - H5
  - H3
  witness: With boiler min_on 1m and max_temperature 24, the only zone heats at 18 and then reads 25. The zone is under rule 2, so the spec demands the boiler off at once. The mutant keeps it on for the rest of min_on.
  edits:
  - file: internal/control/boiler.go
    find: v.held && v.reason.byHysteresis() && b.usable(now, v)
    replace: v.held && (v.reason.byHysteresis() || v.tooHot) && b.usable(now, v)
- id: close-guard-counts-from-first-connection
  fault: The wait for the boiler's state before closing valves is timed from the first connection only.
  clauses:
  - H7
  witness: With relay_timer 10s, a zone and the boiler have run for more than 10 s. The broker goes away for 2 s, during which the zone's reading goes stale. On reconnection the valve is still on and the boiler's device answers late. The spec forbids closing the valve until the boiler is known or 10 s have passed. The mutant switches the valve off at once.
  edits:
  - file: internal/control/boiler.go
    find: "\tb.connectedAt = now.Steady\n"
    replace: "\tif b.connectedAt.IsZero() {\n\t\tb.connectedAt = now.Steady\n\t}\n"
- id: boiler-polled-at-longest-interval
  fault: The boiler's relay is polled at the longest poll_interval of any zone instead of the shortest.
  clauses:
  - E4
  - H1
  witness: Two warm zones have poll_interval 500ms and 1m. The boiler's relay turns on without a notification. The spec demands that it is switched off within 1.5 s. The mutant leaves it on for up to a minute.
  edits:
  - file: internal/control/boiler.go
    find: pollInterval = min(pollInterval, z.cfg.PollInterval)
    replace: pollInterval = max(pollInterval, z.cfg.PollInterval)
- id: state-topic-misses-new-expiry
  fault: The state topic is not published again when only the override's expiry changes.
  clauses:
  - I5
  witness: Send an override of 22 for 1h, and once things have settled another of 22 for 3h. The spec demands a new retained state with the new until_ms, equal to Status. The mutant leaves the old until_ms on B/Z/state.
  edits:
  - file: internal/control/announce.go
    find: "\t\tif all || (!reflect.DeepEqual(z.published, &status) &&"
    replace: "\t\tcompared := status\n\t\tif p := z.published; p != nil && p.Override != nil && status.Override != nil && p.Override.Target == status.Override.Target {\n\t\t\tcompared.Override = p.Override\n\t\t}\n\t\tif all || (!reflect.DeepEqual(z.published, &compared) &&"
