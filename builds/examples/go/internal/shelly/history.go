package shelly

import (
	"time"

	"heating/internal/clock"
)

// switchGrace is how long, in real time, a switch that is not confirmed counts as under way.
const switchGrace = 3 * time.Second

// switchLog knows a relay's last switch: its first confirmation in a newly wanted state (C3).
type switchLog struct {
	wanted  bool
	pending bool      // wanted is not confirmed yet
	askedAt time.Time // real; zero if the pending change could not be asked for yet
	lastTo  bool
	lastAt  time.Time
}

// change flips the wanted state. Taking back a change that never came about is no switch.
func (s *switchLog) change(now clock.Instant, reachable bool) {
	underWay := s.underWay(now, reachable)
	s.wanted = !s.wanted
	s.pending = underWay || s.wanted != s.lastTo
	s.askedAt = time.Time{}
	if reachable {
		s.askedAt = now.Real
	}
}

func (s *switchLog) requested(now clock.Instant) {
	if s.askedAt.IsZero() {
		s.askedAt = now.Real
	}
}

func (s *switchLog) confirm(now clock.Instant, on bool) {
	if s.pending && on == s.wanted {
		s.pending, s.lastTo, s.lastAt = false, on, now.Steady
	}
}

func (s *switchLog) underWay(now clock.Instant, reachable bool) bool {
	return s.pending && reachable && now.Real.Before(s.askedAt.Add(switchGrace))
}

// withinMinimum also covers a switch under way, or a quick reading could cut the minimum short.
func (s *switchLog) withinMinimum(now clock.Instant, on bool, d time.Duration, reachable bool) bool {
	if d > 0 && s.wanted == on && s.underWay(now, reachable) {
		return true
	}
	return s.lastTo == on && !now.Reached(s.lastAt.Add(d))
}

// runLog knows when a relay was last on, or may have been, whoever switched it (H3).
type runLog struct {
	on    bool      // as last confirmed
	offAt time.Time // when it was confirmed off after being on
	// The last "on" without a reply, and the one before it: they may have been obeyed.
	doubt, earlierDoubt *request
}

func (l *runLog) confirm(now clock.Instant, on bool) {
	if l.on && !on {
		l.offAt = now.Steady
	}
	l.on = on
}

func (l *runLog) sentOn(req *request) { l.doubt, l.earlierDoubt = req, l.doubt }

func (l *runLog) refused(req *request) {
	if l.doubt == req {
		l.doubt, l.earlierDoubt = l.earlierDoubt, nil
	}
}

// succeeded ends the doubt about an earlier "on": the relay may have been on until now.
func (l *runLog) succeeded(now clock.Instant, req *request) {
	if l.doubt != nil && req.ID >= l.doubt.ID {
		l.doubt, l.earlierDoubt, l.offAt = nil, nil, now.Steady
	}
}

func (l *runLog) offFor(now clock.Instant, d time.Duration) bool {
	if l.doubt != nil && !now.Reached(l.doubt.timerEnd.Add(d)) {
		return false
	}
	return !l.on && now.Reached(l.offAt.Add(d))
}
