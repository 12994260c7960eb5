// Package config reads and validates the YAML config.
package config

import (
	"time"

	"heating/internal/celsius"
)

// The range of a target, in degrees.
const (
	MinTarget = 5
	MaxTarget = 30
)

// The range of an override's duration.
const (
	MinOverride = 200 * time.Millisecond
	MaxOverride = 720 * time.Hour
)

// Config is a whole config, with defaults applied and paths made absolute.
type Config struct {
	Broker          Broker
	StateDir        string
	BaseTopic       string
	Location        *time.Location
	Discovery       bool
	DiscoveryPrefix string
	Zones           []Zone
	Boiler          *Boiler // nil without one
}

// Broker says how to reach the MQTT broker.
type Broker struct {
	Address   string // host:port
	TLS       bool
	CAFile    string
	Keepalive time.Duration
}

// Settings may stand in `defaults` or in a zone.
type Settings struct {
	Hysteresis, MaxJump, AwayTarget               celsius.Temp
	MaxTemperature, FrostTemperature, ReleaseBand celsius.Temp

	MinOn, MinOff, MaxOn, MaxOnRest  time.Duration
	StaleAfter, JumpConfirm          time.Duration
	RelayTimer, PollInterval         time.Duration
	FallbackPeriod, OverrideDuration time.Duration

	FallbackDuty float64
}

// Zone is a room with sensors and one relay.
type Zone struct {
	Settings
	Name     string
	Target   celsius.Temp
	Sensors  []Sensor
	Relay    Component
	Schedule []Slot
	Windows  []Window
}

// Component is one channel of the Shelly device at a topic prefix.
type Component struct {
	Prefix  string
	Channel int
}

// Sensor is a plain sensor if Topic is set, and a Shelly sensor otherwise.
type Sensor struct {
	Shelly       Component
	Poll         bool
	Topic, Field string
	StaleAfter   time.Duration
}

// Slot is one entry of a weekly schedule.
type Slot struct {
	Days     [7]bool // by time.Weekday
	From, To int     // minutes since midnight
	Target   celsius.Temp
}

// Window is a contact, with the texts that mean open and closed.
type Window struct {
	Topic, Field string
	Open, Closed string
}

// Boiler is the heat source behind all valves.
type Boiler struct {
	Relay                               Component
	ValveTravel, Overrun, MinOn, MinOff time.Duration
}
