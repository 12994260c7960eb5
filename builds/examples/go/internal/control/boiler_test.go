package control

import "testing"

func boilerHouse(t *testing.T, minOn string) *house {
	return newHouse(t, "zones:", "boiler: {relay: {shelly: boiler, channel: 0}, valve_travel: 2s, "+
		"overrun: 3s, min_off: 0s, min_on: "+minOn+"}\nzones:")
}

func (h *house) heatA() *house {
	h.Helper()
	return h.start(nil).send("t/a", "18").wait(1.5).expectOn("a").wait(0.6).expectOn("a boiler")
}

func TestBoilerSequence(t *testing.T) {
	h := boilerHouse(t, "0s").heatA()
	h.send("t/b", "18").wait(60).send("t/a", "22").expectOn("b boiler")
	h.send("t/b", "22").wait(2.7).expectOn("b").wait(0.5).expectOn("")
}

func TestBoilerMinimumOn(t *testing.T) {
	h := boilerHouse(t, "1m").heatA()
	h.send("t/a", "22").wait(50).expectOn("a boiler").send("w", "open").expectOn("a").wait(3.2).expectOn("")
}

func TestBoilerNeedsAValve(t *testing.T) {
	boilerHouse(t, "1m").heatA().send("a/online", "false").expectOn("a")
}

func TestBoilerTimerEndsFirst(t *testing.T) {
	h := boilerHouse(t, "0s").heatA()
	h.relays["a"].refusesSet = true
	for range 400 {
		h.wait(0.1)
		if b := h.relays["boiler"]; b.on && h.relays["a"].offAt.Sub(b.offAt) < h.cfg.Boiler.Overrun {
			t.Fatal("the boiler's timer ends too late")
		}
	}
	h.expectOn("")
}

func TestBoilerFoundOn(t *testing.T) {
	h := boilerHouse(t, "1m")
	h.relays["a"].on, h.relays["boiler"].on = true, true
	h.start(nil).wait(2.7).expectOn("a").wait(0.5).expectOn("")
}

func TestValveWaitsForASilentBoiler(t *testing.T) {
	h := boilerHouse(t, "0s").heatA()
	h.relays["boiler"].mute = true
	h.send("t/a", "22").wait(60).expectOn("a")
	h.relays["boiler"].mute = false
	h.wait(4.5).expectOn("")
}

func TestStopWithBoiler(t *testing.T) {
	h := boilerHouse(t, "1m").heatA()
	h.c.Stop(h.now)
	if h.wait(2.8).expectOn("a").c.Stopped(h.now) || !h.wait(0.5).expectOn("").c.Stopped(h.now) {
		t.Error("the stop does not end with the overrun")
	}
}
