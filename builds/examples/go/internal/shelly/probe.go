package shelly

import (
	"strconv"
	"time"

	"heating/internal/clock"
	"heating/internal/mqtt"
	"heating/internal/payload"
)

// Listener takes a live, finite reading in degrees Celsius.
type Listener func(now clock.Instant, degrees float64)

// probe is one temperature component, which several zones may share.
type probe struct {
	device    *device
	channel   int
	listeners []Listener
	pollers   []Listener // those that take replies too

	pollInterval time.Duration
	polledAt     time.Time
	waiting      bool
}

func (d *device) probe(channel int) *probe {
	for _, p := range d.probes {
		if p.channel == channel {
			return p
		}
	}
	p := &probe{device: d, channel: channel}
	d.probes = append(d.probes, p)
	d.hub.probes = append(d.hub.probes, p)
	d.hub.subscribe(d.prefix+"/status/"+p.component(), p.onStatus)
	return p
}

func (p *probe) component() string { return "temperature:" + strconv.Itoa(p.channel) }

func (p *probe) add(listener Listener, pollInterval time.Duration) {
	p.listeners = append(p.listeners, listener)
	if pollInterval == 0 {
		return
	}
	if len(p.pollers) == 0 || pollInterval < p.pollInterval {
		p.pollInterval = pollInterval
	}
	p.pollers = append(p.pollers, listener)
}

func (p *probe) onStatus(now clock.Instant, m mqtt.Message) {
	if !m.Retained {
		report(now, payload.Object(m.Payload), p.listeners)
	}
}

func (p *probe) relearn() { p.polledAt, p.waiting = time.Time{}, false }

func (p *probe) drive(now clock.Instant) {
	if len(p.pollers) > 0 && !p.waiting && pollDue(now, p.polledAt, p.pollInterval) {
		p.polledAt, p.waiting = now.Steady, true
		p.device.call(now, p, temperatureGetStatus, params{ID: p.channel})
	}
}

func (p *probe) succeeded(now clock.Instant, _ *request, result payload.Fields) {
	p.waiting = false
	report(now, result, p.pollers)
}

func (p *probe) refused(clock.Instant, *request) { p.waiting = false }

func (p *probe) timedOut(*request) { p.waiting = false }

func report(now clock.Instant, status payload.Fields, listeners []Listener) {
	if degrees, ok := payload.Number(status["tC"]); ok {
		for _, listener := range listeners {
			listener(now, degrees)
		}
	}
}
