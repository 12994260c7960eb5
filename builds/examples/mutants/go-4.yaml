version: 1
mutants:
- id: error-reply-ends-offline
  fault: An error reply brings an offline device back online, as a successful one does.
  clauses:
  - A4
  witness: With poll_interval 1s, a relay device has online false and answers every poll with an error. Only true, a notification or a successful
    reply ends the offline state, so the zone must go on showing relay offline and relay_offline. The mutant drops both at the first error reply
    and shows unknown.
  edits:
  - file: internal/shelly/rpc.go
    find: "\tif refused {\n\t\treq.owner.refused(now, req)\n\t\treturn\n\t}\n\treq.device.markOnline()\n"
    replace: "\treq.device.markOnline()\n\tif refused {\n\t\treq.owner.refused(now, req)\n\t\treturn\n\t}\n"
- id: retained-notification-believed
  fault: Retained messages on P/events/rpc are treated as live notifications.
  clauses:
  - A3
  - B8
  witness: A NotifyFullStatus with temperature:0 at 17 is left retained on the events topic of a sensor before Start. The zone must have no temperature
    and stay off. The mutant reads 17 and heats.
  edits:
  - file: internal/shelly/device.go
    find: if m.Retained || components == nil {
    replace: if components == nil {
- id: probe-poll-stops-after-error
  fault: A probe whose poll is answered with an error is not polled again.
  clauses:
  - B7
  witness: A silent probe on channel 100 with poll_interval 500ms answers one Temperature.GetStatus with an error and then works again. Polls
    must go on at every interval. The mutant sends no more on that connection, and the sensor goes stale.
  edits:
  - file: internal/shelly/probe.go
    find: func (p *probe) refused(clock.Instant, *request) { p.waiting = false }
    replace: func (p *probe) refused(clock.Instant, *request) {}
- id: shared-probe-first-interval
  fault: A probe that zones share is polled at the interval of the first zone, not the shortest.
  clauses:
  - B7
  witness: Two zones share a silent probe on channel 100. The first has poll_interval 1m and the second 500ms. A change at the probe must show
    in the second zone within 1.5 s. The mutant asks once a minute.
  edits:
  - file: internal/shelly/probe.go
    find: if len(p.pollers) == 0 || pollInterval < p.pollInterval {
    replace: if len(p.pollers) == 0 {
- id: ignored-jump-clears-implausible
  fault: Any plausible reading clears sensor_implausible, even one that is ignored as a jump.
  clauses:
  - B2
  - I3
  witness: With default max_jump and jump_confirm, a sensor sends 21, 85 and 0. The 0 is an ignored jump, so sensor_implausible must stay until
    an accepted reading. The mutant drops the fault at the 0.
  edits:
  - file: internal/control/sensor.go
    find: "\tif s.fresh(now) && max("
    replace: "\ts.implausible = false\n\tif s.fresh(now) && max("
- id: correction-restarts-minimum
  fault: Setting a relay right after an outside change restarts its minimum time.
  clauses:
  - C5
  witness: With min_on 4s, a zone goes on at 0 s and then reads 22. At 3 s a wall switch turns the relay off and the controller corrects it. The
    relay must go off at 4 s. The mutant keeps it on until 7 s.
  edits:
  - file: internal/shelly/history.go
    find: "\tif s.pending && on == s.wanted {"
    replace: "\tif on != s.wanted && !s.lastAt.IsZero() {\n\t\ts.pending = true\n\t}\n\tif s.pending && on == s.wanted {"
- id: fallback-period-restarts-on-mode
  fault: Fallback periods count anew from the moment when mode off ends.
  clauses:
  - C7
  witness: With fallback_duty 0.5, fallback_period 8s and no reading, mode off is set at 1 s and auto at 5 s. Periods count from the start, so
    the zone must be off until 8 s and on until 12 s. The mutant calls from 5 s to 9 s.
  edits:
  - file: internal/control/zone.go
    find: "\t\treturn false, reasonNoTemperature\n"
    replace: "\t\tz.blindSince = now.Steady\n\t\treturn false, reasonNoTemperature\n"
- id: whole-day-slot-never-active
  fault: A slot whose to equals its from is empty, not 24 hours long.
  clauses:
  - D2
  witness: A slot for mon from 06:00 to 06:00 has target 23, and the clock reads Monday noon. The slot ends on the next day, so the target must
    be 23. The mutant shows the base target.
  edits:
  - file: internal/control/target.go
    find: if slot.From < slot.To {
    replace: if slot.From <= slot.To {
- id: null-duration-takes-default
  fault: An override whose duration is not a string is accepted with the default duration.
  clauses:
  - D5
  witness: An override with target 25 and duration 3600, as a JSON number, or with duration null, is sent. It must be refused whole. The mutant
    sets 25 for override_duration.
  edits:
  - file: internal/control/commands.go
    find: "\tif raw, given := fields[\"duration\"]; given {\n\t\ttext, _ := payload.String(raw)\n"
    replace: "\tif text, given := payload.String(fields[\"duration\"]); given {\n"
- id: max-on-restarts-with-rule
  fault: The count towards max_on starts again when the call passes to or from a rule other than hysteresis.
  clauses:
  - E5
  witness: With max_on 5s, a zone reads 4 and calls for frost. At 3 s it reads 7 and goes on calling for demand. It must rest at 5 s. The mutant
    heats until 8 s.
  edits:
  - file: internal/control/zone.go
    find: "\tif calling != z.calling {"
    replace: "\tif calling != z.calling || why.byHysteresis() != z.reason.byHysteresis() {"
- id: upper-limit-outlives-temperature
  fault: The over-temperature condition does not end when the zone loses its temperature.
  clauses:
  - E6
  - I3
  witness: With max_temperature 24, target 28 and stale_after 2s, a zone reads 24.5, goes stale, and then reads 23.5. The fault over_temperature
    must go with the temperature, and 23.5 must heat. The mutant keeps the fault and stays off.
  edits:
  - file: internal/control/zone.go
    find: z.temperature, z.tooHot, z.frost = nil, false, false
    replace: z.temperature, z.frost = nil, false
- id: timer-room-only-for-own-setting
  fault: The check of relay_timer against the overrun is skipped for a zone that inherits its timer.
  clauses:
  - F4
  - F5
  witness: A config has a boiler with overrun 10m and no relay_timer anywhere, so that it is 15m; or it has too short a relay_timer in defaults.
    Validate must report relay_timer. The mutant exits 0.
  edits:
  - file: internal/config/zone.go
    find: if z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {
    replace: if m.has("relay_timer") && z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {
- id: offline-survives-reconnection
  fault: Devices that were offline are still held offline on a new connection to the broker.
  clauses:
  - G2
  witness: A relay device goes offline. The broker restarts empty, and the device stays away and says nothing. On the new connection the controller
    must forget that it was offline, and show unknown with relay_unresponsive. The mutant goes on showing offline and relay_offline.
  edits:
  - file: internal/shelly/hub.go
    find: "\t\td.offline = false\n"
    replace: ''
- id: repeated-reading-not-saved
  fault: A reading is written to the state file only if its value differs from the last.
  clauses:
  - G8
  witness: With stale_after 5s, a sensor sends 18 every second for 8 s; then come SIGKILL and a restart. The file must hold the at_ms of the last
    18, and the zone must heat. The mutant has stored only the first 18, so the zone has no temperature.
  edits:
  - file: internal/control/sensor.go
    find: "\t\tif s.offer(now, celsius.From(degrees)) {"
    replace: "\t\tbefore := s.last\n\t\tif s.offer(now, celsius.From(degrees)) && (before == nil || before.Value != s.last.Value) {"
- id: boiler-polled-at-first-zone-interval
  fault: The boiler is polled at the poll_interval of the first zone, not the shortest.
  clauses:
  - E4
  witness: With a boiler, the first zone has poll_interval 1m and the second 500ms. The idle boiler is turned on with no notification. It must
    be switched off within 1.5 s. The mutant leaves it on for up to a minute.
  edits:
  - file: internal/control/boiler.go
    find: "\t\tpollInterval = min(pollInterval, z.cfg.PollInterval)\n"
    replace: ''
- id: startup-hold-only-once
  fault: Valves found on with the boiler are adopted and held only once, not on every connection.
  clauses:
  - H7
  witness: At start the boiler and a valve are found on with no zone calling, and are shut down in order. The broker then goes away, both are
    switched on by hand, and it returns. The valve must be held until overrun after the boiler is confirmed off. The mutant closes it at once.
  edits:
  - file: internal/control/boiler.go
    find: "\tfor _, v := range b.valves {\n\t\tv.adopted = false\n\t}\n"
    replace: ''
- id: unknown-boiler-wait-shortest-timer
  fault: While the boiler is unknown, valves are kept open only for the shortest relay_timer, not the longest.
  clauses:
  - H7
  witness: With overrun 0s, two zones have relay_timer 2s and 20s. At start the boiler does not answer, and the valve of a zone that does not
    call is found on. No off may go to it for 20 s. The mutant closes it after 2 s.
  edits:
  - file: internal/control/boiler.go
    find: "\tb.timer = shortestTimer*6/10 - cfg.Overrun\n"
    replace: "\tb.timer, b.longestTimer = shortestTimer*6/10-cfg.Overrun, shortestTimer\n"
  - file: internal/control/boiler.go
    find: "\t\tb.longestTimer = max(b.longestTimer, z.cfg.RelayTimer)\n"
    replace: ''
- id: boiler-min-on-beats-upper-limit
  fault: The boiler finishes its min_on on a held valve whose zone is above its upper limit.
  clauses:
  - H5
  witness: With boiler min_on 30s, max_temperature 24 and target 28, the only zone heats at 23 and reads 24.5 soon after the boiler starts. The
    zone is no longer under rule 5, so the boiler must go off at once. The mutant runs it until min_on is up.
  edits:
  - file: internal/control/boiler.go
    find: return v.held && v.reason.byHysteresis() && b.usable(now, v)
    replace: return v.held && (v.reason.byHysteresis() || v.reason == reasonOverTemperature) && b.usable(now, v)
- id: stop-deadline-ignores-overrun
  fault: A stop ends after the fixed three seconds, even while a valve is held for a longer overrun.
  clauses:
  - H8
  witness: With overrun 6s and relay_timer 60s, SIGTERM comes while the boiler runs and every device answers. Every relay must be off within 8
    s. The mutant exits after 3 s and leaves the valve on with its long timer.
  edits:
  - file: internal/control/shutdown.go
    find: c.shutdown.patienceEnd.Add(c.boiler.cfg.Overrun)
    replace: c.shutdown.patienceEnd
- id: state-topic-misses-new-expiry
  fault: The state topic is not published again when only the expiry of an override changes.
  clauses:
  - I5
  witness: In a steady zone an override to 22 for 1h is replaced by one to 22 for 3h. B/Z/state must carry the new until_ms within 1 s, as Status
    does. The mutant leaves the old one retained.
  edits:
  - file: internal/control/announce.go
    find: "\t\tif all || (!reflect.DeepEqual(z.published, &status) &&"
    replace: "\t\tcompared := status\n\t\tcompared.Override = nil\n\t\tif status.Override != nil {\n\t\t\tcompared.Override = &override{Target:\
      \ status.Override.Target}\n\t\t}\n\t\tif all || (!reflect.DeepEqual(z.published, &compared) &&"
  - file: internal/control/announce.go
    find: z.published = &status
    replace: z.published = &compared
