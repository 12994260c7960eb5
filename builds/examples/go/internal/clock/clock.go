// Package clock provides the controller's clock, which a simulation can shift and speed up.
package clock

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

// EnvVar names the variable that holds a simulated clock.
const EnvVar = "HEATING_CLOCK"

// Tick is the real time between two decisions when no message arrives.
const Tick = 20 * time.Millisecond

// Instant is one moment, read on each of the clocks that matter.
type Instant struct {
	Real   time.Time // monotonic and never scaled: for time-outs and rate limits
	Steady time.Time // monotonic and scaled: for the config's durations (E10)
	Wall   time.Time // the controller's clock: for schedules and published times
	Rate   float64
}

// Scale tells how long a real duration is on the controller's clock.
func (i Instant) Scale(d time.Duration) time.Duration {
	return time.Duration(float64(d) * i.Rate)
}

// SteadyAt places Unix milliseconds of the controller's clock on the steady clock.
func (i Instant) SteadyAt(unixMS int64) time.Time {
	return i.Steady.Add(time.UnixMilli(unixMS).Sub(i.Wall))
}

// Reached tells whether the steady clock has come to t.
func (i Instant) Reached(t time.Time) bool { return !i.Steady.Before(t) }

// Clock makes Instants.
type Clock struct {
	started           time.Time
	realMS, virtualMS int64
	rate              float64
}

var settingPattern = regexp.MustCompile(`^(-?\d{1,16}),(-?\d{1,16}),(\d+(?:\.\d+)?)$`)

// New returns the clock for a value of EnvVar; the empty value gives the system's.
func New(setting string) (*Clock, error) {
	c := &Clock{started: time.Now(), rate: 1}
	if setting == "" {
		return c, nil
	}
	if m := settingPattern.FindStringSubmatch(setting); m != nil {
		// The pattern admits only what parses.
		c.realMS, _ = strconv.ParseInt(m[1], 10, 64)
		c.virtualMS, _ = strconv.ParseInt(m[2], 10, 64)
		c.rate, _ = strconv.ParseFloat(m[3], 64)
		if c.rate >= 1 && c.rate <= 300 {
			return c, nil
		}
	}
	return nil, fmt.Errorf("%s: must be REAL_MS,VIRTUAL_MS,RATE: two whole numbers and a rate from 1 to 300", EnvVar)
}

// Now reads the clock.
func (c *Clock) Now() Instant {
	now := Instant{Real: time.Now(), Rate: c.rate}
	now.Steady = time.Unix(0, 0).Add(now.Scale(now.Real.Sub(c.started)))
	elapsedMS := float64(now.Real.UnixMicro())/1000 - float64(c.realMS)
	now.Wall = time.UnixMilli(c.virtualMS + int64(elapsedMS*c.rate))
	return now
}
