// Package payload reads untrusted JSON one level at a time, so that one bad value spoils no other.
package payload

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
)

// Fields are the members of a JSON object, not yet parsed. Keys are case-sensitive.
type Fields map[string]json.RawMessage

// Object parses a JSON object. For anything else it returns nil, in which every key is missing.
func Object(raw []byte) Fields {
	fields, _ := decode[Fields](raw)
	return fields
}

// Number parses a finite number in JSON's grammar.
func Number(raw []byte) (float64, bool) { return decode[float64](raw) }

// Bool parses true or false.
func Bool(raw []byte) (value, ok bool) { return decode[bool](raw) }

// String parses a JSON string.
func String(raw []byte) (string, bool) { return decode[string](raw) }

// Whole parses a whole number that JSON can carry exactly.
func Whole(raw []byte) (int64, bool) {
	n, ok := Number(raw)
	if !ok || n != math.Trunc(n) || math.Abs(n) > 1<<53 {
		return 0, false
	}
	return int64(n), true
}

// Text gives a JSON string, boolean or whole number as text.
func Text(raw []byte) (string, bool) {
	if b, ok := Bool(raw); ok {
		return strconv.FormatBool(b), true
	}
	if n, ok := Whole(raw); ok {
		return strconv.FormatInt(n, 10), true
	}
	return String(raw)
}

// Trimmed gives a payload as text, without surrounding white space.
func Trimmed(raw []byte) string { return string(bytes.TrimSpace(raw)) }

// Encode marshals a value of the program's own making, which cannot fail.
func Encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

func decode[T any](raw []byte) (value T, ok bool) {
	var parsed *T // stays nil for null
	if json.Unmarshal(raw, &parsed) != nil || parsed == nil {
		return value, false
	}
	return *parsed, true
}
