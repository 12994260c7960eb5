// Package daemon connects the controller to the broker, the clock, the state folder and signals.
package daemon

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/control"
	"heating/internal/mqtt"
	"heating/internal/payload"
	"heating/internal/statedir"
)

// daemon lets a single goroutine, that of loop, touch the controller.
type daemon struct {
	clock      *clock.Clock
	controller *control.Controller
	writer     *statedir.Writer
	session    *mqtt.Session // nil while the broker is away

	events  chan mqtt.Event
	queries chan chan []byte
	signals chan os.Signal
}

// Run controls the heating until SIGTERM or SIGINT.
func Run(cfg *config.Config, clk *clock.Clock) error {
	d := &daemon{
		clock:   clk,
		events:  make(chan mqtt.Event, 64),
		queries: make(chan chan []byte),
		signals: make(chan os.Signal, 1),
	}
	signal.Notify(d.signals, syscall.SIGTERM, syscall.SIGINT)
	signal.Ignore(syscall.SIGPIPE) // a log that nobody reads must not end the heating

	lock, err := statedir.Lock(cfg.StateDir)
	if err != nil {
		return err
	}
	defer lock.Close()

	d.controller = control.New(clk.Now(), cfg, statedir.ReadState(cfg.StateDir))
	d.writer = statedir.NewWriter(cfg.StateDir)
	defer d.writer.Close()
	statedir.ServeStatus(cfg.StateDir, d.queryStatus)

	ctx, stopConnecting := context.WithCancel(context.Background())
	go mqtt.Run(ctx, brokerOptions(cfg, d.controller), d.events)
	d.loop()
	stopConnecting()

	if d.session != nil {
		d.controller.SignOff(clk.Now())
		d.session.Close()
	}
	log.Print("stopped")
	return nil
}

func (d *daemon) loop() {
	ticker := time.NewTicker(clock.Tick)
	defer ticker.Stop()
	for {
		var query chan []byte
		select {
		case <-ticker.C:
		case query = <-d.queries:
		case event := <-d.events:
			d.handle(d.clock.Now(), event)
		case sig := <-d.signals:
			log.Printf("stopping: %v", sig)
			d.controller.Stop(d.clock.Now())
		}
		now := d.clock.Now()
		d.controller.Step(now)
		if query != nil {
			query <- append(payload.Encode(d.controller.Status(now)), '\n')
		}
		if state := d.controller.TakeUnsaved(); state != nil {
			d.writer.Save(state)
		}
		if d.controller.Stopped(now) {
			return
		}
	}
}

func (d *daemon) handle(now clock.Instant, event mqtt.Event) {
	switch e := event.(type) {
	case mqtt.Connected:
		d.session = e.Session
		d.controller.Connect(now, e.Session.Publish)
		for _, m := range e.Backlog {
			d.controller.Receive(now, m)
		}
	case mqtt.Message:
		d.controller.Receive(now, e)
	case mqtt.Disconnected:
		d.session = nil
		d.controller.Disconnect()
	}
}

// queryStatus goes through the loop, so that a controller that hangs gives no old answer (I2).
func (d *daemon) queryStatus() []byte {
	reply := make(chan []byte, 1)
	d.queries <- reply
	return <-reply
}

func brokerOptions(cfg *config.Config, c *control.Controller) mqtt.Options {
	// The id is the same for every run, so that a new connection displaces a dead one, whose
	// will would otherwise come after the new "online".
	id := sha256.Sum256([]byte(cfg.BaseTopic + "\x00" + cfg.StateDir))
	return mqtt.Options{
		Address:   cfg.Broker.Address,
		TLS:       cfg.Broker.TLS,
		CAFile:    cfg.Broker.CAFile,
		Keepalive: cfg.Broker.Keepalive,
		ClientID:  fmt.Sprintf("heating%x", id[:8]),
		Username:  os.Getenv("HEATING_MQTT_USERNAME"),
		Password:  os.Getenv("HEATING_MQTT_PASSWORD"),
		Will:      c.Will(),
		Topics:    c.Topics(),
	}
}
