package config

import (
	"time"

	"heating/internal/celsius"
)

var builtinSettings = Settings{
	Hysteresis:       celsius.From(0.3),
	MinOn:            5 * time.Minute,
	MinOff:           5 * time.Minute,
	StaleAfter:       150 * time.Minute,
	RelayTimer:       15 * time.Minute,
	PollInterval:     time.Minute,
	MaxJump:          10 * celsius.Degree,
	JumpConfirm:      30 * time.Second,
	FallbackPeriod:   30 * time.Minute,
	MaxOn:            12 * time.Hour,
	MaxOnRest:        15 * time.Minute,
	MaxTemperature:   30 * celsius.Degree,
	FrostTemperature: 5 * celsius.Degree,
	ReleaseBand:      celsius.Degree,
	AwayTarget:       12 * celsius.Degree,
	OverrideDuration: 2 * time.Hour,
}

// readSettings takes from base each setting that m leaves out.
func readSettings(m *mapping, base Settings) Settings {
	return Settings{
		Hysteresis:       m.optional("hysteresis").degrees(0.05, 5, base.Hysteresis),
		MinOn:            m.optional("min_on").duration("0s", "24h", base.MinOn),
		MinOff:           m.optional("min_off").duration("0s", "24h", base.MinOff),
		StaleAfter:       readStaleAfter(m, base.StaleAfter),
		RelayTimer:       m.optional("relay_timer").duration("2s", "24h", base.RelayTimer),
		PollInterval:     m.optional("poll_interval").duration("200ms", "24h", base.PollInterval),
		MaxJump:          m.optional("max_jump").degrees(1, 100, base.MaxJump),
		JumpConfirm:      m.optional("jump_confirm").duration("200ms", "24h", base.JumpConfirm),
		FallbackDuty:     m.optional("fallback_duty").number(0, 1, base.FallbackDuty),
		FallbackPeriod:   m.optional("fallback_period").duration("1s", "24h", base.FallbackPeriod),
		MaxOn:            m.optional("max_on").duration("1s", "168h", base.MaxOn),
		MaxOnRest:        m.optional("max_on_rest").duration("200ms", "24h", base.MaxOnRest),
		MaxTemperature:   m.optional("max_temperature").degrees(20, 45, base.MaxTemperature),
		FrostTemperature: m.optional("frost_temperature").degrees(0, 15, base.FrostTemperature),
		ReleaseBand:      m.optional("release_band").degrees(0.1, 2.5, base.ReleaseBand),
		AwayTarget:       m.optional("away_target").degrees(MinTarget, MaxTarget, base.AwayTarget),
		OverrideDuration: m.optional("override_duration").duration("200ms", "720h", base.OverrideDuration),
	}
}

func readStaleAfter(m *mapping, fallback time.Duration) time.Duration {
	return m.optional("stale_after").duration("200ms", "48h", fallback)
}
