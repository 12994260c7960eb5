package control

import (
	"fmt"
	"io"
	"log"
	"strings"
	"testing"
	"time"

	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/mqtt"
	"heating/internal/payload"
)

// Zones a and b read the topics t/a and t/b, and have relays at the prefixes a and b.
const houseConfig = `
broker: {url: "mqtt://127.0.0.1"}
state_dir: state
defaults: {min_on: 0s, min_off: 0s, relay_timer: 30s}
zones:
  - {name: a, target: 20, sensors: [{topic: t/a}], relay: {shelly: a, channel: 0}, windows: [{topic: w}]}
  - {name: b, target: 20, sensors: [{topic: t/b}], relay: {shelly: b, channel: 0}}
`

type fakeRelay struct {
	on, mute, refusesSet bool
	offAt                time.Time
}

// house simulates the devices and the passing of time around a controller.
type house struct {
	*testing.T
	cfg      *config.Config
	c        *Controller
	now      clock.Instant
	relays   map[string]*fakeRelay
	inbox    []mqtt.Message
	messages int
}

// newHouse applies pairs of old and new text to houseConfig. Nothing runs until start.
func newHouse(t *testing.T, edits ...string) *house {
	log.SetOutput(io.Discard)
	cfg, err := config.Parse([]byte(strings.NewReplacer(edits...).Replace(houseConfig)), "/house")
	if err != nil {
		t.Fatal(err)
	}
	sunday := time.Date(2026, 1, 4, 21, 59, 0, 0, time.UTC)
	return &house{
		T: t, cfg: cfg,
		now:    clock.Instant{Real: sunday, Steady: sunday, Wall: sunday, Rate: 1},
		relays: map[string]*fakeRelay{"a": {}, "b": {}, "boiler": {}},
	}
}

func (h *house) start(stateFile []byte) *house {
	h.c = New(h.now, h.cfg, stateFile)
	h.c.Connect(h.now, h.answer)
	return h.wait(0.1)
}

func (h *house) answer(m mqtt.Message) {
	h.messages++
	r := h.relays[strings.TrimSuffix(m.Topic, "/rpc")]
	if r == nil || r.mute {
		return
	}
	request := payload.Object(m.Payload)
	params := payload.Object(request["params"])
	outcome := fmt.Sprintf(`"result":{"output":%t}`, r.on)
	if on, isSet := payload.Bool(params["on"]); isSet && r.refusesSet {
		outcome = `"error":{"code":-103}`
	} else if isSet {
		seconds, _ := payload.Number(params["toggle_after"])
		if on != (seconds > 0) {
			h.Errorf("wrong timer in %s", m.Payload)
		}
		r.on, r.offAt = on, h.now.Steady.Add(time.Duration(seconds*float64(time.Second)))
		outcome = `"result":{"was_on":false}`
	}
	source, _ := payload.String(request["src"])
	reply := fmt.Appendf(nil, `{"id":%s,%s}`, request["id"], outcome)
	h.inbox = append(h.inbox, mqtt.Message{Topic: source + "/rpc", Payload: reply})
}

// send delivers payloads back to back, before any device can reply.
func (h *house) send(topic string, payloads ...string) *house {
	for _, body := range payloads {
		h.c.Receive(h.now, mqtt.Message{Topic: topic, Payload: []byte(body)})
		h.c.Step(h.now)
	}
	return h.wait(0.1)
}

func (h *house) wait(seconds float64) *house {
	for range int(seconds / clock.Tick.Seconds()) {
		t := h.now.Real.Add(clock.Tick)
		h.now = clock.Instant{Real: t, Steady: t, Wall: t, Rate: 1}
		for _, r := range h.relays {
			r.on = r.on && (r.offAt.IsZero() || t.Before(r.offAt))
		}
		inbox := h.inbox
		h.inbox = nil
		for _, m := range inbox {
			h.c.Receive(h.now, m)
			h.c.Step(h.now)
		}
		h.c.Step(h.now)
	}
	return h
}

// expectOn names every relay that is on.
func (h *house) expectOn(want string) *house {
	h.Helper()
	var on []string
	for _, name := range []string{"a", "b", "boiler"} {
		if h.relays[name].on {
			on = append(on, name)
		}
	}
	if got := strings.Join(on, " "); got != want {
		h.Fatalf("on: %q, want %q", got, want)
	}
	return h
}

// expectState looks for a piece of zone a's status.
func (h *house) expectState(part string) *house {
	h.Helper()
	if got := string(payload.Encode(h.c.Status(h.now).Zones[0])); !strings.Contains(got, part) {
		h.Fatalf("no %s in %s", part, got)
	}
	return h
}
