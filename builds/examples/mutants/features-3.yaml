version: 1
mutants:
- id: floor-staleness-capped-by-defaults-not-zone
  fault: The floor probe's default stale_after is capped by the stale_after of `defaults` instead of the zone's own.
  clauses:
  - FL1
  - FL3
  witness: A zone sets stale_after 2s itself, `defaults` has none, and its floor (max 27) has no stale_after. Air 18 is repeated every half second and floor 24 is sent once. The probe must go stale after 2 s, and the zone go off with no_floor_temperature. The mutant keeps the probe fresh for 15 minutes and goes on heating.
  edits:
  - file: heating/config/zones.py
    find: _read_floor(section.section("floor"), settings, sensors)
    replace: _read_floor(section.section("floor"), defaults, sensors)
- id: floor-rise-leaves-old-downward-jump-pending
  fault: An upward jump of the probe is accepted by a shortcut that does not forget an earlier ignored downward jump, so the next single downward glitch counts as confirmed.
  clauses:
  - FL4
  - FL1
  witness: Floor max 27, jump_confirm 1s, air 18. The probe sends 20, then a single 0 (ignored), then 35 (accepted, zone off). Two seconds later it sends a single 0. That is the first jump since the accepted 35, so it must be ignored and the zone stay off. The mutant accepts it, shows floor_temperature 0 and heats the hot floor.
  edits:
  - file: heating/core/sensor.py
    find: "        if self._is_jump(value, now):\n"
    replace: "        last = self._fresh_reading(now)\n        if self._trusts_rises and last is not None:\n            if hundredths(value) - hundredths(last.value) > self._settings.max_jump:\n                self.reading = Reading(value, now.steady_at(at_wall), at_wall)\n                self.implausible = False\n                return\n        if self._is_jump(value, now):\n"
- id: floor-stays-hot-across-missing-temperature
  fault: The hot condition of the floor is only updated while there is a floor temperature, so it does not end when there is none.
  clauses:
  - FL2
  witness: Floor max 27, release_band 1, air 18. The probe sends 31, then goes stale (or sends 85), then sends 26.5. The hot condition ended when there was no floor temperature, and 26.5 is not above 27, so the zone must heat. The mutant stays off with floor_limit until 26.
  edits:
  - file: heating/core/zone.py
    find: "        self._floor_hot = floor is not None and floor > self.config.floor.limit - band\n"
    replace: "        if floor is not None:\n            self._floor_hot = floor > self.config.floor.limit - band\n"
- id: direct-zone-exempt-only-with-own-timer
  fault: A direct zone is exempt from F4 only if it sets relay_timer itself; a short timer that it inherits from `defaults` is still refused.
  clauses:
  - DH1
  witness: A boiler with overrun 2s, defaults.relay_timer 3s, a valve zone with its own relay_timer 12s, and a zone with boiler false that inherits the 3s. F4 applies as if the direct zone were not there, so Validate must exit 0. The mutant reports relay_timer and refuses this config.
  edits:
  - file: heating/config/zones.py
    find: "    if boiler and not direct:\n"
    replace: "    if boiler and not (direct and \"relay_timer\" in section):\n"
- id: direct-zone-waits-while-boiler-relay-offline
  fault: The guard that sends no new heat while the boiler's device is offline is applied to direct zones.
  clauses:
  - DH2
  witness: A boiler, a valve zone and a direct zone. The boiler's device publishes online false and answers nothing. Then the direct zone reads 18. Its relay is wanted on exactly while it calls, so it must go on at once. The mutant shows heating true but sends no on, and no renewal, until the boiler's device is back.
  edits:
  - file: heating/core/controller.py
    find: "            if zone.config.direct:\n                for relay in zone.relays:\n                    relay.drive(zone.calls, zone.config.settings.relay_timer, now)\n"
    replace: "            if zone.config.direct:\n                boiler = self._house.boiler\n                no_heat = boiler is not None and boiler.relay.offline\n                wanted = None if zone.calls and no_heat else zone.calls\n                for relay in zone.relays:\n                    relay.drive(wanted, zone.config.settings.relay_timer, now)\n"
- id: inverted-carries-over-to-next-listed-relay
  fault: In a zone's list of relays, one without the key `inverted` takes the value of the relay before it.
  clauses:
  - IV1
  - SR1
  witness: 'With a boiler, a zone has the relays [a:0 with inverted true, b:0 without the key]. At 18, a must get on false with a timer and b must get on true with a timer. The mutant treats b as inverted too: it gets on true without a timer while the zone is idle, and on false with a timer when it calls.'
  edits:
  - file: heating/config/relays.py
    find: "        for section in sections:\n            inverted = section.get(\"inverted\", kinds.BOOLEAN, False)\n"
    replace: "        inverted = False\n        for section in sections:\n            inverted = section.get(\"inverted\", kinds.BOOLEAN, inverted)\n"
- id: inverted-false-refused-where-true-is
  fault: The key `inverted` is refused by its presence, not its value, in zones that may not be inverted.
  clauses:
  - IV3
  witness: 'A config without a boiler (or a zone with a floor, or a direct zone) has `inverted: false` on a zone''s relay. Only true is refused there, so Validate must exit 0. The mutant reports inverted.'
  edits:
  - file: heating/config/relays.py
    find: '            if inverted and not may_invert:'
    replace: '            if "inverted" in section and not may_invert:'
- id: inverted-valve-renewed-during-trip-pause
  fault: During a trip's pause only requests with on true are withheld, so a calling zone's inverted valve still gets its timed on false.
  clauses:
  - TR2
  - IV2
  witness: With a boiler, trip_pause 30s and relay_timer 12s, a cold zone's inverted relay reports errors [overtemp] with output false. During the pause it may only get on false with no timer. The mutant goes on renewing with on false and toggle_after 12, which would close the relay onto its fault if the controller died.
  edits:
  - file: heating/core/relay.py
    find: "        if self.trip.is_paused(now):\n            # No timer:"
    replace: "        if self.trip.is_paused(now) and not (wanted and self.config.inverted):\n            # No timer:"
- id: state-topic-ignores-change-in-relays-only
  fault: The check for a changed zone object leaves out `relays`, so a change that shows only there is not published.
  clauses:
  - SR3
  - I5
  witness: A cold zone heats with two relays on two devices. The first device goes offline, and the state topic shows it. Then the second goes offline too. The zone's relay and faults stay as they are, but the second item of relays must become offline on B/Z/state within a second. The mutant publishes nothing, so the retained state differs from Status.
  edits:
  - file: heating/core/publisher.py
    find: "        if document == last_document:\n"
    replace: "        if all(document[key] == last_document[key] for key in document if key != \"relays\"):\n"
- id: min-off-restarts-when-last-relay-goes-off
  fault: A zone's switch on counts from its first relay, but its switch off counts from when the last one is confirmed off.
  clauses:
  - SR2
  witness: A zone has two relays and min_off 6s, and heats. One device falls silent, and the zone reads 22, so the other relay goes off. Three seconds later the silent device answers again and goes off. The zone reads 18. It must heat again 6 s after the first relay went off. The mutant restarts min_off when the second catches up, and heats some 3 s late.
  edits:
  - file: heating/core/demand.py
    find: "        if self._awaits_switch and any(relay.is_settled(self.on) for relay in self._relays):\n"
    replace: "        enough = any if self.on else all\n        if self._awaits_switch and enough(relay.is_settled(self.on) for relay in self._relays):\n"
- id: failed-request-of-one-valve-voids-its-siblings
  fault: A failed Switch.Set to any relay of a zone makes the timers of all that zone's valves count as unconfirmed.
  clauses:
  - SR4
  - SR1
  witness: With a boiler, a cold zone has two relays on two devices, and the boiler runs. One device falls silent without going offline (or answers with errors), so its next renewal fails. The other valve is ready and renewed, so the boiler must run on without a break. The mutant switches the boiler off and keeps it off.
  edits:
  - file: heating/core/valve.py
    find: "        return LONG_AGO if timer_end is None or self.relay.switch_failed else timer_end\n"
    replace: "        failed = any(relay.switch_failed for relay in self.zone.relays)\n        return LONG_AGO if timer_end is None or failed else timer_end\n"
- id: full-status-without-component-wipes-last-value
  fault: A NotifyFullStatus that lacks the bthomesensor component erases the sensor's last value.
  clauses:
  - MS4
  - MS5
  witness: A bthome sensor with stale_after 3s and poll_interval 1m notifies 18, and its device broadcasts every second. The gateway sends a NotifyFullStatus without any bthome component, which the spec allows. The last value is still 18, so the broadcasts must keep the zone fresh. The mutant has no value until the next poll, so the zone goes stale and off.
  edits:
  - file: heating/core/gateway.py
    find: "            self.remember(key, components.get(key), now)\n"
    replace: "            self._last_values[key] = dig(components, key, \"value\")\n"
- id: known-objects-not-asked-again-after-time-out
  fault: A GetKnownObjects request counts as waiting until a reply comes, so one that is lost is never made again.
  clauses:
  - MS5
  witness: A controller starts in a steady room, where BTHomeSensor.GetStatus gives 18. The first BTHomeDevice.GetKnownObjects gets no reply; later ones would be answered. At a broadcast after the time-out the controller must ask again, and have its temperature by the one after. The mutant never asks again, and the zone has no temperature.
  edits:
  - file: heating/core/gateway.py
    find: self._rpc.is_waiting(self._questions.get(device))
    replace: device in self._questions
  - file: heating/core/gateway.py
    find: "        objects = dig(outcome.result, \"objects\")\n"
    replace: "        if not outcome.timed_out:\n            self._questions.pop(device, None)\n        objects = dig(outcome.result, \"objects\")\n"
- id: seen-time-equal-to-last-is-ignored
  fault: A reading whose seen time equals that of the last accepted one is dropped as a repeat, even if its value differs.
  clauses:
  - MS3
  witness: A plain sensor has field t and seen_field seen. It sends 22 seen one second ago, and then 18 with the same seen time, as a bridge with whole seconds does. Only a time before the last accepted one is ignored, so the zone must show 18 and heat. The mutant stays at 22.
  edits:
  - file: heating/core/sensor.py
    find: at_wall >= last.at_wall
    replace: at_wall > last.at_wall
- id: retained-reopening-keeps-old-silence-time
  fault: A retained open refreshes a window only if it has never said open before, even when it last said closed.
  clauses:
  - WT2
  witness: A window has stale_after 3s, in a cold zone. It says open, then closed. Four seconds later it opens while the controller is disconnected, so the open arrives retained on the next connection. That differs from what it last said, so the zone must go off with window_open for 3 s. The mutant counts from the first opening, shows window_stale at once and goes on heating.
  edits:
  - file: heating/core/window.py
    find: "                self._open_since = self._said_open_at = now.steady\n            elif not message.retained:  # The broker repeats that one on every connection.\n"
    replace: "                self._open_since = now.steady\n            # The broker repeats a retained one on every connection.\n            if not message.retained or self._said_open_at == LONG_AGO:\n"
- id: open-after-stale-waits-for-delay-again
  fault: A live open that reaches a stale window is taken for a new opening, so the delay runs again.
  clauses:
  - WT2
  - WT1
  witness: A window has delay 2s and stale_after 4s, in a cold zone. It says open, falls silent and goes stale, and the zone heats. It says open again. The zone must go off at once with window_open. The mutant heats for another 2 s.
  edits:
  - file: heating/core/window.py
    find: "            if self._open_since is None:\n"
    replace: "            if self._open_since is None or (self.is_stale(now) and not message.retained):\n"
- id: further-trip-fault-not-written-to-state-file
  fault: The snapshot shares the trip's live list of faults, so a fault that is added later looks already saved and is not written.
  clauses:
  - TR6
  witness: With trip_pause 30s, a relay reports [overpower], and the state file shows it. A second later it reports [overpower, overtemp], and no reading or command follows. Within a second the file's entry must list trip_overtemp too. The mutant shows it in Status but leaves the file with trip_overpower only, until something else changes.
  edits:
  - file: heating/core/persistence.py
    find: '"faults": list(relay.trip.faults),'
    replace: '"faults": relay.trip.faults,'
- id: reset-skips-relay-that-has-recovered
  fault: The reset command does nothing for a relay that is no longer tripped, so its count of pauses stays.
  clauses:
  - TR4
  - TR6
  witness: With trip_pause 2s, a relay trips, its errors go, the pause ends and it heats again. Then trip is sent on B/Z/set/reset, and the relay trips once more. The state file's count must be 0 (or the entry gone) after the command, and the new pause must last 2 s. The mutant keeps count 1 and pauses for 4 s.
  edits:
  - file: heating/core/trip.py
    find: "        if self.pause is not None:\n            self.pause = Pause(0"
    replace: "        if self.faults:\n            self.pause = Pause(0"
- id: recovered-relay-forgets-count-on-restart
  fault: A stored trip entry with no faults is not restored, so a relay that had recovered loses its count of pauses at a restart.
  clauses:
  - TR6
  - TR2
  witness: With trip_pause 2s, a relay trips and recovers, so its entry has faults [] and count 1. The controller is killed and restarted, and the relay trips again well within trip_memory. That pause must last 4 s, with count 2. The mutant pauses for 2 s, with count 1.
  edits:
  - file: heating/core/persistence.py
    find: '    if is_whole(count) and count >= 0 and is_number(until):'
    replace: '    if faults and is_whole(count) and count >= 0 and is_number(until):'
- id: trip-ends-unreported-while-device-offline
  fault: When a relay's device goes offline its last report of errors is forgotten, so the trip ends with the pause although nothing reported none.
  clauses:
  - TR1
  witness: With trip_pause 2s, a relay reports [overtemp]. Its device then publishes online false and answers nothing, and the pause runs out. The last report was of errors, so the zone must go on listing trip_overtemp beside relay_offline. The mutant drops the fault at the pause's end, also in the state file.
  edits:
  - file: heating/core/relay.py
    find: "            self._lose_contact()\n            self.offline = True\n"
    replace: "            self._lose_contact()\n            self.trip.note_offline()\n            self.offline = True\n"
  - file: heating/core/trip.py
    find: "    def note_disconnected(self) -> None:\n"
    replace: "    def note_offline(self) -> None:\n        \"\"\"What an absent device last said is no longer known to hold.\"\"\"\n        self._errors_stand = False\n\n    def note_disconnected(self) -> None:\n"
