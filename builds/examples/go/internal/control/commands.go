package control

import (
	"bytes"
	"errors"
	"log"
	"time"

	"heating/internal/celsius"
	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/mqtt"
	"heating/internal/payload"
)

var (
	errRetained = errors.New("it was retained")
	errTarget   = errors.New("the target must be a number from 5 to 30")
	errDuration = errors.New("the duration must be from 200ms to 720h")
	errOverride = errors.New("it must be a JSON object or clear")
	errMode     = errors.New("the mode must be auto, away or off")
)

// A command changes nothing if it returns an error (D5).
type command func(now clock.Instant, body []byte) error

func (c *Controller) subscribeCommands(z *zone) {
	commands := map[string]command{
		"set/target":   z.commandTarget,
		"set/override": z.commandOverride,
		"set/mode":     z.commandMode,
	}
	for suffix, obey := range commands {
		c.subscribe(c.zoneTopic(z, suffix), func(now clock.Instant, m mqtt.Message) {
			err := errRetained
			if !m.Retained {
				err = obey(now, bytes.TrimSpace(m.Payload))
			}
			if err != nil {
				log.Printf("refused the command on %s: %v", m.Topic, err)
				return
			}
			c.unsaved = true
		})
	}
}

func (z *zone) commandTarget(now clock.Instant, body []byte) error {
	return z.setOverride(now, body, z.cfg.OverrideDuration)
}

func (z *zone) commandOverride(now clock.Instant, body []byte) error {
	if string(body) == "clear" {
		z.override = nil
		return nil
	}
	fields := payload.Object(body)
	if fields == nil {
		return errOverride
	}
	duration := z.cfg.OverrideDuration
	if raw, given := fields["duration"]; given {
		text, _ := payload.String(raw)
		d, ok := config.ParseDuration(text)
		if !ok || d < config.MinOverride || d > config.MaxOverride {
			return errDuration
		}
		duration = d
	}
	return z.setOverride(now, fields["target"], duration)
}

func (z *zone) commandMode(_ clock.Instant, body []byte) error {
	if !mode(body).valid() {
		return errMode
	}
	z.mode = mode(body)
	return nil
}

func (z *zone) setOverride(now clock.Instant, rawTarget []byte, d time.Duration) error {
	target, ok := parseTarget(rawTarget)
	if !ok {
		return errTarget
	}
	z.override = &override{Target: target, UntilMS: now.Wall.Add(d).UnixMilli(), expiry: now.Steady.Add(d)}
	return nil
}

func parseTarget(raw []byte) (celsius.Temp, bool) {
	n, ok := payload.Number(raw)
	return celsius.From(n), ok && n >= config.MinTarget && n <= config.MaxTarget
}
