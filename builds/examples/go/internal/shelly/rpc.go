package shelly

import (
	"slices"
	"time"

	"heating/internal/clock"
	"heating/internal/mqtt"
	"heating/internal/payload"
)

const (
	rpcTimeout     = time.Second
	errorPause     = time.Second      // before a request that was refused is repeated
	lateReplyLimit = 15 * time.Second // how long a reply is still recognised
	firstRequestID = 1000
)

// requester is told what becomes of its requests.
type requester interface {
	succeeded(now clock.Instant, req *request, result payload.Fields)
	refused(now clock.Instant, req *request)
	timedOut(req *request)
}

type method string

const (
	switchSet            method = "Switch.Set"
	switchGetStatus      method = "Switch.GetStatus"
	temperatureGetStatus method = "Temperature.GetStatus"
)

type params struct {
	ID          int     `json:"id"`
	On          *bool   `json:"on,omitempty"`
	ToggleAfter float64 `json:"toggle_after,omitempty"`
}

type request struct {
	ID     int64  `json:"id"`
	Source string `json:"src"`
	Method method `json:"method"`
	Params params `json:"params"`

	owner    requester
	device   *device
	sent     clock.Instant
	timerEnd time.Time // of an "on"
	givenUp  bool      // it can no longer fail, though a late reply still counts
}

func (d *device) call(now clock.Instant, owner requester, m method, p params) *request {
	h := d.hub
	h.lastID++
	req := &request{ID: h.lastID, Source: h.source, Method: m, Params: p, owner: owner, device: d, sent: now}
	h.requests = append(h.requests, req)
	h.publish(mqtt.Message{Topic: d.prefix + "/rpc", Payload: payload.Encode(req)})
	return req
}

func (h *Hub) onReply(now clock.Instant, m mqtt.Message) {
	reply := payload.Object(m.Payload)
	id, _ := payload.Whole(reply["id"])
	i := slices.IndexFunc(h.requests, func(req *request) bool { return req.ID == id })
	if m.Retained || i < 0 {
		return
	}
	req := h.requests[i]
	result := payload.Object(reply["result"])
	refused := payload.Object(reply["error"]) != nil
	if !refused && !req.answeredBy(result) {
		return
	}
	h.requests = slices.Delete(h.requests, i, i+1)
	if refused {
		req.owner.refused(now, req)
		return
	}
	req.device.markOnline()
	req.owner.succeeded(now, req, result)
}

// answeredBy tells a proper result from junk (G6).
func (req *request) answeredBy(result payload.Fields) bool {
	if req.Method == switchGetStatus {
		_, ok := payload.Bool(result["output"])
		return ok
	}
	return result != nil
}
