package control

import (
	"strings"
	"testing"
)

func TestDiscoveryHasAwayTheUnitAndOneDevice(t *testing.T) {
	h := newHouse(t, "state_dir: state", "state_dir: state\nbase_topic: my/house").start(nil)
	for _, z := range h.c.zones {
		got := string(h.c.discovery(z).Payload)
		for _, part := range []string{
			`"device":{"identifiers":["my/house"],"name":"Heating"}`,
			`"preset_modes":["away"]`,
			`"preset_mode_command_topic":"my/house/` + z.cfg.Name + `/set/mode"`,
			`"preset_mode_state_topic":"my/house/` + z.cfg.Name + `/state"`,
			`"temperature_unit":"C"`,
		} {
			if !strings.Contains(got, part) {
				t.Errorf("no %s in %s", part, got)
			}
		}
	}
}
