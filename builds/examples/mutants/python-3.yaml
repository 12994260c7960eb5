version: 1
mutants:
  - id: poll-success-clears-failed-set
    fault: "Any successful reply about a relay, even to a poll, clears the record of a failed Switch.Set, so a failed renewal is not repeated."
    clauses: [A5]
    witness: "One zone with relay_timer 15s and poll_interval 200ms heats at 18. The renewal at 5 s is answered with an error, while polls are answered normally. A5 demands another Switch.Set within 3 s, and relay_unresponsive until one succeeds. The faulty controller drops the fault at the next poll and sends no Switch.Set until the next regular renewal, 5 s later."
    edits:
      - file: heating/relay.py
        find: "        self._ask_failed = False\n        self._last_success_id = max("
        replace: "        self._set_failed = self._ask_failed = False\n        self._last_success_id = max("
  - id: shared-probe-notifies-only-pollers
    fault: "Once any zone polls a probe, its notifications go only to the zones that poll it."
    clauses: [A6]
    witness: "Zones a and b share temperature:100 of one device, a with the default poll (true) and b with poll: false. The device sends NotifyStatus with tC 17. A6 demands that both zones read 17. In the faulty controller b keeps temperature null and never heats."
    edits:
      - file: heating/device.py
        find: "            for sensor in probe.sensors:\n"
        replace: "            for sensor in probe.polled or probe.sensors:\n"
  - id: implausible-reading-restarts-jump-wait
    fault: "An implausible reading wipes the time of the first jump, so the wait for confirmation starts again."
    clauses: [B3, B2]
    witness: "With jump_confirm 2s a sensor sends 21, then 8, then 85 a second later, then 8 at 2.5 s after the first 8. The 85 is ignored, so B3 demands that the second 8 is accepted and the zone heats. The faulty controller takes it for a first jump and stays at 21, off."
    edits:
      - file: heating/sensor.py
        find: "            self.implausible = True\n"
        replace: "            self.implausible = True\n            self._first_jump_at = None\n"
  - id: probe-poll-open-at-disconnect-waits-for-ever
    fault: "A probe poll that is unanswered when the connection drops is kept as still waiting, although the RPC layer forgets it, so that probe is never polled again."
    clauses: [B7, G2]
    witness: "A zone polls a probe on channel 100 every 500ms. The device stops answering, and the broker connection is lost while a Temperature.GetStatus is open. Broker and device return. B7 demands a poll on the new connection and every poll_interval after it. The faulty controller never asks for the probe again, and the reading goes stale."
    edits:
      - file: heating/device.py
        find: "            probe.last_poll = None\n"
        replace: "            if probe.last_poll and not probe.last_poll.waiting:  # Never two polls at a time.\n                probe.last_poll = None\n"
  - id: return-from-offline-restarts-minimum-time
    fault: "The record of the last switch is dropped while a device is offline, so the first confirmation after its return starts the minimum time again."
    clauses: [C5, C3, C4]
    witness: "With min_on 6s a zone goes on at 18 and reads 22 a moment later. Four seconds after the switch its device says online false, and 0.3 s later true, with the relay still on. C5 demands that the relay goes off 6 s after it went on. The faulty controller ends the call as soon as the device is offline, inside min_on. If the 22 comes only after the return, it keeps the relay on with reason min_on until 6 s after that return instead."
    edits:
      - file: heating/switching.py
        find: "        relay = self._relay\n"
        replace: "        relay = self._relay\n        if relay.reach.offline:  # Whatever it had confirmed no longer holds.\n            self._switched_to = None\n"
  - id: fallback-period-restarts-after-mode-off
    fault: "The fallback period counts from the moment the mode leaves off, and not from the loss of the temperature."
    clauses: [C7]
    witness: "A zone with fallback_duty 0.5 and fallback_period 10s has had no reading since the start. Its mode is set to off at 1 s and to auto at 6 s. C7 demands that it stays off until 10 s and then calls until 15 s. The faulty controller switches on at 6 s and off at 11 s."
    edits:
      - file: heating/zone.py
        find: "            return False, \"no_temperature\"\n"
        replace: "            self._no_temperature_since = now\n            return False, \"no_temperature\"\n"
  - id: same-target-does-not-renew-override
    fault: "A set/target with the target of the running override is taken for a duplicate, and leaves the old expiry."
    clauses: [D4]
    witness: "With override_duration 4s, 22 is sent on set/target and again 3 s later. D4 demands that the new override replaces the old and lasts until 7 s. The faulty controller keeps until_ms and falls back to the base target at 4 s."
    edits:
      - file: heating/commands.py
        find: "    zone.set_override(target, zone.config.settings.override_duration)\n"
        replace: "    if zone.override is None or zone.override.target != target:  # Messages can arrive twice.\n        zone.set_override(target, zone.config.settings.override_duration)\n"
  - id: slots-sorted-by-start-time
    fault: "The loader sorts a schedule by start time, so of overlapping slots the one with the latest from wins, and not the last in the list."
    clauses: [D2]
    witness: "A zone's schedule lists 12:00 to 16:00 with target 23, and then 08:00 to 20:00 with target 17. At 14:13 both are active, and D2 demands 17. The faulty controller shows and follows 23."
    edits:
      - file: heating/config/load.py
        find: "schedule=tuple(map(_slot, section.sections(\"schedule\"))),"
        replace: "schedule=tuple(\n            sorted(map(_slot, section.sections(\"schedule\")), key=lambda slot: slot.start or 0)\n        ),"
  - id: longest-run-restarts-when-rule-changes
    fault: "The start of the run is reset whenever the call passes into or out of rule 5, so max_on does not count across rules."
    clauses: [E5]
    witness: "With max_on 5s a zone reads 4 and heats for frost. After 3 s it reads 7 and goes on heating for demand, without a break. E5 demands the rest 5 s after the call began. The faulty controller heats until 8 s."
    edits:
      - file: heating/zone.py
        find: "        calling, self._reason = self._precedence(now)\n"
        replace: "        was_under_rule_5 = self.under_rule_5\n        calling, self._reason = self._precedence(now)\n        if self.under_rule_5 != was_under_rule_5:\n            self._calling_since = now\n"
  - id: no-new-timer-on-return-from-offline
    fault: "A device's return from offline only makes the controller ask for the state; a new timer is left to NotifyFullStatus."
    clauses: [E3, A4]
    witness: "A zone heats with relay_timer 15m. Its device says online false, and a second later returns by a NotifyStatus with output true (or by answering a poll with the relay on), with no NotifyFullStatus. E3 demands a new on at the return, since the timer may be gone. The faulty controller sends no Switch.Set until the regular renewal, minutes later."
    edits:
      - file: heating/relay.py
        find: "        self.ask_soon()\n        self.distrust_timer()\n"
        replace: "        self.ask_soon()\n"
  - id: limit-conditions-outlive-lost-temperature
    fault: "Losing the temperature only hides the frost and over-temperature conditions, so their release bands still apply to the next reading."
    clauses: [E7, E6]
    witness: "A zone in mode off with stale_after 2s reads 4.9 and heats for frost. The sensor goes stale, which ends the condition, and then sends 5.5. E7 demands that the zone stays off, since 5.5 is not below 5. The faulty controller heats, with frost as reason and fault."
    edits:
      - file: heating/zone.py
        find: "self._temperature, self._too_hot, self._frost = None, False, False"
        replace: "self._temperature = None"
      - file: heating/zone.py
        find: "            \"over_temperature\": self._too_hot,\n            \"frost\": self._frost,\n"
        replace: "            \"over_temperature\": self._too_hot and self._temperature is not None,\n            \"frost\": self._frost and self._temperature is not None,\n"
  - id: built-in-relay-timer-skips-overrun-check
    fault: "The F4 check runs only where relay_timer is written in the zone or in defaults, and misses the built-in 15m."
    clauses: [F4, F5]
    witness: "A config has a boiler with overrun 10m and no relay_timer anywhere, so the zone has 15m, less than 20m 2s. F4 demands that Validate and Start report relay_timer. The faulty controller accepts the config."
    edits:
      - file: heating/config/load.py
        find: "    _check_together(sections, zones, boiler)\n"
        replace: "    _check_together(sections, zones, boiler, section)\n"
      - file: heating/config/load.py
        find: "    sections: list[Section], zones: tuple[ZoneConfig, ...], boiler: BoilerConfig | None\n"
        replace: "    sections: list[Section],\n    zones: tuple[ZoneConfig, ...],\n    boiler: BoilerConfig | None,\n    defaults: Section,\n"
      - file: heating/config/load.py
        find: "        if boiler and None not in (boiler.overrun, zone.settings.relay_timer):\n"
        replace: "        given = \"relay_timer\" in section or \"relay_timer\" in defaults\n        if boiler and given and None not in (boiler.overrun, zone.settings.relay_timer):\n"
  - id: restored-reading-written-back-as-new
    fault: "A restored reading keeps its true age in memory, but is written back to the state file with the time of the restart."
    clauses: [G8, G9]
    witness: "With stale_after 10s a zone reads 18, and the controller is killed and restarted 6 s later. state.json must still hold the first at_ms, and after a second kill and restart at 12 s the zone must have no temperature. The faulty controller rewrites at_ms to the time of the first restart, and after the second it heats on the stale 18."
    edits:
      - file: heating/sensor.py
        find: "Reading(celsius, value, self._clock.now() - age, at_ms)"
        replace: "Reading(celsius, value, self._clock.now() - age, self._clock.unix_ms())"
  - id: windows-forgotten-on-lost-connection
    fault: "Windows are reset to closed when the broker connection is lost, on the assumption that retained messages will restore them."
    clauses: [G2, D7]
    witness: "A zone at 18 is off because its window said open. The broker goes away and returns empty. G2 demands that the window is kept, and the zone stays off with reason window_open. The faulty controller calls with reason demand, and switches the relay on after the return."
    edits:
      - file: heating/controller.py
        find: "            device.connection_changed(False)\n"
        replace: "            device.connection_changed(False)\n        if was_connected:\n            for zone in self.zones:\n                for window in zone.windows:\n                    window.is_open = False  # Retained messages will tell again.\n"
      - file: heating/controller.py
        find: "        self._link.detach()\n"
        replace: "        was_connected = self._link.connected\n        self._link.detach()\n"
  - id: boiler-min-on-counts-any-rule-5-zone
    fault: "The boiler finishes its min_on if any zone is under rule 5, and not only the zone of the held valve."
    clauses: [H5, H3]
    witness: "There are two zones and a boiler with min_on 20s. Zone b is satisfied at 22, and zone a at 18 has just started the boiler. A window opens in a. H5.AC2 demands that the boiler goes off at once. The faulty controller keeps it on until min_on is up, because b is under rule 5."
    edits:
      - file: heating/boiler.py
        find: "any(zone.under_rule_5 for zone in held_open)"
        replace: "any(zone.under_rule_5 for zone in self._zones)"
  - id: boiler-found-only-on-first-connection
    fault: "How the boiler was found is not reset on a later connection, so the first connection's answer is used for ever."
    clauses: [H7]
    witness: "The boiler is found off at the start, with overrun 3s, relay_timer 60s and stale_after 4s. A zone reads 18, and its valve and the boiler go on. The broker goes away, the reading goes stale, and the broker returns with both relays still on. H7 demands that the boiler goes off and the valve is held for the overrun after that. The faulty controller switches the valve off at once, even before the boiler."
    edits:
      - file: heating/boiler.py
        find: "        self._found_on = None\n        self._unseen = set(self._zones)"
        replace: "        self._unseen = set(self._zones)"
  - id: stop-deadline-ignores-clock-rate
    fault: "The shutdown's deadline adds the overrun as real seconds, without dividing it by the clock's rate."
    clauses: [H8]
    witness: "With HEATING_CLOCK at rate 60 and overrun 2m, which is 2 real seconds, the boiler runs. Its device stops answering, and SIGTERM arrives. H8.AC3 demands that the process has ended within 7 real seconds. The faulty controller goes on holding the valve until the longest relay_timer (15m) and the overrun have passed, and ends after about 19 real seconds."
    edits:
      - file: heating/controller.py
        find: "now + overrun / self._clock.rate + _LONGEST_STOP"
        replace: "now + overrun + _LONGEST_STOP"
  - id: unknown-boiler-waits-shortest-timer
    fault: "The wait for a boiler that does not tell its state uses the shortest relay_timer of the zones, and not the longest."
    clauses: [H7]
    witness: "Zone a has relay_timer 4s and zone b 20s, with overrun 1s. At the start the valve of b is on, no zone calls, and the boiler's device answers nothing. H7 forbids switching that valve off for 20 s. The faulty controller switches it off after 4 s."
    edits:
      - file: heating/boiler.py
        find: "self._longest_timer = max(timers)"
        replace: "self._longest_timer = min(timers)"
  - id: throttled-state-counts-as-published
    fault: "A zone's state is noted as published even when the throttle holds it back, so the last state of a burst never reaches the topic."
    clauses: [I5]
    witness: "A sensor sends 30 different readings in a quick burst, from 21.01 to 21.3, and then nothing. I5 demands that the retained B/Z/state ends at 21.3, as Status does. In the faulty controller it stays at one of the first dozen readings until something else changes."
    edits:
      - file: heating/announcer.py
        find: "            if state != self._published.get(zone) and (not throttled or throttle.take()):\n                self._published[zone] = state\n"
        replace: "            changed = state != self._published.get(zone)\n            self._published[zone] = state\n            if changed and (not throttled or throttle.take()):\n"
  - id: frost-fault-follows-reason
    fault: "The frost fault is derived from the reason, so it is missing while a rest after the longest run decides."
    clauses: [I3, E7]
    witness: "With max_on 2s and max_on_rest 10s a zone reads 4 and stays there. During the rest the condition of E7 still holds, so faults must list both frost and max_on. The faulty controller lists only max_on."
    edits:
      - file: heating/zone.py
        find: "\"frost\": self._frost,"
        replace: "\"frost\": self._reason == \"frost\","
