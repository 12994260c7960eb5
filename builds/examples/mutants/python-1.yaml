version: 1
mutants:
- id: poll-excuses-lost-set
  fault: A lost Switch.Set is not counted as failed when any later request for the relay, even a mere poll, has succeeded.
  clauses:
  - A5
  witness: With relay_timer 30s and poll_interval 500ms, a zone heats and its renewal at 10 s is lost while the polls are answered. A5 demands another Switch.Set within 3 s. The faulty one sends none until the next renewal, 10 s later.
  edits:
  - file: heating/relay.py
    find: self._set_failed |= request.id > self._last_set_success_id
    replace: self._set_failed |= request.id > self._last_success_id
- id: error-reply-ends-offline
  fault: Any reply, even an error, brings an offline device back.
  clauses:
  - A4
  witness: With poll_interval 1s, a relay's device gets false on P/online and then answers every request with an error. A4 demands relay offline and relay_offline until a successful reply. The faulty one shows unknown and relay_unresponsive after the first error.
  edits:
  - file: heating/device.py
    find: "        if result is not None:\n            self._present()\n"
    replace: "        self._present()\n"
- id: shared-probe-last-interval
  fault: A probe that several zones poll is polled at the interval of the last such zone instead of the shortest.
  clauses:
  - B7
  witness: Two zones share a probe on channel 100, the first with poll_interval 1s and the second with 1m. B7 demands a request at least every second. The faulty one asks once on connecting and not again in the next 10 s.
  edits:
  - file: heating/device.py
    find: probe.interval = min(probe.interval, poll_interval)
    replace: probe.interval = poll_interval
- id: ignored-jump-clears-implausible
  fault: sensor_implausible is cleared by any reading in the plausible range, even one that is then ignored as a jump.
  clauses:
  - B2
  - B3
  - I3
  witness: A sensor sends 21, 85 and then 0, which is ignored as a jump. B2 demands sensor_implausible until the next accepted reading. The faulty one drops the fault on the 0.
  edits:
  - file: heating/sensor.py
    find: "        last = self.value\n"
    replace: "        self.implausible = False\n        last = self.value\n"
  - file: heating/sensor.py
    find: "        self.implausible = False\n        self._first_jump_at = None\n"
    replace: "        self._first_jump_at = None\n"
- id: confirmed-jump-keeps-its-clock
  fault: The time of the first jump is cleared only by an ordinary reading, so after a confirmed jump the very next jump is accepted at once.
  clauses:
  - B3
  witness: With jump_confirm 1s, a sensor sends 21, 8, another 8 after 1.5 s (accepted), and then a single 25. B3 demands that the 25 is ignored as a new first jump, so the zone stays at 8. The faulty one shows 25 and stops heating.
  edits:
  - file: heating/sensor.py
    find: "            if now - self._first_jump_at < self._settings.jump_confirm:\n                return\n"
    replace: "            if now - self._first_jump_at < self._settings.jump_confirm:\n                return\n        else:\n            self._first_jump_at = None\n"
  - file: heating/sensor.py
    find: "        self.implausible = False\n        self._first_jump_at = None\n"
    replace: "        self.implausible = False\n"
- id: fallback-counts-from-first-loss
  fault: The moment of losing the temperature is noted only the first time, so later fallbacks keep the phase of the first.
  clauses:
  - C7
  witness: With fallback_duty 0.5, fallback_period 8s and stale_after 2s, a reading of 22 goes stale, and 3 s later another 22 comes and goes stale too. C7 demands a call for the first 4 s after the second loss. The faulty one is off then, because it is 5 s into the period of the first loss.
  edits:
  - file: heating/zone.py
    find: "        self._rest_until = -math.inf\n"
    replace: "        self._rest_until = -math.inf\n        self._temperature_lost = False\n"
  - file: heating/zone.py
    find: "            if self._temperature is not None:\n                self._no_temperature_since = now\n"
    replace: "            if self._temperature is not None and not self._temperature_lost:\n                self._no_temperature_since, self._temperature_lost = now, True\n"
- id: return-from-offline-restarts-minimum
  fault: A relay's last switch is forgotten when its device goes offline, so the first confirmation after its return starts the minimum time again.
  clauses:
  - C3
  - C5
  witness: With min_on 6s, a zone gets 18; 4 s later its device goes offline and returns half a second later, still on, and then 22 arrives. C3 and C5 demand the off 6 s after the switch on. The faulty one is still on with reason min_on at 8 s.
  edits:
  - file: heating/switching.py
    find: "        relay = self._relay\n"
    replace: "        relay = self._relay\n        if relay.reach.offline:  # Its state has to be confirmed anew.\n            self._switched_to = None\n"
- id: shared-window-first-zone-only
  fault: A window's topic is routed only if it is not subscribed already, so a contact that two zones share reaches only the first.
  clauses:
  - D7
  witness: Two cold, heating zones list the same window topic, and open arrives on it. D7 demands that both go off with window_open. In the faulty one the second zone goes on heating.
  edits:
  - file: heating/controller.py
    find: "            self._route(window.config.topic, window.receive, retained=True)\n"
    replace: "            if window.config.topic not in self._routes:  # Subscribe only once.\n                self._route(window.config.topic, window.receive, retained=True)\n"
- id: repeated-target-keeps-expiry
  fault: A set/target with the value of the running override is taken for a duplicate, and does not renew the expiry.
  clauses:
  - D4
  witness: With override_duration 4s, 22 is sent on set/target and sent again 3 s later. D4 demands that the new override replaces the old and lasts until 7 s. The faulty one keeps the first until_ms, and the target is back at 20 at 5 s.
  edits:
  - file: heating/commands.py
    find: "    zone.set_override(target, zone.config.settings.override_duration)\n"
    replace: "    if zone.override is None or zone.override.target != target:\n        zone.set_override(target, zone.config.settings.override_duration)\n"
- id: max-on-restarts-with-reason
  fault: The longest run is counted from the last change of reason instead of from the start of the call.
  clauses:
  - E5
  witness: With max_on 5s, a zone gets 4 (frost) and 3 s later 8 (demand), and calls throughout. E5 demands a rest 5 s after the call began, under any rules. The faulty one still heats at 6.5 s.
  edits:
  - file: heating/zone.py
    find: "        calling, self._reason = self._precedence(now)\n"
    replace: "        calling, reason = self._precedence(now)\n        if reason != self._reason:\n            self._reason, self._calling_since = reason, now\n"
- id: frost-latch-outlives-temperature
  fault: Losing the temperature only hides the frost fault and does not end the condition, so the release band still applies to the next reading.
  clauses:
  - E7
  witness: In mode off with stale_after 2s, a zone gets 4, the reading goes stale, and then 5.5 arrives. E7 ends the condition when there is no temperature, so 5.5 must leave the zone off with mode_off. The faulty one heats with reason and fault frost.
  edits:
  - file: heating/zone.py
    find: self._temperature, self._too_hot, self._frost = None, False, False
    replace: self._temperature, self._too_hot = None, False
  - file: heating/zone.py
    find: '"frost": self._frost,'
    replace: '"frost": self._frost and self._temperature is not None,'
- id: notification-first-channel-only
  fault: A notification is applied only to the first relay of the device whose output it carries.
  clauses:
  - E3
  - A2
  - A3
  witness: Two zones heat on channels 0 and 1 of one device with relay_timer 15m, and the device reboots and sends NotifyFullStatus with both on, without having been offline. E3 demands a new on with a timer for each within 2 s. The faulty one sends it only for channel 0.
  edits:
  - file: heating/device.py
    find: "                relay.distrust_timer()\n"
    replace: "                relay.distrust_timer()\n            if output is not None:\n                break  # Found the channel that it is about.\n"
- id: inherited-timer-unchecked
  fault: The check of relay_timer against the overrun is made only for zones that set relay_timer themselves.
  clauses:
  - F4
  - F5
  witness: A config has a boiler with overrun 2m, and relay_timer 1m under defaults only. F4 demands that it is refused and relay_timer reported. The faulty one accepts it.
  edits:
  - file: heating/config/load.py
    find: 'if boiler and None not in (boiler.overrun, zone.settings.relay_timer):'
    replace: 'if boiler and "relay_timer" in section and None not in (boiler.overrun, zone.settings.relay_timer):'
- id: boiler-min-off-from-defaults
  fault: A boiler without a min_off of its own inherits the one under defaults instead of 5m.
  clauses:
  - H5
  - F7
  witness: With defaults min_off 0s and a boiler with min_on 0s, valve_travel 1s, overrun 2s and no min_off, a zone gets 18, 22 and 18 again a few seconds apart. The boiler's min_off is 5m whatever defaults says, so it must wait. The faulty one fires it again as soon as the valve is ready.
  edits:
  - file: heating/config/load.py
    find: _boiler(top.section("boiler")) if
    replace: _boiler(top.section("boiler"), defaults) if
  - file: heating/config/load.py
    find: 'def _boiler(section: Section) -> BoilerConfig:'
    replace: 'def _boiler(section: Section, defaults: dict[str, Any]) -> BoilerConfig:'
  - file: heating/config/load.py
    find: min_off=section.optional("min_off", kinds.duration("0s", "24h"), "5m"),
    replace: min_off=section.inherited("min_off", kinds.duration("0s", "24h"), defaults["min_off"]),
- id: same-value-not-saved
  fault: The state file is rewritten only when a mode, an override or a reading's value changes, so a repeated value keeps its old at_ms.
  clauses:
  - G8
  witness: With stale_after 10s, a sensor sends 18 and 8 s later 18 again, and the controller is restarted 4 s after that. G8 demands the second reading's at_ms in state.json, and a zone that heats on it after the restart. The faulty file keeps the first at_ms, so the restarted zone has no temperature.
  edits:
  - file: heating/state_file.py
    find: "        self._failing = False\n        self._closing"
    replace: "        self._content: object = None\n        self._failing = False\n        self._closing"
  - file: heating/state_file.py
    find: "        self._latest = snapshot(zones)\n"
    replace: "        content = [\n            (zone.mode, zone.override, [s.reading and s.reading.celsius for s in zone.sensors])\n            for zone in zones\n        ]\n        if content != self._content:  # Spare the disk when nothing has changed.\n            self._content, self._latest = content, snapshot(zones)\n"
- id: offline-survives-reconnection
  fault: A device that was offline is still taken for offline on the next connection to the broker.
  clauses:
  - G2
  - A5
  witness: A relay's device gets false on P/online and answers nothing, and then the broker goes away and returns empty. G2 demands that the offline mark is forgotten, so within 3 s the relay shows unknown and relay_unresponsive. The faulty one goes on showing offline and relay_offline.
  edits:
  - file: heating/device.py
    find: "        if not connected:  # Not on connecting: a retained `false` may be in by then.\n            self._reach.offline = False\n"
    replace: ''
- id: boiler-min-on-any-zone
  fault: The boiler finishes its min_on if any zone is under rule 5, instead of the zone whose valve is held.
  clauses:
  - H5
  - H3
  witness: With boiler min_on 1m, one zone heats with the boiler on and a second zone is satisfied at 22; then a window opens in the first. H5 demands that the boiler goes off at once. The faulty one keeps it running until its min_on is up.
  edits:
  - file: heating/boiler.py
    find: any(zone.under_rule_5 for zone in held_open)
    replace: any(zone.under_rule_5 for zone in self._zones)
- id: boiler-found-only-once
  fault: How the boiler was found is kept from the first connection and not found anew on later ones.
  clauses:
  - H7
  witness: With overrun 2s and stale_after 4s, the boiler is found off at start, a zone heats, and its reading goes stale while the broker is away, so that boiler and valve are found on at the reconnection. H7 demands that the valve is held until 2 s after the boiler is off. The faulty one closes it together with the boiler.
  edits:
  - file: heating/boiler.py
    find: "        self._found_on = None\n        self._unseen = set(self._zones)"
    replace: '        self._unseen = set(self._zones)'
- id: unknown-valve-stays-ready
  fault: When a device falls silent its relays are shown as unknown, but their unbroken on-time is kept, so the valve stays ready.
  clauses:
  - H4
  witness: With poll_interval 1s and relay_timer 15m, the boiler runs behind one valve whose device then stops answering, without any false on P/online. H4 demands that the boiler goes off as soon as the valve is unknown. The faulty one shows the valve unknown and keeps the boiler on.
  edits:
  - file: heating/device.py
    find: "            self._reach.silent = True\n            for relay in self._relays.values():\n                relay.forget()"
    replace: "            self._reach.silent = True\n            for relay in self._relays.values():\n                relay.state = None"
- id: state-topic-misses-new-expiry
  fault: The state topic's change test looks only at whether there is an override, so a change of its expiry alone is not published.
  clauses:
  - I5
  witness: A zone gets an override to 22 for 1h and then another to 22 for 3h, and nothing else changes. I5 demands that B/Z/state is published with the new until_ms, equal to what Status prints. The faulty one leaves the old until_ms retained.
  edits:
  - file: heating/announcer.py
    find: "            if state != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = state\n"
    replace: "            summary = {**state, \"override\": state[\"override\"] is not None}  # Its target is there.\n            if summary != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = summary\n"
