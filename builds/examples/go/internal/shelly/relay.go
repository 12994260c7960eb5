package shelly

import (
	"time"

	"heating/internal/clock"
	"heating/internal/pace"
)

// State is what is known of a relay.
type State int

// The states of a relay.
const (
	Unknown State = iota
	Off
	On
	Offline
)

func (s State) String() string { return [...]string{"unknown", "off", "on", "offline"}[s] }

// Relay is one switch. Its user says what is wanted; the hub makes it so.
type Relay struct {
	device       *device
	channel      int
	timer        time.Duration
	pollInterval time.Duration

	wanted     bool
	offBlocked bool
	switches   switchLog

	state   State     // Unknown, Off or On
	found   State     // the first state confirmed on this connection
	onSince time.Time // while state is On
	runs    runLog

	set, get     exchange
	setLimit     pace.Limiter
	changeUnsent bool // no Switch.Set has gone out since wanted changed
	suspect      bool // a request went unanswered; after one more the state is unknown
	polledAt     time.Time
	renewAt      time.Time // zero unless an "on" has gone out
	timerEnd     time.Time // of the last "on" that succeeded
	sentTimerEnd time.Time // of the last "on" that was sent

	lastAnswered, lastOff int64 // request ids
}

// Want sets the wanted state. A change leads to a switch, from which minimum times count.
func (r *Relay) Want(now clock.Instant, on bool) {
	if r.switches.wanted != on {
		r.switches.change(now, r.device.reachable())
		r.set.restart()
	}
	r.setWanted(on)
}

// KeepOn wants the relay on without making that a switch: it is for a valve that is held.
func (r *Relay) KeepOn() { r.setWanted(true) }

func (r *Relay) setWanted(on bool) {
	if r.wanted != on {
		r.wanted, r.changeUnsent, r.renewAt = on, true, time.Time{}
		r.set.restart()
	}
}

// BlockOff keeps any "off" from being sent for as long as blocked is true.
func (r *Relay) BlockOff(blocked bool) { r.offBlocked = blocked }

// LimitTimer sets the timer for the next "on" so that it ends by latest, and has a running
// timer replaced if it would end later.
func (r *Relay) LimitTimer(now clock.Instant, timer time.Duration, latest time.Time) {
	r.timer = min(timer, latest.Sub(now.Steady))
	if r.sentTimerEnd.After(latest) {
		r.set.restart()
	}
}

// Wanted tells whether the relay is wanted on.
func (r *Relay) Wanted() bool { return r.wanted }

// State is the relay's state as the status shows it.
func (r *Relay) State() State {
	if r.device.hub.connected && r.device.offline {
		return Offline
	}
	return r.state
}

// Found is the first state that was confirmed on this connection, or Unknown.
func (r *Relay) Found() State { return r.found }

// DeviceOffline is the condition of A4.
func (r *Relay) DeviceOffline() bool { return r.device.offline }

// Unresponsive is the condition of A5.
func (r *Relay) Unresponsive() bool { return r.set.failed || r.get.failed }

// OnFor tells whether the relay has been confirmed on for d without a break.
func (r *Relay) OnFor(now clock.Instant, d time.Duration) bool {
	return r.state == On && now.Reached(r.onSince.Add(d))
}

// OffFor tells whether the relay has never been on, or has surely been off for d.
func (r *Relay) OffFor(now clock.Instant, d time.Duration) bool { return r.runs.offFor(now, d) }

// TimerEnd is the earliest moment at which the device's timer switches off. It is zero if no
// timer is known to run.
func (r *Relay) TimerEnd() time.Time { return r.timerEnd }

// WithinMinimum tells whether a minimum time d for the given state is still running.
func (r *Relay) WithinMinimum(now clock.Instant, on bool, d time.Duration) bool {
	return r.switches.withinMinimum(now, on, d, r.device.reachable())
}

// AtRest tells whether the relay is off, or nothing more can be done to make it so.
func (r *Relay) AtRest() bool {
	if r.State() == Offline {
		return !r.wanted && !r.changeUnsent
	}
	return !r.wanted && r.state == Off && !r.set.due
}

// confirm takes the state that the device has told (A3).
func (r *Relay) confirm(now clock.Instant, on bool) {
	if on && r.state != On {
		r.onSince = now.Steady
	}
	if on {
		r.state = On
	} else {
		r.state, r.timerEnd = Off, time.Time{}
	}
	if r.found == Unknown {
		r.found = r.state
	}
	if on != r.wanted {
		r.set.due = true
	}
	r.switches.confirm(now, on)
	r.runs.confirm(now, on)
}

// distrustTimer has a new "on" sent if one is wanted, since the timer may be gone (E3).
func (r *Relay) distrustTimer() {
	if r.wanted {
		r.set.restart()
	}
}

func (r *Relay) loseContact() {
	r.state, r.suspect = Unknown, false
	r.set.abandon()
	r.get.abandon()
}

func (r *Relay) relearn() {
	r.loseContact()
	r.get.restart()
	r.distrustTimer()
}
