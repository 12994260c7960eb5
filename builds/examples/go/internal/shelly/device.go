package shelly

import (
	"log"
	"strconv"

	"heating/internal/clock"
	"heating/internal/mqtt"
	"heating/internal/payload"
)

// device is whatever answers at one topic prefix.
type device struct {
	hub     *Hub
	prefix  string
	offline bool
	relays  []*Relay
	probes  []*probe
}

func (h *Hub) device(prefix string) *device {
	d := h.devices[prefix]
	if d == nil {
		d = &device{hub: h, prefix: prefix}
		h.devices[prefix] = d
		h.subscribe(prefix+"/online", d.onOnline)
		h.subscribe(prefix+"/events/rpc", d.onNotification)
	}
	return d
}

func (d *device) reachable() bool { return d.hub.connected && !d.offline }

func (d *device) onOnline(_ clock.Instant, m mqtt.Message) {
	online, ok := payload.Bool(m.Payload)
	switch {
	case !ok || len(d.relays) == 0: // sensors may sleep (A8)
	case online:
		d.markOnline()
	case !d.offline:
		log.Printf("device %s: offline", d.prefix)
		d.offline = true
		d.giveUpRequests()
		for _, r := range d.relays {
			r.loseContact()
		}
	}
}

func (d *device) onNotification(now clock.Instant, m mqtt.Message) {
	notification := payload.Object(m.Payload)
	kind, _ := payload.String(notification["method"])
	components := payload.Object(notification["params"])
	if m.Retained || components == nil {
		return
	}
	switch kind {
	case "NotifyEvent":
		d.markOnline()
	case "NotifyStatus":
		d.markOnline()
		d.takeStatus(now, components)
	case "NotifyFullStatus":
		d.markOnline()
		for _, r := range d.relays {
			r.distrustTimer()
		}
		d.takeStatus(now, components)
	}
}

func (d *device) takeStatus(now clock.Instant, components payload.Fields) {
	for _, r := range d.relays {
		status := payload.Object(components["switch:"+strconv.Itoa(r.channel)])
		if on, ok := payload.Bool(status["output"]); ok {
			r.confirm(now, on)
		}
	}
	for _, p := range d.probes {
		report(now, payload.Object(components[p.component()]), p.listeners)
	}
}

func (d *device) markOnline() {
	if d.offline {
		log.Printf("device %s: online", d.prefix)
		d.offline = false
		d.giveUpRequests()
		d.relearn()
	}
}

// relearn has everything asked for anew.
func (d *device) relearn() {
	for _, r := range d.relays {
		r.relearn()
	}
	for _, p := range d.probes {
		p.relearn()
	}
}

// giveUpRequests keeps what was sent so far from counting as a failure.
func (d *device) giveUpRequests() {
	for _, req := range d.hub.requests {
		if req.device == d {
			req.givenUp = true
		}
	}
	for _, p := range d.probes {
		p.waiting = false
	}
}

// checkRelays follows an unanswered request: it finds out whether the whole device is silent.
func (d *device) checkRelays() {
	for _, r := range d.relays {
		if !d.offline && !r.suspect {
			r.suspect, r.get.due = true, true
		}
	}
}
