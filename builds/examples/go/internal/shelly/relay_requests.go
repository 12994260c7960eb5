package shelly

import (
	"time"

	"heating/internal/clock"
	"heating/internal/payload"
)

// drive sends the relay's due requests. The question goes first, so that its answer is the
// state in which the relay was found.
func (r *Relay) drive(now clock.Instant) {
	if pollDue(now, r.polledAt, r.pollInterval) {
		r.get.due, r.get.retryAt = true, time.Time{}
	}
	if r.get.ready(now) {
		r.polledAt = now.Steady
		r.get.waiting = r.device.call(now, r, switchGetStatus, params{ID: r.channel})
	}
	if r.setDue(now) {
		r.sendSet(now)
	}
}

func (r *Relay) setDue(now clock.Instant) bool {
	renewal := !r.renewAt.IsZero() && now.Reached(r.renewAt)
	switch {
	case !r.wanted && r.offBlocked:
		return false
	case r.device.offline && r.wanted: // it may work all the same, so keep a running timer going
		return renewal && !now.Reached(r.timerEnd)
	case r.device.offline:
		return r.changeUnsent
	default:
		return renewal || (r.set.ready(now) && r.setLimit.Allow(now.Real))
	}
}

func (r *Relay) sendSet(now clock.Instant) {
	on := r.wanted
	p := params{ID: r.channel, On: &on}
	if on {
		p.ToggleAfter = r.timer.Seconds()
	}
	req := r.device.call(now, r, switchSet, p)
	r.set.waiting, r.changeUnsent = req, false
	r.switches.requested(now)
	if on {
		req.timerEnd = now.Steady.Add(r.timer)
		r.sentTimerEnd, r.renewAt = req.timerEnd, now.Steady.Add(r.timer/3)
		r.runs.sentOn(req)
	} else {
		r.lastOff, r.timerEnd, r.sentTimerEnd = req.ID, time.Time{}, time.Time{}
	}
}

func (r *Relay) exchangeOf(req *request) *exchange {
	if req.Method == switchSet {
		return &r.set
	}
	return &r.get
}

func (r *Relay) succeeded(now clock.Instant, req *request, result payload.Fields) {
	r.heard(req)
	r.exchangeOf(req).succeed(req)
	r.runs.succeeded(now, req)
	if req.Method == switchGetStatus {
		on, _ := payload.Bool(result["output"])
		r.confirm(now, on)
		return
	}
	r.get.failed = false
	if req.ID > r.lastOff {
		r.timerEnd = req.timerEnd
	}
	r.confirm(now, *req.Params.On)
}

func (r *Relay) refused(now clock.Instant, req *request) {
	r.heard(req)
	r.runs.refused(req)
	if !req.givenUp {
		r.fail(req, now.Real.Add(errorPause))
	}
}

// timedOut makes the state unknown at the second silence in a row, so that a single lost
// request does not stop the boiler.
func (r *Relay) timedOut(req *request) {
	r.fail(req, time.Time{})
	if r.suspect && req.ID > r.lastAnswered && r.state != Unknown {
		r.state = Unknown
		r.distrustTimer()
	}
}

func (r *Relay) heard(req *request) {
	r.suspect, r.lastAnswered = false, max(r.lastAnswered, req.ID)
}

func (r *Relay) fail(req *request, retryAt time.Time) {
	e := r.exchangeOf(req)
	if !r.device.offline {
		e.fail(req, retryAt)
		return
	}
	// An offline device is polled, but nothing is repeated (A5).
	e.abandon()
	r.get.due = false
}

// exchange is the progress of one kind of request for one relay.
type exchange struct {
	due           bool     // a request is needed, until one succeeds
	waiting       *request // the one that can meet that need
	failed        bool
	retryAt       time.Time // real
	lastSucceeded int64     // a request id
}

func (e *exchange) ready(now clock.Instant) bool {
	return e.due && e.waiting == nil && !now.Real.Before(e.retryAt)
}

// restart calls for a new request, whatever becomes of those already sent.
func (e *exchange) restart() { e.due, e.waiting, e.retryAt = true, nil, time.Time{} }

func (e *exchange) abandon() { e.waiting, e.failed, e.retryAt = nil, false, time.Time{} }

func (e *exchange) succeed(req *request) {
	e.failed, e.lastSucceeded = false, max(e.lastSucceeded, req.ID)
	if e.waiting == req {
		e.due, e.waiting = false, nil
	}
}

func (e *exchange) fail(req *request, retryAt time.Time) {
	if req.ID < e.lastSucceeded {
		return
	}
	e.due, e.failed = true, true
	if e.waiting == req {
		e.waiting, e.retryAt = nil, retryAt
	}
}
