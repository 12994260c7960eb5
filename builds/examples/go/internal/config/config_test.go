package config

import (
	"strings"
	"testing"
	"time"
)

const minimal = `
broker: {url: "mqtt://127.0.0.1"}
state_dir: state
zones:
  - name: a
    target: 20
    sensors: [{shelly: s, channel: 100}]
    relay: {shelly: r, channel: 0}
`

func TestDefaults(t *testing.T) {
	cfg, err := Parse([]byte(minimal+"    min_on: 1.5s\ndefaults: {min_on: 1m, min_off: 2m}"), "/house")
	if err != nil {
		t.Fatal(err)
	}
	z := cfg.Zones[0]
	if cfg.StateDir != "/house/state" || cfg.Broker.Address != "127.0.0.1:1883" || !z.Sensors[0].Poll ||
		z.MinOn != 1500*time.Millisecond || z.MinOff != 2*time.Minute || z.Hysteresis != 30 {
		t.Errorf("got %+v", cfg)
	}
}

func TestProblemsNameTheirKey(t *testing.T) {
	replace := func(old, new string) string { return strings.Replace(minimal, old, new, 1) }
	for path, text := range map[string]string{
		"broker.url":             replace("//", "//user:secret@"),
		"state_dir":              replace("state_dir: state", ""),
		"zones[0].target":        replace("20", ".nan"),
		"zones[0].relay.channel": replace("channel: 0", "channel: 1.5"),
		"zones[0].sensors":       replace("{shelly: s, channel: 100}", ""),
		"zones[0].hysterisis":    minimal + "    hysterisis: 1",
		"zones[0].min_on":        minimal + "    min_on: 5",
		"zones[0].relay":         minimal + "boiler: {relay: {shelly: r, channel: 0}}",
		"zones[0].relay_timer":   minimal + "boiler: {relay: {shelly: b, channel: 0}, overrun: 8m}",
		"timezone":               minimal + "timezone: Local",
		"defaults":               minimal + "defaults:",
	} {
		_, err := Parse([]byte(text), "/house")
		if err == nil || !strings.HasPrefix(err.Error(), path+": ") || strings.Contains(err.Error(), "\n") {
			t.Errorf("want one problem at %s, got %v", path, err)
		}
	}
}

func TestUnreadable(t *testing.T) {
	for _, text := range []string{"", "[1]", "{", minimal + "---\na: 1"} {
		if _, err := Parse([]byte(text), "/house"); err == nil {
			t.Errorf("accepted %q", text)
		}
	}
}
