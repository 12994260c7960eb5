package config

import (
	"regexp"
	"slices"
	"time"
)

const firstProbeChannel = 100

var (
	namePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$`)
	weekdays    = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}
)

// zoneReader reads zones, and checks the rules that span several of them (F3, F4).
type zoneReader struct {
	defaults      Settings
	names         map[string]bool
	relays        relaySet
	minRelayTimer time.Duration
}

func (r zoneReader) read(m *mapping) Zone {
	defer m.refuseUnknown()
	z := Zone{
		Name:     r.readName(m.required("name")),
		Target:   m.required("target").target(),
		Relay:    r.relays.read(m.required("relay")),
		Settings: readSettings(m, r.defaults),
	}
	if z.RelayTimer != 0 && z.RelayTimer < r.minRelayTimer { // zero is reported already
		m.optional("relay_timer").report("must be at least 2 × overrun + 2s, which is %gs", r.minRelayTimer.Seconds())
	}
	for _, item := range m.required("sensors").nonEmptyList() {
		z.Sensors = append(z.Sensors, readSensor(item.mapping(), z.StaleAfter))
	}
	for _, item := range m.optional("schedule").list() {
		z.Schedule = append(z.Schedule, readSlot(item.mapping()))
	}
	for _, item := range m.optional("windows").list() {
		z.Windows = append(z.Windows, readWindow(item.mapping()))
	}
	return z
}

func (r zoneReader) readName(v value) string {
	name := v.text("", "a string matching "+namePattern.String(), namePattern.MatchString)
	if name != "" && r.names[name] {
		v.report("must be unique")
	}
	r.names[name] = true
	return name
}

// relaySet knows where each relay was first named.
type relaySet map[Component]string

func (s relaySet) read(v value) Component {
	m := v.mapping()
	defer m.refuseUnknown()
	relay := readComponent(m)
	if first, taken := s[relay]; taken {
		v.report("must be unique, but is the same as %s", first)
	} else if relay.Prefix != "" && relay.Channel != noChannel {
		s[relay] = v.path
	}
	return relay
}

func readComponent(m *mapping) Component {
	return Component{Prefix: m.required("shelly").topic(""), Channel: m.required("channel").channel()}
}

func readSensor(m *mapping, staleAfter time.Duration) Sensor {
	defer m.refuseUnknown()
	s := Sensor{StaleAfter: readStaleAfter(m, staleAfter)}
	shelly, plain := m.has("shelly"), m.has("topic")
	if shelly == plain && m.present() {
		m.report("must have either shelly or topic, and not both")
	}
	if shelly {
		s.Shelly = readComponent(m)
		s.Poll = m.optional("poll").boolean(s.Shelly.Channel >= firstProbeChannel)
	}
	if plain {
		s.Topic = m.required("topic").topic("")
		s.Field = m.optional("field").nonEmptyText()
	}
	return s
}

func readSlot(m *mapping) Slot {
	defer m.refuseUnknown()
	s := Slot{
		From:   m.required("from").timeOfDay(),
		To:     m.required("to").timeOfDay(),
		Target: m.required("target").target(),
	}
	days := m.optional("days")
	if !days.present() {
		s.Days = [7]bool{true, true, true, true, true, true, true}
	}
	for _, item := range days.nonEmptyList() {
		name, _ := item.asString()
		if day := slices.Index(weekdays, name); day >= 0 {
			s.Days[day] = true
		} else {
			item.report("must be one of mon, tue, wed, thu, fri, sat, sun")
		}
	}
	return s
}

func readWindow(m *mapping) Window {
	defer m.refuseUnknown()
	return Window{
		Topic:  m.required("topic").topic(""),
		Field:  m.optional("field").nonEmptyText(),
		Open:   m.optional("open").windowText("open"),
		Closed: m.optional("closed").windowText("closed"),
	}
}
