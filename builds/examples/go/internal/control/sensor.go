package control

import (
	"fmt"
	"time"

	"heating/internal/celsius"
	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/mqtt"
	"heating/internal/payload"
)

const (
	minPlausible = -30 * celsius.Degree
	maxPlausible = 50 * celsius.Degree
)

// reading is an accepted reading, as the state file holds it.
type reading struct {
	Value celsius.Temp `json:"value"`
	AtMS  int64        `json:"at_ms"`
}

// sensor is one zone's view of a sensor: zones that share one judge it by their own settings.
type sensor struct {
	cfg      config.Sensor
	settings *config.Settings

	last        *reading
	receivedAt  time.Time // of last, or else the controller's start
	firstJump   time.Time // zero if there was none since last
	implausible bool
}

// listen feeds a sensor with its live readings.
func (c *Controller) listen(s *sensor) {
	take := func(now clock.Instant, degrees float64) {
		if s.offer(now, celsius.From(degrees)) {
			c.unsaved = true
		}
	}
	if s.cfg.Topic == "" {
		var pollInterval time.Duration
		if s.cfg.Poll {
			pollInterval = s.settings.PollInterval
		}
		c.hub.AddSensor(s.cfg.Shelly, pollInterval, take)
		return
	}
	c.subscribe(s.cfg.Topic, func(now clock.Instant, m mqtt.Message) {
		raw := m.Payload
		if s.cfg.Field != "" {
			raw = payload.Object(raw)[s.cfg.Field]
		}
		if degrees, ok := payload.Number(raw); ok && !m.Retained {
			take(now, degrees)
		}
	})
}

// offer judges a reading (B2, B3), and tells whether it was accepted.
func (s *sensor) offer(now clock.Instant, value celsius.Temp) bool {
	if !plausible(value) {
		s.implausible = true
		return false
	}
	if s.fresh(now) && max(value-s.last.Value, s.last.Value-value) > s.settings.MaxJump {
		if s.firstJump.IsZero() {
			s.firstJump = now.Steady
		}
		if !now.Reached(s.firstJump.Add(s.settings.JumpConfirm)) {
			return false
		}
	}
	s.last, s.receivedAt = &reading{Value: value, AtMS: now.Wall.UnixMilli()}, now.Steady
	s.firstJump, s.implausible = time.Time{}, false
	return true
}

func plausible(value celsius.Temp) bool { return value >= minPlausible && value <= maxPlausible }

func (s *sensor) stale(now clock.Instant) bool {
	return now.Reached(s.receivedAt.Add(s.cfg.StaleAfter))
}

func (s *sensor) fresh(now clock.Instant) bool { return s.last != nil && !s.stale(now) }

// key names the sensor in the state file.
func (s *sensor) key() string {
	switch {
	case s.cfg.Topic == "":
		return fmt.Sprintf("shelly:%s:%d", s.cfg.Shelly.Prefix, s.cfg.Shelly.Channel)
	case s.cfg.Field == "":
		return "topic:" + s.cfg.Topic
	default:
		return "topic:" + s.cfg.Topic + "#" + s.cfg.Field
	}
}
