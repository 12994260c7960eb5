version: 1
mutants:
  - id: error-reply-ends-offline
    fault: "Any reply, even an error, brings an offline device back."
    clauses: ["A4"]
    witness: "With poll_interval 500ms, a relay's device publishes online false and then answers every request with an error. The spec keeps relay offline and relay_offline until true, a notification or a successful reply. After the first error the mutant shows unknown and relay_unresponsive."
    edits:
      - file: heating/device.py
        find: "        if result is not None:\n            self._present()\n"
        replace: "        self._present()\n"
  - id: poll-success-clears-failed-set
    fault: "A successful status request wipes out the failure of a Switch.Set."
    clauses: ["A5"]
    witness: "A cold zone has poll_interval 300ms. Its device answers polls, but answers every Switch.Set with an error. The spec holds relay_unresponsive until a Switch.Set succeeds. The mutant drops the fault at each answered poll. A lost renewal, followed by a poll that says on, is also not repeated within 3 s when relay_timer is 30s."
    edits:
      - file: heating/relay.py
        find: "        self._ask_failed = False\n        self._last_success_id"
        replace: "        self._set_failed = self._ask_failed = False\n        self._last_success_id"
  - id: jump-clock-survives-normal-reading
    fault: "The time of the first jump is forgotten only when a jump is accepted, not on an ordinary accepted reading."
    clauses: ["B3"]
    witness: "With jump_confirm 1s a sensor sends 21, 0, 21, and 2 s later a single 0. The spec ignores that 0, the first jump since the last accepted reading. The mutant accepts it, raises frost and heats."
    edits:
      - file: heating/sensor.py
        find: "                return\n        self.reading = Reading(celsius, value, now, self._clock.unix_ms())\n        self.implausible = False\n        self._first_jump_at = None\n"
        replace: "                return\n            self._first_jump_at = None\n        self.reading = Reading(celsius, value, now, self._clock.unix_ms())\n        self.implausible = False\n"
  - id: ignored-jump-clears-implausible
    fault: "sensor_implausible is cleared by any reading in range, even one that is ignored as a jump."
    clauses: ["B2", "I3"]
    witness: "A sensor sends 21, 85 and then 0, with the default max_jump and jump_confirm. The 0 is ignored, so the spec keeps sensor_implausible. The mutant drops it."
    edits:
      - file: heating/sensor.py
        find: "        last = self.value\n"
        replace: "        self.implausible = False\n        last = self.value\n"
  - id: shared-probe-last-interval-wins
    fault: "A probe that zones share is polled at the interval of the last zone that names it."
    clauses: ["B7"]
    witness: "Two zones share a silent probe on channel 100; the first has poll_interval 500ms and the second 1m. The spec shows a change at the probe in the first zone within 1.5 s. The mutant polls only once a minute."
    edits:
      - file: heating/device.py
        find: "probe.interval = min(probe.interval, poll_interval)"
        replace: "probe.interval = poll_interval"
  - id: probes-not-polled-on-reconnect
    fault: "Probes keep their poll schedule across connections instead of being asked on each one."
    clauses: ["B7"]
    witness: "A probe on channel 100 has poll_interval 1m. After its first answer the broker restarts. The spec asks for the probe on the new connection. The mutant waits for the rest of the minute."
    edits:
      - file: heating/device.py
        find: "            probe.last_poll = None\n"
        replace: "            if probe.last_poll and probe.last_poll.waiting:\n                probe.last_poll = None\n"
  - id: min-off-skipped-after-other-rules
    fault: "min_off is not applied when a zone comes back to hysteresis from another rule."
    clauses: ["C4", "D7", "D6"]
    witness: "With min_off 5s a cold zone heats, a window opens, and closes 1 s later. The spec keeps the zone off with reason min_off until 5 s after the switch off. The mutant heats at once, and does the same after mode off, a rest or a lost temperature."
    edits:
      - file: heating/zone.py
        find: "        return (False, \"min_off\") if keeps(False, settings.min_off) else (True, \"demand\")"
        replace: "        waits = self.under_rule_5 and keeps(False, settings.min_off)\n        return (False, \"min_off\") if waits else (True, \"demand\")"
  - id: window-stops-fallback
    fault: "An open window suppresses the on part of the fallback duty."
    clauses: ["C7"]
    witness: "A zone without a temperature has fallback_duty 0.5, fallback_period 2s and an open window. The spec says windows have no effect, so the relay is on every other second. The mutant never switches it on."
    edits:
      - file: heating/zone.py
        find: "        return (now - self._no_temperature_since) % period"
        replace: "        if any(window.is_open for window in self.windows):\n            return False, \"fallback\"\n        return (now - self._no_temperature_since) % period"
  - id: equal-from-to-slot-is-empty
    fault: "A slot whose to equals its from is never active instead of lasting a whole day."
    clauses: ["D2"]
    witness: "A zone has a slot from \"06:00\" to \"06:00\" with target 23. The spec ends it on the next day, so the target at noon is 23. The mutant shows the base target."
    edits:
      - file: heating/schedule.py
        find: "if slot.end > slot.start:"
        replace: "if slot.end >= slot.start:"
  - id: null-duration-means-default
    fault: "An override with a null duration is obeyed as if the duration were left out."
    clauses: ["D5"]
    witness: "{\"target\": 25, \"duration\": null} arrives on set/override. The spec refuses the command whole. The mutant sets an override to 25 for override_duration."
    edits:
      - file: heating/commands.py
        find: "if \"duration\" in command:"
        replace: "if command.get(\"duration\") is not None:"
  - id: limit-latches-survive-no-temperature
    fault: "The frost and over-temperature conditions are not ended when the zone loses its temperature."
    clauses: ["E6", "E7", "I3"]
    witness: "In mode off a zone reads 4 and the sensor goes stale. The spec ends frost then, and a later 5.5 leaves the zone off. The mutant keeps the frost fault without a temperature, and heats on the 5.5."
    edits:
      - file: heating/zone.py
        find: "self._temperature, self._too_hot, self._frost = None, False, False"
        replace: "self._temperature = None"
  - id: max-on-restarts-with-reason
    fault: "The longest run is counted afresh whenever the reason for the call changes."
    clauses: ["E5"]
    witness: "With max_on 4s a zone reads 4 (frost), and 2.5 s later 8 (demand), calling without a break. The spec rests it 4 s after it began. The mutant rests it only after 6.5 s."
    edits:
      - file: heating/zone.py
        find: "        calling, self._reason = self._precedence(now)\n"
        replace: "        calling, reason = self._precedence(now)\n        if reason != self._reason:\n            self._reason, self._calling_since = reason, now\n"
  - id: boiler-polled-at-longest-interval
    fault: "The boiler's relay is polled at the longest poll_interval of the zones instead of the shortest."
    clauses: ["E4"]
    witness: "Two warm zones have poll_interval 500ms and 1m. The boiler's relay goes on without a notification. The spec has it off within 1.5 s. The mutant leaves it on for up to a minute."
    edits:
      - file: heating/controller.py
        find: "interval = min(zone.settings.poll_interval"
        replace: "interval = max(zone.settings.poll_interval"
  - id: boiler-min-times-from-defaults
    fault: "The boiler's minimum times fall back to those under defaults instead of 5m."
    clauses: ["F7", "H5"]
    witness: "defaults has min_on 0s and min_off 0s, and the boiler names neither. The only zone heats with the boiler on and then gets warm. The spec keeps the boiler on for its own 5m. The mutant switches it off at once."
    edits:
      - file: heating/config/load.py
        find: "_boiler(top.section(\"boiler\")) if"
        replace: "_boiler(top.section(\"boiler\"), defaults) if"
      - file: heating/config/load.py
        find: "def _boiler(section: Section)"
        replace: "def _boiler(section: Section, defaults: dict[str, Any])"
      - file: heating/config/load.py
        find: "section.optional(\"min_on\", kinds.duration(\"0s\", \"24h\"), \"5m\")"
        replace: "section.inherited(\"min_on\", kinds.duration(\"0s\", \"24h\"), defaults[\"min_on\"])"
      - file: heating/config/load.py
        find: "section.optional(\"min_off\", kinds.duration(\"0s\", \"24h\"), \"5m\")"
        replace: "section.inherited(\"min_off\", kinds.duration(\"0s\", \"24h\"), defaults[\"min_off\"])"
  - id: windows-forgotten-on-disconnect
    fault: "Windows are reset to closed when the broker connection is lost."
    clauses: ["G2", "D7"]
    witness: "A cold zone is off because its window reported open. The broker goes away and returns empty. The spec keeps the window open and the zone off. The mutant heats."
    edits:
      - file: heating/controller.py
        find: "        self._rpc.reset()\n"
        replace: "        self._rpc.reset()\n        for zone in self.zones:\n            for window in zone.windows:\n                window.is_open = False\n"
  - id: restored-reading-restamped
    fault: "A restored reading ages correctly but is written back to the state file with the time of the restart."
    clauses: ["G8", "G9"]
    witness: "With stale_after 10s a zone reads 18, and the controller is killed and restarted 5 s later. The spec keeps the original at_ms in state.json. The mutant rewrites it as the restart time, so after a second restart the reading stays fresh 5 s too long."
    edits:
      - file: heating/sensor.py
        find: "self._clock.now() - age, at_ms)"
        replace: "self._clock.now() - age, self._clock.unix_ms())"
  - id: boiler-found-only-once
    fault: "How the boiler and valves are found is worked out on the first connection only."
    clauses: ["H7"]
    witness: "With a boiler and overrun 3s, no zone calls. The broker goes away, a valve and the boiler are switched on by hand, and the broker returns, with the boiler's device slow or silent. The spec closes no valve before the boiler is known, and holds it for the overrun if the boiler is found on. The mutant closes the valve at once."
    edits:
      - file: heating/boiler.py
        find: "        self._found_on = None\n        self._unseen = set(self._zones)\n"
        replace: "        if self._found_on is None:\n            self._unseen = set(self._zones)\n"
  - id: last-hold-timer-is-only-overrun
    fault: "At shutdown a held valve's last timer is capped at the overrun, even if the boiler never confirmed its off."
    clauses: ["H8", "H3", "H6"]
    witness: "With relay_timer 60s and overrun 2s the boiler runs, its device stops answering, and SIGTERM arrives. The spec leaves the valve on until overrun after the boiler's timer has run out. The mutant's last on has toggle_after 2, so the valve closes while the boiler still fires."
    edits:
      - file: heating/boiler.py
        find: "min(remaining, zone.config.settings.relay_timer)"
        replace: "min(remaining, self._config.overrun)"
  - id: frost-bypasses-boiler-min-off
    fault: "A zone under frost protection starts the boiler inside the boiler's min_off."
    clauses: ["H5"]
    witness: "The boiler has min_off 10s and has just been switched off. A zone then accepts a reading of 4 and its valve becomes ready. The spec makes the boiler wait, whichever rule makes the zone call. The mutant starts it at once."
    edits:
      - file: heating/boiler.py
        find: "            wanted = not switching.keeps(False, config.min_off)\n"
        replace: "            urgent = any(zone.status()[\"reason\"] == \"frost\" for zone in served)\n            wanted = urgent or not switching.keeps(False, config.min_off)\n"
  - id: state-topic-misses-new-expiry
    fault: "The state topic's change detection leaves out the override's expiry."
    clauses: ["I5"]
    witness: "A zone gets {\"target\": 22, \"duration\": \"1h\"} and then {\"target\": 22, \"duration\": \"3h\"}, with nothing else changing. The spec republishes B/Z/state with the new until_ms. The mutant leaves the old one retained, so that it differs from Status."
    edits:
      - file: heating/announcer.py
        find: "            if state != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = state\n"
        replace: "            summary = {**state, \"override\": state[\"override\"] is not None}\n            if summary != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = summary\n"
