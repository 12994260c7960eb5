package config

import (
	"net"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // the machine may have no time zone database

	"gopkg.in/yaml.v3"
)

var (
	timeOfDayPattern = regexp.MustCompile(`^([01]\d|2[0-3]):[0-5]\d$`)
	urlPattern       = regexp.MustCompile(`^(mqtts?)://([\pL\d._-]+|\[[\da-fA-F:.]+\])(?::(\d{1,5}))?$`)
	// Capitals set IANA names apart from such files beside them as "localtime".
	timezonePattern = regexp.MustCompile(`^[A-Z][\w+-]*(/[\w+-]+)*$`)
)

func (v value) asString() (string, bool) {
	tag := v.node.ShortTag()
	if v.node.Kind != yaml.ScalarNode || (tag != "!!str" && tag != "!!timestamp") {
		return "", false
	}
	return v.node.Value, true
}

func (v value) asBool() (b, ok bool) {
	ok = v.node.ShortTag() == "!!bool" && v.node.Decode(&b) == nil
	return b, ok
}

func (v value) boolean(fallback bool) bool {
	if !v.present() {
		return fallback
	}
	b, ok := v.asBool()
	if !ok {
		v.report("must be true or false")
	}
	return b
}

func (v value) text(fallback, allowed string, valid func(string) bool) string {
	if !v.present() {
		return fallback
	}
	if s, ok := v.asString(); ok && valid(s) {
		return s
	}
	v.report("must be %s", allowed)
	return ""
}

func (v value) nonEmptyText() string {
	return v.text("", "a non-empty string", func(s string) bool { return s != "" })
}

func (v value) topic(fallback string) string {
	const allowed = "a non-empty string without +, # or NUL that neither starts nor ends with /"
	return v.text(fallback, allowed, func(s string) bool {
		return s != "" && !strings.ContainsAny(s, "+#\x00") && strings.Trim(s, "/") == s
	})
}

func (v value) filePath(dir string) string {
	path := v.nonEmptyText()
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// timeOfDay gives minutes since midnight.
func (v value) timeOfDay() int {
	text := v.text("", `a string from "00:00" to "23:59"`, timeOfDayPattern.MatchString)
	t, _ := time.Parse("15:04", text)
	return t.Hour()*60 + t.Minute()
}

func (v value) location() *time.Location {
	location := time.UTC
	v.text("", "an IANA time zone, such as Europe/Berlin", func(s string) bool {
		var err error
		location, err = time.LoadLocation(s)
		return err == nil && s != "Local" && timezonePattern.MatchString(s)
	})
	return location
}

func (v value) brokerURL() (address string, useTLS bool) {
	v.text("", "mqtt://HOST[:PORT] or mqtts://HOST[:PORT], without a login", func(s string) bool {
		m := urlPattern.FindStringSubmatch(s)
		if m == nil {
			return false
		}
		useTLS = m[1] == "mqtts"
		port := 1883
		if m[3] != "" {
			port, _ = strconv.Atoi(m[3])
		} else if useTLS {
			port = 8883
		}
		address = net.JoinHostPort(strings.Trim(m[2], "[]"), strconv.Itoa(port))
		return port >= 1 && port <= 65535
	})
	return address, useTLS
}

func (v value) windowText(fallback string) string {
	if !v.present() {
		return fallback
	}
	if b, ok := v.asBool(); ok {
		return strconv.FormatBool(b)
	}
	if n, ok := v.asWhole(); ok {
		return strconv.FormatInt(n, 10)
	}
	return v.text("", "a string, a boolean or a whole number", func(string) bool { return true })
}
