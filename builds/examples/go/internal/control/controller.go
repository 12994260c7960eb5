// Package control decides which zones call for heat and when the boiler runs. It does no I/O
// but logging: messages and the time are passed in. It is not safe for concurrent use.
package control

import (
	"crypto/rand"
	"maps"
	"slices"

	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/mqtt"
	"heating/internal/pace"
	"heating/internal/shelly"
)

// Controller is the whole house. Call Step after every other call that changes something, and
// on every clock.Tick.
type Controller struct {
	cfg      *config.Config
	hub      *shelly.Hub
	zones    []*zone
	boiler   *boiler // nil without one
	handlers map[string][]shelly.Handler

	send     func(mqtt.Message) // nil while the broker is away
	greeted  bool               // the retained topics are published on this connection
	unsaved  bool
	shutdown *shutdown // nil until Stop
}

// New makes a controller from a valid config and the contents of the state file, if any.
func New(now clock.Instant, cfg *config.Config, stateFile []byte) *Controller {
	c := &Controller{cfg: cfg, handlers: map[string][]shelly.Handler{}}
	// With a source of its own, no reply to an earlier run is taken for one to this.
	c.hub = shelly.NewHub(cfg.BaseTopic+"/ctl-"+rand.Text()[:8], c.publish, c.subscribe)
	for _, zoneConfig := range cfg.Zones {
		c.addZone(now, zoneConfig)
	}
	if cfg.Boiler != nil {
		c.boiler = newBoiler(*cfg.Boiler, c.hub, c.zones)
	}
	c.restore(now, stateFile)
	c.Step(now)
	return c
}

func (c *Controller) addZone(now clock.Instant, cfg config.Zone) {
	z := &zone{
		cfg:          cfg,
		location:     c.cfg.Location,
		relay:        c.hub.AddRelay(cfg.Relay, cfg.RelayTimer, cfg.PollInterval),
		mode:         modeAuto,
		blindSince:   now.Steady,
		publishLimit: pace.Shared(len(c.cfg.Zones)),
	}
	for _, sensorConfig := range cfg.Sensors {
		s := &sensor{cfg: sensorConfig, settings: &z.cfg.Settings, receivedAt: now.Steady}
		z.sensors = append(z.sensors, s)
		c.listen(s)
	}
	for _, windowConfig := range cfg.Windows {
		w := &window{cfg: windowConfig}
		z.windows = append(z.windows, w)
		c.subscribe(windowConfig.Topic, w.onMessage)
	}
	c.subscribeCommands(z)
	c.zones = append(c.zones, z)
}

func (c *Controller) subscribe(topic string, h shelly.Handler) {
	c.handlers[topic] = append(c.handlers[topic], h)
}

func (c *Controller) publish(m mqtt.Message) {
	if c.connected() {
		c.send(m)
	}
}

func (c *Controller) connected() bool { return c.send != nil }

// Topics lists what to subscribe to. None has a wildcard.
func (c *Controller) Topics() []string { return slices.Sorted(maps.Keys(c.handlers)) }

// Connect starts using a connection whose subscriptions are acknowledged.
func (c *Controller) Connect(now clock.Instant, send func(mqtt.Message)) {
	c.send, c.greeted = send, false
	c.hub.Connect()
	if c.boiler != nil {
		c.boiler.connect(now)
	}
}

// Disconnect notes that the broker is away.
func (c *Controller) Disconnect() {
	c.send = nil
	c.hub.Disconnect()
}

// Receive takes a message from the broker.
func (c *Controller) Receive(now clock.Instant, m mqtt.Message) {
	for _, handle := range c.handlers[m.Topic] {
		handle(now, m)
	}
}

// Step decides everything anew, and sends what follows from it.
func (c *Controller) Step(now clock.Instant) {
	c.hub.Expire(now)
	for _, z := range c.zones {
		if z.expireOverride(now) {
			c.unsaved = true
		}
		z.step(now, c.shutdown != nil)
	}
	if c.boiler != nil {
		c.boiler.step(now)
	} else {
		for _, z := range c.zones {
			z.relay.Want(now, z.calling)
		}
	}
	c.hub.Drive(now)
	c.announce(now)
}
