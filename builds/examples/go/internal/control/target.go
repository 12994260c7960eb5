package control

import (
	"slices"
	"time"

	"heating/internal/celsius"
	"heating/internal/clock"
	"heating/internal/config"
)

type mode string

const (
	modeAuto mode = "auto"
	modeAway mode = "away"
	modeOff  mode = "off"
)

func (m mode) valid() bool { return m == modeAuto || m == modeAway || m == modeOff }

// override is never changed once made; a new one replaces it.
type override struct {
	Target  celsius.Temp `json:"target"`
	UntilMS int64        `json:"until_ms"`
	expiry  time.Time
}

// expireOverride drops an override whose time is up, and tells whether it did.
func (z *zone) expireOverride(now clock.Instant) bool {
	if z.override == nil || !now.Reached(z.override.expiry) {
		return false
	}
	z.override = nil
	return true
}

// targetInForce is D1.
func (z *zone) targetInForce(now clock.Instant) celsius.Temp {
	if z.override != nil {
		return z.override.Target
	}
	if z.mode == modeAway {
		return z.cfg.AwayTarget
	}
	local := now.Wall.In(z.location)
	for _, slot := range slices.Backward(z.cfg.Schedule) {
		if slotActive(slot, local) {
			return slot.Target
		}
	}
	return z.cfg.Target
}

// slotActive goes only by what the wall clock reads (D2, D3).
func slotActive(slot config.Slot, local time.Time) bool {
	minute := local.Hour()*60 + local.Minute()
	today, yesterday := local.Weekday(), (local.Weekday()+6)%7
	if slot.From < slot.To {
		return slot.Days[today] && minute >= slot.From && minute < slot.To
	}
	return (slot.Days[today] && minute >= slot.From) || (slot.Days[yesterday] && minute < slot.To)
}
