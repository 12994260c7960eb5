version: 1
mutants:
- id: poll-success-cancels-set-retry
  fault: A successful poll also wipes the record of a failed Switch.Set, so a failed renewal is not repeated.
  clauses: [A5]
  witness: One zone with relay_timer 30s and poll_interval 300ms heats at 18. The device answers the renewal at 10 s with an error, and goes on answering polls with output true. The spec demands another Switch.Set within 3 s. The faulty controller drops relay_unresponsive at the next poll and sends no Switch.Set until the next regular renewal, 10 s later.
  edits:
  - file: heating/relay.py
    find: "        self._ask_failed = False\n        self._last_success_id = max("
    replace: "        self._set_failed = self._ask_failed = False\n        self._last_success_id = max("
- id: return-from-offline-trusts-old-timer
  fault: A relay that is confirmed on by the very message that ends its device's offline spell gets no new "on".
  clauses: [E3, A4]
  witness: One zone with relay_timer 60s and poll_interval 2s heats at 18. Two seconds after the "on", false arrives on P/online and stays. The device then answers a poll with output true, or sends a NotifyStatus with output true, and no NotifyFullStatus. The spec demands a new "on" with a timer within 1 s of that return. The faulty controller shows the relay on again but sends no Switch.Set until the regular renewal at 20 s.
  edits:
  - file: heating/relay.py
    find: "        self.ask_soon()\n        self.distrust_timer()\n"
    replace: "        self.ask_soon()\n"
- id: retained-filter-is-per-topic
  fault: Retained messages are let through per topic instead of per user, so a sensor that shares its topic with a window takes retained readings.
  clauses: [B8]
  witness: 'A zone has a sensor with field temperature and a window with field contact (open false, closed true), both on zigbee2mqtt/door. Before the start, {"temperature": 17, "contact": true} is retained there. The spec demands that the zone has no temperature and stays off until a live reading comes. The faulty controller shows 17 and switches the relay on.'
  edits:
  - file: heating/controller.py
    find: "        for handler, takes_retained in self._routes.get(topic, ()):\n            if takes_retained or not retained:\n                handler(payload)\n"
    replace: "        routes = self._routes.get(topic, ())\n        if retained and not any(takes_retained for _, takes_retained in routes):\n            return\n        for handler, _ in routes:\n            handler(payload)\n"
- id: shared-probe-polled-at-last-zones-interval
  fault: A probe that several zones poll is asked at the interval of the last of them in the config, not at the shortest.
  clauses: [B7]
  witness: Two zones share the probe on channel 100 of one device, which never speaks unasked. The first has poll_interval 1s and the second 60s. After the first reply the probe changes from 22 to 18. The spec demands a request every second, and that the first zone shows 18 within 2 s. The faulty controller asks only every 60 s, and the first zone stays at 22 and off.
  edits:
  - file: heating/device.py
    find: "probe.interval = min(probe.interval, poll_interval)"
    replace: "probe.interval = poll_interval"
- id: jump-timer-survives-normal-reading
  fault: The time of the first jump is cleared only when a jump is confirmed, so a second isolated glitch is accepted at once.
  clauses: [B3]
  witness: With jump_confirm 2s a sensor sends 21, 0 and 21, and 3 s later another single 0. That 0 is the first jump since the last accepted reading, so the spec demands that it is ignored. The faulty controller accepts it, shows 0 with frost, and switches the relay on.
  edits:
  - file: heating/sensor.py
    find: "                return\n        self.reading = Reading(celsius, value, now, self._clock.unix_ms())\n        self.implausible = False\n        self._first_jump_at = None\n"
    replace: "                return\n            self._first_jump_at = None\n        self.reading = Reading(celsius, value, now, self._clock.unix_ms())\n        self.implausible = False\n"
- id: fallback-periods-count-from-start
  fault: Fallback periods always count from the controller's start, also for a zone that had a temperature and lost it.
  clauses: [C7]
  witness: A zone has fallback_duty 0.5, fallback_period 12s and stale_after 5s. It gets one reading of 22 about 2 s after the start, and so loses its temperature at about 7 s. The spec demands that it calls at once, for 6 s. The faulty controller shows reason fallback with heating false, and switches on only at 12 s.
  edits:
  - file: heating/zone.py
    find: "            if self._temperature is not None:\n                self._no_temperature_since = now\n"
    replace: ""
- id: correction-restarts-minimum-time
  fault: Setting a relay right after something else has changed it counts as a switch and restarts the minimum time.
  clauses: [C5, C8]
  witness: With min_off 6s a zone gets 18, then 22 and is switched off, then 18 again. Four seconds after the switch off a wall switch turns the relay on, and the controller turns it off again. The spec demands that the zone heats 6 s after the original switch. The faulty controller stays in min_off until 10 s. Likewise, a relay found on at start and brought to off starts a min_off.
  edits:
  - file: heating/switching.py
    find: "            self._switched_to, self._switched_at = self.wanted, self._clock.now()\n"
    replace: "            self._switched_to, self._switched_at = self.wanted, self._clock.now()\n        elif relay.state is not None and relay.state != self.wanted:\n            self._switched_to = relay.state\n"
- id: same-target-override-keeps-old-expiry
  fault: An override with the same target as the running one is taken for a duplicate, so its duration is lost.
  clauses: [D4]
  witness: 'A zone gets {"target": 24, "duration": "3s"} on set/override, and a second later {"target": 24, "duration": "60s"}. The spec demands that the new override replaces the old and expires 60 s after its receipt. The faulty controller keeps the old until_ms, and the target falls back 3 s after the first command.'
  edits:
  - file: heating/zone.py
    find: "    def set_override(self, target: int, duration: float) -> None:\n"
    replace: "    def set_override(self, target: int, duration: float) -> None:\n        if self.override and self.override.target == target:\n            return  # A message can arrive twice.\n"
- id: overnight-slot-breaks-at-week-end
  fault: The previous day is not wrapped round the week, so a Sunday slot that runs past midnight ends at midnight.
  clauses: [D2]
  witness: A zone with target 17 has a slot for sun from "22:00" to "02:00" with target 22. HEATING_CLOCK starts the controller on a Sunday at 23:59:55 local time. The spec demands target 22 without a break into Monday. The faulty controller falls back to 17 at midnight.
  edits:
  - file: heating/schedule.py
    find: "((day - 1) % 7 in slot.days"
    replace: "(day - 1 in slot.days"
- id: windows-forgotten-on-disconnect
  fault: Every window is reset to closed when the connection to the broker is lost.
  clauses: [G2, D7]
  witness: A zone at 18 is off because its window has sent open. The broker goes away and returns empty, and the window says nothing more. The spec demands that the window stays open and the zone off, with reason window_open. The faulty controller shows demand, and switches the relay on after the reconnection.
  edits:
  - file: heating/controller.py
    find: "        self._rpc.reset()\n"
    replace: "        self._rpc.reset()\n        for zone in self.zones:\n            for window in zone.windows:\n                window.is_open = False  # The broker tells it again on subscribing.\n"
- id: limit-conditions-outlive-temperature
  fault: The over-temperature and frost conditions do not end when the zone loses its temperature.
  clauses: [E6, E7, I3]
  witness: A zone with max_temperature 24, target 28 and stale_after 2s gets 24.5, goes stale, and then gets 23.5. The spec demands that over_temperature ends with the temperature, and that 23.5 heats. The faulty controller lists over_temperature beside no_temperature, and stays off at 23.5. In mode off, 4, silence and then 5.5 likewise heats with reason frost where the spec demands off.
  edits:
  - file: heating/zone.py
    find: "self._temperature, self._too_hot, self._frost = None, False, False"
    replace: "self._temperature = None"
- id: longest-run-restarts-on-new-reason
  fault: The longest run counts afresh whenever the reason changes, although the zone goes on calling.
  clauses: [E5]
  witness: A zone with max_on 6s and max_on_rest 5s gets 4 and heats with reason frost. Four seconds later it gets 8 and goes on heating with reason demand. The spec demands a rest 6 s after the call began, under any rules. The faulty controller heats until 10 s.
  edits:
  - file: heating/zone.py
    find: "        calling, self._reason = self._precedence(now)\n"
    replace: "        before = (self.calling, self._reason)\n        calling, self._reason = self._precedence(now)\n"
  - file: heating/zone.py
    find: "        if calling != self.calling:\n"
    replace: "        if (calling, self._reason) != before:\n"
- id: boiler-inherits-default-minimum-times
  fault: A boiler without its own min_on or min_off takes them from `defaults` instead of using 5m.
  clauses: [F7, H5]
  witness: The defaults set min_on and min_off to 0s. The boiler has valve_travel 1s and overrun 1s, and no minimum times of its own. A zone gets 18, and 22 once the boiler runs. The spec gives the boiler a min_on of 5m whatever `defaults` says, so boiler and valve stay on. The faulty controller switches the boiler off at once, and starts it again on the next 18 without any min_off.
  edits:
  - file: heating/config/load.py
    find: "_boiler(top.section(\"boiler\")) if"
    replace: "_boiler(top.section(\"boiler\"), defaults) if"
  - file: heating/config/load.py
    find: "def _boiler(section: Section) -> BoilerConfig:"
    replace: "def _boiler(section: Section, defaults: dict[str, Any]) -> BoilerConfig:"
  - file: heating/config/load.py
    find: "        min_on=section.optional(\"min_on\", kinds.duration(\"0s\", \"24h\"), \"5m\"),\n        min_off=section.optional(\"min_off\", kinds.duration(\"0s\", \"24h\"), \"5m\"),\n"
    replace: "        min_on=section.inherited(\"min_on\", kinds.duration(\"0s\", \"24h\"), defaults[\"min_on\"]),\n        min_off=section.inherited(\"min_off\", kinds.duration(\"0s\", \"24h\"), defaults[\"min_off\"]),\n"
- id: repeated-reading-not-saved
  fault: The state file is rewritten only when a mode, an override or a reading's value changes, so a repeated value keeps its old at_ms there.
  clauses: [G8]
  witness: With stale_after 8s a sensor sends 18 every second for 10 s. Then the controller is killed and restarted at once. The spec demands that at_ms in state.json follows every accepted reading within 1 s, and that the zone heats after the restart. The faulty controller leaves the at_ms of the first 18 in the file, and has no temperature after the restart.
  edits:
  - file: heating/state_file.py
    find: "        self._written: dict[str, Any] | None = None\n"
    replace: "        self._written: dict[str, Any] | None = None\n        self._saved_values: object = None\n"
  - file: heating/state_file.py
    find: "        self._latest = snapshot(zones)\n"
    replace: "        values = [\n            (zone.mode, zone.override, [s.reading and s.reading.celsius for s in zone.sensors])\n            for zone in zones\n        ]\n        if values != self._saved_values:  # Spare the disk.\n            self._saved_values = values\n            self._latest = snapshot(zones)\n"
- id: stale-stored-reading-dropped
  fault: A stored reading that went stale while the controller was down is thrown away, so its sensor counts as never heard from.
  clauses: [G8, I3]
  witness: A zone has stale_after 20s, and state.json holds a reading of 18 whose at_ms is 60 s old. The spec counts it as accepted at that time, so sensor_stale must be listed from the start. The faulty controller lists only no_temperature for its first 20 s, and rewrites state.json without the reading.
  edits:
  - file: heating/sensor.py
    find: "if value in _PLAUSIBLE and age >= -self._clock.rate:"
    replace: "if value in _PLAUSIBLE and -self._clock.rate <= age < self.config.stale_after:"
- id: unknown-valve-stays-ready
  fault: When a device falls silent its relays are shown as unknown, but their time of being on is kept, so a valve stays ready.
  clauses: [H4]
  witness: One zone with relay_timer 60s and poll_interval 1s runs a boiler on another device, with valve_travel 1s and overrun 1s. The valve's device stops answering, with no false on its online topic, and the valve shows unknown. The spec demands that the boiler is switched off at once. The faulty controller keeps the boiler on, and even renews it, until shortly before the valve's last confirmed timer ends.
  edits:
  - file: heating/device.py
    find: "            self._reach.silent = True\n            for relay in self._relays.values():\n                relay.forget()\n"
    replace: "            self._reach.silent = True\n            for relay in self._relays.values():\n                relay.state = None\n"
- id: boiler-min-on-judged-by-any-zone
  fault: The boiler finishes its min_on behind a held valve if any zone is under rule 5, not only if that valve's zone is.
  clauses: [H5, H3]
  witness: There are two zones and a boiler with min_on 20s, valve_travel 1s and overrun 1s. One zone is satisfied at 22, and the other is at 18 and runs the boiler. Two seconds after the boiler starts, a window opens in the heating zone. The spec demands that the boiler goes off at once. The faulty controller keeps boiler and valve on until the 20 s are up.
  edits:
  - file: heating/boiler.py
    find: "comfortable = any(zone.under_rule_5 for zone in held_open)"
    replace: "comfortable = bool(held_open) and any(zone.under_rule_5 for zone in self._zones)"
- id: boiler-found-state-kept-across-connections
  fault: How the boiler was found is worked out only on the first connection, and reused on every later one.
  clauses: [H7]
  witness: One zone has relay_timer 60s and stale_after 6s, and the boiler has valve_travel 1s and overrun 4s. Everything is off at start. After a reading of 18 valve and boiler run. The broker goes away, the reading goes stale, and the broker returns while both relays are still on. The spec demands that the valve is held until 4 s after the boiler is confirmed off. The faulty controller switches the valve off straight after reconnecting, with no overrun.
  edits:
  - file: heating/boiler.py
    find: "        self._found_on = None\n        self._unseen = set(self._zones)\n"
    replace: "        self._unseen = set(self._zones)\n"
- id: sigterm-honours-boiler-min-on
  fault: The boiler relies on the zones ending their calls at shutdown, so its min_on keeps it running after SIGTERM.
  clauses: [H8, E8]
  witness: One zone at 18 runs a boiler with min_on 60s, valve_travel 1s and overrun 2s. SIGTERM comes 2 s after the boiler started. The spec demands the boiler's "off" within 1 s, and every relay off within 4 s. The faulty controller sends the boiler no "off", and exits after 5 s with boiler and valve still on.
  edits:
  - file: heating/boiler.py
    find: "wanted = wanted and timer > self._margin and not stopping"
    replace: "wanted = wanted and timer > self._margin"
- id: state-topic-misses-small-temperature-change
  fault: A zone's state is compared with the last published one at a tenth of a degree, so a smaller change of temperature is not published.
  clauses: [I5]
  witness: A satisfied zone gets 22.01, and 2 s later 22.04, and nothing else changes. The spec demands that B/Z/state is published again with 22.04 within 1 s, and equals what Status prints. The faulty controller shows 22.04 in Status but leaves 22.01 retained on the state topic.
  edits:
  - file: heating/announcer.py
    find: "            if state != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = state\n"
    replace: "            gist = {**state, \"temperature\": state[\"temperature\"] and round(state[\"temperature\"], 1)}\n            if gist != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = gist\n"
