version: 1
mutants:
  - id: error-reply-ends-offline
    fault: "Any reply, even an error, brings a device back from offline."
    clauses: [A4]
    witness: "poll_interval 500ms. A relay device publishes false on P/online and then answers every request with an error. Only true, a notification or a successful reply ends offline, so the zone must go on showing relay offline and relay_offline. After the next poll the mutant shows unknown and relay_unresponsive."
    edits:
      - file: heating/device.py
        find: "        if result is not None:\n            self._present()\n"
        replace: "        self._present()\n"
  - id: poll-success-clears-set-failure
    fault: "A successful status poll also clears the record of a failed Switch.Set."
    clauses: [A5, I3]
    witness: "relay_timer 30s, poll_interval 300ms, a zone heating. The device answers the renewal and later Switch.Set with errors but answers polls. The spec demands a repeat within 3 s and relay_unresponsive until a Switch.Set succeeds. The mutant drops the fault at the next poll and sends no Switch.Set until the next renewal 10 s later."
    edits:
      - file: heating/relay.py
        find: "        self._ask_failed = False\n        self._last_success_id"
        replace: "        self._set_failed = self._ask_failed = False\n        self._last_success_id"
  - id: ignored-jump-clears-implausible
    fault: "sensor_implausible is cleared by any plausible reading, even one that is ignored as a jump."
    clauses: [B2, I3]
    witness: "With default max_jump a sensor sends 21, 85, then 0. The 0 is an ignored jump, so sensor_implausible must stay until an accepted reading. The mutant drops the fault at the 0."
    edits:
      - file: heating/sensor.py
        find: "        last = self.value\n"
        replace: "        self.implausible = False\n        last = self.value\n"
  - id: jump-wait-restarts-on-new-value
    fault: "The wait for a jump starts over whenever the jumped value differs from the previous jump by more than max_jump."
    clauses: [B3]
    witness: "max_jump 3, jump_confirm 1s. A sensor sends 21, then 15, and 1.5 s later 10. The 10 arrives more than jump_confirm after the first jump and must be accepted. The mutant starts the wait anew and stays at 21."
    edits:
      - file: heating/sensor.py
        find: "        self._first_jump_at: float | None = None\n"
        replace: "        self._first_jump_at: float | None = None\n        self._jump_value = 0\n"
      - file: heating/sensor.py
        find: "            if self._first_jump_at is None:\n                self._first_jump_at = now\n"
        replace: "            moved = abs(value - self._jump_value) > self._settings.max_jump\n            if self._first_jump_at is None or moved:\n                self._first_jump_at = now\n            self._jump_value = value\n"
  - id: probes-not-polled-on-reconnect
    fault: "The probe poll schedule is not reset when the broker connection returns."
    clauses: [B7]
    witness: "A probe on channel 100 with poll_interval 1m is polled at start. The broker restarts a few seconds later. The probe must be asked on every connection. The mutant does not ask it until the minute is up."
    edits:
      - file: heating/device.py
        find: "            probe.last_poll = None\n"
        replace: "            if probe.last_poll and probe.last_poll.waiting:\n                probe.last_poll = None\n"
  - id: mode-off-restarts-fallback-period
    fault: "The fallback period is counted from when mode off ended instead of from the loss of the temperature."
    clauses: [C7]
    witness: "fallback_duty 0.5, fallback_period 10s, no readings. Mode off is set at 1 s and auto at 6 s. The zone is then in the off half and must stay off until 10 s. The mutant calls at once, from 6 s to 11 s."
    edits:
      - file: heating/zone.py
        find: "        if duty == 0 or self.mode == \"off\":\n"
        replace: "        if duty == 0 or self.mode == \"off\":\n            self._no_temperature_since = now\n"
  - id: correction-restarts-min-time
    fault: "A relay confirmed in the wrong state makes its correction count as a new switch."
    clauses: [C5]
    witness: "min_on 6s. A zone goes on at 0 s and reads 22 at 1 s. At 4 s a wall switch turns the relay off and the controller corrects it. It must go off at 6 s. The mutant keeps it on until 10 s."
    edits:
      - file: heating/switching.py
        find: "        if confirmed and self._switched_to != self.wanted:\n"
        replace: "        if relay.state is not None and relay.state != self.wanted and self._switched_at > -math.inf:\n            self._switched_to = relay.state\n        if confirmed and self._switched_to != self.wanted:\n"
  - id: whole-day-slot-is-empty
    fault: "A slot whose to equals its from is treated as empty instead of lasting 24 hours."
    clauses: [D2]
    witness: "A slot from 06:00 to 06:00 with target 24, zone target 20, clock at noon. The slot ends on the next day, so the target must be 24. The mutant shows and follows 20."
    edits:
      - file: heating/schedule.py
        find: "if slot.end > slot.start:"
        replace: "if slot.end >= slot.start:"
  - id: falsy-duration-takes-default
    fault: "An override whose duration is null, 0, false or empty is obeyed with the default duration."
    clauses: [D5]
    witness: "Publish {\"target\": 25, \"duration\": 0} or {\"target\": 25, \"duration\": null} on set/override. The command must be refused whole. The mutant sets an override of 25 for override_duration."
    edits:
      - file: heating/commands.py
        find: "if \"duration\" in command:"
        replace: "if command.get(\"duration\"):"
  - id: max-on-restarts-on-rule-change
    fault: "The longest run is counted afresh when the call passes between rule 5 and another rule."
    clauses: [E5]
    witness: "max_on 6s. A zone reads 4 and calls for frost. At 4 s it reads 8 and goes on calling for demand. It must rest at 6 s. The mutant heats until 10 s."
    edits:
      - file: heating/zone.py
        find: "        calling, self._reason = self._precedence(now)\n"
        replace: "        was_rule_5 = self.under_rule_5\n        calling, self._reason = self._precedence(now)\n        if self.under_rule_5 != was_rule_5:\n            self._calling_since = now\n"
  - id: limit-latches-survive-staleness
    fault: "The frost and over-temperature latches are only hidden, not ended, when the temperature is lost."
    clauses: [E6, E7]
    witness: "max_temperature 24, target 28, stale_after 2s. The zone reads 24.5, goes stale, then reads 23.5. The condition ended with the temperature, so it must heat. The mutant stays off with over_temperature. Likewise 4, stale, 5.5 in mode off heats for frost."
    edits:
      - file: heating/zone.py
        find: "self._temperature, self._too_hot, self._frost = None, False, False"
        replace: "self._temperature = None"
      - file: heating/zone.py
        find: "\"over_temperature\": self._too_hot,"
        replace: "\"over_temperature\": self._too_hot and self._temperature is not None,"
      - file: heating/zone.py
        find: "\"frost\": self._frost,"
        replace: "\"frost\": self._frost and self._temperature is not None,"
  - id: plain-sensor-accepts-poll
    fault: "The poll key is read for both kinds of sensor, so a plain sensor may carry it."
    clauses: [F2, F1, F5]
    witness: "A sensor {topic: room/t, poll: true}. A sensor has only the keys of its kind, so Validate must report poll and exit non-zero. The mutant exits 0, and Start runs."
    edits:
      - file: heating/config/load.py
        find: "    if \"topic\" in section and \"shelly\" not in section:\n"
        replace: "    if \"topic\" in section and \"shelly\" not in section:\n        section.optional(\"poll\", kinds.BOOLEAN)\n"
  - id: boiler-polled-at-first-zones-interval
    fault: "The boiler is polled at the first zone's poll_interval instead of the shortest."
    clauses: [E4, H1]
    witness: "The first zone has poll_interval 1m, the second 500ms, and no zone calls. The boiler is turned on with no notification. It must be found and switched off within 1.5 s. The mutant leaves it on for up to a minute."
    edits:
      - file: heating/controller.py
        find: "min(zone.settings.poll_interval for zone in config.zones)"
        replace: "config.zones[0].settings.poll_interval"
  - id: offline-kept-across-connections
    fault: "Which devices were offline is remembered across a broker reconnection."
    clauses: [G2]
    witness: "A relay device goes offline and stays silent. The broker restarts empty. The controller must forget that it was offline and show unknown and then relay_unresponsive. The mutant shows offline and relay_offline again on the new connection."
    edits:
      - file: heating/device.py
        find: "        if not connected:  # Not on connecting: a retained `false` may be in by then.\n            self._reach.offline = False\n"
        replace: ""
  - id: stale-readings-left-out-of-state-file
    fault: "The state file holds only the readings of sensors that are still fresh."
    clauses: [G8, G9]
    witness: "stale_after 3s. A sensor sends 18 and goes stale. state.json must still hold its last accepted reading, and after a kill and restart sensor_stale must show at once. The mutant removes the reading from the file, and after the restart lacks sensor_stale for 3 s."
    edits:
      - file: heating/state_file.py
        find: "if (reading := sensor.reading)"
        replace: "if (reading := sensor.reading) and not sensor.stale"
  - id: frost-skips-boiler-min-off
    fault: "A zone that calls for frost starts the boiler inside the boiler's min_off."
    clauses: [H5]
    witness: "Boiler min_off 20s, valve_travel 0s, max_jump 100. After a heating cycle the boiler goes off, and the zone then reads 4. The boiler must wait for its min_off whichever rule makes the zone call. The mutant starts it at once."
    edits:
      - file: heating/boiler.py
        find: "            wanted = not switching.keeps(False, config.min_off)\n"
        replace: "            frost = any(zone.status()[\"reason\"] == \"frost\" for zone in served)\n            wanted = frost or not switching.keeps(False, config.min_off)\n"
  - id: valve-timer-counted-when-sent
    fault: "A valve's timer is taken as renewed when the request is sent, not when it is confirmed."
    clauses: [H6]
    witness: "relay_timer 9s, overrun 2s, the boiler running behind one valve. The valve's device starts to answer Switch.Set with errors, and its old timer runs on. The boiler's timer must end 2 s before that one. The mutant goes on renewing the boiler, which burns until the valve has closed."
    edits:
      - file: heating/relay.py
        find: "        self.last_set = self._send(\"Switch.Set\", params)\n"
        replace: "        self.last_set = self._send(\"Switch.Set\", params)\n        if on:\n            self._timer_taken(self.last_set)\n"
  - id: unknown-boiler-wait-uses-shortest-timer
    fault: "The wait for a boiler that does not answer is bounded by the shortest relay_timer instead of the longest."
    clauses: [H7]
    witness: "Two zones with relay_timer 4s and 30s, overrun 1s. At start the second zone's valve is found on, no zone calls, and the boiler does not answer. No valve may be switched off for 30 s. The mutant closes it after 4 s."
    edits:
      - file: heating/boiler.py
        find: "self._longest_timer = max(timers)"
        replace: "self._longest_timer = min(timers)"
  - id: shutdown-hold-ignores-silent-boiler
    fault: "On exit a held valve gets a last timer of at most the overrun, even when the boiler has not confirmed its off."
    clauses: [H8, H3, H6]
    witness: "relay_timer 60s, overrun 2s, the boiler running. The boiler stops answering and SIGTERM comes. The valve must be left with a timer that ends at least overrun after the boiler's. The mutant gives it 2 s on exit, so it closes while the boiler still burns."
    edits:
      - file: heating/boiler.py
        find: "min(remaining, zone.config.settings.relay_timer)"
        replace: "min(remaining, self._config.overrun)"
  - id: state-topic-misses-new-expiry
    fault: "The check for a changed state ignores the override's expiry, so a prolonged override is not published."
    clauses: [I5]
    witness: "In a steady zone, set an override of 22 for 1h, and later one of 22 for 3h. B/Z/state must be published with the new until_ms. The mutant keeps the old retained state, which differs from what Status prints."
    edits:
      - file: heating/announcer.py
        find: "            if state != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = state\n"
        replace: "            summary = {**state, \"override\": state[\"override\"] is not None}\n            if summary != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = summary\n"
