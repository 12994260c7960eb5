// Package mqtt keeps up a clean MQTT 3.1.1 session. It queues nothing from one connection for
// the next (G3), which is why it uses only the packet codec of Paho and not its client.
package mqtt

import (
	"context"
	"log"
	"time"
)

const reconnectPause = 500 * time.Millisecond

// Message is a publication, in either direction.
type Message struct {
	Topic    string
	Payload  []byte
	Retained bool
}

// Options say where to connect and what to subscribe to.
type Options struct {
	Address            string
	TLS                bool
	CAFile             string
	ClientID           string
	Username, Password string
	Keepalive          time.Duration
	Will               Message
	Topics             []string
}

// Event is a Connected, a Message or a Disconnected.
type Event any

// Connected says that every subscription is acknowledged.
type Connected struct {
	Session *Session
	Backlog []Message // what arrived while subscribing, notably retained messages
}

// Disconnected says that the last session has ended.
type Disconnected struct{}

// Run connects again and again until ctx ends, and reports what happens in order.
func Run(ctx context.Context, opts Options, events chan<- Event) {
	emit := func(e Event) {
		select {
		case events <- e:
		case <-ctx.Done():
		}
	}
	lastProblem := ""
	for ctx.Err() == nil {
		session, backlog, err := connect(ctx, opts)
		if err == nil {
			lastProblem = ""
			log.Printf("broker: connected to %s", opts.Address)
			emit(Connected{Session: session, Backlog: backlog})
			err = session.serve(func(m Message) { emit(m) })
			emit(Disconnected{})
		}
		if ctx.Err() == nil && err.Error() != lastProblem {
			lastProblem = err.Error()
			log.Printf("broker: %v; trying again", err)
		}
		time.Sleep(reconnectPause)
	}
}
