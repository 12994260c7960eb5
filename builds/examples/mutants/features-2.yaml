version: 1
mutants:
- id: boiler-poll-leaves-out-direct-zones
  fault: The boiler's relay is polled at the shortest poll_interval of the zones with valves, leaving out direct zones.
  clauses:
  - DH1
  witness: 'Valve zone with poll_interval 1m, direct zone with 1s, nobody calls. The boiler turns on without a notification. Spec: polled and switched off within 2 s. Mutant: still on after 5 s.'
  edits:
  - file: heating/core/house.py
    find: '            interval = min(zone.settings.poll_interval for zone in config.zones)

      '
    replace: '            interval = min(zone.settings.poll_interval for zone in config.zones if not zone.direct)

      '
- id: direct-zone-waits-for-offline-boiler
  fault: While the boiler's device is offline, a direct zone's relay that is on is left as it is when the zone stops calling, as if it were a valve.
  clauses:
  - DH2
  witness: 'A direct zone heats at 18. The boiler''s device goes offline, then the zone reads 22. Spec: its relay goes off at once. Mutant: it stays on until the boiler returns or its timer ends.'
  edits:
  - file: heating/core/controller.py
    find: '                    relay.drive(zone.calls, zone.config.settings.relay_timer, now)

      '
    replace: "                    boiler = self._house.boiler\n                    may_burn = boiler is not None and boiler.relay.offline\n                    wanted = None if may_burn and not zone.calls else zone.calls\n                    relay.drive(wanted, zone.config.settings.relay_timer, now)\n"
- id: hot-floor-outlasts-lost-probe
  fault: The hot-floor condition is kept, not ended, while there is no floor temperature.
  clauses:
  - FL2
  witness: 'floor.max 27, air 18. Floor 28, then 85 (or stale), then 26.5. Spec: the condition ended when there was none, so the zone heats at 26.5. Mutant: off with floor_limit.'
  edits:
  - file: heating/core/zone.py
    find: '        self._floor_hot = floor is not None and floor > self.config.floor.limit - band

      '
    replace: "        if floor is not None:\n            self._floor_hot = floor > self.config.floor.limit - band\n"
- id: ignored-drop-revives-implausible-probe
  fault: A plausible probe reading that is ignored as a downward jump still ends the probe's implausible state.
  clauses:
  - FL3
  - FL4
  witness: 'Air 18, floor 25, then 85, then a single 0. Spec: no accepted reading since the 85, so off with no_floor_temperature. Mutant: heats again on the old 25.'
  edits:
  - file: heating/core/sensor.py
    find: '        if self._is_jump(value, now):

      '
    replace: "        if self._trusts_rises:\n            self.implausible = False\n        if self._is_jump(value, now):\n"
- id: hot-floor-ends-frost-condition
  fault: A hot floor clears the frost condition's memory, so its release band is lost.
  clauses:
  - FL2
  witness: 'Mode off, floor 20, air 4 (frost), air 5.5, floor 28, floor 25. Spec: E7''s condition goes on meanwhile, so the zone heats again with frost. Mutant: the frost fault goes and the zone stays off with mode_off.'
  edits:
  - file: heating/core/zone.py
    find: '        bottom = settings.frost_temperature + (settings.release_band if self._frosty else 0)

      '
    replace: "        protecting = self._frosty and not self._floor_hot\n        bottom = settings.frost_temperature + (settings.release_band if protecting else 0)\n"
- id: inverted-carries-over-in-relay-list
  fault: In a list of relays, one without the key `inverted` inherits the value of the relay before it.
  clauses:
  - IV1
  - SR1
  witness: 'Boiler; relay: [{a, inverted: true}, {b}]; reading 18. Spec: b gets on: true with a timer. Mutant: b gets on: false with a timer.'
  edits:
  - file: heating/config/relays.py
    find: '        relays = []

      '
    replace: "        relays = []\n        inverted = False\n"
  - file: heating/config/relays.py
    find: 'section.get("inverted", kinds.BOOLEAN, False)

      '
    replace: 'section.get("inverted", kinds.BOOLEAN, inverted)

      '
- id: rebooted-inverted-valve-gets-no-timer
  fault: An open inverted valve gets no new timer when its device reboots without having been seen offline.
  clauses:
  - IV2
  witness: 'Boiler, inverted valve, relay_timer 60s, reading 18. The device reboots, losing its timer, and sends NotifyFullStatus with output false. Spec (E3.AC3 in IV1''s words): on: false with toggle_after within 2 s. Mutant: nothing until the regular renewal at 20 s, so a kill leaves the valve open for good.'
  edits:
  - file: heating/core/relay.py
    find: "        self._repeat_at = self._renew_at = self._poll_at = LONG_AGO\n\n    def reset_trip"
    replace: "        self._repeat_at = self._poll_at = LONG_AGO\n        if not self.config.inverted:  # A reboot leaves an inverted valve open anyway.\n            self._renew_at = LONG_AGO\n\n    def reset_trip"
- id: inverted-close-is-no-attempt
  fault: The attempt after a pause is recognised by the valve's on and not the wire's, so shutting a tripped inverted valve is no attempt and is repeated without end.
  clauses:
  - TR3
  - IV1
  witness: 'Boiler, inverted valve, warm room, trip_pause 2s. The relay trips with overpower, and afterwards accepts on: true but stays off with the errors. Spec: one on: true, then a pause of 4 s. Mutant: no second pause, and on: true again after each poll.'
  edits:
  - file: heating/core/relay.py
    find: '        is_attempt = output and self.trip.note_closing()

      '
    replace: '        is_attempt = switch.on and self.trip.note_closing()

      '
- id: jump-confirm-counts-arrival-not-seen
  fault: With seen_field, jump_confirm is measured between arrivals and not between the seen times.
  clauses:
  - MS3
  witness: 'seen_field, jump_confirm 2s. A current 21, then a current 8, and the very same message again 3 s later. Spec: both count at the same time, so the zone stays at 21. Mutant: accepts 8 and heats.'
  edits:
  - file: heating/core/sensor.py
    find: "                self._first_jump_at = at_wall\n            if at_wall - self._first_jump_at <"
    replace: "                self._first_jump_at = now.wall\n            if now.wall - self._first_jump_at <"
- id: broadcast-stamp-must-grow
  fault: A broadcast counts only if its last_updated_ts is greater than the one before, and not merely different.
  clauses:
  - MS5
  witness: 'bthome sensor, stale_after 3s, value 18 and broadcasts. The gateway''s clock steps back, and broadcasts go on each second with smaller, differing stamps. Spec: stays fresh. Mutant: goes stale and the zone goes off.'
  edits:
  - file: heating/core/gateway.py
    find: 'self._last_broadcasts.get(int(match[1])) != stamp:

      '
    replace: 'stamp > self._last_broadcasts.get(int(match[1]), -1):

      '
- id: null-does-not-replace-last-value
  fault: A Bluetooth sensor's value of null does not replace its last value, so broadcasts keep the old number fresh.
  clauses:
  - MS4
  - MS5
  witness: 'bthome sensor, stale_after 3s. Value 18, then value null (notified and in polls), with broadcasts each second. Spec: the last value is null, which B1 ignores, so it goes stale. Mutant: stays at 18 and heats.'
  edits:
  - file: heating/core/gateway.py
    find: '        if isinstance(status, dict) and "value" in status:

      '
    replace: '        if isinstance(status, dict) and status.get("value") is not None:

      '
- id: outdated-reading-raises-implausible
  fault: With seen_field, a reading that is stale already or out of order is still checked for plausibility.
  clauses:
  - MS3
  witness: 'seen_field. A current 18, then an 85 seen nine days ago. Spec: ignored before B2 looks at it, no fault. Mutant: raises sensor_implausible (and a floor probe would switch its zone off).'
  edits:
  - file: heating/core/sensor.py
    find: '        at_wall = min(seen_wall, now.wall)

      '
    replace: "        if is_number(value) and not is_plausible(value):\n            self.implausible = True\n            return\n        at_wall = min(seen_wall, now.wall)\n"
- id: min-off-counts-from-last-relay
  fault: The switch off is taken to be when all of the zone's relays are confirmed off, so a late relay restarts min_off.
  clauses:
  - SR2
  witness: 'Two relays on two devices, min_off 6s, heating. One device falls silent, reading 22 and then 18; the device answers again 3 s later. Spec: heats again 6 s after the first relay went off. Mutant: 6 s after the late one did.'
  edits:
  - file: heating/core/demand.py
    find: '        if self._awaits_switch and any(relay.is_settled(self.on) for relay in self._relays):

      '
    replace: "        # A zone is on when any relay is, and off when all are.\n        enough = any if self.on else all\n        if self._awaits_switch and enough(relay.is_settled(self.on) for relay in self._relays):\n"
- id: reset-stops-at-first-tripped-relay
  fault: The reset command ends only the pause of the zone's first tripped relay.
  clauses:
  - TR4
  - SR1
  witness: 'A cold zone with two relays, both tripped, trip_pause 15m; `trip` on set/reset. Spec: both are closed at once. Mutant: the second stays in its pause.'
  edits:
  - file: heating/core/commands.py
    find: '        relay.reset_trip(now)

      '
    replace: "        was_paused = relay.trip.is_paused(now)\n        relay.reset_trip(now)\n        if was_paused:\n            break\n"
- id: zone-shows-unknown-before-offline
  fault: A zone with one unknown and one offline relay shows unknown.
  clauses:
  - SR3
  witness: 'Two relays on two devices; one goes offline and the other stops answering. Spec: the zone''s relay is offline. Mutant: unknown.'
  edits:
  - file: heating/core/status.py
    find: '_RELAY_ORDER = ("offline", "unknown", "on", "off")

      '
    replace: '_RELAY_ORDER = ("unknown", "offline", "on", "off")

      '
- id: recovered-trip-count-lost-at-restart
  fault: A stored trip entry with no faults is not restored, so a restart forgets how many pauses there were in a row.
  clauses:
  - TR6
  - TR2
  witness: 'trip_pause 2s. A trip, the pause, recovery (faults [], count 1), SIGKILL, restart, another trip. Spec: a pause of 4 s, count 2. Mutant: 2 s, count 1.'
  edits:
  - file: heating/core/persistence.py
    find: '    if is_whole(count) and count >= 0 and is_number(until):

      '
    replace: '    if faults and is_whole(count) and count >= 0 and is_number(until):

      '
- id: reset-after-pause-keeps-count
  fault: The reset command does nothing once the pause is over, so the next trip is not counted as a first one.
  clauses:
  - TR4
  witness: 'trip_pause 2s. A trip, the pause, recovery, then `trip` on set/reset, then another trip. Spec: count 1, a pause of 2 s. Mutant: count 2, 4 s.'
  edits:
  - file: heating/core/trip.py
    find: "        if self.pause is not None:\n            self.pause = Pause(0,"
    replace: "        if self.is_paused(now):\n            self.pause = Pause(0,"
- id: no-trip-check-after-reconnection
  fault: After a reconnection to the broker the relays are set but not asked for their state until the next regular poll.
  clauses:
  - TR5
  witness: 'poll_interval 1m, a heating zone. The relay trips while the broker is away. Spec: asked within 2 s of the new online, and the fault shows. Mutant: only Switch.Set is sent, and no fault shows until the next poll.'
  edits:
  - file: heating/core/relay.py
    find: "        self._last_switch = None\n        self._poll_at = LONG_AGO\n"
    replace: '        self._last_switch = None

      '
- id: open-after-stale-waits-for-delay-again
  fault: An open that comes while the window is stale is taken for a new opening, which waits for the delay again.
  clauses:
  - WT2
  - WT1
  witness: 'delay 3s, stale_after 5s, cold zone. Open, silence for 6 s, open again. Spec: off at once. Mutant: heats for another 3 s.'
  edits:
  - file: heating/core/window.py
    find: '            elif not message.retained:  # The broker repeats that one on every connection.

      '
    replace: "            elif not message.retained:  # The broker repeats that one on every connection.\n                if self.is_stale(now):\n                    self._open_since = now.steady\n"
- id: retained-open-restarts-running-delay
  fault: A retained open that the broker sends again while the delay is still running starts the delay afresh.
  clauses:
  - WT1
  witness: 'delay 8s, cold zone. A retained open; after 4 s the connection is cut and the broker sends it again. Spec: off 8 s after the first. Mutant: off 8 s after the reconnection.'
  edits:
  - file: heating/core/window.py
    find: '            if self._open_since is None:

      '
    replace: "            is_pending = self._open_since is not None and (\n                now.steady - self._open_since < self.config.delay\n            )\n            if self._open_since is None or (message.retained and is_pending):\n"
