package control

import "testing"

func TestHysteresis(t *testing.T) {
	h := newHouse(t).start(nil).expectState(`"relay":"off","reason":"no_temperature"`)
	h.send("t/a", "19.71").expectOn("").send("t/a", "19.704").expectOn("a")
	h.send("t/a", "20.29").wait(100).expectOn("a").send("t/a", "20.3", "19.8").expectOn("")
}

func TestMinimumTimes(t *testing.T) {
	h := newHouse(t, "min_on: 0s", "min_on: 40s").start(nil)
	h.send("t/a", "18", "22").wait(39).expectOn("a").expectState("min_on").wait(2).expectOn("")
	h = newHouse(t, "min_off: 0s", "min_off: 5s").start(nil)
	h.send("t/a", "18", "22", "18").wait(4).expectOn("").expectState("min_off").wait(2).expectOn("a")
}

func TestBadReadings(t *testing.T) {
	h := newHouse(t).start(nil)
	h.send("t/a", "21", "null", "85", "0", "0").expectOn("").expectState("sensor_implausible")
	h.wait(31).send("t/a", "0").expectOn("a").expectState(`"faults":["frost"]`)
}

func TestFallbackAndLongestRun(t *testing.T) {
	h := newHouse(t, "defaults: {", "defaults: {fallback_duty: 0.5, fallback_period: 2s, max_on: 5s, ")
	h.start(nil).expectOn("a b").wait(1).expectOn("").wait(1).expectOn("a b").wait(1)
	h.send("t/a", "18").wait(5.2).expectState(`"heating":false,"relay":"off","reason":"max_on"`)
}

func TestTargets(t *testing.T) {
	h := newHouse(t, "name: a,", `name: a, schedule: [{days: [sun], from: "22:00", to: "02:00", target: 23}],`)
	h.start(nil).expectState(`"target":20`).wait(60).expectState(`"target":23`)
	h.send("heating/a/set/override", `{"target":15,"duration":"2s"}`, `{"target":31}`).expectState(`"target":15`)
	h.send("heating/a/set/mode", "away").wait(2).expectState(`"target":12`)
}

func TestRestart(t *testing.T) {
	h := newHouse(t).start(nil).send("t/a", "18").send("heating/a/set/target", "15")
	h.start(h.c.TakeUnsaved()).expectState(`"temperature":18,"target":15`)
	h.start([]byte(`{"version":1,"zones":{"a":{"override":{"target":99,"until_ms":9e12}}}}`))
	h.expectState(`"override":null`)
}

func TestRelayTrouble(t *testing.T) {
	h := newHouse(t).start(nil)
	h.relays["a"].mute = true
	h.send("t/a", "18").wait(2.2).expectState(`"relay":"unknown"`).expectState("relay_unresponsive")
	h.send("a/online", "false").expectState(`"relay":"offline"`)
	h.relays["a"].mute = false
	h.send("a/online", "true").expectOn("a").expectState(`"faults":[]`)
	h.relays["a"].on = false
	h.send("a/events/rpc", `{"method":"NotifyStatus","params":{"switch:0":{"output":false}}}`).expectOn("a")
}

func TestRateUnderAFlood(t *testing.T) {
	h := newHouse(t).start(nil)
	for range 2000 {
		h.c.zones[0].sensors[0].offer(h.now, 1800)
		h.c.Step(h.now)
		h.c.zones[0].sensors[0].offer(h.now, 2200)
		h.c.Step(h.now)
	}
	if h.wait(1).expectOn("").messages > 50 {
		t.Errorf("sent %d messages", h.messages)
	}
}
