package control

import (
	"log"
	"slices"
	"time"

	"heating/internal/celsius"
	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/pace"
	"heating/internal/shelly"
)

// reason names the rule that decides.
type reason string

const (
	reasonMaxOn           reason = "max_on"
	reasonFallback        reason = "fallback"
	reasonNoTemperature   reason = "no_temperature"
	reasonOverTemperature reason = "over_temperature"
	reasonFrost           reason = "frost"
	reasonModeOff         reason = "mode_off"
	reasonWindowOpen      reason = "window_open"
	reasonMinOn           reason = "min_on"
	reasonMinOff          reason = "min_off"
	reasonDemand          reason = "demand"
	reasonSatisfied       reason = "satisfied"
)

// byHysteresis tells whether the reason belongs to rule 5.
func (r reason) byHysteresis() bool {
	return r == reasonMinOn || r == reasonMinOff || r == reasonDemand || r == reasonSatisfied
}

type zone struct {
	cfg      config.Zone
	location *time.Location
	relay    *shelly.Relay
	sensors  []*sensor
	windows  []*window
	mode     mode
	override *override

	temperature   *celsius.Temp // nil without a fresh sensor
	blindSince    time.Time     // when it lost its temperature
	target        celsius.Temp
	tooHot, frost bool
	restUntil     time.Time

	calling      bool
	callingSince time.Time
	reason       reason

	published    *ZoneStatus
	publishLimit pace.Limiter
}

func (z *zone) step(now clock.Instant, stopping bool) {
	z.measure(now)
	z.target = z.targetInForce(now)
	if z.calling && now.Reached(z.callingSince.Add(z.cfg.MaxOn)) {
		z.restUntil = now.Steady.Add(z.cfg.MaxOnRest)
	}
	calling, why := false, reasonModeOff
	if !stopping {
		calling, why = z.decide(now)
	}
	if calling != z.calling {
		log.Printf("zone %s: heating %t, reason %s", z.cfg.Name, calling, why)
		z.callingSince = now.Steady
	}
	z.calling, z.reason = calling, why
}

// measure updates the temperature (B4) and the two limit conditions (E6, E7).
func (z *zone) measure(now clock.Instant) {
	sum, count := celsius.Temp(0), 0
	for _, s := range z.sensors {
		if s.fresh(now) {
			sum += s.last.Value
			count++
		}
	}
	if count == 0 {
		if z.temperature != nil {
			z.blindSince = now.Steady
		}
		z.temperature, z.tooHot, z.frost = nil, false, false
		return
	}
	t, cfg := celsius.Mean(sum, count), &z.cfg
	z.temperature = &t
	z.tooHot = t > cfg.MaxTemperature || (z.tooHot && t > cfg.MaxTemperature-cfg.ReleaseBand)
	z.frost = t < cfg.FrostTemperature || (z.frost && t < cfg.FrostTemperature+cfg.ReleaseBand)
}

// decide is the spec's table of precedence.
func (z *zone) decide(now clock.Instant) (calling bool, why reason) {
	switch {
	case z.resting(now):
		return false, reasonMaxOn
	case z.temperature == nil:
		return z.fallback(now)
	case z.tooHot:
		return false, reasonOverTemperature
	case z.frost:
		return true, reasonFrost
	case z.mode == modeOff:
		return false, reasonModeOff
	case slices.ContainsFunc(z.windows, func(w *window) bool { return w.open }):
		return false, reasonWindowOpen
	default:
		return z.hysteresis(now)
	}
}

func (z *zone) resting(now clock.Instant) bool { return !now.Reached(z.restUntil) }

func (z *zone) fallback(now clock.Instant) (calling bool, why reason) {
	if z.cfg.FallbackDuty == 0 || z.mode == modeOff {
		return false, reasonNoTemperature
	}
	phase := now.Steady.Sub(z.blindSince) % z.cfg.FallbackPeriod
	return float64(phase) < z.cfg.FallbackDuty*float64(z.cfg.FallbackPeriod), reasonFallback
}

func (z *zone) hysteresis(now clock.Instant) (calling bool, why reason) {
	t, band := *z.temperature, z.cfg.Hysteresis
	calling = t <= z.target-band || (z.calling && t < z.target+band)
	switch {
	case z.calling && !calling && z.relay.WithinMinimum(now, true, z.cfg.MinOn):
		return true, reasonMinOn
	case !z.calling && calling && z.relay.WithinMinimum(now, false, z.cfg.MinOff):
		return false, reasonMinOff
	case calling:
		return true, reasonDemand
	default:
		return false, reasonSatisfied
	}
}
