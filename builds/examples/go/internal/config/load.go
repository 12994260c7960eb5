package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"gopkg.in/yaml.v3"
)

// Load reads a config file. See Parse for the result.
func Load(path string) (*Config, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the config: %w", err)
	}
	return Parse(data, filepath.Dir(path))
}

// Parse reads a config whose relative paths start at dir. The error has one line for each
// problem. Beside it comes as much of the config as could be read, which may be nil.
func Parse(data []byte, dir string) (*Config, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var document, extra yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, errors.New("the config is empty")
	} else if err != nil {
		return nil, fmt.Errorf("the config is not YAML: %w", err)
	}
	if err := decoder.Decode(&extra); !errors.Is(err, io.EOF) {
		return nil, errors.New("the config must be a single YAML document")
	}
	if len(document.Content) != 1 || document.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("the config must be a mapping")
	}
	var problems []error
	cfg := readConfig(value{node: document.Content[0], problems: &problems}.mapping(), dir)
	return cfg, errors.Join(problems...)
}

func readConfig(m *mapping, dir string) *Config {
	defer m.refuseUnknown()
	cfg := &Config{
		Broker:    readBroker(m.required("broker").mapping(), dir),
		StateDir:  m.required("state_dir").filePath(dir),
		BaseTopic: m.optional("base_topic").topic("heating"),
		Location:  m.optional("timezone").location(),
	}

	assistant := m.optional("home_assistant").mapping()
	cfg.Discovery = assistant.optional("discovery").boolean(false)
	cfg.DiscoveryPrefix = assistant.optional("prefix").topic("homeassistant")
	assistant.refuseUnknown()

	defaults := m.optional("defaults").mapping()
	zones := zoneReader{
		defaults: readSettings(defaults, builtinSettings),
		names:    map[string]bool{},
		relays:   relaySet{},
	}
	defaults.refuseUnknown()

	if boiler := m.optional("boiler"); boiler.present() {
		cfg.Boiler = readBoiler(boiler.mapping(), zones.relays)
		zones.minRelayTimer = 2*cfg.Boiler.Overrun + 2*time.Second
	}
	for _, item := range m.required("zones").nonEmptyList() {
		cfg.Zones = append(cfg.Zones, zones.read(item.mapping()))
	}
	return cfg
}

func readBroker(m *mapping, dir string) Broker {
	defer m.refuseUnknown()
	var b Broker
	b.Address, b.TLS = m.required("url").brokerURL()
	b.CAFile = m.optional("ca_file").filePath(dir)
	keepalive := m.optional("keepalive").duration("1s", "10m", 30*time.Second)
	b.Keepalive = (keepalive + time.Second - 1).Truncate(time.Second)
	return b
}

func readBoiler(m *mapping, relays relaySet) *Boiler {
	defer m.refuseUnknown()
	return &Boiler{
		Relay:       relays.read(m.required("relay")),
		ValveTravel: m.optional("valve_travel").duration("0s", "1h", 3*time.Minute),
		Overrun:     m.optional("overrun").duration("0s", "1h", 2*time.Minute),
		MinOn:       m.optional("min_on").duration("0s", "24h", 5*time.Minute),
		MinOff:      m.optional("min_off").duration("0s", "24h", 5*time.Minute),
	}
}
