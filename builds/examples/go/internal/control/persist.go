package control

import (
	"log"
	"time"

	"heating/internal/celsius"
	"heating/internal/clock"
	"heating/internal/payload"
)

const (
	stateVersion  = 1
	reactionBound = time.Second
)

type savedState struct {
	Version int                  `json:"version"`
	Zones   map[string]savedZone `json:"zones"`
}

type savedZone struct {
	Mode     mode               `json:"mode"`
	Override *override          `json:"override"`
	Readings map[string]reading `json:"readings"`
}

// TakeUnsaved returns the new contents of the state file, or nil if nothing has changed since
// the last call.
func (c *Controller) TakeUnsaved() []byte {
	if !c.unsaved {
		return nil
	}
	c.unsaved = false
	state := savedState{Version: stateVersion, Zones: map[string]savedZone{}}
	for _, z := range c.zones {
		readings := map[string]reading{}
		for _, s := range z.sensors {
			if s.last != nil {
				readings[s.key()] = *s.last
			}
		}
		state.Zones[z.cfg.Name] = savedZone{Mode: z.mode, Override: z.override, Readings: readings}
	}
	return append(payload.Encode(state), '\n')
}

// restore takes over every valid part of a state file (G7 to G10).
func (c *Controller) restore(now clock.Instant, data []byte) {
	file := payload.Object(data)
	if version, _ := payload.Whole(file["version"]); version != stateVersion {
		if data != nil {
			log.Print("ignoring the state file: it is damaged or of another version")
		}
		return
	}
	zones := payload.Object(file["zones"])
	for _, z := range c.zones {
		z.restore(now, payload.Object(zones[z.cfg.Name]))
	}
}

func (z *zone) restore(now clock.Instant, saved payload.Fields) {
	if name, _ := payload.String(saved["mode"]); mode(name).valid() {
		z.mode = mode(name)
	}
	savedOverride := payload.Object(saved["override"])
	target, hasTarget := parseTarget(savedOverride["target"])
	untilMS, hasExpiry := payload.Whole(savedOverride["until_ms"])
	if hasTarget && hasExpiry {
		z.override = &override{Target: target, UntilMS: untilMS, expiry: now.SteadyAt(untilMS)}
	}
	readings := payload.Object(saved["readings"])
	for _, s := range z.sensors {
		s.restore(now, payload.Object(readings[s.key()]))
	}
}

func (s *sensor) restore(now clock.Instant, saved payload.Fields) {
	degrees, hasValue := payload.Number(saved["value"])
	atMS, hasTime := payload.Whole(saved["at_ms"])
	value, at := celsius.From(degrees), now.SteadyAt(atMS)
	if hasValue && hasTime && plausible(value) && at.Sub(now.Steady) <= now.Scale(reactionBound) {
		s.last, s.receivedAt = &reading{Value: value, AtMS: atMS}, at
	}
}
