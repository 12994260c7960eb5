// Package shelly talks to Shelly devices: it holds relays in their wanted state, and collects
// temperatures. It does no I/O of its own, and is not safe for concurrent use.
package shelly

import (
	"time"

	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/mqtt"
	"heating/internal/pace"
)

// Handler takes one received message.
type Handler func(now clock.Instant, m mqtt.Message)

// Hub is every Shelly device of the config.
type Hub struct {
	source    string
	publish   func(mqtt.Message)
	subscribe func(topic string, h Handler)

	connected bool
	devices   map[string]*device
	relays    []*Relay
	probes    []*probe
	requests  []*request // unanswered, oldest first
	lastID    int64
}

// NewHub makes a hub whose requests carry source as their src.
func NewHub(source string, publish func(mqtt.Message), subscribe func(string, Handler)) *Hub {
	h := &Hub{
		source:    source,
		publish:   publish,
		subscribe: subscribe,
		devices:   map[string]*device{},
		lastID:    firstRequestID,
	}
	subscribe(source+"/rpc", h.onReply)
	return h
}

// AddRelay puts a switch under the hub's control. It starts wanted off.
func (h *Hub) AddRelay(at config.Component, timer, pollInterval time.Duration) *Relay {
	d := h.device(at.Prefix)
	r := &Relay{device: d, channel: at.Channel, timer: timer, pollInterval: pollInterval}
	d.relays = append(d.relays, r)
	h.relays = append(h.relays, r)
	for _, each := range h.relays {
		each.setLimit = pace.Shared(len(h.relays))
	}
	return r
}

// AddSensor passes the readings of a temperature component to listener. With a pollInterval
// above zero, they are asked for as well.
func (h *Hub) AddSensor(at config.Component, pollInterval time.Duration, listener Listener) {
	h.device(at.Prefix).probe(at.Channel).add(listener, pollInterval)
}

// Connect starts afresh on a new connection to the broker (G2).
func (h *Hub) Connect() {
	h.connected = true
	for _, d := range h.devices {
		d.offline = false
		d.relearn()
	}
	for _, r := range h.relays {
		r.found = Unknown
	}
}

// Disconnect forgets whatever needs the broker to stay true.
func (h *Hub) Disconnect() {
	h.connected = false
	h.requests = nil
	for _, r := range h.relays {
		r.loseContact()
	}
}

// Expire fails the requests whose time is up. Call it before deciding what is wanted.
func (h *Hub) Expire(now clock.Instant) {
	for len(h.requests) > 0 && now.Real.Sub(h.requests[0].sent.Real) > lateReplyLimit {
		h.requests = h.requests[1:]
	}
	for _, req := range h.requests {
		if !req.givenUp && now.Real.Sub(req.sent.Real) >= rpcTimeout {
			req.givenUp = true
			req.owner.timedOut(req)
			req.device.checkRelays()
		}
	}
}

// Drive sends every request that is due. Call it after deciding what is wanted.
func (h *Hub) Drive(now clock.Instant) {
	if !h.connected {
		return
	}
	for _, r := range h.relays {
		r.drive(now)
	}
	for _, p := range h.probes {
		p.drive(now)
	}
}

// pollDue is true up to one tick early, so that polls are never further apart than interval.
func pollDue(now clock.Instant, last time.Time, interval time.Duration) bool {
	return now.Reached(last.Add(interval - now.Scale(clock.Tick)))
}
