version: 1
mutants:
- id: offline-poll-stays-outstanding
  fault: A poll that fails while the device is offline is never cleared, so that relay is not polled again.
  clauses:
  - A4
  - E4
  witness: With poll_interval 1s, a device falls silent and publishes online false; 5 s later it answers again, without publishing online or a notification, and its zone is cold. The spec demands that it is still polled and is controlled again once it answers. The faulty controller sends no poll after the first unanswered one, and the relay stays offline and off.
  edits:
  - file: internal/shelly/relay_requests.go
    find: "\te.abandon()\n\tr.get.due = false"
    replace: "\te.failed = false\n\tr.get.due = false"
- id: poll-clears-failed-set
  fault: Any successful reply, including one to a status poll, clears the failure of a Switch.Set.
  clauses:
  - A5
  - I3
  witness: With poll_interval 200ms, a cold zone's device answers polls but answers every Switch.Set with an error. relay_unresponsive must hold from the failure until a Switch.Set succeeds. In the faulty controller it goes at the next poll and is absent most of the time.
  edits:
  - file: internal/shelly/relay_requests.go
    find: "\tr.runs.succeeded(now, req)\n"
    replace: "\tr.runs.succeeded(now, req)\n\tr.set.failed = false\n"
- id: shared-probe-first-interval
  fault: A probe that several zones share is polled at the interval of the first of them, not the shortest.
  clauses:
  - B7
  witness: Two zones share a probe on channel 100, the first with poll_interval 1m and the second with 1s. The probe must be asked at least every second. The faulty controller asks on connecting and then only once a minute.
  edits:
  - file: internal/shelly/probe.go
    find: len(p.pollers) == 0 || pollInterval < p.pollInterval
    replace: len(p.pollers) == 0
- id: jump-clock-outlives-spike
  fault: The time of the first jump is forgotten only when a jump is accepted, not when an ordinary reading is.
  clauses:
  - B3
  witness: With jump_confirm 2s a sensor sends 21, 0, 21 and, 3 s later, another 0. That 0 is the first jump since the last accepted reading and must be ignored. The faulty controller accepts it at once and heats for frost.
  edits:
  - file: internal/control/sensor.go
    find: "\t\t\treturn false\n\t\t}\n\t}\n"
    replace: "\t\t\treturn false\n\t\t}\n\t\ts.firstJump = time.Time{}\n\t}\n"
  - file: internal/control/sensor.go
    find: s.firstJump, s.implausible = time.Time{}, false
    replace: s.implausible = false
- id: ignored-jump-clears-implausible
  fault: sensor_implausible is cleared by any plausible reading, even one that is then ignored as a jump.
  clauses:
  - B2
  - B3
  - I3
  witness: A sensor sends 21, 85 and then 0, which is ignored as a jump. sensor_implausible must hold until the next accepted reading. The faulty controller drops it at the 0.
  edits:
  - file: internal/control/sensor.go
    find: "\tif !plausible(value) {\n\t\ts.implausible = true\n"
    replace: "\ts.implausible = !plausible(value)\n\tif s.implausible {\n"
- id: stale-after-leaks-to-next-sensor
  fault: A sensor's own stale_after becomes the fallback for the sensors listed after it.
  clauses:
  - B5
  - F7
  witness: A zone with the default stale_after lists a sensor with stale_after 1s and then one with none; the second reports 18. It must stay fresh for the zone's 150m. In the faulty controller it is stale after 1 s and the zone goes off.
  edits:
  - file: internal/config/zone.go
    find: "\t\tz.Sensors = append(z.Sensors, readSensor(item.mapping(), z.StaleAfter))\n"
    replace: "\t\ts := readSensor(item.mapping(), z.StaleAfter)\n\t\tz.Sensors, z.StaleAfter = append(z.Sensors, s), s.StaleAfter\n"
- id: fallback-phase-from-first-loss
  fault: The start of the fallback periods is recorded only the first time that a zone loses its temperature.
  clauses:
  - C7
  witness: With fallback_duty 0.5, fallback_period 10s and stale_after 1s, a zone loses its temperature, gets a reading of 22, and loses it again 6 s after the first loss. It must call for the first 5 s from the second loss. The faulty controller goes on with the old phase and stays off.
  edits:
  - file: internal/control/zone.go
    find: "\ttarget        celsius.Temp\n"
    replace: "\twentBlind     bool\n\ttarget        celsius.Temp\n"
  - file: internal/control/zone.go
    find: "\t\tif z.temperature != nil {\n\t\t\tz.blindSince = now.Steady\n"
    replace: "\t\tif z.temperature != nil && !z.wentBlind {\n\t\t\tz.blindSince, z.wentBlind = now.Steady, true\n"
- id: correction-restarts-minimum
  fault: Setting right a relay that something else changed counts as a switch and restarts the minimum time.
  clauses:
  - C5
  - E3
  witness: With min_on 5s a zone goes on and turns warm; 3 s in, a wall switch turns the relay off and the controller turns it on again. The relay must go off 5 s after it first went on. The faulty controller keeps it on until 5 s after the correction.
  edits:
  - file: internal/shelly/relay.go
    find: "\tif on != r.wanted {\n\t\tr.set.due = true\n"
    replace: "\tif on != r.wanted {\n\t\tr.set.due, r.switches.pending = true, true\n"
- id: yesterday-is-24-hours-ago
  fault: The previous day of an overnight slot is found by subtracting 24 hours, which is wrong just after a clock change.
  clauses:
  - D2
  - D3
  witness: In Europe/Berlin a slot for sun from 22:00 to 02:00 has target 23, and the clock reads Monday 2026-03-30 00:30, the night after the clocks went forward. The slot must still be active. The faulty controller takes yesterday for Saturday and uses the base target until 01:00.
  edits:
  - file: internal/control/target.go
    find: (local.Weekday()+6)%7
    replace: local.Add(-24*time.Hour).Weekday()
- id: shared-window-first-zone-only
  fault: A window topic that is already subscribed to is skipped, so only its first user hears it.
  clauses:
  - D7
  witness: Two cold zones list the same window topic, and open is published there. Both must go off with window_open. In the faulty controller the second goes on heating.
  edits:
  - file: internal/control/controller.go
    find: "\t\tc.subscribe(windowConfig.Topic, w.onMessage)\n"
    replace: "\t\tif _, subscribed := c.handlers[windowConfig.Topic]; !subscribed {\n\t\t\tc.subscribe(windowConfig.Topic, w.onMessage)\n\t\t}\n"
- id: longest-run-restarts-with-reason
  fault: The count towards max_on starts again whenever the reason changes, though the zone calls throughout.
  clauses:
  - E5
  witness: With max_on 5s a zone reads 4 and heats for frost, and 3 s later reads 10 and goes on heating for demand. It must rest 5 s after it began to call. The faulty controller heats until 8 s.
  edits:
  - file: internal/control/zone.go
    find: "\tif calling != z.calling {\n"
    replace: "\tif calling != z.calling || why != z.reason {\n"
- id: frost-outlives-temperature
  fault: The frost condition is not ended when the zone loses its temperature.
  clauses:
  - E7
  - I3
  witness: In mode off with stale_after 1s, a zone reads 4, goes stale, and then reads 5.5. The frost condition must end with the temperature, and 5.5 does not start it again. The faulty controller lists frost while there is no temperature and heats at 5.5.
  edits:
  - file: internal/control/zone.go
    find: z.temperature, z.tooHot, z.frost = nil, false, false
    replace: z.temperature, z.tooHot = nil, false
- id: inherited-timer-not-checked
  fault: relay_timer is checked against the overrun only where a zone sets it itself.
  clauses:
  - F4
  - F5
  witness: A config has a boiler with overrun 20s and relay_timer 30s under defaults, which the zones inherit. It must be refused with relay_timer reported. The faulty controller accepts it.
  edits:
  - file: internal/config/zone.go
    find: if z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {
    replace: if m.has("relay_timer") && z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {
- id: boiler-inherits-default-minimums
  fault: The boiler's min_on and min_off fall back to the values under defaults rather than to 5m.
  clauses:
  - H5
  - F7
  witness: defaults has min_on 0s and min_off 0s, the boiler sets neither, and the only calling zone gets warm just after the boiler started. The boiler must stay on for its own default of 5m. The faulty controller switches it off at once.
  edits:
  - file: internal/config/load.go
    find: readBoiler(boiler.mapping(), zones.relays)
    replace: readBoiler(boiler.mapping(), zones.relays, zones.defaults)
  - file: internal/config/load.go
    find: func readBoiler(m *mapping, relays relaySet)
    replace: func readBoiler(m *mapping, relays relaySet, defaults Settings)
  - file: internal/config/load.go
    find: m.optional("min_on").duration("0s", "24h", 5*time.Minute)
    replace: m.optional("min_on").duration("0s", "24h", defaults.MinOn)
  - file: internal/config/load.go
    find: m.optional("min_off").duration("0s", "24h", 5*time.Minute)
    replace: m.optional("min_off").duration("0s", "24h", defaults.MinOff)
- id: repeated-value-not-saved
  fault: An accepted reading with the same value as the last one does not cause the state file to be written.
  clauses:
  - G8
  witness: With stale_after 5s a sensor sends 18 and, 4 s later, 18 again; 2 s after that the controller is killed and restarted. The file must hold the second at_ms, so that the zone heats on. The faulty file holds the first, and the zone has no temperature.
  edits:
  - file: internal/control/sensor.go
    find: "\t\tif s.offer(now, celsius.From(degrees)) {\n"
    replace: "\t\tbefore := s.last\n\t\tif s.offer(now, celsius.From(degrees)) && (before == nil || before.Value != s.last.Value) {\n"
- id: restored-reading-restamped
  fault: A restored reading ages correctly in memory but is written back to the state file with the time of the restart.
  clauses:
  - G8
  - G9
  witness: With stale_after 6s a sensor sends 18; 4 s later the controller is restarted, a mode command has the file rewritten, and it is restarted again. at_ms must be unchanged and the reading stale 6 s after it first arrived. The faulty file has the time of the first restart, and the zone heats until 10 s.
  edits:
  - file: internal/control/persist.go
    find: '&reading{Value: value, AtMS: atMS}, at'
    replace: '&reading{Value: value, AtMS: now.Wall.UnixMilli()}, at'
- id: found-state-kept-across-connections
  fault: The state in which relays were found is recorded on the first connection only.
  clauses:
  - H7
  - G2
  witness: With overrun 3s the controller starts with everything off; while the broker is away something switches the boiler and a valve on, and no zone calls. On reconnection the valve must be held until 3 s after the boiler is confirmed off. The faulty controller closes it at once.
  edits:
  - file: internal/shelly/hub.go
    find: "\tfor _, r := range h.relays {\n\t\tr.found = Unknown\n\t}\n"
    replace: ''
- id: boiler-min-on-past-safety-rules
  fault: The boiler's min_on is cut short only by mode off or an open window, not by the other rules above rule 5.
  clauses:
  - H5
  - H3
  witness: With boiler min_on 1m and max_temperature 24, the only calling zone reads 25 just after the boiler started. The zone is not under rule 5, so the boiler must go off at once. The faulty controller runs it to the end of its min_on.
  edits:
  - file: internal/control/boiler.go
    find: takesHeat := func(v *valve) bool { return v.held && v.reason.byHysteresis() && b.usable(now, v) }
    replace: "takesHeat := func(v *valve) bool {\n\t\treturn v.held && v.reason != reasonModeOff && v.reason != reasonWindowOpen && b.usable(now, v)\n\t}"
- id: travel-not-restarted-after-outage
  fault: A valve's travel restarts only after it was confirmed off, not after it was offline or unknown.
  clauses:
  - H4
  - H1
  - H7
  witness: With valve_travel 2s and boiler min_off 0s, the only open valve's device goes offline, which stops the boiler, and returns 1 s later still on. The boiler must wait a whole valve_travel again. The faulty controller starts it at once.
  edits:
  - file: internal/shelly/relay.go
    find: if on && r.state != On {
    replace: if on && !r.runs.on {
- id: extended-override-not-published
  fault: The check for a changed state compares overrides by target only, so a new expiry alone is not published.
  clauses:
  - I5
  - D4
  witness: A zone gets an override of 22 for 1h and then one of 22 for 3h. Its state topic must be published again with the new until_ms, as Status shows it. In the faulty controller the retained state keeps the old expiry.
  edits:
  - file: internal/control/announce.go
    find: '!reflect.DeepEqual(z.published, &status)'
    replace: '!sameState(z.published, status)'
  - file: internal/control/announce.go
    find: func (c *Controller) availability(
    replace: "// sameState compares overrides by target, since each command makes a new one.\nfunc sameState(old *ZoneStatus, status ZoneStatus) bool {\n\tif old == nil {\n\t\treturn false\n\t}\n\tif old.Override != nil && status.Override != nil && old.Override.Target == status.Override.Target {\n\t\tstatus.Override = old.Override\n\t}\n\treturn reflect.DeepEqual(*old, status)\n}\n\nfunc (c *Controller) availability("
