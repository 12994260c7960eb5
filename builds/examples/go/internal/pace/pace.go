// Package pace keeps messages that others can provoke within the rate of A1.
package pace

import "time"

const burst = 4

// Limiter allows a short burst, and then one event per gap.
type Limiter struct {
	gap  time.Duration
	next time.Time
}

// Shared returns a limiter for one of n senders that together get about 50 messages a second.
// No sender ever waits as long as the reaction bound.
func Shared(n int) Limiter {
	gap := time.Duration(n) * 20 * time.Millisecond
	return Limiter{gap: max(100*time.Millisecond, min(gap, 800*time.Millisecond))}
}

// Allow tells whether an event may happen now, and counts it if so.
func (l *Limiter) Allow(now time.Time) bool {
	if now.Before(l.next) {
		return false
	}
	if full := now.Add(-(burst - 1) * l.gap); l.next.Before(full) {
		l.next = full
	}
	l.next = l.next.Add(l.gap)
	return true
}
