package config

import (
	"math"
	"regexp"
	"time"

	"heating/internal/celsius"
)

const (
	noChannel  = -1
	maxChannel = 299
)

var durationPattern = regexp.MustCompile(`^\d+(\.\d+)?(ms|s|m|h)$`)

// ParseDuration reads a duration such as 250ms or 1.5h.
func ParseDuration(text string) (time.Duration, bool) {
	d, err := time.ParseDuration(text)
	return d, err == nil && durationPattern.MatchString(text)
}

func (v value) asNumber() (n float64, ok bool) {
	tag := v.node.ShortTag()
	ok = (tag == "!!int" || tag == "!!float") && v.node.Decode(&n) == nil
	return n, ok && !math.IsNaN(n) && !math.IsInf(n, 0)
}

func (v value) asWhole() (int64, bool) {
	n, ok := v.asNumber()
	return int64(n), ok && n == math.Trunc(n) && math.Abs(n) <= 1<<53
}

func (v value) number(low, high, fallback float64) float64 {
	if !v.present() {
		return fallback
	}
	if n, ok := v.asNumber(); ok && n >= low && n <= high {
		return n
	}
	v.report("must be a number from %g to %g", low, high)
	return 0
}

func (v value) degrees(low, high float64, fallback celsius.Temp) celsius.Temp {
	if !v.present() {
		return fallback
	}
	return celsius.From(v.number(low, high, 0))
}

func (v value) target() celsius.Temp { return v.degrees(MinTarget, MaxTarget, 0) }

func (v value) channel() int {
	if !v.present() {
		return noChannel
	}
	if n, ok := v.asWhole(); ok && n >= 0 && n <= maxChannel {
		return int(n)
	}
	v.report("must be a whole number from 0 to %d", maxChannel)
	return noChannel
}

func (v value) duration(low, high string, fallback time.Duration) time.Duration {
	if !v.present() {
		return fallback
	}
	shortest, _ := ParseDuration(low)
	longest, _ := ParseDuration(high)
	text, _ := v.asString()
	if d, ok := ParseDuration(text); ok && d >= shortest && d <= longest {
		return d
	}
	v.report("must be a duration from %s to %s, with one unit of ms, s, m or h", low, high)
	return 0
}
