package control

import (
	"reflect"
	"regexp"

	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/mqtt"
	"heating/internal/payload"
)

var notInDiscoveryID = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// Will is the message that says that the controller is gone (I4).
func (c *Controller) Will() mqtt.Message { return c.availability("offline") }

// SignOff publishes the last states and the will. Call it just before disconnecting.
func (c *Controller) SignOff(now clock.Instant) {
	c.publishStates(now, true)
	c.publish(c.Will())
}

// announce keeps the retained topics up to date (I4, I5, I7).
func (c *Controller) announce(now clock.Instant) {
	if !c.connected() {
		return
	}
	c.publishStates(now, !c.greeted)
	if c.greeted {
		return
	}
	c.greeted = true
	if c.cfg.Discovery {
		for _, z := range c.zones {
			c.publish(c.discovery(z))
		}
	}
	c.publish(c.availability("online"))
}

func (c *Controller) publishStates(now clock.Instant, all bool) {
	for _, z := range c.zones {
		status := c.zoneStatus(now, z)
		if all || (!reflect.DeepEqual(z.published, &status) && z.publishLimit.Allow(now.Real)) {
			z.published = &status
			c.publish(retained(c.zoneTopic(z, "state"), payload.Encode(status)))
		}
	}
}

func (c *Controller) availability(word string) mqtt.Message {
	return retained(c.cfg.BaseTopic+"/availability", []byte(word))
}

func (c *Controller) discovery(z *zone) mqtt.Message {
	id := notInDiscoveryID.ReplaceAllString(c.cfg.BaseTopic+"_"+z.cfg.Name, "_")
	state := c.zoneTopic(z, "state")
	return retained(c.cfg.DiscoveryPrefix+"/climate/"+id+"/config", payload.Encode(map[string]any{
		"unique_id":                    id,
		"name":                         z.cfg.Name,
		"availability_topic":           c.Will().Topic,
		"temperature_command_topic":    c.zoneTopic(z, "set/target"),
		"mode_command_topic":           c.zoneTopic(z, "set/mode"),
		"modes":                        []mode{modeAuto, modeOff},
		"min_temp":                     config.MinTarget,
		"max_temp":                     config.MaxTarget,
		"temperature_unit":             "C",
		"current_temperature_topic":    state,
		"current_temperature_template": "{{ value_json.temperature }}",
		"temperature_state_topic":      state,
		"temperature_state_template":   "{{ value_json.target }}",
		"mode_state_topic":             state,
		"mode_state_template":          "{{ 'off' if value_json.mode == 'off' else 'auto' }}",
		"preset_modes":                 []mode{modeAway},
		"preset_mode_state_topic":      state,
		"preset_mode_value_template":   "{{ 'away' if value_json.mode == 'away' else 'none' }}",
		"preset_mode_command_topic":    c.zoneTopic(z, "set/mode"),
		"preset_mode_command_template": "{{ 'away' if value == 'away' else 'auto' }}",
		"device":                       map[string]any{"identifiers": []string{c.cfg.BaseTopic}, "name": "Heating"},
	}))
}

func (c *Controller) zoneTopic(z *zone, suffix string) string {
	return c.cfg.BaseTopic + "/" + z.cfg.Name + "/" + suffix
}

func retained(topic string, body []byte) mqtt.Message {
	return mqtt.Message{Topic: topic, Payload: body, Retained: true}
}
