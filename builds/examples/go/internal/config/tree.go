package config

import (
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"
)

// value is a place in the YAML tree. Reading an absent value gives the fallback; reading an
// invalid one records a problem and gives a zero value, so that one run finds every problem.
// Problems never quote a value, since a URL may hold a password.
type value struct {
	node     *yaml.Node // nil if absent
	path     string
	problems *[]error
}

func (v value) present() bool { return v.node != nil }

func (v value) report(format string, args ...any) {
	*v.problems = append(*v.problems, fmt.Errorf("%s: %s", v.path, fmt.Sprintf(format, args...)))
}

func (v value) at(path string, node *yaml.Node) value {
	return value{node: resolve(node), path: path, problems: v.problems}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (v value) list() []value {
	if !v.present() {
		return nil
	}
	if v.node.Kind != yaml.SequenceNode {
		v.report("must be a list")
		return nil
	}
	var items []value
	for i, node := range v.node.Content {
		items = append(items, v.at(fmt.Sprintf("%s[%d]", v.path, i), node))
	}
	return items
}

func (v value) nonEmptyList() []value {
	if v.present() && v.node.Kind == yaml.SequenceNode && len(v.node.Content) == 0 {
		v.report("must have at least one entry")
	}
	return v.list()
}

// mapping is a YAML mapping that knows which of its keys nobody has asked for.
type mapping struct {
	value
	entries map[string]*yaml.Node
	unread  []string
}

func (v value) mapping() *mapping {
	m := &mapping{value: v, entries: map[string]*yaml.Node{}}
	if !v.present() {
		return m
	}
	if v.node.Kind != yaml.MappingNode {
		v.report("must be a mapping")
		m.node = nil
		return m
	}
	for pair := range slices.Chunk(v.node.Content, 2) {
		key := resolve(pair[0]).Value
		if m.has(key) {
			m.child(key).report("must appear only once")
			continue
		}
		m.entries[key] = pair[1]
		m.unread = append(m.unread, key)
	}
	return m
}

func (m *mapping) has(key string) bool { return m.entries[key] != nil }

func (m *mapping) child(key string) value {
	if m.path == "" {
		return m.at(key, m.entries[key])
	}
	return m.at(m.path+"."+key, m.entries[key])
}

func (m *mapping) optional(key string) value {
	m.unread = slices.DeleteFunc(m.unread, func(k string) bool { return k == key })
	return m.child(key)
}

func (m *mapping) required(key string) value {
	v := m.optional(key)
	if m.present() && !v.present() {
		v.report("is required")
	}
	return v
}

func (m *mapping) refuseUnknown() {
	for _, key := range m.unread {
		m.child(key).report("is not a key that is allowed here")
	}
}
