package control

import (
	"log"
	"slices"
	"time"

	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/shelly"
)

// boiler sequences the boiler's relay and the zones' valves (section H).
type boiler struct {
	cfg    config.Boiler
	relay  *shelly.Relay
	valves []*valve

	timer        time.Duration // the boiler's usual toggle_after
	longestTimer time.Duration // of any valve
	connectedAt  time.Time
}

type valve struct {
	*zone
	held       bool
	wasCalling bool
	adopted    bool // H7 has been applied to it on this connection
}

func newBoiler(cfg config.Boiler, hub *shelly.Hub, zones []*zone) *boiler {
	b := &boiler{cfg: cfg}
	shortestTimer, pollInterval := zones[0].cfg.RelayTimer, zones[0].cfg.PollInterval
	for _, z := range zones {
		b.valves = append(b.valves, &valve{zone: z})
		b.longestTimer = max(b.longestTimer, z.cfg.RelayTimer)
		shortestTimer = min(shortestTimer, z.cfg.RelayTimer)
		pollInterval = min(pollInterval, z.cfg.PollInterval)
	}
	b.timer = shortestTimer*6/10 - cfg.Overrun
	b.relay = hub.AddRelay(cfg.Relay, b.timer, pollInterval)
	return b
}

func (b *boiler) connect(now clock.Instant) {
	b.connectedAt = now.Steady
	for _, v := range b.valves {
		v.adopted = false
	}
}

// step follows the zones' decisions.
func (b *boiler) step(now clock.Instant) {
	demand := slices.ContainsFunc(b.valves, func(v *valve) bool { return v.calling && b.usable(now, v) })
	// Heat may be left in the boiler, and no calling zone takes it.
	needsOutlet := !demand && !b.relay.OffFor(now, b.cfg.Overrun)
	for _, v := range b.valves {
		b.updateHold(now, v, needsOutlet)
		if v.held && !v.calling {
			v.relay.KeepOn()
		} else {
			v.relay.Want(now, v.calling)
		}
		v.relay.BlockOff(b.tooEarlyToClose(now, v, needsOutlet))
	}

	on := b.shouldRun(now, demand)
	if on != b.relay.Wanted() {
		log.Printf("boiler: wanted on %t", on)
	}
	b.relay.Want(now, on)
	if on {
		b.relay.LimitTimer(now, b.timer, b.latestTimerEnd(now))
	}
}

func (b *boiler) ready(now clock.Instant, v *valve) bool {
	return v.relay.OnFor(now, b.cfg.ValveTravel)
}

// usable tells whether the boiler may run on a valve: it is ready, and its own timer leaves room
// for the boiler's and the overrun (H6). The room runs out only if its renewals keep failing.
func (b *boiler) usable(now clock.Instant, v *valve) bool {
	return b.ready(now, v) && v.relay.TimerEnd().After(now.Steady.Add(b.cfg.Overrun+b.timer/4))
}

// updateHold is H3, and the hold of H7.
func (b *boiler) updateHold(now clock.Instant, v *valve, needsOutlet bool) {
	if v.wasCalling && !v.calling && b.ready(now, v) {
		v.held = true
	}
	if !v.adopted && b.relay.Found() == shelly.On && v.relay.Found() != shelly.Unknown {
		v.adopted = true
		v.held = v.held || (v.relay.Found() == shelly.On && v.relay.State() == shelly.On)
	}
	v.held = v.held && needsOutlet
	v.wasCalling = v.calling
}

// tooEarlyToClose is true until it is known whether H7 holds the valve.
func (b *boiler) tooEarlyToClose(now clock.Instant, v *valve, needsOutlet bool) bool {
	if b.relay.Found() == shelly.Unknown {
		return !now.Reached(b.connectedAt.Add(b.longestTimer))
	}
	return b.relay.Found() == shelly.On && !v.adopted && needsOutlet
}

// shouldRun applies the boiler's minimum times (H5).
func (b *boiler) shouldRun(now clock.Instant, demand bool) bool {
	if !b.relay.Wanted() {
		return demand && !b.relay.WithinMinimum(now, false, b.cfg.MinOff)
	}
	takesHeat := func(v *valve) bool { return v.held && v.reason.byHysteresis() && b.usable(now, v) }
	return demand || (b.relay.WithinMinimum(now, true, b.cfg.MinOn) && slices.ContainsFunc(b.valves, takesHeat))
}

// latestTimerEnd is the overrun before the last open valve would close by itself (H6).
func (b *boiler) latestTimerEnd(now clock.Instant) time.Time {
	var last time.Time
	for _, v := range b.valves {
		if end := v.relay.TimerEnd(); v.relay.Wanted() && b.ready(now, v) && end.After(last) {
			last = end
		}
	}
	return last.Add(-b.cfg.Overrun)
}

func (b *boiler) holding() bool {
	return slices.ContainsFunc(b.valves, func(v *valve) bool { return v.held })
}
