version: 1
mutants:
- id: poll-cancels-repeat-of-failed-set
  fault: "A poll that finds the relay in its wanted state is taken to settle a failed Switch.Set, so a refused renewal is not repeated and its fault is cleared."
  clauses: [A5]
  witness: "One zone with relay_timer 30s and poll_interval 200ms reads 18 and heats. The device answers the first renewal (at 10 s) with an error, and answers everything else normally. The spec demands another Switch.Set within 3 s, and relay_unresponsive until one succeeds. The faulty controller drops the fault at the next poll reply and sends no Switch.Set until the next regular renewal, 10 s later."
  edits:
  - file: internal/shelly/relay_requests.go
    find: "\t\ton, _ := payload.Bool(result[\"output\"])\n"
    replace: "\t\ton, _ := payload.Bool(result[\"output\"])\n\t\tif r.set.failed && on == r.wanted { // it is as wanted after all\n\t\t\tr.set.due, r.set.failed = false, false\n\t\t}\n"
- id: notification-read-only-to-first-output
  fault: "A notification is read only as far as the first relay output in it, so other relays and the probes in the same message are missed."
  clauses: [A6, A3]
  witness: "A zone has relay switch:0 and sensor temperature:100 (poll: false) on one device. The device sends one NotifyStatus or NotifyFullStatus that holds both switch:0 with output false and temperature:100 with tC 18. The spec demands that the zone reads 18 and heats. The faulty controller keeps temperature null and stays off. Likewise, with two zones on one device and poll_interval 1m, a notification with the outputs of both channels confirms only that of the first zone."
  edits:
  - file: internal/shelly/device.go
    find: "\t\t\tr.confirm(now, on)\n"
    replace: "\t\t\tr.confirm(now, on)\n\t\t\treturn\n"
- id: ignored-jump-clears-implausible
  fault: "sensor_implausible is cleared by any plausible reading, even one that is then ignored as a jump."
  clauses: [B2, I3]
  witness: "One zone with the default max_jump and jump_confirm. Its sensor sends 21, then 85, then 0. The 0 is an unconfirmed jump and is not accepted, so the spec demands that sensor_implausible stays listed until the next accepted reading. The faulty controller removes the fault from Status and the state topic as soon as the 0 arrives."
  edits:
  - file: internal/control/sensor.go
    find: "\tif !plausible(value) {\n\t\ts.implausible = true\n\t\treturn false\n"
    replace: "\ts.implausible = !plausible(value)\n\tif s.implausible {\n\t\treturn false\n"
- id: shared-probe-takes-last-zones-interval
  fault: "A probe that several zones poll is polled at the interval of the last of those zones, not at the shortest."
  clauses: [B7]
  witness: "Two zones share a probe on channel 100 that never speaks unasked. The first has poll_interval 500ms, the second 1m. After the first poll the probe changes from 21 to 18. The spec demands a request at least every 500 ms, and the change in the first zone within 1.5 s. The faulty controller asks once a minute, so the first zone stays at 21 and off."
  edits:
  - file: internal/shelly/probe.go
    find: "\tif len(p.pollers) == 0 || pollInterval < p.pollInterval {\n\t\tp.pollInterval = pollInterval\n\t}\n"
    replace: "\tp.pollInterval = pollInterval\n"
- id: correction-restarts-minimum-time
  fault: "When something else flips a relay, the correction is booked as a new switch and restarts the minimum time."
  clauses: [C5]
  witness: "One zone with min_on 6s reads 18, is confirmed on at 0 s, and then reads 22. At 4 s a wall switch turns the relay off, and the controller turns it on again. The spec demands that the zone goes off at 6 s. The faulty controller stays on with reason min_on until 10 s. A correction during min_off moves its end in the same way."
  edits:
  - file: internal/shelly/relay.go
    find: "\tif on && r.state != On {\n"
    replace: "\tif r.state != Unknown && on != (r.state == On) && on != r.wanted {\n\t\tr.switches.pending = true // it has to be switched again\n\t}\n\tif on && r.state != On {\n"
- id: second-fallback-keeps-old-phase
  fault: "The flag that marks a lost temperature is never cleared, so a second loss goes on counting fallback periods from the first."
  clauses: [C7]
  witness: "One zone with stale_after 1s, fallback_duty 0.5 and fallback_period 8s. It reads 22 and loses its temperature at time t. At t+3.5 s it reads 22 again, and loses it again at t+4.5 s. The spec demands that it calls from t+4.5 s to t+8.5 s and is then off for 4 s. The faulty controller is off until t+8 s, and calls from then to t+12 s."
  edits:
  - file: internal/control/zone.go
    find: "\ttooHot, frost bool\n"
    replace: "\ttooHot, frost bool\n\tblind         bool\n"
  - file: internal/control/zone.go
    find: "\t\tif z.temperature != nil {\n\t\t\tz.blindSince = now.Steady\n"
    replace: "\t\tif z.temperature != nil && !z.blind {\n\t\t\tz.blind, z.blindSince = true, now.Steady\n"
- id: whole-day-slot-never-active
  fault: "A slot whose to equals its from is treated as empty instead of lasting until that time on the next day."
  clauses: [D2, D1]
  witness: "A zone with target 17 has one slot, on all days, from \"00:00\" to \"00:00\" with target 22, and reads 19. The spec ends such a slot on the next day, so it demands target 22 and heating at any time. The faulty controller shows target 17 and stays off."
  edits:
  - file: internal/control/target.go
    find: "if slot.From < slot.To {"
    replace: "if slot.From <= slot.To {"
- id: override-duration-sticks
  fault: "A duration given in one override command overwrites the zone's override_duration, so later commands without a duration inherit it."
  clauses: [D4]
  witness: "A zone has override_duration 1h. It gets {\"target\": 22, \"duration\": \"2s\"} on set/override, and later 23 on set/target or {\"target\": 23} on set/override. The spec demands that the second override lasts an hour. The faulty controller shows an until_ms 2 s ahead, and drops the override then."
  edits:
  - file: internal/control/commands.go
    find: "\tduration := z.cfg.OverrideDuration\n"
    replace: ""
  - file: internal/control/commands.go
    find: "\t\tduration = d\n"
    replace: "\t\tz.cfg.OverrideDuration = d\n"
  - file: internal/control/commands.go
    find: "fields[\"target\"], duration)"
    replace: "fields[\"target\"], z.cfg.OverrideDuration)"
- id: toggle-after-cut-to-whole-seconds
  fault: "toggle_after is worked out by integer division, which drops the fraction of a second."
  clauses: [E1]
  witness: "One zone with relay_timer 2900ms reads 18. The spec demands toggle_after 2.9 in every \"on\". The faulty controller sends 2."
  edits:
  - file: internal/shelly/relay_requests.go
    find: "p.ToggleAfter = r.timer.Seconds()"
    replace: "p.ToggleAfter = float64(r.timer / time.Second)"
- id: longest-run-restarts-with-reason
  fault: "The log line for a change of call was extended to changes of reason, and the start of the run is reset along with it, so max_on counts afresh whenever another rule takes over an unbroken call."
  clauses: [E5]
  witness: "One zone with max_on 6s, max_on_rest 5s and min_on 1m reads 18 at 0 s and 22 at 4 s, so it goes on calling with reason min_on. The spec demands the rest at 6 s, with max_on as reason and fault. The faulty controller heats until 10 s. The same happens when a call passes between demand, frost and fallback."
  edits:
  - file: internal/control/zone.go
    find: "\tif calling != z.calling {\n"
    replace: "\tif calling != z.calling || why != z.reason {\n"
- id: frost-outranks-sigterm
  fault: "A stop is treated like mode off, which frost protection outranks, so a zone in frost goes on calling after SIGTERM."
  clauses: [E8]
  witness: "One zone without a boiler reads 3 and heats with reason frost. The controller gets SIGTERM. The spec demands an \"off\" within 1 s and no \"on\" after it. The faulty controller never sends the \"off\", and exits after 3 s with the relay still on."
  edits:
  - file: internal/control/zone.go
    find: "\tif !stopping {\n"
    replace: "\tif !stopping || z.frost { // as in mode off\n"
- id: inherited-relay-timer-not-checked
  fault: "The rule that relay_timer leaves room for the overrun is checked only where a zone sets relay_timer itself, not where it inherits it."
  clauses: [F4, F5]
  witness: "The config has a boiler with overrun 3s, relay_timer 5s under defaults, and a zone without a relay_timer of its own. The spec demands that Validate and Start report relay_timer and exit non-zero, since 5 s is less than 8 s. The faulty Validate exits 0, and Start comes online."
  edits:
  - file: internal/config/zone.go
    find: "if z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {"
    replace: "if m.has(\"relay_timer\") && z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer {"
- id: offline-mark-survives-reconnection
  fault: "A new connection to the broker does not forget which devices were offline."
  clauses: [G2, A5, I3]
  witness: "A relay's device publishes false on P/online and answers nothing from then on. The broker is stopped and returns empty, and the device stays silent. The spec demands that the controller forgets the offline mark, so that the zone shows relay unknown without relay_offline, gets relay_unresponsive within 3 s, and has its requests repeated at most 3 s apart. The faulty controller goes on showing offline and relay_offline, and after one request asks again only at the next poll_interval (1m)."
  edits:
  - file: internal/shelly/hub.go
    find: "\t\td.offline = false\n"
    replace: ""
- id: repeated-value-not-saved
  fault: "An accepted reading is written to the state file only if its value differs from the last, so at_ms falls behind for a steady sensor."
  clauses: [G8]
  witness: "One zone with stale_after 5s. Its sensor sends 18 once a second for 8 s, and nothing else happens. The spec demands the at_ms of each reading in state.json within 1 s, so that after SIGKILL and a prompt restart the zone heats with no new reading. The faulty controller leaves the at_ms of the first 18 in the file, and after the restart has no temperature and switches off."
  edits:
  - file: internal/control/sensor.go
    find: "\t\tif s.offer(now, celsius.From(degrees)) {\n"
    replace: "\t\tbefore := s.last\n\t\tif s.offer(now, celsius.From(degrees)) && (before == nil || before.Value != s.last.Value) {\n"
- id: restored-reading-saved-as-new
  fault: "A restored reading ages correctly in memory but is stamped with the time of the start, which the next write of the state file stores as its at_ms."
  clauses: [G8, G9]
  witness: "One zone with stale_after 10s reads 18 at 0 s. The controller is killed and restarted at 6 s, and a mode command (auto) makes it write the state file. The spec demands that at_ms is still that of 0 s, and that after a second kill and restart the reading goes stale at 10 s. The faulty controller writes an at_ms of 6 s, and after the second restart heats until 16 s."
  edits:
  - file: internal/control/persist.go
    find: "&reading{Value: value, AtMS: atMS}, at"
    replace: "&reading{Value: value, AtMS: now.Wall.UnixMilli()}, at"
- id: held-valve-not-renewed
  fault: "A held valve's timer is no longer renewed, as if a hold could never outlast it."
  clauses: [H3, H5, E2]
  witness: "One zone with relay_timer 6s, and a boiler with valve_travel 0s, overrun 1s and min_on 15s. The zone reads 18, the boiler starts, and a second later the zone reads 22. The spec demands that the valve is renewed and the boiler runs until 15 s, with the valve off at 16 s. The faulty controller sends the valve no more \"on\", stops the boiler at about 4.5 s for lack of a timer, and the valve is off by 6 s."
  edits:
  - file: internal/shelly/relay.go
    find: "func (r *Relay) KeepOn() { r.setWanted(true) }"
    replace: "func (r *Relay) KeepOn() {\n\tr.setWanted(true)\n\tr.renewAt = time.Time{} // it is about to close, and its timer covers the overrun\n}"
- id: valve-travel-survives-offline
  fault: "A valve's travel restarts only after it was confirmed off, not after it was offline or unknown."
  clauses: [H4, H1]
  witness: "One zone with relay_timer 1m, and a boiler on another device with valve_travel 4s, overrun 1s and minimum times of zero. The zone reads 18 and the boiler runs. The valve's device publishes false on P/online, so the boiler goes off; a second later it returns with its relay still on. The spec demands that the boiler stays off for a whole valve_travel from the new confirmation. The faulty controller starts it at once."
  edits:
  - file: internal/shelly/relay.go
    find: "\tif on && r.state != On {\n"
    replace: "\tif on && !r.runs.on {\n"
- id: boiler-inherits-default-minimums
  fault: "A boiler without min_on or min_off of its own takes them from defaults instead of using 5m."
  clauses: [H5, F7]
  witness: "The config has min_on 0s and min_off 0s under defaults, and a boiler with valve_travel 0s, overrun 1s and no minimum times of its own. The zone reads 18, the boiler starts, and the zone reads 22. The spec demands that the boiler and the valve stay on for 5 minutes. The faulty controller switches the boiler off at once, and starts it again at once on the next 18."
  edits:
  - file: internal/config/load.go
    find: "readBoiler(boiler.mapping(), zones.relays)"
    replace: "readBoiler(boiler.mapping(), zones.relays, zones.defaults)"
  - file: internal/config/load.go
    find: "func readBoiler(m *mapping, relays relaySet) *Boiler {"
    replace: "func readBoiler(m *mapping, relays relaySet, defaults Settings) *Boiler {"
  - file: internal/config/load.go
    find: "m.optional(\"min_on\").duration(\"0s\", \"24h\", 5*time.Minute)"
    replace: "m.optional(\"min_on\").duration(\"0s\", \"24h\", defaults.MinOn)"
  - file: internal/config/load.go
    find: "m.optional(\"min_off\").duration(\"0s\", \"24h\", 5*time.Minute)"
    replace: "m.optional(\"min_off\").duration(\"0s\", \"24h\", defaults.MinOff)"
- id: found-state-kept-from-first-connection
  fault: "The state in which each relay was found is not reset on a later connection, so the start-up rules for the boiler are applied only once."
  clauses: [H7]
  witness: "One zone with relay_timer 1m and stale_after 4s, and a boiler with valve_travel 0s, overrun 4s and minimum times of zero. All relays are off at start. The zone reads 18, and valve and boiler go on. The broker goes away, the reading goes stale, and the broker returns with both relays still on. The spec demands that the boiler is switched off and the valve held for 4 s after that. The faulty controller sends the valve its \"off\" at once, before it knows the state of the boiler."
  edits:
  - file: internal/shelly/hub.go
    find: "\tfor _, r := range h.relays {\n\t\tr.found = Unknown\n\t}\n"
    replace: ""
- id: extended-override-not-published
  fault: "The check for a changed state looks only at whether there is an override, so a new expiry with the same target is not published."
  clauses: [I5]
  witness: "A zone in a steady state gets {\"target\": 22, \"duration\": \"1h\"} on set/override, and a few seconds later {\"target\": 22, \"duration\": \"2h\"}. The spec demands the new until_ms on B/Z/state within 1 s, equal to what Status prints. The faulty controller shows it in Status and the state file, but publishes nothing, so the retained state keeps the old until_ms."
  edits:
  - file: internal/control/announce.go
    find: "!reflect.DeepEqual(z.published, &status)"
    replace: "changed(z.published, status)"
  - file: internal/control/announce.go
    find: "func (c *Controller) availability(word string) mqtt.Message {"
    replace: "func changed(published *ZoneStatus, status ZoneStatus) bool {\n\tif published == nil || (published.Override == nil) != (status.Override == nil) {\n\t\treturn true\n\t}\n\tstatus.Override = published.Override // what it sets shows in Target\n\treturn !reflect.DeepEqual(*published, status)\n}\n\nfunc (c *Controller) availability(word string) mqtt.Message {"
