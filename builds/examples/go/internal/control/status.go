package control

import (
	"slices"

	"heating/internal/celsius"
	"heating/internal/clock"
	"heating/internal/shelly"
)

// Status is the status document.
type Status struct {
	Zones  []ZoneStatus  `json:"zones"`
	Boiler *BoilerStatus `json:"boiler"`
}

// ZoneStatus is a zone's object in the status document, and the payload of its state topic.
type ZoneStatus struct {
	Name        string        `json:"name"`
	Temperature *celsius.Temp `json:"temperature"`
	Target      celsius.Temp  `json:"target"`
	Heating     bool          `json:"heating"`
	Relay       string        `json:"relay"`
	Reason      reason        `json:"reason"`
	Faults      faults        `json:"faults"`
	Mode        mode          `json:"mode"`
	Override    *override     `json:"override"`
}

// BoilerStatus is the boiler's object in the status document.
type BoilerStatus struct {
	Relay  string `json:"relay"`
	Faults faults `json:"faults"`
}

type faults []string

func (f *faults) add(code string, holds bool) {
	if holds {
		*f = append(*f, code)
	}
}

// Status describes the house as of the last Step.
func (c *Controller) Status(now clock.Instant) Status {
	var status Status
	for _, z := range c.zones {
		status.Zones = append(status.Zones, c.zoneStatus(now, z))
	}
	if b := c.boiler; b != nil {
		status.Boiler = &BoilerStatus{Relay: b.relay.State().String(), Faults: c.relayFaults(b.relay)}
	}
	return status
}

func (c *Controller) zoneStatus(now clock.Instant, z *zone) ZoneStatus {
	f := c.relayFaults(z.relay)
	f.add("no_temperature", z.temperature == nil)
	f.add("sensor_stale", slices.ContainsFunc(z.sensors, func(s *sensor) bool { return s.stale(now) }))
	f.add("sensor_implausible", slices.ContainsFunc(z.sensors, func(s *sensor) bool { return s.implausible }))
	f.add("over_temperature", z.tooHot)
	f.add("frost", z.frost)
	f.add("max_on", z.resting(now))
	return ZoneStatus{
		Name:        z.cfg.Name,
		Temperature: z.temperature,
		Target:      z.target,
		Heating:     z.calling,
		Relay:       z.relay.State().String(),
		Reason:      z.reason,
		Faults:      f,
		Mode:        z.mode,
		Override:    z.override,
	}
}

func (c *Controller) relayFaults(r *shelly.Relay) faults {
	f := faults{}
	f.add("relay_offline", r.DeviceOffline())
	f.add("relay_unresponsive", r.Unresponsive())
	f.add("broker_disconnected", !c.connected())
	return f
}
