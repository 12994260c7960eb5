package control

import (
	"heating/internal/clock"
	"heating/internal/config"
	"heating/internal/mqtt"
	"heating/internal/payload"
)

// window is a contact that is closed until it is heard from (D7).
type window struct {
	cfg  config.Window
	open bool
}

func (w *window) onMessage(_ clock.Instant, m mqtt.Message) {
	text, ok := payload.Trimmed(m.Payload), true
	if w.cfg.Field != "" {
		text, ok = payload.Text(payload.Object(m.Payload)[w.cfg.Field])
	}
	if ok && (text == w.cfg.Open || text == w.cfg.Closed) {
		w.open = text == w.cfg.Open
	}
}
