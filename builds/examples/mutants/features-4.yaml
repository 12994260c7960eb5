version: 1
mutants:
- id: boiler-poll-ignores-direct-zones
  fault: The boiler's relay is polled at the shortest poll_interval of the zones with a valve only, leaving out
    the direct zones.
  clauses:
  - DH1
  witness: A boiler, a valve zone with poll_interval 1m and a direct zone with poll_interval 500ms, both warm. The
    spec demands that the boiler's relay is asked or set every 500 ms, so a boiler that comes on without a notification
    is off within 1.5 s. The mutant asks once a minute and leaves it on.
  edits:
  - file: heating/core/house.py
    find: interval = min(zone.settings.poll_interval for zone in config.zones)
    replace: interval = min(zone.settings.poll_interval for zone in config.zones if not zone.direct)
- id: default-timer-checked-for-direct-zones
  fault: The relay_timer under defaults is itself held to F4, even when only direct zones inherit it.
  clauses:
  - DH1
  witness: A boiler with overrun 2s, defaults with relay_timer 3s, a valve zone with its own relay_timer 10s, and
    a direct zone that inherits the 3s. F4 applies as if the direct zone were not there, so Validate must exit 0.
    The mutant reports defaults.relay_timer and exits non-zero.
  edits:
  - file: heating/config/parse.py
    find: '    defaults = read_settings(top.section("defaults"), BUILT_IN)

      '
    replace: "    shared = top.section(\"defaults\")\n    defaults = read_settings(shared, BUILT_IN)\n    if boiler\
      \ and boiler.overrun is not None and \"relay_timer\" in shared:\n        timer = defaults.relay_timer\n  \
      \      if timer is not None and timer < 2 * boiler.overrun + 2 * SECOND:\n            shared.report(\"relay_timer\"\
      , \"must be at least twice the boiler's overrun, plus 2s\")\n"
- id: floor-rise-keeps-pending-jump
  fault: The short cut that accepts a probe's higher reading at once does not clear the time of an earlier ignored
    downward jump.
  clauses:
  - FL4
  witness: floor.max 27, jump_confirm 1s, air 15. The probe sends 25, a single 0 (ignored), then 31 (accepted, the
    zone goes off), and 2 s later another single 0. That is the first jump since the accepted 31, so the spec ignores
    it and the zone stays off. The mutant times it from the first 0, accepts it, shows floor_temperature 0 and heats.
  edits:
  - file: heating/core/sensor.py
    find: '        if self._is_jump(value, now):

      '
    replace: "        if self._trusts_rises and self.reading and value > self.reading.value:\n            self.reading\
      \ = Reading(value, now.steady_at(at_wall), at_wall)\n            self.implausible = False\n            return\n\
      \        if self._is_jump(value, now):\n"
- id: floor-stop-waits-for-boiler-min-on
  fault: Whether a zone is under rule 5 is decided from a list of the core's other reasons, which lacks the two
    floor reasons.
  clauses:
  - FL2
  - FL3
  - H5
  witness: A boiler with min_on 15s, valve_travel 0s and overrun 1s, and one cold zone with a floor (max 27) at
    25. Just after the boiler starts, the probe sends 31 (or 85). Rules 0a and 0b act at once and the zone is not
    under rule 5, so the boiler must go off within 1 s and the valve after the overrun. The mutant keeps the boiler
    burning into the floor until its min_on is up.
  edits:
  - file: heating/core/zone.py
    find: _RULE_5_REASONS = ("demand", "satisfied", "min_on", "min_off")
    replace: "_OVERRULING_REASONS = (\n    \"stopping\",\n    \"max_on\",\n    \"fallback\",\n    \"no_temperature\"\
      ,\n    \"over_temperature\",\n    \"frost\",\n    \"mode_off\",\n    \"window_open\",\n)"
  - file: heating/core/zone.py
    find: return self.reason in _RULE_5_REASONS
    replace: return self.reason not in _OVERRULING_REASONS
- id: floor-stays-hot-across-gap
  fault: The hot-floor condition is not ended when there is no floor temperature, so the release band still applies
    when the probe returns.
  clauses:
  - FL2
  witness: floor.max 27, release_band 1, air 15. The probe sends 31, then goes stale (or sends 85), then sends 26.5.
    The floor stopped being hot when there was no floor temperature, and 26.5 is not above 27, so the zone must
    heat. The mutant stays off with reason floor_limit.
  edits:
  - file: heating/core/zone.py
    find: '        self._floor_hot = floor is not None and floor > self.config.floor.limit - band

      '
    replace: "        if floor is not None:\n            self._floor_hot = floor > self.config.floor.limit - band\n"
- id: inverted-carries-over-in-list
  fault: In a list of relays, a relay without the inverted key takes the value of the relay before it instead of
    false.
  clauses:
  - IV1
  - SR1
  witness: A boiler and a zone whose relay list has channel 0 with inverted true and then channel 1 without the
    key. At 17 the spec demands on false with a timer for channel 0, and on true with a timer for channel 1. The
    mutant treats both as inverted, so channel 1 gets on false with toggle_after when cold and an untimed on true
    when warm.
  edits:
  - file: heating/config/relays.py
    find: "        for section in sections:\n            inverted = section.get(\"inverted\", kinds.BOOLEAN, False)\n"
    replace: "        inverted = False\n        for section in sections:\n            inverted = section.get(\"\
      inverted\", kinds.BOOLEAN, inverted)\n"
- id: inverted-no-new-timer-after-reboot
  fault: After a reboot the timer is renewed at once only for a relay whose output was last set to true, which misses
    an open inverted valve.
  clauses:
  - IV1
  - IV2
  - E3
  witness: A boiler and a cold zone with an inverted relay and relay_timer 60s. Just after the valve opens, its
    device reboots quickly with no false on its online topic, loses its timer, and sends NotifyFullStatus with output
    false. E3 in the words of IV1 demands a new on false with toggle_after within 2 s. The mutant sends none until
    the regular renewal at 20 s, so the valve is open with no timer meanwhile.
  edits:
  - file: heating/core/relay.py
    find: "        self._repeat_at = self._renew_at = self._poll_at = LONG_AGO\n\n    def reset_trip"
    replace: "        self._repeat_at = self._poll_at = LONG_AGO\n        # Only a relay that was switched on had\
      \ a timer to lose.\n        if self._last_switch is not None and self._flip(self._last_switch.on):\n     \
      \       self._renew_at = LONG_AGO\n\n    def reset_trip"
- id: seen-jump-confirmed-by-arrival
  fault: For a sensor with seen_field, jump_confirm is measured between arrivals instead of between the times at
    which the readings were seen.
  clauses:
  - MS3
  witness: A sensor with field and seen_field, jump_confirm 1s, stale_after 60s. After a current 21, the bridge
    sends a 0 seen at time T, and 2 s later repeats the same message with the same T. Both count as received at
    T, so the spec ignores the jump and the zone stays at 21. The mutant accepts the repeat, shows 0 and starts
    frost protection.
  edits:
  - file: heating/core/sensor.py
    find: "                self._first_jump_at = at_wall\n            if at_wall - self._first_jump_at <"
    replace: "                self._first_jump_at = now.wall\n            if now.wall - self._first_jump_at <"
- id: broadcast-stamp-must-grow
  fault: A broadcast counts only if its last_updated_ts is greater than the one before, rather than just different.
  clauses:
  - MS5
  witness: A bthome sensor with stale_after 3s reads 18 and its device broadcasts every second. Then the gateway's
    clock goes back, as after a reboot, and the broadcasts go on with lower stamps that each differ from the one
    before. The spec keeps the sensor fresh. The mutant ignores them all, and after 3 s the zone has no temperature
    and goes off.
  edits:
  - file: heating/core/gateway.py
    find: 'self._last_broadcasts.get(int(match[1])) != stamp:'
    replace: 'stamp > self._last_broadcasts.get(int(match[1]), -1):'
- id: known-objects-asked-only-once
  fault: BTHomeDevice.GetKnownObjects is sent once for each device, and never again after it failed or got no reply.
  clauses:
  - MS5
  witness: A bthome sensor in a steady room, whose polls give 18. The gateway loses the first GetKnownObjects, or
    answers it with an error, and would answer later ones. The spec demands a new request at the next broadcast
    after the failure, and then a temperature from the broadcasts. The mutant never asks again, and the zone never
    gets a temperature.
  edits:
  - file: heating/core/gateway.py
    find: 'self._rpc.is_waiting(self._questions.get(device)):'
    replace: 'device in self._questions:'
- id: null-value-keeps-last-value
  fault: A Bluetooth sensor's value of null does not replace its last value, so broadcasts go on refreshing the
    older number.
  clauses:
  - MS4
  - MS5
  witness: A bthome sensor with stale_after 3s reads 18. Then a NotifyStatus gives value null, polls give null too,
    and its device goes on broadcasting every second. The last value is null, which B1 ignores, so the spec has
    the sensor stale 3 s after its last reading and the zone off. The mutant counts 18 again at each broadcast and
    heats for good.
  edits:
  - file: heating/core/gateway.py
    find: 'isinstance(status, dict) and "value" in status:'
    replace: 'isinstance(status, dict) and is_number(status.get("value")):'
- id: minimum-time-from-last-relay
  fault: A zone's minimum time starts afresh when all of its relays have confirmed, rather than when the first has.
  clauses:
  - SR2
  witness: A zone with two relays on two devices and min_on 6s. One device is offline when the zone gets cold and
    returns 4 s later; the zone has turned warm by then. The spec switches off 6 s after the first relay went on.
    The mutant restarts min_on when the second catches up, and goes off at about 10 s.
  edits:
  - file: heating/core/demand.py
    find: any(relay.is_settled(self.on) for relay in self._relays)
    replace: all(relay.is_settled(self.on) for relay in self._relays)
- id: failed-sibling-disqualifies-valve
  fault: A failed Switch.Set on any relay of a zone makes the timers of all that zone's valves count as unconfirmed.
  clauses:
  - SR4
  - SR1
  witness: A boiler and one cold zone with two relays on two devices. One device stays online but is silent, or
    answers Switch.Set with errors; the other valve is ready and renewed in time. The spec has the boiler start
    and run without a break behind the good valve. The mutant switches the boiler off, or never starts it, for as
    long as the other relay fails.
  edits:
  - file: heating/core/valve.py
    find: '        return LONG_AGO if timer_end is None or self.relay.switch_failed else timer_end

      '
    replace: "        failed = any(relay.switch_failed for relay in self.zone.relays)\n        return LONG_AGO if\
      \ timer_end is None or failed else timer_end\n"
- id: zone-relay-unknown-before-offline
  fault: When a zone's relays differ, unknown is ranked ahead of offline.
  clauses:
  - SR3
  witness: A zone with two relays on two devices. One device is offline, and the other stops answering so that its
    relay is unknown. The spec has the zone show relay offline. The mutant shows unknown.
  edits:
  - file: heating/core/status.py
    find: ("offline", "unknown", "on", "off")
    replace: ("unknown", "offline", "on", "off")
- id: trip-memory-from-start-of-pause
  fault: trip_memory is counted from the start of the last pause instead of from its end.
  clauses:
  - TR2
  witness: trip_pause 3s, trip_memory 4s. A relay in a cold zone trips, heats again after its pause, and trips again
    2 s after the pause's end. That is inside trip_memory, so the spec demands a pause of 6 s and count 2. The mutant
    sees 5 s since the first trip, stores count 1 and closes the relay after 3 s.
  edits:
  - file: heating/core/trip.py
    find: '        count = last.count + 1 if last and now.steady - last.until < self._config.memory else 1

      '
    replace: "        count = 1\n        if last and last.count:\n            tripped_at = last.until - self._config.pause\
      \ * 2 ** min(last.count - 1, _MOST_DOUBLINGS)\n            if now.steady - tripped_at < self._config.memory:\n\
      \                count = last.count + 1\n"
- id: reset-ignored-once-recovered
  fault: The reset command does nothing for a relay that is no longer tripped, so its count of pauses stays.
  clauses:
  - TR4
  - TR6
  witness: trip_pause 2s. A relay trips, recovers after its pause and heats without a fault. Then trip is sent on
    the zone's set/reset, and the relay trips again. The spec counts that as a first trip, with a pause of 2 s.
    The mutant keeps count 1 in the state file after the command, and pauses for 4 s.
  edits:
  - file: heating/core/trip.py
    find: "        if self.pause is not None:\n            self.pause = Pause(0,"
    replace: "        if self.faults:\n            self.pause = Pause(0,"
- id: attempt-stuck-after-lost-connection
  fault: An attempt that is cut off by a lost broker connection is neither counted as failed nor made again, and
    is waited for without end.
  clauses:
  - TR3
  witness: trip_pause 1s, a cold zone, and a relay whose errors stay until its next on. After the pause the attempt
    is lost, and the broker connection drops before it times out. After the reconnection the polls still report
    the errors. The spec demands a new attempt, at once or after a pause of 2 s. The mutant never closes the relay
    again, even after a reset command.
  edits:
  - file: heating/core/relay.py
    find: "        self._poll_at = LONG_AGO\n        self.trip.note_disconnected()\n"
    replace: '        self._poll_at = LONG_AGO

      '
- id: ended-pause-not-restored
  fault: A stored trip whose pause has already ended is dropped at start like an expired override, so its count
    is lost.
  clauses:
  - TR6
  - TR2
  witness: trip_pause 2s and the default trip_memory. A relay trips, the controller is killed, and it is restarted
    after the pause has ended. The relay is closed and trips again. The spec restores count 1, so this pause lasts
    4 s and the file shows count 2. The mutant treats it as a first trip, stores count 1 and closes the relay after
    2 s.
  edits:
  - file: heating/core/trip.py
    find: if until_wall - now.wall <= self._config.pause
    replace: if 0 < until_wall - now.wall <= self._config.pause
- id: stale-window-waits-delay-again
  fault: An open that comes while the window is stale is treated as a new opening, so the delay runs again.
  clauses:
  - WT2
  - WT1
  witness: A cold zone with a window with delay 3s and stale_after 5s. It says open, goes stale after 5 s, and the
    zone heats again. Then it says open again. The spec ends the fault and switches the zone off at once. The mutant
    ends the fault but heats for another 3 s.
  edits:
  - file: heating/core/window.py
    find: '            if self._open_since is None:

      '
    replace: '            if self._open_since is None or (self.is_stale(now) and not message.retained):

      '
- id: shared-window-uses-first-zones-times
  fault: Zones that name the same contact share one window object, so all get the delay and stale_after of the first.
  clauses:
  - WT1
  - WT2
  witness: Two cold zones list the same door topic, the first with delay 0s and the second with delay 5s. The door
    says open for 2 s. Each window of each zone keeps its own times, so only the first zone may go off. The mutant
    switches both off at once with reason window_open.
  edits:
  - file: heating/core/house.py
    find: 'from heating.core.zone import Zone

      '
    replace: 'from heating.core.window import Window

      from heating.core.zone import Zone

      '
  - file: heating/core/house.py
    find: '        self.relays: list[Relay] = []

      '
    replace: "        self.relays: list[Relay] = []\n        self._windows: dict[tuple[str, str | None, str, str],\
      \ Window] = {}\n"
  - file: heating/core/house.py
    find: '        return Zone(config, relays, self.config.timezone, outbox, now)

      '
    replace: "        zone = Zone(config, relays, self.config.timezone, outbox, now)\n        # A door between two\
      \ rooms is one contact.\n        zone.windows = [\n            self._windows.setdefault((contact.topic, contact.field,\
      \ contact.open, contact.closed), window)\n            for contact, window in zip(config.windows, zone.windows,\
      \ strict=True)\n        ]\n        return zone\n"
