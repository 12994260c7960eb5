version: 1
mutants:
- id: boiler-poll-skips-direct-zones
  fault: The boiler's relay is polled at the shortest poll_interval of the valve zones only, leaving the direct zones out.
  clauses:
  - DH1
  witness: A valve zone with poll_interval 1m and a direct zone with 1s; nothing calls. The boiler is switched on by hand with no notification. The spec has it polled every second and off within 2 s; the mutant leaves it burning for up to a minute.
  edits:
  - file: heating/core/house.py
    find: min(zone.settings.poll_interval for zone in config.zones)
    replace: min(zone.settings.poll_interval for zone in config.zones if not zone.direct)
- id: direct-zone-waits-for-unknown-boiler
  fault: H7's rule against closing anything while a once-burning boiler is unaccounted for is also applied to direct zones, so their off is withheld while the boiler has gone offline or silent in mid-run.
  clauses:
  - DH2
  witness: A valve zone and a direct zone both call, and the boiler runs. The boiler's device goes offline; then the direct zone reads 22. The spec switches the direct relay off at once; the mutant leaves it on until its timer ends or the boiler is heard again.
  edits:
  - file: heating/core/controller.py
    find: "            self._house.boiler.drive(now)\n        for zone in self._house.zones:\n            if zone.config.direct:\n"
    replace: "            self._house.boiler.drive(now)\n        # Nothing is closed while a boiler that was burning cannot be reached (H7).\n        state = self._house.boiler.relay.state if self._house.boiler else None\n        may_burn = state is not None and state.confirmed is None and state.off_since is None\n        for zone in self._house.zones:\n            if zone.config.direct and (zone.calls or zone.stopping or not may_burn):\n"
- id: hot-floor-outlives-lost-probe
  fault: The hot-floor condition is kept, instead of ended, while there is no floor temperature.
  clauses:
  - FL2
  witness: floor.max 27, air 18. Floor 28 (off), then 85 or a stale probe, then 26.5. The spec ended the condition when there was no floor temperature, so the zone heats; the mutant stays off with floor_limit until 26.
  edits:
  - file: heating/core/zone.py
    find: '        self._floor_hot = floor is not None and floor > self.config.floor.limit - band

      '
    replace: "        if floor is not None:\n            self._floor_hot = floor > self.config.floor.limit - band\n"
- id: floor-limit-finishes-boiler-min-on
  fault: floor_limit is taken for ordinary rule-5 control, so the boiler finishes its min_on into the hot floor.
  clauses:
  - FL2
  - H5
  witness: A boiler with min_on 20s runs for one zone with floor.max 27. The floor reads 31 inside that time. Rule 0b acts at once and is not rule 5, so the boiler goes off at once; the mutant keeps the boiler and the valve on until min_on is up.
  edits:
  - file: heating/core/zone.py
    find: '"min_on", "min_off")

      '
    replace: '"min_on", "min_off", "floor_limit")

      '
- id: ignored-jump-revives-failed-probe
  fault: A plausible reading ends the implausible state even when it is then ignored as a jump, so a failing probe's old floor temperature returns.
  clauses:
  - FL3
  - FL4
  witness: Air 18. The floor reads 25, 85, and then a single 0, which is an ignored downward jump. The spec keeps the zone off with no_floor_temperature, as nothing has been accepted since the 85; the mutant shows floor 25 and heats.
  edits:
  - file: heating/core/sensor.py
    find: "        if not is_plausible(value):\n            self.implausible = True\n            return\n"
    replace: "        self.implausible = not is_plausible(value)\n        if self.implausible:\n            return\n"
- id: inverted-timer-not-renewed-after-reboot
  fault: After a device's reboot the timer is renewed only for relays whose output was last set true, so an open inverted valve is left without a timer.
  clauses:
  - IV2
  - E3
  witness: An inverted valve with relay_timer 60s is open for a cold zone. Its device reboots, with no online false, and sends NotifyFullStatus with output false. The spec demands on:false with toggle_after at once; the mutant sends nothing until the next regular renewal, 20 s after the last.
  edits:
  - file: heating/core/relay.py
    find: "        self._repeat_at = self._renew_at = self._poll_at = LONG_AGO\n\n    def reset_trip"
    replace: "        self._repeat_at = self._poll_at = LONG_AGO\n        if self._last_switch is None or self._flip(self._last_switch.on):\n            self._renew_at = LONG_AGO  # Only a closed relay had a timer to lose.\n\n    def reset_trip"
- id: inverted-leaks-down-relay-list
  fault: In a list of relays, one without the inverted key inherits the value of the relay before it.
  clauses:
  - IV1
  - SR1
  witness: 'relay: [{a, inverted: true}, {b}] with a boiler, at 17. The spec sends b on:true with a timer; the mutant treats b as inverted too, and sends it on:false with a timer (and on:true with none while the zone is warm).'
  edits:
  - file: heating/config/relays.py
    find: "        relays = []\n        for section in sections:\n            inverted = section.get(\"inverted\", kinds.BOOLEAN, False)\n"
    replace: "        relays, inverted = [], False\n        for section in sections:\n            inverted = section.get(\"inverted\", kinds.BOOLEAN, inverted)\n"
- id: inverted-attempt-is-the-opening
  fault: For a tripped inverted relay the attempt is taken to be the request that opens the valve, not the one that closes the relay.
  clauses:
  - TR3
  - IV1
  witness: An inverted relay in a warm zone trips, with trip_pause 1s, and the overload stays. After the pause the spec allows one on:true and then a pause of 2 s; the mutant never trips anew and sends on:true again and again.
  edits:
  - file: heating/core/relay.py
    find: is_attempt = output and self.trip.note_closing()
    replace: is_attempt = switch.on and self.trip.note_closing()
- id: broadcast-stamp-must-grow
  fault: A broadcast counts only if its last_updated_ts is greater than the one before, not merely different.
  clauses:
  - MS5
  witness: A bthome sensor with stale_after 3s reads 18, and its device broadcasts each second. The gateway's clock is then set back, so the stamps go on from a lower number. The spec keeps the sensor fresh; the mutant lets it go stale.
  edits:
  - file: heating/core/gateway.py
    find: 'self._last_broadcasts.get(int(match[1])) != stamp:'
    replace: 'stamp > self._last_broadcasts.get(int(match[1]), -1):'
- id: null-keeps-bluetooth-last-value
  fault: A null value does not replace a Bluetooth sensor's last value, so broadcasts go on refreshing the number before it.
  clauses:
  - MS4
  - MS5
  witness: A bthome sensor with stale_after 3s is notified as 18 and then as null; polls give null too, and the broadcasts go on. The last value is null, which B1 ignores, so the spec has the sensor stale after 3 s; the mutant heats on 18 for good.
  edits:
  - file: heating/core/gateway.py
    find: 'isinstance(status, dict) and "value" in status:'
    replace: 'isinstance(status, dict) and is_number(status.get("value")):'
- id: jump-confirmed-by-arrival-time
  fault: jump_confirm is measured between arrivals, not between the times in seen_field.
  clauses:
  - MS3
  witness: seen_field with jump_confirm 2s. After 21 comes an 8, and 4 s later the bridge repeats that very message with the same seen time. The spec ignores both and stays at 21; the mutant accepts the repeat and heats.
  edits:
  - file: heating/core/sensor.py
    find: "                self._first_jump_at = at_wall\n            if at_wall - self._first_jump_at"
    replace: "                self._first_jump_at = now.wall\n            if now.wall - self._first_jump_at"
- id: sole-broadcaster-needs-no-notification
  fault: While the gateway has not answered GetKnownObjects, the only broadcaster is taken for the sensor's device if the sensor has any last value, even one that was only polled.
  clauses:
  - MS5
  - MS4
  witness: A gateway answers polls with 18 for a dead sensor that is never notified, and does not answer GetKnownObjects. One other device broadcasts. The spec gives the zone no temperature; the mutant reads 18 at each broadcast and heats.
  edits:
  - file: heating/core/gateway.py
    find: == 1 and key in self._notified
    replace: == 1 and key in self._last_values
- id: minimum-time-follows-first-listed-relay
  fault: The zone's switch is taken from the first relay in the list, not from whichever is confirmed first.
  clauses:
  - SR2
  witness: 'relay: [a, b] with min_on 6s, and a silent. At 18, b goes on; a answers again after 3 s and catches up; the zone reads 22. The spec goes off 6 s after b went on; the mutant goes off 6 s after a did.'
  edits:
  - file: heating/core/demand.py
    find: any(relay.is_settled(self.on) for relay in self._relays)
    replace: self._relays[0].is_settled(self.on)
- id: unknown-outranks-offline
  fault: A zone with several relays shows unknown ahead of offline.
  clauses:
  - SR3
  witness: 'relay: [a, b]. The device of a goes offline, and b stops answering. The spec shows the zone''s relay as offline; the mutant shows unknown.'
  edits:
  - file: heating/core/status.py
    find: ("offline", "unknown", "on", "off")
    replace: ("unknown", "offline", "on", "off")
- id: lost-valve-ends-hold-of-its-zone
  fault: When one held valve of a zone is confirmed off, the hold of all that zone's valves is dropped.
  clauses:
  - SR4
  - SR1
  - H3
  witness: A zone with relays [a, b] runs the boiler, with overrun 4s, and gets warm. During the overrun a wall switch turns a off. The spec keeps b on to the end of the overrun; the mutant closes b at once, so no valve is open in the overrun.
  edits:
  - file: heating/core/boiler.py
    find: "            valve.advance()\n        usable = [\n"
    replace: "            valve.advance()\n        # A zone's valves are held together (SR4), so they are let go together.\n        lost = [v.zone for v in self._valves if v.hold is Hold.HELD and v.relay.is_settled(False)]\n        for valve in self._valves:\n            if valve.zone in lost and len(valve.zone.relays) > 1:\n                valve.hold = Hold.NONE\n        usable = [\n"
- id: recovered-trip-left-out-of-state-file
  fault: A relay's entry leaves the state file as soon as it is not tripped, although its next trip would not be a first one.
  clauses:
  - TR6
  - TR2
  witness: trip_pause 2s. A relay trips, recovers after its pause, and the controller is killed and restarted. It trips again. The spec keeps an entry with faults [] and count 1, so that the pause lasts 4 s; the mutant has no entry and closes the relay after 2 s.
  edits:
  - file: heating/core/persistence.py
    find: 'if (pause := relay.trip.pause)

      '
    replace: 'if relay.trip.faults and (pause := relay.trip.pause)

      '
- id: reset-only-during-a-pause
  fault: The reset command acts only on a running pause, so after the pause it does not make the next trip a first one.
  clauses:
  - TR4
  witness: trip_pause 2s. A relay trips and recovers after its pause. Then trip is sent on set/reset, and the relay trips again. The spec stores count 0 and pauses for 2 s; the mutant keeps count 1 and pauses for 4 s.
  edits:
  - file: heating/core/trip.py
    find: "        if self.pause is not None:\n            self.pause = Pause(0,"
    replace: "        if self.is_paused(now):\n            self.pause = Pause(0,"
- id: trip-memory-counts-from-pause-start
  fault: trip_memory is counted from the start of the last pause, not from its end.
  clauses:
  - TR2
  witness: trip_pause 4s and trip_memory 5s. A relay trips, recovers after the pause, and trips again 2.5 s after the pause's end. The spec pauses for 8 s; the mutant counts a first trip and closes the relay after 4 s.
  edits:
  - file: heating/core/trip.py
    find: '        count = last.count + 1 if last and now.steady - last.until < self._config.memory else 1

      '
    replace: "        began = last.until - self._config.pause * 2 ** min(last.count - 1, _MOST_DOUBLINGS) if last else 0\n        count = last.count + 1 if last and now.steady - began < self._config.memory else 1\n"
- id: stale-window-waits-for-delay-again
  fault: A live open from a stale window is treated as a new opening, so the delay runs again.
  clauses:
  - WT2
  - WT1
  witness: A window with delay 3s and stale_after 5s says open and goes stale; the cold zone heats again. It says open once more. The spec switches off at once; the mutant heats for another 3 s.
  edits:
  - file: heating/core/window.py
    find: '            if self._open_since is None:

      '
    replace: '            if self._open_since is None or (self.is_stale(now) and not message.retained):

      '
- id: retained-reopening-keeps-old-age
  fault: A retained open refreshes the window's age only if it is the first open ever heard, so a later opening that is learnt from a retained message is stale at once.
  clauses:
  - WT2
  - WT1
  - D7
  witness: A window with stale_after 4s says open and closed. More than 4 s later it opens while the controller is disconnected, and the retained open comes on reconnection. It differs from what the window last said, so the spec switches off for 4 s; the mutant shows window_stale at once and goes on heating.
  edits:
  - file: heating/core/window.py
    find: "                self._open_since = self._said_open_at = now.steady\n            elif not message.retained:  # The broker repeats that one on every connection.\n"
    replace: "                self._open_since = now.steady\n            # The broker repeats a retained one on every connection, so only the first counts.\n            if not message.retained or self._said_open_at == LONG_AGO:\n"
