version: 1
mutants:
  - id: error-reply-ends-offline
    fault: "Any reply, even an error, brings a device back from offline."
    clauses: [A4]
    witness: "poll_interval 500ms. The relay's device gets false on P/online, sends no notification and answers every request with an error. The spec keeps relay offline with relay_offline until a successful reply. The mutant shows unknown without relay_offline after the first poll."
    edits:
      - file: heating/device.py
        find: "        if result is not None:\n            self._present()\n"
        replace: "        self._present()\n"
  - id: status-success-clears-set-failure
    fault: "A successful status poll clears the failure of a Switch.Set."
    clauses: [A5]
    witness: "relay_timer 15m, poll_interval 300ms. A cold zone's device answers Switch.GetStatus but gives an error for every Switch.Set. The spec holds relay_unresponsive until a Switch.Set succeeds. The mutant drops the fault at each poll; and if the relay is already on and a renewal fails, it does not repeat the renewal within 3 s."
    edits:
      - file: heating/relay.py
        find: "        self._ask_failed = False\n        self._last_success_id = max("
        replace: "        self._set_failed = self._ask_failed = False\n        self._last_success_id = max("
  - id: ignored-jump-clears-implausible
    fault: "sensor_implausible is cleared by any plausible reading, even one that is ignored as a jump."
    clauses: [B2, I3]
    witness: "With defaults a sensor sends 21, 85 and then 0. The 0 is an ignored jump, so the spec keeps sensor_implausible until the next accepted reading. The mutant drops the fault at the 0."
    edits:
      - file: heating/sensor.py
        find: "        last = self.value\n"
        replace: "        self.implausible = False\n        last = self.value\n"
  - id: jump-wait-restarts-on-other-value
    fault: "The wait for a jump restarts when the new jump is far from the previous jump."
    clauses: [B3]
    witness: "max_jump 3, jump_confirm 2s. A sensor sends 21, then 15, and 2.5 s later 10. The spec accepts the 10, as it comes more than jump_confirm after the first jump since the accepted reading. The mutant restarts the wait and stays at 21."
    edits:
      - file: heating/sensor.py
        find: "        self._first_jump_at: float | None = None\n"
        replace: "        self._first_jump_at: float | None = None\n        self._candidate = 0\n"
      - file: heating/sensor.py
        find: "            if self._first_jump_at is None:\n                self._first_jump_at = now\n"
        replace: "            other = abs(value - self._candidate) > self._settings.max_jump\n            if self._first_jump_at is None or other:\n                self._first_jump_at, self._candidate = now, value\n"
  - id: shared-probe-last-interval-wins
    fault: "A probe that zones share is polled at the interval of the last zone that lists it."
    clauses: [B7]
    witness: "Two zones share a silent probe on channel 100; the first has poll_interval 500ms, the second 1m. The spec shows a change at the probe in the first zone within 1.5 s. The mutant asks only once a minute."
    edits:
      - file: heating/device.py
        find: "probe.interval = min(probe.interval, poll_interval)"
        replace: "probe.interval = poll_interval"
  - id: fallback-period-restarts-after-mode-off
    fault: "The fallback period starts anew when the mode leaves off."
    clauses: [C7]
    witness: "fallback_duty 0.5, fallback_period 10s, no reading. The mode is set to off at 1 s after the start and to auto at 6 s. The spec counts periods from the start, so the zone is off until 10 s and on from 10 s to 15 s. The mutant heats from 6 s to 11 s."
    edits:
      - file: heating/zone.py
        find: "            return False, \"no_temperature\"\n"
        replace: "            self._no_temperature_since = now\n            return False, \"no_temperature\"\n"
  - id: hysteresis-forgets-fallback-call
    fault: "A call that the fallback began is not carried into the hysteresis band."
    clauses: [C1]
    witness: "fallback_duty 1, target 20, minimum times zero. The zone heats without a temperature, and then a reading of 20 comes. The spec goes on calling inside the band, whichever rule decided before. The mutant switches off with reason satisfied."
    edits:
      - file: heating/zone.py
        find: "        if self.calling:\n            if temperature <"
        replace: "        if self.calling and self._reason != \"fallback\":\n            if temperature <"
  - id: overnight-slot-needs-both-days
    fault: "The morning part of an overnight slot looks at yesterday without wrapping from Monday to Sunday."
    clauses: [D2]
    witness: "A slot for sun from 22:00 to 02:00 with target 23, and the clock at Monday 00:30. The spec has target 23. The mutant looks for day -1 and shows the base target."
    edits:
      - file: heating/schedule.py
        find: "(day - 1) % 7 in slot.days"
        replace: "day - 1 in slot.days"
  - id: null-duration-means-default
    fault: "An override whose duration is null is taken as one without a duration."
    clauses: [D5]
    witness: "{\"target\": 25, \"duration\": null} is sent on set/override. The spec refuses it whole, as null is no duration. The mutant sets an override of 25 for override_duration."
    edits:
      - file: heating/commands.py
        find: "if \"duration\" in command:"
        replace: "if command.get(\"duration\") is not None:"
  - id: max-on-restarts-with-rule
    fault: "The longest run is counted afresh when the zone passes into or out of frost protection."
    clauses: [E5]
    witness: "max_on 4s, max_jump 100. A zone calls at 4 degrees (frost) and 3 s later reads 10, so it goes on calling under rule 5. The spec rests it 4 s after the call began. The mutant rests it after 7 s."
    edits:
      - file: heating/zone.py
        find: "        calling, self._reason = self._precedence(now)\n"
        replace: "        in_frost = self._reason == \"frost\"\n        calling, self._reason = self._precedence(now)\n        if in_frost != (self._reason == \"frost\"):\n            self._calling_since = now\n"
  - id: limit-latches-outlive-temperature
    fault: "The upper-limit and frost conditions are only hidden, not ended, while the zone has no temperature."
    clauses: [E6, E7]
    witness: "max_temperature 24, target 28, stale_after 1s. The zone reads 24.5, goes stale, and then reads 23.5. The spec ended the condition with the temperature, so the zone heats. The mutant stays off with over_temperature. Likewise 4, stale, 5.5 in mode off heats for frost."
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
  - id: return-from-offline-keeps-old-timer
    fault: "A relay that returns from offline still on gets no new timer unless its device sends NotifyFullStatus."
    clauses: [E3]
    witness: "relay_timer 15m and a heating zone. The device gets false and then true on P/online, with its relay still on and no NotifyFullStatus. The spec demands a new on with a timer at once. The mutant only asks for the state, and sends no on until the usual renewal."
    edits:
      - file: heating/relay.py
        find: "        self.ask_soon()\n        self.distrust_timer()\n"
        replace: "        self.ask_soon()\n"
  - id: plain-sensor-accepts-poll
    fault: "The key poll is read for both kinds of sensor, so a plain sensor may carry it."
    clauses: [F2, F1]
    witness: "A sensor is {topic: room/temp, poll: true}. The spec allows only the keys of its kind, so Validate reports poll. The mutant exits 0."
    edits:
      - file: heating/config/load.py
        find: "    if \"topic\" in section and \"shelly\" not in section:\n"
        replace: "    poll = section.optional(\"poll\", kinds.BOOLEAN)\n    if \"topic\" in section and \"shelly\" not in section:\n"
      - file: heating/config/load.py
        find: "    poll = section.optional(\"poll\", kinds.BOOLEAN, (channel or 0) >= 100)\n"
        replace: "    if poll is None:\n        poll = (channel or 0) >= 100\n"
  - id: windows-closed-on-disconnect
    fault: "Window states are dropped when the broker connection is lost."
    clauses: [G2, D7]
    witness: "A cold zone's window opens by a message that is not retained. The broker goes away and returns empty. The spec keeps the window open and the zone off. The mutant takes it as closed and heats."
    edits:
      - file: heating/controller.py
        find: "        self._rpc.reset()\n"
        replace: "        self._rpc.reset()\n        for zone in self.zones:\n            for window in zone.windows:\n                window.is_open = False  # The retained message will tell again.\n"
  - id: restored-reading-uses-zone-stale-after
    fault: "Stored readings are dropped at start by the zone's stale_after, not the sensor's own."
    clauses: [G8, B5]
    witness: "The zone has stale_after 1m and its sensor stale_after 1h. state.json holds a reading of 18 that is ten minutes old. The spec restores it and the zone heats. The mutant has no temperature."
    edits:
      - file: heating/sensor.py
        find: "if value in _PLAUSIBLE and age >= -self._clock.rate:"
        replace: "if value in _PLAUSIBLE and -self._clock.rate <= age < self._settings.stale_after:"
  - id: boiler-min-on-outlasts-upper-limit
    fault: "The boiler's min_on is cut short by a window, mode off, a rest or a lost temperature, but not by the upper limit."
    clauses: [H5, H3]
    witness: "Boiler min_on 1m, max_temperature 24, target 22. The only calling zone goes from 18 to 25 just after the boiler starts. The zone is under rule 2, so the spec switches the boiler off at once. The mutant keeps it on until min_on is up."
    edits:
      - file: heating/zone.py
        find: "        return self._reason in _RULE_5\n"
        replace: "        return self._reason in (*_RULE_5, \"over_temperature\")\n"
  - id: boiler-wait-uses-shortest-timer
    fault: "The wait for an unknown boiler's state ends after the shortest relay_timer, not the longest."
    clauses: [H7]
    witness: "Two zones have relay_timer 4s and 30s, with overrun 500ms. At start the boiler does not answer, the second zone's valve is found on, and no zone calls. The spec forbids switching that valve off for 30 s. The mutant switches it off after 4 s."
    edits:
      - file: heating/boiler.py
        find: "        self._longest_timer = max(timers)\n"
        replace: "        self._longest_timer = max(timers)\n        self._patience = min(timers)\n"
      - file: heating/boiler.py
        find: "now < self._connected_at + self._longest_timer"
        replace: "now < self._connected_at + self._patience"
  - id: valve-timer-counted-when-sent
    fault: "A valve's timer counts as renewed when the request is sent, though the device may refuse it."
    clauses: [H6]
    witness: "relay_timer 6s, overrun 2s, a serving zone and a running boiler. The valve's device begins to answer Switch.Set with errors, but still answers polls. The spec has the boiler off at least overrun before the valve's last confirmed timer ends. The mutant goes on renewing the boiler, which runs until the valve drops."
    edits:
      - file: heating/relay.py
        find: "        self.last_set = self._send(\"Switch.Set\", params)\n"
        replace: "        self.last_set = self._send(\"Switch.Set\", params)\n        if on:\n            self._timer_taken(self.last_set)\n"
  - id: exit-gives-valve-only-overrun
    fault: "On exit a held valve's last timer is cut to the overrun even if the boiler has not confirmed its off."
    clauses: [H8, H3, H6]
    witness: "relay_timer 60s, overrun 1s, the boiler running. The boiler's device stops answering and SIGTERM comes. The spec leaves the valve on with a timer that ends at least overrun after the boiler's. The mutant's last on has toggle_after 1, so the valve closes while the boiler still runs."
    edits:
      - file: heating/boiler.py
        find: "remaining = self._cool_at() - self._clock.now()"
        replace: "remaining = min(self._cool_at() - self._clock.now(), self._config.overrun)"
  - id: state-topic-misses-new-expiry
    fault: "The state topic is not published again when only the override's expiry changes."
    clauses: [I5]
    witness: "An override of 22 for 1h is set, and when all is steady another of 22 for 3h. The spec publishes B/Z/state with the new until_ms, equal to Status. The mutant's retained state keeps the old until_ms."
    edits:
      - file: heating/announcer.py
        find: "            if state != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = state\n"
        replace: "            summary = {**state, \"override\": state[\"override\"] is not None}\n            if summary != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = summary\n"
