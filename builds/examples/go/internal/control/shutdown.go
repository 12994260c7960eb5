package control

import (
	"slices"
	"time"

	"heating/internal/clock"
)

// stopPatience is how long, in real time, a stop waits for relays that do not confirm.
const stopPatience = 3 * time.Second

// shutdown has the deadlines of a stop, on the steady clock (E8, H8).
type shutdown struct {
	patienceEnd time.Time // if no valve is held
	overrunEnd  time.Time // once one has been
	held        bool
}

// Stop ends every zone's call for good. Go on stepping until Stopped.
func (c *Controller) Stop(now clock.Instant) {
	if c.shutdown != nil {
		return
	}
	c.shutdown = &shutdown{patienceEnd: now.Steady.Add(now.Scale(stopPatience))}
	if c.boiler != nil {
		c.shutdown.overrunEnd = c.shutdown.patienceEnd.Add(c.boiler.cfg.Overrun)
	}
}

// Stopped tells whether, after Stop, every relay is off or has to be left to its timer.
func (c *Controller) Stopped(now clock.Instant) bool {
	s := c.shutdown
	if s == nil {
		return false
	}
	atRest := !slices.ContainsFunc(c.zones, func(z *zone) bool { return !z.relay.AtRest() })
	if c.boiler != nil {
		atRest = atRest && c.boiler.relay.AtRest()
		s.held = s.held || c.boiler.holding()
	}
	if s.held {
		return atRest || now.Reached(s.overrunEnd)
	}
	return atRest || now.Reached(s.patienceEnd)
}
